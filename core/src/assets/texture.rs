//! An image that is ready to be drawn.

use std::cell::Cell;

use glam::UVec2;

use crate::frame::Filter;
use crate::image::Image;
use crate::name::named_id;

named_id! {
    /// Names an image, or a texture that the game draws into.
    TextureId
}

#[derive(Debug)]
pub(crate) struct Texture {
    pub name: String,
    pub size: UVec2,
    /// None for a texture that is drawn into.
    pub image: Option<Image>,
    pub filter: Filter,
    /// The revision of the assets at which it last changed.
    pub version: u64,
    /// Whether the game has asked for its pixels, so that new ones can alter gameplay.
    pub(super) was_read: Cell<bool>,
}
