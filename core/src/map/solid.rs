//! A map's layer as something to collide with.

use std::sync::Arc;

use super::level::MapId;
use super::model::TileMap;
use super::patches::Selection;
use super::scene_maps::SceneMaps;
use crate::assets::Assets;
use crate::collision::StaticColliders;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// A component that makes a layer of a map solid, at its entity's [`Transform`](crate::Transform).
///
/// A tile collides by its own collision shapes, or else by its whole cell, and a `one_way` property makes
/// it a platform. In an IntGrid, the cells with a value collide. The engine gives the entity [`StaticColliders`], and
/// renews them when the game changes the map, and after a hot reload.
#[derive(Clone, Debug)]
pub struct MapColliders {
    map: MapId,
    selection: Selection,
    built: Built,
}

/// What the entity's colliders were made from.
#[derive(Clone, Debug)]
enum Built {
    Nothing,
    /// This version of the file.
    File(u32),
    /// The scene's own map, with the patches of a tile layer.
    Own(TileMap, Option<StaticColliders>),
}

impl MapColliders {
    /// The tile layer or object layer called `map_layer`, on the first collision layer.
    pub fn new(map: impl Into<MapId>, map_layer: &str) -> Self {
        let selection = Selection { layer: map_layer.to_owned(), classes: Vec::new(), takes_outlines: false, bits: 1 };
        Self { map: map.into(), selection, built: Built::Nothing }
    }

    /// With the bits of the collision layers that it is on set.
    pub fn layer(mut self, layers: u32) -> Self {
        self.selection.bits = layers;
        self
    }

    /// With shapes of every kind, such as slopes, and not only the upright rectangles.
    pub fn outlines(mut self) -> Self {
        self.selection.takes_outlines = true;
        self
    }

    /// With only the tiles or objects of this class, and those of any others named this way. The class of an IntGrid's
    /// cell is its value's name, or else the number.
    pub fn only(mut self, class: &str) -> Self {
        self.selection.classes.push(class.to_owned());
        self
    }

    /// All of the layer as one piece of geometry.
    fn whole(&self, map: &TileMap, diagnostics: &Diagnostics) -> Option<StaticColliders> {
        let selection = &self.selection;
        self.check_classes(map, diagnostics);
        let found = map.solids(&selection.layer, selection.takes_outlines, &selection.classes);
        let found = found
            .map_err(|error| diagnostics.report(error.context(format!("the map {:?} is not solid", self.map))))
            .ok()?;
        found.skipped.iter().for_each(|message| diagnostics.report(message));
        Some(match found.outlines.is_empty() {
            true => selection.boxes(&found).collect(),
            false => StaticColliders::from_outlines(selection.outlines(found)),
        })
    }

    /// Only an IntGrid declares its classes, so only there can a misspelt one be told from one that a level lacks.
    fn check_classes(&self, map: &TileMap, diagnostics: &Diagnostics) {
        let Selection { layer, classes, .. } = &self.selection;
        let Some(values) = map.layer(layer).and_then(|layer| layer.values.as_ref()) else { return };
        let known: Vec<&String> = values.iter().map(|value| &value.class).collect();
        for class in classes.iter().filter(|class| !known.is_empty() && !known.contains(class)) {
            diagnostics.report(format_args!("the IntGrid {layer:?} has no value {class:?}; it has {known:?}"));
        }
    }

    /// What to replace `built` with and the new colliders, if the map has changed.
    fn renewed(
        &self,
        maps: &SceneMaps,
        assets: &Assets,
        diagnostics: &Diagnostics,
    ) -> Option<(Built, Option<StaticColliders>)> {
        let Some(map) = maps.own(self.map, assets) else {
            let Some(loaded) = assets.loaded_map(self.map) else {
                diagnostics.report(format_args!("the map {:?} is not solid: it is not loaded", self.map));
                return None;
            };
            let is_current = matches!(self.built, Built::File(version) if version == loaded.version);
            return (!is_current).then(|| (Built::File(loaded.version), self.whole(&loaded.map, diagnostics)));
        };
        let (old, old_patches) = match &self.built {
            Built::Own(old, _) if Arc::ptr_eq(&old.0, &map.0) => return None,
            Built::Own(old, patches) => (Some(old), patches.as_ref()),
            _ => (None, None),
        };
        let patches = self.selection.patches(&map, old.zip(old_patches), diagnostics);
        // Objects do not change with the cells.
        let has_objects = old.is_some_and(|old| Arc::ptr_eq(&old.0.objects, &map.0.objects)) && old_patches.is_none();
        let colliders = if patches.is_some() || has_objects { patches.clone() } else { self.whole(&map, diagnostics) };
        Some((Built::Own(map, patches), colliders))
    }
}

impl PartialEq for MapColliders {
    fn eq(&self, other: &Self) -> bool {
        (self.map, &self.selection) == (other.map, &other.selection)
    }
}

/// Returns whether any colliders were renewed.
pub(crate) fn update(world: &mut World, maps: &SceneMaps, assets: &Assets, diagnostics: &Diagnostics) -> bool {
    let commands = world.commands();
    let mut has_renewed = false;
    for (entity, mut solid) in world.query::<(Entity, &mut MapColliders)>() {
        if let Some((built, colliders)) = solid.renewed(maps, assets, diagnostics) {
            solid.built = built;
            has_renewed = true;
            colliders.into_iter().for_each(|colliders| commands.insert(entity, colliders));
        }
    }
    world.apply_deferred();
    has_renewed
}
