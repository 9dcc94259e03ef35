//! Gathers the lights that reach a view.

use glam::{Affine2, Vec2, Vec3};

use super::shown::{Shown, ShownShape};
use crate::canvas::commands::DrawKind;
use crate::canvas::draw_state::{DrawState, Projection};
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::frame::TextureKey;
use crate::light::beam::Beam;
use crate::light::{Kind, Light};
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// The most lights that can be in sight in one frame, counting each once for every view.
const MAX_LIGHTS: usize = 10_000;

impl QuadWriter<'_> {
    pub(crate) fn light(&mut self, draw_state: &DrawState, light: &Light, matrix: Affine2, origin: DrawOrigin) {
        if !light.is_finite() || !matrix.is_finite() {
            return self
                .frame
                .diagnostics
                .report("a light is skipped: its transform or one of its numbers is not finite");
        }
        let Some(bounds) = self.light_in(&draw_state.world, light, matrix) else { return };
        // What a pixel-art view draws off its grid is lit too.
        if draw_state.world.is_on_grid() {
            let off_grid = draw_state.off_grid(self.list);
            self.light_in(&off_grid.world, light, matrix);
        }
        if self.list.commands.is_some() {
            let place = (Layer::Game, i32::MAX);
            let item = self.item(draw_state, place, f32::INFINITY, origin);
            self.record(item, &draw_state.world, place, bounds, origin, || DrawKind::Light { color: light.color });
        }
    }

    /// Returns the box around what it lights, unless it is out of sight.
    fn light_in(&mut self, projection: &Projection, light: &Light, matrix: Affine2) -> Option<Rect> {
        let Projection { draws_in: section, to_pixels, visible, .. } = *projection;
        let clip = Some(self.list.state(projection.state).clip).filter(|clip| !clip.is_empty())?;
        if light.kind == Kind::Ambient {
            self.list.lights.shown.push(Shown { section, clip, shape: ShownShape::Ambient(light.strength()) });
            return Some(visible);
        }
        let (texture, image) = match light.kind {
            Kind::Image(id) => self.texels(&id, None)?,
            _ => (TextureKey::NONE, Region::default()),
        };
        let mut space = light.space(matrix, (!image.is_empty()).then(|| image.size().as_vec2()))?;
        let mut bounds = Rect::from_center(Vec2::ZERO, Vec2::splat(2.0)).transformed(space);
        if light.kind == Kind::Directional {
            // It has no place of its own, and numbers near the view keep their precision.
            space.translation = visible.center();
            bounds = visible;
        }
        if !bounds.overlaps(visible) || light.strength() == Vec3::ZERO {
            return None;
        }
        let lights = &mut self.list.lights;
        if lights.beams == MAX_LIGHTS {
            self.frame.diagnostics.report(format_args!("some lights are skipped: more than {MAX_LIGHTS} are in sight"));
            return None;
        }
        lights.beams += 1;
        let beam = Beam { light: *light, space, to_pixels, visible, image, outlines: 0..0 };
        lights.shown.push(Shown { section, clip, shape: ShownShape::Beam(beam, texture) });
        Some(bounds)
    }
}
