//! The demo's survivors game again, on macroquad with hecs and a uniform grid. It takes its numbers from the demo.

mod drawing;
mod game;
mod grid;

use self::drawing::Art;
use self::game::Game;
use super::job::{SCREENSHOT_VARIABLE, Show};

/// Gives what runs a tick and draws its frame.
pub fn game(enemies: u32) -> impl FnMut() {
    let mut game = Game::new(enemies);
    let mut art = Art::load();
    if std::env::var_os(SCREENSHOT_VARIABLE).is_some() {
        (1..Show::Horde.warm_up_ticks()).for_each(|_| game.tick());
    }
    move || {
        game.tick();
        art.draw(&game);
        if game.ticks >= Show::Horde.warm_up_ticks() {
            assert_is_played(game.grid.discs.len(), enemies as usize, game.deaths, game.ticks);
        }
    }
}

/// Panics unless all the enemies are there, and about 2% of them have died in each second.
pub fn assert_is_played(alive: usize, wanted: usize, deaths: u64, ticks: u64) {
    let share = deaths as f64 / wanted as f64 / (ticks as f64 / 60.0);
    assert!(alive == wanted && (0.016..0.024).contains(&share), "there are {alive}, and {share} die in a second");
}
