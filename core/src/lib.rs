//! A 2D game engine in which a game is a pure function of its seed and its inputs.

mod color;
mod diagnostics;
pub mod ecs;
mod error;
mod files;
mod hash;
mod image;
mod input;
pub mod math;
mod name;
mod random;
mod time;

pub use color::Color;
pub use diagnostics::Diagnostics;
pub use ecs::commands::Commands;
pub use ecs::no_rewind::NoRewind;
pub use ecs::resources::Resources;
pub use ecs::services::Services;
pub use ecs::sync::{Interpolate, Registry, RenderSync, SyncContext, interpolate};
pub use ecs::world::{Entity, World};
pub use error::{Error, Result};
pub use glam::{self, Affine2, IVec2, UVec2, Vec2, Vec4, ivec2, uvec2, vec2, vec4};
pub use hash::{StateHash, StateHasher};
pub use image::Image;
pub use input::action::Control;
pub use input::button::{Button, Key, MouseButton, PadAxis, PadButton};
pub use input::event::Event;
pub use input::state::{Gamepad, Input};
pub use math::rect::{Rect, Region};
pub use math::transform::Transform;
pub use random::{RandomRange, Rng};
pub use time::Time;

/// What nearly every game file needs.
pub mod prelude {
    pub use crate::{Color, Entity, Error, Event, Key, Rect, Result, Transform, Vec2, World, vec2};
}
