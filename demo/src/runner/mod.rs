//! A platformer whose three levels are Tiled maps.

pub(crate) mod bot;
mod cave;
pub mod checkpoints;
pub mod crates;
pub mod crawlers;
pub mod hero;
pub mod level;
pub mod lifts;
pub mod slabs;
mod springs;
mod storm;
mod story;
pub mod touches;
pub mod tuning;

use phosphor2d::prelude::*;

use self::checkpoints::Progress;
use self::level::Level;
use crate::ui::ending::Ending;
use crate::ui::pause::Pause;
use crate::ui::{Game, banner, tally};
use crate::{controls, settings};

/// The collision layers.
mod layers {
    pub const GROUND: u32 = 1;
    pub const HERO: u32 = 2;
    pub const DANGER: u32 = 4;
    pub const PRIZE: u32 = 8;
}

/// The runner, and how it starts. All its state is in its world.
#[derive(Clone, Debug)]
pub enum Runner {
    /// After the opening scene.
    WithStory,
    /// At once.
    FromStart,
    /// Where an earlier game had got to.
    FromCheckpoint(Progress),
}

impl Scene for Runner {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_to_music("sound/runner.ogg", 0.5);
        cx.particles.set_capacity(400);
        let progress = if let Self::FromCheckpoint(saved) = self { saved.clone() } else { Progress::NONE };
        tally::spawn(cx.world, progress.lives);
        tally::add_points(cx.world, progress.score.0);
        level::spawn(cx, &progress)?;
        if matches!(self, Self::WithStory) {
            story::open(cx)?;
        } else if progress.checkpoint.is_none() {
            banner::show(cx, progress.level.name());
        }
        cx.world.insert_resource(progress);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule
            .add(settings::toggle_effects)
            .add(lifts::travel)
            .add(crates::fall)
            .add(hero::run)
            .add(hero::animate)
            .add(cave::animate)
            .add(crawlers::patrol)
            .add(slabs::give_way)
            .add_settled(touches::resolve);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if story::is_told(cx.world) {
            Ending::show(cx, Game::Runner, true);
        } else if story::is_playing(cx.world) {
            story::show(cx);
        } else {
            controls::offer_touch(cx, Game::Runner);
            Pause::on_request(cx, Game::Runner);
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        if canvas.world().resource::<Progress>().level != Level::Cave {
            canvas.draw(&Sprite::new("runner/sky.png"), canvas.size() / 2.0);
        }
    }
}

/// Adds all of the runner's gameplay state to the state hash.
pub(crate) fn hash_state(engine: Engine) -> Engine {
    engine
        .hash_component::<hero::Hero>()
        .hash_component::<Body>()
        .hash_component::<crawlers::Crawler>()
        .hash_component::<touches::Thing>()
}
