//! Physics is simulation state.

use phosphor2d::collision::StaticColliders;
use phosphor2d::prelude::*;
use phosphor2d_physics::{Force, Gravity, Hinge, RigidBody, RigidCollider, Rope, Spring};

use crate::yard::{BOX, Drift, body, floored, game, log, thrown};

/// A heap of everything, which is awake for long.
fn heap() -> (World, Vec<Entity>) {
    let (mut world, _) = floored();
    let mut rng = Rng::new(5);
    let walls = [-130.0, 110.0].map(|x| (Rect::new(x, -400.0, 20.0, 400.0), false, 1));
    world.spawn((Transform::IDENTITY, StaticColliders::new(walls)));
    world.spawn((Transform::xy(-100.0, -10.0), Collider::circle(12.0), Drift(vec2(25.0, 0.0))));
    let bodies: Vec<Entity> = (0..42)
        .map(|n| {
            let shape = if n % 3 == 0 { RigidCollider::circle(9.0).bounce(0.6) } else { BOX };
            thrown(&mut world, vec2((n % 7 - 3) as f32, (-1 - n / 7) as f32) * 30.0, rng.direction() * 200.0, shape)
        })
        .collect();
    world.spawn((Rope::new(vec2(0.0, -300.0), bodies[40], 200.0),));
    world.spawn((Hinge::new((bodies[1], vec2(15.0, 0.0)), (bodies[2], vec2(-15.0, 0.0))).motor(2.0, 1e7),));
    world.spawn((Spring::new(bodies[10], bodies[11], 40.0),));
    (world, bodies)
}

#[test]
fn a_rewind_to_any_tick_gives_the_same_future_with_the_same_events() {
    let mut play = game(heap().0);
    let snapshots: Vec<_> = (0..24).map(|_| (play.snapshot(), play.step(13).state_hash())).collect();
    let (end, events) = (play.state_hash(), log(&play).clone());
    assert!(events.began.len() > 100);
    for (index, (snapshot, next_hash)) in snapshots.iter().enumerate().rev() {
        assert_eq!(play.restore(snapshot).step(13).state_hash(), *next_hash);
        assert_eq!(play.step(13 * (23 - index as u64)).state_hash(), end);
        assert_eq!(*log(&play), events);
    }
    play.assert_deterministic();
}

#[test]
fn a_despawn_and_a_spawn_are_undone_by_a_rewind() {
    let (world, bodies) = heap();
    let mut play = game(world);
    let before = play.step(60).snapshot();
    let untouched = play.step(60).state_hash();
    play.restore(&before).world_mut().despawn(bodies[1]);
    body(play.world_mut(), 0.0, -20.0, BOX);
    assert_ne!(play.step(60).state_hash(), untouched);
    assert_eq!(play.restore(&before).step(60).state_hash(), untouched);
}

#[test]
fn every_setting_is_in_the_hash() {
    let changes: [fn(&mut World, Entity); 7] = [
        |world, it| world.get_mut::<RigidBody>(it).unwrap().kick(Vec2::X),
        |world, it| world.get_mut::<RigidCollider>(it).unwrap().friction = 0.1,
        |world, it| _ = world.insert(it, Force::default().torque(1.0)),
        |world, _| world.insert_resource(Gravity(Vec2::X)),
        |world, _| world.query::<&mut Rope>().for_each(|mut rope| rope.length = 1.0),
        |world, _| world.query::<&mut Hinge>().for_each(|mut hinge| hinge.limits = Some((0.0, 1.0))),
        |world, _| world.query::<&mut Spring>().for_each(|mut spring| spring.damping = 1.0),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (world, bodies) = heap();
        let mut play = game(world);
        let before = play.state_hash();
        change(play.world_mut(), bodies[0]);
        assert_ne!(play.state_hash(), before, "change {index}");
    }
}
