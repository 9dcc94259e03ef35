//! miniquad's key codes.

use miniquad::KeyCode;
use phosphor2d::Key;

macro_rules! keys {
    ($code:expr; $($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
        match $code {
            $(KeyCode::$same => Some(Key::$same),)*
            $(KeyCode::$theirs => Some(Key::$ours),)*
            _ => None,
        }
    };
}

/// The engine's name for a key, if it has one.
pub(crate) fn key(code: KeyCode) -> Option<Key> {
    keys! {
        code;
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up
        Down Space Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock Minus LeftBracket
        RightBracket Backslash Semicolon Comma Period Slash Pause PrintScreen Enter LeftShift RightShift
        LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper Equal Apostrophe Menu;
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4, Key5 => Digit5, Key6 => Digit6,
        Key7 => Digit7, Key8 => Digit8, Key9 => Digit9, Kp0 => Keypad0, Kp1 => Keypad1, Kp2 => Keypad2, Kp3 => Keypad3,
        Kp4 => Keypad4, Kp5 => Keypad5, Kp6 => Keypad6, Kp7 => Keypad7, Kp8 => Keypad8, Kp9 => Keypad9,
        KpMultiply => KeypadMultiply, KpDivide => KeypadDivide, KpEnter => KeypadEnter, KpAdd => KeypadAdd,
        KpSubtract => KeypadSubtract, KpDecimal => KeypadDecimal, GraveAccent => Grave,
    }
}
