//! What changes a draw's program or its uniforms: materials, blends, and how it takes light.

use glam::{Affine2, Vec2};

use super::atlas::Atlas;
use super::draw_state::DrawState;
use super::list::{BatchState, Item};
use super::quad_writer::QuadWriter;
use crate::assets::{Assets, TextureId};
use crate::effects::material::Material;
use crate::effects::programs::{Job, MaterialAssets};
use crate::effects::shader::{Shader, ShaderId};
use crate::frame::blend::Blend;
use crate::frame::layout::Layout;
use crate::frame::program::ProgramKey;
use crate::frame::{Boxed, Frame, TextureKey};
use crate::light::Glow;
use crate::math::rect::Rect;
use crate::name::Name;
use crate::view::Layer;

/// What an entity or a canvas says of how its draws look.
#[derive(Clone, Copy)]
pub(crate) struct Styling<'a> {
    pub material: Option<&'a Material>,
    /// The least light that it gets. None takes no light at all.
    pub glow: Option<f32>,
}

impl<'a> Styling<'a> {
    pub fn new(material: Option<&'a Material>, is_unlit: bool, glow: Option<&Glow>) -> Self {
        Self { material, glow: (!is_unlit).then(|| glow.map_or(0.0, |glow| glow.0)) }
    }
}

pub(super) struct AtlasAssets<'a> {
    pub assets: &'a Assets,
    pub atlas: &'a mut Atlas,
    /// The texture that is being drawn into.
    pub target: Option<TextureId>,
}

impl MaterialAssets for AtlasAssets<'_> {
    fn shader(&self, id: ShaderId) -> Option<(&str, &Shader, u64)> {
        self.assets.shader(id)
    }

    fn texture(&mut self, frame: &mut Frame, name: Name) -> Result<TextureKey, &'static str> {
        if self.target == Some(TextureId(name)) {
            return Err("it cannot be drawn into itself");
        }
        self.atlas.whole(TextureId(name), self.assets, frame).ok_or("it is not loaded")
    }
}

impl QuadWriter<'_> {
    /// `draw_state` for drawing in `layer` with a styling. A material whose shader is missing changes nothing.
    #[inline]
    pub fn styled(&mut self, draw_state: &DrawState, layer: Layer, styling: Styling) -> DrawState {
        if styling.material.is_none() && styling.glow == Some(0.0) {
            return *draw_state;
        }
        let mut styled = *draw_state;
        let projection = styled.projection_mut(layer);
        let mut state = self.list.state(projection.state).clone();
        state.glow = state.glow.and(styling.glow).map(|glow| if glow > 0.0 { glow.min(2.0) } else { 0.0 });
        let mut assets = AtlasAssets { assets: self.assets, atlas: self.atlas, target: self.target };
        if let Some(material) = styling.material
            && let job = Job::Material(material.shader, Blend::Normal)
            && let Some((program, inputs)) = self.programs.with_material(self.frame, job, material, &mut assets)
        {
            state = BatchState { program, inputs, ..state };
        }
        projection.state = self.list.add_state(state);
        styled
    }

    pub fn has_material(&self, item: Item) -> bool {
        let program = self.list.state(item.state).program;
        program != ProgramKey::SPRITE && matches!(self.programs.job(program), Job::Material(..))
    }

    /// `item` with the program that a blend needs. Its tint must be the blend's too.
    #[inline]
    pub fn blended(&mut self, item: Item, blend: Blend) -> Item {
        if !blend.needs_program() {
            return item;
        }
        let state = self.list.state(item.state).clone();
        let program = match self.programs.job(state.program) {
            Job::Material(id, _) if let Some(shader) = self.assets.shader(id) => {
                self.programs.custom(self.frame, Job::Material(id, blend), shader)
            }
            _ => self.programs.plain(self.frame, Job::Sprite(Layout::Quad, blend)),
        };
        Item { state: self.list.add_state(BatchState { program, glow: None, ..state }), ..item }
    }

    /// `item`, which has a material, with a `uv` that spans `area` through `matrix`, and this `size`.
    pub fn boxed(&mut self, item: Item, area: Rect, matrix: Affine2, size: Vec2, is_additive: bool) -> Item {
        let mut state = self.list.state(item.state).clone();
        let from_uv = Affine2::from_translation(area.min) * Affine2::from_scale(area.size());
        let to_uv = Some((state.view * matrix * from_uv).inverse()).filter(Affine2::is_finite).unwrap_or(Affine2::ZERO);
        state.inputs.set_box(Boxed { is_additive }, to_uv, size);
        state.glow = state.glow.filter(|_| !is_additive);
        Item { state: self.list.add_state(state), ..item }
    }
}
