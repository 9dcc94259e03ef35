//! Events, sensors and queries.

use phosphor2d::collision::ALL_LAYERS;
use phosphor2d::prelude::*;
use phosphor2d_physics::{JointEnd, RigidBody, RigidCollider, body_at, nearest, ray, touching};

use crate::yard::{BOX, assert_near, body, floored, game, log, place, thrown, velocity, weightless};

#[test]
fn a_hit_says_where_which_way_and_how_fast_whichever_entity_is_first() {
    for wall_first in [true, false] {
        let mut world = weightless();
        let [first, second] = [(); 2].map(|()| world.spawn((Transform::IDENTITY,)));
        let (wall, ball) = if wall_first { (first, second) } else { (second, first) };
        world.insert_bundle(wall, (Transform::xy(60.0, 0.0), Collider::rect(vec2(20.0, 100.0))));
        world
            .insert_bundle(ball, (RigidBody::new().velocity(vec2(120.0, 0.0)), RigidCollider::circle(8.0).bounce(1.0)));
        let mut play = game(world);
        play.step(40);
        let ([hit], [end]) = (&log(&play).began[..], &log(&play).ended[..]) else { panic!("{:?}", log(&play)) };
        assert_eq!([(hit.a, hit.b), (end.a, end.b)], [(first, second); 2]);
        assert_near(hit.point, vec2(50.0, 0.0), 1.1);
        assert_near(hit.normal, if wall_first { Vec2::X } else { Vec2::NEG_X }, 0.001);
        assert!((hit.speed - 120.0).abs() < 0.1, "{hit:?}");
    }
}

#[test]
fn a_body_passes_through_a_sensor_of_either_kind_with_one_beginning_and_one_end() {
    let gate = Collider::rect(vec2(20.0, 100.0)).sensor();
    let mut world = weightless();
    let plain = world.spawn((Transform::xy(50.0, 0.0), gate));
    let rigid = world.spawn((Transform::xy(150.0, 0.0), RigidCollider::new(gate)));
    let ball = thrown(&mut world, Vec2::ZERO, vec2(100.0, 0.0), BOX);
    let mut play = game(world);
    play.step(30);
    assert!(touching(play.world(), ball, plain) && !touching(play.world(), ball, rigid));
    assert_eq!(velocity(play.step(90), ball), vec2(100.0, 0.0));
    assert_eq!(log(&play).began.iter().map(|hit| hit.a).collect::<Vec<_>>(), [plain, rigid]);
    assert_eq!(log(&play).ended.iter().map(|end| end.a).collect::<Vec<_>>(), [plain, rigid]);
}

#[test]
fn a_contact_lasts_through_sleep_and_ends_with_the_last_body() {
    let (mut world, floor) = floored();
    let stone = body(&mut world, 0.0, -10.0, BOX);
    let mut play = game(world);
    play.run_until("it to sleep", 300, |play| play.get::<RigidBody>(stone).is_asleep()).step(5);
    assert!(touching(play.world(), floor, stone) && log(&play).ended.is_empty());
    play.world_mut().despawn(stone);
    assert!(!touching(play.world(), floor, stone));
    assert_eq!(log(play.step(3)).ended.iter().map(|end| (end.a, end.b)).collect::<Vec<_>>(), [(floor, stone)]);
}

#[test]
fn queries_find_turned_bodies_by_layer_and_leave_out_walls_and_the_despawned() {
    let mut world = weightless();
    let plank = RigidCollider::new(Collider::rect(vec2(100.0, 10.0)).layer(2));
    let post = world.spawn((Transform::xy(50.0, 0.0).rotated(std::f32::consts::FRAC_PI_2), RigidBody::new(), plank));
    world.spawn((Transform::xy(20.0, 0.0), Collider::circle(5.0)));
    let mut play = game(world);
    assert_eq!(place(play.step(1), post), vec2(50.0, 0.0));
    let world = play.world_mut();
    assert_eq!(body_at(world, vec2(50.0, 45.0), ALL_LAYERS), Some(post));
    for (point, mask) in
        [(vec2(90.0, 0.0), ALL_LAYERS), (vec2(50.0, 45.0), 1), (vec2(20.0, 0.0), ALL_LAYERS), (Vec2::NAN, 2)]
    {
        assert_eq!(body_at(world, point, mask), None);
    }
    let hit = ray(world, Vec2::ZERO, vec2(200.0, 0.0), ALL_LAYERS).unwrap();
    assert_eq!((hit.entity, hit.point.round(), hit.normal.round()), (post, vec2(45.0, 0.0), Vec2::NEG_X));
    assert_eq!([vec2(40.0, 0.0), Vec2::ZERO, Vec2::NAN].map(|to| ray(world, Vec2::ZERO, to, 2)), [None; 3]);
    world.despawn(post);
    assert_eq!(body_at(world, vec2(50.0, 45.0), ALL_LAYERS), None);
}

#[test]
fn the_nearest_rigid_collider_is_found_with_a_body_or_without_and_only_within_reach() {
    let mut world = weightless();
    let ball = world.spawn((Transform::IDENTITY, RigidBody::new(), RigidCollider::circle(5.0)));
    let block = world.spawn((Transform::xy(40.0, 0.0), RigidCollider::rect(Vec2::splat(10.0))));
    world.spawn((Transform::xy(20.0, 0.0), Collider::circle(2.0)));
    let mut play = game(world);
    let world = play.step(1).world();
    let found = |x: f32, reach: f32| {
        nearest(world, vec2(x, 0.0), reach, ALL_LAYERS).map(|hit| (hit.entity, hit.distance.round()))
    };
    assert_eq!(
        [found(1.0, 1.0), found(14.0, 30.0), found(27.0, 30.0)],
        [(ball, 0.0), (ball, 9.0), (block, 8.0)].map(Some)
    );
    assert_eq!([found(20.0, 12.0), found(f32::NAN, 12.0), found(0.0, f32::NAN)], [None; 3]);
    assert_eq!(JointEnd::at(world, block, vec2(43.0, 1.0)), (block, vec2(3.0, 1.0)).into());
}
