//! The view, clip and material that draws are made with.

use glam::{Affine2, UVec2, Vec2};

use super::list::{BatchState, DrawList, Section};
use crate::frame::Params;
use crate::frame::program::ProgramKey;
use crate::math::rect::{Rect, Region};
use crate::view::{Layer, View};

/// What is being drawn on: the screen, or a texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawTarget {
    /// In reference units.
    pub size: Vec2,
    pub pixels: UVec2,
}

/// How one space, the world's or the screen's, reaches the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub section: Section,
    pub state: u32,
    pub view: View,
    pub to_pixels: Affine2,
    /// The box around what can be seen, in this space.
    pub visible: Rect,
}

impl Projection {
    fn new(list: &mut DrawList, section: Section, draw_target: DrawTarget, view: View, clip: Option<Rect>) -> Self {
        let scale = draw_target.pixels.as_vec2() / draw_target.size;
        let to_pixels = Affine2::from_scale(scale) * view.matrix();
        let screen = Rect::from_corner(Vec2::ZERO, draw_target.size);
        let shown = screen.intersection(view.viewport).intersection(clip.unwrap_or(screen));
        let mut clip = Region::covering(Rect { min: shown.min * scale, max: shown.max * scale });
        let mut visible = clip.to_rect().transformed(to_pixels.inverse());
        if clip.is_empty() || !visible.is_finite() {
            clip = Region::default();
            visible = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        }
        let state = list.add_state(BatchState {
            view: to_pixels,
            clip,
            program: ProgramKey::SPRITE,
            params: [0.0; 8],
            direct: None,
        });
        Self { section, state, view, to_pixels, visible }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawState {
    pub draw_target: DrawTarget,
    pub world: Projection,
    pub hud: Projection,
    pub clip: Option<Rect>,
    /// For each layer, whether it is sorted by y.
    pub y_sorted: [bool; 3],
}

impl DrawState {
    /// `sections` are those of the world's layers and of the Hud layer.
    pub fn new(
        list: &mut DrawList,
        sections: [Section; 2],
        draw_target: DrawTarget,
        view: View,
        clip: Option<Rect>,
    ) -> Self {
        let world = Projection::new(list, sections[0], draw_target, view, clip);
        let hud = Projection::new(list, sections[1], draw_target, View::screen(draw_target.size), clip);
        Self { draw_target, world, hud, clip, y_sorted: [false; 3] }
    }

    /// This state with the world's section, the view and the clip replaced.
    pub fn changed(&self, list: &mut DrawList, section: Section, view: View, clip: Option<Rect>) -> Self {
        Self { y_sorted: self.y_sorted, ..Self::new(list, [section, self.hud.section], self.draw_target, view, clip) }
    }

    /// This state with a material, for drawing in `layer`.
    pub fn with_program(mut self, list: &mut DrawList, layer: Layer, program: ProgramKey, params: Params) -> Self {
        let projection = if layer == Layer::Hud { &mut self.hud } else { &mut self.world };
        let params: [f32; 8] = bytemuck::cast([params[0], params[1]]);
        projection.state = list.add_state(BatchState { program, params, ..list.state(projection.state).clone() });
        self
    }

    /// The batch state for quads of `layer` that are given in the space of `matrix`.
    #[cfg(feature = "tiled")]
    pub fn state_within(&self, list: &mut DrawList, layer: Layer, matrix: Affine2) -> u32 {
        let projection = self.projection(layer);
        list.add_state(BatchState { view: projection.to_pixels * matrix, ..list.state(projection.state).clone() })
    }

    #[inline]
    pub fn projection(&self, layer: Layer) -> &Projection {
        if layer == Layer::Hud { &self.hud } else { &self.world }
    }
}
