//! A survivors game: walk away from a horde of enemies, and gather their coins. The gun fires by itself.

pub(crate) mod bot;
pub mod endless;
pub mod enemies;
pub mod hero;
pub mod loot;
pub mod night;
pub mod powers;
pub mod rules;
mod shots;

use phosphor2d::map::Tileset;
use phosphor2d::prelude::*;
use phosphor2d::{HashedTypes, Lifetime, Plugin};

use self::powers::Powers;
use self::rules::{Arena, FLOOR_TILE, TILE, WALL_TILE};

/// The collision layers.
mod layers {
    pub const WALL: u32 = 1;
    pub const FEET: u32 = 2;
    pub const HERO: u32 = 4;
    pub const ENEMY: u32 = 8;
    pub const SHOT: u32 = 16;
}

/// What is in front of what. The hero and the enemies are at 0, in the order of their y.
mod z {
    pub const COIN: i32 = -1;
    pub const SHOT: i32 = 1;
    pub const SPLASH: i32 = 2;
    pub const NUMBER: i32 = 3;
}

/// Fills the world with the arena, its first enemies and the hero.
fn begin(cx: &mut Context, arena: Arena, enemies: u32, powers: Powers) -> Result {
    cx.sort_by_y(Layer::Game, true);
    cx.particles.set_capacity(1000 + enemies as usize / 4);
    cx.particles.z = z::SPLASH;
    cx.world.insert_resource(powers);
    build(cx, arena)?;
    loot::prepare(cx.world);
    enemies::spawn_all(cx, arena, enemies);
    hero::spawn(cx, arena.center())
}

fn add_rules(schedule: &mut Schedule) {
    schedule.add(hero::walk).add(enemies::chase).add(shots::fire).add(loot::gather);
    schedule.add_settled(shots::hit).add_settled(hero::suffer);
}

fn build(cx: &mut Context, arena: Arena) -> Result {
    const TILES: &str = "runner/tiles.png";
    let tile = UVec2::splat(TILE as u32);
    let map = TileMap::new(UVec2::splat(arena.cells as u32), tile)?.with_tileset(Tileset::new(cx.assets, TILES, tile)?);
    let mut map = map.with_layer("floor").with_layer("walls");
    for cell in (0..arena.cells * arena.cells).map(|index| ivec2(index % arena.cells, index / arena.cells)) {
        let (layer, number) = if arena.is_wall(cell) { ("walls", WALL_TILE) } else { ("floor", FLOOR_TILE) };
        map.set_tile(layer, cell, (TILES, number))?;
    }
    cx.world.spawn((
        Transform::IDENTITY,
        MapView::new("arena"),
        MapColliders::new("arena", "walls").layer(layers::WALL),
    ));
    cx.camera.bounds = Some(map.bounds());
    cx.camera.zoom = arena.zoom;
    cx.set_map("arena", map)
}

fn walk_towards(bot: &mut Bot, Vec2 { x, y }: Vec2) {
    for (key, is_down) in [(Key::Left, x < 0.0), (Key::Right, x > 0.0), (Key::Up, y < 0.0), (Key::Down, y > 0.0)] {
        bot.hold(key, is_down);
    }
}

/// Adds the game's state to the state hash. As a plugin, it leaves the other games' hashes as they were.
#[derive(Debug)]
pub struct HashedState;

impl Plugin for HashedState {
    fn hash_types(&self, types: &mut HashedTypes) {
        types.component::<hero::Hero>().component::<enemies::Enemy>().component::<Lifetime>().resource::<Powers>();
    }
}
