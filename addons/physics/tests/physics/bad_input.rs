//! What cannot be simulated is named, and the rest goes on.

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d_physics::{Force, Gravity, Hinge, Physics, RigidBody, RigidCollider, Rope, Spring};

use crate::yard::{BOX, assert_near, body, floored, game, place};

#[test]
fn each_fault_gives_one_diagnostic_that_names_the_entity_and_spares_the_others() {
    const BOW_TIE: [Vec2; 4] = [Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y];
    type Spoil = fn(&mut World, Entity);
    let faults: [(&str, Spoil); 11] = [
        ("velocity", |world, it| world.get_mut::<RigidBody>(it).unwrap().velocity.x = f32::NAN),
        ("kick", |world, it| world.get_mut::<RigidBody>(it).unwrap().kick(Vec2::NAN)),
        ("`Transform`", |world, it| world.get_mut::<Transform>(it).unwrap().position.x = 1e30),
        ("no `Transform`", |world, it| _ = world.remove::<Transform>(it)),
        ("no mass", |world, it| _ = world.remove::<RigidCollider>(it)),
        ("density", |world, it| _ = world.insert(it, BOX.density(-1.0))),
        ("crosses itself", |world, it| _ = world.insert(it, RigidCollider::new(Collider::polygon(BOW_TIE)))),
        ("`Force`", |world, it| _ = world.insert(it, Force::new(Vec2::INFINITY))),
        ("`Rope`", |world, it| _ = world.insert(it, Rope::new(Vec2::ZERO, it, -1.0))),
        ("`Hinge`", |world, it| _ = world.insert(it, Hinge::new(it, it))),
        ("a parent", |world, it| {
            let parent = world.spawn((Transform::IDENTITY,));
            world.set_parent(it, parent).unwrap();
        }),
    ];
    for ((word, spoil), ticks_before) in faults.into_iter().flat_map(|fault| [(fault, 0), (fault, 200)]) {
        let (mut world, _) = floored();
        let (faulty, sound) = (body(&mut world, 0.0, -10.0, BOX), body(&mut world, 100.0, -50.0, BOX));
        let mut play = game(world);
        spoil(play.step(ticks_before).world_mut(), faulty);
        assert_near(place(play.step(60), sound), vec2(100.0, -10.0), 0.3);
        let said = play.diagnostics();
        let names_it = |line: &&String| line.contains(word) && line.contains(&format!("{faulty:?}"));
        assert_eq!(said.iter().filter(names_it).count(), 1, "{word} after {ticks_before}: {said:?}");
    }
}

#[test]
fn a_body_goes_on_after_a_bad_kick_and_when_a_bad_velocity_is_mended() {
    let (mut world, _) = floored();
    let (kicked, spoilt) = (body(&mut world, 0.0, -50.0, BOX), body(&mut world, 100.0, -50.0, BOX));
    world.get_mut::<RigidBody>(kicked).unwrap().kick_at(Vec2::X, Vec2::NAN);
    world.get_mut::<RigidBody>(spoilt).unwrap().velocity = Vec2::NAN;
    let mut play = game(world);
    assert_eq!(place(play.step(10), spoilt), vec2(100.0, -50.0));
    play.world_mut().get_mut::<RigidBody>(spoilt).unwrap().velocity = Vec2::ZERO;
    assert_near(place(play.step(60), kicked), vec2(0.0, -10.0), 0.3);
    assert_near(place(&play, spoilt), vec2(100.0, -10.0), 0.3);
}

#[derive(Clone, Debug)]
struct Empty;

impl Scene for Empty {}

#[test]
fn a_meter_out_of_range_is_an_error() {
    for meter in [0.0, f32::NAN, 1e9] {
        let game =
            move |_: &Args| Ok(Engine::new(Config::default(), Empty).with_plugin(Physics::new(Vec2::Y).meter(meter)));
        let error = Setup::new(game).try_start().unwrap_err().to_string();
        assert!(error.contains("from 0.01 to 10,000"), "{error}");
    }
}

#[test]
fn no_numbers_cause_a_panic_or_spread_to_a_transform() {
    const ODD: [f32; 12] = [0.0, -0.0, 1e-40, 1e-20, 1e-6, -3.0, 9e6, -9e6, 1e20, f32::MAX, f32::INFINITY, f32::NAN];
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let (mut world, floor) = floored();
        let mut all: Vec<Entity> = (0..4).map(|n| body(&mut world, n as f32 * 15.0, -10.0, BOX)).collect();
        all.push(floor);
        let mut play = game(world);
        for _ in 0..30 {
            let [it, other] = [(); 2].map(|()| *rng.pick(&all).unwrap());
            let [a, b, c] =
                [(); 3].map(|()| if rng.chance(0.4) { *rng.pick(&ODD).unwrap() } else { rng.range(0.0..40.0) });
            let (world, pair) = (play.world_mut(), vec2(a, b));
            let mut kicked = RigidBody::new();
            kicked.kick_at(pair, vec2(c, 0.0));
            let shapes = [
                Collider::rect(pair),
                Collider::circle(a),
                Collider::capsule(pair),
                Collider::segment(pair, Vec2::ZERO),
            ];
            let wedge = Collider::polygon([Vec2::ZERO, vec2(a, 0.0), vec2(b, c)]);
            match rng.range(0..14) {
                0 => _ = world.insert(it, RigidBody::new().velocity(pair).spin(c)),
                1 => _ = world.insert(it, RigidBody::new().drag(a).gravity_scale(b).bullet()),
                2 => _ = world.insert(it, kicked),
                3 => _ = world.insert(it, RigidCollider::new(rng.pick(&shapes).unwrap().offset(vec2(c, 0.0)))),
                4 => _ = world.insert(it, RigidCollider::new(wedge)),
                5 => _ = world.insert(it, BOX.density(a).friction(b).bounce(c)),
                6 => _ = world.insert(it, Force::new(pair).torque(c)),
                7 => _ = world.insert(it, Rope::new((it, pair), other, c)),
                8 => _ = world.insert(it, Hinge::new(it, other).limits(a, b).motor(c, a)),
                9 => _ = world.insert(it, Spring::new(it, other, a).frequency(b).damping(c)),
                10 => _ = world.insert(it, Transform::xy(c, -10.0).stretched(pair / 20.0)),
                11 => _ = world.remove::<RigidBody>(it),
                12 => _ = world.set_parent(it, other),
                _ => world.insert_resource(Gravity(pair)),
            }
            let is_finite = |at: &Transform| at.position.is_finite() && at.rotation.is_finite();
            let sound: Vec<Entity> = all.iter().copied().filter(|&it| is_finite(play.get(it))).collect();
            play.step(2);
            assert!(sound.iter().all(|&it| is_finite(play.get(it))), "seed {seed}: {:?}", play.diagnostics());
        }
    }
}
