//! What the backend has still to be told about its window.

use crate::scene::window::{Cursor, Window, WindowCommand};

pub(super) struct WindowOutput {
    /// Keeps the latest command of each kind.
    waiting: Window,
    /// Whether the backend was last told to take text.
    takes_text: bool,
    /// The look of the pointer that it was last told.
    cursor: Cursor,
}

impl WindowOutput {
    pub fn new() -> Self {
        Self { waiting: Window::default(), takes_text: true, cursor: Cursor::Arrow }
    }

    pub fn add(&mut self, commands: impl IntoIterator<Item = WindowCommand>) {
        commands.into_iter().for_each(|command| self.waiting.request(command));
    }

    /// The same from a match. One player's choice of fullscreen is not the others', and the cursor follows the state.
    pub fn add_common(&mut self, commands: Vec<WindowCommand>) {
        let is_own =
            |command: &WindowCommand| matches!(command, WindowCommand::Fullscreen(_) | WindowCommand::Cursor(_));
        self.add(commands.into_iter().filter(|command| !is_own(command)));
    }

    /// The cursor and text input are given as they should be now, so that they are right after a rewind, and in the
    /// debugger.
    pub fn take(&mut self, cursor: Cursor, takes_text: bool) -> Vec<WindowCommand> {
        let mut commands = std::mem::take(&mut self.waiting.commands);
        commands.retain(|command| !matches!(command, WindowCommand::Cursor(other) if *other != cursor));
        if cursor != self.cursor && !commands.contains(&WindowCommand::Cursor(cursor)) {
            commands.push(WindowCommand::Cursor(cursor));
        }
        if takes_text != self.takes_text {
            commands.push(WindowCommand::TextInput(takes_text));
        }
        self.cursor = cursor;
        self.takes_text = takes_text;
        commands
    }
}
