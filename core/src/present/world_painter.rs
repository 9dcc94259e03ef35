//! Draws a world's entities.

use glam::Affine2;

use super::hidden::Hidden;
use super::shown::Shown;
use super::sprite_order::{SpriteOrder, is_styled, plain_sprites};
use super::texts::TextLayouts;
use crate::canvas::draw_state::DrawState;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::canvas::shape::Shape;
use crate::canvas::sprite::Sprite;
use crate::canvas::styling::Styling;
use crate::ecs::table::Table;
use crate::ecs::world::SERIAL_LIMIT;
use crate::light::{Light, Unlit};
use crate::map::MapView;
use crate::map::kept::KeptTiles;
use crate::map::scene_maps::SceneMaps;
use crate::math::transform::Transform;
use crate::particles::pool::Particles;
use crate::scenery::background::ScrollingBackground;
use crate::scenery::occluder::{self, Occluder};
use crate::text::Text;
use crate::time::Time;
use crate::ui::hud::{self, Lives};
use crate::view::Layer;

pub(super) struct WorldPainter<'a> {
    pub shown: Shown<'a>,
    pub sprite_order: &'a mut SpriteOrder,
    pub tiles: &'a mut KeptTiles,
    pub particles: &'a Particles,
    pub maps: &'a SceneMaps,
    pub layouts: &'a mut TextLayouts,
    pub time: &'a Time,
}

