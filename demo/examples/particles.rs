//! A fountain that follows the pointer, and a burst on each click.

use std::f32::consts::FRAC_PI_2;

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Fountain;

impl Scene for Fountain {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.particles.set_capacity(5000);
        *cx.effects = Effects::preset();
        let spray = Emitter::new()
            .rate(600.0)
            .aim(-FRAC_PI_2, 0.6)
            .speed(120.0..=220.0)
            .lifetime(1.0..=2.0)
            .acceleration(vec2(0.0, 220.0));
        cx.world.spawn((
            Transform::at(cx.screen.center()),
            spray.sizes(3.0, 1.0).colors(Color::CYAN, Color::BLUE).blend(Blend::Additive),
        ));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.world.query::<&mut Transform>().for_each(|mut transform| transform.position = cx.input.pointer());
        if cx.input.pressed(MouseButton::Left) {
            let burst = Emitter::new().speed(30.0..=260.0).colors(Color::YELLOW, Color::RED).blend(Blend::Additive);
            cx.particles.burst(&burst, cx.input.pointer(), 400);
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Particles", 640, 360).window_size(1280, 720), Fountain)),
        phosphor2d_demo::BACKENDS,
    )
}
