//! How long the loop sleeps between frames.

use std::time::Duration;

/// Frames that come faster than this are not being held back by any display.
const FASTEST_DISPLAY: Duration = Duration::from_micros(1800);
/// How many such frames in a row show that vsync does not work.
const PROOF_FRAMES: u32 = 20;
/// How long until vsync gets another chance. Some systems suspend it while a window is covered.
const DISTRUST: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Pacing {
    /// The length of a frame when the loop must keep time by itself.
    period: Duration,
    vsync: bool,
    fast_frames: u32,
    distrusted_until: Duration,
    last_start: Duration,
    deadline: Duration,
}

/// Whether a renderer of this name is GL that runs on the CPU.
pub(super) fn is_software_gl(name: &str) -> bool {
    ["llvmpipe", "softpipe", "SwiftShader"].iter().any(|software| name.contains(software))
}

impl Pacing {
    pub fn new(tick_rate: u32, vsync: bool) -> Self {
        let period = Duration::from_secs(1) / tick_rate.clamp(60, 240);
        let zero = Duration::ZERO;
        Self { period, vsync, fast_frames: 0, distrusted_until: zero, last_start: zero, deadline: zero }
    }

    /// Software renderers accept a request for vsync, and ignore it.
    pub fn note_renderer(&mut self, name: &str) {
        self.vsync &= !(name.contains("cpu") || is_software_gl(name));
    }

    /// How long to sleep before the frame that could start `now`.
    pub fn rest(&mut self, now: Duration, minimized: bool) -> Duration {
        let fast = !minimized && now.saturating_sub(self.last_start) < FASTEST_DISPLAY;
        self.fast_frames = if fast { self.fast_frames.saturating_add(1) } else { 0 };
        if self.fast_frames >= PROOF_FRAMES && now >= self.distrusted_until {
            self.distrusted_until = now + DISTRUST;
        }
        let paced = self.vsync && !minimized && now >= self.distrusted_until;
        // Deadlines follow each other, so that oversleeping does not add up.
        self.deadline = if paced { now } else { (self.deadline + self.period).max(now) };
        self.last_start = self.deadline;
        self.deadline - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs 600 frames that each take `work`, and returns the time slept and the time passed.
    fn run(vsync: bool, work: Duration, minimized: bool) -> (Duration, Duration) {
        let mut pacing = Pacing::new(60, vsync);
        let mut now = Duration::ZERO;
        let mut slept = Duration::ZERO;
        for _ in 0..600 {
            let rest = pacing.rest(now, minimized);
            slept += rest;
            now += rest + work;
        }
        (slept, now)
    }

    #[test]
    fn the_loop_sleeps_without_working_vsync_and_when_minimised() {
        for (vsync, minimized) in [(false, false), (true, false), (true, true)] {
            let (_, passed) = run(vsync, Duration::from_micros(500), minimized);
            assert!((9.6..10.1).contains(&passed.as_secs_f32()), "600 frames took {passed:?}");
        }
    }

    #[test]
    fn vsync_is_trusted_again_once_it_works() {
        let mut pacing = Pacing::new(60, true);
        let mut now = Duration::ZERO;
        let mut last_rest = |frames: u32, work: Duration| {
            (0..frames).fold(Duration::ZERO, |_, _| {
                let rest = pacing.rest(now, false);
                now += rest + work;
                rest
            })
        };
        assert_ne!(last_rest(100, Duration::from_micros(500)), Duration::ZERO);
        assert_eq!(last_rest(600, Duration::from_secs(1) / 144), Duration::ZERO);
    }

    #[test]
    fn the_loop_does_not_sleep_while_a_display_paces_it() {
        assert_eq!(run(true, Duration::from_secs(1) / 144, false).0, Duration::ZERO);
    }
}
