//! Puts the picture of a pixel-art view on the screen.
//!
//! Such a view is drawn into a texture of its own, its *grid*, one unit to a pixel and from a whole position. So all
//! that stands still in it stays in step. The grid is then enlarged, and shifted by what is left of the view's position.

use std::sync::LazyLock;

use glam::{Affine2, UVec2, Vec2};

use super::list::{BatchState, DrawList, Item, PixelGrid};
use super::rank::{DrawStep, Rank, Section};
use crate::effects::programs::{Job, Programs};
use crate::effects::shader::{Shader, ShaderId};
use crate::frame::blend::Blend;
use crate::frame::quad::Quad;
use crate::frame::{Filter, Frame, TextureKey};
use crate::image::Image;
use crate::math::rect::{Rect, Region};
use crate::view::{Layer, View};

const NAME: &str = "pixel grid";
/// The sides of a grid are multiples of this, so that a zoom needs a new texture only now and then.
const SIZE_STEP: u32 = 64;

/// Where texels do not cover whole pixels, they would be of uneven sizes. This blends only the pixels on their borders.
static SHARP: LazyLock<Shader> = LazyLock::new(|| {
    let glsl = "
vec4 shade(vec2 uv) {
    vec2 border = floor(uv * size + 0.5);
    return source((border + clamp((uv * size - border) * vec2(params[0], params[1]), -0.5, 0.5)) / size);
}";
    Shader::new(glsl).with_cpu(|pixel| {
        let border = (pixel.uv * pixel.size + 0.5).floor();
        let past = (pixel.uv * pixel.size - border) * Vec2::from_slice(&pixel.params);
        pixel.source((border + past.clamp(Vec2::splat(-0.5), Vec2::splat(0.5))) / pixel.size)
    })
});

impl DrawList {
    /// The grid for a view that has the batch state `state` and shows `visible`. There is none in a texture, in a frame
    /// that is only inspected, or where a unit is smaller than a pixel.
    pub(super) fn grid(&mut self, outer: Section, view: View, state: u32, visible: Rect) -> Option<PixelGrid> {
        if let Some(known) = self.grids.iter().find(|grid| (grid.outer, grid.view) == (outer, view)) {
            return Some(known.clone());
        }
        let mut shown = self.state(state).clone();
        let scale = shown.view.matrix2.x_axis.length().min(shown.view.matrix2.y_axis.length());
        // A pixel more on each side, and two for rounding at both ends.
        let size = (visible.size() + 4.0).as_uvec2();
        let rank = self.rank_of(outer);
        if scale < 0.999
            || size.max_element() > Image::MAX_SIDE
            || rank.phase != DrawStep::Scene
            || self.commands.is_some()
        {
            return None;
        }
        shown.view.translation = (shown.view.translation + 0.5).floor();
        let inner = self.add_section(Rank {
            phase: DrawStep::PixelGrid(self.grids.len() as u32),
            part: Rank::FIRST_VIEW,
            ..rank
        });
        let size = size.map(|side| side.next_multiple_of(SIZE_STEP));
        Some(
            self.grids
                .push_mut(PixelGrid { view, outer, inner, shown, origin: visible.min.floor() - 1.0, size })
                .clone(),
        )
    }
}

impl PixelGrid {
    /// How its texture must be sampled.
    pub(super) fn filter(&self) -> Filter {
        let [across, skew_y, skew_x, down] = self.shown.view.matrix2.to_cols_array();
        let is_whole = [skew_x, skew_y] == [0.0; 2] && [across, down].iter().all(|scale| scale.fract() == 0.0);
        if is_whole { Filter::Nearest } else { Filter::Linear }
    }

    /// Draws `texture`, which will hold the grid, in front of the view's Background layer.
    pub(super) fn show(&self, texture: TextureKey, list: &mut DrawList, frame: &mut Frame, programs: &mut Programs) {
        // The quad is in the grid's own pixels, which keep their precision far from the world's origin.
        let view = self.shown.view * Affine2::from_translation(self.origin);
        let mut state = BatchState { view, glow: None, ..self.shown.clone() };
        if self.filter() == Filter::Linear {
            let job = Job::Material(ShaderId::new(NAME), Blend::Normal);
            state.program = programs.custom(frame, job, (NAME, &SHARP, 0));
            state.inputs.params[0] = [view.matrix2.x_axis.length(), view.matrix2.y_axis.length(), 0.0, 0.0];
        }
        let band = list.band(self.outer, Layer::Background, i32::MAX);
        let item = Item { band, order: u32::MAX, serial: u32::MAX, state: list.add_state(state), texture };
        let area = Rect::from_corner(Vec2::ZERO, self.size.as_vec2());
        list.push(
            item,
            Quad::from_rect(area, Affine2::IDENTITY, Region::from_corner(UVec2::ZERO, self.size), [255; 4]),
        );
    }
}
