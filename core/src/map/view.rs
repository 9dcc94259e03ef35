//! A map as something to draw.

use glam::{Affine2, Vec2};

use super::kept::{KeptTiles, is_worth_keeping};
use super::layer::{Content, MapLayer};
use super::level::MapId;
use super::scene_maps::SceneMaps;
use crate::canvas::commands::DrawKind;
use crate::canvas::draw_state::DrawState;
use crate::canvas::list::Item;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::math::rect::Rect;
use crate::view::Layer;

/// A component that draws a map at its entity's [`Transform`](crate::Transform): tile
/// layers, image layers and tile objects. Only what is in view is visited.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// world.spawn((Transform::IDENTITY, MapView::new("level.tmx").except("roofs"), MapColliders::new("level.tmx", "walls")));
/// world.spawn((Transform::IDENTITY, MapView::new("level.tmx").only("roofs").layer(Layer::Game).z(10)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MapView {
    /// The map.
    pub map: MapId,
    /// Whether the map's layers move by their parallax factors. The default is true.
    pub parallax: bool,
    /// The default is Background.
    pub layer: Layer,
    /// The order within the layer: higher is in front.
    pub z: i32,
    only: Vec<String>,
    except: Vec<String>,
}

impl MapView {
    /// All the visible layers of a map.
    pub fn new(map: impl Into<MapId>) -> Self {
        Self { map: map.into(), parallax: true, layer: Layer::Background, z: 0, only: Vec::new(), except: Vec::new() }
    }

    /// With only this layer or group of the map, and any others named this way.
    pub fn only(mut self, name: &str) -> Self {
        self.only.push(name.to_owned());
        self
    }

    /// Without this layer or group of the map.
    pub fn except(mut self, name: &str) -> Self {
        self.except.push(name.to_owned());
        self
    }

    crate::setters::setters! {
        parallax: bool => parallax,
        layer: Layer => layer,
        z: i32 => z,
    }

    pub(crate) fn draw(
        &self,
        writer: &mut QuadWriter,
        draw_state: &DrawState,
        (maps, kept): (&SceneMaps, &mut KeptTiles),
        matrix: Affine2,
        seconds: f64,
        origin: DrawOrigin,
    ) {
        let Ok(map) = maps.get(self.map, writer.assets) else {
            return writer
                .frame
                .diagnostics
                .report(format_args!("the map {:?} is skipped: it is not loaded", self.map));
        };
        for name in
            self.only.iter().chain(&self.except).filter(|name| !map.layers().iter().any(|layer| is_named(layer, name)))
        {
            writer.frame.diagnostics.report(format_args!("the map {:?} has no layer or group {name:?}", self.map));
        }
        if !matrix.is_finite() {
            let diagnostics = &writer.frame.diagnostics;
            return diagnostics.report(format_args!("the map {:?} is skipped: its transform is not finite", self.map));
        }
        let projection = draw_state.projection(self.layer);
        let place = (self.layer, self.z);
        let view = projection.visible.transformed(matrix.inverse());
        // Tiles stay in whole map pixels. Transformed one by one, their edges would round apart into seams.
        let state = draw_state.state_within(writer.list, self.layer, matrix);
        let any_of = |names: &[String], layer: &MapLayer| names.iter().any(|name| is_named(layer, name));
        for (index, layer) in map.layers().iter().enumerate().filter(|(_, layer)| layer.visible && view.is_finite()) {
            if any_of(&self.except, layer) || !(self.only.is_empty() || any_of(&self.only, layer)) {
                continue;
            }
            let item = Item { state, ..writer.item(draw_state, place, f32::NEG_INFINITY, origin) };
            let time_ms = (seconds * 1000.0 + 1e-3) as u64;
            // Kept quads cannot record commands, follow parallax, or see that a texture is drawn into itself.
            if let Content::Tiles(cells) = &layer.content
                && is_worth_keeping(cells, view)
                && writer.list.commands.is_none()
                && writer.target.is_none()
                && (layer.parallax == Vec2::ONE || !self.parallax)
            {
                kept.draw(writer, item, (origin.entity, index), (&map, cells), map.look(layer, view, time_ms, false));
                continue;
            }
            let mut drawn: Option<Rect> = None;
            map.visit(index, view, time_ms, self.parallax, |tile| {
                if let Some((key, quad)) = tile.quad(writer) {
                    if writer.list.commands.is_some() {
                        drawn = Some(drawn.map_or(quad.bounds(), |drawn| drawn.union(quad.bounds())));
                    }
                    writer.list.push(item.textured(key), quad);
                }
            });
            if let Some(bounds) = drawn.map(|drawn| drawn.transformed(matrix)) {
                writer.record(item, projection, place, bounds, origin, || DrawKind::MapLayer {
                    name: layer.name.clone(),
                });
            }
        }
    }
}

fn is_named(layer: &MapLayer, name: &str) -> bool {
    layer.name == name || layer.path.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
