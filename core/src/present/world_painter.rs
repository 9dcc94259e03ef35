//! Draws a world's entities.

use glam::Affine2;

use super::hidden::Hidden;
use super::history::History;
use super::sprite_order::{SpriteOrder, plain_sprites};
use super::texts::TextLayouts;
use crate::canvas::draw_state::DrawState;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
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
use crate::time::Time;
use crate::ui::hud;
use crate::view::Layer;

pub(super) struct WorldPainter<'a> {
    pub world: &'a World,
    pub history: &'a History,
    pub sprite_order: &'a mut SpriteOrder,
    pub particles: &'a Particles,
    pub layouts: &'a mut TextLayouts,
    pub alpha: f32,
    pub time: &'a Time,
}

impl WorldPainter<'_> {
    /// Call it once in a frame, before drawing.
    pub fn prepare(&mut self, writer: &mut QuadWriter) {
        if writer.list.commands.is_none() {
            self.sprite_order.prepare(self.world, self.history, self.alpha, writer);
        }
    }

    /// Draws everything through `draw_state`. The Hud layer is left out unless `with_hud` is set.
    pub fn draw(&mut self, writer: &mut QuadWriter, draw_state: &DrawState, with_hud: bool) {
        let wanted = |layer: Layer| with_hud || layer != Layer::Hud;
        // The sprite order records no commands, and does not check for a texture that is drawn into itself.
        let uses_order = writer.list.commands.is_none() && writer.target.is_none();
        for (index, table) in self.world.tables().iter().enumerate() {
            if table.entities().is_empty() || table.has::<Hidden>() {
                continue;
            }
            if !uses_order || plain_sprites(table).is_none() {
                self.each(index, |sprite: &Sprite, row, matrix, origin| {
                    if wanted(sprite.layer) {
                        let draw_state = writer.with_material(draw_state, sprite.layer, table.value(row));
                        writer.sprite(&draw_state, sprite, table.value(row), matrix, origin);
                    }
                });
            }
            self.each(index, |shape: &Shape, _, matrix, origin| {
                if wanted(shape.layer) {
                    writer.shape(draw_state, shape, matrix, origin);
                }
            });
            let mut layouts = std::mem::take(self.layouts);
            self.each(index, |text: &Text, row, matrix, origin| {
                let layer = hud::layer_of(text, table);
                if let Some(layout) = layouts.get_mut(table.entities()[row]).filter(|_| wanted(layer))
                    && let Some(block) = writer.text(draw_state, text, layer, layout, matrix, origin)
                {
                    hud::draw_pips(writer, draw_state, (table, row), (text, block), matrix, origin);
                }
            });
            *self.layouts = layouts;
            #[cfg(feature = "tiled")]
            self.each(index, |map: &crate::map::MapView, _, matrix, origin| {
                if wanted(map.layer) {
                    map.draw(writer, draw_state, matrix, self.time.elapsed(), origin);
                }
            });
            self.each_unplaced(table, |background: &ScrollingBackground, origin| {
                if wanted(background.layer) {
                    background.draw(writer, draw_state, self.time.dt() * (1.0 - self.alpha), origin);
                }
            });
            self.each_unplaced(table, |particles: &Particles, origin| {
                if wanted(particles.layer) {
                    particles.draw(writer, draw_state, self.alpha, origin);
                }
            });
        }
        if uses_order {
            self.sprite_order.draw(writer, draw_state, with_hud);
        }
        if wanted(self.particles.layer) {
            self.particles.draw(writer, draw_state, self.alpha, DrawOrigin { serial: SERIAL_LIMIT, entity: None });
        }
    }

    /// Visits each visible `C` of a table that has transforms, with its row and its matrix to the world.
    fn each<C: 'static>(&self, index: usize, mut visit: impl FnMut(&C, usize, Affine2, DrawOrigin)) {
        let table = &self.world.tables()[index];
        let (Some(components), Some(transforms)) = (table.values::<C>(), table.values::<Transform>()) else { return };
        let parents: Option<&[Parent]> = table.values();
        for (row, (component, previous)) in components.iter().zip(self.history.table(index)).enumerate() {
            let own = transforms[row].blended_from(previous, self.alpha).matrix();
            if let Some(matrix) = parents.map_or(Some(own), |parents| self.through_ancestors(parents[row].0, own)) {
                visit(component, row, matrix, origin_of(table, row));
            }
        }
    }

    /// Visits each visible `C` of a table, for kinds that need no transform.
    fn each_unplaced<C: 'static>(&self, table: &Table, mut visit: impl FnMut(&C, DrawOrigin)) {
        for (row, component) in table.values::<C>().unwrap_or_default().iter().enumerate() {
            if table
                .value(row)
                .is_none_or(|&Parent(parent)| self.through_ancestors(parent, Affine2::IDENTITY).is_some())
            {
                visit(component, origin_of(table, row));
            }
        }
    }

    /// None if an ancestor is hidden.
    fn through_ancestors(&self, parent: Entity, own: Affine2) -> Option<Affine2> {
        let world = self.world;
        world.lineage(parent).try_fold(own, |matrix, ancestor| {
            let hidden = world.has::<Hidden>(ancestor)
                || world.get::<Sprite>(ancestor).is_some_and(|sprite| !sprite.visible)
                || world.get::<Shape>(ancestor).is_some_and(|shape| !shape.visible)
                || world.get::<Text>(ancestor).is_some_and(|text| !text.visible);
            (!hidden).then(|| {
                self.history.shown(world, ancestor, self.alpha).map_or(matrix, |outer| outer.matrix() * matrix)
            })
        })
    }
}

fn origin_of(table: &Table, row: usize) -> DrawOrigin {
    DrawOrigin { serial: table.serials()[row], entity: Some(table.entities()[row]) }
}
