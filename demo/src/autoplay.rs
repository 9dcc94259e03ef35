//! The bot behind `--autoplay`.

use phosphor2d::prelude::*;

use crate::controls::SHARED_KEYS;
use crate::horde;
use crate::horde::endless::{self, Endless};
use crate::horde::night::Night;
use crate::runner::{self, Runner};
use crate::scenes::physics::{self, Playground};
use crate::shooter::{self, Shooter};

/// How long the bot looks at a menu before it takes the first choice.
const MENU_TICKS: u64 = 90;

/// Plays whichever game is on, and takes the first choice of each menu.
pub fn play(bot: &mut Bot) {
    if bot.scene::<Shooter>().is_some() {
        shooter::bot::play(bot);
    } else if bot.scene::<Runner>().is_some() {
        runner::bot::play(bot);
    } else if bot.scene::<Night>().is_some() {
        horde::bot::play(bot);
    } else if bot.scene::<Endless>().is_some() {
        endless::play(bot);
    } else if bot.scene::<Playground>().is_some() {
        physics::bot::play(bot);
    } else {
        SHARED_KEYS.into_iter().flatten().for_each(|key| bot.hold(key, false));
        if bot.tick() % MENU_TICKS == MENU_TICKS - 1 {
            bot.tap(Key::Enter);
        }
    }
}
