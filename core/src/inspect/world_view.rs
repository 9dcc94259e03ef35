//! What the debugger draws over the world, and its own camera.

use glam::{Affine2, Vec2, vec2};

use super::look::{ACCENT, CHANGED, DIM, TEXT_SIZE, UNDER_PANELS};
use super::run::Run;
use super::subject::Subject;
use crate::canvas::Canvas;
use crate::canvas::commands::{DrawCommand, DrawKind};
use crate::canvas::shape::Shape;
use crate::collision::drawn::{self, DrawnCollider};
use crate::color::Color;
use crate::input::button::{Key, MouseButton};
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::present::bounds::bounds;
use crate::scene::debug::DebugLog;
use crate::simulation::scene_state::SceneState;
use crate::text::Text;
use crate::ui::builder::Ui;
use crate::view::{Layer, View};

const MAX_BOUNDS: usize = 5000;
/// How much one notch of the wheel zooms, as a natural logarithm.
const ZOOM_STEP: f32 = 0.15;
/// The least and the most of the world that the free camera shows across.
const VIEW_WIDTHS: (f32, f32) = (0.01, 1e7);
/// A key moves it by this share of the view in each frame.
const PAN_STEP: f32 = 0.015;
/// In the debugger's units.
const NORMAL_LENGTH: f32 = 14.0;

#[derive(Default)]
pub(super) struct WorldView {
    pub shows_bounds: bool,
    shows_colliders: bool,
    shows_contacts: bool,
    hides_shapes: bool,
    pub camera: Option<View>,
    /// In the debugger's units.
    sketch: DebugLog,
}

impl WorldView {
    pub fn describe(&mut self, ui: &mut Ui, run: &Run) {
        ui.toggle("Colliders", &mut self.shows_colliders);
        ui.toggle("Contacts", &mut self.shows_contacts);
        ui.toggle("Sprite bounds", &mut self.shows_bounds);
        self.hides_shapes ^= ui.toggle("The game's shapes", &mut !self.hides_shapes);
        let mut is_free = self.camera.is_some();
        if ui.toggle("Free camera", &mut is_free) {
            self.camera = is_free.then(|| self.view(run));
        }
        let help = "The right button drags it, and the wheel zooms. So do the keypad's 2, 4, 6, 8, + and –.";
        let help = ui.text(help).color(DIM);
        ui.label(help);
    }

    /// Frees the camera and moves it. The pointer counts only if it `is_on_world`.
    pub fn steer(&mut self, input: &Input, run: &Run, is_on_world: bool) {
        let axis = |less: Key, more: Key| f32::from(input.held(more)) - f32::from(input.held(less));
        let pan = vec2(axis(Key::Keypad4, Key::Keypad6), axis(Key::Keypad8, Key::Keypad2));
        let wheel = if is_on_world { input.wheel().y } else { 0.0 };
        let zoom = wheel + axis(Key::KeypadSubtract, Key::KeypadAdd) / 8.0;
        let drag = if is_on_world && input.held(MouseButton::Right) { input.pointer_motion() } else { Vec2::ZERO };
        if (pan, zoom, drag) == (Vec2::ZERO, 0.0, Vec2::ZERO) {
            return;
        }
        let mut view = self.view(run);
        let to_screen = run.screen_matrix().inverse();
        // What is under the pointer stays under it.
        let fixed = if wheel == 0.0 && drag == Vec2::ZERO { run.size() / 2.0 } else { input.pointer() };
        let held = view.to_world(to_screen.transform_point2(fixed - drag + pan * PAN_STEP * run.size().x));
        let width = (view.size.x * crate::math::exp(-zoom * ZOOM_STEP)).clamp(VIEW_WIDTHS.0, VIEW_WIDTHS.1);
        view.size *= width / view.size.x;
        view.center += held - view.to_world(to_screen.transform_point2(fixed));
        self.camera = Some(view);
    }

    fn view(&self, run: &Run) -> View {
        let own = run.simulation.state().stack.last().map(|top| run.views(top, 1.0, None)[0]);
        self.camera.or(own).unwrap_or(View::screen(run.placement.screen))
    }

    /// Works out what to draw, `alpha` of the way through the tick. `commands` are those of this frame.
    pub fn prepare(&mut self, run: &Run, alpha: f32, commands: &[DrawCommand], chosen: Option<Subject>) {
        self.sketch = DebugLog::for_shapes();
        let Some(top) = run.simulation.state().stack.last() else { return };
        for view in run.views(top, alpha, self.camera) {
            self.sketch_world(run, top, view);
        }
        let sprites = commands.iter().filter(|command| matches!(command.kind, DrawKind::Sprite { .. }));
        for command in sprites.take(MAX_BOUNDS) {
            self.sketch.rect(command.bounds.transformed(run.screen_matrix()), Color::GREEN);
        }
        if let Some(subject) = chosen {
            self.mark(run, subject, alpha);
        }
    }

