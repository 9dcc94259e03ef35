//! Sequences of frames from a sprite sheet.

use std::fmt;
use std::sync::Arc;

use glam::UVec2;

use super::texture::TextureId;
use crate::math::rect::Region;

/// What a [`Clip`] does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// Starts again.
    #[default]
    Loop,
    /// Stays on the last frame.
    Once,
    /// Runs backwards to the start, and so on. The end frames are not shown twice.
    PingPong,
}

/// The frames of one animation, for an [`Animation`](crate::Animation) to play. It is cheap to clone.
///
/// ```
/// # use phosphor2d::{Clip, Repeat, uvec2};
/// let run = Clip::strip("hero.png", uvec2(24, 24), 4..10, 0.08);
/// let death = Clip::strip("hero.png", uvec2(24, 24), 10..14, 0.1).repeat(Repeat::Once);
/// ```
#[derive(Clone, PartialEq)]
pub struct Clip {
    pub(crate) texture: TextureId,
    frames: Arc<[(Region, f32)]>,
    repeat: Repeat,
    /// The Aseprite tag that it came from, so that a reload can find its new frames.
    pub(crate) tag: Option<Arc<str>>,
}

impl Clip {
    /// A looping clip from each frame's region and its duration in seconds. Frames whose duration is
    /// not a positive number are left out.
    pub fn new(texture: impl Into<TextureId>, frames: impl IntoIterator<Item = (Region, f32)>) -> Self {
        let frames = frames.into_iter().filter(|(_, seconds)| seconds.is_finite() && *seconds > 0.0);
        Self { texture: texture.into(), frames: frames.collect(), repeat: Repeat::Loop, tag: None }
    }

    /// A looping clip from the numbered cells of a sheet's top row, each shown for `seconds`.
    pub fn strip(
        texture: impl Into<TextureId>,
        cell: UVec2,
        columns: impl IntoIterator<Item = u32>,
        seconds: f32,
    ) -> Self {
        Self::new(texture, columns.into_iter().map(|column| (Region::cell(column, 0, cell.x, cell.y), seconds)))
    }

    /// With what it does at its end set.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Each frame's region and its duration in seconds.
    pub fn frames(&self) -> &[(Region, f32)] {
        &self.frames
    }

    /// The length of one run through the frames, in seconds.
    pub fn duration(&self) -> f32 {
        self.frames.iter().map(|(_, seconds)| seconds).sum()
    }

    /// Takes the frames of `new`, and keeps what the game chose for the end.
    pub(crate) fn take_frames(&mut self, new: &Clip) {
        self.frames = Arc::clone(&new.frames);
    }

    /// The frame that shows after `seconds`, and whether the clip has ended.
    pub(crate) fn frame_at(&self, seconds: f64) -> (usize, bool) {
        // Sums of tick lengths fall just short of round durations.
        const SLACK: f64 = 1e-4;
        let last = self.frames.len().saturating_sub(1);
        let way_back = (1..last).rev().filter(|_| self.repeat == Repeat::PingPong);
        let mut cycle = (0..self.frames.len()).chain(way_back).map(|index| (index, f64::from(self.frames[index].1)));
        let mut left = seconds + SLACK;
        if self.repeat != Repeat::Once {
            left = left.rem_euclid(cycle.clone().map(|(_, duration)| duration).sum());
        }
        let current = cycle.find(|(_, duration)| {
            left -= duration;
            left < 0.0
        });
        current.map_or((last, self.repeat == Repeat::Once), |(index, _)| (index, false))
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.frames.first().map(|(region, _)| region.corner());
        write!(f, "Clip({:?}, {} frames from {first:?}, {:?})", self.texture, self.frames.len(), self.repeat)
    }
}
