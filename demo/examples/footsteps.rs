//! A sound on each frame of a run in which a foot comes down.

use phosphor2d::AnimationEvent;
use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Running;

impl Scene for Running {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all(["runner/hero.png", "sound/hit.wav"])?;
        let run = Clip::strip("runner/hero.png", uvec2(24, 24), 4..10, 0.1).event(0, "step").event(3, "step");
        let run = Animation::new(run);
        cx.world.spawn((Transform::at(cx.screen.center()).scaled(6.0), run.sprite(), run));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for step in cx.world.events::<AnimationEvent>().iter().filter(|event| event.name() == "step") {
            cx.audio.play("sound/hit.wav").volume(0.4).on(step.entity);
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Footsteps", 640, 360).window_size(1280, 720), Running)),
        phosphor2d_demo::BACKENDS,
    )
}
