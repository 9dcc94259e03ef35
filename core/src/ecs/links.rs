//! The components that tie a child to its parent.

use std::any::TypeId;
use std::fmt;
use std::sync::OnceLock;

use super::entity::Entity;

/// A list this short closes each gap at once.
const SHORT_LIST: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Parent {
    pub entity: Entity,
    /// What the parent's list knows this child by.
    pub(super) number: u64,
}

/// In the order in which they were attached. One that leaves a long list leaves a gap, since moving up all the later
/// ones would make a family cost the square of its size to despawn.
#[derive(Clone, Default)]
pub(super) struct Children {
    /// Those before `first`, and the gaps, are [`Entity::none`]. The one at `first` and the last are no gaps.
    list: Vec<Entity>,
    /// Rising.
    numbers: Vec<u64>,
    first: usize,
    gaps: usize,
    /// The list without its gaps, if it has been asked for since it last changed.
    closed: OnceLock<Vec<Entity>>,
}

impl Children {
    /// Returns the child's number.
    pub fn push(&mut self, child: Entity) -> u64 {
        self.closed.take();
        self.list.push(child);
        *self.numbers.push_mut(self.numbers.last().map_or(0, |last| last + 1))
    }

    pub fn remove(&mut self, number: u64) {
        let Ok(place) = self.numbers.binary_search(&number) else { return };
        self.list[place] = Entity::none();
        self.gaps += 1;
        while self.list.get(self.first) == Some(&Entity::none()) {
            self.first += 1;
            self.gaps -= 1;
        }
        while self.list.len() > self.first && self.list.pop_if(|last| *last == Entity::none()).is_some() {
            self.numbers.pop();
            self.gaps -= 1;
        }
        // A game that reads the list between removals is served best by one with no gaps.
        let is_read = self.closed.take().is_some();
        if is_read || self.list.len() <= SHORT_LIST || 2 * (self.first + self.gaps) > self.list.len() {
            self.close_gaps();
        }
    }

    pub fn as_slice(&self) -> &[Entity] {
        let list = &self.list[self.first..];
        if self.gaps == 0 {
            return list;
        }
        self.closed.get_or_init(|| list.iter().copied().filter(|&child| child != Entity::none()).collect())
    }

    fn close_gaps(&mut self) {
        let mut children = self.list.iter();
        self.numbers.retain(|_| children.next() != Some(&Entity::none()));
        self.list.retain(|&child| child != Entity::none());
        self.first = 0;
        self.gaps = 0;
    }
}

impl fmt::Debug for Parent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Parent").field(&self.entity).finish()
    }
}

impl fmt::Debug for Children {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Children").field(&self.as_slice()).finish()
    }
}

pub(super) fn is_link(component: TypeId) -> bool {
    component == TypeId::of::<Parent>() || component == TypeId::of::<Children>()
}
