//! One tick's UI, laid out and scrolled: what is drawn, and what the next tick's input acts on.

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec2;

use super::layout::{self, Laid};
use super::node::{Face, Id, Node};
use crate::assets::Assets;
use crate::math::rect::Rect;

/// Where a node is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub area: Rect,
    /// The part of the screen that its viewports let it show in.
    pub clip: Rect,
}

impl Place {
    pub fn seen(&self) -> Rect {
        self.area.intersection(self.clip)
    }
}

/// Names a part of a UI from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot(pub(super) Id);

#[derive(Clone, Default)]
pub(crate) struct Screen {
    pub(super) nodes: Vec<Node>,
    pub(super) laid: Vec<Laid>,
    pub(super) places: Vec<Place>,
    /// How far each viewport that overflows is scrolled.
    scrolls: BTreeMap<Id, Vec2>,
    /// The top left corner of the part of the screen that it has.
    origin: Vec2,
    pub(super) size: Vec2,
    /// The revisions of the images and of the fonts that it was laid out with.
    revisions: (u64, u64),
    #[cfg(test)]
    pub(super) layouts_made: u32,
}

impl Screen {
    /// Shows `nodes`, which are laid out only if something has changed that could move them. Returns the old ones.
    pub(super) fn show(&mut self, nodes: Vec<Node>, area: Rect, assets: &Assets) -> Vec<Node> {
        self.origin = area.min;
        let size = area.size();
        let revisions = (assets.revision, assets.font_revision());
        let same = nodes.len() == self.nodes.len() && nodes.iter().zip(&self.nodes).all(|(a, b)| a.has_shape_of(b));
        if !same || (size, revisions) != (self.size, self.revisions) {
            self.laid = layout::lay_out(&nodes, size, assets);
            self.size = size;
            self.revisions = revisions;
            #[cfg(test)]
            (self.layouts_made += 1);
        }
        let old = std::mem::replace(&mut self.nodes, nodes);
        self.place();
        old
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(crate) fn place_of(&self, spot: Spot) -> Option<Place> {
        Some(self.places[self.find(spot.0)?])
    }

    /// Whether there is something at a point that keeps the pointer from what is behind.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.solid_at(point).is_some()
    }

