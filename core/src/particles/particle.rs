//! One particle.

use glam::Vec2;

use crate::assets::TextureId;
use crate::color::Color;
use crate::frame::blend::Blend;

/// One particle: a square, or an image, that fades linearly over its life.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// In units a second, each second.
    pub acceleration: Vec2,
    /// The seconds that it has left.
    pub lifetime: f32,
    /// The length of its side. The default is 4.
    pub size: f32,
    /// Its size at the end of its life, if that differs.
    pub end_size: Option<f32>,
    /// The default is white.
    pub color: Color,
    /// Its colour at the end of its life, if that differs.
    pub end_color: Option<Color>,
    /// An image to show instead of a plain square.
    pub texture: Option<TextureId>,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

impl Particle {
    /// A white square at rest.
    pub fn new(position: Vec2, lifetime: f32) -> Self {
        let velocity = Vec2::ZERO;
        let acceleration = Vec2::ZERO;
        Self {
            position,
            velocity,
            acceleration,
            lifetime,
            size: 4.0,
            end_size: None,
            color: Color::WHITE,
            end_color: None,
            texture: None,
            blend: Blend::Normal,
        }
    }

    crate::setters::setters! {
        velocity: Vec2 => velocity,
        acceleration: Vec2 => acceleration,
        size: f32 => size,
        end_size: f32 => Some(end_size),
        color: Color => color,
        end_color: Color => Some(end_color),
        texture: impl Into<TextureId> => Some(texture.into()),
        blend: Blend => blend,
    }
}
