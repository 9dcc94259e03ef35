//! Tap to throw sparks, and swipe to draw a line. Z, or the button, takes back one after another.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, SceneCopy, Style, Velocity};

#[derive(Clone, Debug, Default)]
struct Doodle {
    moves: Vec<SceneCopy>,
}

impl Scene for Doodle {
    fn update(&mut self, cx: &mut Context) -> Result {
        let corner = Style::column().anchor(Anchor::Bottom).margin(8.0).pointer_only();
        let undoes = cx.ui.style(corner).button("Undo") || cx.input.pressed(Key::Z);
        if let Some(before) = self.moves.pop_if(|_| undoes) {
            cx.scenes.restore(&before);
        }
        if cx.ui.took_pointer() {
            return Ok(());
        }
        for drag in cx.input.drags() {
            if drag.is_first {
                self.moves.push(cx.copy_scene()?);
            }
            cx.world.spawn((Transform::IDENTITY, Shape::line(drag.from, drag.to, 3.0, Color::CYAN)));
        }
        for at in cx.input.taps() {
            self.moves.push(cx.copy_scene()?);
            for _ in 0..12 {
                cx.world.spawn((
                    Transform::at(at),
                    Shape::circle(3.0, Color::ORANGE),
                    Velocity(cx.rng.direction() * 8.0),
                ));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(|_| Ok(Engine::new(Config::new("Undo", 640, 360), Doodle::default())), phosphor2d_demo::BACKENDS)
}
