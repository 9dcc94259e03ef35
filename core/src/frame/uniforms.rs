//! What a batch gives its shader.

use glam::{Affine2, Vec2};

use super::texture::TextureKey;
use crate::glsl::source::FURTHER_TEXTURES;

/// How many `vec4`s the uniform array has.
pub const UNIFORM_VECTORS: usize = 12;

/// The parameter block that a shader and its CPU form share.
pub(crate) type Params = [[f32; 4]; 8];

/// A material's values. The first two vectors are its `params`, and the next four its uniforms.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inputs {
    pub params: Params,
    pub further: [TextureKey; FURTHER_TEXTURES],
    pub boxed: Option<Boxed>,
}

/// Marks a shape or a text, whose `uv` spans all its quads and whose colour is part of its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Boxed {
    pub is_additive: bool,
}

impl Inputs {
    /// `to_uv` starts from pixels.
    pub fn set_box(&mut self, boxed: Boxed, to_uv: Affine2, size: Vec2) {
        self.boxed = Some(boxed);
        self.params[6] = to_uv.matrix2.to_cols_array();
        self.params[7] = [to_uv.translation.x, to_uv.translation.y, size.x, size.y];
    }

    /// What [`set_box`](Self::set_box) was given.
    pub fn the_box(&self) -> Option<(Affine2, Vec2)> {
        let [across, down, shift, size]: [Vec2; 4] = bytemuck::cast([self.params[6], self.params[7]]);
        self.boxed.map(|_| (Affine2::from_cols(across, down, shift), size))
    }
}

impl Default for Inputs {
    fn default() -> Self {
        Self { params: Params::default(), further: [TextureKey::NONE; FURTHER_TEXTURES], boxed: None }
    }
}
