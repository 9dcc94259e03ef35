//! SDL's key codes, which follow the keyboard layout.

use phosphor2d::Key;
use sdl2::keyboard::Keycode;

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
