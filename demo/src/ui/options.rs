//! The options screen.

use phosphor2d::prelude::*;

use super::{look, work};
use crate::palette::CYAN;
use crate::settings::{self, EFFECTS, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Music,
    Sounds,
    Effect(usize),
    Fullscreen,
    Back,
}

/// Volumes, effects and fullscreen, over the scene that it was opened from.
#[derive(Clone, Debug)]
pub struct Options {
    menu: Menu<Choice>,
}

impl Options {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut menu = look::menu(106.0, 260.0).slider(Choice::Music, "Music", settings.music).slider(
            Choice::Sounds,
            "Sounds",
            settings.sounds,
        );
        for (index, (label, ..)) in EFFECTS.iter().enumerate() {
            menu = menu.toggle(Choice::Effect(index), label, settings.effects[index]);
        }
        Self { menu: menu.toggle(Choice::Fullscreen, "Fullscreen", settings.fullscreen).button(Choice::Back, "Back") }
    }
}

impl Scene for Options {
    fn update(&mut self, cx: &mut Context) -> Result {
        match work(cx, &mut self.menu) {
            Some(MenuEvent::Slid(Choice::Music, volume)) => settings::change(cx, |settings| settings.music = volume)?,
            Some(MenuEvent::Slid(Choice::Sounds, volume)) => settings::change(cx, |settings| settings.sounds = volume)?,
            Some(MenuEvent::Toggled(Choice::Effect(index), on)) => {
                settings::change(cx, |settings| settings.effects[index] = on)?
            }
            Some(MenuEvent::Toggled(Choice::Fullscreen, on)) => {
                settings::change(cx, |settings| settings.fullscreen = on)?
            }
            Some(MenuEvent::Chosen(Choice::Back) | MenuEvent::Back) => cx.scenes.pop(),
            _ => {}
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_dialog(canvas, vec2(300.0, 268.0), "OPTIONS", CYAN);
        look::draw_menu(canvas, &self.menu);
    }

    fn shows_below(&self) -> bool {
        true
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.menu);
    }
}
