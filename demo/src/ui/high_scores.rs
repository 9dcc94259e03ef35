//! The best scores of each game, which are kept in a save.

use phosphor2d::prelude::*;

use super::look::{self, NORMAL, label};
use super::{Game, work};
use crate::SCREEN;
use crate::palette::{CYAN, GOLD, SLATE, STEEL};

const SAVE: &str = "high-scores";
const PLACES: usize = 5;
const ROW_HEIGHT: f32 = 20.0;
const WIDTH: f32 = 130.0;

/// One game's best scores, highest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// At most five.
    pub scores: Vec<i64>,
    /// The place that the game just played has taken.
    pub newest: Option<usize>,
}

impl Table {
    fn key(game: Game) -> &'static str {
        match game {
            Game::Shooter => "shooter",
            Game::Runner => "runner",
        }
    }

    fn load(cx: &mut Context, game: Game) -> Result<Self> {
        let scores = cx.saves.load(SAVE)?.and_then(|data| data.get(Self::key(game)));
        Ok(Self { scores: scores.unwrap_or_default(), newest: None })
    }

    /// The table with `score` entered and saved, if it earns a place.
    pub(super) fn enter(cx: &mut Context, game: Game, score: i64) -> Result<Self> {
        let mut table = Self::load(cx, game)?;
        let place = table.scores.iter().take_while(|&&better| better >= score).count();
        if score > 0 && place < PLACES {
            table.scores.insert(place, score);
            table.scores.truncate(PLACES);
            table.newest = Some(place);
            let mut data = cx.saves.load(SAVE)?.unwrap_or_default();
            cx.saves.store(SAVE, data.set(Self::key(game), &table.scores))?;
        }
        Ok(table)
    }

    /// `top` is the middle of the first row.
    pub(super) fn draw(&self, canvas: &mut Canvas, top: Vec2) {
        for place in 0..PLACES {
            let (score, color) = match self.scores.get(place) {
                Some(score) => (score.to_string(), if self.newest == Some(place) { GOLD } else { STEEL }),
                None => ("-".to_owned(), SLATE),
            };
            let left = top + vec2(-WIDTH / 2.0, ROW_HEIGHT * place as f32);
            look::draw_shadowed(canvas, label(format!("{}.", place + 1), NORMAL, color).origin(vec2(0.0, 0.5)), left);
            look::draw_shadowed(canvas, label(score, NORMAL, color).origin(vec2(1.0, 0.5)), left + vec2(WIDTH, 0.0));
        }
    }
}

/// Both tables, over the title.
#[derive(Clone, Debug)]
pub struct HighScoreScreen {
    tables: [Table; 2],
    menu: Menu<()>,
}

impl HighScoreScreen {
    pub(super) fn new() -> Self {
        Self { tables: Default::default(), menu: look::menu(258.0, 180.0).button((), "Back") }
    }
}

impl Scene for HighScoreScreen {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.tables = [Table::load(cx, Game::Shooter)?, Table::load(cx, Game::Runner)?];
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if work(cx, &mut self.menu).is_some() {
            cx.scenes.pop();
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_dialog(canvas, vec2(380.0, 232.0), "HIGH SCORES", CYAN);
        for (table, (name, offset)) in self.tables.iter().zip([("Shooter", -88.0), ("Runner", 88.0)]) {
            look::draw_shadowed(canvas, label(name, NORMAL, CYAN).centered(), vec2(SCREEN.center().x + offset, 132.0));
            table.draw(canvas, vec2(SCREEN.center().x + offset, 156.0));
        }
        look::draw_menu(canvas, &self.menu);
    }

    fn shows_below(&self) -> bool {
        true
    }
}
