//! What a game tells the debugger.

use std::f32::consts::TAU;
use std::fmt;

use glam::{Vec2, vec2};

use super::timings::Timings;
use crate::collision::Collider;
use crate::collision::drawn::{self, DrawnCollider};
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;

const MAX_LINES: usize = 100_000;
const MAX_LABELS: usize = 1000;
const MAX_WATCHES: usize = 16;
/// Nineteen hours at 60 ticks a second, in 16 MB.
const MAX_WATCHED_TICKS: u64 = 1 << 22;
const CIRCLE_SIDES: u8 = 32;

/// Values to plot, and shapes to draw, in the debugger: `cx.debug`.
///
/// None of it is state: it is not hashed, the game cannot read it, and it shows only while the debugger is open.
/// Shapes are in the world's units, last for one tick, and have lines one pixel wide. A tick can have 100,000 lines and
/// 1,000 labels, and a run 16 watches.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn update(cx: &mut Context, position: Vec2, velocity: Vec2) {
/// cx.debug.watch("falling speed", velocity.y);
/// cx.debug.line(position, position + velocity * 0.25, Color::YELLOW);
/// # }
/// ```
#[derive(Default)]
pub struct DebugLog {
    pub(crate) keeps_shapes: bool,
    pub(crate) keeps_watches: bool,
    tick: u64,
    pub(crate) lines: Vec<(Vec2, Vec2, Color)>,
    pub(crate) labels: Vec<(Vec2, String)>,
    /// Each with its value in every tick from 0, or NaN.
    pub(crate) watches: Vec<(String, Vec<f32>)>,
    pub(crate) timings: Timings,
}

impl DebugLog {
    /// Plots a value over time.
    pub fn watch(&mut self, name: &str, value: f32) {
        if !self.keeps_watches || self.tick >= MAX_WATCHED_TICKS {
            return;
        }
        let known = self.watches.iter().position(|(known, _)| known == name);
        let values = match known {
            Some(index) => &mut self.watches[index].1,
            None if self.watches.len() == MAX_WATCHES => return,
            None => &mut self.watches.push_mut((name.to_owned(), Vec::new())).1,
        };
        let index = self.tick as usize;
        values.resize(values.len().max(index + 1), f32::NAN);
        values[index] = value;
    }

    /// Draws a line.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        if self.keeps_shapes && self.lines.len() < MAX_LINES {
            self.lines.push((from, to, color));
        }
    }

    /// Draws the outline of a polygon.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| self.line(from, to, color));
    }

    /// Draws the outline of a rectangle.
    pub fn rect(&mut self, Rect { min, max }: Rect, color: Color) {
        self.polygon(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)], color);
    }

    /// Draws the outline of a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        if self.keeps_shapes {
            let corner = |side: u8| center + radius * Vec2::from_angle(TAU * f32::from(side) / f32::from(CIRCLE_SIDES));
            (0..CIRCLE_SIDES).for_each(|side| self.line(corner(side), corner(side + 1), color));
        }
    }

    /// Draws the outline that a collider would have on an entity.
    pub fn collider(&mut self, world: &World, entity: Entity, collider: &Collider, color: Color) {
        if self.keeps_shapes {
            drawn::on(world, entity, collider).into_iter().for_each(|shape| self.outline(&shape, color));
        }
    }

    /// Writes words at a point, in the debugger's own size.
    pub fn label(&mut self, at: Vec2, words: impl fmt::Display) {
        if self.keeps_shapes && self.labels.len() < MAX_LABELS {
            self.labels.push((at, words.to_string()));
        }
    }

    pub(crate) fn outline(&mut self, DrawnCollider { corners, radius, .. }: &DrawnCollider, color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let outward = (from - to).perp().normalize_or_zero() * *radius;
            if from != to {
                self.line(from + outward, to + outward, color);
            }
            if *radius > 0.0 {
                self.circle(from, *radius, color);
            }
        }
    }

    /// One that is only drawn in.
    pub(crate) fn for_shapes() -> Self {
        Self { keeps_shapes: true, ..Self::default() }
    }

    pub(crate) fn begin_tick(&mut self, tick: u64) {
        self.go_to(tick);
        self.timings.begin_tick();
    }

    pub(crate) fn go_to(&mut self, tick: u64) {
        self.tick = tick;
        self.lines.clear();
        self.labels.clear();
    }

    pub(crate) fn forget_after(&mut self, tick: u64) {
        self.watches.iter_mut().for_each(|(_, values)| values.truncate(tick.min(MAX_WATCHED_TICKS) as usize + 1));
    }
}

impl fmt::Debug for DebugLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DebugLog")
    }
}
