//! Draws a world's entities.

use glam::Affine2;

use super::hidden::Hidden;
use super::history::History;
use super::sprite_order::{Roster, plain_sprites};
use super::texts::TextLayouts;
use crate::canvas::brush::{Brush, Mark};
use crate::canvas::pen::Pen;
use crate::canvas::shape::Shape;
use crate::canvas::sprite::Sprite;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::table::Table;
use crate::ecs::world::{SERIAL_LIMIT, World};
use crate::math::transform::Transform;
use crate::particles::pool::Particles;
use crate::scenery::background::ScrollingBackground;
use crate::text::Text;
use crate::ui::hud;
use crate::view::Layer;

pub(crate) struct WorldPainter<'a> {
    pub world: &'a World,
    pub history: &'a History,
    pub roster: &'a mut Roster,
    pub particles: &'a Particles,
    pub layouts: &'a mut TextLayouts,
    pub alpha: f32,
    pub time: &'a crate::time::Time,
}

impl WorldPainter<'_> {
    /// Call it once in a frame, before drawing.
    pub fn prepare(&mut self, brush: &mut Brush) {
        if brush.list.commands.is_none() {
            self.roster.prepare(self.world, self.history, self.alpha, brush);
        }
    }

    /// Draws everything through `pen`. The Hud layer is left out unless `with_hud` is set.
    pub fn draw(&mut self, brush: &mut Brush, pen: &Pen, with_hud: bool) {
        let wanted = |layer: Layer| with_hud || layer != Layer::Hud;
        // The roster records no commands, and does not check for a texture that is drawn into itself.
        let uses_roster: bool = brush.list.commands.is_none() && brush.target.is_none();
        for (index, table) in self.world.tables().iter().enumerate() {
            if table.entities().is_empty() || table.has::<Hidden>() {
                continue;
            }
            if !uses_roster || plain_sprites(table).is_none() {
                self.each(index, |sprite: &Sprite, row, matrix, mark| {
                    if wanted(sprite.layer) {
                        let pen: Pen = brush.with_material(pen, sprite.layer, table.value(row));
                        brush.sprite(&pen, sprite, table.value(row), matrix, mark);
                    }
                });
            }
            self.each(index, |shape: &Shape, _, matrix, mark| {
                if wanted(shape.layer) {
                    brush.shape(pen, shape, matrix, mark);
                }
            });
            let mut layouts: TextLayouts = std::mem::take(self.layouts);
            self.each(index, |text: &Text, row, matrix, mark| {
                let layer: Layer = hud::layer_of(text, table);
                if let Some(layout) = layouts.get_mut(table.entities()[row]).filter(|_| wanted(layer))
                    && let Some(block) = brush.text(pen, text, layer, layout, matrix, mark)
                {
                    hud::draw_pips(brush, pen, (table, row), (text, block), matrix, mark);
                }
            });
            *self.layouts = layouts;
            #[cfg(feature = "tiled")]
            self.each(index, |map: &crate::map::MapView, _, matrix, mark| {
                if wanted(map.layer) {
                    map.draw(brush, pen, matrix, self.time.elapsed(), mark);
                }
            });
            self.each_unplaced(table, |background: &ScrollingBackground, mark| {
                if wanted(background.layer) {
                    background.draw(brush, pen, self.time.dt() * (1.0 - self.alpha), mark);
                }
            });
            self.each_unplaced(table, |particles: &Particles, mark| {
                if wanted(particles.layer) {
                    particles.draw(brush, pen, self.alpha, mark);
                }
            });
        }
        if uses_roster {
            self.roster.draw(brush, pen, with_hud);
        }
        if wanted(self.particles.layer) {
            self.particles.draw(brush, pen, self.alpha, Mark { serial: SERIAL_LIMIT, entity: None });
        }
    }

    /// Visits each visible `C` of a table that has transforms, with its row and its matrix to the world.
    fn each<C: 'static>(&self, index: usize, mut visit: impl FnMut(&C, usize, Affine2, Mark)) {
        let table: &Table = &self.world.tables()[index];
        let (Some(components), Some(transforms)) = (table.values::<C>(), table.values::<Transform>()) else { return };
        let parents: Option<&[Parent]> = table.values();
        for (row, (component, previous)) in components.iter().zip(self.history.table(index)).enumerate() {
            let own: Affine2 = transforms[row].blended_from(previous, self.alpha).matrix();
            if let Some(matrix) = parents.map_or(Some(own), |parents| self.through_ancestors(parents[row].0, own)) {
                visit(component, row, matrix, mark(table, row));
            }
        }
    }

    /// Visits each visible `C` of a table, for kinds that need no transform.
    fn each_unplaced<C: 'static>(&self, table: &Table, mut visit: impl FnMut(&C, Mark)) {
        for (row, component) in table.values::<C>().unwrap_or_default().iter().enumerate() {
            if table
                .value(row)
                .is_none_or(|&Parent(parent)| self.through_ancestors(parent, Affine2::IDENTITY).is_some())
            {
                visit(component, mark(table, row));
            }
        }
    }

    /// None if an ancestor is hidden.
    fn through_ancestors(&self, parent: Entity, own: Affine2) -> Option<Affine2> {
        let world: &World = self.world;
        world.lineage(parent).try_fold(own, |matrix, ancestor| {
            let hidden: bool = world.has::<Hidden>(ancestor)
                || world.get::<Sprite>(ancestor).is_some_and(|sprite| !sprite.visible)
                || world.get::<Shape>(ancestor).is_some_and(|shape| !shape.visible)
                || world.get::<Text>(ancestor).is_some_and(|text| !text.visible);
            (!hidden).then(|| {
                self.history.shown(world, ancestor, self.alpha).map_or(matrix, |outer| outer.matrix() * matrix)
            })
        })
    }
}

fn mark(table: &Table, row: usize) -> Mark {
    Mark { serial: table.serials()[row], entity: Some(table.entities()[row]) }
}
