//! Colours.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::math::lerp;

/// An 8-bit sRGB colour with straight (not premultiplied) alpha.
///
/// ```
/// # use phosphor2d::Color;
/// assert_eq!(Color::hex(0xff8000), Color::rgb(255, 128, 0));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible and 255 is opaque.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ffff`.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#ff00ff`.
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// `#ff8000`.
    pub const ORANGE: Self = Self::hex(0xff8000);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The colour with its opacity multiplied by `opacity`, from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity + 0.5) as u8, ..self }
    }

    /// This colour at `amount` 0 and `to` at 1.
    pub fn lerp(self, to: Self, amount: f32) -> Self {
        let channel = |from: u8, to: u8| (lerp(from.into(), to.into(), amount) + 0.5) as u8;
        Self::rgba(channel(self.r, to.r), channel(self.g, to.g), channel(self.b, to.b), channel(self.a, to.a))
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        if self.a == 255 {
            return bytemuck::cast(self);
        }
        [multiply(self.r, self.a), multiply(self.g, self.a), multiply(self.b, self.a), self.a]
    }
}

/// `a * b / 255`, rounded to nearest.
#[inline(always)]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes([self.r, self.g, self.b, self.a]))
    }
}

/// Reads `#rgb`, `#rrggbb`, `#rrggbbaa`, or the name of one of the constants in lower case, such as `orange`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let number = digits.and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?)));
        Ok(match (text, number) {
            (_, Some((3, rgb))) => Self::hex(((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | rgb & 0xf) * 0x11),
            (_, Some((6, rgb))) => Self::hex(rgb),
            (_, Some((8, rgba))) => Self { a: rgba as u8, ..Self::hex(rgba >> 8) },
            ("transparent", _) => Self::TRANSPARENT,
            ("black", _) => Self::BLACK,
            ("gray", _) => Self::GRAY,
            ("white", _) => Self::WHITE,
            ("red", _) => Self::RED,
            ("green", _) => Self::GREEN,
            ("blue", _) => Self::BLUE,
            ("yellow", _) => Self::YELLOW,
            ("cyan", _) => Self::CYAN,
            ("magenta", _) => Self::MAGENTA,
            ("orange", _) => Self::ORANGE,
            _ => return Err(Error::new(format!("{text:?} is not a colour; write one as #rrggbb or #rrggbbaa"))),
        })
    }
}

/// As the text `#rrggbbaa`.
#[cfg(feature = "serde")]
impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:?}"))
    }
}

/// From any text that [`FromStr`] reads. No text at all, as for a field that an old save lacks, is transparent.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.is_empty() { Ok(Self::TRANSPARENT) } else { text.parse().map_err(serde::de::Error::custom) }
    }
}
