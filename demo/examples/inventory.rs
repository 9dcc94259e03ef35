//! An inventory grid and a screen that rebinds the controls, by keys, pad, pointer or touch.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Style};

const ITEMS: [&str; 4] = ["Spread", "Rapid", "Shield", "Life"];
const CONTROLS: [(&str, &str); 3] = [("Left", "x-"), ("Right", "x+"), ("Jump", "jump")];

#[derive(Clone, Debug, Default)]
struct Backpack {
    /// Each slot's item and how many it holds.
    slots: Vec<(usize, u32)>,
}

impl Scene for Backpack {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load("shooter/pickups.png")?;
        cx.input.bind_axis("x", Key::A, Key::D).bind_stick("x", PadAxis::LeftX);
        cx.input.bind("jump", Key::Space).bind("jump", PadButton::South);
        cx.input.all_bindings_mut().merge(&cx.saves.load_value("controls")?.unwrap_or_default());
        self.slots = (0..40).map(|_| (cx.rng.range(0..ITEMS.len()), cx.rng.range(1..10))).collect();
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::row().gap(16.0));
        let mut described = "";
        cx.ui.open(Style::grid(5).height(200.0).padding(5.0, 0.0).scroll());
        for (item, count) in &mut self.slots {
            if cx.ui.open_button(ITEMS[*item], Style::column().size(52.0, 52.0).padding(2.0, 2.0)) {
                *count = count.saturating_sub(1);
            }
            if cx.ui.has_focus() {
                described = ITEMS[*item];
            }
            let icon = Sprite::new("shooter/pickups.png").source(Region::cell(*item as u32, 0, 18, 18));
            cx.ui.style(Style::column().grow()).label(icon);
            cx.ui.style(Style::column().anchor(Anchor::BottomRight).margin(2.0)).label(count.to_string());
            cx.ui.end();
        }
        cx.ui.end();
        cx.ui.open(Style::column());
        cx.ui.heading(described);
        for (label, control) in CONTROLS {
            if cx.ui.binding(label, control, cx.input) {
                cx.saves.store_value("controls", cx.input.all_bindings())?;
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Inventory", 640, 360).window_size(1280, 720), Backpack::default())),
        phosphor2d_demo::BACKENDS,
    )
}
