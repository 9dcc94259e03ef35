//! What a game asks of its window, as data.

use std::mem::discriminant;
use std::sync::Arc;

use crate::image::Image;

/// The look of the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Arrow,
    /// No pointer. Draw a sprite at its position for a look of your own.
    Hidden,
    /// A pointing hand.
    Hand,
    /// Cross hairs.
    Crosshair,
    /// A text caret.
    Text,
}

/// One request for a backend to carry out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowCommand {
    /// Fill the display, or go back to a window.
    Fullscreen(bool),
    /// Set the title.
    Title(String),
    /// Set the icon.
    Icon(Arc<Image>),
    /// Set the look of the pointer.
    Cursor(Cursor),
}

/// A scene's requests to the window. A scene never touches the window itself.
#[derive(Clone, Debug, Default)]
pub struct Window {
    /// The latest of each kind that no backend has taken yet.
    pub(crate) commands: Vec<WindowCommand>,
    pub(crate) closing: bool,
}

impl Window {
    /// Fills the display, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.request(WindowCommand::Fullscreen(fullscreen));
    }

    /// Sets the title.
    pub fn set_title(&mut self, title: &str) {
        self.request(WindowCommand::Title(title.replace('\0', "")));
    }

    /// Sets the icon. An image with no pixels is ignored.
    pub fn set_icon(&mut self, icon: &Image) {
        if !icon.pixels().is_empty() {
            self.request(WindowCommand::Icon(Arc::new(icon.clone())));
        }
    }

    /// Sets the look of the pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.request(WindowCommand::Cursor(cursor));
    }

    /// Keeps the game running after [`Event::CloseRequested`](crate::Event::CloseRequested), so that
    /// it can ask first.
    pub fn cancel_close(&mut self) {
        self.closing = false;
    }

    pub(crate) fn request(&mut self, command: WindowCommand) {
        self.commands.retain(|old| discriminant(old) != discriminant(&command));
        self.commands.push(command);
    }
}
