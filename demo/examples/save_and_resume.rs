//! Saves in mid-level with S, and resumes there at the next start. The arrows move.

use phosphor2d::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Level {
    hero: Transform,
    coins: Vec<Vec2>,
    next_coin: Timer,
}

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        let fresh = Self { hero: cx.screen.center().into(), coins: Vec::new(), next_coin: Timer::repeating(1.0) };
        (*self, *cx.rng) = cx.saves.load_value("level")?.unwrap_or((fresh, cx.rng.clone()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.hero.position += cx.input.vector("x", "y") * 160.0 * cx.time.dt();
        self.coins.retain(|coin| coin.distance(self.hero.position) > 16.0);
        if self.next_coin.tick(cx.time.dt()) {
            self.coins.push(cx.rng.point_in(cx.screen));
        }
        if cx.input.pressed(Key::S) {
            cx.saves.store_value("level", &(&*self, &*cx.rng))?;
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        self.coins.iter().for_each(|&coin| canvas.draw(&Shape::circle(5.0, Color::YELLOW), coin));
        canvas.draw(&Shape::circle(11.0, Color::CYAN), self.hero);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| {
            Ok(Engine::new(Config::new("phosphor2d resume example", 640, 360).window_size(1280, 720), Level::default()))
        },
        phosphor2d_demo::BACKENDS,
    )
}
