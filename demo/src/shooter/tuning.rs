//! Every number that sets how the shooter plays. Lengths are reference units, and times seconds.

use phosphor2d::prelude::*;

use super::enemies::Kind::{self, Cruiser, Dart, Drone, Gunner, Mine};
use super::pickups::Pickup::{self, Life, Rapid, Shield, Spread};

/// The lives at the start, and the most there can be.
pub const LIVES: Lives = Lives { current: 3, max: 5 };
/// The same for several ships, which are hit more often.
pub const SHARED_LIVES: Lives = Lives { current: 6, max: 8 };
/// Where the ship starts.
pub const SHIP_START: Vec2 = vec2(110.0, 180.0);
/// Where the ship can fly.
pub const SHIP_AREA: Rect = Rect::new(18.0, 14.0, 604.0, 332.0);
/// The ship's speed.
pub const SHIP_SPEED: f32 = 170.0;
/// The radius of the part of the ship that can be hit. It is far smaller than the ship looks.
pub const SHIP_RADIUS: f32 = 4.0;
/// How long the ship cannot be hurt after a hit.
pub const MERCY: f32 = 2.0;
/// The time between shots, and with the rapid power-up.
pub const RELOAD: [f32; 2] = [0.16, 0.09];
/// The speed of the ship's shots.
pub const SHOT_SPEED: f32 = 440.0;
/// The angle between the three shots of the spread power-up, in radians.
pub const SPREAD_ANGLE: f32 = 0.14;
/// How long the spread and rapid power-ups last.
pub const POWER_SECONDS: f32 = 18.0;
/// The points for any power-up.
pub const PICKUP_POINTS: i64 = 250;
/// How fast power-ups drift.
pub const PICKUP_SPEED: f32 = 55.0;
/// The speed of enemy shots in the first sector.
pub const ENEMY_SHOT_SPEED: f32 = 105.0;
/// The points for each life that is left after a win.
pub const LIFE_BONUS: i64 = 2000;
/// How long the game goes on after the ship or the boss has blown up.
pub const FINALE: f32 = 2.2;

/// How tough and how quick one kind of enemy is.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    /// The hits that it takes.
    pub health: u32,
    /// The points for destroying it.
    pub points: i64,
    /// Its speed in the first sector.
    pub speed: f32,
    /// The time between its volleys in the first sector, if it fires.
    pub reload: f32,
}

/// The figures of each kind of enemy.
pub const fn stats(kind: Kind) -> Stats {
    let (health, points, speed, reload) = match kind {
        Drone => (1, 100, 85.0, 0.0),
        Dart => (2, 150, 250.0, 0.0),
        Gunner => (8, 400, 70.0, 1.5),
        Mine => (3, 200, 48.0, 0.0),
        Cruiser => (32, 1500, 26.0, 2.0),
    };
    Stats { health, points, speed, reload }
}

/// A drone's wave: its height, and its radians a second.
pub const DRONE_WAVE: (f32, f32) = (34.0, 2.6);
/// How long a dart creeps in before it dives.
pub const DART_WARNING: f32 = 1.0;
/// The x at which a gunner stops, and how long it stays before it leaves.
pub const GUNNER_POST: (f32, f32) = (540.0, 9.0);
/// The distance from the ship at which a mine bursts by itself.
pub const MINE_TRIGGER: f32 = 70.0;
/// The shots in a mine's burst.
pub const MINE_SHOTS: u8 = 8;

/// Where the boss fights from.
pub const BOSS_POST: Vec2 = vec2(556.0, 180.0);
/// How far the boss sways up and down.
pub const BOSS_SWAY: f32 = 78.0;
/// The radians a second of that sway, and in the last phase.
pub const BOSS_SWAY_SPEED: [f32; 2] = [0.55, 0.85];
/// The health and the points of each turret.
pub const TURRET: (u32, i64) = (70, 2500);
/// The health and the points of the core.
pub const CORE: (u32, i64) = (190, 20_000);
/// The time between a turret's volleys, the core's rings, and the shots of its spiral.
pub const BOSS_RELOAD: [f32; 3] = [1.3, 1.5, 0.17];
/// How long the boss takes to blow up.
pub const BOSS_DEATH: f32 = 3.0;

/// One step of the level.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    /// A new sector, in which enemies are this many times as quick.
    Sector(&'static str, f32),
    /// This many enemies, the first at this y, and each next one this much lower and this much later.
    Wave(Kind, u8, f32, f32, f32),
    /// A power-up drifts in at this y.
    Gift(Pickup, f32),
    /// The boss arrives.
    Boss,
}
use Cue::{Boss, Gift, Sector, Wave};

