//! The JSON of TexturePacker and Aseprite, as a hash or as an array.

use glam::{UVec2, Vec2, uvec2};
use rustc_hash::FxHashMap;

use super::packed::{Atlas, FRAME_MS, NamedFrame, Packed};
use crate::document::Node;
use crate::error::Result;
use crate::math::rect::Rect;
use crate::sheet::{Direction, SliceKey, Tag};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("forward", Direction::Forward),
    ("reverse", Direction::Reverse),
    ("pingpong", Direction::PingPong),
    ("pingpong_reverse", Direction::PingPongReverse),
];

pub(super) fn read(root: Node) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    let meta = root.child("meta").unwrap_or(root);
    // The export for Phaser lists several pages.
    let single = root.child("frames").map(|_| (meta, root));
    for (about, holder) in single.into_iter().chain(root.items("textures").map(|page| (page, page))) {
        for saved in holder.items("frames") {
            atlas.frames.push(frame(saved, atlas.pages.len())?);
        }
        atlas.pages.push(about.label("image")?.to_owned());
    }
    atlas.tags = meta.items("frameTags").map(|saved| tag(saved, atlas.frames.len())).collect::<Result<_>>()?;
    for slice in meta.items("slices") {
        atlas.slices.push((slice.label("name")?.to_owned(), slice.items("keys").map(key).collect::<Result<_>>()?));
    }
    let numbers: FxHashMap<&str, usize> = atlas.frames.iter().map(|frame| frame.name.as_str()).zip(0..).collect();
    for animation in root.items("animations") {
        let number = |name: Node| {
            numbers
                .get(name.text())
                .copied()
                .ok_or_else(|| name.error(format!("there is no frame \"{:.40}\"", name.text())))
        };
        atlas.sequences.push((animation.name().to_owned(), animation.children().map(number).collect::<Result<_>>()?));
    }
    Ok(atlas)
}

fn frame(saved: Node, page: usize) -> Result<NamedFrame> {
    let area = saved.needed_child("frame")?;
    let size = pair(area, ["w", "h"])?;
    let packed = Packed {
        page,
        corner: pair(area, ["x", "y"])?,
        size,
        is_turned: saved.or("rotated", false)?,
        offset: saved.child("spriteSourceSize").map_or(Ok(UVec2::ZERO), |kept| pair(kept, ["x", "y"]))?,
        whole: saved.child("sourceSize").map_or(Ok(size), |whole| pair(whole, ["w", "h"]))?,
    };
    let pivot = saved.child("pivot").or(saved.child("anchor"));
    Ok(NamedFrame {
        name: saved.get("filename").map_or(saved.name(), Node::text).to_owned(),
        packed,
        pivot: pivot.map_or(Ok(Vec2::splat(0.5)), |pivot| pivot.pair_or(["x", "y"], 0.5))?,
        duration_ms: saved.or("duration", FRAME_MS)?,
    })
}

fn tag(saved: Node, frames: usize) -> Result<Tag> {
    let name = saved.label("name")?.to_owned();
    let (from, to) = (saved.needed::<u32>("from")? as usize, saved.needed::<u32>("to")? as usize);
    if from > to || to >= frames {
        return Err(saved.error(format!("the tag \"{name}\" has the frames {from} to {to}, of {frames}")));
    }
    Ok(Tag { name, from, to, direction: saved.choice("direction", &DIRECTIONS)?, repeat: saved.or("repeat", 0)? })
}

fn key(saved: Node) -> Result<SliceKey> {
    let bounds = saved.needed_child("bounds")?;
    let area = Rect::from_corner(bounds.pair_or(["x", "y"], 0.0)?, bounds.pair_or(["w", "h"], 0.0)?);
    let pivot = saved.child("pivot").map(|pivot| pivot.pair_or(["x", "y"], 0.0)).transpose()?;
    let frame = saved.or::<u32>("frame", 0)? as usize;
    Ok(SliceKey { frame, area, pivot: pivot.map_or(area.center(), |pivot| area.min + pivot) })
}

fn pair(node: Node, [x, y]: [&str; 2]) -> Result<UVec2> {
    Ok(uvec2(node.needed::<u16>(x)?.into(), node.needed::<u16>(y)?.into()))
}
