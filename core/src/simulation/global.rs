//! What a tick uses besides its scene.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;

use crate::assets::Assets;
use crate::audio::state::Audio;
use crate::diagnostics::Diagnostics;
use crate::ecs::resources::Resources;
use crate::effects::Effects;
use crate::input::state::Input;
use crate::random::Rng;
use crate::save::data::SaveData;
use crate::save::ledger::SaveLedger;
use crate::scene::debug::DebugLog;
use crate::scene::stack::Scenes;
use crate::scene::window::Window;
use crate::ui::theme::Theme;

/// The simulation state that outlives scenes.
#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub tick: u64,
    pub tick_rate: u32,
    pub resolution: Vec2,
    pub screen: Vec2,
    pub input: Input,
    pub rng: Rng,
    /// Seeds particles, apart from the game's own random numbers.
    pub cosmetic_rng: Rng,
    pub audio: Audio,
    pub effects: Effects,
    pub theme: Rc<Theme>,
    pub shared: Resources,
    pub scenes: Scenes,
    pub window: Window,
    pub saves: BTreeMap<String, Option<SaveData>>,
}

impl Global {
    pub(super) fn new(resolution: Vec2, tick_rate: u32, diagnostics: &Diagnostics) -> Self {
        Self {
            tick: 0,
            tick_rate,
            resolution,
            screen: resolution,
            input: Input::new(resolution, tick_rate, diagnostics.clone()),
            rng: Rng::new(0),
            cosmetic_rng: Rng::new(0),
            audio: Audio::default(),
            effects: Effects::default(),
            theme: Rc::default(),
            shared: Resources::default(),
            scenes: Scenes::new(tick_rate),
            window: Window::default(),
            saves: BTreeMap::new(),
        }
    }
}

/// What a tick uses besides its state.
pub(crate) struct RunServices {
    pub assets: Assets,
    pub diagnostics: Diagnostics,
    pub saves: SaveLedger,
    pub debug: DebugLog,
    /// The one at this machine, in an online match. It decides only what is seen and heard.
    pub player: Option<usize>,
}
