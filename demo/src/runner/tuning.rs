//! Every number that sets how the runner plays. Those that the art does not fix are in a data file.

use phosphor2d::prelude::*;

/// The data file.
pub const FILE: &str = "runner/tuning.ron";

/// The lives at the start of each level.
pub const LIVES: Lives = Lives { current: 5, max: 5 };
/// The hero's box.
pub const HERO_SIZE: Vec2 = vec2(10.0, 18.0);
/// A crate's box. From its top, the hero reaches a ledge that is four tiles high.
pub const CRATE_SIZE: Vec2 = vec2(24.0, 24.0);
/// A lift's deck.
pub const LIFT_SIZE: Vec2 = vec2(48.0, 6.0);
/// How many times larger the camera shows the level.
pub const ZOOM: f32 = 2.0;

/// What [`FILE`] holds. It says what each number means.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[expect(missing_docs, reason = "the file has them")]
pub struct Tuning {
    pub run_speed: f32,
    pub acceleration: f32,
    pub gravity: f32,
    pub short_hop: f32,
    pub fall_pull: f32,
    pub hang_speed: f32,
    pub jump_speed: f32,
    pub fall_speed: f32,
    pub jump_grace: f32,
    pub bounce_speed: f32,
    pub spring_speed: f32,
    pub slab_seconds: (f32, f32),
    pub crawl_speed: f32,
    pub crate_share: f32,
    pub lift_speed: f32,
    pub lift_rest: f32,
    pub coin_points: i64,
    pub crawler_points: i64,
    pub time_bonus: (f64, f64),
}

impl Tuning {
    /// The numbers as the file has them now.
    pub(super) fn of(cx: &mut Context) -> Result<Self> {
        cx.assets.load_data(FILE).copied()
    }
}
