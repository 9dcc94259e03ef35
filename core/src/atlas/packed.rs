//! An atlas as its file describes it.

use glam::{UVec2, Vec2};

use crate::sheet::{SliceKey, Tag};

/// For a frame whose file gives it no duration.
pub(super) const FRAME_MS: u32 = 100;

#[derive(Default)]
pub(super) struct Atlas {
    /// The paths of its images, as they are written.
    pub pages: Vec<String>,
    pub frames: Vec<NamedFrame>,
    pub tags: Vec<Tag>,
    pub sequences: Vec<(String, Vec<usize>)>,
    pub slices: Vec<(String, Vec<SliceKey>)>,
}

pub(super) struct NamedFrame {
    pub name: String,
    pub packed: Packed,
    /// As a share of the whole frame.
    pub pivot: Vec2,
    pub duration_ms: u32,
}

/// Where a frame's pixels are. No number is over 65,535.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed {
    pub page: usize,
    pub corner: UVec2,
    /// Of what was kept, when it is upright.
    pub size: UVec2,
    /// Whether it lies in the page turned a quarter clockwise.
    pub is_turned: bool,
    /// Where that is in the whole frame, from which clear edges were trimmed.
    pub offset: UVec2,
    pub whole: UVec2,
}
