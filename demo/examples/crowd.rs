//! Two thousand bodies start on one point, and follow the pointer round some pillars while a button is held.

use phosphor2d::collision::Crowd;
use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Square;

impl Scene for Square {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind("call", MouseButton::Left);
        for _ in 0..12 {
            let size = vec2(cx.rng.range(8.0..24.0), cx.rng.range(40.0..90.0));
            let at = Transform::at(cx.rng.point_in(cx.screen)).rotated(cx.rng.range(0.0..3.0));
            cx.world.spawn((at, Shape::rect(size, Color::GRAY), Collider::rotating_rect(size)));
        }
        for _ in 0..2000 {
            let at = Transform::at(cx.screen.center());
            cx.world.spawn((
                at,
                Shape::circle(2.5, Color::GREEN),
                Collider::circle(2.5),
                Body::default(),
                Crowd::new(),
            ));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let speed = if cx.input.held("call") { 80.0 } else { 0.0 };
        for (transform, mut body) in cx.world.query::<(&Transform, &mut Body)>() {
            body.velocity = (cx.input.pointer() - transform.position).normalize_or_zero() * speed;
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Crowd", 640, 360).window_size(1280, 720), Square)),
        phosphor2d_demo::BACKENDS,
    )
}
