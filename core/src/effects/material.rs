//! A shader with its values.

use std::fmt;

use glam::{Vec2, Vec3, Vec4};

use super::shader::ShaderId;
use crate::color::Color;
use crate::name::Name;

/// How many values a material can set by name.
pub(super) const MAX_NAMED: usize = 8;

/// A [`Shader`](crate::Shader) with its values. As a component, it colours the entity's sprite, shape, text, map,
/// background and particles.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let burning = Material::new("dissolve.glsl").with("amount", 0.4).with("edge", Color::ORANGE).with("noise", "noise.png");
/// ```
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The shader.
    pub shader: ShaderId,
    /// The shader's `params`.
    pub params: [f32; 8],
    pub(super) named: [Option<(Name, Value)>; MAX_NAMED],
    /// Whether a value has found no room.
    pub(super) is_overfull: bool,
}

impl Material {
    /// A material whose parameters are all 0.
    pub fn new(shader: impl Into<ShaderId>) -> Self {
        Self { shader: shader.into(), params: [0.0; 8], named: [None; MAX_NAMED], is_overfull: false }
    }

    /// With the first parameters set. More than eight do not compile.
    pub fn params<const N: usize>(mut self, values: [f32; N]) -> Self {
        const { assert!(N <= 8, "a material has eight parameters") };
        self.params[..N].copy_from_slice(&values);
        self
    }

    /// With a value [set](Self::set).
    pub fn with(mut self, name: &str, value: impl Into<Uniform>) -> Self {
        self.set(name, value);
        self
    }

    /// Sets the `uniform` that the shader declares by this name. A material holds eight. A ninth, a name that the
    /// shader lacks and a value of another type each leave a diagnostic.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) {
        let name = Name::new(name);
        match self.named.iter_mut().find(|slot| slot.is_none_or(|(known, _)| known == name)) {
            Some(slot) => *slot = Some((name, value.into().0)),
            None => self.is_overfull = true,
        }
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Material");
        fields.field("shader", &self.shader).field("params", &self.params);
        if self.named[0].is_some() {
            fields.field("named", &fmt::from_fn(|f| f.debug_map().entries(self.named.into_iter().flatten()).finish()));
        }
        fields.finish()
    }
}

/// The value of a shader's `uniform`: an `f32`, `i32`, `bool`, vector, [`Color`], or the name or id of a texture.
///
/// A colour is premultiplied as a `vec4`, and loses its alpha as a `vec3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform(pub(crate) Value);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f32),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Color(Color),
    Texture(Name),
}

impl Value {
    /// Fills `numbers`, and returns false if it does not have that many.
    pub(super) fn write(self, numbers: &mut [f32]) -> bool {
        let mut fill = |given: &[f32]| (given.len() == numbers.len()).then(|| numbers.copy_from_slice(given)).is_some();
        let share = |level: u8| f32::from(level) / 255.0;
        match self {
            Self::Number(number) => fill(&[number]),
            Self::Vec2(vector) => fill(&vector),
            Self::Vec3(vector) => fill(&vector),
            Self::Vec4(vector) => fill(&vector),
            Self::Color(color) => {
                fill(&color.premultiplied().map(share)) || fill(&[color.r, color.g, color.b].map(share))
            }
            Self::Texture(_) => false,
        }
    }
}

macro_rules! into_uniform {
    ($($name:ident: $kind:ty => $value:expr,)*) => {$(
        impl From<$kind> for Uniform {
            fn from($name: $kind) -> Self {
                Self($value)
            }
        }
    )*};
}
into_uniform! {
    number: f32 => Value::Number(number),
    number: i32 => Value::Number(number as f32),
    is_on: bool => Value::Number(is_on.into()),
    vector: Vec2 => Value::Vec2(vector.into()),
    vector: Vec3 => Value::Vec3(vector.into()),
    vector: Vec4 => Value::Vec4(vector.into()),
    color: Color => Value::Color(color),
    texture: &str => Value::Texture(Name::new(texture)),
}
