//! What turns sprites, shapes and text into quads, for entities and for a scene's own drawing alike.

use glam::Affine2;

use super::atlas::Atlas;
use super::commands::{DrawCommand, DrawKind};
use super::draw_state::{DrawState, Projection};
use super::glyphs::Glyphs;
use super::list::{DrawList, Item};
use super::sort::order_of;
use crate::assets::{Assets, TextureId};
use crate::ecs::entity::Entity;
use crate::effects::programs::Programs;
use crate::frame::{Frame, TextureKey};
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// Who a draw belongs to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawOrigin {
    /// Breaks ties in the order: the later is on top.
    pub serial: u32,
    pub entity: Option<Entity>,
}

pub(crate) struct QuadWriter<'a> {
    pub assets: &'a Assets,
    pub frame: &'a mut Frame,
    pub list: &'a mut DrawList,
    pub atlas: &'a mut Atlas,
    pub glyphs: &'a mut Glyphs,
    pub programs: &'a mut Programs,
    /// The texture that is being drawn into, and so cannot be drawn from.
    pub target: Option<TextureId>,
}

impl QuadWriter<'_> {
    pub fn reborrow(&mut self) -> QuadWriter<'_> {
        let Self { assets, frame, list, atlas, glyphs, programs, target } = self;
        QuadWriter { assets, frame, list, atlas, glyphs, programs, target: *target }
    }

    /// Where part of an image is in the atlas. Without a place, it leaves a diagnostic.
    #[inline(always)]
    pub fn texels(&mut self, texture: &TextureId, source: Option<&Region>) -> Option<(TextureKey, Region)> {
        match self.atlas.find(texture, source) {
            Some(found) if self.target.is_none() => Some(found),
            _ => self.pack_or_explain(*texture, source),
        }
    }

    #[cold]
    fn pack_or_explain(&mut self, texture: TextureId, source: Option<&Region>) -> Option<(TextureKey, Region)> {
        let loaded = self.atlas.place(texture, self.assets, self.frame).is_some();
        let found = self.atlas.find(&texture, source);
        let problem = match found {
            _ if self.target == Some(texture) => "it cannot be drawn into itself",
            Some(_) => return found,
            None if !loaded => "it is not loaded",
            None if source.is_some_and(|source| source.is_empty()) => return None,
            None => "a source rectangle reaches outside it",
        };
        match self.assets.texture(texture) {
            Some(known) => {
                self.frame.diagnostics.report(format_args!("the texture {:?} is skipped: {problem}", known.name))
            }
            // The hint looks through every texture.
            None if !self.atlas.missing.insert(texture) => {}
            None => {
                let hint = self.assets.texture_in_other_case(texture);
                let hint = hint.map(|name| format!(", though {name:?} is, which differs in the case of its letters"));
                let hint = hint.unwrap_or_default();
                self.frame.diagnostics.report(format_args!("the texture {texture:?} is skipped: {problem}{hint}"));
            }
        }
        None
    }

    /// Starts a draw that fills `area` through `matrix`, unless it cannot be seen.
    pub fn begin(
        &mut self,
        draw_state: &DrawState,
        place: (Layer, i32),
        area: Rect,
        matrix: Affine2,
        origin: DrawOrigin,
        kind: impl FnOnce() -> DrawKind,
    ) -> Option<Item> {
        let projection = draw_state.projection(place.0);
        let bounds = area.transformed(matrix);
        self.can_see(projection, bounds).then(|| {
            let item = self.item(draw_state, place, matrix.translation.y, origin);
            self.record(item, projection, place, bounds, origin, kind);
            item
        })
    }

    pub fn can_see(&self, projection: &Projection, bounds: Rect) -> bool {
        if !bounds.is_finite() {
            self.report_not_finite();
        }
        bounds.is_finite() && bounds.overlaps(projection.visible)
    }

    pub fn report_not_finite(&self) {
        self.frame.diagnostics.report("something is skipped: its position, rotation, scale or size is not finite");
    }

    #[inline(always)]
    pub fn item(
        &mut self,
        draw_state: &DrawState,
        (layer, z): (Layer, i32),
        y: f32,
        DrawOrigin { serial, .. }: DrawOrigin,
    ) -> Item {
        let projection = draw_state.projection(layer);
        let y_sorted = draw_state.y_sorted[layer as usize];
        let band = self.list.band(projection.draws_in, layer, z);
        Item {
            band,
            order: if y_sorted { order_of(y) } else { serial },
            serial,
            state: projection.state,
            texture: TextureKey::NONE,
        }
    }

    pub fn record(
        &mut self,
        item: Item,
        projection: &Projection,
        (layer, z): (Layer, i32),
        bounds: Rect,
        origin: DrawOrigin,
        kind: impl FnOnce() -> DrawKind,
    ) {
        if let Some(commands) = &mut self.list.commands {
            let bounds = bounds.transformed(projection.view.matrix());
            commands.push((item, DrawCommand { kind: kind(), layer, z, entity: origin.entity, bounds }));
        }
    }
}
