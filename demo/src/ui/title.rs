//! The first screen.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Device, Input, Style};

use super::coop::Coop;
use super::go_to;
use super::high_scores::HighScoreScreen;
use super::look::{SMALL, label};
use super::options::Options;
use crate::horde::night::Night;
use crate::palette::{INK, SLATE, STEEL};
use crate::runner::Runner;
use crate::runner::checkpoints::Progress;
use crate::scenes::physics::Playground;
use crate::shooter::{Shooter, backdrop, ship};
use crate::{SCREEN, settings};

/// The title, its menu and the controls.
#[derive(Clone, Debug, Default)]
pub struct Title {
    checkpoint: Option<Progress>,
}

impl Scene for Title {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.fade_to_music("sound/title.ogg", 1.0);
        backdrop::spawn(cx.world, 110.0);
        ship::spawn_hull(cx.world, vec2(130.0, 210.0))?;
        self.checkpoint = Progress::saved(cx);
        // So that the very first frame has the menu.
        self.update(cx)
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(settings::toggle_effects);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut transform in cx.world.query::<&mut Transform>().with::<ship::Hull>() {
            transform.position.y = 210.0 + 10.0 * math::sin(cx.time.elapsed() as f32 * 1.3);
        }
        cx.ui.open(Style::column().anchor(Anchor::Top).margin(24.0).align(Align::Center).gap(12.0));
        cx.ui.label(Sprite::new("ui/logo.png"));
        cx.ui.open(Style::column().width(200.0).gap(0.0));
        let online_players = cx.input.online_players();
        if cx.ui.button("Play Shooter") {
            go_to(cx, Shooter { pilots: online_players.unwrap_or(1) });
        }
        if cx.ui.button("Play Runner") {
            go_to(cx, Runner::WithStory);
        }
        if let Some(checkpoint) = &self.checkpoint
            && cx.ui.button("Continue Runner")
        {
            go_to(cx, Runner::FromCheckpoint(checkpoint.clone()));
        }
        if cx.ui.button("Play Horde") {
            go_to(cx, Night::default());
        }
        if cx.ui.button("Physics Toy") {
            go_to(cx, Playground);
        }
        if online_players.is_none() && cx.ui.button("Co-op Shooter") {
            cx.scenes.push(Coop::default());
        }
        if cx.ui.button("High Scores") {
            cx.scenes.push(HighScoreScreen::default());
        }
        if online_players.is_none() && cx.ui.button("Options") {
            cx.scenes.push(Options);
        }
        if cx.window.can_close() && cx.ui.button("Quit") {
            cx.scenes.quit();
        }
        cx.ui.end();
        cx.ui.end();
        show_hints(cx);
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        // A tick cannot know the backend, so the UI cannot show it.
        canvas.draw(&label(canvas.backend(), SMALL, SLATE).origin(Vec2::X), vec2(SCREEN.max.x - 8.0, 6.0));
    }
}

fn show_hints(cx: &mut Context) {
    cx.ui.panel(Style::row().anchor(Anchor::Bottom).grow().padding(24.0, 6.0).background(INK.faded(0.8)));
    for (what, how) in hints(cx.input) {
        cx.ui.open(Style::column().grow().align(Align::Center));
        cx.ui.label(label(what, SMALL, SLATE));
        cx.ui.label(label(how, SMALL, STEEL));
        cx.ui.end();
    }
    cx.ui.end();
}

/// What to do, and how, on the device in use.
fn hints(input: &Input) -> Vec<(&'static str, String)> {
    let name = |control: &str| input.hint(control).unwrap_or_default();
    let how = match input.device() {
        Device::Touch => {
            vec!["Drag, or the stick".into(), "Drag, or the button".into(), "The button at the top".into()]
        }
        Device::Pad(_) => vec!["Stick or D-pad".into(), name("fire"), name("pause")],
        _ => {
            let effects = settings::EFFECTS.map(|(_, key, _)| input.name(key)).join("  ");
            vec![["y-", "x-", "y+", "x+"].map(name).join(", ") + " or drag", name("fire"), name("pause"), effects]
        }
    };
    ["Move", "Fire, jump", "Pause", "Effects"].into_iter().zip(how).collect()
}

/// The way out of a game: to the title, or out of an online match. `is_taken` takes it without the button.
pub(super) fn offer_exit(cx: &mut Context, is_taken: bool) {
    let is_online = cx.input.online_players().is_some();
    if !(cx.ui.button(if is_online { "End Match" } else { "Title" }) || is_taken) {
        return;
    }
    if is_online { cx.scenes.quit() } else { go_to(cx, Title::default()) }
}
