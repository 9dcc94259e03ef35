//! The moving sprites that every drawing workload shows, and our scene for them.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::ops::RangeInclusive;

use phosphor2d::TextureId;
use phosphor2d::prelude::*;

/// The picture's size in pixels.
pub const SCREEN: UVec2 = uvec2(1280, 720);
/// A sprite's side in pixels.
pub const SIDE: u32 = 16;
/// A particle's side in pixels.
pub const PARTICLE_SIDE: f32 = 4.0;
/// In seconds. Each particle that ends is followed by a new one.
pub const PARTICLE_LIFE: RangeInclusive<f32> = 1.0..=3.0;
/// The size of a number's font, in pixels.
pub const NUMBER_SIZE: f32 = 16.0;
/// In pixels a second. Slow, so that particles stay on the screen.
pub const PARTICLE_SPEED: f32 = 1.0;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// What a y-sorted sprite turns by in a tick, in radians.
pub const SPIN: f32 = 0.02;
/// One in this many y-sorted sprites is replaced in each tick.
pub const RESPAWN_ONE_IN: usize = 100;
const Z_VALUES: i32 = 16;
const COLORS: [u32; 8] = [0xff5a5a, 0xffa040, 0xffe060, 0x70e070, 0x50d8e8, 0x5a88ff, 0xb070ff, 0xff80c8];

/// What is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// One image. Ours are on 16 z values.
    Sprites,
    /// The same from eight interleaved images.
    EightImages,
    /// Eight images, turning and sorted by y, with some replaced in each tick.
    YSorted,
    /// Eight images over four tables, among shapes, with some replaced in each tick.
    Mixed,
    /// Eight images over a field of a hundred screens.
    Scattered,
    /// From a sheet of eight frames. Each shows another frame in every tick.
    Animated,
    /// Fading squares, which end and are replaced.
    Particles,
    /// Numbers of five digits, which all change in every tick.
    Numbers,
}

impl Work {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Sprites,
        Self::EightImages,
        Self::YSorted,
        Self::Mixed,
        Self::Scattered,
        Self::Animated,
        Self::Particles,
        Self::Numbers,
    ];

    /// The images that its sprites take in turn.
    pub fn images(self) -> Vec<Image> {
        if self == Self::Animated {
            return vec![sheet()];
        }
        let count = if self == Self::Sprites { 1 } else { COLORS.len() };
        COLORS[..count].iter().map(|&rgb| ball(Color::hex(rgb))).collect()
    }

    /// The size of the field that its sprites bounce in.
    pub fn field(self) -> Vec2 {
        SCREEN.as_vec2() * if self == Self::Scattered { 10.0 } else { 1.0 }
    }
}

/// An image as peers upload it.
pub fn rgba_bytes(image: &Image) -> Vec<u8> {
    image.pixels().iter().flat_map(|color| [color.r, color.g, color.b, color.a]).collect()
}

/// All the images side by side.
pub fn sheet() -> Image {
    let frames = Work::EightImages.images();
    Image::from_fn(SIDE * frames.len() as u32, SIDE, |x, y| frames[(x / SIDE) as usize].pixel(x % SIDE, y))
}

/// The frame of the sheet that an animated sprite shows.
#[inline(always)]
pub fn frame_at(number: usize, tick: u64) -> u32 {
    ((number + tick as usize) % COLORS.len()) as u32
}

/// Writes what a number says. No two say the same at once.
pub fn write_number(words: &mut String, number: usize, tick: u64) {
    words.clear();
    let _ = write!(words, "{}", 10_000 + (number * 43 + tick as usize * 7919) % 90_000);
}

/// A disc with hard edges.
fn ball(color: Color) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let from_center = (vec2(x as f32, y as f32) + 0.5) / (SIDE / 2) as f32 - 1.0;
        if from_center.length() > 1.0 { Color::TRANSPARENT } else { color.lerp(Color::GRAY, from_center.length()) }
    })
}

/// One sprite, as any engine starts it.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its centre.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// In radians.
    pub rotation: f32,
    /// Its place in our order. Peers ignore it.
    pub z: i16,
    /// An index into [`Work::images`].
    pub image: u16,
}

impl Mover {
    /// The first `count` sprites of `work`.
    pub fn all(work: Work, count: usize, rng: &mut Rng) -> Vec<Self> {
        (0..count).map(|number| Self::new(work, number, rng)).collect()
    }

    /// The `number`th sprite of `work`.
    pub fn new(work: Work, number: usize, rng: &mut Rng) -> Self {
        let rotation = rng.unit() * TAU;
        let z = rng.range(0..Z_VALUES);
        Self {
            position: rng.point_in(Rect::from_corner(Vec2::ZERO, work.field())),
            velocity: rng.direction() * rng.range(20.0..120.0),
            rotation: if work == Work::YSorted { rotation } else { 0.0 },
            z: if work == Work::YSorted { 0 } else { z as i16 },
            image: if matches!(work, Work::Sprites | Work::Animated) { 0 } else { (number % COLORS.len()) as u16 },
        }
    }
}

/// One tick of movement, the same for every engine.
#[inline(always)]
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2, field: Vec2) {
    *position += *velocity * DT;
    if position.x < 0.0 || position.x > field.x {
        velocity.x = -velocity.x;
    }
    if position.y < 0.0 || position.y > field.y {
        velocity.y = -velocity.y;
    }
}

