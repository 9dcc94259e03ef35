//! A 2D game engine in which a game is a pure function of its seed and its inputs: state, pixels and
//! sound. So a whole game runs under `cargo test` with no window, and plays the same on every backend.
//!
//! Write a [`Scene`], put it in an [`Engine`], and hand that to [`launch`] with the backends from
//! `phosphor2d-miniquad` or `phosphor2d-sdl2`. Test it with a [`testing::Harness`].
//!
//! ```
//! use phosphor2d::prelude::*;
//! use phosphor2d::testing::Harness;
//!
//! #[derive(Clone, Debug)]
//! struct Follow;
//!
//! impl Scene for Follow {
//!     fn init(&mut self, cx: &mut Context) -> Result {
//!         cx.world.spawn((Transform::at(cx.resolution() / 2.0), Shape::circle(100.0, Color::GREEN)));
//!         Ok(())
//!     }
//!
//!     fn update(&mut self, cx: &mut Context) -> Result {
//!         for mut transform in cx.world.query::<&mut Transform>() {
//!             transform.position = cx.input.pointer();
//!         }
//!         Ok(())
//!     }
//! }
//!
//! fn game(_args: &Args) -> Result<Engine> {
//!     Ok(Engine::new(Config::new("Follow", 1280, 720), Follow))
//! }
//!
//! let mut play = Harness::new(game);
//! play.move_pointer(vec2(300.0, 200.0)).step(1);
//! assert_eq!(play.single::<Transform>().position, vec2(300.0, 200.0));
//! assert_eq!(play.screenshot().pixel(300, 200), Color::GREEN);
//! ```

// Each group imports only from itself and from the groups above it.

mod color;
mod diagnostics;
mod error;
mod files;
mod flags;
mod hash;
mod header;
pub mod math;
mod name;
mod paths;
mod random;
mod setters;
mod simd;
mod time;
mod tween;

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "documents")]
mod document;
pub mod ecs;
mod glsl;
mod image;
mod input;
mod save;
mod sheet;

mod frame;

mod assets;
mod audio;
mod cpu;
mod effects;
mod light;
mod text;
mod view;

mod canvas;

pub mod collision;
pub mod map;
mod particles;
mod scenery;
mod ui;

mod formats;
mod present;
mod replay;
mod scene;
mod sequence;

mod inspect;
mod simulation;

mod engine;

mod launcher;
pub mod testing;

pub use assets::clip::{Clip, Repeat};
pub use assets::loading::Loading;
pub use assets::slice::SpriteSlice;
pub use assets::source::{AssetFolder, AssetSource, EmbeddedAssets};
pub use assets::{Assets, TextureId};
pub use audio::command::{AudioCommand, Bus, SoundId, Voice};
pub use audio::playback::Playback;
pub use audio::state::Audio;
pub use canvas::commands::{DrawCommand, DrawKind};
pub use canvas::shape::Shape;
pub use canvas::sprite::{NineSlice, Sprite};
pub use canvas::{Canvas, Drawable};
pub use color::Color;
pub use diagnostics::Diagnostics;
pub use ecs::commands::Commands;
pub use ecs::entity::Entity;
pub use ecs::no_rewind::NoRewind;
pub use ecs::resources::Resources;
pub use ecs::services::Services;
pub use ecs::sync::{Interpolate, Registry, RenderSync, SyncContext, interpolate};
pub use ecs::world::World;
pub use effects::bloom::Bloom;
pub use effects::glitch::Glitch;
pub use effects::material::{Material, Uniform};
pub use effects::monitor::Monitor;
pub use effects::shader::{Shader, ShaderId};
pub use effects::{Effect, Effects};
pub use engine::Engine;
pub use engine::bot::Bot;
pub use engine::config::Config;
pub use engine::plugin::Plugin;
pub use engine::snapshot::Snapshot;
pub use engine::window_event::WindowEvent;
pub use error::{Error, Result};
pub use flags::{Args, Flag};
pub use frame::Filter;
pub use frame::blend::Blend;
pub use frame::fragment::Fragment;
pub use glam::{self, Affine2, IVec2, UVec2, Vec2, Vec4, ivec2, uvec2, vec2, vec4};
pub use hash::{StateHash, StateHasher};
pub use image::Image;
pub use input::action::Control;
pub use input::bindings::Bindings;
pub use input::button::{Button, Device, Key, MouseButton, PadAxis, PadButton};
pub use input::event::Event;
pub use input::gamepad::Gamepad;
pub use input::state::Input;
pub use input::stroke::Drag;
pub use input::touch::TouchControl;
pub use launcher::{Launcher, launch};
pub use light::{Glow, Light, Unlit};
pub use math::rect::{Rect, Region};
pub use math::transform::Transform;
pub use particles::emitter::Emitter;
pub use particles::particle::Particle;
pub use particles::pool::Particles;
pub use present::hidden::Hidden;
pub use random::{RandomRange, Rng};
pub use replay::Replay;
pub use save::access::Saves;
pub use save::data::SaveData;
pub use save::value::{FromSave, ToSave};
pub use scene::Scene;
pub use scene::context::Context;
pub use scene::copy::SceneCopy;
pub use scene::debug::DebugLog;
pub use scene::schedule::{FrameContext, FrameSystem, Schedule, TickSystem};
pub use scene::seats::{Seat, Seats};
pub use scene::stack::{Outcome, Scenes};
pub use scene::window::{Cursor, Window};
pub use scenery::animation::{Animation, AnimationEvent};
pub use scenery::background::ScrollingBackground;
pub use scenery::fleeting::{Lifetime, Velocity};
pub use scenery::occluder::Occluder;
pub use sequence::Sequence;
pub use simulation::hash::HashedTypes;
pub use text::{Align, FontId, Text};
pub use time::Time;
pub use tween::{Ease, Lerp, Timer, Tween};
pub use ui::builder::Ui;
pub use ui::hud::{Lives, Pips, Score, Wording};
pub use ui::menu::{Menu, MenuEvent, MenuItem, Widget};
pub use ui::node::UiContent;
pub use ui::style::{Anchor, Style};
pub use ui::theme::{Skin, Theme};
pub use view::camera::Camera;
pub use view::scaling::Scaling;
pub use view::{Layer, View};

