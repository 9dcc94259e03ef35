//! The player's options, which are kept in a save.

use phosphor2d::prelude::*;

const SAVE: &str = "settings";

/// The effects in the order in which they run, each with its label and the key that toggles it.
/// Only what is bright glows, so that the background stays dark.
pub const EFFECTS: [(&str, Key, Effect); 4] = [
    ("Bloom", Key::Digit1, Effect::Bloom(Bloom::new().threshold(0.42).strength(0.85))),
    ("Monitor", Key::Digit2, Effect::Monitor(Monitor::new())),
    ("Glitch", Key::Digit3, Effect::Glitch(Glitch::new())),
    ("Inversion", Key::Digit4, Effect::Inversion),
];

/// The options, in the state that scenes share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The music's volume, from 0 to 1.
    pub music: f32,
    /// The sound effects' volume, from 0 to 1.
    pub sounds: f32,
    /// Which of [`EFFECTS`] are on.
    pub effects: [bool; 4],
    /// Whether the game starts by filling the display.
    pub fullscreen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { music: 0.6, sounds: 0.8, effects: [true, true, false, false], fullscreen: false }
    }
}

pub(crate) fn load(cx: &mut Context) -> Result {
    let data = cx.saves.load(SAVE)?.unwrap_or_default();
    let default = Settings::default();
    let settings = Settings {
        music: data.get_or("music", default.music),
        sounds: data.get_or("sounds", default.sounds),
        effects: data.get_or("effects", default.effects),
        fullscreen: data.get_or("fullscreen", default.fullscreen),
    };
    if settings.fullscreen {
        cx.window.set_fullscreen(true);
    }
    apply(cx, settings);
    Ok(())
}

/// Changes the settings, and saves them.
pub(crate) fn change(cx: &mut Context, edit: impl FnOnce(&mut Settings)) -> Result {
    let mut settings = *cx.shared.get_or_default();
    edit(&mut settings);
    apply(cx, settings);
    let mut data = SaveData::default();
    data.set("music", settings.music)
        .set("sounds", settings.sounds)
        .set("effects", settings.effects)
        .set("fullscreen", settings.fullscreen);
    cx.saves.store(SAVE, &data)
}

/// A system: the keys 1 to 4 toggle the effects, except in a match, where they would be everyone's.
pub(crate) fn toggle_effects(cx: &mut Context) -> Result {
    match EFFECTS.iter().position(|&(_, key, _)| cx.input.pressed(key)) {
        Some(index) if cx.input.online_players().is_none() => change(cx, |settings| settings.effects[index] ^= true),
        _ => Ok(()),
    }
}

fn apply(cx: &mut Context, settings: Settings) {
    cx.audio.set_music_volume(settings.music);
    cx.audio.set_effects_volume(settings.sounds);
    cx.effects.chain =
        EFFECTS.iter().zip(settings.effects).filter_map(|(&(.., effect), on)| on.then_some(effect)).collect();
    cx.effects.hud_after = true;
    cx.shared.insert(settings);
}
