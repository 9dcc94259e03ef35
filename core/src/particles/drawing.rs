//! Writes a pool's particles straight into the frame.

use std::ops::Range;

use super::pool::{Particles, flat};
use crate::canvas::commands::DrawKind;
use crate::canvas::draw_state::DrawState;
use crate::canvas::list::Item;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::frame::TextureKey;
use crate::frame::blend::Blend;
use crate::frame::quad::Square;
use crate::math::rect::Region;
use crate::simd::vectorised;

/// Particles are shaded this many at a time, into arrays that stay in the nearest cache.
const CHUNK: usize = 128;

impl Particles {
    pub(crate) fn draw(&self, writer: &mut QuadWriter, draw_state: &DrawState, alpha: f32, origin: DrawOrigin) {
        let projection = draw_state.projection(self.layer);
        let place = (self.layer, self.z);
        if self.is_empty() || !projection.visible.is_finite() {
            return;
        }
        let item = writer.item(draw_state, place, f32::INFINITY, origin);
        writer
            .record(item, projection, place, projection.visible, origin, || DrawKind::Particles { count: self.len() });
        let lag = self.stepped * (1.0 - alpha);
        if self.textures.len() > 1 || writer.has_material(item) {
            return self.draw_textured(writer, item, lag);
        }
        let first = writer.frame.squares.len() as u32;
        self.append(0..self.images.len(), lag, &mut writer.frame.squares, |square| square);
        writer.list.push_squares(item, first..writer.frame.squares.len() as u32);
    }

    /// As quads, so that all the images on one atlas page share a draw call.
    fn draw_textured(&self, writer: &mut QuadWriter, item: Item, lag: f32) {
        let mut start = 0;
        let mut first_quad = writer.frame.quads.len() as u32;
        let (mut bound, mut bound_blend) = (TextureKey::NONE, Blend::Normal);
        let mut close = |writer: &mut QuadWriter, texture: TextureKey, blend: Blend| {
            let end = writer.frame.quads.len() as u32;
            if end > first_quad {
                let item = writer.blended(item, blend).textured(texture);
                writer.list.push_direct(item, std::mem::replace(&mut first_quad, end)..end);
            }
        };
        for run in self.images.chunk_by(|a, b| a == b) {
            let rows = start..start + run.len();
            start = rows.end;
            let (texture, blend) = self.textures[usize::from(run[0])];
            let texels = texture.map_or(Some((TextureKey::NONE, Region::default())), |id| writer.texels(&id, None));
            let Some((key, source)) = texels else { continue };
            if blend != bound_blend || (key != bound && key.min(bound) != TextureKey::NONE) {
                close(writer, bound, bound_blend);
            }
            bound = if key == TextureKey::NONE { bound } else { key };
            bound_blend = blend;
            self.append(rows, lag, &mut writer.frame.quads, |square| square.quad(source));
        }
        close(writer, bound, bound_blend);
    }

    /// Shows `rows` as they were `lag` seconds ago.
    fn append<I>(&self, rows: Range<usize>, lag: f32, instances: &mut Vec<I>, convert: impl Fn(Square) -> I) {
        let (mut centers, mut sides, mut tints) = ([[0.0; 2]; CHUNK], [0.0; CHUNK], [0; CHUNK]);
        vectorised(
            #[inline(always)]
            |_| {
                for first in rows.clone().step_by(CHUNK) {
                    let chunk = first..rows.end.min(first + CHUNK);
                    self.looks.shade(first, &self.remaining[chunk.clone()], lag, &mut sides, &mut tints);
                    let motion = flat(&self.positions[chunk.clone()]).iter().zip(flat(&self.velocities[chunk.clone()]));
                    for (center, (position, velocity)) in centers.as_flattened_mut().iter_mut().zip(motion) {
                        *center = position - velocity * lag;
                    }
                    let shaded = centers[..chunk.len()].iter().zip(&sides).zip(&tints);
                    instances.extend(shaded.map(|((&center, &side), tint)| {
                        convert(Square { center: center.into(), side, tint: tint.to_le_bytes() })
                    }));
                }
            },
        );
    }
}
