//! The developer overlay: figures, bounds, and keys that pause, step and rewind.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{Vec2, vec2};

use crate::canvas::Canvas;
use crate::canvas::commands::{DrawCommand, DrawKind};
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::input::button::Key;
use crate::input::event::Event;
use crate::math::rect::Rect;
use crate::simulation::Simulation;
use crate::text::Text;
use crate::view::Layer;

const GRAPH_FRAMES: usize = 120;
/// The frame time at the top of the graph, in seconds.
const GRAPH_SECONDS: f32 = 0.05;
const SHOWN_DIAGNOSTICS: usize = 4;
const MAX_BOUNDS: usize = 5000;

/// What the overlay's keys have asked for since the last frame.
#[derive(Default)]
pub(crate) struct Requests {
    pub rewinds: u32,
    pub steps: u32,
}

#[derive(Default)]
pub(crate) struct Overlay {
    open: bool,
    show_bounds: bool,
    paused: bool,
    requests: Requests,
    /// The overlay's keys that are down, so that their repeats are kept from the game too.
    held: Vec<Key>,
    frame_seconds: VecDeque<f32>,
}

impl Overlay {
    /// Returns whether the event was the overlay's, in which case the game never sees it.
    pub fn take_key(&mut self, event: Event) -> bool {
        let key = match event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => key,
            // The game may have seen this key go down before the overlay opened. If not, it ignores the release.
            Event::KeyUp(key) => {
                self.held.retain(|&held| held != key);
                return false;
            }
            Event::FocusLost => {
                self.held.clear();
                return false;
            }
            _ => return false,
        };
        let repeat = self.held.contains(&key);
        match key {
            Key::F3 | Key::F4 | Key::F7 if repeat => {}
            Key::F3 => *self = Self { open: !self.open, held: std::mem::take(&mut self.held), ..Self::default() },
            Key::F4 if self.open => self.paused = !self.paused,
            Key::F5 if self.open => {
                self.paused = true;
                self.requests.rewinds += 1;
            }
            Key::F6 if self.open => {
                self.paused = true;
                self.requests.steps += 1;
            }
            Key::F7 if self.open => self.show_bounds = !self.show_bounds,
            _ => return repeat,
        }
        if !repeat {
            self.held.push(key);
        }
        true
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn shows_bounds(&self) -> bool {
        self.show_bounds
    }

    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Notes how long the last frame took.
    pub fn begin_frame(&mut self, elapsed: Duration) -> Requests {
        if self.frame_seconds.len() == GRAPH_FRAMES {
            self.frame_seconds.pop_front();
        }
        self.frame_seconds.push_back(elapsed.as_secs_f32());
        std::mem::take(&mut self.requests)
    }

    /// What to show, with the bounds of the sprites among `commands`.
    pub fn report(
        &self,
        simulation: &Simulation,
        dropped: Duration,
        draw_calls: usize,
        commands: &[DrawCommand],
    ) -> Report {
        let frame_seconds = Vec::from(self.frame_seconds.clone());
        let milliseconds = 1000.0 * frame_seconds.iter().sum::<f32>() / frame_seconds.len().max(1) as f32;
        let mut rows = vec![
            format!("{milliseconds:.1} ms a frame, {:.1} s dropped", dropped.as_secs_f32()),
            format!("tick {}{}", simulation.global().tick, if self.paused { " (paused)" } else { "" }),
            format!("{} entities, {draw_calls} draw calls", simulation.state().entities()),
        ];
        rows.extend(simulation.overlay_rows());
        rows.push("F4 pause   F5 rewind   F6 step   F7 bounds".to_owned());
        let messages = simulation.services().diagnostics.messages();
        let latest = &messages[messages.len().saturating_sub(SHOWN_DIAGNOSTICS)..];
        rows.extend(latest.iter().map(|message| format!("! {message:.200}")));

        let sprites = commands.iter().filter(|command| matches!(command.kind, DrawKind::Sprite { .. }));
        let bounds = sprites.map(|command| command.bounds).take(MAX_BOUNDS).collect();
        Report { text: rows.join("\n"), frame_seconds, bounds }
    }
}

/// What the overlay shows in one frame.
pub(crate) struct Report {
    text: String,
    frame_seconds: Vec<f32>,
    bounds: Vec<Rect>,
}

impl Report {
    pub fn draw(&self, canvas: &mut Canvas) {
        // Sized as if the screen were 720 units high.
        let unit = canvas.size().y / 720.0;
        let fill = |canvas: &mut Canvas, area: Rect, color: Color| {
            canvas.draw(&Shape::area(area, color).layer(Layer::Hud), Vec2::ZERO)
        };
        for &area in &self.bounds {
            canvas.draw(&Shape::area(area, Color::GREEN).outline(unit).layer(Layer::Hud), Vec2::ZERO);
        }
        let margin = 8.0 * unit;
        let graph = Rect::new(16.0 * unit, 16.0 * unit, 360.0 * unit, 48.0 * unit);
        let text = Text::new(&self.text).size(16.0 * unit).wrap(graph.size().x).layer(Layer::Hud);
        let words = Rect::from_corner(vec2(graph.min.x, graph.max.y + margin), canvas.assets().measure(&text));
        fill(canvas, graph.union(words).grown(margin), Color::BLACK.faded(0.8));
        let bar_width = graph.size().x / GRAPH_FRAMES as f32;
        for (index, &seconds) in self.frame_seconds.iter().enumerate() {
            let height = (seconds / GRAPH_SECONDS).min(1.0) * graph.size().y;
            let bar = Rect::new(graph.min.x + index as f32 * bar_width, graph.max.y - height, bar_width, height);
            fill(canvas, bar, if seconds < 0.02 { Color::hex(0x40c060) } else { Color::ORANGE });
        }
        canvas.draw(&text, words.min);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::engine::config::Config;
    use crate::scene::Scene;

    #[test]
    fn the_report_has_frame_times_ticks_entities_draw_calls_and_diagnostics() {
        #[derive(Clone, Debug)]
        struct Empty;
        impl Scene for Empty {}

        let mut engine = Engine::new(Config::new("test", 64, 36), Empty);
        engine.event(Event::KeyDown(Key::F3));
        (0..3).for_each(|_| engine.advance(Duration::from_millis(50)).unwrap());
        (0..2).for_each(|_| _ = engine.simulation_mut().top_world_mut().spawn((0u8,)));
        engine.diagnostics().report("a problem");
        let calls = engine.frame().unwrap().draw_calls();
        let report = engine.overlay_report().unwrap().unwrap();
        for part in ["50.0 ms a frame", "tick 9\n", &format!("2 entities, {calls} draw calls"), "! a problem"] {
            assert!(report.text.contains(part), "{part:?} is not in {:?}", report.text);
        }
        assert_eq!(report.frame_seconds, [0.05; 3]);
    }
}
