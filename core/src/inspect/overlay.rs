//! The developer overlay: figures, bounds, and keys that pause, step and rewind.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{Vec2, vec2};

use crate::canvas::Canvas;
use crate::canvas::commands::DrawKind;
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::ecs::no_rewind::try_clone;
use crate::engine::Engine;
use crate::error::Result;
use crate::input::button::Key;
use crate::input::event::Event;
use crate::math::rect::Rect;
use crate::simulation::state::Simulation;
use crate::text::Text;
use crate::view::Layer;

const GRAPH_FRAMES: usize = 120;
/// The frame time at the top of the graph, in seconds.
const GRAPH_SECONDS: f32 = 0.05;
const SNAPSHOTS_PER_SECOND: u64 = 4;
const MAX_SNAPSHOTS: usize = 120;
/// The ring holds fewer snapshots of a large world: about this many entities in all.
const MAX_RING_ENTITIES: usize = 2_000_000;
const SHOWN_DIAGNOSTICS: usize = 4;
const MAX_BOUNDS: usize = 5000;

#[derive(Default)]
pub(crate) struct Overlay {
    open: bool,
    show_bounds: bool,
    pub paused: bool,
    steps: u32,
    rewinds: u32,
    /// The overlay's keys that are down, so that their repeats are kept from the game too.
    held: Vec<Key>,
    frame_seconds: VecDeque<f32>,
    ring: VecDeque<Simulation>,
}

impl Overlay {
    /// Returns whether the event was the overlay's, in which case the game never sees it.
    pub fn take_key(&mut self, event: Event) -> bool {
        let key: Key = match event {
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
        let repeat: bool = self.held.contains(&key);
        match key {
            Key::F3 | Key::F4 | Key::F7 if repeat => {}
            Key::F3 => *self = Self { open: !self.open, held: std::mem::take(&mut self.held), ..Self::default() },
            Key::F4 if self.open => self.paused = !self.paused,
            Key::F5 if self.open => (self.paused, self.rewinds) = (true, self.rewinds + 1),
            Key::F6 if self.open => (self.paused, self.steps) = (true, self.steps + 1),
            Key::F7 if self.open => self.show_bounds = !self.show_bounds,
            _ => return repeat,
        }
        if !repeat {
            self.held.push(key);
        }
        true
    }

    pub fn forget_all(&mut self) {
        self.ring.clear();
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.ring.retain(|simulation| simulation.global.tick <= tick);
    }
}

/// What the overlay shows in one frame.
pub(crate) struct Report {
    text: String,
    frame_seconds: Vec<f32>,
    bounds: Vec<Rect>,
}

impl Engine {
    /// Acts on the overlay's keys. Returns whether the game is paused.
    pub(crate) fn run_overlay(&mut self, elapsed: Duration) -> Result<bool> {
        if !self.overlay.open {
            return Ok(false);
        }
        if self.overlay.frame_seconds.len() == GRAPH_FRAMES {
            self.overlay.frame_seconds.pop_front();
        }
        self.overlay.frame_seconds.push_back(elapsed.as_secs_f32());
        if self.overlay.ring.is_empty() {
            self.add_to_ring();
        }
        for _ in 0..std::mem::take(&mut self.overlay.rewinds) {
            self.rewind_once()?;
        }
        for _ in 0..std::mem::take(&mut self.overlay.steps) {
            self.tick()?;
        }
        if self.overlay.paused {
            self.alpha = 1.0;
        }
        Ok(self.overlay.paused)
    }

    pub(crate) fn remember_for_rewind(&mut self) {
        if self.overlay.open
            && self.ticks().is_multiple_of((u64::from(self.config.tick_rate) / SNAPSHOTS_PER_SECOND).max(1))
        {
            self.add_to_ring();
        }
    }

    fn add_to_ring(&mut self) {
        let room: usize = (MAX_RING_ENTITIES / self.entities().max(1)).clamp(2, MAX_SNAPSHOTS);
        let ring: &mut VecDeque<Simulation> = &mut self.overlay.ring;
        ring.drain(..(ring.len() + 1).saturating_sub(room));
        match try_clone(&self.simulation) {
            Ok(simulation) => ring.push_back(simulation),
            Err(error) => self.services.diagnostics.report(error),
        }
    }

