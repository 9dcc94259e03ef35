//! The debugger: which input is its own, and where its panels go.

use std::rc::Rc;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::bar::{Bar, Span};
use super::entities::{self, EntityList};
use super::figures::{self, Figures};
use super::inspector::Inspector;
use super::look;
use super::plots::Plots;
use super::run::{Command, Run, Source};
use super::subject::Subject;
use super::time_controls::TimeControls;
use super::world_view::WorldView;
use crate::assets::Assets;
use crate::assets::source::EmbeddedAssets;
use crate::canvas::Canvas;
use crate::canvas::commands::DrawCommand;
use crate::input::button::{Key, MouseButton};
use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::simulation::state::State;
use crate::ui::builder::{Draft, Ui};
use crate::ui::state::UiState;
use crate::ui::style::{Anchor, Style};
use crate::ui::theme::Theme;
use crate::view::View;

/// Its UI counts frames where a game's counts ticks.
const FRAME_RATE: u32 = 60;
const SIDE_WIDTH: f32 = 290.0;
const INSPECTOR_WIDTH: f32 = 340.0;
/// The room that the bar and the rest of a panel leave for its list, less than the window's height.
const ROOM_AROUND_LIST: f32 = 260.0;
const MIN_LIST_HEIGHT: f32 = 80.0;
/// These keep acting while they are held.
const REPEATING_KEYS: [Key; 4] = [Key::Comma, Key::Period, Key::Semicolon, Key::Apostrophe];
/// These are its own while the game is paused. The game keeps the others, for a player who steps with keys held.
const MOVING_KEYS: [Key; 10] = [
    Key::Comma,
    Key::Period,
    Key::Semicolon,
    Key::Apostrophe,
    Key::Home,
    Key::End,
    Key::Minus,
    Key::Equal,
    Key::LeftBracket,
    Key::RightBracket,
];

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Entities,
    Plots,
    Systems,
    View,
}

#[derive(Default)]
pub(crate) struct Debugger {
    pub time_controls: TimeControls,
    /// Whether the end of a replay opens it, and so does not end the run.
    pub stays: bool,
    panels: Option<Box<Panels>>,
    /// The function keys that it has taken, so that their repeats are kept from the game too.
    held: Vec<Key>,
    /// In the window's pixels.
    pointer: Vec2,
}

/// All that there is only while it is open.
pub(crate) struct Panels {
    /// Its font, whatever the game does to its own.
    pub assets: Assets,
    theme: Rc<Theme>,
    ui: UiState,
    input: Input,
    queue: EventQueue,
    /// Whether it has the keys although the game is live.
    is_focused: bool,
    tab: Option<Tab>,
    span: Span,
    bar: Bar,
    figures: Figures,
    list: EntityList,
    plots: Plots,
    world: WorldView,
    inspector: Option<Inspector>,
}

impl Debugger {
    pub fn is_open(&self) -> bool {
        self.panels.is_some()
    }

    pub fn panels(&self) -> Option<&Panels> {
        self.panels.as_deref()
    }

    pub fn panels_mut(&mut self) -> Option<&mut Panels> {
        self.panels.as_deref_mut()
    }

    pub fn open(&mut self) {
        self.panels.get_or_insert_with(|| Box::new(Panels::new()));
    }

    /// Returns whether the event is the debugger's alone, in which case the game never sees it.
    pub fn take_event(&mut self, event: Event, run: &Run) -> bool {
        match event {
            Event::KeyDown(key) | Event::KeyRepeat(key) if self.take_function_key(key) => return true,
            Event::KeyUp(key) => self.held.retain(|&held| held != key),
            Event::FocusLost => self.held.clear(),
            Event::PointerMoved(point) => self.pointer = run.placement.matrix().transform_point2(point),
            _ => {}
        }
        let is_still = self.time_controls.paused || run.source != Source::Live;
        let pointer = self.pointer / run.scale();
        self.panels.as_mut().is_some_and(|panels| panels.take_event(event, pointer, run.source, is_still))
    }

