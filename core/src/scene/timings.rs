//! How long each step of a tick takes.

use std::rc::Rc;
use std::time::Duration;

/// An average follows about this many ticks.
const SMOOTHING: f32 = 32.0;
/// A step that has not run for this many ticks is dropped.
const MAX_IDLE_TICKS: u32 = 240;

/// Gives the time since any fixed moment.
pub(crate) type Clock = Rc<dyn Fn() -> Duration>;

pub(crate) struct Timing {
    /// A system's type, or words for a step of the engine's.
    pub name: &'static str,
    /// Seconds a tick.
    pub average: f32,
    this_tick: f32,
    idle_ticks: u32,
}

#[derive(Default)]
pub(crate) struct Timings {
    /// Set only while someone looks.
    pub clock: Option<Clock>,
    last: Duration,
    /// The place after that of the step which ran last.
    next: usize,
    /// In the order in which they run.
    pub steps: Vec<Timing>,
}

impl Timings {
    pub(super) fn begin_tick(&mut self) {
        let Some(clock) = &self.clock else { return };
        self.steps.retain_mut(|step| {
            step.average += (std::mem::take(&mut step.this_tick) - step.average) / SMOOTHING;
            step.idle_ticks += 1;
            step.idle_ticks < MAX_IDLE_TICKS
        });
        self.next = 0;
        self.last = clock();
    }

    /// Puts the time since the last call down to `name`.
    #[inline]
    pub fn lap(&mut self, name: &'static str) {
        let Some(now) = self.clock.as_ref().map(|clock| clock()) else { return };
        let seconds = now.saturating_sub(std::mem::replace(&mut self.last, now)).as_secs_f32();
        let index = self.steps.iter().position(|step| step.name == name).unwrap_or_else(|| {
            self.steps.insert(self.next, Timing { name, average: seconds, this_tick: 0.0, idle_ticks: 0 });
            self.next
        });
        self.steps[index].this_tick += seconds;
        self.steps[index].idle_ticks = 0;
        self.next = index + 1;
    }
}
