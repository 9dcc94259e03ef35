//! A world's entities, where a frame shows them.

use glam::Affine2;

use super::ancestry::Ancestry;
use super::previous::PreviousTransforms;
use crate::canvas::quad_writer::DrawOrigin;
use crate::ecs::links::Parent;
use crate::ecs::table::Table;
use crate::ecs::world::World;
use crate::math::transform::Transform;

/// A world as it is `alpha` of the way through the last tick.
pub(super) struct Shown<'a> {
    pub world: &'a World,
    pub earlier: &'a PreviousTransforms,
    pub ancestry: &'a Ancestry,
    pub alpha: f32,
}

impl Shown<'_> {
    /// Visits each visible `C` of a table that has transforms, with its row and its matrix to the world.
    pub fn each<C: 'static>(&self, index: usize, mut visit: impl FnMut(&C, usize, Affine2, DrawOrigin)) {
        let table = &self.world.tables()[index];
        let (Some(components), Some(transforms)) = (table.values::<C>(), table.values::<Transform>()) else { return };
        let parents: Option<&[Parent]> = table.values();
        for (row, (component, previous)) in components.iter().zip(self.earlier.table(index)).enumerate() {
            let own = transforms[row].blended_from(previous, self.alpha).matrix();
            if let Some(matrix) = parents.map_or(Some(own), |parents| self.through_ancestors(&parents[row], own)) {
                visit(component, row, matrix, origin_of(table, row));
            }
        }
    }

    /// Visits each visible `C` of a table, for kinds that need no transform.
    pub fn each_unplaced<C: 'static>(&self, table: &Table, mut visit: impl FnMut(&C, usize, DrawOrigin)) {
        for (row, component) in table.values::<C>().unwrap_or_default().iter().enumerate() {
            if table.value(row).is_none_or(|parent| self.through_ancestors(parent, Affine2::IDENTITY).is_some()) {
                visit(component, row, origin_of(table, row));
            }
        }
    }

    /// None if an ancestor is hidden.
    pub fn through_ancestors(&self, parent: &Parent, own: Affine2) -> Option<Affine2> {
        self.ancestry.through(self.world, self.earlier, self.alpha, parent.entity, own)
    }
}

fn origin_of(table: &Table, row: usize) -> DrawOrigin {
    DrawOrigin { serial: table.serials()[row], entity: Some(table.entities()[row]) }
}
