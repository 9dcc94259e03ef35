//! The demo's files, which are built into the program so that it runs from any folder.

use phosphor2d::{EmbeddedAssets, embed_assets};

macro_rules! files {
    ($($path:literal,)*) => {
        pub(crate) const FILES: &[&str] = &[$($path),*];

        /// All of them, as a source.
        pub fn embedded() -> EmbeddedAssets {
            embed_assets!("assets", [$($path),*])
        }
    };
}

files! {
    "runner/cave.tmx",
    "runner/cave_wall.png",
    "runner/cave_wall_normals.png",
    "runner/coin.png",
    "runner/crate.png",
    "runner/crawler.png",
    "runner/goal.png",
    "runner/hero.png",
    "runner/hills_far.png",
    "runner/hills_near.png",
    "runner/intro.ron",
    "runner/lamp.png",
    "runner/level.tmx",
    "runner/sample.tmx",
    "runner/sky.png",
    "runner/tiles.png",
    "runner/tiles.tsx",
    "runner/tiles_glow.png",
    "runner/tiles_normals.png",
    "runner/torch.png",
    "runner/tuning.ron",
    "shooter/boss_core.png",
    "shooter/boss_hull.png",
    "shooter/boss_hull_normals.png",
    "shooter/boss_turret.png",
    "shooter/cruiser.png",
    "shooter/cruiser_normals.png",
    "shooter/dart.png",
    "shooter/dart_normals.png",
    "shooter/drone.png",
    "shooter/drone_normals.png",
    "shooter/enemy_shot.png",
    "shooter/explosion.png",
    "shooter/flame.png",
    "shooter/gunner.png",
    "shooter/gunner_normals.png",
    "shooter/mine.png",
    "shooter/mine_normals.png",
    "shooter/nebula.png",
    "shooter/pickups.png",
    "shooter/planet.png",
    "shooter/ridge.png",
    "shooter/shield.png",
    "shooter/ship.png",
    "shooter/ship_normals.png",
    "shooter/shot.png",
    "shooter/spark.png",
    "shooter/stars_far.png",
    "shooter/stars_near.png",
    "sound/alarm.wav",
    "sound/boss.ogg",
    "sound/coin.wav",
    "sound/enemy_shoot.wav",
    "sound/explode.wav",
    "sound/explode_big.wav",
    "sound/game_over.wav",
    "sound/hit.wav",
    "sound/hurt.wav",
    "sound/jump.wav",
    "sound/menu_move.wav",
    "sound/menu_select.wav",
    "sound/pickup.wav",
    "sound/runner.ogg",
    "sound/shoot.wav",
    "sound/stage.ogg",
    "sound/title.ogg",
    "sound/victory.wav",
    "ui/icon.png",
    "ui/logo.png",
    "ui/panel.png",
    "ui/pixel.ttf",
}
