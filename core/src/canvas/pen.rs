//! The view, clip and material that draws are made with.

use glam::{Affine2, UVec2, Vec2};

use super::list::{DrawList, Section, State};
use crate::frame::Params;
use crate::frame::program::ProgramKey;
use crate::math::rect::{Rect, Region};
use crate::view::{Layer, View};

/// What is being drawn on: the screen, or a texture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    /// In reference units.
    pub size: Vec2,
    pub pixels: UVec2,
}

/// How one space, the world's or the screen's, reaches the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub section: Section,
    pub state: u32,
    pub view: View,
    pub to_pixels: Affine2,
    /// The box around what can be seen, in this space.
    pub visible: Rect,
}

impl Lens {
    fn new(list: &mut DrawList, section: Section, sheet: Sheet, view: View, clip: Option<Rect>) -> Self {
        let scale: Vec2 = sheet.pixels.as_vec2() / sheet.size;
        let to_pixels: Affine2 = Affine2::from_scale(scale) * view.matrix();
        let screen = Rect::from_corner(Vec2::ZERO, sheet.size);
        let shown: Rect = screen.intersection(view.viewport).intersection(clip.unwrap_or(screen));
        let mut clip = Region::covering(Rect { min: shown.min * scale, max: shown.max * scale });
        let mut visible: Rect = clip.to_rect().transformed(to_pixels.inverse());
        if clip.is_empty() || !visible.is_finite() {
            (clip, visible) = (Region::default(), Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY });
        }
        let state: u32 = list.add_state(State {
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
pub(crate) struct Pen {
    pub sheet: Sheet,
    pub world: Lens,
    pub hud: Lens,
    pub clip: Option<Rect>,
    /// For each layer, whether it is sorted by y.
    pub y_sorted: [bool; 3],
}

impl Pen {
    /// `sections` are those of the world's layers and of the Hud layer.
    pub fn new(list: &mut DrawList, sections: [Section; 2], sheet: Sheet, view: View, clip: Option<Rect>) -> Self {
        let world = Lens::new(list, sections[0], sheet, view, clip);
        let hud = Lens::new(list, sections[1], sheet, View::screen(sheet.size), clip);
        Self { sheet, world, hud, clip, y_sorted: [false; 3] }
    }

    /// This pen with the world's section, the view and the clip replaced.
    pub fn changed(&self, list: &mut DrawList, section: Section, view: View, clip: Option<Rect>) -> Self {
        Self { y_sorted: self.y_sorted, ..Self::new(list, [section, self.hud.section], self.sheet, view, clip) }
    }

    /// This pen with a material, for drawing in `layer`.
    pub fn with_program(mut self, list: &mut DrawList, layer: Layer, program: ProgramKey, params: Params) -> Self {
        let lens: &mut Lens = if layer == Layer::Hud { &mut self.hud } else { &mut self.world };
        let params: [f32; 8] = bytemuck::cast([params[0], params[1]]);
        lens.state = list.add_state(State { program, params, ..list.state(lens.state).clone() });
        self
    }

    /// The state for quads of `layer` that are given in the space of `matrix`.
    #[cfg(feature = "tiled")]
    pub fn state_within(&self, list: &mut DrawList, layer: Layer, matrix: Affine2) -> u32 {
        let lens: &Lens = self.lens(layer);
        list.add_state(State { view: lens.to_pixels * matrix, ..list.state(lens.state).clone() })
    }

    #[inline]
    pub fn lens(&self, layer: Layer) -> &Lens {
        if layer == Layer::Hud { &self.hud } else { &self.world }
    }
}
