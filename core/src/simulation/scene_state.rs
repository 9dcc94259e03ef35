//! One scene on the stack, with everything that belongs to it.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;

use super::global::{Global, RunServices};
use super::plugins::Plugins;
use crate::collision::Collisions;
use crate::ecs::SystemId;
use crate::ecs::world::World;
use crate::error::Result;
use crate::map::scene_maps::SceneMaps;
use crate::math::rect::Rect;
use crate::particles::pool::Particles;
use crate::present::inputs::{SceneCache, ShownScene};
use crate::save::access::Saves;
use crate::scene::context::Context;
use crate::scene::copy::{Copied, SceneKey};
use crate::scene::schedule::Schedule;
use crate::scene::seats::Seats;
use crate::scene::{AnyScene, Call};
use crate::time::Time;
use crate::ui::builder::{Draft, Ui};
use crate::ui::state::UiState;
use crate::view::camera::Camera;

#[derive(Clone)]
pub(crate) struct SceneState {
    pub scene: Box<dyn AnyScene>,
    pub world: World,
    pub time: Time,
    pub camera: Camera,
    pub particles: Particles,
    pub collisions: Collisions,
    pub maps: SceneMaps,
    pub ui: UiState,
    pub(super) ui_draft: Draft,
    pub seats: Seats,
    pub y_sorted: [bool; 3],
    /// How many scenes are below it.
    pub(super) depth: usize,
    /// The tick in which it was pushed.
    pub born: u64,
    /// The assets that were reloaded since its last tick, of those that can alter gameplay.
    pub(super) reloads: Vec<String>,
    /// The number of ticks that this scene has run.
    pub(super) age: u64,
    /// Whether the last thing to happen to it was its own tick, so that frames blend towards that.
    pub(super) moving: bool,
    pub(super) schedule: Rc<Schedule>,
    /// Snapshots share it, so that a scene which a rewind brings back still has its services.
    pub(super) cache: Rc<RefCell<SceneCache>>,
}

impl SceneState {
    pub(super) fn new(scene: Box<dyn AnyScene>, depth: usize, global: &mut Global, plugins: &Plugins) -> Self {
        let mut schedule = Schedule::new();
        plugins.schedule(&mut schedule);
        scene.add_systems(&mut schedule);
        let mut world = World::new();
        world.register_system(SystemId::Scene);
        schedule.register(&mut world);
        let mut particles = Particles::default();
        particles.rng = global.cosmetic_rng.fork();
        Self {
            scene,
            world,
            time: Time::starting_at(global.tick, global.tick_rate),
            camera: Camera::new(global.resolution, global.screen),
            particles,
            collisions: Collisions::default(),
            maps: SceneMaps::default(),
            ui: UiState::default(),
            ui_draft: Draft::default(),
            seats: Seats::default(),
            y_sorted: [false; 3],
            depth,
            born: global.tick,
            reloads: Vec::new(),
            age: 0,
            moving: false,
            schedule: Rc::new(schedule),
            cache: Rc::new(RefCell::new(SceneCache::new())),
        }
    }

    pub(super) fn with_context<R>(
        &mut self,
        global: &mut Global,
        services: &mut RunServices,
        body: impl FnOnce(&mut dyn AnyScene, &mut Context) -> R,
    ) -> R {
        let RunServices { assets, diagnostics, saves, debug, .. } = services;
        global.audio.scene = self.depth;
        let mut cx = Context {
            key: self.key(),
            commands: self.world.commands(),
            world: &mut self.world,
            time: &mut self.time,
            input: &mut global.input,
            rng: &mut global.rng,
            screen: Rect::from_corner(Vec2::ZERO, global.screen),
            camera: &mut self.camera,
            particles: &mut self.particles,
            collisions: &mut self.collisions,
            ui: Ui { state: &mut self.ui, draft: &mut self.ui_draft, theme: &mut global.theme, diagnostics },
            seats: &mut self.seats,
            audio: &mut global.audio,
            effects: &mut global.effects,
            shared: &mut global.shared,
            scenes: &mut global.scenes,
            window: &mut global.window,
            saves: Saves { known: &mut global.saves, ledger: saves, diagnostics },
            assets,
            services: &mut self.cache.borrow_mut().services,
            diagnostics,
            debug,
            maps: &self.maps,
            resolution: global.resolution,
            y_sorted: &mut self.y_sorted,
            reloads: &self.reloads,
        };
        body(&mut *self.scene, &mut cx)
    }

