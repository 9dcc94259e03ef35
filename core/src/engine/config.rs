//! What is fixed about a game.

use std::fmt;

use glam::{UVec2, uvec2};

use crate::assets::source::AssetSource;
use crate::error::{Error, Result};
use crate::frame::Filter;
use crate::image::Image;
use crate::input::event::Event;
use crate::view::scaling::Scaling;

const MAX_TICK_RATE: u32 = 10_000;

/// A game's title, reference resolution and other settings.
///
/// ```
/// # use phosphor2d::{Config, Scaling};
/// let config = Config::new("Caves", 320, 180).scaling(Scaling::PixelPerfect).window_size(1280, 720);
/// ```
pub struct Config {
    pub(crate) title: String,
    pub(crate) resolution: UVec2,
    pub(crate) tick_rate: u32,
    pub(crate) scaling: Scaling,
    pub(crate) filter: Filter,
    pub(crate) overlay: bool,
    pub(crate) history_bytes: usize,
    pub(crate) journal: bool,
    pub(crate) keys_by_position: bool,
    pub(crate) hot_reload: bool,
    pub(crate) window_size: Option<UVec2>,
    pub(crate) assets: Option<Box<dyn AssetSource>>,
    /// Whether the game has named a source, which the engine takes.
    pub(crate) has_own_assets: bool,
}

impl Config {
    /// A game that is written in `width` by `height` reference units, at 60 ticks a second. The title
    /// also names the folder of its saves.
    pub fn new(title: &str, width: u32, height: u32) -> Self {
        Self {
            title: title.replace('\0', ""),
            resolution: uvec2(width, height),
            tick_rate: 60,
            scaling: Scaling::Fit,
            filter: Filter::Nearest,
            overlay: true,
            history_bytes: 256 << 20,
            journal: true,
            keys_by_position: false,
            hot_reload: cfg!(debug_assertions),
            window_size: None,
            assets: None,
            has_own_assets: false,
        }
    }

    /// With the number of ticks a second set, from 1 to 10,000.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// With the way that the game is fitted to the window set.
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// With the filter that images start with set. The default is nearest.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// With the debugger on F3 allowed or not. The default allows it.
    pub fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    /// With the memory set that the copies of the state may take, from which the debugger goes back. The default is
    /// 256 MB. With less, going far back takes longer.
    pub fn history_bytes(self, history_bytes: usize) -> Self {
        Self { history_bytes, ..self }
    }

    /// With a journal kept in the game's data folder while it runs in a window, or not. The default keeps one, so that
    /// any crash leaves a replay. It holds what the player types.
    pub fn journal(self, journal: bool) -> Self {
        Self { journal, ..self }
    }

    /// With each [`Key`](crate::Key) named by its position on a US keyboard, so that W, A, S and D make a cross in every
    /// layout. [`Input::name`](crate::Input::name) gives what is printed on it. The default goes by the layout.
    pub fn keys_by_position(self, keys_by_position: bool) -> Self {
        Self { keys_by_position, ..self }
    }

    /// With files reloaded when they change, or not. The default does so in debug builds.
    pub fn hot_reload(self, hot_reload: bool) -> Self {
        Self { hot_reload, ..self }
    }

    /// With the window's first size set, in pixels. The default is the resolution.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self { window_size: Some(uvec2(width, height)), ..self }
    }

    /// With the source of the game's files set. The default is [`AssetFolder::find`](crate::AssetFolder::find).
    pub fn assets(self, source: impl AssetSource + 'static) -> Self {
        Self { assets: Some(Box::new(source)), has_own_assets: true, ..self }
    }

    pub(crate) fn check(&self) -> Result {
        for (what, size) in [("resolution", self.resolution), ("window size", self.first_window())] {
            if size.min_element() == 0 || size.max_element() > Image::MAX_SIDE {
                return Err(Error::new(format!(
                    "the {what} is {}×{}; each side must be 1 to {}",
                    size.x,
                    size.y,
                    Image::MAX_SIDE
                )));
            }
        }
        if !(1..=MAX_TICK_RATE).contains(&self.tick_rate) {
            return Err(Error::new(format!("the tick rate is {}; it must be 1 to {MAX_TICK_RATE}", self.tick_rate)));
        }
        Ok(())
    }

    /// Whether such a game can meet `event`, whatever a replay of an earlier version of it says.
    pub(crate) fn admits(&self, event: Event) -> bool {
        match event {
            Event::Resized(_) => self.scaling == Scaling::Expand,
            Event::KeyNamed(key, _) => self.keys_by_position && key.character().is_some(),
            _ => true,
        }
    }

    pub(crate) fn first_window(&self) -> UVec2 {
        self.window_size.unwrap_or(self.resolution)
    }
}

/// An untitled game at 1920×1080.
impl Default for Config {
    fn default() -> Self {
        Self::new("phosphor2d", 1920, 1080)
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("title", &self.title)
            .field("resolution", &self.resolution)
            .finish_non_exhaustive()
    }
}
