//! Circles that press towards the origin, between pillars.

use phosphor2d::collision::{Crowd, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder};

use super::{rapier_world, to_rapier};
use crate::{OURS, Side, timed};

const RADIUS: f32 = 4.0;
const SPEED: f32 = 60.0;
/// The bodies start on a grid, and every eighth place of every eighth row is a pillar.
const PITCH: f32 = 11.0;
const PILLAR: Vec2 = vec2(12.0, 12.0);
/// By then the outermost have come up against the rest.
const GATHERING_TICKS: u32 = 200;

/// The places of `count` bodies, and those of the pillars.
fn layout(count: usize) -> (Vec<Vec2>, Vec<Vec2>) {
    let across = count.isqrt() + 2;
    let place = |n: usize| (vec2((n % across) as f32, (n / across) as f32) - across as f32 / 2.0) * PITCH;
    let (pillars, bodies): (Vec<usize>, Vec<usize>) =
        (0..across * across).partition(|n| n % across % 8 == 3 && n / across % 8 == 3);
    (bodies[..count].iter().copied().map(place).collect(), pillars.into_iter().map(place).collect())
}

fn chase(from: Vec2) -> Vec2 {
    -from.normalize_or_zero() * SPEED
}

/// Circles that touch in a disc lie a mean of 0.7 √count radii from its middle, and on the grid 1.05.
fn assert_gathered(distances: impl Iterator<Item = f32>, count: usize) {
    let spread = distances.sum::<f32>() / count as f32 / (count as f32).sqrt() / RADIUS;
    assert!((0.5..0.95).contains(&spread), "the crowd has not gathered, or has collapsed: {spread}");
}

#[derive(Clone, Debug)]
struct Square(usize);

impl Scene for Square {
    fn init(&mut self, cx: &mut Context) -> Result {
        let (bodies, pillars) = layout(self.0);
        let walls = pillars.into_iter().map(|at| (Rect::from_center(at, PILLAR), false, 1));
        cx.world.spawn((Transform::IDENTITY, StaticColliders::new(walls)));
        for at in bodies {
            cx.world.spawn((Transform::at(at), Collider::circle(RADIUS), Body::default(), Crowd::new()));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.world.query::<(&Transform, &mut Body)>().for_each(|(at, mut body)| body.velocity = chase(at.position));
        Ok(())
    }
}

pub fn ours(count: usize) -> Side {
    let mut play = Harness::for_scene(640, 360, Square(count));
    play.step(GATHERING_TICKS.into());
    Side::new(OURS, move || {
        let time = timed(|| _ = play.step(1));
        assert_gathered(play.world().read::<&Transform>().with::<Crowd>().map(|at| at.position.length()), count);
        time
    })
}

pub fn rapier(count: usize) -> Side {
    let (bodies, pillars) = layout(count);
    let mut world = rapier_world(Vec2::ZERO);
    for at in pillars {
        world.insert_collider(ColliderBuilder::cuboid(PILLAR.x / 2.0, PILLAR.y / 2.0).translation(to_rapier(at)), None);
    }
    for at in bodies {
        let body = world.insert_body(RigidBodyBuilder::dynamic().translation(to_rapier(at)).lock_rotations());
        world.insert_collider(ColliderBuilder::ball(RADIUS).friction(0.0), Some(body));
    }
    let mut tick = move || {
        for (_, body) in world.bodies.iter_mut() {
            body.set_linvel(to_rapier(chase(body.translation().to_array().into())), true);
        }
        (timed(|| world.step()), world.bodies.iter().map(|(_, body)| body.translation().length()).collect::<Vec<f32>>())
    };
    (0..GATHERING_TICKS).for_each(|_| _ = tick());
    Side::new("rapier2d", move || {
        let (time, distances) = tick();
        assert_gathered(distances.into_iter(), count);
        time
    })
}
