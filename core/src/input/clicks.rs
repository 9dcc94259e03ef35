//! Telling a double click from two clicks, and a tap from a drag.

use glam::Vec2;

const SECONDS: f32 = 0.4;
/// How far apart its two presses may be, as a share of the resolution's longer side.
const REACH: f32 = 1.0 / 160.0;

/// A tap may wander this many times as far, since a finger rolls.
const TAP_REACHES: f32 = 2.0;

/// What a finger, or the pointer with its left button down, has done in one tick. See [`Input::drag`](crate::Input::drag).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// Where it went down, on the screen.
    pub start: Vec2,
    /// Where the last tick's part ended, or else `start`.
    pub from: Vec2,
    /// Where it is, or where it came up.
    pub to: Vec2,
}

#[derive(Clone, Debug)]
pub(crate) struct Clicks {
    /// How often the left button has gone down. It wraps.
    pub count: u32,
    /// Whether the last press was the second of a double click, or a later one.
    pub repeats: bool,
    /// Where that was.
    pub place: Vec2,
    /// The last press, once it has wandered too far for a tap.
    pub drag: Option<Drag>,
    ticks_left: u32,
    reach: f32,
    patience_ticks: u32,
}

impl Clicks {
    pub fn new(resolution: Vec2, tick_rate: u32) -> Self {
        let patience_ticks = (SECONDS * tick_rate as f32).round() as u32;
        let reach = REACH * resolution.max_element();
        Self { count: 0, repeats: false, place: Vec2::ZERO, drag: None, ticks_left: 0, reach, patience_ticks }
    }

    pub fn begin_tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if let Some(drag) = &mut self.drag {
            drag.from = drag.to;
        }
    }

    /// The pointer has moved with the button down.
    pub fn move_to(&mut self, to: Vec2) {
        match &mut self.drag {
            Some(drag) => drag.to = to,
            None if to.distance(self.place) > TAP_REACHES * self.reach => {
                self.drag = Some(Drag { start: self.place, from: self.place, to });
            }
            None => {}
        }
    }

    pub fn would_repeat(&self, at: Vec2) -> bool {
        self.ticks_left > 0 && at.distance(self.place) <= self.reach
    }

    pub fn press(&mut self, at: Vec2) {
        self.count = self.count.wrapping_add(1);
        self.repeats = self.would_repeat(at);
        self.place = at;
        self.drag = None;
        self.ticks_left = self.patience_ticks;
    }

    /// Whether the last press repeats one that was meant for someone else. `seen` is the count at the last press that
    /// the asker saw, and is brought up to date.
    pub fn is_stray(&self, seen: &mut Option<u32>) -> bool {
        seen.replace(self.count) != Some(self.count.wrapping_sub(1)) && self.repeats
    }
}
