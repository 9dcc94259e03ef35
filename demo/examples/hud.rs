//! The HUD system keeps texts in step with a score and lives. Space scores, and Backspace loses a life.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Hud;

impl Scene for Hud {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::xy(16.0, 8.0), Text::default(), Score(0)));
        cx.world.spawn((
            Transform::xy(16.0, 44.0),
            Text::default(),
            Lives::new(5),
            Pips::default().size(vec2(16.0, 8.0)),
        ));
        cx.world
            .spawn((Transform::at(cx.screen.center()), Text::new("Space scores\nBackspace loses a life").centered()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            cx.world.query::<&mut Score>().for_each(|mut score| score.0 += 100);
        }
        if cx.input.pressed(Key::Backspace) {
            cx.world.query::<&mut Lives>().for_each(|mut lives| lives.current = lives.current.saturating_sub(1));
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("HUD", 640, 360).window_size(1280, 720), Hud)),
        phosphor2d_demo::BACKENDS,
    )
}
