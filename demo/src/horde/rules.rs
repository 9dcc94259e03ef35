//! The numbers of the game, and the plan of its arena. Lengths are in pixels, and times in seconds.

use phosphor2d::prelude::*;

/// The most that `--enemies` can be.
pub const MAX_ENEMIES: u32 = 200_000;

/// How long the night lasts.
pub const NIGHT_SECONDS: f32 = 150.0;
/// How many enemies there are at dusk, and at dawn.
pub const NIGHT_ENEMIES: (u32, u32) = (60, 1200);
/// Shots in a second, before any power.
pub const FIRST_FIRE_RATE: f32 = 9.0;

/// A tile's side.
pub const TILE: f32 = 16.0;
/// The number of the ground in `runner/tiles.png`.
pub const FLOOR_TILE: u32 = 9;
/// The number of a wall.
pub const WALL_TILE: u32 = 12;
/// Pillars stand this many cells apart.
const PILLAR_PITCH: i32 = 12;

/// How fast the hero walks at first.
pub const HERO_SPEED: f32 = 75.0;
/// The hero's size.
pub const HERO_RADIUS: f32 = 6.0;
/// The share of its health that the hero loses in a second, for each enemy that touches it.
pub const BITE: f32 = 0.15;
/// How far the hero's blast reaches.
pub const BLAST_RADIUS: f32 = 70.0;

/// How fast an enemy walks.
pub const ENEMY_SPEED: f32 = 28.0;
/// An enemy's size.
pub const ENEMY_RADIUS: f32 = 5.0;
/// What an enemy starts with.
pub const ENEMY_HEALTH: i32 = 130;
/// How long each of an enemy's four frames shows.
pub const FRAME_SECONDS: f32 = 0.14;
/// How long an enemy is white after a hit.
pub const FLASH_SECONDS: f32 = 0.15;
/// The particles that an enemy leaves.
pub const SPLASH: usize = 8;

/// Shots in a second, for each enemy of an endless horde. Three kill one, so about 2% die in each second.
pub const FIRE_RATE: f32 = 0.066;
/// How far a shot can go astray, in radians.
pub const SPREAD: f32 = 0.5;
/// How fast a shot flies.
pub const SHOT_SPEED: f32 = 300.0;
/// A shot's size.
pub const SHOT_RADIUS: f32 = 2.0;
/// How long a shot flies if it hits nothing.
pub const SHOT_SECONDS: f32 = 1.5;
/// What a hit takes.
pub const DAMAGE: std::ops::Range<i32> = 20..100;
/// How long a hit's number shows.
pub const NUMBER_SECONDS: f32 = 0.5;
/// How fast it rises.
pub const NUMBER_SPEED: f32 = 24.0;

/// How likely an enemy is to leave a coin.
pub const COIN_CHANCE: f32 = 0.25;
/// How long a coin lies.
pub const COIN_SECONDS: f32 = 6.0;
/// At first, a coin this near flies to the hero.
pub const MAGNET_RADIUS: f32 = 48.0;
/// How fast it does.
pub const COIN_SPEED: f32 = 160.0;
/// The share of its health that a coin gives back.
pub const COIN_HEALING: f32 = 0.005;

/// All the coins that it takes to earn so many powers. Each takes more than the last.
pub fn coins_for_power(powers: i64) -> i64 {
    powers * (3 * powers + 1)
}

/// A square of floor with a wall around it, and pillars.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    /// Its side, in cells.
    pub cells: i32,
    /// A larger horde is seen from further away.
    pub zoom: f32,
}

impl Arena {
    /// One with room for so many.
    pub fn for_enemies(enemies: u32) -> Self {
        let pairs_of_pillars = (enemies.isqrt() as i32 / (2 * PILLAR_PITCH) + 1).max(2);
        Self { cells: pairs_of_pillars * 2 * PILLAR_PITCH, zoom: if enemies > 4000 { 0.5 } else { 1.0 } }
    }

    /// Where the hero starts. It is between four pillars.
    pub fn center(self) -> Vec2 {
        Vec2::splat(self.cells as f32 * TILE / 2.0)
    }

    /// Whether a cell is solid.
    pub fn is_wall(self, cell: IVec2) -> bool {
        let is_pillar = |along: i32| (5..7).contains(&(along % PILLAR_PITCH));
        cell.min_element() < 1 || cell.max_element() >= self.cells - 1 || (is_pillar(cell.x) && is_pillar(cell.y))
    }

    /// Somewhere for one of the first enemies: not in a wall, and not on top of the hero.
    pub fn anywhere(self, rng: &mut Rng) -> Vec2 {
        loop {
            let cell = ivec2(rng.range(0..self.cells), rng.range(0..self.cells));
            let place = rng.point_in(Rect::from_corner(cell.as_vec2() * TILE, Vec2::splat(TILE)).grown(-ENEMY_RADIUS));
            if !self.is_wall(cell) && place.distance(self.center()) > 2.0 * BLAST_RADIUS {
                return place;
            }
        }
    }

    /// Somewhere for a later one: along the outer wall.
    pub fn at_the_rim(self, rng: &mut Rng) -> Vec2 {
        let way = rng.direction();
        self.center() + way / way.abs().max_element() * (self.center() - 2.0 * TILE)
    }
}

/// The bot walks in a ring, and turns by an eighth at a time.
pub fn bot_heading(tick: u64) -> Vec2 {
    Vec2::from_angle((tick / 50 % 8) as f32 * std::f32::consts::FRAC_PI_4).round()
}
