//! The screens around the games.

pub mod coop;
pub mod ending;
pub mod high_scores;
pub(crate) mod look;
pub mod options;
pub mod pause;
pub mod rebinding;
pub(crate) mod tally;
pub mod title;

use phosphor2d::prelude::*;

use crate::runner::Runner;
use crate::shooter::Shooter;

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
    fn restart(self, cx: &mut Context) {
        let pilots = cx.input.players().len().max(1);
        match self {
            Self::Shooter => go_to(cx, Shooter { pilots }),
            Self::Runner => go_to(cx, Runner::FromStart),
        }
    }
}

fn go_to(cx: &mut Context, scene: impl Scene) {
    cx.scenes.fade(0.5).replace_all(scene);
}
