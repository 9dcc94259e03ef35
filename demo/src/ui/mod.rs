//! The screens around the games.

pub(crate) mod banner;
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

use crate::horde::night::Night;
use crate::runner::Runner;
use crate::scenes::physics::Playground;
use crate::shooter::Shooter;

/// One of the demo's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// The side-scrolling space game.
    Shooter,
    /// The platformer.
    Runner,
    /// The survivors game.
    Horde,
    /// The toy.
    Physics,
}
state_hash!(enum Game);

impl Game {
    fn restart(self, cx: &mut Context) {
        let pilots = cx.input.players().len().max(1);
        match self {
            Self::Shooter => go_to(cx, Shooter { pilots }),
            Self::Runner => go_to(cx, Runner::FromStart),
            Self::Horde => go_to(cx, Night::default()),
            Self::Physics => go_to(cx, Playground),
        }
    }
}

fn go_to(cx: &mut Context, scene: impl Scene) {
    cx.scenes.fade(0.5).replace_all(scene);
}
