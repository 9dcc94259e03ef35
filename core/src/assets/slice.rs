//! Named parts of a frame.

use glam::{BVec2, Vec2};

use crate::math::rect::Rect;
use crate::sheet::SliceKey;

/// A named rectangle of an animation's frame, with a pivot: an Aseprite slice. See
/// [`Animation::slice`](crate::Animation::slice).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteSlice {
    /// In the entity's own space.
    pub area: Rect,
    /// In the entity's own space. A slice that was given none has it in its centre.
    pub pivot: Vec2,
    /// The [`Sprite::origin`](crate::Sprite::origin) that would put the pivot at the entity's position.
    pub origin: Vec2,
}

impl SliceKey {
    /// As it is shown on a frame of `size` by a sprite with this origin and these flips.
    pub fn shown(&self, size: Vec2, origin: Vec2, flips: BVec2) -> SpriteSlice {
        let flipped = |point: Vec2| Vec2::select(flips, size - point, point);
        let place = |point: Vec2| flipped(point) - origin * size;
        let area = Rect::around(&[place(self.area.min), place(self.area.max)]);
        SpriteSlice { area, pivot: place(self.pivot), origin: flipped(self.pivot) / size }
    }
}
