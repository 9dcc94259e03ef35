//! Every kind of widget, a tree, and a list of 10,000 rows.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Style};

#[derive(Clone, Debug, Default)]
struct Gallery {
    name: String,
    volume: f32,
    difficulty: usize,
    scanlines: bool,
    level: usize,
}

impl Scene for Gallery {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().anchor(Anchor::Left).margin(16.0).width(300.0));
        cx.ui.heading("Options");
        cx.ui.field("Name", &mut self.name, 24);
        cx.ui.slider("Volume", &mut self.volume, 0.0..=1.0);
        cx.ui.choice("Difficulty", &mut self.difficulty, &["Easy", "Normal", "Hard"]);
        if cx.ui.toggle("Scanlines", &mut self.scanlines) {
            cx.effects.toggle(Monitor::new());
        }
        if cx.ui.branch("About") {
            cx.ui.label("A label wraps when it is wider than its container, and a panel scrolls when it is too tall.");
            cx.ui.bar(cx.time.elapsed().fract() as f32);
            cx.ui.end();
        }
        if cx.ui.style(Style::column().enabled(!self.name.is_empty())).button("Quit") {
            cx.scenes.quit();
        }
        cx.ui.end();

        cx.ui.panel(Style::column().anchor(Anchor::Right).margin(16.0).width(260.0));
        cx.ui.label(cx.ui.text("Level [color=yellow]{n}").markup().fill("n", self.level + 1));
        for row in cx.ui.list(Style::column().height(240.0), 10_000, 30.0) {
            if cx.ui.style(Style::column().margin(1.0)).button(format!("Level {}", row + 1)) {
                self.level = row;
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Widgets", 640, 360).window_size(1280, 720), Gallery::default())),
        phosphor2d_demo::BACKENDS,
    )
}