/// What a backend is written against. A game needs none of it. See `docs/backends.md`.
pub mod backend {
    pub use crate::audio::AudioStream;
    pub use crate::cpu::CpuRenderer;
    pub use crate::frame::layout::{Attribute, AttributeFormat};
    pub use crate::frame::program::{Program, ProgramKey};
    pub use crate::frame::{
        Batch, Frame, NewTexture, Pass, Renderer, TextureKey, UNIFORM_VECTORS, Upload, read_gl_pixels,
    };
    pub use crate::input::claims::Claims;
    pub use crate::input::pad_numbers::PadNumbers;
    pub use crate::launcher::Backend;
    pub use crate::launcher::host::{Host, LogLevel};
    pub use crate::launcher::session::Session;
    pub use crate::launcher::speaker::Speaker;
    pub use crate::launcher::window_settings::WindowSettings;
    pub use crate::save::store::SaveStore;
    pub use crate::scene::window::WindowCommand;
}

/// What a plugin for online play is written against. A game needs none of it. See `docs/plugins.md`.
pub mod link {
    pub use crate::engine::online::link::{Link, LinkContext};
    pub use crate::simulation::Blueprint;
}

/// What most game code needs: `use phosphor2d::prelude::*`.
///
/// It gains none of the engine's newer types, which would clash with a game's own `Light` or `Platform` from another glob
/// import. Import those by name.
pub mod prelude {
    pub use crate::collision::{ALL_LAYERS, Body, Collider, ContactBegan, ContactEnded};
    pub use crate::ecs::Bundle;
    pub use crate::map::{MapColliders, MapView, TileMap};
    pub use crate::{
        Align, Animation, Args, Blend, Bloom, Bot, Button, Canvas, Clip, Color, Config, Context, Ease, Effect, Effects,
        Emitter, Engine, Entity, Error, Event, Filter, Glitch, Hidden, IVec2, Image, Key, Layer, Lives, Material, Menu,
        MenuEvent, Monitor, MouseButton, NineSlice, Outcome, PadAxis, PadButton, Particle, Particles, Pips, Rect,
        Region, Repeat, Result, Rng, SaveData, Scaling, Scene, Schedule, Score, ScrollingBackground, Shader, Shape,
        Sprite, StateHasher, Text, Timer, Transform, Tween, UVec2, Vec2, View, Voice, World, ivec2, math, state_hash,
        uvec2, vec2,
    };
}
