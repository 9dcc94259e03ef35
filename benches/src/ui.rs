//! A tick and a frame of a UI: a long list beside a short one, and a screen that stands beside one that changes.

use phosphor2d::Style;
use phosphor2d::prelude::*;

use crate::{OURS, Side, Workload, frames, timed};

/// The ticks and frames in one round.
const FRAMES: usize = 100;
const ROW_HEIGHT: f32 = 30.0;
const LIST_HEIGHT: f32 = 600.0;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload {
            target: Some(0.5),
            ..Workload::new("ui-list-10000", FRAMES, || {
                vec![side(OURS, 10_000, true), side("ours, 100 rows", 100, true)]
            })
        },
        Workload::new("ui-unchanged", FRAMES, || vec![side(OURS, 100, false), side("ours, scrolling", 100, true)]),
    ]
}

#[derive(Clone, Debug)]
struct List {
    rows: usize,
}

impl Scene for List {
    fn update(&mut self, cx: &mut Context) -> Result {
        let shown = cx.ui.list(Style::column().size(400.0, LIST_HEIGHT), self.rows, ROW_HEIGHT);
        shown.for_each(|row| _ = cx.ui.button(format!("Row {row}")));
        Ok(())
    }
}

/// One that scrolls goes a row further in each tick. It turns at the end of its list, so a long one keeps meeting
/// rows that it has never shaped.
fn side(name: &'static str, rows: usize, scrolls: bool) -> Side {
    let mut engine = frames::started(List { rows });
    let travel = rows - (LIST_HEIGHT / ROW_HEIGHT) as usize;
    Side::new(name, move || {
        let time = timed(|| {
            for _ in 0..FRAMES {
                if scrolls {
                    let downwards = (engine.ticks() as usize / travel).is_multiple_of(2);
                    engine.event(Event::Wheel(Vec2::Y * if downwards { -0.75 } else { 0.75 }));
                }
                engine.tick().expect("the tick runs");
                engine.frame().expect("the frame is built");
            }
        });
        let drawn = engine.draw_commands().expect("the frame is built").len();
        assert!(drawn >= 2 * (LIST_HEIGHT / ROW_HEIGHT) as usize, "only {drawn} things are drawn");
        time
    })
}
