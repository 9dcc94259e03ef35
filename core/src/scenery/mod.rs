//! What dresses a scene and moves by itself.

pub(crate) mod animation;
pub(crate) mod background;
pub(crate) mod fleeting;
pub(crate) mod occluder;
