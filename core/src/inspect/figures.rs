//! The debugger's figures: frame times, counts, diagnostics, and the time of each system.

use std::collections::VecDeque;
use std::time::Duration;

use super::look::{self, CHANGED, DIM, TRACK};
use super::run::Run;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::error::short_name;
use crate::math::rect::Rect;
use crate::ui::builder::Ui;
use crate::ui::screen::{Screen, Spot};
use crate::ui::style::Style;

const GRAPH_FRAMES: usize = 120;
/// The frame time at the top of the graph, and above which a frame is slow, in seconds.
const GRAPH_SECONDS: f32 = 0.05;
const SLOW_SECONDS: f32 = 0.02;
const SHOWN_DIAGNOSTICS: usize = 4;

#[derive(Default)]
pub(super) struct Figures {
    frame_seconds: VecDeque<f32>,
    graph: Option<Spot>,
}

impl Figures {
    pub fn note_frame(&mut self, elapsed: Duration) {
        if self.frame_seconds.len() == GRAPH_FRAMES {
            self.frame_seconds.pop_front();
        }
        self.frame_seconds.push_back(elapsed.as_secs_f32());
    }

    pub fn describe(&mut self, ui: &mut Ui, run: &Run) {
        self.graph = Some(ui.reserve("graph", Style::column().height(24.0).background(TRACK)));
        let milliseconds = 1000.0 * self.frame_seconds.iter().sum::<f32>() / self.frame_seconds.len().max(1) as f32;
        let mut rows = vec![
            format!("{milliseconds:.1} ms a frame, {:.1} s dropped", run.dropped.as_secs_f32()),
            format!("{} entities, {} draw calls", run.simulation.state().entities(), run.draw_calls),
            format!("{:.1} MB of history", run.keyframe_bytes as f32 / (1 << 20) as f32),
        ];
        rows.extend_from_slice(&run.link_rows);
        rows.extend(run.simulation.debug_rows());
        ui.label(rows.join("\n"));
        look::tinted(ui, "F4 pause   F5 rewind   F6 step   F7 bounds", DIM);
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: &Screen) {
        let Some(place) = self.graph.and_then(|graph| screen.place_of(graph)) else { return };
        let area = place.area;
        let width = area.size().x / GRAPH_FRAMES as f32;
        for (index, &seconds) in self.frame_seconds.iter().enumerate() {
            let height = (seconds / GRAPH_SECONDS).min(1.0) * area.size().y;
            let bar = Rect::new(area.min.x + index as f32 * width, area.max.y - height, width, height);
            let color = if seconds < SLOW_SECONDS { Color::hex(0x40c060) } else { Color::ORANGE };
            look::fill(canvas, bar.intersection(place.clip), color);
        }
    }
}

pub(super) fn describe_diagnostics(ui: &mut Ui, run: &Run) {
    let messages = run.simulation.services().diagnostics.messages();
    for message in &messages[messages.len().saturating_sub(SHOWN_DIAGNOSTICS)..] {
        look::tinted(ui, format!("! {message:.200}"), CHANGED);
    }
}

pub(super) fn describe_systems(ui: &mut Ui, run: &Run) {
    let steps = &run.simulation.services().debug.timings.steps;
    if steps.is_empty() {
        return look::tinted(ui, "No tick has been timed yet.", DIM);
    }
    let total: f32 = steps.iter().map(|step| step.average).sum();
    ui.label(format!("{:.0} µs a tick; (the engine's steps)", total * 1e6));
    for step in steps {
        ui.open(Style::row());
        ui.style(Style::column().grow()).label(look::cut(&with_module(step.name), 27));
        ui.label(format!("{:.1}", step.average * 1e6));
        ui.style(Style::column().width(40.0)).bar(step.average / total);
        ui.end();
    }
}

/// A function's name alone is often only a verb.
fn with_module(name: &str) -> String {
    let path = name.trim_end_matches("::{{closure}}");
    match path.rmatch_indices("::").nth(1) {
        Some((index, _)) if !path.contains('<') => path[index + 2..].to_owned(),
        _ => short_name(path),
    }
}