impl WorldPainter<'_> {
    /// Call it once in a frame, before drawing.
    pub fn prepare(&mut self, y_sorted: [bool; 3], writer: &mut QuadWriter) {
        if writer.list.commands.is_none() {
            self.sprite_order.prepare(
                self.shown.world,
                self.shown.earlier,
                self.shown.alpha,
                y_sorted.contains(&true),
                writer,
            );
            self.tiles.begin_frame();
        }
    }

    /// Draws everything through `draw_state`. The Hud layer is left out unless `with_hud` is set.
    pub fn draw(&mut self, writer: &mut QuadWriter, draw_state: &DrawState, with_hud: bool) {
        let wanted = |layer: Layer| with_hud || layer != Layer::Hud;
        // The sprite order records no commands, and does not check for a texture that is drawn into itself.
        let uses_order = writer.list.commands.is_none() && writer.target.is_none();
        for (index, table) in self.shown.world.tables().iter().enumerate() {
            if table.entities().is_empty() || table.has::<Hidden>() {
                continue;
            }
            let is_styled = is_styled(table);
            let styling = |row: usize| match is_styled {
                true => Styling::new(table.value(row), table.has::<Unlit>(), table.value(row)),
                false => Styling::new(None, false, None),
            };
            let is_ordered = uses_order && plain_sprites(table).is_some();
            if !is_ordered || self.sprite_order.tables[index].has_blends {
                self.shown.each(index, |sprite: &Sprite, row, matrix, origin| {
                    if wanted(sprite.layer) && (!is_ordered || sprite.blend.needs_program()) {
                        let draw_state = writer.styled(draw_state, sprite.layer, styling(row));
                        writer.sprite(&draw_state, sprite, table.value(row), matrix, origin);
                    }
                });
            }
            self.shown.each(index, |shape: &Shape, row, matrix, origin| {
                if wanted(shape.layer) {
                    let draw_state = writer.styled(draw_state, shape.layer, styling(row));
                    writer.shape(&draw_state, shape, matrix, origin);
                }
            });
            self.shown.each(index, |text: &Text, row, matrix, origin| {
                let layer = hud::layer_of(text, table);
                // Pips can be seen where their text cannot.
                let is_near = || table.has::<Lives>() || writer.may_show(draw_state, text, layer, matrix);
                if !(wanted(layer) && is_near()) {
                    return;
                }
                let draw_state = if is_styled { &writer.styled(draw_state, layer, styling(row)) } else { draw_state };
                let layout = self.layouts.of(table.entities()[row]);
                if let Some(block) = writer.text(draw_state, text, layer, layout, matrix, origin) {
                    hud::draw_pips(writer, draw_state, (table, row), (text, block), matrix, origin);
                }
            });
            self.shown.each(index, |map: &MapView, row, matrix, origin| {
                if wanted(map.layer) {
                    let draw_state = writer.styled(draw_state, map.layer, styling(row));
                    map.draw(writer, &draw_state, (self.maps, self.tiles), matrix, self.time.elapsed(), origin);
                }
            });
            self.shown.each_unplaced(table, |background: &ScrollingBackground, row, origin| {
                if wanted(background.layer) {
                    let draw_state =
                        if background.is_distant() { draw_state.off_grid(writer.list) } else { *draw_state };
                    let draw_state = writer.styled(&draw_state, background.layer, styling(row));
                    background.draw(writer, &draw_state, self.time.dt() * (1.0 - self.shown.alpha), origin);
                }
            });
            self.shown.each_unplaced(table, |particles: &Particles, row, origin| {
                if wanted(particles.layer) {
                    self.draw_particles(particles, writer, draw_state, styling(row), origin);
                }
            });
            self.shown.each(index, |light: &Light, _, matrix, origin| writer.light(draw_state, light, matrix, origin));
            if !table.has::<Transform>() {
                self.draw_unplaced(table, writer, draw_state);
            }
        }
        if uses_order {
            self.sprite_order.draw(writer, draw_state, with_hud);
        }
        if wanted(self.particles.layer) {
            let origin = DrawOrigin { serial: SERIAL_LIMIT, entity: None };
            self.draw_particles(self.particles, writer, draw_state, Styling::new(None, false, None), origin);
        }
    }

    /// Call it once all the scene's lights have been drawn.
    pub fn add_occluders(&self, writer: &mut QuadWriter) {
        let place = |index: usize, row: usize| {
            let table = &self.shown.world.tables()[index];
            let transform: &Transform = table.value(row).filter(|_| !table.has::<Hidden>())?;
            let own = transform.blended_from(&self.shown.earlier.table(index)[row], self.shown.alpha).matrix();
            table.value(row).map_or(Some(own), |parent| self.shown.through_ancestors(parent, own))
        };
        let diagnostics = &writer.frame.diagnostics;
        writer
            .list
            .lights
            .add_occluders(|areas, outlines| occluder::gather(self.shown.world, place, areas, outlines, diagnostics));
    }

    fn draw_particles(
        &self,
        pool: &Particles,
        writer: &mut QuadWriter,
        draw_state: &DrawState,
        styling: Styling,
        origin: DrawOrigin,
    ) {
        let styling = Styling { material: styling.material.or(pool.material.as_ref()), ..styling };
        let draw_state = writer.styled(draw_state, pool.layer, styling);
        pool.draw(writer, &draw_state, self.shown.alpha, origin);
    }

    /// A table with no transforms can show only the lights that are everywhere.
    fn draw_unplaced(&self, table: &Table, writer: &mut QuadWriter, draw_state: &DrawState) {
        let mut has_lamp = false;
        self.shown.each_unplaced(table, |light: &Light, _, origin| match light.is_everywhere() {
            true => writer.light(draw_state, light, Affine2::IDENTITY, origin),
            false => has_lamp = true,
        });
        let kinds = [
            ("Sprite", table.has::<Sprite>()),
            ("Shape", table.has::<Shape>()),
            ("Text", table.has::<Text>()),
            ("MapView", table.has::<MapView>()),
            ("Light", has_lamp),
            ("Occluder", table.has::<Occluder>()),
        ];
        if let Some((kind, _)) = kinds.iter().find(|(_, has)| *has) {
            writer
                .frame
                .diagnostics
                .report(format_args!("an entity's {kind} is skipped: give it a Transform, or Hidden"));
        }
    }
}
