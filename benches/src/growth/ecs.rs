//! Entities, their families, and what copies or checks them all.

use std::time::Duration;

use phosphor2d::Sequence;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester, Setup};

use super::{EVERY_LAYOUT, Layout, ONE_LAYOUT, Operation, Sketch, ticks};
use crate::swarm::config;
use crate::timed;

pub(super) const OPERATIONS: &[Operation] = &[
    ("growth-plain-array", 5000, EVERY_LAYOUT, plain_array),
    ("growth-spawn-despawn", 5000, EVERY_LAYOUT, spawn_despawn),
    ("growth-insert-remove", 5000, EVERY_LAYOUT, insert_remove),
    ("growth-commands-events", 5000, ONE_LAYOUT, commands_events),
    ("growth-despawn-siblings", 5000, EVERY_LAYOUT, despawn_siblings),
    ("growth-despawn-first-child", 5000, ONE_LAYOUT, despawn_first_child),
    ("growth-reparent", 5000, EVERY_LAYOUT, reparent),
    ("growth-link-chain", 5000, EVERY_LAYOUT, link_chain),
    ("growth-sequences", 2000, ONE_LAYOUT, sequences),
    ("growth-snapshot-hash", 5000, ONE_LAYOUT, snapshot_hash),
    ("growth-determinism-check", 500, ONE_LAYOUT, determinism_check),
    ("growth-shrink-play-test", 50, ONE_LAYOUT, shrink_play_test),
];

#[derive(Clone, Debug)]
struct Velocity(Vec2);

/// No engine, but a walk along a list in an array, with an entity's worth of bytes at each step. It shows how much of
/// a row's growth is the machine's caches.
fn plain_array(count: usize, layout: Layout) -> Duration {
    let order = layout.order((0..count).collect());
    let mut links = vec![[0; 16]; count];
    order.iter().zip(&order[1..]).for_each(|(&from, &to)| links[from][0] = to);
    timed(|| assert_eq!((1..count).fold(order[0], |at, _| links[at][0]), order[count - 1]))
}

fn populated(count: usize) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let entities = (0..count).map(|_| world.spawn((Transform::IDENTITY,))).collect();
    (world, entities)
}

fn family(count: usize) -> (World, Entity, Vec<Entity>) {
    let (mut world, children) = populated(count);
    let parent = world.spawn((Transform::IDENTITY,));
    children.iter().for_each(|&child| world.set_parent(child, parent).unwrap());
    (world, parent, children)
}

fn spawn_despawn(count: usize, layout: Layout) -> Duration {
    timed(|| {
        let (mut world, entities) = populated(count);
        assert!(layout.order(entities).into_iter().all(|entity| world.despawn(entity)));
    })
}

fn insert_remove(count: usize, layout: Layout) -> Duration {
    let (mut world, entities) = populated(count);
    let entities = layout.order(entities);
    timed(|| {
        assert!(entities.iter().all(|&entity| world.insert(entity, Score(1))));
        assert!(entities.iter().all(|&entity| world.remove::<Score>(entity).is_some()));
    })
}

fn commands_events(count: usize, _: Layout) -> Duration {
    let (mut world, entities) = populated(count);
    timed(|| {
        let commands = world.commands();
        entities.iter().for_each(|&entity| commands.send(entity));
        world.apply_deferred();
        world.events::<Entity>().into_iter().for_each(|entity| commands.despawn(entity));
        world.apply_deferred();
        assert!(world.is_empty());
    })
}

fn despawn_siblings(count: usize, layout: Layout) -> Duration {
    let (mut world, parent, children) = family(count);
    let children = layout.order(children);
    timed(|| assert!(children.iter().all(|&child| world.despawn(child)) && world.children(parent).is_empty()))
}

fn despawn_first_child(count: usize, _: Layout) -> Duration {
    let (mut world, parent, _) = family(count);
    timed(|| assert!((0..count).all(|_| world.despawn(world.children(parent)[0]))))
}

fn reparent(count: usize, layout: Layout) -> Duration {
    let (mut world, _, children) = family(count);
    let other = world.spawn((Transform::IDENTITY,));
    let children = layout.order(children);
    let time = timed(|| children.iter().for_each(|&child| world.set_parent(child, other).unwrap()));
    assert_eq!(world.children(other), children);
    time
}

fn link_chain(count: usize, layout: Layout) -> Duration {
    let (mut world, entities) = populated(count);
    let links = layout.order(entities.array_windows().copied().collect());
    timed(|| {
        links.iter().for_each(|&[parent, child]| world.set_parent(child, parent).unwrap());
        assert!(world.despawn(entities[0]) && world.is_empty());
    })
}

fn sequences(count: usize, layout: Layout) -> Duration {
    let scene = Sketch::with_each(layout.places(count), |cx, _, at| {
        let entity = cx.world.spawn((at,));
        cx.world.insert(entity, Sequence::new().move_to(entity, Vec2::ZERO, 9.0, Ease::Linear));
    });
    ticks(&mut scene.start())
}

/// Entities that all move in every tick.
fn drifting(count: usize) -> Sketch {
    let spawn = |cx: &mut Context, _, at| _ = cx.world.spawn((at, Velocity(cx.rng.direction())));
    Sketch::with_each(Layout::Bunched.places(count), spawn).updating(|cx| {
        cx.world.query::<(&mut Transform, &Velocity)>().for_each(|(mut at, velocity)| at.position += velocity.0);
    })
}

fn snapshot_hash(count: usize, _: Layout) -> Duration {
    let mut engine = drifting(count).start();
    timed(|| {
        let (snapshot, hash) = (engine.snapshot().unwrap(), engine.state_hash());
        engine.restore(&snapshot).unwrap();
        assert_eq!(engine.state_hash(), hash);
    })
}

fn determinism_check(count: usize, _: Layout) -> Duration {
    let mut play = Harness::for_scene(640, 360, drifting(count));
    play.step(120);
    timed(|| play.assert_deterministic())
}

fn shrink_play_test(count: usize, _: Layout) -> Duration {
    let drift = drifting(count).update;
    let scene = drifting(count).updating(move |cx| {
        drift(cx);
        if cx.time.tick() >= 300 && cx.input.held(Key::A) && cx.input.held(Key::B) {
            cx.world.spawn((Hidden,));
        }
    });
    let tester = PlayTester::new(Setup::new(move |_| Ok(Engine::new(config(), scene.clone()))));
    let tester =
        tester.actions([Key::A, Key::B, Key::C]).invariant("none is hidden", |play| play.count::<Hidden>() == 0);
    timed(|| assert!(tester.find_failure().is_some_and(|failure| failure.replay.events().len() == 2)))
}
