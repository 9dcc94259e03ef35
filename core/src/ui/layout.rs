//! From nodes to rectangles, through taffy.

use glam::{Vec2, vec2};
use taffy::prelude::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, NodeId, Position, Size, TaffyTree, auto, flex,
    length, percent,
};

use super::node::{Face, Node};
use super::style::{Anchor, Flow};
use crate::assets::Assets;
use crate::canvas::sprite::Sprite;
use crate::math::rect::Rect;
use crate::text::{Align, Text};

/// Up to here, an `f32` holds every whole number.
const MAX_LENGTH: f32 = 16_000_000.0;

/// Where a node is before anything is scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Laid {
    pub area: Rect,
    /// How far its content reaches beyond it, across and down.
    pub overflow: Vec2,
    /// Whether its text is too wide for it.
    pub wraps: bool,
}

/// A length that is not a usable number counts as the nearest that is.
pub(super) fn sane(length: f32) -> f32 {
    if length > 0.0 { length.min(MAX_LENGTH) } else { 0.0 }
}

pub(super) fn padding(node: &Node) -> Vec2 {
    node.style.padding.unwrap_or_default().map(sane)
}

pub(super) fn image_size(sprite: &Sprite, assets: &Assets) -> Vec2 {
    sprite.source.map(|source| source.size()).or(assets.texture_size(sprite.texture)).unwrap_or_default().as_vec2()
}

pub(super) fn lay_out(nodes: &[Node], screen: Vec2, assets: &Assets) -> Vec<Laid> {
    let placed = solve(nodes, screen, assets).expect("taffy is only asked about nodes that it has made");
    let mut laid: Vec<Laid> = Vec::with_capacity(nodes.len());
    for (node, area) in nodes.iter().zip(placed) {
        let area = area.moved(node.parent.map_or(Vec2::ZERO, |parent| laid[parent].area.min));
        let room = area.size().x - 2.0 * padding(node).x;
        let wraps = matches!(&node.face, Face::Text(text) if assets.measure(text).x > room + 0.5);
        laid.push(Laid { area, overflow: Vec2::ZERO, wraps });
    }
    // From the inside out, so that what overflows one container counts for the next.
    for (index, node) in nodes.iter().enumerate().rev() {
        let Some(parent) = node.parent else { continue };
        let reach = laid[index].area.max + if node.is_viewport() { Vec2::ZERO } else { laid[index].overflow };
        let beyond = reach + padding(&nodes[parent]) - laid[parent].area.max;
        // Edges are rounded one by one, which can leave a unit over.
        laid[parent].overflow = laid[parent].overflow.max(beyond.map(|side| if side > 1.0 { side } else { 0.0 }));
    }
    laid
}

/// Each node's rectangle, from its container's corner.
fn solve(nodes: &[Node], screen: Vec2, assets: &Assets) -> taffy::TaffyResult<Vec<Rect>> {
    let mut tree: TaffyTree<usize> = TaffyTree::with_capacity(nodes.len() + 2);
    let size = Size { width: length(screen.x), height: length(screen.y) };
    let root = tree.new_leaf(taffy::Style { size, ..Default::default() })?;
    let mut ids: Vec<NodeId> = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let mut parent = node.parent.map_or(root, |parent| ids[parent]);
        if let Some(anchor) = node.style.anchor {
            let frame = tree.new_leaf(anchor_frame(anchor, sane(node.style.margin)))?;
            tree.add_child(parent, frame)?;
            parent = frame;
        }
        let in_row = node.parent.is_some_and(|parent| nodes[parent].style.flow == Flow::Row);
        let id = *ids.push_mut(tree.new_leaf_with_context(taffy_style(node, in_row), index)?);
        tree.add_child(parent, id)?;
    }
    tree.compute_layout_with_measure(root, Size::max_content(), |inputs, _, index, style| {
        let face = index.map_or(&Face::None, |index| &nodes[*index].face);
        let measure = |_, room: Size<AvailableSpace>| {
            let size = match face {
                Face::Text(text) => text_size(text, room.width, assets),
                Face::Image(sprite) => image_size(sprite, assets),
                _ => Vec2::ZERO,
            };
            Size { width: size.x, height: size.y }
        };
        taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    })?;
    let area =
        |id: &NodeId| tree.layout(*id).map(|at| Rect::new(at.location.x, at.location.y, at.size.width, at.size.height));
    ids.iter().map(area).collect()
}

fn text_size(text: &Text, room: AvailableSpace, assets: &Assets) -> Vec2 {
    let natural = assets.measure(text).ceil();
    match room {
        AvailableSpace::Definite(width) if width < natural.x && text.wrap.is_none() => {
            vec2(width, assets.measure(&text.clone().wrap(sane(width.floor()))).y.ceil())
        }
        _ => natural,
    }
}

/// An unseen box over the whole container, which holds an anchored node.
fn anchor_frame(anchor: Anchor, margin: f32) -> taffy::Style {
    let (across, down) = (anchor as usize % 3, anchor as usize / 3);
    taffy::Style {
        position: Position::Absolute,
        inset: length(0.0_f32),
        padding: length(margin),
        justify_content: [AlignContent::START, AlignContent::CENTER, AlignContent::END][across],
        align_items: [AlignItems::START, AlignItems::CENTER, AlignItems::END][down],
        ..Default::default()
    }
}

fn taffy_style(node: &Node, in_row: bool) -> taffy::Style {
    let style = &node.style;
    let side = |side: Option<f32>| side.map_or(auto(), |side| length(sane(side)));
    let Vec2 { x, y } = padding(node);
    // Text gives way by wrapping, and a viewport by scrolling. All else keeps its size.
    let gives_way = node.is_viewport() || (in_row && style.width.is_none() && !matches!(node.face, Face::Image(_)));
    let mut result = taffy::Style {
        // So that what is anchored in it is placed by it, and not by the screen.
        position: Position::Relative,
        size: Size { width: side(style.width), height: side(style.height) },
        min_size: length(0.0_f32),
        flex_grow: style.grows.into(),
        flex_shrink: gives_way.into(),
        gap: length(sane(style.gap.unwrap_or(0.0))),
        padding: taffy::Rect { left: length(x), right: length(x), top: length(y), bottom: length(y) },
        ..Default::default()
    };
    match style.anchor {
        Some(_) => result.max_size = percent(1.0_f32),
        None => result.margin = length(sane(style.margin)),
    }
    let (items, content) = match style.align {
        None => (AlignItems::STRETCH, AlignContent::START),
        Some(Align::Left) => (AlignItems::START, AlignContent::START),
        Some(Align::Center) => (AlignItems::SAFE_CENTER, AlignContent::SAFE_CENTER),
        Some(Align::Right) => (AlignItems::SAFE_END, AlignContent::SAFE_END),
    };
    match style.flow {
        Flow::Column => {
            result.flex_direction = FlexDirection::Column;
            result.align_items = items;
            if node.control.is_some() {
                result.justify_content = AlignContent::SAFE_CENTER;
            }
        }
        Flow::Row => {
            result.align_items = AlignItems::SAFE_CENTER;
            result.justify_content = content;
        }
        Flow::Grid(columns) => {
            result.display = Display::Grid;
            result.grid_template_columns = vec![flex(1.0_f32); columns.into()];
            result.grid_auto_rows = vec![taffy::prelude::max_content()];
            result.justify_items = items;
            result.align_content = AlignContent::START;
        }
    }
    result
}
