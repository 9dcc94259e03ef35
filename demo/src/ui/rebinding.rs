//! The screen on which the controls are changed.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use crate::controls;

const ROWS: [(&str, &str); 6] =
    [("Left", "x-"), ("Right", "x+"), ("Up", "y-"), ("Down", "y+"), ("Fire, jump", "fire"), ("Pause", "pause")];

/// The keys, or the buttons of a gamepad if that is in use.
#[derive(Clone, Debug)]
pub struct Rebinding;

impl Scene for Rebinding {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().width(340.0));
        cx.ui.heading("CONTROLS");
        for (label, control) in ROWS {
            if cx.ui.binding(label, control, cx.input) {
                controls::rebound(cx, control)?;
            }
        }
        if cx.ui.button("Defaults") {
            controls::reset(cx)?;
        }
        if cx.ui.button("Back") || cx.ui.back() {
            cx.scenes.pop();
        }
        Ok(())
    }

    fn shows_below(&self) -> bool {
        true
    }
}
