//! The pieces around one move. A move asks what is near a dozen times, and a short list answers sooner than the tree.

use std::cell::Cell;

use glam::Vec2;

use super::form::touches;
use crate::collision::index::Index;
use crate::collision::piece::Piece;
use crate::math::rect::Rect;

/// Among more than this many, the tree is the quicker.
const MAX_PIECES: usize = 24;

pub(in crate::collision) struct Surroundings<'a> {
    index: &'a Index,
    mask: u32,
    /// An area and every solid that touches it, unless those are too many.
    known: Option<(Rect, &'a [Piece])>,
}

impl<'a> Surroundings<'a> {
    /// Those of `body`, within `area`. `room` holds the list.
    pub fn new(index: &'a Index, body: &Piece, area: Rect, room: &'a mut Vec<Piece>) -> Self {
        room.clear();
        let is_short = Cell::new(true);
        index.search(
            body.mask,
            Vec2::ZERO,
            |bounds| is_short.get() && touches(bounds, area),
            |piece| {
                if !piece.sensor && piece.entity != body.entity {
                    room.push(*piece);
                    is_short.set(room.len() <= MAX_PIECES);
                }
            },
        );
        Self { index, mask: body.mask, known: is_short.get().then_some((area, room)) }
    }

    /// Visits at least the solids that touch `area` and whose bounds are admitted.
    #[inline]
    pub fn search(&self, area: Rect, heading: Vec2, admits: impl Fn(Rect) -> bool, visit: impl FnMut(&Piece)) {
        match self.known.filter(|(known, _)| known.min.cmple(area.min).all() && area.max.cmple(known.max).all()) {
            Some((_, pieces)) => pieces.iter().filter(|piece| touches(piece.volume().bounds, area)).for_each(visit),
            None => self.index.search(self.mask, heading, admits, visit),
        }
    }
}
