//! The bar at the bottom: the whole run, and the buttons that move through it.

use glam::Vec2;

use super::look::{self, ACCENT, CHANGED, DIM, TRACK};
use super::run::{Command, Run, Source};
use super::time_controls::TimeControls;
use crate::canvas::Canvas;
use crate::color::Color;
use crate::input::button::{Key, MouseButton};
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::ui::builder::Ui;
use crate::ui::screen::{Screen, Spot};
use crate::ui::style::Style;

/// In a narrower window the status has a row of its own, and then the buttons have two.
const ONE_ROW_WIDTH: f32 = 960.0;
const BUTTONS_WIDTH: f32 = 600.0;

#[derive(Default)]
pub(super) struct Bar {
    track: Option<Spot>,
    dragging: bool,
}

impl Bar {
    pub fn describe(
        &mut self,
        ui: &mut Ui,
        input: &Input,
        run: &Run,
        time_controls: &mut TimeControls,
        has_keys: bool,
    ) {
        let is_typing = ui.state.is_typing();
        let key = |key: Key| input.pressed(key) && !is_typing;
        self.follow_pointer(&ui.state.screen, input, run, time_controls);
        let second = i64::from(run.simulation.global().tick_rate);
        let jumps = [
            (Key::Home, Command::Seek(run.first)),
            (Key::End, Command::Seek(run.end)),
            (Key::Semicolon, Command::Jump(-second)),
            (Key::Apostrophe, Command::Jump(second)),
        ];
        jumps.into_iter().filter(|&(jump, _)| key(jump)).for_each(|(_, command)| time_controls.ask(command));

        if !time_controls.note.is_empty() {
            look::tinted(ui, look::cut(&time_controls.note, 400), CHANGED);
        }
        let break_row_below = |width: f32, ui: &mut Ui| {
            if run.size().x < width {
                ui.end();
                ui.open(Style::row());
            }
        };
        ui.open(Style::row());
        if ui.button("Back") || key(Key::Comma) {
            time_controls.ask(Command::Jump(-1));
        }
        if ui.style(Style::column().width(54.0)).button(if time_controls.paused { "Play" } else { "Pause" }) {
            time_controls.toggle_pause();
        }
        if ui.button("Step") || key(Key::Period) {
            time_controls.ask(Command::Step);
        }
        for (label, shortcut, steps) in [("Slower", Key::Minus, -1), ("Faster", Key::Equal, 1)] {
            if ui.button(label) || key(shortcut) {
                time_controls.change_speed(steps);
            }
        }
        break_row_below(BUTTONS_WIDTH, ui);
        for (index, label, shortcut) in [(0, "Loop from", Key::I), (1, "Loop to", Key::O)] {
            if look::latch(ui, label, time_controls.marks[index].is_some()) || key(shortcut) {
                // It waits its turn, since a seek that is under way passes through other ticks.
                time_controls.commands.push_back(Command::Mark(index));
            }
        }
        let can_take_over = run.source != Source::Live;
        if ui.style(Style::column().enabled(can_take_over)).button("Take over") || (can_take_over && key(Key::T)) {
            time_controls.take_over();
        }
        time_controls.wants_replay |= ui.button("Save replay") || key(Key::R);
        break_row_below(ONE_ROW_WIDTH, ui);
        let status = ui.text(status(run, time_controls, has_keys)).color(DIM);
        ui.style(Style::column().grow().margin(2.0)).label(status);
        ui.end();
        self.track = Some(ui.reserve("track", Style::column().height(16.0).background(TRACK)));
    }

    fn follow_pointer(&mut self, screen: &Screen, input: &Input, run: &Run, time_controls: &mut TimeControls) {
        let Some(area) = self.area(screen) else { return };
        let pressed = input.pressed(MouseButton::Left) && area.grown(3.0).contains(input.pointer());
        self.dragging = pressed || (self.dragging && input.held(MouseButton::Left));
        if pressed || (self.dragging && input.pointer_motion() != Vec2::ZERO) {
            let share = f64::from((input.pointer().x - area.min.x) / area.size().x).clamp(0.0, 1.0);
            time_controls.ask(Command::Seek((share * run.end as f64).round() as u64));
        }
    }

    pub fn area(&self, screen: &Screen) -> Option<Rect> {
        Some(screen.place_of(self.track?)?.area)
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: &Screen, figures: &Span) {
        let Some(area) = self.area(screen) else { return };
        let x = |tick: u64| (area.min.x + (tick as f64 / figures.end.max(1) as f64) as f32 * area.size().x).round();
        let stretch = |from: f32, to: f32, inset: f32| {
            Rect::new(from, area.min.y + inset, to - from, area.size().y - 2.0 * inset)
        };
        look::fill(canvas, stretch(x(figures.first), area.max.x, 5.0), DIM.faded(0.4));
        look::fill(canvas, stretch(x(figures.first), x(figures.tick), 5.0), ACCENT);
        if let [Some(start), Some(end)] = figures.marks {
            look::fill(canvas, stretch(x(start), x(end.max(start)), 0.0), CHANGED.faded(0.35));
        }
        for mark in figures.marks.into_iter().flatten() {
            look::fill(canvas, stretch(x(mark), x(mark) + 1.0, 0.0), CHANGED);
        }
        look::fill(canvas, stretch(x(figures.tick) - 1.0, x(figures.tick) + 2.0, 0.0), Color::WHITE);
    }
}

/// The ticks that the bar shows.
#[derive(Default)]
pub(super) struct Span {
    pub first: u64,
    pub tick: u64,
    pub end: u64,
    pub marks: [Option<u64>; 2],
}

fn status(run: &Run, time_controls: &TimeControls, has_keys: bool) -> String {
    let seconds = run.tick() / u64::from(run.simulation.global().tick_rate);
    let mut words = format!("  tick {} of {}   {}:{:02}", run.tick(), run.end, seconds / 60, seconds % 60);
    if time_controls.speed_power != 0 {
        words += &format!("   {}×", time_controls.speed());
    }
    words
        + match run.source {
            _ if run.is_searching => "   searching; this tick is not the answer",
            _ if run.is_busy => "   working…",
            Source::Live if has_keys => "   live; F8 gives the game the keys",
            Source::Live => "   live; F8 gives the debugger the keys",
            Source::Log => "   looking back",
            Source::Replay => "   replay",
        }
}
