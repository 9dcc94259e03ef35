//! The box around what an entity shows.

use crate::assets::Assets;
use crate::canvas::shape::Shape;
use crate::canvas::sprite::{NineSlice, Sprite};
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::scene::context::Context;
use crate::text::Text;
use crate::view::{Layer, View};

/// Bounds.
impl Context<'_> {
    /// The axis-aligned box in the world around an entity's sprite, shape and text, after rotation,
    /// scale and its ancestors' transforms.
    pub fn bounds(&self, entity: Entity) -> Option<Rect> {
        bounds(self.world, self.assets, entity, self.camera.view(), false)
    }

    /// The same box on the screen, in reference units.
    pub fn screen_bounds(&self, entity: Entity) -> Option<Rect> {
        bounds(self.world, self.assets, entity, self.camera.view(), true)
    }
}

/// The box around an entity's sprite, shape and text, in the world or else on the screen.
pub(crate) fn bounds(world: &World, assets: &Assets, entity: Entity, camera: View, on_screen: bool) -> Option<Rect> {
    let matrix = world.global_transform(entity)?;
    let sprite = world.get::<Sprite>(entity).and_then(|sprite| {
        let natural = sprite.source.map(|source| source.size()).or(assets.texture_size(sprite.texture))?.as_vec2();
        Some((sprite.area(world.get::<NineSlice>(entity).map_or(natural, |slices| slices.size)), sprite.layer))
    });
    let shape = world.get::<Shape>(entity).map(|shape| (shape.extent(), shape.layer));
    let text = world.get::<Text>(entity).and_then(|text| {
        let table = &world.tables()[world.location(entity)?.table as usize];
        Some((assets.fonts().lay_out(text)?.block(text), crate::ui::hud::layer_of(text, table)))
    });
    let convert = |(area, layer): (Rect, Layer)| match (layer == Layer::Hud, on_screen) {
        (false, true) => area.transformed(camera.matrix() * matrix),
        (true, false) => area.transformed(camera.matrix().inverse() * matrix),
        _ => area.transformed(matrix),
    };
    [sprite, shape, text].into_iter().flatten().map(convert).reduce(|a, b| a.union(b))
}
