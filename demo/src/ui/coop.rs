//! The ways to play the shooter together.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use super::go_to;
use super::look::{self, SMALL, label};
use crate::online;
use crate::palette::SLATE;
use crate::shooter::Shooter;

const ADDRESS_WIDTH: f32 = 220.0;

/// Two ships at one machine, or at two.
#[derive(Clone, Debug)]
pub struct Coop {
    address: String,
}

impl Default for Coop {
    fn default() -> Self {
        Self { address: "127.0.0.1:7777".to_owned() }
    }
}

impl Scene for Coop {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.ui.set_theme(look::theme().value_width(ADDRESS_WIDTH));
        Ok(())
    }

    fn destroy(&mut self, cx: &mut Context) -> Result {
        cx.ui.set_theme(look::theme());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.ui.panel(Style::column().width(400.0));
        cx.ui.heading("CO-OP");
        if cx.ui.button("Two Players Here") {
            online::cancel(cx);
            go_to(cx, Shooter { pilots: 2 });
        }
        cx.ui.label(label("W, A, S, D and Space; the arrows and Enter; or a gamepad each", SMALL, SLATE).centered());
        online::offer(cx, &mut self.address);
        if cx.ui.button("Back") || cx.ui.back() {
            online::cancel(cx);
            cx.scenes.pop();
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        look::draw_veil(canvas);
    }

    fn shows_below(&self) -> bool {
        true
    }
}
