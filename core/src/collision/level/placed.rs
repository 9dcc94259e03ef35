//! Static colliders, placed in the world.

use glam::{Affine2, Mat2, Vec2};

use super::static_colliders::StaticColliders;
use crate::collision::ALL_LAYERS;
use crate::collision::boxes::form::{Form, spanning};
use crate::collision::hulls::hull::Hull;
use crate::collision::piece::{Piece, Placement};
use crate::collision::tree::Volume;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::collision) struct Level {
    pub entity: Entity,
    colliders: StaticColliders,
    position: Vec2,
    /// The columns of its matrix. Boxes take only the scale, which is then the diagonal.
    axes: [Vec2; 2],
}

impl Level {
    /// Reports what it cannot place.
    pub fn of(world: &World, entity: Entity, colliders: &StaticColliders, diagnostics: &Diagnostics) -> Option<Self> {
        let Some(Placement { matrix, scale }) = Placement::of(world, entity) else {
            diagnostics.report(format_args!("the StaticColliders of {entity:?} were skipped: give it a Transform"));
            return None;
        };
        let turns = colliders.0.has_outlines;
        let axes = if turns { matrix.matrix2 } else { Mat2::from_diagonal(scale) };
        let axes = [axes.x_axis, axes.y_axis];
        let level = Self { entity, colliders: colliders.clone(), position: matrix.translation, axes };
        if !matrix.is_finite() || level.volume().is_some_and(|volume| !volume.bounds.is_finite()) {
            diagnostics.report(format_args!("the StaticColliders of {entity:?} were skipped: its place is not finite"));
            return None;
        }
        if let skipped @ 1.. = colliders.0.skipped {
            diagnostics.report(format_args!("{skipped} of the StaticColliders of {entity:?} were skipped: not finite"));
        }
        for (index, fault) in colliders.0.split.iter().flat_map(|split| &split.faults).take(16) {
            diagnostics
                .report(format_args!("outline {index} of the StaticColliders of {entity:?} was skipped: {fault}"));
        }
        if !turns && matrix.matrix2.x_axis.y != 0.0 {
            diagnostics.report(format_args!("{entity:?} is rotated, but its StaticColliders stay axis-aligned"));
        }
        Some(level)
    }

    pub fn has_hulls(&self) -> bool {
        self.colliders.0.has_outlines
    }

    pub fn volume(&self) -> Option<Volume> {
        let local = self.colliders.0.tree.volume()?;
        Some(Volume { bounds: self.place(local.bounds), ..local })
    }

    /// Places each node instead of taking the query into the level's space, which would round
    /// differently from the boxes and fail at scale 0.
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Piece)) {
        let (heading, admits) = (heading * self.scale(), |bounds: Rect| admits(self.place(bounds)));
        self.colliders.0.leaves(mask, heading, admits, |leaf, before| {
            leaf.tree.search(mask, heading, admits, |id| {
                let split = leaf.split.as_ref();
                let (rect, one_way, layer) = leaf.boxes[split.map_or(id, |split| split.pieces[id].outline as usize)];
                visit(&Piece {
                    entity: self.entity,
                    part: Some((before.pieces + id) as u32),
                    form: Form::rect(self.place(split.map_or(rect, |split| split.bounds(id)))),
                    layer,
                    mask: ALL_LAYERS,
                    sensor: false,
                    one_way,
                    is_hull: split.is_some(),
                    in_crowd: false,
                });
            });
        });
    }

    pub fn hull(&self, id: usize) -> Option<Hull> {
        let (leaf, before) = self.colliders.0.leaf_with(id, |count| count.pieces);
        Some(leaf.split.as_ref()?.hull(id - before.pieces).transformed(self.matrix().as_daffine2()))
    }

    /// The place in the game's list of the shape that a piece is part of.
    pub fn listed_as(&self, id: usize) -> usize {
        let (leaf, before) = self.colliders.0.leaf_with(id, |count| count.pieces);
        let id = id - before.pieces;
        before.shapes + leaf.split.as_ref().map_or(id, |split| split.pieces[id].outline as usize)
    }

    fn scale(&self) -> Vec2 {
        Vec2::new(self.axes[0].x, self.axes[1].y)
    }

    fn matrix(&self) -> Affine2 {
        Affine2::from_cols(self.axes[0], self.axes[1], self.position)
    }

    #[inline]
    fn place(&self, rect: Rect) -> Rect {
        if self.axes[0].y != 0.0 || self.axes[1].x != 0.0 {
            return rect.transformed(self.matrix());
        }
        spanning(rect.min * self.scale() + self.position, rect.max * self.scale() + self.position)
    }
}
