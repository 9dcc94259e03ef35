//! A world with its collisions, and short ways to fill it.

use phosphor2d::Diagnostics;
use phosphor2d::collision::{
    Character, Collider, Collisions, ContactBegan, ContactEnded, Motion, Outline, Slide, StaticColliders,
};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use proptest::test_runner::{Config, RngSeed};

/// Both kinds of body, each reaching 8 units from its centre.
pub const BODIES: [Collider; 2] = [Collider::rect(vec2(16.0, 16.0)), Collider::circle(8.0)];

pub type Pairs = Vec<(Entity, Entity)>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub world: World,
    pub collisions: Collisions,
    pub diagnostics: Diagnostics,
}

impl Stage {
    pub fn spawn(&mut self, x: f32, y: f32, collider: Collider) -> Entity {
        self.world.spawn((Transform::xy(x, y), collider))
    }

    pub fn solid(&mut self, rect: Rect) -> Entity {
        self.world.spawn((Transform::at(rect.center()), Collider::rect(rect.size())))
    }

    pub fn tiles(&mut self, rects: impl IntoIterator<Item = Rect>, one_way: bool) -> Entity {
        self.world.spawn((Transform::IDENTITY, StaticColliders::new(rects.into_iter().map(|rect| (rect, one_way, 1)))))
    }

    pub fn level(&mut self, outlines: impl IntoIterator<Item = Outline>) -> Entity {
        self.world.spawn((Transform::IDENTITY, StaticColliders::from_outlines(outlines)))
    }

    /// Spawns a character, and updates.
    pub fn character(&mut self, at: Vec2, collider: Collider, rules: Character) -> Entity {
        let entity = self.world.spawn((Transform::at(at), collider, rules));
        self.update();
        entity
    }

    pub fn update(&mut self) {
        self.collisions.update(&mut self.world, &self.diagnostics);
    }

    /// Updates, and gives the pairs that began and ended since the last call.
    pub fn changes(&mut self) -> (Pairs, Pairs) {
        self.update();
        self.world.run(|world| {
            let began: Pairs = world.events::<ContactBegan>().iter().map(|event| (event.a, event.b)).collect();
            (began, world.events::<ContactEnded>().iter().map(|event| (event.a, event.b)).collect())
        })
    }

    pub fn slide(&mut self, body: Entity, motion: impl Into<Motion>) -> Slide {
        self.collisions.move_and_slide(&mut self.world, body, motion)
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.world.get::<Transform>(entity).unwrap().position
    }

    pub fn put(&mut self, entity: Entity, position: Vec2) {
        self.world.get_mut::<Transform>(entity).unwrap().position = position;
    }
}

/// A block of 16-unit tiles with its top left corner at the origin.
pub fn grid(columns: u32, rows: u32) -> impl Iterator<Item = Rect> {
    (0..columns * rows).map(move |n| Rect::new((n % columns) as f32 * 16.0, (n / columns) as f32 * 16.0, 16.0, 16.0))
}

pub fn polygon(corners: &[(f32, f32)]) -> Outline {
    Outline::polygon(corners.iter().copied().map(Vec2::from))
}

/// The velocity at which [`game`] moves an entity by its transform.
#[derive(Clone, Copy, Debug)]
pub struct Drift(pub Vec2);

/// The velocity that [`game`] gives a body. A y of 0 lets it fall.
#[derive(Clone, Copy, Debug)]
pub struct Steer(pub Vec2);

#[derive(Clone, Debug)]
struct Game(World);

impl Scene for Game {
    fn init(&mut self, cx: &mut Context) -> Result {
        *cx.world = std::mem::take(&mut self.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, drift) in cx.world.query::<(&mut Transform, &Drift)>() {
            transform.position += drift.0 * cx.time.dt();
        }
        for (mut body, &Steer(wish)) in cx.world.query::<(&mut Body, &Steer)>() {
            body.velocity = if wish.y == 0.0 { vec2(wish.x, body.velocity.y + 900.0 * cx.time.dt()) } else { wish };
        }
        Ok(())
    }
}

/// Plays a world in the engine, which moves its bodies.
pub fn game(world: World) -> Harness {
    Harness::new(move |_| Ok(Engine::new(phosphor2d::Config::new("Game", 320, 180), Game(world.clone()))))
}

pub fn place(play: &Harness, entity: Entity) -> Vec2 {
    play.get::<Transform>(entity).position
}

#[track_caller]
pub fn assert_near(found: Vec2, wanted: Vec2) {
    assert!(found.abs_diff_eq(wanted, 0.02), "{found} is not {wanted}");
}
