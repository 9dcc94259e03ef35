//! The XML of Starling and Sparrow, which Kenney's packs carry.

use glam::{UVec2, Vec2, Vec2Swizzles, uvec2, vec2};

use super::packed::{Atlas, FRAME_MS, NamedFrame, Packed};
use crate::document::Node;
use crate::error::Result;

pub(super) fn read(root: Node) -> Result<Atlas> {
    let frames = root.list("", "SubTexture").map(frame).collect::<Result<_>>()?;
    Ok(Atlas { pages: vec![root.label("imagePath")?.to_owned()], frames, ..Atlas::default() })
}

fn frame(saved: Node) -> Result<NamedFrame> {
    let side = |key: &str| saved.needed::<u16>(key).map(u32::from);
    let is_turned = saved.or("rotated", false)?;
    let lying = uvec2(side("width")?, side("height")?);
    let size = if is_turned { lying.yx() } else { lying };
    let whole = uvec2(saved.or::<u16>("frameWidth", 0)?.into(), saved.or::<u16>("frameHeight", 0)?.into());
    let whole = UVec2::select(whole.cmpeq(UVec2::ZERO), size, whole);
    // The file says where the whole frame is from the part that was kept.
    let offset = (-saved.pair_or(["frameX", "frameY"], 0.0)?).as_uvec2().min(UVec2::splat(u16::MAX.into()));
    let middle = whole.as_vec2() / 2.0;
    let pivot = vec2(saved.or("pivotX", middle.x)?, saved.or("pivotY", middle.y)?) / whole.as_vec2().max(Vec2::ONE);
    let packed = Packed { page: 0, corner: uvec2(side("x")?, side("y")?), size, is_turned, offset, whole };
    Ok(NamedFrame { name: saved.label("name")?.to_owned(), packed, pivot, duration_ms: FRAME_MS })
}
