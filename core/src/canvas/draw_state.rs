//! The view, clip and material that draws are made with.

use glam::{Affine2, UVec2, Vec2};

use super::list::{BatchState, DrawList};
use super::rank::Section;
use crate::frame::Inputs;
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
    /// The same section, but for a pixel-art view, where it is that of its grid.
    pub draws_in: Section,
    pub state: u32,
    pub view: View,
    pub to_pixels: Affine2,
    /// The box around what can be seen, in this space.
    pub visible: Rect,
}

impl Projection {
    pub fn is_on_grid(&self) -> bool {
        self.draws_in != self.section
    }

    fn new(list: &mut DrawList, section: Section, draw_target: DrawTarget, view: View, clip: Option<Rect>) -> Self {
        let direct = Self::direct(list, section, draw_target, view, clip);
        if !view.pixel_art || !direct.visible.is_finite() {
            return direct;
        }
        // A clip limits what is drawn into the grid, so that all the draws of a view share one.
        let whole = Self::direct(list, section, draw_target, view, None);
        let Some(grid) = list.grid(section, view, whole.state, whole.visible) else { return direct };
        let (draws_in, to_pixels) = (grid.inner, Affine2::from_translation(-grid.origin));
        let visible = if clip.is_some() { direct.visible } else { direct.visible.grown(1.0) };
        let clip = Region::covering(visible.moved(-grid.origin));
        let state = list.add_state(BatchState { view: to_pixels, clip, ..list.state(direct.state).clone() });
        Self { draws_in, state, to_pixels, visible, ..direct }
    }

    fn direct(list: &mut DrawList, section: Section, draw_target: DrawTarget, view: View, clip: Option<Rect>) -> Self {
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
            inputs: Inputs::default(),
            glow: Some(0.0),
            direct: None,
            lent: None,
        });
        Self { section, draws_in: section, state, view, to_pixels, visible }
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

    /// This state for drawing straight to the target, behind the grid of a pixel-art view.
    pub fn off_grid(&self, list: &mut DrawList) -> Self {
        if !self.world.is_on_grid() {
            return *self;
        }
        Self {
            world: Projection::direct(list, self.world.section, self.draw_target, self.world.view, self.clip),
            ..*self
        }
    }

    /// The batch state for quads of `layer` that are given in the space of `matrix`.
    pub fn state_within(&self, list: &mut DrawList, layer: Layer, matrix: Affine2) -> u32 {
        let projection = self.projection(layer);
        list.add_state(BatchState { view: projection.to_pixels * matrix, ..list.state(projection.state).clone() })
    }

    pub fn projection_mut(&mut self, layer: Layer) -> &mut Projection {
        if layer == Layer::Hud { &mut self.hud } else { &mut self.world }
    }

    #[inline]
    pub fn projection(&self, layer: Layer) -> &Projection {
        if layer == Layer::Hud { &self.hud } else { &self.world }
    }
}
