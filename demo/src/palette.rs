//! The colours that code draws with. They are from the palette of the art.

use phosphor2d::Color;

pub const INK: Color = Color::hex(0x07060f);
pub const NAVY: Color = Color::hex(0x262552);
pub const SLATE: Color = Color::hex(0x66749e);
pub const STEEL: Color = Color::hex(0xa3b4d0);
pub const WHITE: Color = Color::hex(0xf2f8ff);
pub const TEAL: Color = Color::hex(0x124a70);
pub const BLUE: Color = Color::hex(0x1a9cc4);
pub const CYAN: Color = Color::hex(0x5cf0f5);
pub const LIME: Color = Color::hex(0xc4f56e);
pub const RUST: Color = Color::hex(0x8c4030);
pub const ORANGE: Color = Color::hex(0xd0742f);
pub const GOLD: Color = Color::hex(0xffc145);
pub const CREAM: Color = Color::hex(0xfff0a8);
pub const PINK: Color = Color::hex(0xff2a78);
