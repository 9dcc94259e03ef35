//! SDL's key codes, which follow the keyboard layout, and its scancodes, which are positions.

use phosphor2d::{Event, Key};
use sdl2::keyboard::{Keycode, Scancode};

/// What a US keyboard types at each scancode from 4, with a space where that is the same in every layout.
const US_LAYOUT: &str = r"abcdefghijklmnopqrstuvwxyz1234567890     -=[]\ ;'`,./";
const FIRST_SCANCODE: i32 = 4;

macro_rules! keys {
    ($code:expr; $($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
        match $code {
            $(Keycode::$same => Some(Key::$same),)*
            $(Keycode::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

/// The engine's name for a key, if it has one.
pub(crate) fn key(code: Keycode) -> Option<Key> {
    keys! {
        code;
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up
        Down Space Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Minus LeftBracket
        RightBracket Backslash Semicolon Comma Period Slash Pause PrintScreen;
        Num0 => Digit0, Num1 => Digit1, Num2 => Digit2, Num3 => Digit3, Num4 => Digit4, Num5 => Digit5, Num6 => Digit6,
        Num7 => Digit7, Num8 => Digit8, Num9 => Digit9, Kp0 => Keypad0, Kp1 => Keypad1, Kp2 => Keypad2, Kp3 => Keypad3,
        Kp4 => Keypad4, Kp5 => Keypad5, Kp6 => Keypad6, Kp7 => Keypad7, Kp8 => Keypad8, Kp9 => Keypad9,
        KpMultiply => KeypadMultiply, KpDivide => KeypadDivide, KpEnter => KeypadEnter, KpPlus => KeypadAdd,
        KpMinus => KeypadSubtract, KpPeriod => KeypadDecimal, Return => Enter, LShift => LeftShift,
        RShift => RightShift, LCtrl => LeftControl, RCtrl => RightControl, LAlt => LeftAlt, RAlt => RightAlt,
        LGui => LeftSuper, RGui => RightSuper, Equals => Equal, Quote => Apostrophe, Backquote => Grave,
        Application => Menu,
    }
}

fn positions() -> impl Iterator<Item = (Scancode, Key)> {
    let pair = |(code, typed): (i32, char)| Scancode::from_i32(code).zip(Key::from_character(typed));
    (FIRST_SCANCODE..).zip(US_LAYOUT.chars()).filter_map(pair)
}

/// The key in this place on a US keyboard, if layouts differ there.
pub(crate) fn position(scancode: Scancode) -> Option<Key> {
    positions().find(|&(other, _)| other == scancode).map(|(_, key)| key)
}

/// What the layout now has in each of those places.
pub(crate) fn names() -> impl Iterator<Item = Event> {
    positions().filter_map(|(scancode, key)| {
        let typed = char::from_u32(Keycode::from_scancode(scancode)?.into_i32().cast_unsigned())?;
        Some(Event::KeyNamed(key, typed))
    })
}
