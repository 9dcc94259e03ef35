//! SDL's window, key and pointer events.

use phosphor2d::{Event, MouseButton, Vec2, WindowEvent, vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent as SdlWindowEvent};
use sdl2::mouse::MouseButton as SdlButton;

use crate::keys::key;

/// SDL gives the pointer in points, which on a dense display are larger than pixels.
pub(crate) fn translate(event: SdlEvent, pixels_per_point: Vec2, mut emit: impl FnMut(WindowEvent)) {
    if let SdlEvent::MouseMotion { x, y, .. } | SdlEvent::MouseButtonDown { x, y, .. } = event {
        emit(WindowEvent::Pointer(vec2(x as f32, y as f32) * pixels_per_point));
    }
    let input = match event {
        SdlEvent::Quit { .. } => Some(Event::CloseRequested),
        SdlEvent::KeyDown { keycode, .. } => keycode.and_then(key).map(Event::KeyDown),
        SdlEvent::KeyUp { keycode, .. } => keycode.and_then(key).map(Event::KeyUp),
        SdlEvent::TextInput { text, .. } => {
            return text.chars().for_each(|character| emit(Event::Text(character).into()));
        }
        SdlEvent::MouseButtonDown { mouse_btn, .. } => button(mouse_btn).map(Event::MouseDown),
        SdlEvent::MouseButtonUp { mouse_btn, .. } => button(mouse_btn).map(Event::MouseUp),
        SdlEvent::MouseWheel { precise_x, precise_y, .. } => Some(Event::Wheel(vec2(precise_x, precise_y))),
        SdlEvent::Window { win_event, .. } => match win_event {
            SdlWindowEvent::FocusGained => Some(Event::FocusGained),
            SdlWindowEvent::FocusLost => Some(Event::FocusLost),
            // In its place among the others, since the size decides what the pointer's next position means.
            SdlWindowEvent::SizeChanged(width, height) => {
                let pixels = vec2(width as f32, height as f32) * pixels_per_point;
                return emit(WindowEvent::Resized(pixels.round().as_uvec2()));
            }
            SdlWindowEvent::Minimized => return emit(WindowEvent::Minimized(true)),
            SdlWindowEvent::Restored | SdlWindowEvent::Maximized | SdlWindowEvent::Shown => {
                return emit(WindowEvent::Minimized(false));
            }
            _ => None,
        },
        _ => None,
    };
    input.into_iter().for_each(|input| emit(input.into()));
}

fn button(button: SdlButton) -> Option<MouseButton> {
    match button {
        SdlButton::Left => Some(MouseButton::Left),
        SdlButton::Right => Some(MouseButton::Right),
        SdlButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::{Keycode, Mod};
    use sdl2::mouse::MouseState;

    use super::*;

    fn translated(event: SdlEvent, pixels_per_point: f32) -> Vec<WindowEvent> {
        let mut events: Vec<WindowEvent> = Vec::new();
        translate(event, Vec2::splat(pixels_per_point), |event| events.push(event));
        events
    }

    #[test]
    fn a_key_that_is_not_mapped_is_ignored_whatever_the_locks() {
        for keycode in [None, Some(Keycode::AudioPlay)] {
            let keymod = Mod::CAPSMOD | Mod::NUMMOD | Mod::RESERVEDMOD;
            let event =
                SdlEvent::KeyDown { timestamp: 0, window_id: 0, keycode, scancode: None, keymod, repeat: false };
            assert_eq!(translated(event, 1.0), []);
        }
    }

    #[test]
    fn the_pointer_is_given_in_physical_pixels_at_any_display_scale() {
        let mousestate = MouseState::from_sdl_state(0);
        let motion = SdlEvent::MouseMotion {
            timestamp: 0,
            window_id: 0,
            which: 0,
            mousestate,
            x: 320,
            y: 180,
            xrel: 0,
            yrel: 0,
        };
        assert_eq!(translated(motion.clone(), 2.0), [WindowEvent::Pointer(vec2(640.0, 360.0))]);
        assert_eq!(translated(motion, 1.5), [WindowEvent::Pointer(vec2(480.0, 270.0))]);
    }
}
