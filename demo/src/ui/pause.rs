//! The pause menu.

use phosphor2d::prelude::*;

use super::options::Options;
use super::{Game, go_to_title, look, work};
use crate::palette::CYAN;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Resume,
    Options,
    Restart,
    Title,
}

/// Freezes a game, and shows it behind a menu.
#[derive(Clone, Debug)]
pub struct Pause {
    game: Game,
    menu: Menu<Choice>,
    /// Whether the options lie on top.
    covered: bool,
}

impl Pause {
    /// Pauses `game` if the player has asked for that, or has turned to another window.
    pub(crate) fn on_request(cx: &mut Context, game: Game) {
        if cx.input.pressed("pause") || !cx.input.focused() {
            let menu = look::menu(152.0, 180.0)
                .button(Choice::Resume, "Resume")
                .button(Choice::Options, "Options")
                .button(Choice::Restart, "Restart")
                .button(Choice::Title, "Title");
            cx.scenes.push(Self { game, menu, covered: false });
        }
    }
}

impl Scene for Pause {
    fn update(&mut self, cx: &mut Context) -> Result {
        match work(cx, &mut self.menu) {
            Some(MenuEvent::Chosen(Choice::Resume) | MenuEvent::Back) => cx.scenes.pop(),
            Some(MenuEvent::Chosen(Choice::Options)) => {
                self.covered = true;
                cx.scenes.push(Options::new(cx.shared.get_or_default()));
            }
            Some(MenuEvent::Chosen(Choice::Restart)) => self.game.start(cx),
            Some(MenuEvent::Chosen(Choice::Title)) => go_to_title(cx),
            _ if cx.input.pressed("pause") => cx.scenes.pop(),
            _ => {}
        }
        Ok(())
    }

    fn resume(&mut self, _: &mut Context, _: Outcome) -> Result {
        self.covered = false;
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        if !self.covered {
            look::draw_dialog(canvas, vec2(220.0, 172.0), "PAUSED", CYAN);
            look::draw_menu(canvas, &self.menu);
        }
    }

    fn shows_below(&self) -> bool {
        true
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.game).add(&self.menu);
    }
}
