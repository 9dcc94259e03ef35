//! Recipes for particles.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::{Affine2, Vec2};

use super::particle::Particle;
use crate::assets::TextureId;
use crate::color::Color;
use crate::frame::blend::Blend;
use crate::random::Rng;

/// A recipe for particles, for [`Particles::burst`](crate::Particles::burst).
///
/// As a component beside a [`Transform`](crate::Transform), it also emits `rate` particles a second
/// from there: into its entity's own [`Particles`](crate::Particles) if it has some, and otherwise into the scene's.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let sparks = Emitter::new().speed(40.0..=160.0).colors(Color::YELLOW, Color::RED).blend(Blend::Additive);
/// assert_eq!(Particles::default().burst(&sparks, vec2(100.0, 100.0), 30), 30);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// Particles a second, as a component. The default is 0.
    pub rate: f32,
    /// The angle that they fly at, in radians. As a component, it turns with the entity.
    pub direction: f32,
    /// The width of the fan around that, in radians. The default is the whole circle.
    pub spread: f32,
    /// They start anywhere within this distance.
    pub radius: f32,
    /// In units a second. The default is 50 to 100.
    pub speed: RangeInclusive<f32>,
    /// In seconds. The default is 0.5 to 1.
    pub lifetime: RangeInclusive<f32>,
    /// In units a second, each second: gravity, or wind.
    pub acceleration: Vec2,
    /// The size at the start and at the end of a life. The default is 4 for both.
    pub sizes: [f32; 2],
    /// The colour at the start and at the end of a life. The default is white for both.
    pub colors: [Color; 2],
    /// An image to show instead of a plain square.
    pub texture: Option<TextureId>,
    /// How they are combined with what is behind them.
    pub blend: Blend,
    /// The part of a particle that the rate has not yet made whole.
    pub(super) owed: f64,
}

impl Emitter {
    /// White squares in all directions.
    pub fn new() -> Self {
        Self {
            rate: 0.0,
            direction: 0.0,
            spread: TAU,
            radius: 0.0,
            speed: 50.0..=100.0,
            lifetime: 0.5..=1.0,
            acceleration: Vec2::ZERO,
            sizes: [4.0; 2],
            colors: [Color::WHITE; 2],
            texture: None,
            blend: Blend::Normal,
            owed: 0.0,
        }
    }

    /// With `direction` and `spread` set.
    pub fn aim(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    /// With the size at the start and at the end of a life set.
    pub fn sizes(self, start: f32, end: f32) -> Self {
        Self { sizes: [start, end], ..self }
    }

    /// With the colour at the start and at the end of a life set.
    pub fn colors(self, start: Color, end: Color) -> Self {
        Self { colors: [start, end], ..self }
    }

    crate::setters::setters! {
        rate: f32 => rate,
        radius: f32 => radius,
        speed: RangeInclusive<f32> => speed,
        lifetime: RangeInclusive<f32> => lifetime,
        acceleration: Vec2 => acceleration,
        texture: impl Into<TextureId> => Some(texture.into()),
        blend: Blend => blend,
    }

    pub(super) fn particle(&self, matrix: Affine2, rng: &mut Rng) -> Particle {
        let heading = Vec2::from_angle(self.direction + self.spread * (rng.unit() - 0.5));
        let start = if self.radius > 0.0 { rng.direction() * self.radius * rng.unit().sqrt() } else { Vec2::ZERO };
        Particle {
            position: matrix.transform_point2(start),
            velocity: matrix.transform_vector2(heading).normalize_or_zero() * rng.range(self.speed.clone()),
            acceleration: self.acceleration,
            lifetime: rng.range(self.lifetime.clone()),
            size: self.sizes[0],
            end_size: Some(self.sizes[1]),
            color: self.colors[0],
            end_color: Some(self.colors[1]),
            texture: self.texture,
            blend: self.blend,
        }
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new()
    }
}