#[derive(Clone, Debug)]
struct Velocity(Vec2);

/// Puts an entity in a table of its own kind.
#[derive(Clone, Debug)]
struct Kind<const N: usize>;

/// Our scene.
#[derive(Clone, Debug)]
pub struct Swarm {
    work: Work,
    count: usize,
    rng: Rng,
    textures: Vec<TextureId>,
    entities: Vec<Entity>,
}

impl Swarm {
    /// `count` items of `work`.
    pub fn new(work: Work, count: usize) -> Self {
        Self { work, count, rng: Rng::new(1), textures: Vec::new(), entities: Vec::new() }
    }

    fn spawn(&mut self, world: &mut World, number: usize) -> Entity {
        let mover = Mover::new(self.work, number, &mut self.rng);
        let transform = Transform::at(mover.position).rotated(mover.rotation);
        let velocity = Velocity(mover.velocity);
        let sprite = Sprite::new(self.textures[usize::from(mover.image)]).z(mover.z.into());
        if self.work == Work::Numbers {
            return world.spawn((transform, velocity, Text::default().size(NUMBER_SIZE)));
        }
        match if self.work == Work::Mixed { number % 50 } else { 1 } {
            0 => world.spawn((transform, velocity, Shape::circle(4.0, Color::WHITE).z(sprite.z))),
            kind if kind % 4 == 1 => world.spawn((transform, velocity, sprite)),
            kind if kind % 4 == 2 => world.spawn((transform.scaled(1.5), velocity, sprite, Kind::<2>)),
            kind if kind % 4 == 3 => world.spawn((transform.rotated(1.0), velocity, sprite, Kind::<3>)),
            _ => world.spawn((transform, velocity, sprite.tint(Color::CYAN.faded(0.5)), Kind::<4>)),
        }
    }
}

impl Scene for Swarm {
    fn init(&mut self, cx: &mut Context) -> Result {
        if self.work == Work::Particles {
            cx.particles.set_capacity(self.count);
            return Ok(());
        }
        cx.sort_by_y(Layer::Game, self.work == Work::YSorted);
        for (index, image) in self.work.images().into_iter().enumerate() {
            self.textures.push(cx.assets.add_texture(&format!("ball {index}"), image));
        }
        self.entities = (0..self.count).map(|number| self.spawn(cx.world, number)).collect();
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let tick = cx.time.tick();
        while self.work == Work::Particles && cx.particles.len() < self.count {
            let particle =
                Particle::new(self.rng.point_in(cx.screen), self.rng.range(PARTICLE_LIFE)).size(PARTICLE_SIDE);
            cx.particles.emit(particle.velocity(self.rng.direction() * PARTICLE_SPEED).end_color(Color::RED));
        }
        if self.work == Work::Animated {
            for (number, mut sprite) in cx.world.query::<&mut Sprite>().enumerate() {
                sprite.source = Some(Region::cell(frame_at(number, tick), 0, SIDE, SIDE));
            }
        }
        for (number, mut text) in cx.world.query::<&mut Text>().enumerate() {
            write_number(&mut text.content, number, tick);
        }
        if matches!(self.work, Work::YSorted | Work::Mixed) {
            for _ in 0..self.count / RESPAWN_ONE_IN {
                let number = self.rng.range(0..self.count);
                cx.world.despawn(self.entities[number]);
                self.entities[number] = self.spawn(cx.world, number);
            }
        }
        let field = self.work.field();
        let spin = if self.work == Work::YSorted { SPIN } else { 0.0 };
        for (transforms, velocities) in cx.world.query::<(&mut Transform, &mut Velocity)>().slices() {
            for (transform, velocity) in transforms.iter_mut().zip(velocities) {
                bounce(&mut transform.position, &mut velocity.0, field);
                transform.rotation += spin;
            }
        }
        assert_eq!(cx.world.len() + cx.particles.len(), self.count, "phosphor2d lost an item");
        Ok(())
    }
}

/// Settings for a game that fills [`SCREEN`].
pub fn config() -> Config {
    Config::new("compare", SCREEN.x, SCREEN.y).hot_reload(false)
}

/// Panics unless two pictures on black have about the same number of lit pixels, and some.
pub fn assert_similar_cover(ours: &Image, peer: &Image) {
    assert_similar_sum(ours, peer, 0.05, |pixel| u32::from(pixel.r.max(pixel.g).max(pixel.b) > 16));
}

/// Panics unless two pictures have the same sum of `weight`, to within a share of it, and some.
pub fn assert_similar_sum(ours: &Image, peer: &Image, tolerance: f64, weight: fn(&Color) -> u32) {
    let [ours, peer] = [ours, peer].map(|image| f64::from(image.pixels().iter().map(weight).sum::<u32>()));
    assert!(ours > 0.0 && (peer / ours - 1.0).abs() < tolerance, "our picture weighs {ours}, and the peer {peer}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "and the peer 0")]
    fn a_peer_that_draws_nothing_is_caught() {
        assert_similar_cover(&ball(Color::RED), &Image::new(SIDE, SIDE, Color::BLACK));
    }
}
