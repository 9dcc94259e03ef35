//! Telling a double click from two clicks.

use glam::Vec2;

use super::stroke::Stroke;

const SECONDS: f32 = 0.4;
/// How far apart its two presses may be, as a share of the resolution's longer side.
const REACH: f32 = 1.0 / 160.0;

#[derive(Clone, Debug)]
pub(crate) struct Clicks {
    /// How often the left button has gone down. It wraps.
    pub count: u32,
    /// Whether the last press was the second of a double click, or a later one.
    pub repeats: bool,
    /// The last press.
    pub stroke: Stroke,
    ticks_left: u32,
    reach: f32,
    patience_ticks: u32,
}

impl Clicks {
    pub fn new(resolution: Vec2, tick_rate: u32) -> Self {
        let patience_ticks = (SECONDS * tick_rate as f32).round() as u32;
        let reach = REACH * resolution.max_element();
        Self { count: 0, repeats: false, stroke: Stroke::default(), ticks_left: 0, reach, patience_ticks }
    }

    pub fn begin_tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.stroke.begin_tick();
    }

    pub fn would_repeat(&self, at: Vec2) -> bool {
        self.ticks_left > 0 && at.distance(self.stroke.start) <= self.reach
    }

    pub fn press(&mut self, at: Vec2) {
        self.count = self.count.wrapping_add(1);
        self.repeats = self.would_repeat(at);
        self.stroke = Stroke::new(at);
        self.ticks_left = self.patience_ticks;
    }

    /// Whether the last press repeats one that was meant for someone else. `seen` is the count at the last press that
    /// the asker saw, and is brought up to date.
    pub fn is_stray(&self, seen: &mut Option<u32>) -> bool {
        seen.replace(self.count) != Some(self.count.wrapping_sub(1)) && self.repeats
    }
}
