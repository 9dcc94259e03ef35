//! From the scenes to a frame.

use glam::UVec2;

use super::world_painter::WorldPainter;
use crate::assets::Assets;
use crate::canvas::commands::DrawCommand;
use crate::canvas::draw_state::{DrawState, DrawTarget};
use crate::canvas::list::{Phase, Rank, Section};
use crate::canvas::painter::Painter;
use crate::canvas::{Canvas, DrawContext, Interpolated};
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::ecs::services::Services;
use crate::ecs::world::World;
use crate::engine::Engine;
use crate::error::Result;
use crate::frame::Frame;
use crate::math::rect::Rect;
use crate::simulation::scene_state::{Presentation, SceneState};
use crate::simulation::state::Global;
use crate::view::View;

/// What all the scenes of one frame are drawn with.
struct FrameInputs<'a> {
    global: &'a Global,
    assets: &'a Assets,
    draw_target: DrawTarget,
    alpha: f32,
    backend: &'a str,
    window: UVec2,
}

/// Frames.
impl Engine {
    /// Builds the picture of this moment. Every frame must go to the same
    /// [`Renderer`](crate::backend::Renderer), since each holds only what is new.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn frame(&mut self) -> Result<&Frame> {
        self.start(0)?;
        let time: f64 =
            ((self.ticks() as f64 + f64::from(self.alpha) - 1.0) / f64::from(self.config.tick_rate)).max(0.0);
        let report = self.overlay_report()?;
        self.painter.begin(&self.services.assets, time);
        if self.window.min_element() > 0 {
            self.gather(false, &|canvas| report.iter().for_each(|report| report.draw(canvas)))?;
            let (effects, placement) =
                (self.effects_override.as_ref().unwrap_or(&self.simulation.global.effects.chain), self.placement());
            self.painter.finish(&self.services.assets, effects, placement, self.window);
        }
        Ok(&self.painter.frame)
    }

    /// What a frame would draw now, from back to front. Frames that nobody asks about pay nothing for this.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn draw_commands(&mut self) -> Result<Vec<DrawCommand>> {
        self.start(0)?;
        let inspector =
            self.inspector.get_or_insert_with(|| Box::new(Painter::new(self.services.diagnostics.clone(), true)));
        inspector.begin(&self.services.assets, 0.0);
        Ok(self.gather(true, &|_| {})?.list.sorted_commands())
    }

    /// Makes the next frame hold everything that it needs, for a new renderer or a lost GL context.
    pub fn reset_renderer(&mut self) {
        self.painter = Painter::new(self.services.diagnostics.clone(), false);
    }

    fn gather(&mut self, inspected: bool, overlay: &dyn Fn(&mut Canvas)) -> Result<&mut Painter> {
        let (placement, global) = (self.placement(), &self.simulation.global);
        let inputs = FrameInputs {
            global,
            assets: &self.services.assets,
            draw_target: DrawTarget { size: placement.screen, pixels: placement.target },
            alpha: self.alpha,
            backend: &self.backend,
            window: self.window,
        };
        let painter: &mut Painter = self.inspector.as_deref_mut().filter(|_| inspected).unwrap_or(&mut self.painter);
        let stack: &mut [SceneState] = &mut self.simulation.stack;
        let lowest: usize = stack.iter().rposition(|stage| !stage.scene.is_see_through()).unwrap_or(0);
        for (stage, depth) in stack[lowest..].iter_mut().zip(0..) {
            let drawn: Result = inputs.draw_stage(painter, stage, depth);
            drawn.map_err(|error| error.context(format!("scene `{}`", stage.scene.scene_name())))?;
        }
        if let Some(top) = stack.last() {
            let presentation = top.presentation.borrow();
            let context: DrawContext = inputs.context(top, &presentation.services, &|_, _| None);
            let rank = Rank { phase: Phase::AfterEffects, scene: u32::MAX, part: Rank::HUD };
            inputs.on_canvas(painter, context, [rank; 2], View::screen(placement.screen), top, &|canvas| {
                if global.scenes.darkness() > 0.0 {
                    canvas.fill(Color::BLACK.faded(global.scenes.darkness()));
                }
                overlay(canvas);
            });
        }
        Ok(painter)
    }
}

