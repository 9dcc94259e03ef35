//! A scene with every kind of part, whose hash a release has made. Neither may ever change.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_physics::{Force, Hinge, Physics, RigidBody, RigidCollider, Rope, Spring};

#[derive(Clone, Debug)]
struct Workshop;

impl Scene for Workshop {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::xy(0.0, 110.0), Collider::rect(vec2(900.0, 20.0))));
        let shapes = [
            Collider::rect(vec2(20.0, 12.0)),
            Collider::circle(7.0),
            Collider::capsule(vec2(8.0, 20.0)),
            Collider::polygon([vec2(-9.0, 6.0), vec2(0.0, -8.0), vec2(9.0, 6.0)]),
        ];
        let mut bodies = Vec::new();
        for shape in shapes.into_iter().cycle().take(24) {
            let at = Transform::at(cx.rng.point_in(Rect::new(-60.0, -200.0, 120.0, 260.0)));
            bodies.push(cx.world.spawn((at, RigidBody::new().spin(1.0), RigidCollider::new(shape).bounce(0.3))));
        }
        cx.world.spawn((Rope::new(vec2(0.0, -120.0), bodies[0], 150.0), Spring::new(bodies[1], bodies[2], 40.0)));
        cx.world.spawn((Hinge::new(vec2(0.0, 70.0), (bodies[4], vec2(8.0, 0.0))).motor(4.0, 1e7),));
        cx.world.insert(bodies[5], Force::new(vec2(9e4, 0.0)));
        Ok(())
    }
}

#[test]
fn the_workshop_comes_to_the_released_state() {
    let game = |_: &Args| Ok(Engine::new(Config::default(), Workshop).with_plugin(Physics::new(vec2(0.0, 600.0))));
    let mut play = Harness::new(game);
    assert_eq!(play.step(240).state_hash(), 0x2bde_d657_1313_e37a);
    assert_eq!(play.diagnostics(), [""; 0]);
}
