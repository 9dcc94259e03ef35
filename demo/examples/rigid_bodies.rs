//! Each click drops a box or a ball on a seesaw. A hard hit turns it red.

use phosphor2d::prelude::*;
use phosphor2d_physics::{Hinge, Physics, RigidBody, RigidCollider, RigidContactBegan};

#[derive(Clone, Debug)]
struct Seesaw;

#[derive(Clone, Debug)]
struct Toy;

impl Scene for Seesaw {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind("drop", MouseButton::Left);
        let (floor, beam, pivot) = (vec2(640.0, 20.0), vec2(300.0, 8.0), vec2(320.0, 290.0));
        cx.world.spawn((Transform::xy(320.0, 350.0), Shape::rect(floor, Color::GRAY), Collider::rect(floor)));
        let look = Shape::rect(beam, Color::YELLOW);
        let plank = cx.world.spawn((Transform::at(pivot), look, RigidBody::new(), RigidCollider::rect(beam)));
        cx.world.spawn((Hinge::new(pivot, plank),));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed("drop") {
            let size = Vec2::splat(cx.rng.range(12.0..36.0));
            let (look, shape) = match cx.rng.chance(0.5) {
                true => (Shape::rect(size, Color::CYAN), RigidCollider::rect(size)),
                false => (Shape::circle(size.x / 2.0, Color::GREEN), RigidCollider::circle(size.x / 2.0).bounce(0.6)),
            };
            cx.world.spawn((Toy, Transform::at(cx.input.pointer()), look, RigidBody::new(), shape));
        }
        for hit in cx.world.events::<RigidContactBegan>() {
            if let Some((toy, _)) = hit.involving::<Toy>(cx.world).filter(|_| hit.speed > 450.0) {
                cx.world.require_mut::<Shape>(toy)?.color = Color::RED;
            }
        }
        Ok(())
    }
}

fn game(_: &Args) -> Result<Engine> {
    let config = Config::new("Rigid bodies", 640, 360).window_size(1280, 720);
    Ok(Engine::new(config, Seesaw).with_plugin(Physics::new(vec2(0.0, 600.0))))
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(game, phosphor2d_demo::BACKENDS)
}
