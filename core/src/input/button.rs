//! Everything that can be pressed.

/// Defines an enum whose variants have stable codes. Replays store the codes, so new variants go last.
macro_rules! coded_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($variant), "`.")] $(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn from_code(code: u8) -> Option<Self> {
                Self::ALL.get(usize::from(code)).copied()
            }
        }

        crate::state_hash!(enum $name);
    };
}

coded_enum! {
    /// A key, named by the player's keyboard layout: `Key::Z` is the one that types a Z.
    ///
    /// Where the layout has other letters, such as Russian ones, they are named by position, as on a US keyboard.
    /// So are all keys with [`Config::keys_by_position`](crate::Config::keys_by_position), and on miniquad outside
    /// Linux. Keys that are not listed here are ignored, though what they type still arrives.
    Key {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6
        Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up Down Space Enter Escape
        Tab Backspace Delete Insert Home End PageUp PageDown LeftShift RightShift LeftControl RightControl
        LeftAlt RightAlt LeftSuper RightSuper CapsLock Minus Equal LeftBracket RightBracket Backslash
        Semicolon Apostrophe Grave Comma Period Slash Keypad0 Keypad1 Keypad2 Keypad3 Keypad4 Keypad5
        Keypad6 Keypad7 Keypad8 Keypad9 KeypadAdd KeypadSubtract KeypadMultiply KeypadDivide KeypadDecimal
        KeypadEnter Pause PrintScreen Menu
    }
}

coded_enum! {
    /// A button of the pointer. A touch is `Left`.
    MouseButton {
        Left Right Middle
        /// The side button that takes a browser back.
        Back
        /// The side button that takes a browser forward.
        Forward
    }
}

coded_enum! {
    /// A gamepad button, named by its place.
    PadButton {
        /// A on an Xbox pad.
        South
        /// B on an Xbox pad.
        East
        /// X on an Xbox pad.
        West
        /// Y on an Xbox pad.
        North
        Left Right Up Down LeftShoulder RightShoulder LeftStick RightStick Start Select Guide
    }
}

coded_enum! {
    /// A gamepad's analogue control. Sticks go from -1 to 1, right and down positive, and triggers
    /// from 0 to 1.
    PadAxis { LeftX LeftY RightX RightY LeftTrigger RightTrigger }
}

/// Anything that is either held or not. Keys and buttons convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A button of the pointer.
    Mouse(MouseButton),
    /// A button of any gamepad.
    Pad(PadButton),
    /// A stick of any gamepad pushed right or down, or a trigger pulled.
    PadPositive(PadAxis),
    /// A stick of any gamepad pushed left or up.
    PadNegative(PadAxis),
    /// The wheel turned away from the player. It is held for the tick in which it turns.
    WheelUp,
    /// The wheel turned towards the player. It is held for the tick in which it turns.
    WheelDown,
}

impl Key {
    /// What it types on a US keyboard, without Shift, unless it types the same in every layout.
    pub fn character(self) -> Option<char> {
        const LETTERS_AND_DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";
        const PUNCTUATION: &[u8] = br"-=[]\;'`,./";
        let code = self as usize;
        let typed = LETTERS_AND_DIGITS.get(code).or_else(|| PUNCTUATION.get(code.checked_sub(Self::Minus as usize)?));
        typed.copied().map(char::from)
    }

    /// The key with this [`character`](Self::character).
    pub fn from_character(character: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.character() == Some(character))
    }
}

impl Button {
    /// Whether it is a gamepad's.
    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::PadPositive(_) | Self::PadNegative(_))
    }
}

/// Something that one player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// The gamepad with this number.
    Pad(u8),
    /// The touch screen.
    Touch,
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
