//! How numbers, strings and events are written in a replay. `docs/formats.md` has the tables.

use glam::{Vec2, vec2};

use crate::input::button::{Key, MouseButton, PadAxis, PadButton};
use crate::input::event::Event;

/// Far more types than any game hashes.
const MAX_PARTS: u64 = 1 << 16;

/// The lowest format version that can hold an event.
pub(super) fn version_of(event: Event) -> u32 {
    match event {
        Event::MouseDown(button) | Event::MouseUp(button) if button > MouseButton::Middle => 2,
        _ if event.finger().is_some() => 2,
        Event::KeyNamed(..) | Event::Fullscreen(_) | Event::FromPlayer(_) | Event::PlayerLeft(_) => 2,
        _ => 1,
    }
}

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// Seven bits a byte, the lowest first.
    pub fn number(&mut self, mut value: u64) -> &mut Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.raw(&[value as u8])
    }

    pub fn sized(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u64).raw(bytes)
    }

    /// A bit for each part that differs from the `last` row's, and then those parts.
    pub fn row(&mut self, row: &[u16], last: &mut Vec<u16>) -> &mut Self {
        last.resize(row.len(), 0);
        let mask = self.0.len();
        self.0.resize(mask + row.len().div_ceil(8), 0);
        for (index, (&part, old)) in row.iter().zip(last).enumerate() {
            if std::mem::replace(old, part) != part {
                self.0[mask + index / 8] |= 1 << (index % 8);
                self.raw(&part.to_le_bytes());
            }
        }
        self
    }

    fn vector(&mut self, value: Vec2) -> &mut Self {
        self.raw(&value.x.to_le_bytes()).raw(&value.y.to_le_bytes())
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        match event {
            Event::KeyDown(key) => self.raw(&[1, key as u8]),
            Event::KeyRepeat(key) => self.raw(&[2, key as u8]),
            Event::KeyUp(key) => self.raw(&[3, key as u8]),
            Event::Text(character) => self.raw(&[4]).number(character.into()),
            Event::PointerMoved(point) => self.raw(&[5]).vector(point),
            Event::MouseDown(button) => self.raw(&[6, button as u8]),
            Event::MouseUp(button) => self.raw(&[7, button as u8]),
            Event::Wheel(notches) => self.raw(&[8]).vector(notches),
            Event::PadConnected(pad) => self.raw(&[9, pad]),
            Event::PadDisconnected(pad) => self.raw(&[10, pad]),
            Event::PadDown(pad, button) => self.raw(&[11, pad, button as u8]),
            Event::PadUp(pad, button) => self.raw(&[12, pad, button as u8]),
            Event::PadMoved(pad, axis, value) => self.raw(&[13, pad, axis as u8]).raw(&value.to_le_bytes()),
            Event::FocusGained => self.raw(&[14]),
            Event::FocusLost => self.raw(&[15]),
            Event::CloseRequested => self.raw(&[16]),
            Event::Resized(size) => self.raw(&[17]).vector(size),
            Event::TouchDown(finger, at) => self.raw(&[18, finger]).vector(at),
            Event::TouchMoved(finger, to) => self.raw(&[19, finger]).vector(to),
            Event::TouchUp(finger) => self.raw(&[20, finger]),
            Event::KeyNamed(key, name) => self.raw(&[21, key as u8]).number(name.into()),
            Event::Fullscreen(on) => self.raw(&[22 + u8::from(on)]),
            Event::FromPlayer(player) => self.raw(&[24, player]),
            Event::PlayerLeft(player) => self.raw(&[25, player]),
            Event::TouchCancelled(finger) => self.raw(&[26, finger]),
        }
    }
}

/// Each method gives `None` where the bytes run out or make no sense.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn raw<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn number(&mut self) -> Option<u64> {
        let mut value: u64 = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }

    pub fn sized(&mut self) -> Option<&'a [u8]> {
        let length: usize = self.number()?.try_into().ok()?;
        self.0.split_off(..length)
    }

    pub fn text(&mut self) -> Option<String> {
        str::from_utf8(self.sized()?).ok().map(str::to_owned)
    }

    /// A row of zeros, of the width that comes next.
    pub fn blank_row(&mut self) -> Option<Vec<u16>> {
        self.number().filter(|width| (1..=MAX_PARTS).contains(width)).map(|width| vec![0; width as usize])
    }

    /// Changes the last row into the next.
    pub fn row(&mut self, row: &mut [u16]) -> Option<()> {
        let mask = self.0.split_off(..row.len().div_ceil(8))?;
        for (_, part) in row.iter_mut().enumerate().filter(|(index, _)| mask[index / 8] >> (index % 8) & 1 == 1) {
            *part = u16::from_le_bytes(self.raw()?);
        }
        Some(())
    }

    /// A save's name, and its file if it had one.
    pub fn save(mut self) -> Option<(String, Option<Vec<u8>>)> {
        Some((self.text()?, (!self.0.is_empty()).then(|| self.0.to_vec())))
    }

    fn character(&mut self) -> Option<char> {
        char::from_u32(self.number()?.try_into().ok()?)
    }

    fn float(&mut self) -> Option<f32> {
        self.raw().map(f32::from_le_bytes)
    }

    fn vector(&mut self) -> Option<Vec2> {
        Some(vec2(self.float()?, self.float()?))
    }

    pub fn event(&mut self) -> Option<Event> {
        let event = match self.byte()? {
            1 => Event::KeyDown(Key::from_code(self.byte()?)?),
            2 => Event::KeyRepeat(Key::from_code(self.byte()?)?),
            3 => Event::KeyUp(Key::from_code(self.byte()?)?),
            4 => Event::Text(self.character()?),
            5 => Event::PointerMoved(self.vector()?),
            6 => Event::MouseDown(MouseButton::from_code(self.byte()?)?),
            7 => Event::MouseUp(MouseButton::from_code(self.byte()?)?),
            8 => Event::Wheel(self.vector()?),
            9 => Event::PadConnected(self.byte()?),
            10 => Event::PadDisconnected(self.byte()?),
            11 => Event::PadDown(self.byte()?, PadButton::from_code(self.byte()?)?),
            12 => Event::PadUp(self.byte()?, PadButton::from_code(self.byte()?)?),
            13 => Event::PadMoved(self.byte()?, PadAxis::from_code(self.byte()?)?, self.float()?),
            14 => Event::FocusGained,
            15 => Event::FocusLost,
            16 => Event::CloseRequested,
            17 => Event::Resized(self.vector()?),
            18 => Event::TouchDown(self.byte()?, self.vector()?),
            19 => Event::TouchMoved(self.byte()?, self.vector()?),
            20 => Event::TouchUp(self.byte()?),
            21 => Event::KeyNamed(Key::from_code(self.byte()?)?, self.character()?),
            22 => Event::Fullscreen(false),
            23 => Event::Fullscreen(true),
            24 => Event::FromPlayer(self.byte()?),
            25 => Event::PlayerLeft(self.byte()?),
            26 => Event::TouchCancelled(self.byte()?),
            _ => return None,
        };
        event.is_valid().then_some(event)
    }
}
