//! The layouts of the texts that entities have.

use rustc_hash::FxHashMap;

use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::text::Text;
use crate::text::layout::CachedLayout;

/// The most layouts that are kept for texts to come.
const MAX_SPARE: usize = 1024;

#[derive(Default)]
pub(super) struct TextLayouts {
    by_entity: FxHashMap<Entity, CachedLayout>,
    /// Those of texts that are gone. New texts take them, and so allocate nothing.
    spare: Vec<CachedLayout>,
}

impl TextLayouts {
    pub fn begin_frame(&mut self, world: &World) {
        let gone = self.by_entity.extract_if(|&entity, _| !world.has::<Text>(entity));
        self.spare.extend(gone.map(|(_, layout)| layout));
        self.spare.truncate(MAX_SPARE);
    }

    /// It may be of another text, since a layout checks what it was made from.
    pub fn of(&mut self, entity: Entity) -> &mut CachedLayout {
        self.by_entity.entry(entity).or_insert_with(|| self.spare.pop().unwrap_or_default())
    }
}
