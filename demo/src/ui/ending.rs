//! Game over, and victory.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::high_scores::Table;
use super::look::{self, LARGE, NORMAL, shadowed};
use super::{Game, go_to, title};
use crate::palette::{GOLD, ORANGE, WHITE};
use crate::runner::Runner;
use crate::runner::checkpoints::Progress;

/// The menu waits this long, so that a player who is still firing does not skip the screen.
const DEAF_SECONDS: f32 = 1.0;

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
    /// Where a lost game of Runner can go on.
    checkpoint: Option<Progress>,
    deaf: Timer,
}

impl Ending {
    /// Ends `game`, whose world has the score.
    pub(crate) fn show(cx: &mut Context, game: Game, won: bool) {
        let score: i64 = cx.world.read::<&Score>().map(|score| score.0).sum();
        let checkpoint = if game == Game::Runner { Progress::saved(cx) } else { None };
        cx.scenes.push(Self { won, score, table: Table::default(), game, checkpoint, deaf: Timer::once(DEAF_SECONDS) });
    }
}

impl Scene for Ending {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_out_music(0.5);
        cx.audio.play(if self.won { "sound/victory.wav" } else { "sound/game_over.wav" });
        self.table = Table::enter(cx, self.game, self.score)?;
        // So that its very first frame has the dialog.
        self.update(cx)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.deaf.tick(cx.time.dt());
        let (heading, color) = if self.won { ("VICTORY", GOLD) } else { ("GAME OVER", ORANGE) };
        let verdict = if self.table.newest == Some(0) { "New best" } else { "Your score" };
        cx.ui.panel(Style::column().width(280.0).gap(8.0).align(Align::Center));
        cx.ui.label(shadowed(heading, LARGE, color));
        cx.ui.label(shadowed(format!("{verdict}: {}", self.score), NORMAL, WHITE));
        self.table.show(cx);
        cx.ui.open(Style::column().width(200.0).enabled(self.deaf.finished()));
        if let Some(checkpoint) = &self.checkpoint
            && cx.ui.button("Last Checkpoint")
        {
            go_to(cx, Runner::FromCheckpoint(checkpoint.clone().revived()));
        }
        if cx.ui.button("Play Again") {
            self.game.restart(cx);
        }
        let goes_back = self.deaf.finished() && cx.ui.back();
        title::offer_exit(cx, goes_back);
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_veil(canvas);
    }

    fn shows_below(&self) -> bool {
        true
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.won).add(&self.score).add(&self.game).add(&self.deaf);
    }
}