    fn take_function_key(&mut self, key: Key) -> bool {
        let repeats = self.held.contains(&key);
        let time_controls = &mut self.time_controls;
        match (key, &mut self.panels) {
            (Key::F3 | Key::F4 | Key::F7 | Key::F8, _) if repeats => {}
            (Key::F3, None) => self.open(),
            (Key::F3, Some(_)) => {
                self.panels = None;
                *time_controls = TimeControls::default();
                time_controls.commands.push_back(Command::Return);
            }
            (Key::F4, Some(_)) => time_controls.toggle_pause(),
            (Key::F5, Some(_)) => time_controls.ask(Command::Rewind),
            (Key::F6, Some(_)) => time_controls.ask(Command::Step),
            (Key::F7, Some(panels)) => panels.world.shows_bounds ^= true,
            (Key::F8, Some(panels)) => panels.is_focused ^= true,
            _ => return repeats,
        }
        if !repeats {
            self.held.push(key);
        }
        true
    }

    /// Acts on one step of the input that has come. Returns whether there is more.
    pub fn update(&mut self, run: &Run) -> bool {
        let Some(panels) = &mut self.panels else { return false };
        let mut events = Vec::new();
        panels.input.begin_tick();
        panels.queue.feed(&mut panels.input, &mut events);
        panels.ui.begin(&panels.input, &events, FRAME_RATE, &panels.theme, &panels.assets);
        panels.follow_pointer(run, &mut self.time_controls);
        let was_paused = self.time_controls.paused;
        panels.describe(run, &mut self.time_controls);
        // Whoever presses Play wants to play.
        panels.is_focused &= !was_paused || self.time_controls.paused;
        !panels.queue.is_empty()
    }

    /// Brings the panels up to date for a frame that is `alpha` of the way through the tick, and has `commands`.
    pub fn prepare(&mut self, run: &Run, alpha: f32, commands: &[DrawCommand]) {
        let Some(panels) = &mut self.panels else { return };
        panels.input.begin_tick();
        panels.describe(run, &mut self.time_controls);
        panels.span = Span { first: run.first, tick: run.tick(), end: run.end, marks: self.time_controls.marks };
        let chosen = panels.chosen();
        panels.world.prepare(run, alpha, commands, chosen);
    }
}

impl Panels {
    fn new() -> Self {
        let assets = Assets::standalone(EmbeddedAssets::new(&[]));
        Self {
            theme: Rc::new(look::theme()),
            ui: UiState::default(),
            input: Input::new(vec2(1280.0, 720.0), FRAME_RATE, assets.diagnostics().clone()),
            assets,
            queue: EventQueue::default(),
            is_focused: false,
            tab: None,
            span: Span::default(),
            bar: Bar::default(),
            figures: Figures::default(),
            list: EntityList::default(),
            plots: Plots::default(),
            world: WorldView::default(),
            inspector: None,
        }
    }

    pub fn note_frame(&mut self, elapsed: Duration) {
        self.figures.note_frame(elapsed);
    }

    /// Notes what the chosen subject is like before a tick that will be shown.
    pub fn before_tick(&mut self, state: &State) {
        self.inspector.iter_mut().for_each(|inspector| inspector.before_tick(state));
    }

    pub fn camera(&self) -> Option<View> {
        self.world.camera
    }

    pub fn shows_bounds(&self) -> bool {
        self.world.shows_bounds
    }

    pub fn is_typing(&self) -> bool {
        self.ui.is_typing()
    }

    #[cfg(test)]
    pub(super) fn screen_and_bar(&self) -> (&crate::ui::screen::Screen, &Bar) {
        (&self.ui.screen, &self.bar)
    }

    #[cfg(test)]
    pub(super) fn focused(&self) -> Option<&str> {
        self.ui.focused_name()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.world.draw(canvas);
        self.bar.draw(canvas, &self.ui.screen, &self.span);
        self.figures.draw(canvas, &self.ui.screen);
        self.plots.draw(canvas, &self.ui.screen);
        crate::ui::draw::draw(canvas, &self.ui, &self.theme, false);
    }

    fn chosen(&self) -> Option<Subject> {
        self.inspector.as_ref().map(|inspector| inspector.subject)
    }

    fn has_keys(&self, source: Source) -> bool {
        self.is_focused || source != Source::Live
    }