    fn place(&mut self) {
        let wanted = std::mem::take(&mut self.scrolls);
        self.places.clear();
        // For each node, how far its content is moved, and what that is clipped to.
        let mut insides: Vec<(Vec2, Rect)> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            let whole = (self.origin, Rect::from_corner(self.origin, self.size));
            let (shift, clip) = node.parent.map_or(whole, |parent| insides[parent]);
            self.places.push(Place { area: self.laid[index].area.moved(shift), clip });
            insides.push(if self.scrolls(index) {
                let offset = wanted.get(&node.id).copied().unwrap_or_default().min(self.laid[index].overflow);
                self.scrolls.insert(node.id, offset);
                (shift - offset.round(), clip.intersection(self.window(index)))
            } else {
                (shift, clip)
            });
        }
    }

    /// Whether a node is a viewport with more in it than fits.
    pub(super) fn scrolls(&self, index: usize) -> bool {
        self.nodes[index].is_viewport() && self.laid[index].overflow != Vec2::ZERO
    }

    /// The part of a viewport in which its content shows.
    pub(super) fn window(&self, index: usize) -> Rect {
        let Rect { min, max } = self.places[index].area;
        let padding = layout::padding(&self.nodes[index]);
        Rect { min: min + padding, max: (max - padding).max(min + padding) }
    }

    pub(super) fn offset(&self, id: Id) -> Vec2 {
        self.scrolls.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn scroll_by(&mut self, viewport: usize, distance: Vec2) {
        if let Some(offset) = self.scrolls.get_mut(&self.nodes[viewport].id) {
            *offset = (*offset + distance).map(layout::sane);
            self.place();
        }
    }

    /// A viewport's vertical scroll bar, if it has one.
    pub(super) fn thumb(&self, viewport: usize) -> Option<Rect> {
        const WIDTH: f32 = 3.0;
        const SHORTEST: f32 = 12.0;
        let range = Some(self.laid[viewport].overflow.y).filter(|&range| range > 0.0 && self.scrolls(viewport))?;
        let window = self.window(viewport);
        let height = window.size().y;
        let length = (height * height / (height + range)).max(SHORTEST).min(height);
        let top = window.min.y + (height - length) * self.offset(self.nodes[viewport].id).y / range;
        Some(Rect::new((window.max.x + 1.0).min(self.places[viewport].area.max.x - WIDTH), top, WIDTH, length))
    }

    /// The innermost viewport that must scroll to show a node, and by how much.
    fn hides(&self, index: usize) -> Option<(usize, Vec2)> {
        let area = self.places[index].area;
        self.lineage(index).skip(1).filter(|&outer| self.scrolls(outer)).find_map(|viewport| {
            let window = self.window(viewport);
            // What is too large to fit shows its start.
            let wanted = (area.max - window.max).max(Vec2::ZERO).min(area.min - window.min);
            let offset = self.offset(self.nodes[viewport].id).round();
            let distance = wanted.clamp(-offset, (self.laid[viewport].overflow - offset).max(Vec2::ZERO));
            (distance.abs().max_element() >= 1.0).then_some((viewport, distance))
        })
    }

    pub(super) fn scroll_to(&mut self, index: usize) {
        for _ in 0..self.lineage(index).count() {
            let Some((viewport, distance)) = self.hides(index) else { return };
            self.scroll_by(viewport, distance);
        }
    }

    /// A node, and then its containers from the inside out.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.nodes[index].parent)
    }

    /// The nearest that scrolls, of a node and its containers.
    pub(super) fn viewport_of(&self, index: usize) -> Option<usize> {
        self.lineage(index).find(|&index| self.scrolls(index))
    }

    pub(super) fn find(&self, id: Id) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == id)
    }

    /// The controls that can have the focus, in the order in which the game made them.
    pub(super) fn focusable(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].takes_focus())
    }

    /// The frontmost node at a point that keeps the pointer from the game.
    pub(super) fn solid_at(&self, point: Vec2) -> Option<usize> {
        (0..self.nodes.len()).rfind(|&index| {
            let node = &self.nodes[index];
            let is_solid = node.control.is_some() || node.style.background.is_some() || self.scrolls(index);
            is_solid && self.places[index].seen().contains(point)
        })
    }

    pub(super) fn control_at(&self, point: Vec2) -> Option<usize> {
        self.lineage(self.solid_at(point)?).find(|&index| self.nodes[index].is_usable())
    }

    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let is_inside = move |&other: &usize| self.lineage(other).any(|outer| outer == index);
        (index + 1..self.nodes.len())
            .take_while(is_inside)
            .filter(move |&other| self.nodes[other].parent == Some(index))
    }

    /// Where the part of a control that follows its label is: a track, an entry, or a choice's left arrow.
    pub(super) fn value_area(&self, control: usize) -> Rect {
        self.places[self.children(control).nth(1).unwrap_or(control)].area
    }
}

/// What a test must do to click on a control.
pub(crate) enum Aim {
    Click(Vec2),
    /// Scroll by the second, with the pointer at the first.
    Scroll(Vec2, Vec2),
}

/// For tests.
impl Screen {
    /// Those of the controls that can be used.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter(|node| node.is_usable()).filter_map(|node| Some(node.control.as_ref()?.name.as_str()))
    }

    /// Whether there is one of this name, even if it is disabled.
    pub(crate) fn has_control(&self, name: &str) -> bool {
        self.nodes.iter().any(|node| node.control.as_ref().is_some_and(|control| control.name == name))
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| match &node.face {
            Face::Text(text) | Face::Entry(text, _) => Some(text.content.as_str()),
            _ => None,
        })
    }

    pub(crate) fn aim_at(&self, name: &str) -> Option<Aim> {
        let is_it = |node: &Node| node.is_usable() && node.control.as_ref().is_some_and(|control| control.name == name);
        let index = self.nodes.iter().position(is_it)?;
        Some(match self.hides(index) {
            Some((viewport, distance)) => Aim::Scroll(self.places[viewport].seen().center(), distance),
            // On its label, so that a slider is not moved.
            None => Aim::Click(self.places[self.children(index).next().unwrap_or(index)].seen().center()),
        })
    }
}

/// Leaves the revisions out, which a rewind does not take back.
impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes.iter().zip(&self.places)).entry(&self.scrolls).finish()
    }
}
