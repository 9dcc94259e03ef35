//! One scene on the stack, with everything that belongs to it.

use std::cell::RefCell;
use std::rc::Rc;

use super::state::{Global, RunServices};
use crate::collision::Collisions;
use crate::ecs::services::Services;
use crate::ecs::world::World;
use crate::ecs::{ChangeStamp, SystemId};
use crate::error::Result;
use crate::input::event::Event;
use crate::math::rect::Rect;
use crate::particles;
use crate::particles::pool::Particles;
use crate::present::history::History;
use crate::present::sprite_order::SpriteOrder;
use crate::present::texts::TextCache;
use crate::save::access::Saves;
use crate::save::store::SaveStore;
use crate::scene::context::Context;
use crate::scene::schedule::{Schedule, TickPhase};
use crate::scene::{AnyScene, Call};
use crate::scenery::{animation, background};
use crate::time::Time;
use crate::ui::hud;
use crate::view::camera::Camera;

/// What presents a scene, and is no part of the simulation. Snapshots share it, so that a scene which
/// a rewind brings back still has its services.
pub(crate) struct Presentation {
    pub services: Services,
    pub history: History,
    pub sprite_order: SpriteOrder,
    pub texts: TextCache,
    pub frame_cursors: Vec<Option<ChangeStamp>>,
    line: String,
}

#[derive(Clone)]
pub(crate) struct SceneState {
    pub scene: Box<dyn AnyScene>,
    pub world: World,
    pub time: Time,
    pub camera: Camera,
    pub particles: Particles,
    pub collisions: Collisions,
    pub y_sorted: [bool; 3],
    /// The number of ticks that this scene has run.
    age: u64,
    /// Whether the last thing to happen to it was its own tick, so that frames blend towards that.
    pub(crate) moving: bool,
    pub(crate) schedule: Rc<Schedule>,
    pub presentation: Rc<RefCell<Presentation>>,
}

impl SceneState {
    pub(crate) fn new(scene: Box<dyn AnyScene>, global: &mut Global, plugins: &super::plugin::Plugins) -> Self {
        let (mut schedule, mut world, mut particles) = (Schedule::new(), World::new(), Particles::default());
        plugins.schedule(&mut schedule);
        scene.add_systems(&mut schedule);
        world.register_system(SystemId::Scene);
        schedule.register(&mut world);
        particles.rng = global.cosmetic_rng.fork();
        let presentation = Presentation {
            services: Services::new(),
            history: History::default(),
            sprite_order: SpriteOrder::default(),
            texts: TextCache::new(),
            frame_cursors: Vec::new(),
            line: String::new(),
        };
        Self {
            scene,
            world,
            time: Time::starting_at(global.tick, global.tick_rate),
            camera: Camera::new(global.resolution, global.screen),
            particles,
            collisions: Collisions::default(),
            y_sorted: [false; 3],
            age: 0,
            moving: false,
            schedule: Rc::new(schedule),
            presentation: Rc::new(RefCell::new(presentation)),
        }
    }

    pub fn with_context<R>(
        &mut self,
        global: &mut Global,
        services: &mut RunServices,
        body: impl FnOnce(&mut dyn AnyScene, &mut Context) -> R,
    ) -> R {
        let RunServices { assets, diagnostics, save_store, unread_saves, silent, log, .. } = services;
        let store: Option<&mut dyn SaveStore> = if *silent { None } else { Some(&mut **save_store) };
        let mut cx = Context {
            commands: self.world.commands(),
            world: &mut self.world,
            time: &mut self.time,
            input: &mut global.input,
            rng: &mut global.rng,
            screen: Rect::from_corner(glam::Vec2::ZERO, global.screen),
            camera: &mut self.camera,
            particles: &mut self.particles,
            collisions: &mut self.collisions,
            audio: &mut global.audio,
            effects: &mut global.effects,
            shared: &mut global.shared,
            scenes: &mut global.scenes,
            window: &mut global.window,
            saves: Saves { known: &mut global.saves, loaded: &mut log.saves, unread: unread_saves, store, diagnostics },
            assets,
            services: &mut self.presentation.borrow_mut().services,
            diagnostics,
            resolution: global.resolution,
            y_sorted: &mut self.y_sorted,
        };
        body(&mut *self.scene, &mut cx)
    }

