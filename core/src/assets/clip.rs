//! Sequences of frames from a sprite sheet.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::texture::TextureId;
use crate::math::rect::Region;
use crate::sheet::SliceKey;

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
pub struct Clip(pub(crate) Arc<ClipData>);

/// It is behind one pointer, since thousands of animations may each hold the same clip.
#[derive(Clone, PartialEq)]
pub(crate) struct ClipData {
    pub(crate) texture: TextureId,
    frames: Arc<[(Region, f32)]>,
    pub(crate) repeat: Repeat,
    /// The tag that it came from, so that a reload can find its new frames.
    pub(crate) tag: Option<Arc<str>>,
    events: Option<Arc<[OwnEvent]>>,
    pub(super) excerpt: Option<Arc<Excerpt>>,
}

/// An event that the game has added: its frame, and its name.
type OwnEvent = (usize, Arc<str>);

/// Which part of a file a clip is.
#[derive(Debug, PartialEq)]
pub(super) struct Excerpt {
    /// For each frame of the clip, its number in the file.
    pub frames: Vec<usize>,
    /// The first and the last frame of its tag.
    pub span: (usize, usize),
    pub notes: Arc<FrameNotes>,
}

/// What a file says of its frames besides their pixels. All its clips share it.
#[derive(Debug, Default, PartialEq)]
pub(super) struct FrameNotes {
    /// By the frame that sends them.
    pub cues: BTreeMap<usize, Vec<FrameMark>>,
    pub slices: BTreeMap<String, Vec<SliceKey>>,
    /// The frames of an atlas by their names, and the pivot of each.
    pub names: BTreeMap<String, usize>,
    pub pivots: Vec<Vec2>,
    pub pivots_differ: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct FrameMark {
    pub name: Arc<str>,
    /// The last frame that it belongs to. A clip that ends before that does not send it.
    pub last: usize,
    /// Whether it is a tag's name, which the tag's own clip does not send.
    pub names_a_tag: bool,
}

/// How far a clip has played.
#[derive(Clone, Copy)]
pub(crate) struct Playhead {
    /// How many frames have begun before this one, over all the cycles.
    pub step: i64,
    pub frame: usize,
    pub ended: bool,
    /// The seconds for which this step has shown, and for which it will still.
    pub around: [f64; 2],
}

impl Clip {
    /// A looping clip from each frame's region and its duration in seconds. Frames whose duration is
    /// not a positive number are left out.
    pub fn new(texture: impl Into<TextureId>, frames: impl IntoIterator<Item = (Region, f32)>) -> Self {
        let frames = frames.into_iter().filter(|(_, seconds)| seconds.is_finite() && *seconds > 0.0);
        let frames = frames.collect();
        let texture = texture.into();
        Self(Arc::new(ClipData { texture, frames, repeat: Repeat::Loop, tag: None, events: None, excerpt: None }))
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
    pub fn repeat(mut self, repeat: Repeat) -> Self {
        self.edit().repeat = repeat;
        self
    }

    /// With an [`AnimationEvent`](crate::AnimationEvent) sent whenever a frame begins. Frames count from 0.
    pub fn event(mut self, frame: usize, name: &str) -> Self {
        let earlier = self.0.events.as_deref().unwrap_or_default().iter().cloned();
        self.edit().events = Some(earlier.chain([(frame, name.into())]).collect());
        self
    }

    /// Each frame's region and its duration in seconds.
    #[inline]
    pub fn frames(&self) -> &[(Region, f32)] {
        &self.0.frames
    }

    /// The length of one run through the frames, in seconds.
    pub fn duration(&self) -> f32 {
        self.0.frames.iter().map(|(_, seconds)| seconds).sum()
    }

    /// Takes the frames of `new`, and keeps what the game chose for the end.
    pub(crate) fn take_frames(&mut self, new: &Clip) {
        self.edit().frames = Arc::clone(&new.0.frames);
        self.edit().excerpt.clone_from(&new.0.excerpt);
    }

    pub(super) fn edit(&mut self) -> &mut ClipData {
        Arc::make_mut(&mut self.0)
    }

    #[inline]
    pub(crate) fn has_events(&self) -> bool {
        self.0.events.is_some() || self.0.excerpt.as_ref().is_some_and(|excerpt| !excerpt.notes.cues.is_empty())
    }

    /// The names of the events that `frame` sends: the file's, then the game's.
    pub(crate) fn events_of(&self, frame: usize) -> impl Iterator<Item = &Arc<str>> {
        let of_file = self.0.excerpt.iter().flat_map(move |excerpt| {
            let first = excerpt.frames[frame];
            let cues = excerpt.notes.cues.get(&first).into_iter().flatten();
            cues.filter(move |cue| {
                cue.last <= excerpt.span.1 && !(cue.names_a_tag && (first, cue.last) == excerpt.span)
            })
        });
        let own = self.0.events.as_deref().unwrap_or_default().iter().filter(move |(at, _)| *at == frame);
        of_file.map(|cue| &cue.name).chain(own.map(|(_, name)| name))
    }

    /// A slice as it is in `frame`. Aseprite leaves one out of a frame by giving it no size there.
    pub(crate) fn slice(&self, name: &str, frame: usize) -> Option<&SliceKey> {
        let excerpt = self.0.excerpt.as_ref()?;
        let frame = *excerpt.frames.get(frame)?;
        let key = excerpt.notes.slices.get(name)?.iter().filter(|key| key.frame <= frame).max_by_key(|key| key.frame);
        key.filter(|key| key.area.size().min_element() > 0.0)
    }

    /// The pivot that an atlas gives `frame`.
    pub(crate) fn pivot(&self, frame: usize) -> Option<Vec2> {
        let excerpt = self.0.excerpt.as_ref()?;
        excerpt.notes.pivots.get(*excerpt.frames.get(frame)?).copied()
    }

    /// Whether the frames of its atlas have pivots of their own.
    #[inline]
    pub(crate) fn moves_origin(&self) -> bool {
        self.0.excerpt.as_ref().is_some_and(|excerpt| excerpt.notes.pivots_differ)
    }

    /// How many frames are shown before the clip repeats itself.
    pub(crate) fn cycle_length(&self) -> usize {
        self.0.frames.len() + if self.0.repeat == Repeat::PingPong { self.0.frames.len().saturating_sub(2) } else { 0 }
    }

    /// The frame at a [`Place::step`]. The clip must have frames.
    pub(crate) fn frame_of_step(&self, step: i64) -> usize {
        let in_cycle = step.rem_euclid(self.cycle_length() as i64) as usize;
        if in_cycle < self.0.frames.len() { in_cycle } else { self.cycle_length() - in_cycle }
    }

    pub(crate) fn place_at(&self, seconds: f64) -> Playhead {
        // Sums of tick lengths fall just short of round durations.
        const SLACK: f64 = 1e-4;
        let last = self.0.frames.len().saturating_sub(1);
        let way_back = (1..last).rev().filter(|_| self.0.repeat == Repeat::PingPong);
        let cycle = (0..self.0.frames.len()).chain(way_back).map(|index| (index, f64::from(self.0.frames[index].1)));
        let mut left = seconds + SLACK;
        let mut cycles: i64 = 0;
        if self.0.repeat != Repeat::Once {
            let period: f64 = cycle.clone().map(|(_, duration)| duration).sum();
            let rest = left.rem_euclid(period);
            cycles = i64::from(((left - rest) / period).round() as i32);
            left = rest;
        }
        let current = cycle.enumerate().find(|(_, (_, duration))| {
            left -= duration;
            left < 0.0
        });
        let (in_cycle, frame) = current.map_or((last, last), |(in_cycle, (frame, _))| (in_cycle, frame));
        let step = cycles * self.cycle_length() as i64 + in_cycle as i64;
        let ended = current.is_none() && self.0.repeat == Repeat::Once;
        let around = match current {
            Some((_, (_, duration))) => [duration + left, -left],
            None => [0.0, if ended { f64::INFINITY } else { 0.0 }],
        };
        Playhead { step, frame, ended, around }
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.0.frames.first().map(|(region, _)| region.corner());
        write!(f, "Clip({:?}, {} frames from {first:?}, {:?})", self.0.texture, self.0.frames.len(), self.0.repeat)
    }
}
