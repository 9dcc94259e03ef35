//! One shader of the game's own, as a post-processing effect and as a sprite's material.

use phosphor2d::prelude::*;

const RIPPLE: &str = "
vec4 shade(vec2 uv) {
    return source(uv + vec2(params[0] * sin(uv.y * 30.0 + time * 4.0), 0.0));
}";

#[derive(Clone, Debug)]
struct Ripples;

impl Scene for Ripples {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_shader("ripple", Shader::new(RIPPLE));
        cx.assets.load("ui/logo.png")?;
        cx.world.spawn((
            Transform::xy(320.0, 120.0),
            Sprite::new("ui/logo.png"),
            Material::new("ripple").params([0.01]),
        ));
        cx.world.spawn((Transform::xy(320.0, 240.0), Text::new("Space ripples the whole picture").centered()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            cx.effects.toggle(Material::new("ripple").params([0.005]));
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Custom effect", 640, 360).window_size(1280, 720), Ripples)),
        phosphor2d_demo::BACKENDS,
    )
}
