//! What a query may find.

use super::piece::Piece;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// What a query may find. A bare `u32` mask converts to one.
///
/// ```
/// # use phosphor2d::{collision::QueryFilter, prelude::*};
/// # const WALLS: u32 = 1;
/// # let guard = World::new().spawn((Transform::IDENTITY,));
/// let blocks_sight = QueryFilter::new(WALLS).except(guard).without_sensors();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    pub(super) mask: u32,
    except: Option<Entity>,
    sensors: bool,
    one_way: bool,
}

impl QueryFilter {
    /// Everything on a layer in `mask`, with sensors and one-way platforms, whatever its own mask.
    pub const fn new(mask: u32) -> Self {
        Self { mask, except: None, sensors: true, one_way: true }
    }

    /// Leaves out one entity, such as the one that is looking. A second call replaces the first.
    pub const fn except(mut self, entity: Entity) -> Self {
        self.except = Some(entity);
        self
    }

    /// Leaves out sensors.
    pub const fn without_sensors(mut self) -> Self {
        self.sensors = false;
        self
    }

    /// Leaves out one-way platforms, which a query otherwise meets from every side.
    pub const fn without_one_way(mut self) -> Self {
        self.one_way = false;
        self
    }

    /// The mask is left to the search.
    pub(super) fn admits(&self, world: &World, piece: &Piece) -> bool {
        (self.sensors || !piece.sensor)
            && (self.one_way || !piece.one_way)
            && self.except != Some(piece.entity)
            && world.contains(piece.entity)
    }
}

impl From<u32> for QueryFilter {
    fn from(mask: u32) -> Self {
        Self::new(mask)
    }
}
