//! Textures that a frame draws into on its way, kept for the next.

use glam::UVec2;

use crate::frame::{Filter, Frame, TextureKey};

/// How many frames a target outlives its last use, so that a light which comes and goes makes no new one each time.
const IDLE_FRAMES: u32 = 120;

#[derive(Debug)]
struct Spare {
    key: TextureKey,
    size: UVec2,
    filter: Filter,
    /// The frames since it was taken. At 0, this frame has it.
    idle: u32,
}

#[derive(Debug, Default)]
pub(super) struct SpareTargets(Vec<Spare>);

impl SpareTargets {
    pub fn begin(&mut self, frame: &mut Frame) {
        self.0.iter_mut().for_each(|spare| spare.idle += 1);
        self.0.extract_if(.., |spare| spare.idle > IDLE_FRAMES).for_each(|spare| frame.free_texture(spare.key));
    }

    /// A target that nothing else in this frame has.
    pub fn take(&mut self, frame: &mut Frame, size: UVec2, filter: Filter) -> TextureKey {
        if let Some(spare) =
            self.0.iter_mut().find(|spare| spare.idle > 0 && (spare.size, spare.filter) == (size, filter))
        {
            spare.idle = 0;
            return spare.key;
        }
        // Or dragging a window's corner would leave targets of every size that it passed.
        self.0.extract_if(.., |spare| spare.idle > 1).for_each(|spare| frame.free_texture(spare.key));
        self.0.push_mut(Spare { key: frame.create_texture(size, filter, true), size, filter, idle: 0 }).key
    }
}
