//! A tile as a cell or an object holds it: its kind and its flips, in one word.

use std::num::NonZeroU32;

use super::grid::{Grid, Orientation};

const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
/// On a hexagonal map, a turn of 60°.
const FLIP_DIAGONAL: u32 = 1 << 29;
pub(super) const TURN_120: u32 = 1 << 28;
/// The bits of a saved tile number that are not flips.
pub(super) const ID_MASK: u32 = TURN_120 - 1;

/// How a tile is mirrored and turned, in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flips {
    /// Whether x and y are swapped. Never on a hexagonal map.
    pub diagonal: bool,
    /// Whether left and right are swapped.
    pub horizontal: bool,
    /// Whether top and bottom are swapped.
    pub vertical: bool,
    /// Clockwise turns of 60°, from 0 to 3. Only on a hexagonal map.
    pub hex_turns: u8,
}

impl Flips {
    /// As Tiled saves them.
    pub(super) fn bits(self) -> u32 {
        let bit = |set: bool, bit: u32| if set { bit } else { 0 };
        let mirrors = bit(self.horizontal, FLIP_HORIZONTAL) | bit(self.vertical, FLIP_VERTICAL);
        mirrors | bit(self.diagonal || self.hex_turns & 1 != 0, FLIP_DIAGONAL) | bit(self.hex_turns & 2 != 0, TURN_120)
    }
}

/// A tile's flips, and its index among the map's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Placed(NonZeroU32);

impl Placed {
    /// `saved` has the flips in the bits where Tiled saves them.
    pub fn new(kind: usize, saved: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(kind as u32) | (saved & !ID_MASK))
    }

    pub fn kind(self) -> usize {
        (self.0.get() & ID_MASK) as usize - 1
    }

    pub fn flip_bits(self) -> u32 {
        self.0.get() & !ID_MASK
    }

    pub fn flips(self, grid: &Grid) -> Flips {
        let has = |bit: u32| self.0.get() & bit != 0;
        let hexagonal = grid.orientation == Orientation::Hexagonal;
        Flips {
            diagonal: has(FLIP_DIAGONAL) && !hexagonal,
            horizontal: has(FLIP_HORIZONTAL),
            vertical: has(FLIP_VERTICAL),
            hex_turns: if hexagonal { u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120)) } else { 0 },
        }
    }
}
