//! Gathers the draws of each scene that can be seen.

use glam::UVec2;

use super::inputs::{FrameInputs, Overlay, SceneCache, ShownScene};
use super::shown::Shown;
use super::world_painter::WorldPainter;
use crate::canvas::draw_state::{DrawState, DrawTarget};
use crate::canvas::painter::Painter;
use crate::canvas::rank::{DrawStep, Rank};
use crate::canvas::{Canvas, DrawContext};
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::error::Result;
use crate::input::button::Device;
use crate::math::rect::Rect;
use crate::ui::{self, touch_controls};
use crate::view::View;

pub(super) struct ScenePainter<'a> {
    pub inputs: FrameInputs<'a>,
    pub target: DrawTarget,
    pub alpha: f32,
    pub backend: &'a str,
    pub window: UVec2,
}

impl ScenePainter<'_> {
    pub fn draw_all<'a>(
        &self,
        painter: &mut Painter,
        scenes: impl Iterator<Item = ShownScene<'a>>,
        overlay: Option<&Overlay>,
    ) -> Result {
        let mut scenes = scenes.zip(0..).peekable();
        while let Some((shown, depth)) = scenes.next() {
            let name = shown.scene.scene_name();
            let is_top = scenes.peek().is_none();
            self.draw(painter, shown, depth, is_top, overlay)
                .map_err(|error| error.context(format!("scene `{name}`")))?;
        }
        Ok(())
    }

    fn draw(
        &self,
        painter: &mut Painter,
        shown: ShownScene,
        depth: u32,
        is_top: bool,
        overlay: Option<&Overlay>,
    ) -> Result {
        let ShownScene {
            scene,
            schedule,
            world,
            time,
            camera,
            particles,
            maps,
            y_sorted,
            ui,
            seats,
            covered,
            moving,
            mut cache,
        } = shown;
        let SceneCache { services, earlier, ancestry, sprite_order, texts: layouts, tiles, frame_cursors, .. } =
            &mut *cache;
        let alpha = if moving { self.alpha } else { 1.0 };
        if !moving {
            earlier.forget();
        }
        earlier.align(world);
        let interpolated = &|world: &World, entity: Entity| earlier.shown_in_world(world, entity, alpha);
        schedule.run_frame(world, services, frame_cursors, alpha, interpolated)?;
        // So that the next frame does not take this tick's last writes for new ones.
        world.advance_clock();
        ancestry.begin_frame();
        layouts.begin_frame(world);

        let has_seats = seats.shown(self.inputs.player).next().is_some();
        let camera = self.inputs.camera.filter(|_| !has_seats).unwrap_or_else(|| camera.view_at(alpha));
        camera.check(&painter.frame.diagnostics);
        let Self {
            inputs: FrameInputs { assets, shared, input, effects, theme, darkness, player, notice, .. },
            backend,
            window,
            ..
        } = *self;
        let context =
            DrawContext { world, services, shared, time, alpha, interpolated, camera, player, backend, window };
        // Lets `draw` use a new canvas, and returns the state that it started with.
        let on_canvas = |painter: &mut Painter, ranks: [Rank; 2], view: View, draw: &dyn Fn(&mut Canvas)| {
            let (writer, requests) = painter.writer(assets);
            let sections = ranks.map(|rank| writer.list.add_section(rank));
            let home = DrawState { y_sorted, ..DrawState::new(writer.list, sections, self.target, view, None) };
            draw(&mut Canvas::new(writer, requests, context, home));
            home
        };

        let screen = View::screen(self.target.size);
        let rank = |phase: DrawStep, part: u32| Rank { phase, scene: depth, part };
        let hud = rank(if effects.hud_after { DrawStep::AfterEffects } else { DrawStep::Scene }, Rank::HUD);
        on_canvas(painter, [rank(DrawStep::Scene, Rank::BACKDROP); 2], screen, &|canvas| scene.draw_backdrop(canvas));
        // `render` comes before the entities, since it says through which views they are drawn.
        let ranks = [rank(DrawStep::Scene, Rank::FIRST_VIEW), hud];
        let home = on_canvas(painter, ranks, camera, &|canvas| {
            if !has_seats {
                return scene.draw(canvas);
            }
            let mut free = self.inputs.camera;
            for (player, seat) in seats.shown(player) {
                let view = free.take().unwrap_or_else(|| seat.camera.view_at(alpha));
                canvas.for_player(player, view, |canvas| scene.draw(canvas));
            }
        });
        self.draw_world(
            painter,
            home,
            WorldPainter {
                shown: Shown { world, earlier, ancestry, alpha },
                sprite_order,
                tiles,
                particles,
                maps,
                layouts,
                time,
            },
        );
        let of_seats = seats.shown(player).map(|(_, seat)| (&seat.ui, &*seat.theme));
        for (ui, theme) in of_seats.chain([(ui, theme)]).filter(|(ui, _)| !ui.screen.is_empty()) {
            on_canvas(painter, [hud; 2], screen, &|canvas| {
                canvas.keep_order();
                ui::draw::draw(canvas, ui, theme, covered);
            });
        }

        if !is_top {
            return Ok(());
        }
        if input.device() == Device::Touch {
            on_canvas(painter, [hud; 2], screen, &|canvas| touch_controls::draw(canvas, &input.touch));
        }
        let above_all = |phase: DrawStep| Rank { phase, scene: u32::MAX, part: Rank::HUD };
        if darkness > 0.0 {
            let fade = Color::BLACK.faded(darkness);
            on_canvas(painter, [above_all(DrawStep::AfterEffects); 2], screen, &|canvas| canvas.fill(fade));
        }
        if !notice.is_empty() {
            let rank = above_all(DrawStep::AfterEffects);
            on_canvas(painter, [rank; 2], screen, &|canvas| ui::notice::draw(canvas, notice, theme));
        }
        if let Some(&Overlay { assets, size, draw }) = overlay {
            let (writer, requests) = painter.window_writer(assets);
            let section = writer.list.add_section(above_all(DrawStep::Window));
            let target = DrawTarget { size, pixels: window };
            let state = DrawState::new(writer.list, [section; 2], target, View::screen(size), None);
            draw(&mut Canvas::new(writer, requests, context, state));
        }
        Ok(())
    }

    /// Draws the entities through each view that `render` asked for, or else through `home`.
    fn draw_world(&self, painter: &mut Painter, home: DrawState, mut world: WorldPainter) {
        let (mut writer, requests) = painter.writer(self.inputs.assets);
        if requests.worlds.is_empty() {
            requests.worlds.push((home, None));
        }
        world.prepare(home.y_sorted, &mut writer);
        // The Hud layer is drawn once, on the screen, so it rides with a view that is on the screen too.
        let mut hud_drawn = false;
        for (draw_state, target) in requests.worlds.drain(..) {
            writer.target = target;
            let with_hud = target.is_none() && !hud_drawn;
            world.draw(&mut writer, &DrawState { hud: home.hud, ..draw_state }, with_hud);
            hud_drawn |= with_hud;
        }
        if !hud_drawn {
            // Every view was in a texture, so the Hud layer gets one that shows nothing else.
            writer.target = None;
            let blind = home.changed(writer.list, home.world.section, home.world.view, Some(Rect::default()));
            world.draw(&mut writer, &DrawState { hud: home.hud, ..blind }, true);
        }
        world.add_occluders(&mut writer);
    }
}
