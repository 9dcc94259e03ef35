//! A text that burns away, over smooth shapes with gradients and a blend. Edit the shader while it runs.

use phosphor2d::prelude::*;

const SHADER: &str = "shaders/dissolve.glsl";

#[derive(Clone, Debug)]
struct Burning;

impl Scene for Burning {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all([SHADER, "runner/cave_wall_normals.png"])?;
        let middle = Transform::at(cx.screen.center());
        cx.world.spawn((middle, Shape::rect(cx.screen.size(), Color::BLUE).gradient(Color::ORANGE, Vec2::Y)));
        cx.world.spawn((middle, Shape::circle(140.0, Color::GRAY).smooth(true).blend(Blend::Multiply)));
        let burn = Material::new(SHADER).with("ember", Color::YELLOW).with("noise", "runner/cave_wall_normals.png");
        cx.world.spawn((middle, Text::new("Ashes").size(96.0).centered(), burn));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let amount = (cx.time.elapsed() / 4.0).fract() as f32;
        cx.world.query::<&mut Material>().for_each(|mut burn| burn.set("amount", amount));
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Materials", 640, 360).window_size(1280, 720), Burning)),
        phosphor2d_demo::BACKENDS,
    )
}