    fn rewind_once(&mut self) -> Result {
        let Some(earlier) = self.overlay.ring.iter().rfind(|simulation| simulation.global.tick < self.ticks()).cloned()
        else {
            return Ok(());
        };
        // The player's hands, and the window, are where they are now.
        let mut catch_up: Vec<Event> = earlier.global.input.events_towards(&self.simulation.global.input);
        catch_up.extend(
            (earlier.global.screen != self.simulation.global.screen)
                .then_some(Event::Resized(self.simulation.global.screen)),
        );
        self.queue.put_first(&catch_up);
        self.rewind_to(earlier)
    }

    pub(crate) fn overlay_report(&mut self) -> Result<Option<Report>> {
        if !self.overlay.open {
            return Ok(None);
        }
        let commands = if self.overlay.show_bounds { self.draw_commands()? } else { Vec::new() };
        let sprites = commands.iter().filter(|command| matches!(command.kind, DrawKind::Sprite { .. }));
        let frame_seconds: Vec<f32> = self.overlay.frame_seconds.iter().copied().collect();
        let milliseconds: f32 = 1000.0 * frame_seconds.iter().sum::<f32>() / frame_seconds.len().max(1) as f32;
        let mut text: String = format!(
            "{milliseconds:.1} ms a frame, {:.1} s dropped\ntick {}{}\n{} entities, {} draw calls\nF4 pause   F5 rewind   F6 step   F7 bounds",
            self.dropped_time().as_secs_f32(),
            self.ticks(),
            if self.overlay.paused { " (paused)" } else { "" },
            self.entities(),
            self.painter.frame.draw_calls(),
        );
        if let Some(top) = self.simulation.stack.last() {
            for row in self.services.plugins.overlay_rows(&top.world, &self.simulation.global.shared) {
                text += &format!("\n{row}");
            }
        }
        let messages: Vec<String> = self.diagnostics().messages();
        for message in &messages[messages.len().saturating_sub(SHOWN_DIAGNOSTICS)..] {
            text.extend("\n! ".chars().chain(message.chars().take(200)));
        }
        Ok(Some(Report {
            text,
            frame_seconds,
            bounds: sprites.map(|command| command.bounds).take(MAX_BOUNDS).collect(),
        }))
    }
}

impl Report {
    pub fn draw(&self, canvas: &mut Canvas) {
        // Sized as if the screen were 720 units high.
        let unit: f32 = canvas.size().y / 720.0;
        let fill = |canvas: &mut Canvas, area: Rect, color: Color| {
            canvas.draw(&Shape::area(area, color).layer(Layer::Hud), Vec2::ZERO)
        };
        for &area in &self.bounds {
            canvas.draw(&Shape::area(area, Color::GREEN).outline(unit).layer(Layer::Hud), Vec2::ZERO);
        }
        let (margin, graph) = (8.0 * unit, Rect::new(16.0 * unit, 16.0 * unit, 360.0 * unit, 48.0 * unit));
        let text = Text::new(&self.text).size(16.0 * unit).wrap(graph.size().x).layer(Layer::Hud);
        let words = Rect::from_corner(vec2(graph.min.x, graph.max.y + margin), canvas.assets().measure(&text));
        fill(canvas, graph.union(words).grown(margin), Color::BLACK.faded(0.8));
        let bar_width: f32 = graph.size().x / GRAPH_FRAMES as f32;
        for (index, &seconds) in self.frame_seconds.iter().enumerate() {
            let height: f32 = (seconds / GRAPH_SECONDS).min(1.0) * graph.size().y;
            let bar = Rect::new(graph.min.x + index as f32 * bar_width, graph.max.y - height, bar_width, height);
            fill(canvas, bar, if seconds < 0.02 { Color::hex(0x40c060) } else { Color::ORANGE });
        }
        canvas.draw(&text, words.min);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        (0..2).for_each(|_| _ = engine.simulation.stack[0].world.spawn((0u8,)));
        engine.diagnostics().report("a problem");
        let calls: usize = engine.frame().unwrap().draw_calls();
        let report: Report = engine.overlay_report().unwrap().unwrap();
        for part in ["50.0 ms a frame", "tick 9\n", &format!("2 entities, {calls} draw calls"), "! a problem"] {
            assert!(report.text.contains(part), "{part:?} is not in {:?}", report.text);
        }
        assert_eq!(report.frame_seconds, [0.05; 3]);
    }
}
