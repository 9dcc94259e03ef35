//! What a simulation lends for a frame.

use std::cell::RefMut;

use glam::Vec2;

use super::ancestry::Ancestry;
use super::previous::PreviousTransforms;
use super::sprite_order::SpriteOrder;
use super::texts::TextLayouts;
use crate::assets::Assets;
use crate::canvas::Canvas;
use crate::ecs::ChangeStamp;
use crate::ecs::resources::Resources;
use crate::ecs::services::Services;
use crate::ecs::world::World;
use crate::effects::Effects;
use crate::input::state::Input;
use crate::map::kept::KeptTiles;
use crate::map::scene_maps::SceneMaps;
use crate::particles::pool::Particles;
use crate::scene::AnyScene;
use crate::scene::schedule::Schedule;
use crate::scene::seats::Seats;
use crate::time::Time;
use crate::ui::state::UiState;
use crate::ui::theme::Theme;
use crate::view::View;
use crate::view::camera::Camera;

/// What all the scenes of one frame are drawn with.
#[derive(Clone, Copy)]
pub(crate) struct FrameInputs<'a> {
    pub assets: &'a Assets,
    pub shared: &'a Resources,
    pub input: &'a Input,
    pub effects: &'a Effects,
    pub theme: &'a Theme,
    /// In reference units.
    pub screen: Vec2,
    /// Shown in place of each scene's camera, or its first seat's.
    pub camera: Option<View>,
    /// The one at this machine, in an online match.
    pub player: Option<usize>,
    /// What a link has to tell the player, if anything.
    pub notice: &'a str,
    /// Whether any scene that is shown has a pixel-art camera.
    pub pixel_art: bool,
    /// How far a fade between scenes has got towards black, from 0 to 1.
    pub darkness: f32,
    pub tick: u64,
    pub tick_rate: u32,
}

/// What is drawn over the finished picture, at the window's own resolution.
pub(crate) struct Overlay<'a> {
    /// For its fonts.
    pub assets: &'a Assets,
    /// The window's size in its units.
    pub size: Vec2,
    pub draw: &'a dyn Fn(&mut Canvas),
}

/// A scene that can be seen.
pub(crate) struct ShownScene<'a> {
    pub scene: &'a dyn AnyScene,
    pub schedule: &'a Schedule,
    /// Mutable only so that frame systems can advance its change clock.
    pub world: &'a mut World,
    pub time: &'a Time,
    pub camera: &'a Camera,
    pub particles: &'a Particles,
    pub maps: &'a SceneMaps,
    pub y_sorted: [bool; 3],
    pub ui: &'a UiState,
    pub seats: &'a Seats,
    /// Whether another scene has the player's attention.
    pub covered: bool,
    /// Whether it is blended between its last two ticks. A frozen scene is not.
    pub moving: bool,
    pub cache: RefMut<'a, SceneCache>,
}

/// What is kept with a scene and is no part of the simulation.
pub(crate) struct SceneCache {
    pub services: Services,
    /// Room in which the HUD words a line.
    pub line: String,
    pub(super) earlier: PreviousTransforms,
    pub(super) sprite_order: SpriteOrder,
    pub(super) ancestry: Ancestry,
    pub(super) texts: TextLayouts,
    pub(super) tiles: KeptTiles,
    pub(super) frame_cursors: Vec<Option<ChangeStamp>>,
}

impl SceneCache {
    pub fn new() -> Self {
        Self {
            services: Services::new(),
            line: String::new(),
            earlier: PreviousTransforms::default(),
            sprite_order: SpriteOrder::default(),
            ancestry: Ancestry::default(),
            texts: TextLayouts::default(),
            tiles: KeptTiles::default(),
            frame_cursors: Vec::new(),
        }
    }

    /// Notes where everything is before a tick moves it.
    pub fn begin_tick(&mut self, world: &mut World) {
        self.earlier.record(world);
    }

    /// Drops what earlier frames saw, which after a rewind is another line of play.
    pub fn forget_frames(&mut self) {
        self.earlier.forget();
        self.frame_cursors.clear();
    }
}
