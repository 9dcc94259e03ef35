//! What a scene and its systems can reach during a tick.

use std::cell::RefMut;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;

use super::copy::{Copied, SceneCopy, SceneKey};
use super::debug::DebugLog;
use super::seats::Seats;
use super::stack::Scenes;
use super::window::Window;
use crate::assets::Assets;
use crate::audio::state::Audio;
use crate::collision::Collisions;
use crate::diagnostics::Diagnostics;
use crate::ecs::commands::Commands;
use crate::ecs::no_rewind::try_clone;
use crate::ecs::resources::Resources;
use crate::ecs::services::Services;
use crate::ecs::world::World;
use crate::effects::Effects;
use crate::error::Result;
use crate::input::state::Input;
use crate::map::scene_maps::SceneMaps;
use crate::map::{MapId, TileMap};
use crate::math::rect::Rect;
use crate::name::Name;
use crate::particles::pool::Particles;
use crate::random::Rng;
use crate::save::access::Saves;
use crate::time::Time;
use crate::ui::builder::Ui;
use crate::view::Layer;
use crate::view::camera::Camera;

/// Everything that a scene can read and change in a tick.
///
/// The parts are fields, so that any of them can be used while a query borrows the world. There is no
/// clock, window size or backend here: a tick sees only what a replay records.
pub struct Context<'a> {
    /// The scene's entities, resources and events.
    pub world: &'a mut World,
    /// Queues changes to the world from inside a query.
    pub commands: Commands,
    /// The scene's clock: `cx.time.dt()` is the length of a tick.
    pub time: &'a mut Time,
    /// Keys, the pointer, gamepads and named actions.
    pub input: &'a mut Input,
    /// The game's random numbers, from the run's seed.
    pub rng: &'a mut Rng,
    /// The screen in reference units. It is the resolution, except under
    /// [`Scaling::Expand`](crate::Scaling::Expand).
    pub screen: Rect,
    /// The scene's default view.
    pub camera: &'a mut Camera,
    /// The scene's particles.
    pub particles: &'a mut Particles,
    /// The scene's contacts, spatial queries and move-and-slide.
    pub collisions: &'a mut Collisions,
    /// The scene's menus, dialogs and HUD.
    pub ui: Ui<'a>,
    /// A camera and a UI for each player, after [`split_screen`](Self::split_screen).
    pub seats: &'a mut Seats,
    /// Sounds and music.
    pub audio: &'a mut Audio,
    /// The post-processing chain.
    pub effects: &'a mut Effects,
    /// State that outlives scenes, such as settings and the score so far.
    pub shared: &'a mut Resources,
    /// Switches, pushes and pops scenes, and quits.
    pub scenes: &'a mut Scenes,
    /// Fullscreen, title, icon and cursor.
    pub window: &'a mut Window,
    /// Saved data.
    pub saves: Saves<'a>,
    /// Images, fonts, sounds, shaders and maps.
    pub assets: &'a mut Assets,
    /// The scene's state that is no part of the simulation.
    pub services: &'a mut Services,
    /// Where to report a problem that the game survives.
    pub diagnostics: &'a Diagnostics,
    /// Values to plot, and shapes to draw, in the debugger.
    pub debug: &'a mut DebugLog,
    pub(crate) key: SceneKey,
    pub(crate) maps: &'a SceneMaps,
    pub(crate) resolution: Vec2,
    pub(crate) y_sorted: &'a mut [bool; 3],
    pub(crate) reloads: &'a [String],
}

impl Context<'_> {
    /// The reference resolution that the game is written in.
    pub fn resolution(&self) -> Vec2 {
        self.resolution
    }

    /// Whether the asset at `path` was hot-reloaded since this scene's last tick, however long ago that was.
    ///
    /// Ask in every tick. From the first time on, a reload of that asset counts as one that can alter gameplay.
    pub fn reloaded(&mut self, path: &str) -> bool {
        self.assets.listen_to(path);
        self.reloads.iter().any(|reloaded| Name::new(reloaded) == Name::new(path))
    }

    /// Sets whether things of equal z in a layer are ordered by y, the lower on the screen in front,
    /// as in a top-down game.
    pub fn sort_by_y(&mut self, layer: Layer, sorted: bool) {
        self.y_sorted[layer as usize] = sorted;
    }

    /// Gives each of up to 16 players a [`Seat`](crate::Seat), in place of any that they had. At one machine the seats share
    /// the screen, and online each machine shows its own player's. Each starts with a copy of [`camera`](Self::camera) and
    /// of the theme. With 0, the scene goes back to its own camera.
    pub fn split_screen(&mut self, players: usize) {
        let is_online = self.input.online_players().is_some();
        self.seats.split(players, is_online, self.camera, self.ui.theme, self.diagnostics);
        self.seats.set_screen(self.screen.size());
    }

    /// Copies this scene as it is now, for [`Scenes::restore`] to go back to.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # use phosphor2d::SceneCopy;
    /// fn play(cx: &mut Context, moves: &mut Vec<SceneCopy>) -> Result {
    ///     if cx.input.pressed("move") {
    ///         moves.push(cx.copy_scene()?);
    ///     } else if let Some(before) = moves.pop_if(|_| cx.input.pressed("undo")) {
    ///         cx.scenes.restore(&before);
    ///     }
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// If the world holds a [`NoRewind`](crate::NoRewind), or a map from [`map_mut`](Self::map_mut) is still held.
    pub fn copy_scene(&self) -> Result<SceneCopy> {
        let mut world = try_clone(&*self.world)?;
        world.leave_system();
        let cameras = [&*self.camera].into_iter().chain(self.seats.iter().map(|seat| &seat.camera));
        Ok(SceneCopy(Rc::new(Copied {
            scene: self.key,
            world,
            maps: self.maps.try_clone()?,
            collisions: self.collisions.clone(),
            particles: self.particles.clone(),
            cameras: cameras.cloned().collect(),
            time: self.time.clone(),
        })))
    }
}

/// Maps. What a scene makes or changes is its state: hashed, rewound, and gone when the scene ends. Views, colliders
/// and shadows follow it.
impl<'a> Context<'a> {
    /// A map as it is now in this scene. It is cheap, and does not follow later changes.
    ///
    /// # Errors
    /// If it is neither loaded nor [set](Self::set_map), or one from [`map_mut`](Self::map_mut) is still held.
    pub fn map(&self, map: impl Into<MapId>) -> Result<TileMap> {
        self.maps.get(map.into(), self.assets)
    }

    /// A map to change. From the first call on, the scene has its own copy, which a hot reload leaves as it is.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// fn open_door(cx: &mut Context) -> Result {
    ///     cx.map_mut("castle.tmx")?.remove_tile("walls", ivec2(12, 7))
    /// }
    /// ```
    ///
    /// # Errors
    /// As [`map`](Self::map).
    pub fn map_mut(&self, map: impl Into<MapId>) -> Result<RefMut<'a, TileMap>> {
        self.maps.get_mut(map.into(), self.assets)
    }

    /// Gives this scene a map under a name, in place of any that it had or loaded under that.
    ///
    /// # Errors
    /// If one from [`map_mut`](Self::map_mut) is still held.
    pub fn set_map(&self, name: &str, map: TileMap) -> Result {
        self.maps.set(name, map, self.assets)
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("time", &self.time).field("entities", &self.world.len()).finish_non_exhaustive()
    }
}
