//! A value for each tick of a stretch.

use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(crate) struct TickBuffer<T> {
    /// The tick before that of the first value.
    start: u64,
    values: VecDeque<T>,
}

impl<T> TickBuffer<T> {
    /// The tick of the last value.
    pub fn end(&self) -> u64 {
        self.start + self.values.len() as u64
    }

    pub fn get(&self, tick: u64) -> Option<&T> {
        self.values.get(tick.checked_sub(self.start + 1)?.try_into().ok()?)
    }

    pub fn push(&mut self, value: T) {
        self.values.push_back(value);
    }

    /// Forgets those after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        self.values.truncate(tick.saturating_sub(self.start) as usize);
    }

    /// Forgets those up to `tick`.
    pub fn discard(&mut self, tick: u64) {
        while self.start < tick && self.values.pop_front().is_some() {
            self.start += 1;
        }
    }
}
