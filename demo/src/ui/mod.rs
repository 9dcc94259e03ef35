//! The screens around the games.

pub mod ending;
pub mod high_scores;
pub(crate) mod look;
pub mod options;
pub mod pause;
pub(crate) mod tally;
pub mod title;

use phosphor2d::prelude::*;

use crate::runner::Runner;
use crate::shooter::Shooter;

const FADE_SECONDS: f32 = 0.5;

/// One of the demo's two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// The side-scrolling space game.
    Shooter,
    /// The platformer.
    Runner,
}
state_hash!(enum Game);

impl Game {
    fn start(self, cx: &mut Context) {
        match self {
            Self::Shooter => cx.scenes.fade(FADE_SECONDS).replace_all(Shooter),
            Self::Runner => cx.scenes.fade(FADE_SECONDS).replace_all(Runner),
        }
    }
}

fn go_to_title(cx: &mut Context) {
    cx.scenes.fade(FADE_SECONDS).replace_all(title::Title::new());
}

/// Lets the player work `menu`, with a sound for each step.
fn work<Id: Copy + PartialEq>(cx: &mut Context, menu: &mut Menu<Id>) -> Option<MenuEvent<Id>> {
    let event = menu.update(cx.input).filter(|_| !cx.scenes.is_leaving())?;
    cx.audio.play(match event {
        MenuEvent::Chosen(_) | MenuEvent::Toggled(..) => "sound/menu_select.wav",
        _ => "sound/menu_move.wav",
    });
    Some(event)
}
