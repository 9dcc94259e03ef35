//! SDL's window, key, pointer and touch events.

use phosphor2d::{Event, MouseButton, Vec2, WindowEvent, vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent as SdlWindowEvent};
use sdl2::mouse::MouseButton as SdlButton;
use sdl2::sys::SDL_EventType;

use crate::keys::{key, names, position};

/// The touch device that stands for a mouse or a touchpad.
const MOUSE_TOUCH_ID: i64 = -1;

/// SDL gives the pointer in points, which on a dense display are larger than pixels, and fingers as shares of
/// the window, whose size in pixels is `window`.
pub(crate) fn translate(event: SdlEvent, pixels_per_point: Vec2, window: Vec2, mut emit: impl FnMut(WindowEvent)) {
    if let SdlEvent::MouseMotion { x, y, .. } | SdlEvent::MouseButtonDown { x, y, .. } = event {
        emit(WindowEvent::Pointer(vec2(x as f32, y as f32) * pixels_per_point));
    }
    let input = match event {
        SdlEvent::Quit { .. } => Some(Event::CloseRequested),
        SdlEvent::KeyDown { keycode, scancode, .. } | SdlEvent::KeyUp { keycode, scancode, .. } => {
            let down = matches!(event, SdlEvent::KeyDown { .. });
            return emit(WindowEvent::Key {
                by_layout: keycode.and_then(key),
                by_position: scancode.and_then(position),
                down,
            });
        }
        SdlEvent::Unknown { type_, .. } if type_ == SDL_EventType::SDL_KEYMAPCHANGED as u32 => {
            return names().for_each(|name| emit(name.into()));
        }
        SdlEvent::FingerDown { touch_id, finger_id, x, y, .. }
        | SdlEvent::FingerMotion { touch_id, finger_id, x, y, .. }
            if touch_id != MOUSE_TOUCH_ID =>
        {
            return emit(WindowEvent::Finger(finger_id.cast_unsigned(), vec2(x, y) * window));
        }
        SdlEvent::FingerUp { touch_id, finger_id, .. } if touch_id != MOUSE_TOUCH_ID => {
            return emit(WindowEvent::FingerUp(finger_id.cast_unsigned()));
        }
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
    if let Some(input) = input {
        emit(input.into());
    }
}

fn button(button: SdlButton) -> Option<MouseButton> {
    match button {
        SdlButton::Left => Some(MouseButton::Left),
        SdlButton::Right => Some(MouseButton::Right),
        SdlButton::Middle => Some(MouseButton::Middle),
        SdlButton::X1 => Some(MouseButton::Back),
        SdlButton::X2 => Some(MouseButton::Forward),
        SdlButton::Unknown => None,
    }
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::{Keycode, Mod};
    use sdl2::mouse::MouseState;

    use super::*;

    fn translated(event: SdlEvent, pixels_per_point: f32) -> Vec<WindowEvent> {
        let mut events: Vec<WindowEvent> = Vec::new();
        translate(event, Vec2::splat(pixels_per_point), vec2(800.0, 600.0), |event| events.push(event));
        events
    }

    #[test]
    fn a_key_that_is_not_mapped_has_no_name_whatever_the_locks() {
        for keycode in [None, Some(Keycode::AudioPlay)] {
            let keymod = Mod::CAPSMOD | Mod::NUMMOD | Mod::RESERVEDMOD;
            let event =
                SdlEvent::KeyDown { timestamp: 0, window_id: 0, keycode, scancode: None, keymod, repeat: false };
            assert_eq!(translated(event, 1.0), [WindowEvent::Key { by_layout: None, by_position: None, down: true }]);
        }
    }

    #[test]
    fn a_finger_on_a_screen_is_given_in_pixels_and_one_on_a_touchpad_is_not() {
        let finger = |touch_id| {
            let (timestamp, dx, dy, pressure) = (0, 0.0, 0.0, 1.0);
            translated(
                SdlEvent::FingerDown { timestamp, touch_id, finger_id: 7, x: 0.25, y: 0.5, dx, dy, pressure },
                2.0,
            )
        };
        assert_eq!(finger(1), [WindowEvent::Finger(7, vec2(200.0, 300.0))]);
        assert_eq!(finger(MOUSE_TOUCH_ID), []);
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