impl FrameInputs<'_> {
    fn draw_stage(&self, painter: &mut Painter, stage: &mut SceneState, depth: u32) -> Result {
        let presentation = std::rc::Rc::clone(&stage.presentation);
        let Presentation { services, history, sprite_order, texts, frame_cursors, .. } =
            &mut *presentation.borrow_mut();
        let alpha: f32 = self.alpha_of(stage);
        if !stage.moving {
            history.forget();
        }
        history.align(&stage.world);
        let interpolated = |world: &World, entity: Entity| history.shown_in_world(world, entity, alpha);
        stage.schedule.run_frame(&mut stage.world, services, frame_cursors, alpha, &interpolated)?;
        texts.sync(&mut stage.world)?;

        let context: DrawContext = self.context(stage, services, &interpolated);
        context.camera.check(&painter.frame.diagnostics);
        let rank = |phase: Phase, part: u32| Rank { phase, scene: depth, part };
        let hud: Rank = rank(if self.global.effects.hud_after { Phase::AfterEffects } else { Phase::Scene }, Rank::HUD);
        let backdrop: [Rank; 2] = [rank(Phase::Scene, Rank::BACKDROP); 2];
        self.on_canvas(painter, context, backdrop, View::screen(self.draw_target.size), stage, &|canvas| {
            stage.scene.draw_backdrop(canvas)
        });
        let home: DrawState = self.on_canvas(
            painter,
            context,
            [rank(Phase::Scene, Rank::FIRST_VIEW), hud],
            context.camera,
            stage,
            &|canvas| stage.scene.draw(canvas),
        );

        let (mut writer, requests) = painter.writer(self.assets);
        if requests.worlds.is_empty() {
            requests.worlds.push((home, None));
        }
        let mut world = WorldPainter {
            world: &stage.world,
            history,
            sprite_order,
            particles: &stage.particles,
            layouts: texts.layouts(),
            alpha,
            time: &stage.time,
        };
        world.prepare(&mut writer);
        // The Hud layer is drawn once, on the screen, so it rides with a view that is on the screen too.
        let mut hud_drawn: bool = false;
        for (draw_state, target) in requests.worlds.drain(..) {
            writer.target = target;
            let with_hud: bool = target.is_none() && !hud_drawn;
            world.draw(&mut writer, &DrawState { hud: home.hud, ..draw_state }, with_hud);
            hud_drawn |= with_hud;
        }
        if !hud_drawn {
            writer.target = None;
            let blind: DrawState =
                home.changed(writer.list, home.world.section, home.world.view, Some(Rect::default()));
            world.draw(&mut writer, &DrawState { hud: home.hud, ..blind }, true);
        }
        Ok(())
    }

    /// Lets `draw` use a new canvas, and returns the pen that it started with.
    fn on_canvas(
        &self,
        painter: &mut Painter,
        context: DrawContext,
        ranks: [Rank; 2],
        view: View,
        stage: &SceneState,
        draw: &dyn Fn(&mut Canvas),
    ) -> DrawState {
        let (writer, requests) = painter.writer(self.assets);
        let sections: [Section; 2] = ranks.map(|rank| writer.list.add_section(rank));
        let draw_state = DrawState {
            y_sorted: stage.y_sorted,
            ..DrawState::new(writer.list, sections, self.draw_target, view, None)
        };
        draw(&mut Canvas::new(writer, requests, context, draw_state));
        draw_state
    }

    fn alpha_of(&self, stage: &SceneState) -> f32 {
        if stage.moving { self.alpha } else { 1.0 }
    }

    fn context<'a>(
        &'a self,
        stage: &'a SceneState,
        services: &'a Services,
        interpolated: Interpolated<'a>,
    ) -> DrawContext<'a> {
        let alpha: f32 = self.alpha_of(stage);
        let (shared, camera) = (&self.global.shared, stage.camera.view_at(alpha));
        DrawContext {
            world: &stage.world,
            services,
            shared,
            time: &stage.time,
            alpha,
            interpolated,
            camera,
            backend: self.backend,
            window: self.window,
        }
    }
}
