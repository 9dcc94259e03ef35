//! The values that a game watches, over time.

use std::ops::RangeInclusive;

use super::look::{self, ACCENT, DIM, TRACK};
use super::run::{Command, Run};
use super::time_controls::TimeControls;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::input::button::MouseButton;
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::ui::builder::Ui;
use crate::ui::screen::{Screen, Spot};
use crate::ui::style::Style;

/// A plot has this many columns, and unless it shows the whole run, two ticks in each.
const COLUMNS: u64 = 240;
const NEAR_TICKS: u64 = 2 * COLUMNS;

struct Plot {
    spot: Spot,
    /// The least and the greatest value in each column, as shares of the plot's height.
    columns: Vec<Option<(f32, f32)>>,
}

#[derive(Default)]
pub(super) struct Plots {
    whole_run: bool,
    shown: Vec<Plot>,
    /// Where this tick is, as a share of the width.
    cursor: f32,
}

impl Plots {
    pub fn hide(&mut self) {
        self.shown.clear();
    }

    pub fn describe(&mut self, ui: &mut Ui, input: &Input, run: &Run, time_controls: &mut TimeControls) {
        let watches = &run.simulation.services().debug.watches;
        if watches.is_empty() {
            return look::tinted(ui, "A game plots a value with cx.debug.watch.", DIM);
        }
        ui.toggle("Whole run", &mut self.whole_run);
        let last = if self.whole_run { run.end } else { (run.tick() + NEAR_TICKS / 2).min(run.end) }.max(NEAR_TICKS);
        let first = if self.whole_run { 0 } else { last - NEAR_TICKS };
        let length = last - first;
        self.cursor = (run.tick().saturating_sub(first) as f64 / length as f64) as f32;
        for (name, values) in watches {
            let ticks = |column: u64| first + column * length / COLUMNS..=first + (column + 1) * length / COLUMNS;
            let ranges: Vec<Option<(f32, f32)>> = (0..COLUMNS).map(|column| range(values, ticks(column))).collect();
            let extent = ranges.iter().flatten().copied().reduce(union);
            let (least, most) = extent.unwrap_or_default();
            ui.open(Style::row());
            let now = values.get(run.tick() as usize).filter(|value| !value.is_nan());
            let value = now.map_or("-".to_owned(), f32::to_string);
            ui.style(Style::column().grow()).label(format!("{} = {value}", look::cut(name, 18)));
            look::tinted(
                ui,
                extent.map_or("not in these ticks".to_owned(), |_| format!("{least:.1} to {most:.1}")),
                DIM,
            );
            ui.end();
            let spot = ui.reserve(name, Style::column().height(44.0).background(TRACK));
            if let Some(place) = ui.state.screen.place_of(spot)
                && input.pressed(MouseButton::Left)
                && place.seen().contains(input.pointer())
            {
                let share = (input.pointer().x - place.area.min.x) / place.area.size().x;
                time_controls.ask(Command::Seek(first + (f64::from(share) * length as f64).round() as u64));
            }
            let share = |value: f32| if most > least { (value - least) / (most - least) } else { 0.5 };
            let columns = ranges.into_iter().map(|range| range.map(|(low, high)| (share(low), share(high))));
            self.shown.push(Plot { spot, columns: columns.collect() });
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: &Screen) {
        for (plot, place) in self.shown.iter().filter_map(|plot| Some((plot, screen.place_of(plot.spot)?))) {
            let area = place.area.grown(-2.0);
            let size = area.size();
            let width = size.x / COLUMNS as f32;
            for (column, range) in plot.columns.iter().enumerate() {
                let Some((low, high)) = *range else { continue };
                let top = area.max.y - high * size.y - 0.5;
                let stroke = Rect::new(area.min.x + column as f32 * width, top, width, (high - low) * size.y + 1.0);
                look::fill(canvas, stroke.intersection(place.clip), ACCENT);
            }
            let cursor = Rect::new((area.min.x + self.cursor * size.x).round(), area.min.y, 1.0, size.y);
            look::fill(canvas, cursor.intersection(place.clip), Color::WHITE.faded(0.7));
        }
    }
}

/// The least and the greatest of the finite values in some ticks.
fn range(values: &[f32], ticks: RangeInclusive<u64>) -> Option<(f32, f32)> {
    let within = values.iter().take(*ticks.end() as usize + 1).skip(*ticks.start() as usize);
    within.filter(|value| value.is_finite()).map(|&value| (value, value)).reduce(union)
}

fn union(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}
