//! Change tracking: every write is stamped, and every system remembers when it last ran.

use std::any::TypeId;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// A point on a world's change clock, which advances around every system run and may wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeStamp(pub(super) u32);

/// Stamps older than this are pulled forward, so that none is ever lapped by the clock.
pub(super) const MAX_AGE: u32 = 1 << 30;
/// How often that is done.
pub(super) const CLAMP_INTERVAL: u32 = 1 << 28;

impl ChangeStamp {
    #[inline]
    pub(crate) fn is_after(self, other: ChangeStamp) -> bool {
        (self.0.wrapping_sub(other.0) as i32) > 0
    }

    pub(super) fn next(self) -> ChangeStamp {
        ChangeStamp(self.0.wrapping_add(1))
    }

    pub(super) fn back(self, steps: u32) -> ChangeStamp {
        ChangeStamp(self.0.wrapping_sub(steps))
    }

    /// A cursor to which every stamp is new.
    pub(super) fn before_everything(now: ChangeStamp) -> ChangeStamp {
        now.back(MAX_AGE + 2 * CLAMP_INTERVAL)
    }

    pub(super) fn clamp_age(&mut self, now: ChangeStamp) {
        if now.0.wrapping_sub(self.0) > MAX_AGE {
            *self = now.back(MAX_AGE);
        }
    }
}

/// The stretch of the change clock that the running system has not seen yet.
#[derive(Clone, Copy, Debug)]
pub struct ChangeRange {
    /// When the system last ran.
    pub(super) last_run: ChangeStamp,
    /// The first stamp that belongs to the system's next run.
    pub(super) end: ChangeStamp,
}

impl ChangeRange {
    /// Whether a write is news. A system is not told of its own writes from its last run.
    #[inline]
    pub(super) fn has_change(self, stamp: ChangeStamp) -> bool {
        stamp.is_after(self.last_run)
    }

    /// Whether an addition or an event belongs to this run. A system's own belong to its next.
    #[inline]
    pub(super) fn has_arrival(self, stamp: ChangeStamp) -> bool {
        !self.last_run.is_after(stamp) && self.end.is_after(stamp)
    }
}

/// Tells apart the systems whose cursors a world keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SystemId {
    /// A scene's `handle_event` and `update`.
    Scene,
    /// A place in a tick schedule.
    Scheduled(usize),
    /// A function run directly on the world.
    Function(TypeId),
}

/// What a world remembers of one system.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub system: SystemId,
    pub last_run: Option<ChangeStamp>,
    /// Ticks since then.
    pub idle_ticks: u32,
}

/// Write access to a component. Only writing through it counts as a change.
pub struct Mut<'a, T> {
    pub(super) value: &'a mut T,
    pub(super) stamp: &'a mut ChangeStamp,
    pub(super) now: ChangeStamp,
}

impl<'a, T> Mut<'a, T> {
    /// The plain reference. This counts as a change.
    pub fn into_inner(self) -> &'a mut T {
        *self.stamp = self.now;
        self.value
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        *self.stamp = self.now;
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
