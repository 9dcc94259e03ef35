//! Static colliders, placed in the world.

use glam::{Affine2, Mat2, Vec2};

use super::ALL_LAYERS;
use super::form::{Form, spanning};
use super::hull::Hull;
use super::piece::{Piece, Placement};
use super::split::SplitOutlines;
use super::static_colliders::StaticColliders;
use super::tree::Volume;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Level {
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
        let turns = colliders.0.outlines.is_some();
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
        for (index, fault) in level.split().into_iter().flat_map(|split| &split.faults).take(16) {
            diagnostics
                .report(format_args!("outline {index} of the StaticColliders of {entity:?} was skipped: {fault}"));
        }
        if !turns && matrix.matrix2.x_axis.y != 0.0 {
            diagnostics.report(format_args!("{entity:?} is rotated, but its StaticColliders stay axis-aligned"));
        }
        Some(level)
    }

    pub fn has_hulls(&self) -> bool {
        self.split().is_some()
    }

    pub fn volume(&self) -> Option<Volume> {
        let local = self.colliders.0.tree.volume()?;
        Some(Volume { bounds: self.place(local.bounds), ..local })
    }

    /// Places each node instead of taking the query into the level's space, which would round
    /// differently from the boxes and fail at scale 0.
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Piece)) {
        let visit_piece = |id: usize| {
            let (rect, one_way, layer) = self.colliders.0.boxes[self.listed_as(id)];
            visit(&Piece {
                entity: self.entity,
                part: Some(id as u32),
                form: Form::rect(self.place(self.split().map_or(rect, |split| split.bounds(id)))),
                layer,
                mask: ALL_LAYERS,
                sensor: false,
                one_way,
                is_hull: self.has_hulls(),
                in_crowd: false,
            });
        };
        self.colliders.0.tree.search(mask, heading * self.scale(), |bounds| admits(self.place(bounds)), visit_piece);
    }

    pub fn hull(&self, id: usize) -> Option<Hull> {
        Some(self.split()?.hull(id).transformed(self.matrix().as_daffine2()))
    }

    /// The place in the game's list of the shape that a piece is part of.
    pub fn listed_as(&self, id: usize) -> usize {
        self.split().map_or(id, |split| split.pieces[id].outline as usize)
    }

    fn split(&self) -> Option<&SplitOutlines> {
        self.colliders.0.outlines.as_ref().map(|(_, split)| split)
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
