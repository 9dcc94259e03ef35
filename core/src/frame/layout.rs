//! How instances lie in memory.

use super::light_quad::LightQuad;
use super::quad::{Quad, Square};

/// The type of an instance attribute. Integers reach the shader as floats, not normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeFormat {
    /// One `f32`.
    Float1,
    /// Two `f32`.
    Float2,
    /// Three `f32`.
    Float3,
    /// Four `f32`.
    Float4,
    /// Four `u16`.
    Short4,
    /// Four `u8`.
    Byte4,
}

/// One field of an instance.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// Its name in the vertex shader.
    pub name: &'static str,
    /// Its type.
    pub format: AttributeFormat,
    /// Its place in the instance, in bytes.
    pub offset: usize,
}

/// The kinds of instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Quad,
    Square,
    Light,
}

const QUAD_ATTRIBUTES: &[Attribute] = &[
    Attribute { name: "a_origin", format: AttributeFormat::Float2, offset: 0 },
    Attribute { name: "a_axes", format: AttributeFormat::Float4, offset: 8 },
    Attribute { name: "a_source", format: AttributeFormat::Short4, offset: 24 },
    Attribute { name: "a_tint", format: AttributeFormat::Byte4, offset: 32 },
    Attribute { name: "a_flash", format: AttributeFormat::Byte4, offset: 36 },
];
const SQUARE_ATTRIBUTES: &[Attribute] = &[
    Attribute { name: "a_center", format: AttributeFormat::Float2, offset: 0 },
    Attribute { name: "a_side", format: AttributeFormat::Float1, offset: 8 },
    Attribute { name: "a_tint", format: AttributeFormat::Byte4, offset: 12 },
];
const LIGHT_ATTRIBUTES: &[Attribute] = &[
    Attribute { name: "a_near", format: AttributeFormat::Float4, offset: 0 },
    Attribute { name: "a_far", format: AttributeFormat::Float4, offset: 16 },
    Attribute { name: "a_rising", format: AttributeFormat::Float4, offset: 32 },
    Attribute { name: "a_falling", format: AttributeFormat::Float4, offset: 48 },
    Attribute { name: "a_axes", format: AttributeFormat::Float4, offset: 64 },
    Attribute { name: "a_lamp", format: AttributeFormat::Float4, offset: 80 },
    Attribute { name: "a_color", format: AttributeFormat::Float4, offset: 96 },
    Attribute { name: "a_beam", format: AttributeFormat::Float3, offset: 112 },
    Attribute { name: "a_source", format: AttributeFormat::Short4, offset: 124 },
];

impl Layout {
    pub fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Quad => QUAD_ATTRIBUTES,
            Self::Square => SQUARE_ATTRIBUTES,
            Self::Light => LIGHT_ATTRIBUTES,
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Quad => size_of::<Quad>(),
            Self::Square => size_of::<Square>(),
            Self::Light => size_of::<LightQuad>(),
        }
    }
}
