//! Shaders, each with the form in which the CPU runs it.

use std::sync::Arc;

use super::blend::Blend;
use super::fragment::CpuShader;
use super::glsl;
use super::layout::{Attribute, Layout};
use super::light_quad;
use super::surface::FilterJob;
use crate::diagnostics::Diagnostics;
use crate::glsl::source::Source;

/// Names a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgramKey(pub(crate) u32);

impl ProgramKey {
    pub(crate) const SPRITE: Self = Self(0);
    /// The same for squares.
    pub(crate) const SQUARE: Self = Self(1);
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ProgramKind {
    Sprite,
    /// A sprite that is upright and textured, and needs no clamp or flash.
    PlainSprite,
    /// A sprite times the light that is in the second texture.
    LitSprite,
    /// Which way a sprite's pixels face, and how they glow.
    Surface,
    Light,
    Filter(fn(FilterJob)),
    Material(Option<CpuShader>),
    Effect(Option<CpuShader>),
}

/// A vertex and a fragment shader in GLSL ES 1.00.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) key: ProgramKey,
    pub(crate) name: String,
    pub(crate) source: Arc<Source>,
    pub(crate) cpu: ProgramKind,
    pub(crate) layout: Layout,
    pub(crate) blend: Blend,
}

impl Program {
    /// The name of the one per-vertex attribute, a `vec2`.
    pub const CORNER: &str = "a_corner";
    /// Its values.
    pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    /// The two triangles that every instance is drawn as.
    pub const INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];
    /// The name of the one uniform, an array of [`UNIFORM_VECTORS`](super::UNIFORM_VECTORS) `vec4`s.
    pub const UNIFORM: &str = "u";
    /// The names of the samplers, on texture units 0 and 1.
    pub const SAMPLERS: [&str; 2] = ["t0", "t1"];

    /// Its name from now on.
    pub fn key(&self) -> ProgramKey {
        self.key
    }

    /// The per-instance attributes, in order and with no padding.
    pub fn attributes(&self) -> &'static [Attribute] {
        self.layout.attributes()
    }

    /// The size of an instance in bytes.
    pub fn instance_bytes(&self) -> usize {
        self.layout.bytes()
    }

    /// Whether to blend with `ONE, ONE_MINUS_SRC_ALPHA`. Otherwise the output replaces the target.
    pub fn blends(&self) -> bool {
        !matches!(self.cpu, ProgramKind::Filter(_) | ProgramKind::Effect(_))
    }

    /// What replaces those factors, if it [`blends`](Self::blends): `DST_COLOR, ONE_MINUS_SRC_ALPHA` for
    /// [`Blend::Multiply`], and `ONE, ONE_MINUS_SRC_COLOR` for [`Blend::Screen`].
    pub fn blend(&self) -> Blend {
        self.blend
    }

    /// The names of its samplers from texture unit 0 on: [`SAMPLERS`](Self::SAMPLERS), and any that a game's shader adds.
    pub fn samplers(&self) -> &'static [&'static str] {
        &["t0", "t1", "p2d_t2", "p2d_t3", "p2d_t4"][..Self::SAMPLERS.len() + self.source.textures()]
    }

    pub(crate) fn report_failure(&self, diagnostics: &Diagnostics, replaces: bool, cause: &str) {
        let cause = cause.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        let fate = if replaces { "keeps its old source" } else { "is skipped" };
        diagnostics.report(format_args!("the shader {:?} {fate}: {cause}", self.name));
    }

    pub(super) fn vertex(&self) -> String {
        match self.layout {
            Layout::Light => light_quad::vertex(),
            _ if matches!(self.cpu, ProgramKind::PlainSprite) => glsl::plain_vertex(),
            layout => glsl::vertex(layout == Layout::Square),
        }
    }

    pub(super) fn fragment(&self, source: &Source) -> String {
        match self.cpu {
            ProgramKind::Sprite => glsl::sprite(false),
            ProgramKind::PlainSprite => glsl::PLAIN_FRAGMENT.to_owned(),
            ProgramKind::LitSprite => glsl::sprite(true),
            ProgramKind::Surface => glsl::surface(),
            ProgramKind::Light => light_quad::fragment(),
            ProgramKind::Filter(_) => glsl::filter(source),
            ProgramKind::Material(_) => glsl::material(source),
            ProgramKind::Effect(_) => glsl::effect(source),
        }
    }
}
