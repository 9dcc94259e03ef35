//! The copies of the state from which a seek simulates forward.

use crate::error::Result;
use crate::simulation::Simulation;
use crate::simulation::state::StateCopy;
use crate::simulation::weight;

/// The widest gap between keyframes, in ticks, once they are wanted and while the budget lasts.
const FAR: u64 = 600;
/// A gap may be this many times smaller than its distance from the tick that is looked at.
const DENSITY: u64 = 4;
/// The slow part of weighing is done again after one tick for each this many bytes that it found, within a range.
const BYTES_PER_TICK: usize = 1000;
const WEIGHING_TICKS: (u64, u64) = (60, 1200);
/// A game that may never go back is copied only while that takes less than the budget divided by this.
const UNASKED_SHARE: usize = 32;
/// Nor is it weighed again once the slow part has found this much, which takes milliseconds.
const UNASKED_HIDDEN_BYTES: usize = 1 << 20;

struct Keyframe {
    copy: StateCopy,
    /// Whether something other than a tick made this state, so that simulating cannot.
    pinned: bool,
    bytes: usize,
}

pub(super) struct Keyframes {
    /// In order of their ticks.
    frames: Vec<Keyframe>,
    budget: usize,
    /// The smallest gap.
    near: u64,
    /// Whether anyone has asked to go back. Until then there are only a handful.
    wanted: bool,
    /// Whether that is likely, so that even a large state is worth copying.
    expected: bool,
    /// What the slow part of weighing found, and at which tick.
    hidden: Option<(usize, u64)>,
    /// The tick at which a copy last failed, or was too large.
    refused: Option<u64>,
}

impl Keyframes {
    pub fn new(budget: usize) -> Self {
        Self { frames: Vec::new(), budget, near: FAR, wanted: false, expected: false, hidden: None, refused: None }
    }

    /// Keeps them as little as `near` ticks apart, or else far apart.
    pub fn want(&mut self, near: Option<u64>, expected: bool) {
        self.wanted |= near.is_some();
        self.expected |= expected || self.wanted;
        self.hidden = None;
        self.near = near.unwrap_or(FAR).min(FAR);
        self.refused = None;
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| frame.bytes).sum()
    }

    pub fn first(&self) -> Option<&StateCopy> {
        Some(&self.frames.first()?.copy)
    }

    /// The latest before `tick`.
    pub fn before(&self, tick: u64) -> Option<&StateCopy> {
        Some(&self.frames[..self.index_of(tick)].last()?.copy)
    }

    pub fn pinned_at(&self, tick: u64) -> Option<&StateCopy> {
        let frame = self.frames.get(self.index_of(tick))?;
        (frame.pinned && frame.copy.tick() == tick).then_some(&frame.copy)
    }

    pub fn forget_from(&mut self, tick: u64) {
        self.frames.truncate(self.index_of(tick));
    }

    /// Keeps a copy if one is due, to someone who looks at the tick `focus`.
    pub fn offer(&mut self, simulation: &Simulation, focus: u64) {
        let tick = simulation.global().tick;
        let spacing = self.spacing(focus.abs_diff(tick));
        let index = self.index_of(tick + 1);
        let earlier = self.frames[..index].last().map(|frame| frame.copy.tick());
        let is_clear = |other: Option<u64>, room: u64| other.is_none_or(|other| other.abs_diff(tick) >= room);
        let later = self.frames.get(index).map(|frame| frame.copy.tick());
        if is_clear(earlier, spacing) && is_clear(later, spacing / 2) && is_clear(self.refused, spacing) {
            let _ = self.add(simulation, focus, false);
        }
    }

    /// Keeps a state that was changed between ticks. What came after the old one is forgotten.
    pub fn pin(&mut self, simulation: &Simulation) {
        let tick = simulation.global().tick;
        self.forget_from(tick);
        // With no copy of the change, no earlier keyframe leads here.
        if self.add(simulation, tick, true).is_err() {
            self.frames.clear();
        }
    }

    fn add(&mut self, simulation: &Simulation, focus: u64, pinned: bool) -> Result<(), ()> {
        let tick = simulation.global().tick;
        self.refused = Some(tick);
        let bytes = self.weigh(simulation).ok_or(())?;
        self.thin(focus);
        // The first is kept whatever it takes, or nothing could be rewound.
        let first = self.frames.first().map(|frame| frame.bytes);
        if first.is_some_and(|first| first + bytes > self.budget) && !pinned {
            return Err(());
        }
        self.make_room(bytes, focus);
        let copy = simulation.copy().map_err(|error| {
            if self.wanted {
                simulation.services().diagnostics.report(error);
            }
        })?;
        self.frames.insert(self.index_of(tick), Keyframe { copy, pinned, bytes });
        self.refused = None;
        Ok(())
    }

    /// Gives `None` for a state that is too large to be copied unasked.
    fn weigh(&mut self, simulation: &Simulation) -> Option<usize> {
        let tick = simulation.global().tick;
        let limit = if self.expected { usize::MAX } else { self.budget / UNASKED_SHARE };
        let known = weight::known_bytes(simulation.state());
        if known > limit || (!self.expected && self.hidden.is_some_and(|(bytes, _)| bytes > UNASKED_HIDDEN_BYTES)) {
            return None;
        }
        let is_fresh = |&(bytes, then): &(usize, u64)| {
            then.abs_diff(tick) < ((bytes / BYTES_PER_TICK) as u64).clamp(WEIGHING_TICKS.0, WEIGHING_TICKS.1)
        };
        let fresh = self.hidden.filter(is_fresh);
        let (hidden, _) =
            *self.hidden.insert(fresh.unwrap_or_else(|| (weight::hidden_bytes(simulation.state(), limit), tick)));
        let assets = simulation.services().assets.loaded();
        let images = self.before(tick).map_or(0, |earlier| assets.bytes_beyond(&earlier.assets));
        (known + hidden <= limit).then_some(known + hidden + images)
    }

    /// Drops those whose neighbours are near enough to each other without them.
    fn thin(&mut self, focus: u64) {
        for index in (1..self.frames.len().saturating_sub(1)).rev() {
            if self.loss(index, focus).is_some_and(|loss| loss <= 1.0) {
                self.frames.remove(index);
            }
        }
    }

    fn make_room(&mut self, bytes: usize, focus: u64) {
        while !self.frames.is_empty() && self.bytes() + bytes > self.budget {
            let losses = (1..self.frames.len()).filter_map(|index| Some((index, self.loss(index, focus)?)));
            // When only pinned ones are left, the run's beginning is given up.
            self.frames.remove(losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index));
        }
    }

    /// The gap that dropping one would leave, as a share of the gap that is wanted there.
    fn loss(&self, index: usize, focus: u64) -> Option<f32> {
        let start = self.frames[index - 1].copy.tick();
        let own = &self.frames[index];
        let end = self.frames.get(index + 1).map_or(focus.max(own.copy.tick()), |next| next.copy.tick());
        (!own.pinned).then(|| (end - start) as f32 / self.spacing(focus.abs_diff(focus.clamp(start, end))) as f32)
    }

    fn spacing(&self, distance: u64) -> u64 {
        if self.wanted { (distance / DENSITY).clamp(self.near, FAR) } else { distance.max(FAR) }
    }

    /// That of the first at or after `tick`.
    fn index_of(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.copy.tick() < tick)
    }
}
