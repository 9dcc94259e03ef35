//! Particles, stored as columns.

use std::fmt;

use glam::{Affine2, Vec2};

use super::column::{Column, VACANT};
use super::emitter::Emitter;
use super::looks::Looks;
use super::particle::Particle;
use crate::assets::TextureId;
use crate::color::Color;
use crate::effects::material::Material;
use crate::frame::blend::Blend;
use crate::hash::StateHasher;
use crate::random::Rng;
use crate::simd::vectorised;
use crate::view::Layer;

/// The largest capacity that a pool can have.
const MAX_CAPACITY: usize = 1 << 22;
/// Sums of tick lengths fall just short of round lifetimes.
const EXPIRED: f32 = 1e-4;
/// The gaps are closed when there is more than one for this many particles.
const LIVE_PER_VACANT: usize = 8;

/// A pool of particles in world space.
///
/// Each scene has one as `cx.particles`, which [`Emitter`]s feed. A pool is also a component, for
/// particles at another place in the order. Pools have their own random numbers and are not hashed,
/// so they never alter gameplay.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let mut particles = Particles::new(128);
/// particles.emit(Particle::new(vec2(10.0, 10.0), 0.5).velocity(vec2(0.0, -20.0)));
/// particles.update(0.25);
/// assert_eq!(particles.iter().next().unwrap().position, vec2(10.0, 5.0));
/// ```
#[derive(Clone)]
pub struct Particles {
    /// The layer in which they are drawn. The default is Game.
    pub layer: Layer,
    /// Their order within the layer. At an equal z, a scene's own pool is above its entities,
    /// even in a layer that is sorted by y. Within a pool, the later particle is on top.
    pub z: i32,
    /// Whether the engine updates them in each tick, before the late systems. Turn it off to choose the moment.
    pub auto_update: bool,
    /// Colours each particle, as it would a sprite. A [`Material`] on the pool's entity comes before this.
    pub material: Option<Material>,
    capacity: usize,
    /// How many rows are [`VACANT`].
    vacant: usize,
    pub(super) positions: Vec<Vec2>,
    pub(super) velocities: Vec<Vec2>,
    accelerations: Vec<Vec2>,
    /// Whether any particle has ever had an acceleration.
    accelerating: bool,
    pub(super) remaining: Vec<f32>,
    pub(super) looks: Looks,
    /// Indices into `textures`.
    pub(super) images: Vec<u16>,
    /// Each with its blend, if that needs a program.
    pub(super) textures: Vec<(Option<TextureId>, Blend)>,
    /// How far they were stepped in this tick, in seconds.
    pub(super) stepped: f32,
    pub(crate) rng: Rng,
}

impl Particles {
    /// An empty pool with room for `capacity` particles, up to 4,194,304, reserved now.
    pub fn new(capacity: usize) -> Self {
        let mut pool = Self {
            layer: Layer::Game,
            z: 0,
            auto_update: true,
            material: None,
            capacity: 0,
            vacant: 0,
            positions: Vec::new(),
            velocities: Vec::new(),
            accelerations: Vec::new(),
            accelerating: false,
            remaining: Vec::new(),
            looks: Looks::default(),
            images: Vec::new(),
            textures: vec![(None, Blend::Normal)],
            stepped: 0.0,
            rng: Rng::new(0),
        };
        pool.set_capacity(capacity);
        pool
    }

