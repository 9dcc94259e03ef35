//! The components that tie a child to its parent.

use std::any::TypeId;

use super::entity::Entity;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parent(pub Entity);

#[derive(Clone, Debug)]
pub(super) struct Children(pub Vec<Entity>);

pub(super) fn is_link(component: TypeId) -> bool {
    component == TypeId::of::<Parent>() || component == TypeId::of::<Children>()
}