    fn sketch_world(&mut self, run: &Run, top: &SceneState, view: View) {
        let simulation = run.simulation;
        let first_line = self.sketch.lines.len();
        let mut world = DebugLog::for_shapes();
        if self.shows_colliders {
            let visible = view.visible();
            let is_seen = |collider: &DrawnCollider| {
                let corners = collider.corners.iter().map(|&corner| Rect::from_center(corner, Vec2::ZERO));
                corners
                    .reduce(|a, b| a.union(b))
                    .is_some_and(|area| area.grown(collider.radius + 1.0).overlaps(visible))
            };
            drawn::all(&top.world).filter(is_seen).for_each(|collider| world.outline(&collider, color_of(&collider)));
            simulation.draw_plugins(&mut world);
        }
        let to_window = run.screen_matrix() * view.matrix();
        self.add(&world, to_window);
        if !self.hides_shapes {
            self.add(&simulation.services().debug, to_window);
        }
        for contact in top.collisions.contacts().iter().filter(|_| self.shows_contacts) {
            let point = to_window.transform_point2(contact.point);
            let normal = to_window.transform_vector2(contact.normal).normalize_or_zero();
            self.sketch.rect(Rect::from_center(point, Vec2::splat(4.0)), Color::RED);
            self.sketch.line(point, point + normal * NORMAL_LENGTH, Color::RED);
        }
        if top.seats.len() > 1 {
            // What lies wholly outside a seat would be drawn over another.
            let area = view.viewport.transformed(run.screen_matrix());
            let mut lines = self.sketch.lines.split_off(first_line);
            lines.retain(|&(from, to, _)| area.contains(from) || area.contains(to));
            self.sketch.lines.append(&mut lines);
        }
    }

    /// Draws a box around the chosen entity, or around its position if it shows nothing.
    fn mark(&mut self, run: &Run, subject: Subject, alpha: f32) {
        let Some((scene, entity)) = subject.scene(run.simulation.state()).zip(subject.entity) else { return };
        for view in run.views(scene, alpha, self.camera) {
            let shown = bounds(&scene.world, &run.simulation.services().assets, entity, view, true);
            let position = scene.world.global_transform(entity).map(|matrix| view.to_screen(matrix.translation));
            let area = shown.or(position.map(|position| Rect::from_center(position, Vec2::ZERO)));
            if let Some(area) = area.filter(|area| area.grown(1.0).overlaps(view.viewport)) {
                let area = area.transformed(run.screen_matrix());
                [3.0, 4.0].into_iter().for_each(|margin| self.sketch.rect(area.grown(margin), CHANGED));
            }
        }
    }

    fn add(&mut self, shapes: &DebugLog, matrix: Affine2) {
        for &(from, to, color) in &shapes.lines {
            self.sketch.line(matrix.transform_point2(from), matrix.transform_point2(to), color);
        }
        shapes.labels.iter().for_each(|(at, words)| self.sketch.label(matrix.transform_point2(*at), words));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let pixel = canvas.size().x / canvas.window_size().x as f32;
        // From the middle of one pixel through the middle of another, so that no side of a box falls between two.
        let snap = |point: Vec2| ((point / pixel).floor() + 0.5) * pixel;
        for &(from, to, color) in self.sketch.lines.iter().filter(|(from, to, _)| (*from + *to).is_finite()) {
            let (from, to) = (snap(from), snap(to));
            let cap = (to - from).normalize_or(Vec2::X) * pixel / 2.0;
            let line = Shape::line(from - cap, to + cap, pixel, color);
            canvas.draw(&line.layer(Layer::Hud).z(UNDER_PANELS), Vec2::ZERO);
        }
        for (at, words) in self.sketch.labels.iter().filter(|(at, _)| at.is_finite()) {
            let text = Text::new(words).size(TEXT_SIZE).outline(1.0, Color::BLACK).centered();
            canvas.draw(&text.layer(Layer::Hud).z(UNDER_PANELS), *at);
        }
    }
}

fn color_of(collider: &DrawnCollider) -> Color {
    match (collider.is_static, collider.sensor) {
        (true, _) => ACCENT,
        (_, true) => Color::YELLOW,
        _ => Color::CYAN,
    }
}
