//! What an engine gives a backend: frames, commands for the window, and sound.

use super::Engine;
use crate::audio::AudioStream;
use crate::canvas::Canvas;
use crate::canvas::commands::DrawCommand;
use crate::error::Result;
use crate::frame::Frame;
use crate::input::claims::Claims;
use crate::inspect::debugger::Panels;
use crate::present::inputs::{FrameInputs, Overlay};
use crate::scene::window::{Cursor, WindowCommand};

/// Picture and sound.
impl Engine {
    /// Builds the picture of this moment. Every frame must go to the same
    /// [`Renderer`](crate::backend::Renderer), since each holds only what is new.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn frame(&mut self) -> Result<&Frame> {
        self.start(0)?;
        let size = self.prepare_debugger()?;
        let panels = self.debugger.panels();
        let draw = |canvas: &mut Canvas| panels.into_iter().for_each(|panels| panels.draw(canvas));
        let overlay = panels.map(|panels| Overlay { assets: &panels.assets, size, draw: &draw });
        let (inputs, scenes) = self.simulation.shown();
        let inputs = FrameInputs { camera: panels.and_then(Panels::camera), notice: &self.online.notice, ..inputs };
        self.presenter.frame(inputs, scenes, self.alpha, overlay.as_ref())
    }

    /// What a frame would draw now, from back to front. Frames that nobody asks about pay nothing for this.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn draw_commands(&mut self) -> Result<Vec<DrawCommand>> {
        self.start(0)?;
        let (inputs, scenes) = self.simulation.shown();
        let camera = self.debugger.panels().and_then(Panels::camera);
        let inputs = FrameInputs { camera, notice: &self.online.notice, ..inputs };
        self.presenter.draw_commands(inputs, scenes, self.alpha)
    }

    /// Makes the next frame hold everything that it needs, for a new renderer or a lost GL context.
    pub fn reset_renderer(&mut self) {
        self.presenter.reset_renderer();
    }

    /// What the game has asked of its window since the last call: the latest of each kind.
    pub fn take_window_commands(&mut self) -> Vec<WindowCommand> {
        self.window.add(self.simulation.take_window_commands());
        let (window, panels) = (&self.simulation.global().window, self.debugger.panels());
        let cursor = if panels.is_some() { Cursor::Arrow } else { window.cursor };
        self.window.take(cursor, window.takes_text() || panels.is_some_and(Panels::is_typing))
    }

    /// What the game and the debugger are using, of the inputs that a browser has its own use for.
    pub fn claims(&self) -> Claims {
        let (global, panels) = (self.simulation.global(), self.debugger.panels());
        global.input.claims(global.window.typing || panels.is_some_and(Panels::is_typing), self.debugger.is_open())
    }

    /// Starts mixing the game's sound at `sample_rate`, for a device or a test to pull.
    pub fn connect_audio(&mut self, sample_rate: u32) -> AudioStream {
        let global = self.simulation.global();
        self.sound.connect(sample_rate, global.tick, &global.audio, &self.simulation.services().assets)
    }
}
