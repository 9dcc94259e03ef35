//! Plays the level's cues, and ends the game.

use phosphor2d::prelude::*;

use super::tuning::{Cue, FINALE, LEVEL, LIFE_BONUS};
use super::{boss, enemies, pickups};
use crate::SCREEN;
use crate::ui::ending::Ending;
use crate::ui::{Game, tally};

/// New things start this far right of the screen, out of the reach of shots.
const ENTRY_X: f32 = SCREEN.max.x + 40.0;
const BANNER_SECONDS: f32 = 2.6;

/// How far the game has got: a resource.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The index of the next cue in [`LEVEL`].
    pub next_cue: usize,
    /// How many times as quick as in the first sector the enemies are.
    pub pace: f32,
    since_cue: f32,
    sector: u32,
    /// The small line and the large line across the screen, and how long they stay.
    pub(super) banner: (String, &'static str, Timer),
    /// Once the game is decided: whether it is won, and the wait for its ending.
    pub(super) finale: Option<(bool, Timer)>,
}
state_hash!(Progress { next_cue, pace, since_cue, sector, finale, .. });

impl Default for Progress {
    fn default() -> Self {
        Self { next_cue: 0, pace: 1.0, since_cue: 0.0, sector: 0, banner: Default::default(), finale: None }
    }
}

impl Progress {
    /// Shows a small line and a large one across the screen.
    pub(super) fn announce(&mut self, small: String, large: &'static str) {
        self.banner = (small, large, Timer::once(BANNER_SECONDS));
    }
}

pub(super) fn advance(cx: &mut Context) -> Result {
    let dt = cx.time.dt();
    let progress = cx.world.resource_mut::<Progress>();
    progress.banner.2.tick(dt);
    if let Some((won, wait)) = &mut progress.finale {
        let won = *won;
        if wait.tick(cx.time.unscaled_dt()) {
            Ending::show(cx, Game::Shooter, won);
        }
        return Ok(());
    }
    progress.since_cue += dt;
    let Some(&(_, cue)) = LEVEL.get(progress.next_cue).filter(|(wait, _)| progress.since_cue >= *wait) else {
        return Ok(());
    };
    progress.next_cue += 1;
    progress.since_cue = 0.0;
    match cue {
        Cue::Sector(name, pace) => {
            progress.sector += 1;
            progress.pace = pace;
            progress.announce(format!("Sector {}", progress.sector), name);
        }
        Cue::Wave(kind, count, y, step, delay) => {
            let first = y + cx.rng.range(-12.0..12.0);
            for index in (0..count).map(f32::from) {
                enemies::spawn(cx.world, kind, vec2(ENTRY_X, first + step * index), delay * index);
            }
        }
        Cue::Gift(pickup, y) => pickups::spawn(cx.world, pickup, vec2(ENTRY_X, y)),
        Cue::Boss => {
            progress.pace = 1.0;
            progress.announce("Warning".to_owned(), "THE MAW");
            cx.audio.play("sound/alarm.wav");
            cx.audio.fade_to_music("sound/boss.ogg", 2.0);
            boss::spawn(cx.world)?;
        }
    }
    Ok(())
}

/// Decides the game, unless it is decided already. A loss plays out in slow motion.
pub(super) fn finish(cx: &mut Context, won: bool) {
    let progress: &mut Progress = cx.world.resource_mut();
    if progress.finale.is_some() {
        return;
    }
    progress.finale = Some((won, Timer::once(FINALE)));
    if won {
        tally::add_points(cx.world, LIFE_BONUS * i64::from(tally::lives(cx.world)));
    } else {
        cx.time.set_scale(0.35);
    }
}
