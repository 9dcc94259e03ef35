//! Working a UI by its words.

use glam::{Vec2, vec2};

use super::Harness;
use crate::canvas::commands::DrawKind;
use crate::input::event::Event;
use crate::ui::pointer::NOTCH;
use crate::ui::screen::Aim;
use crate::ui::state::UiState;

/// A control within more viewports than this, each of which must scroll, is given up on.
const MAX_SCROLLS: usize = 8;

/// The top scene's UI, and those of the seats that this machine shows.
/// A control is named by its label, and a button with an image by the image's name.
impl Harness {
    /// [Clicks](Self::click) on the first control of this name, or else on a text that is drawn, such as an item of a
    /// [`Menu`](crate::Menu).
    ///
    /// It does so as a player would, by recorded input: it turns the wheel if the control is scrolled away, and waits if
    /// the click would count as a double one. It runs one more tick afterwards, in which what it has opened appears.
    ///
    /// # Panics
    /// If there is neither, or the control is disabled. The message lists the controls.
    #[track_caller]
    pub fn click_on(&mut self, name: &str) -> &mut Self {
        let at = self.aim_at(name);
        self.click(at).step(1)
    }

    /// [`click_on`](Self::click_on) with a finger.
    #[track_caller]
    pub fn tap_on(&mut self, name: &str) -> &mut Self {
        let at = self.aim_at(name);
        self.tap(at).step(1)
    }

    /// The name of the control that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.uis().find_map(UiState::focused_name)
    }

    /// The names of the controls that can be used, in the order in which the game describes them.
    pub fn controls(&self) -> Vec<&str> {
        self.uis().flat_map(|ui| ui.screen.names()).collect()
    }

    pub(super) fn uis(&self) -> impl Iterator<Item = &UiState> {
        self.top().shown_uis(self.engine.simulation().services().player)
    }

    #[track_caller]
    fn aim_at(&mut self, name: &str) -> Vec2 {
        // A scene describes its UI in its first tick.
        if self.uis().all(|ui| ui.screen.is_empty()) {
            self.step(1);
        }
        for _ in 0..MAX_SCROLLS {
            let aim = self.uis().find_map(|ui| ui.screen.aim_at(name));
            let at = match aim {
                Some(Aim::Scroll(at, distance)) => {
                    self.move_pointer(at).send(Event::Wheel(distance / vec2(NOTCH, -NOTCH))).step(1);
                    continue;
                }
                Some(Aim::Click(at)) => at,
                None if self.uis().any(|ui| ui.screen.has_control(name)) => {
                    self.fail(format_args!("expected the control {name:?} to be enabled"))
                }
                None => self.find_text(name),
            };
            while self.is_running() && self.engine.simulation().global().input.clicks.would_repeat(at) {
                self.step(1);
            }
            return at;
        }
        self.fail(format_args!("expected the wheel to bring {name:?} into view"))
    }

    #[track_caller]
    fn find_text(&mut self, name: &str) -> Vec2 {
        let is_it = |kind: &DrawKind| matches!(kind, DrawKind::Text { content, .. } if content == name);
        match self.draw_commands().into_iter().rfind(|command| is_it(&command.kind)) {
            Some(command) => command.bounds.center(),
            None => self.fail(format_args!("expected the control {name:?}, and there are {:?}", self.controls())),
        }
    }
}