    /// While the game `is_still`, the pointer on it is the debugger's too.
    fn take_event(&mut self, event: Event, pointer: Vec2, source: Source, is_still: bool) -> bool {
        let is_on_panel = self.ui.screen.covers(pointer);
        self.queue.push(Event::PointerMoved(pointer));
        let is_own = match event {
            Event::KeyDown(key) | Event::KeyRepeat(key) if is_still && MOVING_KEYS.contains(&key) => true,
            Event::KeyDown(_) | Event::KeyRepeat(_) | Event::Text(_) => self.has_keys(source),
            Event::MouseDown(MouseButton::Left) => is_on_panel || is_still,
            Event::MouseDown(_) | Event::Wheel(_) => is_on_panel || is_still || self.world.camera.is_some(),
            Event::PointerMoved(_) => return is_on_panel,
            // Either may have seen the button go down. The other ignores its release.
            Event::KeyUp(_) | Event::MouseUp(_) | Event::FocusLost | Event::FocusGained => {
                self.queue.push(event);
                return false;
            }
            _ => false,
        };
        match event {
            Event::MouseDown(MouseButton::Left) => self.is_focused = is_own && (self.is_focused || is_still),
            Event::KeyDown(key) | Event::KeyRepeat(key) if is_own && REPEATING_KEYS.contains(&key) => {
                self.queue.push(Event::KeyUp(key));
                self.queue.push(Event::KeyDown(key));
                return true;
            }
            _ => {}
        }
        if is_own {
            self.queue.push(event);
        }
        is_own
    }

    fn follow_pointer(&mut self, run: &Run, time_controls: &mut TimeControls) {
        let is_on_world = !self.ui.screen.covers(self.input.pointer());
        self.world.steer(&self.input, run, is_on_world);
        if is_on_world && self.input.pressed(MouseButton::Left) {
            let point = run.screen_matrix().inverse().transform_point2(self.input.pointer());
            let picked = entities::pick(run, point, self.world.camera, self.chosen());
            choose(&mut self.inspector, picked, run, time_controls);
        }
    }

    fn describe(&mut self, run: &Run, time_controls: &mut TimeControls) {
        let has_keys = self.has_keys(run.source);
        let chosen = self.chosen();
        let Self { assets, theme, input, inspector, .. } = self;
        let draft = &mut Draft::default();
        let mut ui = Ui { state: &mut self.ui, draft, theme, diagnostics: assets.diagnostics() };
        let size = run.size();
        let panel = |anchor: Anchor| {
            let style = Style::column().anchor(anchor);
            if has_keys { style } else { style.pointer_only() }
        };
        let list_size = |width: f32| vec2(width - 24.0, (size.y - ROOM_AROUND_LIST).max(MIN_LIST_HEIGHT));

        self.plots.hide();
        // In an upright window, the inspector takes its place.
        if inspector.is_none() || size.x >= SIDE_WIDTH + INSPECTOR_WIDTH {
            ui.panel(panel(Anchor::TopLeft).width(SIDE_WIDTH));
            self.figures.describe(&mut ui, run);
            ui.open(Style::row());
            let tabs =
                [("Entities", Tab::Entities), ("Plots", Tab::Plots), ("Systems", Tab::Systems), ("View", Tab::View)];
            for (label, tab) in tabs {
                if look::latch(&mut ui, label, self.tab == Some(tab)) {
                    self.tab = Some(tab).filter(|_| self.tab != Some(tab));
                    // The list's filter needs the keys.
                    self.is_focused |= self.tab == Some(Tab::Entities);
                }
            }
            ui.end();
            match self.tab {
                Some(Tab::Entities) => {
                    let clicked = self.list.describe(&mut ui, run, chosen, list_size(SIDE_WIDTH));
                    choose(inspector, clicked, run, time_controls);
                }
                Some(Tab::Plots) => self.plots.describe(&mut ui, input, run, time_controls),
                Some(Tab::Systems) => figures::describe_systems(&mut ui, run),
                Some(Tab::View) => self.world.describe(&mut ui, run),
                None => {}
            }
            figures::describe_diagnostics(&mut ui, run);
            ui.end();
        }

        inspector.take_if(|inspector| {
            ui.panel(panel(Anchor::TopRight).width(INSPECTOR_WIDTH));
            let stays = inspector.describe(&mut ui, input, run, time_controls, list_size(INSPECTOR_WIDTH));
            ui.end();
            !stays
        });

        ui.panel(panel(Anchor::Bottom).grow());
        self.bar.describe(&mut ui, input, run, time_controls, has_keys);
        ui.finish(Rect::from_corner(Vec2::ZERO, size), assets);
    }
}

fn choose(inspector: &mut Option<Inspector>, subject: Option<Subject>, run: &Run, time_controls: &mut TimeControls) {
    let Some(subject) = subject else { return };
    *inspector = Some(Inspector::new(subject, run.tick(), inspector.take()));
    if time_controls.paused {
        time_controls.commands.push_back(Command::Refresh);
    }
}
