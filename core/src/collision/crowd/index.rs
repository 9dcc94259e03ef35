//! The colliders of a crowd's members, ready to be searched.
//!
//! All of them move in every tick, and some come and go, so no tree over them would last. They are sorted into clumps
//! of neighbours instead, which takes no comparisons, and only the clumps are put in a tree.

use std::cell::Cell;
use std::ops::Range;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::cells::Cells;
use crate::collision::ALL_LAYERS;
use crate::collision::boxes::form::touches;
use crate::collision::piece::Piece;
use crate::collision::tree::{Tree, Volume};
use crate::ecs::entity::Entity;
use crate::math::rect::Rect;

/// A cell's side, in the sides of a typical member.
const CELL_SIZE: f32 = 6.0;
/// The most members in a clump.
const CLUMP: usize = 32;
/// A clump is at most this many times as large as the first member in it.
const CLUMP_REACH: f32 = 32.0;

#[derive(Clone, Default)]
pub(in crate::collision) struct CrowdIndex {
    /// In the order of the world's rows.
    pub pieces: Vec<Piece>,
    /// Empty between updates.
    pub incoming: Vec<Piece>,
    cells: Cells,
    /// In the order of the cells.
    volumes: Vec<Volume>,
    /// Stretches of that order. The tree's ids count along them.
    clumps: Vec<(Range<usize>, Volume)>,
    tree: Tree,
    /// Where each entity is in that order. It is filled when it is first needed.
    places: FxHashMap<Entity, usize>,
}

impl CrowdIndex {
    /// Takes in what was gathered. Returns whether that differs, or the tree was `edited`.
    pub fn adopt(&mut self, edited: bool) -> bool {
        let changed = edited || self.incoming != self.pieces;
        if changed && !(self.pieces.is_empty() && self.incoming.is_empty()) {
            std::mem::swap(&mut self.pieces, &mut self.incoming);
            self.rebuild();
        }
        self.incoming.clear();
        changed
    }

    fn rebuild(&mut self) {
        let Self { pieces, cells, volumes, clumps, tree, places, .. } = self;
        // The middle one of a few, so that a giant does not set the size.
        let mut sides: [f32; 5] = std::array::from_fn(|sample| {
            pieces.get(pieces.len() * sample / 5).map_or(1.0, |piece| piece.volume().bounds.size().max_element())
        });
        sides.sort_unstable_by(f32::total_cmp);
        cells.sort((0..).zip(pieces.iter().map(|piece| piece.form.core.min)), CELL_SIZE * sides[2], pieces.len());
        volumes.clear();
        volumes.extend(cells.order.iter().map(|&number| pieces[number as usize].volume()));
        clumps.clear();
        for_each_clump(volumes, |places, volume| clumps.push((places, volume)));
        tree.rebuild(clumps.iter().map(|&(_, volume)| volume).enumerate());
        places.clear();
    }

    /// Brings one member up to date, if the last refresh saw it. Returns whether that changed it.
    pub fn replace(&mut self, piece: Piece) -> bool {
        if self.places.is_empty() {
            self.places.extend(self.cells.order.iter().map(|&number| self.pieces[number as usize].entity).zip(0..));
        }
        let Some(&place) = self.places.get(&piece.entity) else { return false };
        self.volumes[place] = piece.volume();
        let clump = self.clumps.partition_point(|(places, _)| places.end <= place);
        let (_, volume) = &mut self.clumps[clump];
        *volume = volume.union(piece.volume());
        self.tree.replace(clump, *volume);
        std::mem::replace(&mut self.pieces[self.cells.order[place] as usize], piece) != piece
    }

    /// As [`Tree::search`].
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Piece)) {
        self.tree.search(mask, heading, &admits, |clump| {
            self.in_clump(clump, |volume| volume.layer & mask != 0 && admits(volume.bounds), &mut visit);
        });
    }

    /// The extent of them all.
    pub fn volume(&self) -> Option<Volume> {
        self.tree.volume()
    }

    /// Whether any clump touches an area.
    pub fn is_near(&self, area: Rect) -> bool {
        let is_found = Cell::new(false);
        self.tree.search(
            ALL_LAYERS,
            Vec2::ZERO,
            |bounds| !is_found.get() && touches(bounds, area),
            |_| is_found.set(true),
        );
        is_found.get()
    }

    /// Visits the members that meet a volume.
    pub fn meeting(&self, volume: Volume, mut visit: impl FnMut(&Piece)) {
        self.tree.search(
            volume.mask,
            Vec2::ZERO,
            |bounds| touches(bounds, volume.bounds),
            |clump| {
                self.in_clump(clump, |member| member.meets(&volume), &mut visit);
            },
        );
    }

    #[inline]
    fn in_clump(&self, clump: usize, wanted: impl Fn(&Volume) -> bool, mut visit: impl FnMut(&Piece)) {
        let places = self.clumps[clump].0.clone();
        for (volume, &number) in self.volumes[places.clone()].iter().zip(&self.cells.order[places]) {
            if wanted(volume) {
                visit(&self.pieces[number as usize]);
            }
        }
    }
}

/// Cuts members that are sorted by cell into stretches that lie close together, and gives each with its extent.
fn for_each_clump(volumes: &[Volume], mut visit: impl FnMut(Range<usize>, Volume)) {
    fn split(volumes: &[Volume], start: usize, visit: &mut impl FnMut(Range<usize>, Volume)) {
        let around = volumes.iter().fold(volumes[0], |all, &volume| all.union(volume));
        let reach = |volume: &Volume| volume.bounds.size().element_sum();
        if volumes.len() == 1 || reach(&around) <= CLUMP_REACH * reach(&volumes[0]) {
            return visit(start..start + volumes.len(), around);
        }
        let (first, second) = volumes.split_at(volumes.len() / 2);
        split(first, start, visit);
        split(second, start + first.len(), visit);
    }
    volumes.chunks(CLUMP).enumerate().for_each(|(index, chunk)| split(chunk, index * CLUMP, &mut visit));
}
