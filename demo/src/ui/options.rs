//! The options screen.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::look;
use super::rebinding::Rebinding;
use crate::settings::{self, EFFECTS, Settings};

/// Volumes, effects and fullscreen, over the scene that it was opened from.
#[derive(Clone, Debug)]
pub struct Options;

impl Scene for Options {
    fn update(&mut self, cx: &mut Context) -> Result {
        let mut chosen = Settings { fullscreen: cx.window.is_fullscreen(), ..*cx.shared.get_or_default() };
        cx.ui.panel(Style::column().width(300.0));
        cx.ui.heading("OPTIONS");
        let mut changed = cx.ui.slider("Music", &mut chosen.music, 0.0..=1.0);
        changed |= cx.ui.slider("Sounds", &mut chosen.sounds, 0.0..=1.0);
        for ((label, ..), on) in EFFECTS.iter().zip(&mut chosen.effects) {
            changed |= cx.ui.toggle(label, on);
        }
        if cx.ui.toggle("Fullscreen", &mut chosen.fullscreen) {
            cx.window.set_fullscreen(chosen.fullscreen);
            changed = true;
        }
        if changed {
            settings::change(cx, |settings| *settings = chosen)?;
        }
        if cx.ui.button("Controls") {
            cx.scenes.push(Rebinding);
        }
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
