//! An alarm circles the camera, and is heard from where it is. Space pauses, which holds it.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Circling;

impl Scene for Circling {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all(["sound/alarm.wav", "sound/title.ogg"])?;
        cx.audio.play_music("sound/title.ogg");
        let alarm = cx.world.spawn((Transform::IDENTITY, Shape::circle(10.0, Color::RED)));
        cx.audio.play("sound/alarm.wav").looping().on(alarm).range(500.0);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let around = Vec2::from_angle(cx.time.elapsed() as f32) * vec2(400.0, 120.0);
        cx.world.single_mut::<Transform>()?.position = cx.screen.center() + around;
        if cx.input.pressed(Key::Space) {
            cx.scenes.push(Pause);
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Pause;

impl Scene for Pause {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio.duck("music", 0.3);
        cx.world.spawn((Transform::at(cx.screen.center()), Text::new("Paused").centered()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            cx.scenes.pop();
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Placed sound", 640, 360).window_size(1280, 720), Circling)),
        phosphor2d_demo::BACKENDS,
    )
}