/// The level. Each cue comes this long after the one before.
pub const LEVEL: &[(f32, Cue)] = &[
    (0.3, Sector("THE OUTER RING", 1.0)),
    (1.0, Wave(Drone, 6, 180.0, 0.0, 0.4)),
    (3.5, Wave(Drone, 6, 90.0, 0.0, 0.4)),
    (2.5, Wave(Drone, 6, 260.0, 0.0, 0.4)),
    (1.0, Wave(Gunner, 1, 150.0, 0.0, 0.0)),
    (5.0, Wave(Dart, 3, 80.0, 100.0, 0.9)),
    (3.0, Gift(Spread, 180.0)),
    (2.0, Wave(Drone, 9, 60.0, 28.0, 0.35)),
    (4.5, Wave(Drone, 9, 290.0, -28.0, 0.35)),
    (5.0, Wave(Gunner, 2, 100.0, 160.0, 0.5)),
    (4.0, Wave(Drone, 7, 180.0, 0.0, 0.35)),
    (5.0, Wave(Mine, 4, 70.0, 70.0, 1.2)),
    (7.0, Wave(Dart, 5, 300.0, -60.0, 0.6)),
    (4.0, Gift(Rapid, 110.0)),
    (3.0, Wave(Cruiser, 1, 180.0, 0.0, 0.0)),
    (3.0, Wave(Drone, 6, 65.0, 0.0, 0.4)),
    (2.0, Wave(Drone, 6, 290.0, 0.0, 0.4)),
    (7.0, Gift(Shield, 230.0)),
    (5.0, Sector("THE MINEFIELD", 1.15)),
    (2.0, Wave(Mine, 5, 50.0, 62.0, 0.9)),
    (4.0, Wave(Drone, 10, 130.0, 10.0, 0.3)),
    (4.0, Wave(Mine, 5, 310.0, -62.0, 0.9)),
    (3.0, Gift(Spread, 140.0)),
    (4.0, Wave(Dart, 6, 50.0, 50.0, 0.5)),
    (4.0, Wave(Gunner, 3, 80.0, 100.0, 0.6)),
    (4.0, Wave(Drone, 8, 90.0, 0.0, 0.3)),
    (1.5, Wave(Drone, 8, 270.0, 0.0, 0.3)),
    (6.0, Wave(Mine, 3, 120.0, 60.0, 0.0)),
    (3.0, Wave(Dart, 6, 310.0, -50.0, 0.45)),
    (4.0, Gift(Rapid, 250.0)),
    (2.0, Wave(Cruiser, 2, 110.0, 140.0, 3.0)),
    (6.0, Wave(Drone, 10, 180.0, 0.0, 0.3)),
    (6.0, Wave(Mine, 6, 45.0, 54.0, 0.7)),
    (5.0, Wave(Gunner, 2, 60.0, 240.0, 0.0)),
    (6.0, Gift(Life, 180.0)),
    (7.0, Sector("THE MOTHER FLEET", 1.3)),
    (2.0, Wave(Drone, 12, 50.0, 23.0, 0.22)),
    (1.0, Wave(Drone, 12, 305.0, -23.0, 0.22)),
    (2.0, Gift(Spread, 200.0)),
    (3.0, Wave(Gunner, 4, 60.0, 80.0, 0.5)),
    (4.0, Wave(Dart, 8, 40.0, 40.0, 0.4)),
    (6.0, Wave(Cruiser, 1, 180.0, 0.0, 0.0)),
    (1.0, Wave(Mine, 2, 70.0, 220.0, 0.0)),
    (3.0, Wave(Drone, 10, 80.0, 0.0, 0.28)),
    (1.0, Wave(Drone, 10, 280.0, 0.0, 0.28)),
    (4.0, Gift(Shield, 120.0)),
    (3.0, Wave(Dart, 8, 320.0, -40.0, 0.35)),
    (4.0, Wave(Mine, 6, 45.0, 54.0, 0.4)),
    (4.0, Gift(Rapid, 180.0)),
    (2.0, Wave(Cruiser, 3, 80.0, 100.0, 2.5)),
    (7.0, Wave(Drone, 12, 130.0, 9.0, 0.25)),
    (6.0, Wave(Gunner, 3, 90.0, 90.0, 0.3)),
    (4.0, Wave(Dart, 10, 40.0, 31.0, 0.3)),
    (8.0, Gift(Life, 140.0)),
    (2.0, Gift(Spread, 220.0)),
    (6.0, Boss),
];
