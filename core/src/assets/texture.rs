//! An image that is ready to be drawn.

use std::rc::Rc;

use glam::UVec2;

use crate::effects::material::{Uniform, Value};
use crate::frame::Filter;
use crate::image::Image;
use crate::name::named_id;

named_id! {
    /// Names an image, or a texture that the game draws into.
    TextureId
}

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub name: String,
    pub size: UVec2,
    /// None for a texture that is drawn into.
    pub image: Option<Rc<Image>>,
    pub filter: Filter,
    /// The revision of the assets at which it last changed.
    pub version: u64,
    pub(super) is_from_file: bool,
    /// Its normal map and its glow map.
    pub maps: [Option<TextureId>; 2],
}

impl From<TextureId> for Uniform {
    fn from(texture: TextureId) -> Self {
        Self(Value::Texture(texture.0))
    }
}