    /// Makes a call that is not part of a tick: `init`, `suspend`, `resume` or `destroy`.
    pub(crate) fn call(&mut self, global: &mut Global, services: &mut RunServices, call: Call) -> Result {
        self.moving = false;
        self.time.skip_to(global.tick);
        let outcome: Result = self.with_context(global, services, |scene, cx| scene.call(cx, call));
        outcome.map_err(|error| error.context(format!("scene `{}`", self.scene.scene_name())))
    }

    pub(crate) fn tick(&mut self, global: &mut Global, services: &mut RunServices, events: &[Event]) -> Result {
        (self.age, self.moving) = (self.age + 1, true);
        self.time.begin_tick(global.tick);
        self.camera.begin_tick();
        let ticks_between_frames: u32 = if self.schedule.has_frame_systems() { global.tick_rate.max(8) } else { 0 };
        self.world.trim_events(ticks_between_frames as usize);
        self.presentation.borrow_mut().history.record(&mut self.world);
        self.world.query::<&mut Particles>().for_each(|mut pool| pool.begin_tick());
        self.particles.begin_tick();

        let outcome = self.run_phases(global, services, events);
        outcome.map_err(|error| error.context(format!("scene `{}` at tick {}", self.scene.scene_name(), global.tick)))
    }

    fn run_phases(&mut self, global: &mut Global, services: &mut RunServices, events: &[Event]) -> Result {
        self.with_context(global, services, |scene, cx| {
            let outer = cx.world.begin_system(SystemId::Scene);
            let mut calls = events.iter().copied().map(Call::Event).chain([Call::Update]);
            let outcome = calls.try_for_each(|call| scene.call(cx, call));
            cx.world.end_system(SystemId::Scene, outer);
            outcome
        })?;
        self.run_systems(TickPhase::Early, global, services)?;

        self.world.apply_deferred();
        self.collisions.move_bodies(&mut self.world, self.time.dt(), &services.diagnostics);
        background::update(&mut self.world, self.time.exact_dt());
        particles::update(&mut self.world, &mut self.particles, self.time.dt());
        self.run_systems(TickPhase::Late, global, services)?;

        self.derive(services, self.time.exact_dt());
        self.collisions.update(&mut self.world, &services.diagnostics);
        if self.schedule.has_systems(TickPhase::Settled) {
            self.run_systems(TickPhase::Settled, global, services)?;
            // So that a score or a clip that a hit has changed shows in this tick.
            self.derive(services, 0.0);
        }
        self.camera.update(&self.world, &self.time);
        Ok(())
    }

    fn run_systems(&mut self, phase: TickPhase, global: &mut Global, services: &mut RunServices) -> Result {
        if !self.schedule.has_systems(phase) {
            return Ok(());
        }
        let schedule = Rc::clone(&self.schedule);
        let age = self.age;
        self.with_context(global, services, |_, cx| schedule.run_tick(cx, phase, age))
    }

    /// Brings everything that follows from the world up to date, after a change between ticks.
    pub(crate) fn settle(&mut self, services: &RunServices) {
        self.derive(services, 0.0);
        self.collisions.update(&mut self.world, &services.diagnostics);
        if self.age == 0 {
            self.camera.update(&self.world, &self.time);
        }
    }

    /// Makes the queued changes, and then writes the components that follow from others, `dt` seconds on.
    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    fn derive(&mut self, services: &RunServices, dt: f64) {
        self.world.apply_deferred();
        animation::update(&mut self.world, dt);
        #[cfg(feature = "tiled")]
        crate::map::solid::update(&mut self.world, &services.assets, &services.diagnostics);
        hud::update(&mut self.world, &mut self.presentation.borrow_mut().line);
    }

    /// Starts presenting a stage that came out of a snapshot.
    pub(crate) fn revive(&mut self, epoch: u64) -> Result {
        let presentation: &mut Presentation = &mut self.presentation.borrow_mut();
        (self.world.epoch, self.moving) = (epoch, false);
        presentation.history.forget();
        presentation.frame_cursors.clear();
        self.schedule.resync(&mut self.world, &mut presentation.services)
    }
}
