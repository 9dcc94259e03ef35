//! One tick of the top scene, phase by phase.

use std::rc::Rc;

use glam::Vec2;

use super::global::{Global, RunServices};
use super::scene_state::SceneState;
use crate::diagnostics::Diagnostics;
use crate::ecs::SystemId;
use crate::error::Result;
use crate::input::event::Event;
use crate::map::solid;
use crate::math::rect::Rect;
use crate::particles;
use crate::particles::pool::Particles;
use crate::scene::Call;
use crate::scene::schedule::TickPhase;
use crate::scenery::{animation, background, fleeting};
use crate::sequence::{self, Sequence};
use crate::ui::builder::Ui;
use crate::ui::hud;
use crate::view::camera::Camera;

impl SceneState {
    pub(super) fn tick(&mut self, global: &mut Global, services: &mut RunServices, events: &[Event]) -> Result {
        self.begin_tick(global, &services.diagnostics);
        // What has been chosen stands, while the picture fades.
        if !global.scenes.is_leaving() {
            self.ui.begin(&global.input, events, global.tick_rate, &global.theme, &services.assets);
            self.seats.begin(&global.input, events, global.tick_rate, &services.assets);
        }
        services.debug.timings.lap("(start of the tick)");
        let outcome = self.run_phases(global, services, events);
        self.reloads.clear();
        outcome.map_err(|error| error.context(format!("scene `{}` at tick {}", self.scene.scene_name(), global.tick)))
    }

    fn begin_tick(&mut self, global: &Global, diagnostics: &Diagnostics) {
        self.age += 1;
        self.moving = true;
        self.time.begin_tick(global.tick);
        // Frame systems may be a second's worth of ticks apart, and must not miss an event.
        let ticks_between_frames = if self.schedule.has_frame_systems() { global.tick_rate.max(8) } else { 0 };
        self.schedule.trim_events(&mut self.world, ticks_between_frames as usize, diagnostics);
        // Frames blend from where things are now to where this tick leaves them.
        self.cameras_mut().for_each(Camera::begin_tick);
        self.cache.borrow_mut().begin_tick(&mut self.world);
        self.world.query::<&mut Particles>().for_each(|mut pool| pool.begin_tick());
        self.particles.begin_tick();
    }

    fn run_phases(&mut self, global: &mut Global, services: &mut RunServices, events: &[Event]) -> Result {
        self.with_context(global, services, |scene, cx| {
            let outer = cx.world.begin_system(SystemId::Scene);
            let mut calls = events.iter().copied().map(Call::Event).chain([Call::Update]);
            let outcome = calls.try_for_each(|call| scene.call(cx, call));
            cx.world.end_system(SystemId::Scene, outer);
            outcome
        })?;
        services.debug.timings.lap("update");
        self.run_systems(TickPhase::Early, global, services)?;

        self.world.apply_deferred();
        if self.world.count::<Sequence>() > 0 {
            self.with_context(global, services, |_, cx| sequence::update(cx))?;
            self.world.apply_deferred();
        }
        // So that no body meets a wall that this tick has taken away.
        if !self.maps.is_empty() && solid::update(&mut self.world, &self.maps, &services.assets, &services.diagnostics)
        {
            self.collisions.look_again(&self.world, &services.diagnostics);
        }
        services.debug.timings.lap("(commands and sequences)");
        fleeting::update(&mut self.world, self.time.dt());
        self.collisions.move_bodies(&mut self.world, self.time.dt(), &services.diagnostics);
        services.debug.timings.lap("(bodies)");
        background::update(&mut self.world, self.time.exact_dt());
        particles::update(&mut self.world, &mut self.particles, self.time.dt());
        services.debug.timings.lap("(backgrounds and particles)");
        self.run_systems(TickPhase::Late, global, services)?;

        self.derive(services, self.time.exact_dt());
        services.debug.timings.lap("(animation, maps and HUD)");
        self.collisions.spread_heaps(&mut self.world, &services.diagnostics);
        self.collisions.update(&mut self.world, &services.diagnostics);
        services.debug.timings.lap("(contacts)");
        if self.schedule.has_systems(TickPhase::Settled) {
            self.run_systems(TickPhase::Settled, global, services)?;
            // So that a score or a clip that a hit has changed shows in this tick.
            self.derive(services, 0.0);
        }
        self.update_cameras();
        self.show_ui(global, services);
        (0..self.seats.len()).for_each(|player| self.show_seat_ui(player, global, services));
        self.place_sounds(global, services);
        services.debug.timings.lap("(camera, UI and sound)");
        Ok(())
    }

    fn show_ui(&mut self, global: &mut Global, services: &RunServices) {
        let diagnostics = &services.diagnostics;
        let ui = Ui { state: &mut self.ui, draft: &mut self.ui_draft, theme: &mut global.theme, diagnostics };
        let feedback = ui.finish(Rect::from_corner(Vec2::ZERO, global.screen), &services.assets);
        if let Some(sound) = feedback.and_then(|feedback| feedback.sound(&global.theme)) {
            global.audio.play(sound).bus("ui");
        }
    }

    fn show_seat_ui(&mut self, player: usize, global: &mut Global, services: &RunServices) {
        let seat = &mut self.seats[player];
        let area = seat.area();
        let feedback = seat.ui().finish(area, &services.assets);
        if let Some(sound) = feedback.and_then(|feedback| feedback.sound(&seat.theme)) {
            // Every machine plays it, so that all number their voices alike.
            let is_heard = services.player.is_none_or(|own| own == player);
            global.audio.play(sound).bus("ui").volume(f32::from(is_heard));
        }
    }

    fn update_cameras(&mut self) {
        for seat in self.seats.iter_mut() {
            seat.camera.shake_with(&self.camera);
            seat.camera.update(&self.world, &self.time);
        }
        self.camera.update(&self.world, &self.time);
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
    pub(super) fn refresh(&mut self, global: &mut Global, services: &RunServices) {
        self.derive(services, 0.0);
        self.collisions.spread_heaps(&mut self.world, &services.diagnostics);
        self.collisions.update(&mut self.world, &services.diagnostics);
        if !self.ui_draft.is_empty() {
            self.show_ui(global, services);
        }
        for player in 0..self.seats.len() {
            if !self.seats[player].draft.is_empty() {
                self.show_seat_ui(player, global, services);
            }
        }
        if self.age == 0 {
            self.update_cameras();
        }
        self.place_sounds(global, services);
    }

    /// Makes the queued changes, and then writes the components that follow from others, `dt` seconds on.
    fn derive(&mut self, services: &RunServices, dt: f64) {
        self.world.apply_deferred();
        animation::update(&mut self.world, dt);
        solid::update(&mut self.world, &self.maps, &services.assets, &services.diagnostics);
        hud::update(&mut self.world, &mut self.cache.borrow_mut().line);
    }
}
