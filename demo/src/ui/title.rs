//! The first screen.

use phosphor2d::prelude::*;

use super::high_scores::HighScoreScreen;
use super::look::{self, SMALL, label};
use super::options::Options;
use super::{Game, work};
use crate::palette::{INK, SLATE, STEEL};
use crate::shooter::{backdrop, ship};
use crate::{SCREEN, settings};

const CONTROLS: [(&str, &str); 4] = [
    ("Move", "Arrows, WASD, stick or drag"),
    ("Fire, jump", "Space or A"),
    ("Pause", "Esc or Start"),
    ("Effects", "1  2  3  4"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Play(Game),
    HighScores,
    Options,
    Quit,
}

/// The title, its menu and the controls.
#[derive(Clone, Debug)]
pub struct Title {
    menu: Menu<Choice>,
    /// Whether another screen lies on top, so that only the backdrop should show.
    covered: bool,
}

impl Title {
    /// The title, with the shooter in focus.
    pub fn new() -> Self {
        let menu = look::menu(156.0, 180.0)
            .button(Choice::Play(Game::Shooter), "Play Shooter")
            .button(Choice::Play(Game::Runner), "Play Runner")
            .button(Choice::HighScores, "High Scores")
            .button(Choice::Options, "Options")
            .button(Choice::Quit, "Quit");
        Self { menu, covered: false }
    }
}

impl Default for Title {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene for Title {
    fn init(&mut self, cx: &mut Context) -> Result {
        crate::prepare(cx)?;
        cx.audio.fade_to_music("sound/title.ogg", 1.0);
        backdrop::spawn(cx.world, 110.0);
        ship::spawn_hull(cx.world, vec2(130.0, 210.0))?;
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(settings::toggle_effects);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut transform in cx.world.query::<&mut Transform>().with::<ship::Hull>() {
            transform.position.y = 210.0 + 10.0 * math::sin(cx.time.elapsed() as f32 * 1.3);
        }
        if let Some(MenuEvent::Chosen(choice)) = work(cx, &mut self.menu) {
            self.covered = matches!(choice, Choice::HighScores | Choice::Options);
            match choice {
                Choice::Play(game) => game.start(cx),
                Choice::HighScores => cx.scenes.push(HighScoreScreen::new()),
                Choice::Options => cx.scenes.push(Options::new(cx.shared.get_or_default())),
                Choice::Quit => cx.scenes.quit(),
            }
        }
        Ok(())
    }

    fn resume(&mut self, _: &mut Context, _: Outcome) -> Result {
        self.covered = false;
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        if self.covered {
            return;
        }
        canvas.draw(&Sprite::new("ui/logo.png").z(10), vec2(SCREEN.center().x, 84.0));
        look::draw_menu(canvas, &self.menu);
        look::draw_bar(canvas, Rect::new(0.0, 324.0, SCREEN.max.x, 36.0), INK.faded(0.8));
        let backend = [("Backend", canvas.backend())];
        for ((what, how), x) in CONTROLS.into_iter().chain(backend).zip([96.0, 240.0, 348.0, 456.0, 564.0]) {
            canvas.draw(&label(what, SMALL, SLATE).centered(), vec2(x, 336.0));
            canvas.draw(&label(how, SMALL, STEEL).centered(), vec2(x, 348.0));
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.menu);
    }
}
