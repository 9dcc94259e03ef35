//! Score, lives and pips.

use std::fmt::Write;

use glam::{Affine2, Vec2, vec2};

use crate::canvas::commands::DrawKind;
use crate::canvas::draw_state::DrawState;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::color::Color;
use crate::ecs::table::Table;
use crate::ecs::world::World;
use crate::frame::quad::Quad;
use crate::math::rect::{Rect, Region};
use crate::math::transform::Transform;
use crate::text::Text;
use crate::view::Layer;

/// The most pips that one display draws.
const MAX_PIPS: u32 = 100;

/// A component that makes its entity's [`Text`] say `Score: <value>`, in the Hud layer.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// world.spawn((Transform::xy(16.0, 8.0), Text::default(), Score(0)));
/// world.spawn((Transform::xy(16.0, 40.0), Text::default(), Lives::new(3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(pub i64);

/// A component that makes its entity's [`Text`] say `Lives: <current>/<max>`, in the Hud layer, with a
/// row of up to 100 [`Pips`] beneath. Beside a [`Score`] it shows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lives {
    /// How many are left.
    pub current: u32,
    /// How many there can be.
    pub max: u32,
}

impl Lives {
    /// `count` lives out of `count`.
    pub fn new(count: u32) -> Self {
        Self { current: count, max: count }
    }
}

crate::state_hash!(Score(value));
crate::state_hash!(Lives { current, max });

/// A component that gives its entity's [`Score`] or [`Lives`] other words. `{score}`, `{current}` and `{max}` stand
/// for the numbers, and all else is plain text.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::Wording;
/// # let mut world = World::new();
/// world.spawn((Transform::xy(16.0, 8.0), Text::default(), Score(0), Wording::new("{score} Punkte")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording(String);

impl Wording {
    /// These words.
    pub fn new(words: impl Into<String>) -> Self {
        Self(words.into())
    }
}

/// A component that changes how the pips of its entity's [`Lives`] look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pips {
    /// The size of one pip. The default is 10×10.
    pub size: Vec2,
    /// The space between pips, and between them and the text. The default is 4.
    pub gap: f32,
    /// The colour of a life that is left. The default is (220, 60, 60).
    pub lit: Color,
    /// The colour of a life that is lost.
    pub dim: Color,
}

impl Pips {
    crate::setters::setters! {
        size: Vec2 => size,
        gap: f32 => gap,
        lit: Color => lit,
        dim: Color => dim,
    }
}

impl Default for Pips {
    fn default() -> Self {
        Self { size: Vec2::splat(10.0), gap: 4.0, lit: Color::rgb(220, 60, 60), dim: Color::rgb(70, 35, 40) }
    }
}

/// Writes scores and lives into their texts. A text that is already right is not marked as changed.
pub(crate) fn update(world: &mut World, line: &mut String) {
    let shown = world.query::<(&mut Text, Option<&Score>, Option<&Lives>, Option<&Wording>)>().with::<Transform>();
    for (mut text, score, lives, wording) in shown {
        let words = |usual: &'static str| wording.map_or(usual, |wording| &wording.0);
        match (score, lives) {
            (Some(&Score(value)), _) => word(line, words("Score: {score}"), &[("{score}", value)]),
            (None, Some(lives)) => {
                let numbers = [("{current}", lives.current.into()), ("{max}", lives.max.into())];
                word(line, words("Lives: {current}/{max}"), &numbers);
            }
            (None, None) => continue,
        }
        if text.content != *line {
            text.content.clone_from(line);
        }
    }
}

/// Makes `line` say `words`, with each number in place of its name. It allocates nothing once `line` has the room.
fn word(line: &mut String, mut words: &str, numbers: &[(&str, i64)]) {
    line.clear();
    while let Some(brace) = words.find('{') {
        let (before, rest) = words.split_at(brace);
        let known = numbers.iter().find(|(name, _)| rest.starts_with(name));
        let _ = match known {
            Some((_, number)) => write!(line, "{before}{number}"),
            None => write!(line, "{before}{{"),
        };
        words = &rest[known.map_or(1, |(name, _)| name.len())..];
    }
    line.push_str(words);
}

pub(crate) fn layer_of(text: &Text, table: &Table) -> Layer {
    text.layer.unwrap_or(if table.has::<Score>() || table.has::<Lives>() { Layer::Hud } else { Layer::Game })
}

pub(crate) fn draw_pips(
    writer: &mut QuadWriter,
    draw_state: &DrawState,
    (table, row): (&Table, usize),
    (text, block): (&Text, Rect),
    matrix: Affine2,
    origin: DrawOrigin,
) {
    let Some(lives) = table.value::<Lives>(row).filter(|_| !table.has::<Score>()) else { return };
    let pips: Pips = table.value(row).copied().unwrap_or_default();
    let count = lives.max.max(lives.current).min(MAX_PIPS);
    let pitch = pips.size.x + pips.gap;
    let left = -text.origin.x * (count as f32 * pitch - pips.gap);
    for index in 0..count {
        let area = Rect::from_corner(vec2(left + index as f32 * pitch, block.max.y + pips.gap), pips.size);
        let lit = index < lives.current;
        let color = if lit { pips.lit } else { pips.dim };
        if let Some(item) = writer
            .begin(draw_state, (layer_of(text, table), text.z), area, matrix, origin, || DrawKind::Pip { lit, color })
        {
            writer.list.push(item, Quad::from_rect(area, matrix, Region::default(), color.premultiplied()));
        }
    }
}
