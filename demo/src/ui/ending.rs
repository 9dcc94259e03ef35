//! Game over, and victory.

use phosphor2d::prelude::*;

use super::high_scores::Table;
use super::look::{self, NORMAL, label};
use super::{Game, go_to_title, work};
use crate::SCREEN;
use crate::palette::{GOLD, ORANGE, WHITE};

/// The menu waits this long, so that a player who is still firing does not skip the screen.
const DEAF_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Again,
    Title,
}

/// The result of a game and its high scores, over its last moment.
#[derive(Clone, Debug)]
pub struct Ending {
    /// Whether the player won.
    pub won: bool,
    /// The final score.
    pub score: i64,
    /// The high scores, with this one if it earned a place.
    pub table: Table,
    game: Game,
    deaf: Timer,
    menu: Menu<Choice>,
}

impl Ending {
    /// Ends `game`, whose world has the score.
    pub(crate) fn show(cx: &mut Context, game: Game, won: bool) {
        let score: i64 = cx.world.read::<&Score>().map(|score| score.0).sum();
        let menu = look::menu(252.0, 180.0).button(Choice::Again, "Play Again").button(Choice::Title, "Title");
        cx.scenes.push(Self { won, score, table: Table::default(), game, deaf: Timer::once(DEAF_SECONDS), menu });
    }
}

impl Scene for Ending {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_out_music(0.5);
        cx.audio.play(if self.won { "sound/victory.wav" } else { "sound/game_over.wav" });
        self.table = Table::enter(cx, self.game, self.score)?;
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.deaf.tick(cx.time.dt());
        if self.deaf.finished() {
            match work(cx, &mut self.menu) {
                Some(MenuEvent::Chosen(Choice::Again)) => self.game.start(cx),
                Some(MenuEvent::Chosen(Choice::Title) | MenuEvent::Back) => go_to_title(cx),
                _ => {}
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        let (heading, color) = if self.won { ("VICTORY", GOLD) } else { ("GAME OVER", ORANGE) };
        look::draw_dialog(canvas, vec2(280.0, 268.0), heading, color);
        let verdict = if self.table.newest == Some(0) { "New best" } else { "Your score" };
        look::draw_shadowed(
            canvas,
            label(format!("{verdict}: {}", self.score), NORMAL, WHITE).centered(),
            vec2(SCREEN.center().x, 116.0),
        );
        self.table.draw(canvas, vec2(SCREEN.center().x, 148.0));
        if self.deaf.finished() {
            look::draw_menu(canvas, &self.menu);
        }
    }

    fn shows_below(&self) -> bool {
        true
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.won).add(&self.score).add(&self.game).add(&self.deaf).add(&self.menu);
    }
}
