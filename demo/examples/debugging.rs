//! A ball that tells the debugger about itself. Press F3 to see its shapes, and open Plots for its height and speed.

use phosphor2d::prelude::*;

const FLOOR: f32 = 160.0;

#[derive(Clone, Debug)]
struct Bounce;

impl Scene for Bounce {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((
            Transform::xy(160.0, 30.0),
            Shape::circle(6.0, Color::ORANGE),
            Collider::circle(6.0),
            Body::default(),
        ));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (transform, mut body) in cx.world.query::<(&Transform, &mut Body)>() {
            let at = transform.position;
            body.velocity.y += 400.0 * cx.time.dt();
            if cx.input.pressed(Key::Space) || at.y > FLOOR {
                body.velocity.y = -cx.rng.range(150.0..300.0);
            }
            cx.debug.watch("height", FLOOR - at.y);
            cx.debug.watch("speed", body.velocity.y);
            cx.debug.line(at, at + body.velocity * 0.1, Color::YELLOW);
            cx.debug.label(at + vec2(20.0, 0.0), format_args!("{:.0}", body.velocity.y));
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(|_| Ok(Engine::new(Config::new("Debugging", 320, 180), Bounce)), phosphor2d_demo::BACKENDS)
}
