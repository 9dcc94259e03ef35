//! The pause menu.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::options::Options;
use super::{Game, look, title};

/// Freezes a game, and shows it behind a menu.
#[derive(Clone, Debug)]
pub struct Pause(Game);

impl Pause {
    /// Pauses `game` if the player has asked for that, or has turned to another window.
    pub(crate) fn on_request(cx: &mut Context, game: Game) {
        if cx.input.pressed("pause") || !cx.input.focused() {
            cx.scenes.push(Self(game));
        }
    }
}

impl Scene for Pause {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.duck("music", 0.5);
        cx.audio.hold("effects", true);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().width(220.0));
        cx.ui.heading("PAUSED");
        let resumes = cx.ui.button("Resume") || cx.ui.back();
        // In a match, the options are the host's.
        if cx.input.online_players().is_none() && cx.ui.button("Options") {
            cx.scenes.push(Options);
        } else if resumes || cx.input.pressed("pause") {
            cx.scenes.pop();
        }
        if cx.ui.button("Restart") {
            self.0.restart(cx);
        }
        title::offer_exit(cx, false);
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_veil(canvas);
    }

    fn shows_below(&self) -> bool {
        true
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}
