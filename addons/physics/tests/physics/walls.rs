//! What bodies make of the engine's own colliders.

use phosphor2d::EmbeddedAssets;
use phosphor2d::collision::{Character, Outline, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_physics::{Physics, RigidBody, RigidCollider};

use crate::yard::{BOX, Drift, GRAVITY, assert_near, body, floored, game, log, place, thrown, velocity};

#[test]
fn a_box_and_a_ball_glide_over_the_seams_of_a_level() {
    let tiles = || (-4..80).map(|n| Rect::new(n as f32 * 16.0, 0.0, 16.0, 16.0 + (n % 3) as f32));
    let boxes = StaticColliders::new(tiles().map(|tile| (tile, false, 1)));
    for level in [boxes, StaticColliders::from_outlines(tiles().map(Outline::rect))] {
        for shape in [BOX, RigidCollider::circle(10.0)] {
            for speed in [40.0, 230.0, 600.0] {
                let mut world = World::new();
                world.spawn((Transform::IDENTITY, level.clone()));
                let puck = thrown(&mut world, vec2(0.0, -10.0), vec2(speed, 0.0), shape.friction(0.0));
                let mut play = game(world);
                for _ in 0..100 {
                    assert_near(velocity(play.step(1), puck).with_y(0.0), vec2(speed, 0.0), speed / 100.0);
                    assert!((place(&play, puck).y + 10.0).abs() < 0.3, "at {speed}: {}", place(&play, puck));
                }
                assert_eq!((log(&play).began.len(), log(&play).ended.len()), (1, 0));
            }
        }
    }
}

#[test]
fn a_ball_comes_to_rest_in_a_concave_outline_and_in_a_chain() {
    let valley = [vec2(-100.0, -100.0), vec2(0.0, 0.0), vec2(100.0, -100.0)];
    let below = [vec2(100.0, 20.0), vec2(-100.0, 20.0)];
    for outline in [Outline::chain(valley), Outline::polygon(valley.into_iter().chain(below))] {
        let mut world = World::new();
        world.spawn((Transform::xy(500.0, 0.0), StaticColliders::from_outlines([outline])));
        let ball = body(&mut world, 450.0, -90.0, RigidCollider::circle(10.0));
        assert_near(place(game(world).step_seconds(6.0), ball), vec2(500.0, -14.14), 0.3);
    }
}

#[test]
fn a_heap_of_any_shapes_stays_inside_a_room_of_tiles() {
    let is_wall = |x: i32, y: i32| x == 0 || y == 0 || x == 15 || y == 15 || (y > 11 && x > 26 - y);
    let cells = (0..256).map(|n| (n % 16, n / 16)).filter(|&(x, y)| is_wall(x, y));
    let room =
        StaticColliders::new(cells.map(|(x, y)| (Rect::new(x as f32 * 16.0, y as f32 * 16.0, 16.0, 16.0), false, 1)));
    let wedge = Collider::polygon([vec2(-7.0, 5.0), vec2(7.0, 5.0), vec2(0.0, -7.0)]);
    let shapes = [Collider::circle(6.0), Collider::rect(vec2(14.0, 9.0)), Collider::capsule(vec2(8.0, 16.0)), wedge];
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let mut world = World::new();
        world.spawn((Transform::IDENTITY, room.clone()));
        for n in 0..40 {
            let at = vec2((n % 8) as f32, (n / 8) as f32) * 22.0 + 40.0;
            thrown(&mut world, at, rng.direction() * 700.0, RigidCollider::new(shapes[n % 4]).bounce(0.3));
        }
        let mut play = game(world);
        for tick in 0..240 {
            for at in play.step(1).world().read::<&Transform>().with::<RigidBody>() {
                let cell = (at.position / 16.0).floor().as_ivec2();
                let inside = cell.min_element() > 0 && cell.max_element() < 15 && !is_wall(cell.x, cell.y);
                assert!(inside, "seed {seed}, tick {tick}: {}", at.position);
            }
        }
    }
}

