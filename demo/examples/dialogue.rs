//! A conversation that branches. Enter or a click hurries a line, and picks a reply.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Style};

/// Each line, with its replies and the lines that they lead to.
const LINES: [(&str, &[(&str, usize)]); 3] = [
    ("Halt! Nobody crosses this bridge without the [color=orange]password[/].", &[("Swordfish?", 1), ("Please?", 2)]),
    ("That was last week's.", &[("Try again", 0)]),
    ("Nobody has ever said [color=cyan]please[/] before. Go on, then.", &[("Come back", 0)]),
];

#[derive(Clone, Debug)]
struct Bridge {
    line: usize,
}

impl Scene for Bridge {
    fn update(&mut self, cx: &mut Context) -> Result {
        let (words, replies) = LINES[self.line];
        cx.ui.panel(Style::column().anchor(Anchor::Bottom).margin(12.0).size(480.0, 110.0));
        cx.ui.label(cx.ui.text("Guard").color(Color::GREEN));
        if cx.ui.typewriter(cx.ui.text(words).markup()) {
            cx.ui.open(Style::row());
            for &(reply, next) in replies {
                if cx.ui.button(reply) {
                    self.line = next;
                }
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Dialogue", 640, 360), Bridge { line: 0 })),
        phosphor2d_demo::BACKENDS,
    )
}
