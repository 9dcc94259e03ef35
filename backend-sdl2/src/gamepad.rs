//! Gamepads, through SDL's controller API.

use phosphor2d::backend::PadNumbers;
use phosphor2d::{Event, PadAxis, PadButton};
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as SdlEvent;
use sdl2::{GameControllerSubsystem, Sdl};

/// The pads that are plugged in.
pub(crate) struct Gamepads {
    numbers: PadNumbers<u32>,
    /// SDL reports on a pad only while it is open.
    open: Vec<GameController>,
    subsystem: Option<GameControllerSubsystem>,
}

impl Gamepads {
    /// If SDL cannot do gamepads, there are none. Pads that are present already arrive as events, like later ones.
    pub fn new(sdl: &Sdl) -> Self {
        // Otherwise Nintendo's buttons come by their labels, and `South` would be in the east.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let subsystem = sdl.game_controller().inspect_err(|error| log::warn!("gamepads are not available: {error}"));
        Self { numbers: PadNumbers::default(), open: Vec::new(), subsystem: subsystem.ok() }
    }

    /// The engine's event for one of SDL's, if that is about a gamepad.
    pub fn translate(&mut self, event: &SdlEvent) -> Option<Event> {
        Some(match *event {
            SdlEvent::ControllerDeviceAdded { which, .. } => self.connect(which)?,
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which);
                self.numbers.disconnect(&which)?
            }
            SdlEvent::ControllerButtonDown { which, button, .. } => {
                Event::PadDown(self.numbers.number(&which)?, pad_button(button)?)
            }
            SdlEvent::ControllerButtonUp { which, button, .. } => {
                Event::PadUp(self.numbers.number(&which)?, pad_button(button)?)
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                let value = (f32::from(value) / f32::from(i16::MAX)).max(-1.0);
                Event::PadMoved(self.numbers.number(&which)?, pad_axis(axis), value)
            }
            _ => return None,
        })
    }

    /// Many pads have no motor, so a failure is not worth a word.
    pub fn rumble(&mut self, number: u8, strength: f32, seconds: f32) {
        let speed = (strength * f32::from(u16::MAX)) as u16;
        // To SDL, no length means no end.
        let milliseconds = ((seconds * 1000.0) as u32).max(1);
        if let Some(pad) = self.open.iter_mut().find(|pad| self.numbers.number(&pad.instance_id()) == Some(number)) {
            let _ = pad.set_rumble(speed, speed, milliseconds);
        }
    }

    fn connect(&mut self, device_index: u32) -> Option<Event> {
        let opened = self.subsystem.as_ref()?.open(device_index);
        let pad = opened.inspect_err(|error| log::warn!("cannot open a gamepad: {error}")).ok()?;
        let event = self.numbers.connect(pad.instance_id())?;
        self.open.push(pad);
        Some(event)
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::A => PadButton::South,
        Button::B => PadButton::East,
        Button::X => PadButton::West,
        Button::Y => PadButton::North,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::LeftStick => PadButton::LeftStick,
        Button::RightStick => PadButton::RightStick,
        Button::Start => PadButton::Start,
        Button::Back => PadButton::Select,
        Button::Guide => PadButton::Guide,
        _ => return None,
    })
}

fn pad_axis(axis: Axis) -> PadAxis {
    match axis {
        Axis::LeftX => PadAxis::LeftX,
        Axis::LeftY => PadAxis::LeftY,
        Axis::RightX => PadAxis::RightX,
        Axis::RightY => PadAxis::RightY,
        Axis::TriggerLeft => PadAxis::LeftTrigger,
        Axis::TriggerRight => PadAxis::RightTrigger,
    }
}

#[cfg(test)]
#[allow(unsafe_code)]
mod tests {
    use std::ffi::c_void;
    use std::sync::atomic::{AtomicU32, Ordering};

    use sdl2::sys;

    use super::*;

    /// Plugs in a virtual pad, and gives its device index.
    fn plug() -> i32 {
        // SAFETY: SDL is running, and the call takes only numbers.
        unsafe { sys::SDL_JoystickAttachVirtual(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0) }
    }

    /// The sum of the speeds that the pad with motors was last given.
    static MOTORS: AtomicU32 = AtomicU32::new(0);

    fn plug_with_motors() {
        extern "C" fn rumble(_: *mut c_void, low: u16, high: u16) -> i32 {
            MOTORS.store(u32::from(low) + u32::from(high), Ordering::Relaxed);
            0
        }
        // SAFETY: SDL asks for a description that starts as zeros, and copies it.
        unsafe {
            let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER as u16;
            let pad = sys::SDL_VirtualJoystickDesc {
                version: 1,
                type_: kind,
                naxes: 6,
                nbuttons: 15,
                Rumble: Some(rumble),
                ..std::mem::zeroed()
            };
            sys::SDL_JoystickAttachVirtualEx(&pad);
        }
    }

    // SDL belongs to one thread, so this must stay the only test of the crate that starts it.
    #[test]
    fn virtual_pads_press_move_rumble_unplug_and_take_the_lowest_free_number() {
        // There is no window to have the focus, and a real pad on the machine must not take a number.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        sdl2::hint::set("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
        let sdl = sdl2::init().unwrap();
        let mut pump = sdl.event_pump().unwrap();
        let mut gamepads = Gamepads::new(&sdl);
        let mut poll = || -> Vec<Event> {
            let is_trigger =
                |event: &Event| matches!(event, Event::PadMoved(_, PadAxis::LeftTrigger | PadAxis::RightTrigger, _));
            // A virtual pad's triggers start half pulled in some versions of SDL.
            pump.poll_iter().filter_map(|event| gamepads.translate(&event)).filter(|event| !is_trigger(event)).collect()
        };

        let first = plug();
        let _second = plug();
        assert_eq!(poll(), [Event::PadConnected(0), Event::PadConnected(1)]);

        // SAFETY: SDL checks the index, and the pad stays open until it is unplugged below.
        let joystick = unsafe { sys::SDL_JoystickFromInstanceID(sys::SDL_JoystickGetDeviceInstanceID(first)) };
        // SAFETY: the joystick is open.
        let set_button = |down: u8| unsafe { sys::SDL_JoystickSetVirtualButton(joystick, 0, down) };
        set_button(1);
        assert_eq!(poll(), [Event::PadDown(0, PadButton::South)]);
        set_button(0);
        assert_eq!(poll(), [Event::PadUp(0, PadButton::South)]);
        // SAFETY: the joystick is open.
        unsafe { sys::SDL_JoystickSetVirtualAxis(joystick, 1, i16::MIN) };
        assert_eq!(poll().last(), Some(&Event::PadMoved(0, PadAxis::LeftY, -1.0)));

        // SAFETY: SDL checks the index.
        unsafe { sys::SDL_JoystickDetachVirtual(first) };
        assert_eq!(poll().last(), Some(&Event::PadDisconnected(0)));
        plug();
        assert_eq!(poll(), [Event::PadConnected(0)]);

        plug_with_motors();
        assert_eq!(poll(), [Event::PadConnected(2)]);
        gamepads.rumble(1, 1.0, 1.0);
        assert_eq!(MOTORS.load(Ordering::Relaxed), 0);
        gamepads.rumble(2, 0.5, 1.0);
        assert_eq!(MOTORS.load(Ordering::Relaxed), 2 * 32_767);
    }
}
