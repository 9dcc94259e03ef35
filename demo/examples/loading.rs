//! A loading screen. It loads one file in each tick, so it replays alike on any machine.

use phosphor2d::Loading;
use phosphor2d::prelude::*;

const FILES: [&str; 6] =
    ["runner/level.tmx", "runner/cave.tmx", "runner/sky.png", "sound/runner.ogg", "sound/stage.ogg", "sound/boss.ogg"];

#[derive(Clone, Debug)]
struct Wait(Loading);

impl Scene for Wait {
    fn update(&mut self, cx: &mut Context) -> Result {
        if self.0.step(cx.assets)? {
            cx.scenes.switch(Level);
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        let bar = Shape::rect(vec2(300.0 * self.0.progress(), 8.0), Color::CYAN).origin(Vec2::ZERO);
        canvas.draw(&bar, Transform::xy(74.0, 130.0));
        canvas.draw(&Text::new(self.0.next_path().unwrap_or_default()).size(14.0), Transform::xy(74.0, 106.0));
    }
}

#[derive(Clone, Debug)]
struct Level;

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::IDENTITY, MapView::new("runner/level.tmx")));
        cx.audio.play_music("sound/runner.ogg");
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Loading", 448, 252).window_size(1280, 720), Wait(Loading::new(FILES)))),
        phosphor2d_demo::BACKENDS,
    )
}
