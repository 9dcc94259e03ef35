//! Lights, and the geometry of their shadows.
//!
//! `scenery/occluder.rs` gathers what casts them, `canvas/lighting` turns them into light maps, `frame/light_quad.rs` and
//! `cpu/light.rs` shade those, and `present/brightness.rs` answers `World::light_at`.

pub(crate) mod beam;
mod clusters;
mod envelope;
pub(crate) mod outlines;

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2, Vec3, vec2};

use crate::assets::TextureId;
use crate::color::Color;
use crate::frame::light_quad::LightQuad;
use crate::math;

/// The share of a cone, from its middle out, that has its full strength.
const CONE_CORE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Ambient,
    Point,
    Directional,
    Image(TextureId),
}

/// A source of light: a component beside a [`Transform`](crate::Transform), which moves, turns and scales it, or
/// something to [`draw`](crate::Canvas::draw).
///
/// Lights add up, and multiply the colours of everything outside the Hud layer, up to twice their brightness. A scene
/// with no [ambient](Self::ambient) light is as bright as without lights, so there they only brighten.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::{Light, Occluder};
/// # let mut world = World::new();
/// world.spawn((Light::ambient(Color::hex(0x202040)),));
/// world.spawn((Transform::xy(100.0, 80.0), Light::point(Color::ORANGE, 120.0).softness(4.0)));
/// world.spawn((Transform::xy(140.0, 80.0), Shape::circle(10.0, Color::GRAY), Occluder::new()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub(crate) kind: Kind,
    /// Its colour. Alpha dims it.
    pub color: Color,
    /// Multiplies the colour. The default is 1.
    pub intensity: f32,
    /// How far it reaches. For a directional light, it is how far away an occluder can be.
    pub range: f32,
    /// How early it fades. At 0 it has half its strength at 54% of its range, and at the default of 4, at 36%.
    pub falloff: f32,
    /// Where it points, in radians clockwise from the x axis of its transform.
    pub angle: f32,
    /// How wide a cone is, in radians.
    pub spread: f32,
    /// Whether [`Occluder`](crate::Occluder)s stop it. The default is true.
    pub shadows: bool,
    /// The size of the lamp, which blurs the edges of shadows. The default, 0, gives hard ones. For a directional
    /// light, it is the width of an edge 100 units behind its occluder.
    pub softness: f32,
    /// How far it hangs in front of the picture, in ranges. The lower, the more normal maps stand out. The default
    /// is 0.25.
    pub height: f32,
}

impl Light {
    /// The light that is everywhere, in shadows too. It needs no transform.
    pub fn ambient(color: Color) -> Self {
        Self { kind: Kind::Ambient, ..Self::point(color, 1.0) }
    }

    /// A light that shines all round.
    pub fn point(color: Color, range: f32) -> Self {
        Self {
            kind: Kind::Point,
            color,
            intensity: 1.0,
            range,
            falloff: 4.0,
            angle: 0.0,
            spread: TAU,
            shadows: true,
            softness: 0.0,
            height: 0.25,
        }
    }

    /// A light that shines along its x axis, `spread` radians wide.
    pub fn cone(color: Color, range: f32, spread: f32) -> Self {
        Self { spread, ..Self::point(color, range) }
    }

    /// Parallel rays that never fade, such as the sun's, which travel at `angle`. It needs no transform.
    pub fn directional(color: Color, angle: f32) -> Self {
        Self { kind: Kind::Directional, angle, height: 1.0, ..Self::point(color, 2000.0) }
    }

    /// A light with the colours of an image, whose longer side spans twice the range. It has no falloff by default.
    pub fn image(texture: impl Into<TextureId>, range: f32) -> Self {
        Self { kind: Kind::Image(texture.into()), falloff: 0.0, ..Self::point(Color::WHITE, range) }
    }

    crate::setters::setters! {
        color: Color => color,
        intensity: f32 => intensity,
        range: f32 => range,
        falloff: f32 => falloff,
        angle: f32 => angle,
        shadows: bool => shadows,
        softness: f32 => softness,
        height: f32 => height,
    }

    /// Whether it shines with no transform.
    pub(crate) fn is_everywhere(&self) -> bool {
        matches!(self.kind, Kind::Ambient | Kind::Directional)
    }

    pub(crate) fn is_finite(&self) -> bool {
        let Self { intensity, range, falloff, angle, spread, softness, height, .. } = *self;
        [intensity, range, falloff, angle, spread, softness, height].iter().all(|number| number.is_finite())
    }

    /// 1 is full light.
    pub(crate) fn strength(&self) -> Vec3 {
        let Color { r, g, b, a } = self.color;
        Vec3::new(r.into(), g.into(), b.into()) / 255.0 * (f32::from(a) / 255.0 * self.intensity.clamp(0.0, 1e6))
    }

    /// From its own space, in which its range is 1, to the world. None if it has no area.
    pub(crate) fn space(&self, transform: Affine2, image: Option<Vec2>) -> Option<Affine2> {
        let scale = image.map_or(Vec2::ONE, |size| size / size.max_element()) * self.range.max(0.0);
        let (sine, cosine) = math::fast_sin_cos(self.angle);
        let own = Affine2::from_cols(vec2(cosine, sine) * scale.x, vec2(-sine, cosine) * scale.y, Vec2::ZERO);
        Some(transform * own).filter(|space| space.matrix2.determinant().is_normal())
    }

    /// As [`LightQuad::cone`].
    pub(crate) fn cone_edge(&self) -> [f32; 2] {
        if self.spread >= TAU {
            return LightQuad::NO_CONE;
        }
        let half = (self.spread / 2.0).clamp(0.0, PI);
        [math::cos(half), 1.0 / (math::cos(half * CONE_CORE) - math::cos(half)).max(1e-6)]
    }

    /// The share of its strength that is left at a point of its own space, but for its image and shadows.
    pub(crate) fn share_at(&self, point: Vec2) -> f32 {
        let square = point.length_squared();
        let rim = match self.kind {
            Kind::Ambient | Kind::Directional => return 1.0,
            Kind::Point => (1.0 - square).max(0.0),
            Kind::Image(_) => f32::from(point.abs().max_element() < 1.0),
        };
        let [edge, steepness] = self.cone_edge();
        let in_cone = ((point.normalize_or(Vec2::X).x - edge) * steepness).clamp(0.0, 1.0);
        rim * rim / (1.0 + self.falloff.max(0.0) * square) * in_cone
    }
}

/// A component that keeps its entity's colours as they are, whatever the light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unlit;

/// A component that makes its entity shine by itself: the least light that it gets, from 0 to 2. Lights still
/// brighten it beyond that. For parts of an image, see [`Assets::set_glow_map`](crate::Assets::set_glow_map).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glow(pub f32);