    /// How many particles there is room for.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Reserves room for `capacity` particles, and drops any beyond that.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity.min(MAX_CAPACITY);
        self.close_gaps();
        let kept = self.capacity;
        let room = self.capacity + self.capacity / LIVE_PER_VACANT;
        self.for_each_column(|column| column.fit(kept, room));
    }

    /// The number of live particles.
    pub fn len(&self) -> usize {
        self.positions.len() - self.vacant
    }

    /// Whether there are no live particles.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes all particles.
    pub fn clear(&mut self) {
        let capacity = self.capacity;
        self.set_capacity(0);
        self.set_capacity(capacity);
    }

    /// Adds a particle. Returns false, and discards it, if there is no room, if its lifetime is not a
    /// positive number, or if any of its numbers is not finite.
    pub fn emit(&mut self, particle: Particle) -> bool {
        let Particle { position, velocity, acceleration, lifetime, size, color, texture, blend, .. } = particle;
        let sizes = [size, particle.end_size.unwrap_or(size)];
        let finite = [position, velocity, acceleration, Vec2::from(sizes)].iter().all(|value| value.is_finite());
        if self.len() == self.capacity || !finite || !lifetime.is_normal() || lifetime < 0.0 {
            return false;
        }
        let texture = (texture, if blend.needs_program() { blend } else { Blend::Normal });
        let image = self.textures.iter().position(|&known| known == texture).unwrap_or(self.textures.len());
        let Ok(image) = u16::try_from(image) else { return false };
        if usize::from(image) == self.textures.len() {
            self.textures.push(texture);
        }
        self.positions.push(position);
        self.velocities.push(velocity);
        self.accelerations.push(acceleration);
        self.accelerating |= acceleration != Vec2::ZERO;
        self.remaining.push(lifetime);
        let tints = [color, particle.end_color.unwrap_or(color)].map(|color| blend.tint(color));
        self.looks.push(lifetime, sizes, tints);
        self.images.push(image);
        true
    }

    /// Emits `count` particles at `position`, as `emitter` makes them. Returns how many there was room for.
    pub fn burst(&mut self, emitter: &Emitter, position: Vec2, count: usize) -> usize {
        self.burst_from(emitter, Affine2::from_translation(position), count)
    }

    pub(super) fn burst_from(&mut self, emitter: &Emitter, matrix: Affine2, count: usize) -> usize {
        let before = self.len();
        for _ in 0..count.min(self.capacity - before) {
            let particle = emitter.particle(matrix, &mut self.rng);
            self.emit(particle);
        }
        self.len() - before
    }

    /// Adds acceleration to velocity, then velocity to position, and removes the expired.
    pub fn update(&mut self, dt: f32) {
        self.stepped += dt;
        vectorised(
            #[inline(always)]
            |_| {
                if self.accelerating {
                    integrate(&mut self.velocities, &self.accelerations, dt);
                }
                integrate(&mut self.positions, &self.velocities, dt);
                self.age(dt);
            },
        );
        if self.vacant > self.len() / LIVE_PER_VACANT {
            self.close_gaps();
        }
    }

    #[inline(always)]
    fn age(&mut self, dt: f32) {
        for (times, first) in self.remaining.chunks_mut(32).zip((0..).step_by(32)) {
            // A bit for each that has expired, found with no branch.
            let mut expired = times.iter_mut().zip(0..).fold(0u32, |bits, (remaining, bit)| {
                *remaining -= dt;
                bits | u32::from(*remaining <= EXPIRED) << bit
            });
            while expired != 0 {
                let row = expired.trailing_zeros() as usize;
                times[row] = VACANT;
                self.looks.hide(first + row);
                self.vacant += 1;
                expired &= expired - 1;
            }
        }
    }

    fn close_gaps(&mut self) {
        const CHUNK: usize = 1024;
        let mut live = [0; CHUNK];
        let mut kept = 0;
        for first in (0..self.remaining.len()).step_by(CHUNK) {
            let mut count = 0;
            for (&time, row) in self.remaining[first..].iter().take(CHUNK).zip(first as u32..) {
                live[count] = row;
                count += usize::from(time != VACANT);
            }
            self.for_each_column(|column| column.move_down(&live[..count], kept));
            kept += count;
        }
        self.for_each_column(|column| column.fit(kept, kept));
        self.vacant = 0;
    }

    fn for_each_column(&mut self, mut visit: impl FnMut(&mut dyn Column)) {
        [&mut self.positions, &mut self.velocities, &mut self.accelerations]
            .into_iter()
            .for_each(|column| visit(column));
        visit(&mut self.remaining);
        visit(&mut self.images);
        self.looks.for_each_column(visit);
    }

    /// The live particles as they are drawn now: each with its current size, and its faded colour.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        (0..self.remaining.len()).filter(|&index| self.remaining[index] != VACANT).map(|index| {
            let lifetime = self.remaining[index];
            let mut size = [0.0];
            let mut tint = [0];
            self.looks.shade(index, &[lifetime], 0.0, &mut size, &mut tint);
            let [size] = size;
            let [r, g, b, a] = tint[0].to_le_bytes();
            let additive = self.looks.is_additive(index);
            let (texture, blend) = self.textures[usize::from(self.images[index])];
            let straight =
                |channel: u8| (u32::from(channel) * 255 + u32::from(a) / 2).checked_div(a.into()).unwrap_or(0) as u8;
            Particle {
                velocity: self.velocities[index],
                acceleration: self.accelerations[index],
                size,
                color: if additive {
                    Color::rgb(r, g, b)
                } else {
                    Color::rgba(straight(r), straight(g), straight(b), a)
                },
                texture,
                blend: if additive { Blend::Additive } else { blend },
                ..Particle::new(self.positions[index], lifetime)
            }
        })
    }

    pub(crate) fn begin_tick(&mut self) {
        self.stepped = 0.0;
    }
}

/// As plain numbers, whose loops vectorise without shuffling.
#[inline(always)]
pub(super) fn flat(vectors: &[Vec2]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

#[inline(always)]
fn integrate(values: &mut [Vec2], rates: &[Vec2], dt: f32) {
    for (value, rate) in bytemuck::cast_slice_mut::<Vec2, f32>(values).iter_mut().zip(flat(rates)) {
        *value += rate * dt;
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self::new(128)
    }
}

/// Sums up the particles instead of listing them.
impl fmt::Debug for Particles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digest = StateHasher::default().add(&self.positions).add(&self.remaining).finish();
        write!(f, "Particles({} of {}, digest {digest:016x})", self.len(), self.capacity)
    }
}
