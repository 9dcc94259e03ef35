//! How a texture is named and sampled.

/// How a texture is sampled between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel: hard edges, for pixel art.
    #[default]
    Nearest,
    /// A blend of the four nearest: smooth.
    Linear,
}

/// Names a texture between its creation and its release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureKey(pub(crate) u32);

impl TextureKey {
    /// Stands for no texture, on quads that use none.
    pub(crate) const NONE: Self = Self(0);
}
