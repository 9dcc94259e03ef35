//! Shares a large batch among threads. Each draws all of it into some rows of its own, so the bytes do not depend on
//! how many there are.

use std::ops::Range;
use std::sync::LazyLock;

use super::span::Rows;
use crate::frame::surface::{Pixel, Surface};

/// Starting a thread takes as long as drawing a few hundred small sprites.
const INSTANCES_PER_THREAD: usize = 4096;
/// Every thread looks at every instance, so more would gain little.
const MAX_THREADS: usize = 8;

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Some rows of a target.
pub(super) struct RowRange<'a> {
    pixels: &'a mut [Pixel],
    pub width: usize,
    rows: Range<i64>,
}

impl<'a> RowRange<'a> {
    pub fn whole(target: &'a mut Surface) -> Self {
        Self { pixels: &mut target.pixels, width: target.width, rows: 0..target.height as i64 }
    }

    /// Those of `rows` that it has.
    #[inline(always)]
    pub fn own(&self, rows: Range<i64>) -> Range<i64> {
        rows.start.max(self.rows.start)..rows.end.min(self.rows.end)
    }

    /// From one pixel of the target to the band's end.
    #[inline(always)]
    pub fn onwards(&mut self, x: i64, y: i64) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) as usize * self.width + x as usize..]
    }
}

/// How many threads so many instances are worth.
pub(super) fn threads_for(instances: usize) -> usize {
    #[cfg(test)]
    if let Some(threads) = FORCE_THREADS.get() {
        return threads;
    }
    (instances / INSTANCES_PER_THREAD).clamp(1, MAX_THREADS.min(*CORES))
}

/// Runs `draw` for each of `rooms`, side by side.
pub(super) fn share(target: &mut Surface, rooms: &mut [Rows], draw: impl Fn(RowRange, &mut Rows) + Sync) {
    if let [room] = rooms {
        return draw(RowRange::whole(target), room);
    }
    let (width, height) = (target.width, target.height.div_ceil(rooms.len()));
    let bands =
        target.pixels.chunks_mut((width * height).max(1)).zip((0..).step_by(height.max(1))).map(|(pixels, first)| {
            let rows = first..first + (pixels.len() / width) as i64;
            RowRange { pixels, width, rows }
        });
    let mut jobs = bands.zip(rooms);
    let (own, draw) = (jobs.next(), &draw);
    std::thread::scope(|scope| {
        jobs.for_each(|(band, room)| _ = scope.spawn(move || draw(band, room)));
        own.into_iter().for_each(|(band, room)| draw(band, room));
    });
}

#[cfg(test)]
thread_local! {
    /// Lets a test choose the number of threads.
    pub(super) static FORCE_THREADS: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}
