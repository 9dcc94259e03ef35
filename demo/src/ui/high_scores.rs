//! The best scores of each game, which are kept in a save.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::Game;
use super::look::{self, NORMAL, shadowed};
use crate::palette::{CYAN, GOLD, SLATE, STEEL};

const SAVE: &str = "high-scores";
const PLACES: usize = 5;
const GAMES: [Game; 3] = [Game::Shooter, Game::Runner, Game::Horde];

/// One game's best scores, highest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// At most five.
    pub scores: Vec<i64>,
    /// The place that the game just played has taken.
    pub newest: Option<usize>,
}

impl Table {
    fn key(game: Game) -> String {
        format!("{game:?}").to_lowercase()
    }

    fn load(cx: &mut Context, game: Game) -> Result<Self> {
        let scores = cx.saves.load(SAVE)?.and_then(|data| data.get(&Self::key(game)));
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
            cx.saves.store(SAVE, data.set(&Self::key(game), &table.scores))?;
        }
        Ok(table)
    }

    pub(super) fn show(&self, cx: &mut Context) {
        cx.ui.open(Style::grid(2).width(130.0).gap(0.0));
        for place in 0..PLACES {
            let (score, color) = match self.scores.get(place) {
                Some(score) => (score.to_string(), if self.newest == Some(place) { GOLD } else { STEEL }),
                None => ("-".to_owned(), SLATE),
            };
            cx.ui.label(shadowed(format!("{}.", place + 1), NORMAL, color));
            cx.ui.label(shadowed(score, NORMAL, color).align(Align::Right));
        }
        cx.ui.end();
    }
}

/// All tables, over the title.
#[derive(Clone, Debug, Default)]
pub struct HighScoreScreen {
    tables: Vec<Table>,
}

impl Scene for HighScoreScreen {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.tables = GAMES.into_iter().map(|game| Table::load(cx, game)).collect::<Result<_>>()?;
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().gap(8.0));
        cx.ui.heading("HIGH SCORES");
        cx.ui.open(Style::row().gap(46.0).padding(12.0, 0.0));
        for (table, game) in self.tables.iter().zip(GAMES) {
            cx.ui.open(Style::column().align(Align::Center));
            cx.ui.label(shadowed(format!("{game:?}"), NORMAL, CYAN));
            table.show(cx);
            cx.ui.end();
        }
        cx.ui.end();
        if cx.ui.button("Back") || cx.ui.back() {
            cx.scenes.pop();
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_veil(canvas);
    }

    fn shows_below(&self) -> bool {
        true
    }
}