#[test]
fn a_one_way_ledge_lets_a_body_up_and_then_holds_it() {
    let ledge = Rect::new(-50.0, -60.0, 100.0, 4.0);
    for (of_level, body_first) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut world = World::new();
        let [first, second] = [(); 2].map(|()| world.spawn((Transform::IDENTITY,)));
        let (jumper, holder) = if body_first { (first, second) } else { (second, first) };
        world.insert_bundle(jumper, (RigidBody::new().velocity(vec2(0.0, -400.0)), BOX));
        match of_level {
            true => world.insert(holder, StaticColliders::new([(ledge, true, 1)])),
            false => world.insert(holder, Collider::rect(ledge.size()).offset(ledge.center()).one_way()),
        };
        assert_near(place(game(world).step_seconds(2.0), jumper), vec2(0.0, -70.0), 0.5);
    }
}

#[test]
fn a_collider_that_the_game_moves_carries_a_body_and_a_teleported_one_does_not() {
    let (mut world, floor) = floored();
    world.insert(floor, Drift(vec2(30.0, -20.0)));
    let cargo = body(&mut world, 0.0, -10.0, BOX);
    let mut play = game(world);
    assert_near(velocity(play.step_seconds(2.0), cargo), vec2(30.0, -20.0), 0.1);

    play.world_mut().remove::<Drift>(floor);
    let rest = place(play.step_seconds(3.0), cargo);
    let aside = place(&play, floor) + vec2(900.0, 0.0);
    play.world_mut().get_mut::<Transform>(floor).unwrap().teleport(aside);
    assert_near(place(play.step(30), cargo), rest, 0.2);
}

#[test]
fn a_sleeping_body_falls_when_its_floor_goes_and_through_one_that_its_mask_leaves_out() {
    let (mut world, floor) = floored();
    let sleeper = body(&mut world, 0.0, -10.0, BOX);
    let ghost = body(&mut world, 100.0, -10.0, RigidCollider::new(Collider::circle(10.0).mask(2)));
    let mut play = game(world);
    play.run_until("it to sleep", 300, |play| play.get::<RigidBody>(sleeper).is_asleep());
    assert!(place(&play, ghost).y > 30.0);
    play.world_mut().despawn(floor);
    assert_near(velocity(play.step(30), sleeper), vec2(0.0, GRAVITY / 2.0), 11.0);
}

#[test]
fn a_character_stands_on_a_body_that_has_a_plain_collider_too() {
    let (mut world, _) = floored();
    let step = world.spawn((Transform::xy(0.0, -10.0), RigidBody::new(), BOX, BOX.collider));
    let mut fall = Body::default();
    fall.velocity.y = 50.0;
    let hero = world.spawn((Transform::xy(0.0, -40.0), Collider::rect(vec2(10.0, 10.0)), fall, Character::new()));
    let mut play = game(world);
    play.step_seconds(1.0);
    assert_near(place(&play, hero), vec2(0.0, -25.0), 0.3);
    assert_near(place(&play, step), vec2(0.0, -10.0), 0.3);
}

#[derive(Clone, Debug)]
struct Ramp;

impl Scene for Ramp {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load("ramp.tmx")?;
        cx.world.spawn((Transform::IDENTITY, MapColliders::new("ramp.tmx", "walls").outlines()));
        body(cx.world, 20.0, -10.0, RigidCollider::circle(5.0));
        Ok(())
    }
}

#[test]
fn a_ball_rolls_down_the_polygon_of_a_map_to_its_wall() {
    const MAP: &[u8] =
        br#"<map version="1.8" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
        <objectgroup name="walls">
            <object id="1" x="0" y="0"><polygon points="0,0 100,50 0,50"/></object>
            <object id="2" x="100" y="0" width="10" height="60"/>
        </objectgroup></map>"#;
    let mut play = Harness::new(|_| {
        let config = Config::default().assets(EmbeddedAssets::new(&[("ramp.tmx", MAP)]));
        Ok(Engine::new(config, Ramp).with_plugin(Physics::new(vec2(0.0, GRAVITY))))
    });
    let ball = play.step_seconds(4.0).entity::<RigidBody>();
    assert_near(place(&play, ball), vec2(95.0, 41.9), 0.3);
}
