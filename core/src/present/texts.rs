//! The layouts of the texts that entities have.

use crate::ecs::services::Services;
use crate::ecs::sync::{Registry, RenderSync};
use crate::ecs::world::World;
use crate::error::Result;
use crate::math::transform::Transform;
use crate::text::Text;
use crate::text::layout::CachedLayout;

pub(super) type TextLayouts = Registry<CachedLayout>;

/// Keeps a layout for each entity with a text, through render sync.
pub(super) struct TextCache {
    sync: RenderSync<Text, Transform, CachedLayout>,
    services: Services,
}

impl TextCache {
    pub fn new() -> Self {
        let mut services = Services::new();
        services.insert(TextLayouts::new());
        // A node lays itself out when it is drawn, because a font can change it as well as its text.
        Self { sync: RenderSync::new("text layouts", |_| CachedLayout::default()), services }
    }

    pub fn sync(&mut self, world: &mut World) -> Result {
        self.sync.run(world, &mut self.services)
    }

    pub fn layouts(&mut self) -> &mut TextLayouts {
        self.services.get_mut().expect("the registry is never removed")
    }
}
