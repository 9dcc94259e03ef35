//! Contacts, queries and bodies.

use std::time::Duration;

use phosphor2d::Diagnostics;
use phosphor2d::collision::{ALL_LAYERS, Collisions, Crowd, Outline, Platform, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d_physics::{Physics, RigidBody, RigidCollider};

use super::{EVERY_LAYOUT, Layout, ONE_LAYOUT, Operation, Sketch, ticks};
use crate::swarm::config;
use crate::timed;

pub(super) const OPERATIONS: &[Operation] = &[
    ("growth-contacts", 2000, EVERY_LAYOUT, contacts),
    ("growth-contacts-of", 2000, EVERY_LAYOUT, contacts_of),
    ("growth-queries", 2000, EVERY_LAYOUT, queries),
    ("growth-static-boxes", 2000, EVERY_LAYOUT, static_boxes),
    ("growth-static-outlines", 1000, EVERY_LAYOUT, static_outlines),
    ("growth-bullets-from-one-gun", 2000, ONE_LAYOUT, bullets),
    ("growth-solid-bodies", 2000, EVERY_LAYOUT, solid_bodies),
    ("growth-solid-in-one-place", 2000, ONE_LAYOUT, solid_in_one_place),
    ("growth-crowd", 2000, EVERY_LAYOUT, crowd),
    ("growth-crowd-in-one-place", 2000, ONE_LAYOUT, crowd_in_one_place),
    ("growth-platform-riders", 500, ONE_LAYOUT, riders),
    ("growth-rigid-bodies", 500, EVERY_LAYOUT, rigid_bodies),
];

const ROUND: Collider = Collider::circle(4.0);

fn circles(count: usize, layout: Layout) -> (World, Vec<Entity>, Collisions) {
    let mut world = World::new();
    let entities = layout.places(count).into_iter().map(|at| world.spawn((Transform::at(at), ROUND))).collect();
    let mut collisions = Collisions::default();
    collisions.update(&mut world, &Diagnostics::default());
    (world, entities, collisions)
}

fn contacts(count: usize, layout: Layout) -> Duration {
    timed(|| assert!(circles(count, layout).2.contacts().len() >= count / 2 || layout == Layout::Scattered))
}

fn contacts_of(count: usize, layout: Layout) -> Duration {
    let (_, entities, collisions) = circles(count, layout);
    let each_way = || entities.iter().map(|&entity| collisions.contacts_of(entity).count()).sum::<usize>();
    timed(|| assert_eq!(each_way(), 2 * collisions.contacts().len()))
}

fn queries(count: usize, layout: Layout) -> Duration {
    let (world, _, collisions) = circles(count, layout);
    let places = layout.places(count);
    timed(|| {
        for &at in &places {
            assert!(!collisions.in_circle(&world, at, 6.0, ALL_LAYERS).is_empty());
            assert!(collisions.ray(&world, at - 9.0, at + 1e5, ALL_LAYERS).is_some());
        }
    })
}

fn look_up_each(places: &[Vec2], colliders: StaticColliders) {
    let mut world = World::new();
    world.spawn((Transform::IDENTITY, colliders));
    let mut collisions = Collisions::default();
    collisions.update(&mut world, &Diagnostics::default());
    assert!(places.iter().all(|&at| collisions.at_point(&world, at, ALL_LAYERS).len() == 1));
}

fn static_boxes(count: usize, layout: Layout) -> Duration {
    let places = layout.places(count);
    let boxes = places.iter().map(|&at| (Rect::from_center(at, Vec2::splat(7.5)), false, 1));
    timed(|| look_up_each(&places, StaticColliders::new(boxes)))
}

fn static_outlines(count: usize, layout: Layout) -> Duration {
    let places = layout.places(count);
    let diamonds =
        places.iter().map(|&at| Outline::polygon([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| at + way * 3.75)));
    timed(|| look_up_each(&places, StaticColliders::from_outlines(diamonds)))
}

fn bullets(count: usize, _: Layout) -> Duration {
    let bullet = ROUND.layer(2).mask(4);
    let spawn = move |cx: &mut Context, _, at| _ = cx.world.spawn((at, bullet, Body::new(cx.rng.direction() * 9.0)));
    ticks(&mut Sketch::with_each(vec![Vec2::ZERO; count], spawn).start())
}

fn chase(scene: Sketch) -> Duration {
    let steer = |cx: &mut Context| {
        for (at, mut body) in cx.world.query::<(&Transform, &mut Body)>() {
            body.velocity = -at.position.normalize_or_zero() * 60.0;
        }
    };
    ticks(&mut scene.updating(steer).start())
}

fn solid_bodies(count: usize, layout: Layout) -> Duration {
    chase(Sketch::with_each(layout.places(count), |cx, _, at| {
        _ = cx.world.spawn((at, Collider::circle(3.5), Body::default()))
    }))
}

fn solid_in_one_place(count: usize, _: Layout) -> Duration {
    let spawn = |cx: &mut Context, _, at| _ = cx.world.spawn((at, ROUND, Body::default()));
    timed(|| _ = ticks(&mut Sketch::with_each(vec![Vec2::ZERO; count], spawn).start()))
}

fn crowd_at(places: Vec<Vec2>) -> Duration {
    chase(Sketch::with_each(places, |cx, _, at| _ = cx.world.spawn((at, ROUND, Body::default(), Crowd::new()))))
}

fn crowd(count: usize, layout: Layout) -> Duration {
    crowd_at(layout.places(count))
}

fn crowd_in_one_place(count: usize, _: Layout) -> Duration {
    crowd_at(vec![Vec2::splat(50.0); count])
}

fn riders(count: usize, _: Layout) -> Duration {
    let scene = Sketch::new(move |cx| {
        cx.world.spawn((
            Transform::xy(0.0, 8.0),
            Collider::rect(vec2(count as f32 * 20.0 + 20.0, 8.0)),
            Platform::default(),
        ));
        for number in 0..count {
            cx.world.spawn((
                Transform::xy(number as f32 * 10.0, 0.0),
                Collider::rect(Vec2::splat(8.0)),
                Body::default(),
            ));
        }
    });
    let lift = |cx: &mut Context| {
        cx.world.query::<&mut Transform>().with::<Platform>().for_each(|mut at| at.position.y -= 1.0)
    };
    ticks(&mut scene.updating(lift).start())
}

fn rigid_bodies(count: usize, layout: Layout) -> Duration {
    let spawn = |cx: &mut Context, _, at| _ = cx.world.spawn((at, RigidBody::new(), RigidCollider::circle(3.8)));
    let mut engine =
        Engine::new(config(), Sketch::with_each(layout.places(count), spawn)).with_plugin(Physics::new(Vec2::Y));
    engine.tick().expect("the scene starts");
    ticks(&mut engine)
}
