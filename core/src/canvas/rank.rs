//! The order of a frame's draws, above that of layer and z.

/// A group of draws that is ordered as a whole against the others. Its [`Rank`] may be settled later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section(pub(super) u32);

/// The passes of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DrawStep {
    /// The nth drawing into a texture.
    Texture(u32),
    /// The nth pixel-art view, before it is enlarged.
    PixelGrid(u32),
    Scene,
    AfterEffects,
    /// Over the finished picture, at the window's own size.
    Window,
}

/// Where a section stands in the painter's order. Layer and z count only within equal ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub phase: DrawStep,
    /// The scene's depth in the stack.
    pub scene: u32,
    /// The backdrop, then each view of the world, then the Hud layer.
    pub part: u32,
}

impl Rank {
    pub const BACKDROP: u32 = 0;
    pub const FIRST_VIEW: u32 = 1;
    pub const HUD: u32 = u32::MAX;
}
