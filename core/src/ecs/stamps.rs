//! When each row of a column was added and last changed.
//!
//! Most components arrive with their entity, and many are never written. So a column starts with no
//! stamps of its own: the table's spawn stamps, which the methods here take as `spawned`, stand for
//! both. An array is made the first time that one row differs, and is kept from then on.

use super::change::ChangeStamp;

#[derive(Clone, Debug, Default)]
pub(super) struct Stamps {
    /// `None` while every row was added when its entity was spawned.
    added: Option<Vec<ChangeStamp>>,
    /// `None` while no row has been lent out alone for writing.
    changed: Option<Vec<ChangeStamp>>,
    /// When every row was last changed at once, if that is not yet written into the rows.
    all_changed: Option<ChangeStamp>,
}

impl Stamps {
    #[inline]
    pub fn added(&self, row: usize, spawned: &[ChangeStamp]) -> ChangeStamp {
        self.added.as_deref().unwrap_or(spawned)[row]
    }

    /// When `row` last changed, alone or with the whole column.
    #[inline]
    pub fn last_change(&self, row: usize, spawned: &[ChangeStamp]) -> ChangeStamp {
        let (own, all) = self.last_changes(spawned);
        all.filter(|all| all.is_after(own[row])).unwrap_or(own[row])
    }

    /// When each row last changed alone, and when the whole column did.
    #[inline]
    pub fn last_changes<'a>(&'a self, spawned: &'a [ChangeStamp]) -> (&'a [ChangeStamp], Option<ChangeStamp>) {
        (self.changed.as_deref().or(self.added.as_deref()).unwrap_or(spawned), self.all_changed)
    }

    /// The rows' change stamps, to write.
    #[inline]
    pub fn changed_mut(&mut self, spawned: &[ChangeStamp]) -> &mut [ChangeStamp] {
        self.changed.get_or_insert_with(|| copy_of(self.added.as_deref().unwrap_or(spawned)))
    }

    pub fn change_all(&mut self, now: ChangeStamp) {
        self.all_changed = Some(now);
    }

    /// Adds the row of an entity that is spawned `now`.
    #[inline]
    pub fn push_spawned(&mut self, now: ChangeStamp) {
        if let Some(added) = &mut self.added {
            added.push(now);
        }
        if let Some(changed) = &mut self.changed {
            changed.push(now);
        }
    }

    /// Adds a row with a history. The table's `spawned` does not have `born`, the row's own, yet.
    #[inline]
    pub fn push(&mut self, born: ChangeStamp, added: ChangeStamp, changed: ChangeStamp, spawned: &[ChangeStamp]) {
        if self.all_changed.is_some_and(|all| all.is_after(changed)) {
            // Otherwise the newcomer would seem to have changed with the rest of the column.
            self.flush(spawned);
        }
        if self.changed.is_some() || changed != added {
            self.changed.get_or_insert_with(|| copy_of(self.added.as_deref().unwrap_or(spawned))).push(changed);
        }
        if self.added.is_some() || added != born {
            self.added.get_or_insert_with(|| copy_of(spawned)).push(added);
        }
    }

    /// Whether the table's spawn stamps say all that there is to say.
    #[inline]
    pub fn is_implied(&self) -> bool {
        self.added.is_none() && self.changed.is_none() && self.all_changed.is_none()
    }

    #[inline]
    pub fn swap_remove(&mut self, row: usize) {
        if let Some(added) = &mut self.added {
            added.swap_remove(row);
        }
        if let Some(changed) = &mut self.changed {
            changed.swap_remove(row);
        }
    }

    /// Every stamp that is stored here.
    pub fn stamps_mut(&mut self) -> impl Iterator<Item = &mut ChangeStamp> {
        self.added.iter_mut().chain(&mut self.changed).flatten().chain(&mut self.all_changed)
    }

    #[cold]
    fn flush(&mut self, spawned: &[ChangeStamp]) {
        if let Some(all) = self.all_changed.take() {
            for stamp in self.changed_mut(spawned) {
                *stamp = if all.is_after(*stamp) { all } else { *stamp };
            }
        }
    }
}

#[cold]
fn copy_of(stamps: &[ChangeStamp]) -> Vec<ChangeStamp> {
    stamps.to_vec()
}
