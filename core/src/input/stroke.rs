//! Telling a tap from a drag.

use glam::Vec2;

/// How far a tap may wander, since a finger rolls, as a share of the resolution's longer side.
pub(super) const SLOP: f32 = 1.0 / 80.0;

/// What a finger, or the pointer with its left button down, has done in one tick. See [`Input::drags`](crate::Input::drags).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// Where it went down, on the screen.
    pub start: Vec2,
    /// Where the last tick's part ended, or else `start`.
    pub from: Vec2,
    /// Where it is, or where it came up.
    pub to: Vec2,
    /// Whether this is its first part.
    pub is_first: bool,
}

/// One press of a finger or of the left button.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stroke {
    pub(super) start: Vec2,
    /// Once it has wandered too far for a tap.
    pub(super) drag: Option<Drag>,
    /// Whether the system has taken the finger.
    pub(super) is_cancelled: bool,
}

impl Stroke {
    pub fn new(start: Vec2) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn begin_tick(&mut self) {
        self.drag = self.drag.map(|drag| Drag { from: drag.to, is_first: false, ..drag });
    }

    pub fn move_to(&mut self, to: Vec2, slop: f32) {
        match &mut self.drag {
            Some(drag) => drag.to = to,
            None if to.distance(self.start) > slop => {
                self.drag = Some(Drag { start: self.start, from: self.start, to, is_first: true });
            }
            None => {}
        }
    }

    /// Where it would tap, if it ended now.
    pub fn tap(&self) -> Option<Vec2> {
        (self.drag.is_none() && !self.is_cancelled).then_some(self.start)
    }
}