    /// Makes a call that is not part of a tick: `init`, `suspend`, `resume` or `destroy`.
    pub(super) fn call(&mut self, global: &mut Global, services: &mut RunServices, call: Call) -> Result {
        self.moving = false;
        self.time.skip_to(global.tick);
        let outcome = self.with_context(global, services, |scene, cx| scene.call(cx, call));
        outcome.map_err(|error| error.context(format!("scene `{}`", self.scene.scene_name())))
    }

    pub(super) fn key(&self) -> SceneKey {
        SceneKey { depth: self.depth, born: self.born }
    }

    /// Goes back to a copy that the game has made. It must then be [revived](Self::revive).
    pub(super) fn take_up(&mut self, copy: &Copied, screen: Vec2) {
        self.world = copy.world.clone();
        self.maps = copy.maps.clone();
        self.collisions = copy.collisions.clone();
        self.particles = copy.particles.clone();
        self.time.turn_back_to(&copy.time);
        self.camera.clone_from(&copy.cameras[0]);
        for (seat, earlier) in self.seats.iter_mut().zip(&copy.cameras[1..]) {
            // The screen may have been shared out anew since.
            let viewport = seat.camera.viewport;
            seat.camera.clone_from(earlier);
            seat.camera.viewport = viewport;
        }
        self.set_screen(screen);
    }

    pub(super) fn set_screen(&mut self, screen: Vec2) {
        self.camera.set_screen(screen);
        self.seats.set_screen(screen);
    }

    pub(super) fn cameras_mut(&mut self) -> impl Iterator<Item = &mut Camera> {
        [&mut self.camera].into_iter().chain(self.seats.iter_mut().map(|seat| &mut seat.camera))
    }

    /// Those through which the world is seen and heard at the machine of `player`. There is always one.
    pub fn shown_cameras(&self, player: Option<usize>) -> impl Iterator<Item = &Camera> + Clone {
        let has_seat = self.seats.shown(player).next().is_some();
        self.seats.shown(player).map(|(_, seat)| &seat.camera).chain((!has_seat).then_some(&self.camera))
    }

    /// The scene's own, and those of the seats that are shown at the machine of `player`.
    pub fn shown_uis(&self, player: Option<usize>) -> impl Iterator<Item = &UiState> {
        [&self.ui].into_iter().chain(self.seats.shown(player).map(|(_, seat)| &seat.ui))
    }

    pub(super) fn place_sounds(&self, global: &mut Global, services: &RunServices) {
        global.audio.place(self.depth, &self.world, self.shown_cameras(services.player));
    }

    /// Starts presenting a scene that came out of a snapshot.
    pub(super) fn revive(&mut self, epoch: u64) -> Result {
        self.world.epoch = epoch;
        self.moving = false;
        let mut cache = self.cache.borrow_mut();
        cache.forget_frames();
        self.schedule.resync(&mut self.world, &mut cache.services)
    }

    pub fn provide<T: Clone + 'static>(&self, service: &T) {
        let services = &mut self.cache.borrow_mut().services;
        match services.get_mut::<T>() {
            Some(old) => old.clone_from(service),
            None => services.insert(service.clone()),
        }
    }

    pub(super) fn shown(&mut self, covered: bool) -> ShownScene<'_> {
        ShownScene {
            scene: &*self.scene,
            schedule: &self.schedule,
            world: &mut self.world,
            time: &self.time,
            camera: &self.camera,
            particles: &self.particles,
            maps: &self.maps,
            y_sorted: self.y_sorted,
            ui: &self.ui,
            seats: &self.seats,
            covered,
            moving: self.moving,
            cache: self.cache.borrow_mut(),
        }
    }
}
