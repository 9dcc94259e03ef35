//! miniquad's callbacks.

use std::ops::RangeInclusive;

use miniquad::{CursorIcon, EventHandler, KeyCode, KeyMods, TouchPhase, window};
use phosphor2d::backend::{Session, WindowCommand};
use phosphor2d::{Cursor, Error, Event, Key, MouseButton, Vec2, WindowEvent, vec2};

use crate::keys::key;
use crate::platform::{self, Platform};
use crate::renderer::MiniquadRenderer;

/// The characters of private use that macOS gives to the arrows, the function keys and their like.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f7ff}';

pub(crate) struct Handler {
    session: Session,
    renderer: MiniquadRenderer,
    platform: Platform,
    focused: bool,
    fullscreen: bool,
    /// Whether no frame has run yet, so that the title and the icon are those of the new window.
    fresh: bool,
    /// The key that went down last, until it has typed something.
    unnamed: Option<Key>,
    /// A character that waits for the key that typed it.
    early_text: Option<char>,
}

/// Stands in for a handler that could not be made, until miniquad has quit.
struct Idle;

impl EventHandler for Idle {
    fn update(&mut self) {}
    fn draw(&mut self) {}
}

impl Handler {
    /// Call it once the window is open. If nothing can be drawn there, it tells `failed` why and quits.
    pub fn open(session: Session, platform: Platform, failed: impl FnOnce(Error)) -> Box<dyn EventHandler> {
        match MiniquadRenderer::new() {
            Ok(renderer) => {
                let fullscreen = session.window_settings().fullscreen;
                let mut handler = Self {
                    session,
                    renderer,
                    platform,
                    focused: true,
                    fullscreen,
                    fresh: true,
                    unnamed: None,
                    early_text: None,
                };
                let (width, height) = window::screen_size();
                handler.resize_event(width, height);
                Box::new(handler)
            }
            Err(error) => {
                failed(error);
                platform::quit();
                Box::new(Idle)
            }
        }
    }

    fn obey(&mut self, command: &WindowCommand) {
        match *command {
            _ if self.platform.decorate(command) => {}
            WindowCommand::Fullscreen(on) if on == self.fullscreen => {}
            WindowCommand::Fullscreen(on) => {
                self.fullscreen = on;
                window::set_fullscreen(on);
            }
            WindowCommand::Cursor(cursor) => {
                window::set_mouse_cursor(match cursor {
                    Cursor::Hand => CursorIcon::Pointer,
                    Cursor::Crosshair => CursorIcon::Crosshair,
                    Cursor::Text => CursorIcon::Text,
                    _ => CursorIcon::Default,
                });
                window::show_mouse(cursor != Cursor::Hidden);
            }
            WindowCommand::TextInput(on) => window::set_ime_enabled(on),
            _ if self.fresh => {}
            _ => self
                .session
                .diagnostics()
                .report("on this platform, miniquad sets the title and the icon only as the game starts"),
        }
    }

    fn key_event(&mut self, code: KeyCode, down: bool) {
        let by_layout = key(code);
        let by_position = self.platform.position(by_layout, down);
        self.session.event(WindowEvent::Key { by_layout, by_position, down });
    }

    fn click(&mut self, button: miniquad::MouseButton, at: Vec2, event: fn(MouseButton) -> Event) {
        self.session.event(WindowEvent::Pointer(at));
        self.session.event(event(match button {
            miniquad::MouseButton::Left => MouseButton::Left,
            miniquad::MouseButton::Right => MouseButton::Right,
            miniquad::MouseButton::Middle => MouseButton::Middle,
            miniquad::MouseButton::Unknown => return,
        }));
    }
}

impl EventHandler for Handler {
    fn update(&mut self) {}

    fn draw(&mut self) {
        if self.platform.has_new_context() {
            match MiniquadRenderer::new() {
                Ok(renderer) => self.renderer = renderer,
                Err(error) => {
                    log::error!("{error}");
                    return platform::quit();
                }
            }
            self.session.reset_renderer();
        }
        if self.focused && self.platform.has_focus() == Some(false) {
            self.window_minimized_event();
        }
        self.platform.before_frame(&mut self.session, self.focused);
        for command in self.session.window_commands() {
            self.obey(&command);
        }
        self.fresh = false;
        if !self.session.frame(self.platform.now(), &mut self.renderer) {
            platform::quit();
        }
    }

    fn resize_event(&mut self, width: f32, height: f32) {
        self.session.event(WindowEvent::Resized(vec2(width, height).as_uvec2()));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.session.event(WindowEvent::Pointer(vec2(x, y)));
    }

    fn mouse_enter_event(&mut self, _: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.session.event(Event::Wheel(vec2(x, y) / self.platform.wheel_notch() + 0.0));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.click(button, vec2(x, y), Event::MouseDown);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.click(button, vec2(x, y), Event::MouseUp);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.session.event(match phase {
            TouchPhase::Started | TouchPhase::Moved => WindowEvent::Finger(id, vec2(x, y)),
            TouchPhase::Ended => WindowEvent::FingerUp(id),
            TouchPhase::Cancelled => WindowEvent::FingerCancelled(id),
        });
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // A shortcut types nothing. Windows reports AltGr as Control with Alt.
        if modifiers.logo || (modifiers.ctrl && !modifiers.alt) {
            return;
        }
        if cfg!(target_os = "macos") && FUNCTION_KEYS.contains(&character) {
            return;
        }
        // Windows and macOS tell what the layout has on a key only by typing it.
        let is_plain = cfg!(any(target_os = "windows", target_os = "macos")) && !modifiers.shift && !modifiers.alt;
        if let Some(key) = self.unnamed.take().filter(|_| is_plain) {
            self.session.event(Event::KeyNamed(key, character));
        }
        if self.platform.text_comes_first() {
            self.early_text = Some(character);
            return;
        }
        self.session.event(Event::Text(character));
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        self.unnamed = key(code);
        self.key_event(code, true);
        if let Some(character) = self.early_text.take() {
            self.session.event(Event::Text(character));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.key_event(code, false);
    }

    // Despite their names, these two report the focus.
    fn window_minimized_event(&mut self) {
        if self.platform.has_focus() != Some(true) {
            self.focused = false;
            self.session.event(Event::FocusLost);
        }
    }

    fn window_restored_event(&mut self) {
        self.focused = true;
        self.session.event(Event::FocusGained);
    }

    fn quit_requested_event(&mut self) {
        window::cancel_quit();
        self.session.event(Event::CloseRequested);
    }
}
