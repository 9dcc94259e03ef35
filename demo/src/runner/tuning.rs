//! Every number that sets how the runner plays. Lengths are map pixels, and times seconds.

use phosphor2d::prelude::*;

/// The lives at the start.
pub const LIVES: Lives = Lives { current: 5, max: 5 };
/// The hero's box.
pub const HERO_SIZE: Vec2 = vec2(10.0, 18.0);
/// The hero's top speed.
pub const RUN_SPEED: f32 = 112.0;
/// How quickly the hero reaches that, and stops.
pub const ACCELERATION: f32 = 1100.0;
/// The pull downwards.
pub const GRAVITY: f32 = 900.0;
/// How many times stronger that is on the way up once the jump button is let go.
pub const SHORT_HOP: f32 = 2.5;
/// How many times stronger it is on the way down.
pub const FALL_PULL: f32 = 1.25;
/// Below this speed, at the top of a jump, gravity is halved while the button is held.
pub const HANG_SPEED: f32 = 35.0;
/// The speed at take-off, which clears just under three tiles.
pub const JUMP_SPEED: f32 = 295.0;
/// The fastest fall.
pub const FALL_SPEED: f32 = 330.0;
/// A jump still works this long after leaving a ledge, or when pressed this long before landing.
pub const JUMP_GRACE: f32 = 0.1;
/// The speed of the bounce off a crawler.
pub const BOUNCE_SPEED: f32 = 210.0;
/// A crawler's speed.
pub const CRAWL_SPEED: f32 = 24.0;
/// A crate's box. From its top, the hero reaches a ledge that is four tiles high.
pub const CRATE_SIZE: Vec2 = vec2(24.0, 24.0);
/// The share of the hero's speed at which a crate is pushed.
pub const CRATE_SHARE: f32 = 0.5;
/// A lift's deck.
pub const LIFT_SIZE: Vec2 = vec2(48.0, 6.0);
/// A lift's mean speed.
pub const LIFT_SPEED: f32 = 64.0;
/// How long a lift waits at each end.
pub const LIFT_REST: f32 = 0.9;
/// The points for a coin.
pub const COIN_POINTS: i64 = 100;
/// The points for a crawler.
pub const CRAWLER_POINTS: i64 = 200;
/// The bonus at the goal starts here, and drops by the second number every second.
pub const TIME_BONUS: (f64, f64) = (12_000.0, 40.0);
/// How many times larger the camera shows the level.
pub const ZOOM: f32 = 2.0;
