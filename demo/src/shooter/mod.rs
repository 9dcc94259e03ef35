//! A side-scrolling space game: three sectors of waves, then a boss.

pub(crate) mod backdrop;
mod blasts;
pub mod boss;
pub(crate) mod bot;
pub mod combat;
pub mod enemies;
mod gauges;
pub mod level;
mod lighting;
pub mod motion;
pub mod pickups;
pub mod ship;
pub mod shots;
pub mod tuning;

use phosphor2d::Light;
use phosphor2d::prelude::*;

use crate::ui::pause::Pause;
use crate::ui::{Game, tally};
use crate::{controls, settings};

/// What is in front of what.
mod z {
    pub const BOSS: i32 = 0;
    pub const PICKUP: i32 = 2;
    pub const ENEMY: i32 = 3;
    pub const SHOT: i32 = 4;
    pub const SHIP: i32 = 6;
    pub const BLAST: i32 = 8;
    /// Nothing may hide a shot that can kill.
    pub const ENEMY_SHOT: i32 = 9;
}

/// The collision layers.
mod layers {
    pub const SHIP: u32 = 1;
    pub const SHOT: u32 = 2;
    pub const ENEMY: u32 = 4;
    pub const ENEMY_SHOT: u32 = 8;
    pub const PICKUP: u32 = 16;
}

/// The shooter. All that changes is in its world.
#[derive(Clone, Debug)]
pub struct Shooter {
    /// The number of ships. They share their score and their lives.
    pub pilots: usize,
}

impl Scene for Shooter {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_to_music("sound/stage.ogg", 0.5);
        cx.particles.set_capacity(2000);
        cx.particles.z = z::BLAST;
        cx.world.insert_resource(level::Progress::default());
        lighting::load(cx)?;
        backdrop::spawn(cx.world, 140.0);
        tally::spawn(cx.world, if self.pilots > 1 { tuning::SHARED_LIVES } else { tuning::LIVES });
        controls::seat(cx.input, self.pilots);
        (0..self.pilots).try_for_each(|pilot| ship::spawn(cx.world, pilot, self.pilots))
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule
            .add(settings::toggle_effects)
            .add(combat::resolve_hits)
            .add(pickups::collect)
            .add(level::advance)
            .add(ship::retire)
            .add(ship::fly)
            .add(ship::fire)
            .add(enemies::act)
            .add(boss::act)
            .add(motion::travel)
            .add(combat::flash)
            .add(ship::show_state)
            .add(blasts::fade);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.world.resource::<level::Progress>().finale.is_none() {
            controls::offer_touch(cx, Game::Shooter);
            Pause::on_request(cx, Game::Shooter);
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&Light::ambient(lighting::STARLIGHT), Vec2::ZERO);
        gauges::draw(canvas);
    }
}

/// Adds all of the shooter's gameplay state to the state hash.
pub(crate) fn hash_state(engine: Engine) -> Engine {
    engine
        .hash_resource::<level::Progress>()
        .hash_component::<ship::Ship>()
        .hash_component::<motion::Velocity>()
        .hash_component::<shots::Shot>()
        .hash_component::<shots::EnemyShot>()
        .hash_component::<enemies::Enemy>()
        .hash_component::<combat::Health>()
        .hash_component::<pickups::Pickup>()
        .hash_component::<boss::Boss>()
        .hash_component::<boss::Part>()
        .hash_component::<Collider>()
}
