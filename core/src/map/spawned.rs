//! A map's objects as entities.

use std::collections::BTreeMap;

use super::model::TileMap;
use super::object::MapObject;
use super::properties::Property;
use crate::ecs::entity::Entity;
use crate::error::Result;

/// The entities that a map's objects have become, from [`TileMap::spawn_objects`].
#[derive(Clone, Debug)]
pub struct SpawnedObjects {
    map: TileMap,
    by_id: BTreeMap<u32, Entity>,
}

impl TileMap {
    /// Calls `spawn` for each object, and keeps the entity that it returns, if any, so that those which refer to each
    /// other can be [linked](SpawnedObjects::links).
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # #[derive(Clone, Debug)] struct Opens(Entity);
    /// fn fill(world: &mut World, map: &TileMap) -> Result {
    ///     let spawned = map.spawn_objects(|object| Ok(world.spawn((Transform::at(object.position),))))?;
    ///     for (lever, door) in spawned.links("opens") {
    ///         world.insert(lever, Opens(door));
    ///     }
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// The first of `spawn`, with the object's class and place.
    pub fn spawn_objects<E: Into<Option<Entity>>>(
        &self,
        mut spawn: impl FnMut(&MapObject) -> Result<E>,
    ) -> Result<SpawnedObjects> {
        let mut by_id = BTreeMap::new();
        for object in self.objects() {
            let entity = spawn(object).map_err(|error| {
                error.context(format_args!("{}: the object {:?} at {}", self.0.path, object.class, object.position))
            })?;
            by_id.extend(entity.into().map(|entity| (object.id, entity)));
        }
        Ok(SpawnedObjects { map: self.clone(), by_id })
    }
}

impl SpawnedObjects {
    /// Each entity whose object has this property, with the one that it refers to: by Tiled's `object`, LDtk's entity
    /// reference, or a list of either. What is in another level, or has no entity, is left out.
    pub fn links(&self, property: &str) -> Vec<(Entity, Entity)> {
        let mut links = Vec::new();
        for object in self.map.objects() {
            let (Some(from), Some(value)) = (self.entity(object.id), object.properties.get(property)) else { continue };
            let values = if let Property::List(items) = value { items } else { std::slice::from_ref(value) };
            links.extend(values.iter().filter_map(|value| Some((from, self.target(value)?))));
        }
        links
    }

    fn entity(&self, id: u32) -> Option<Entity> {
        self.by_id.get(&id).copied()
    }

    fn target(&self, value: &Property) -> Option<Entity> {
        match *value {
            // Tiled saves 0 for one that is not set.
            Property::Object(id) if id != 0 => self.entity(id),
            Property::Reference { map, object } if map == self.map.id() => self.entity(object),
            _ => None,
        }
    }
}
