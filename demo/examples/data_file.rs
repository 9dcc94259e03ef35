//! Takes its numbers from `assets/examples/orbit.toml`, and follows the file while it runs.

use phosphor2d::prelude::*;

#[derive(serde::Deserialize)]
struct Orbit {
    radius: f32,
    turns_per_second: f32,
    color: Color,
}

#[derive(Clone, Debug)]
struct Planet;

impl Scene for Planet {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::at(cx.screen.center()), Shape::circle(16.0, Color::WHITE)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let orbit: &Orbit = cx.assets.load_data("examples/orbit.toml")?;
        let angle = cx.time.elapsed() as f32 * orbit.turns_per_second * std::f32::consts::TAU;
        for (mut transform, mut shape) in cx.world.query::<(&mut Transform, &mut Shape)>() {
            transform.position = cx.screen.center() + Vec2::from_angle(angle) * orbit.radius;
            shape.color = orbit.color;
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Data file", 640, 360).window_size(1280, 720), Planet)),
        phosphor2d_demo::BACKENDS,
    )
}
