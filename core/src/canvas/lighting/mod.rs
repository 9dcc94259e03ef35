//! The lights of a frame: which there are, which of them show, and the maps that they are added into.

pub(super) mod gather;
pub(super) mod maps;
pub(super) mod shown;
