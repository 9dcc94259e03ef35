//! What was drawn, in a form that tests can read.

use crate::assets::TextureId;
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// One thing in the picture. What is hidden, skipped or outside its view has no command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCommand {
    /// What it is.
    pub kind: DrawKind,
    /// Its layer.
    pub layer: Layer,
    /// Its z-index.
    pub z: i32,
    /// The entity that it comes from, unless a scene drew it directly.
    pub entity: Option<Entity>,
    /// The box around it on the screen, in reference units.
    pub bounds: Rect,
}

/// What a [`DrawCommand`] draws.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DrawKind {
    /// A [`Sprite`](crate::Sprite).
    #[non_exhaustive]
    Sprite {
        /// Its image.
        texture: TextureId,
        /// The part that is shown.
        source: Option<Region>,
    },
    /// A [`Shape`](crate::Shape), or a fill.
    #[non_exhaustive]
    Shape {
        /// Its colour.
        color: Color,
    },
    /// A [`Text`](crate::Text).
    #[non_exhaustive]
    Text {
        /// What it says.
        content: String,
        /// Its colour.
        color: Color,
    },
    /// One pip of a [`Lives`](crate::Lives) display.
    #[non_exhaustive]
    Pip {
        /// Whether it stands for a life that is left.
        lit: bool,
        /// Its colour.
        color: Color,
    },
    /// A pool of [`Particles`](crate::Particles).
    #[non_exhaustive]
    Particles {
        /// How many there are.
        count: usize,
    },
    /// A [`ScrollingBackground`](crate::ScrollingBackground).
    #[non_exhaustive]
    Background {
        /// Its image.
        texture: TextureId,
    },
    /// A layer of a tile map.
    #[non_exhaustive]
    MapLayer {
        /// The layer's name.
        name: String,
    },
    /// A [`Light`](crate::Light). Its bounds are the box around what it can reach.
    #[non_exhaustive]
    Light {
        /// Its colour.
        color: Color,
    },
}
