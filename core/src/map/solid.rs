//! A map's layer as something to collide with.

use super::asset::{LoadedMap, MapId};
use super::collision::Colliders;
use crate::assets::Assets;
use crate::collision::{Outline, StaticColliders};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// A component that makes a layer of a loaded map solid, at its entity's [`Transform`](crate::Transform).
///
/// A tile collides by its own collision shapes, or else by its whole cell, and a `one_way` property makes
/// it a platform. The engine gives the entity [`StaticColliders`], and renews them after a hot reload.
#[derive(Clone, Debug, PartialEq)]
pub struct MapColliders {
    map: MapId,
    map_layer: String,
    layers: u32,
    outlines: bool,
    /// The version of the map that the entity's colliders were made from.
    built: Option<u32>,
}

impl MapColliders {
    /// The tile layer or object layer called `map_layer`, on the first collision layer.
    pub fn new(map: impl Into<MapId>, map_layer: &str) -> Self {
        Self { map: map.into(), map_layer: map_layer.to_owned(), layers: 1, outlines: false, built: None }
    }

    /// With the bits of the collision layers that it is on set.
    pub fn layer(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// With shapes of every kind, such as slopes, and not only the upright rectangles.
    pub fn outlines(self) -> Self {
        Self { outlines: true, ..self }
    }

    fn build(&self, Colliders { rects, outlines, .. }: Colliders) -> StaticColliders {
        if outlines.is_empty() {
            return rects.iter().map(|tile| (tile.rect, tile.one_way, self.layers)).collect();
        }
        let rects = rects.iter().map(|tile| Outline { one_way: tile.one_way, ..Outline::rect(tile.rect) });
        StaticColliders::from_outlines(rects.chain(outlines).map(|outline| outline.layer(self.layers)))
    }
}

pub(crate) fn update(world: &mut World, assets: &Assets, diagnostics: &Diagnostics) {
    let commands = world.commands();
    for (entity, mut solid) in world.query::<(Entity, &mut MapColliders)>() {
        let Some(LoadedMap { map, version, .. }) = assets.loaded_map(solid.map) else {
            diagnostics.report(format_args!("the map {:?} is not solid: it is not loaded", solid.map));
            continue;
        };
        if solid.built == Some(*version) {
            continue;
        }
        solid.built = Some(*version);
        match if solid.outlines { map.outlines(&solid.map_layer) } else { map.colliders(&solid.map_layer) } {
            Ok(colliders) => {
                colliders.skipped.iter().for_each(|message| diagnostics.report(message));
                commands.insert(entity, solid.build(colliders));
            }
            Err(error) => diagnostics.report(error.context(format!("the map {:?} is not solid", solid.map))),
        }
    }
    world.apply_deferred();
}
