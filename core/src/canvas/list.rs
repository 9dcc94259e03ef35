//! The quads of one frame as they are gathered, and their way into sorted batches.

use std::ops::Range;

use glam::{Affine2, UVec2};
use rustc_hash::FxHashMap;

use super::commands::DrawCommand;
use super::sort::Sorter;
use crate::color::Color;
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Batch, Frame, Pass, TextureKey};
use crate::math::rect::Region;
use crate::view::Layer;

/// A group of draws that is ordered as a whole against the others. Its [`Rank`] may be settled later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section(u32);

/// The passes of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// The nth drawing into a texture.
    Texture(u32),
    Scene,
    AfterEffects,
}

/// Where a section stands in the painter's order. Layer and z count only within equal ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub phase: Phase,
    /// The scene's depth in the stack.
    pub scene: u32,
    /// The backdrop, then each view of the world, then the Hud layer.
    pub stage: u32,
}

impl Rank {
    pub const BACKDROP: u32 = 0;
    pub const FIRST_VIEW: u32 = 1;
    pub const HUD: u32 = u32::MAX;
}

/// What a batch needs, apart from its texture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub view: Affine2,
    pub clip: Region,
    pub program: ProgramKey,
    pub params: [f32; 8],
    /// Quads that are already in the frame, and that an item with this state stands for.
    pub direct: Option<Range<u32>>,
}

/// The place of one quad in the order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub band: u32,
    /// The order within the band: y where the layer is sorted by it, and otherwise the serial.
    pub order: u32,
    /// When its entity was spawned, or when it was drawn.
    pub serial: u32,
    pub state: u32,
    pub texture: TextureKey,
}

impl Item {
    #[inline]
    pub fn textured(self, texture: TextureKey) -> Self {
        Self { texture, ..self }
    }
}

/// The quads of one section, layer and z.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub rank: Rank,
    pub layer: Layer,
    pub z: i32,
    pub y_sorted: bool,
    section: Section,
}

const RECENT_BANDS: usize = 256;
const NO_BAND: (u64, u32) = (u64::MAX, 0);

#[derive(Debug)]
pub(crate) struct DrawList {
    pub(super) quads: Vec<Quad>,
    pub(super) items: Vec<Item>,
    bands: Vec<Band>,
    band_of_key: FxHashMap<u64, u32>,
    /// Direct-mapped, in front of `band_of_key`.
    recent_bands: Box<[(u64, u32); RECENT_BANDS]>,
    ranks: Vec<Rank>,
    states: Vec<State>,
    sorter: Sorter,
    /// How far through the sorted items the passes have got.
    emitted: usize,
    /// Kept only while a test or the overlay inspects the frame.
    pub commands: Option<Vec<(Item, DrawCommand)>>,
}

impl DrawList {
    pub fn new(inspected: bool) -> Self {
        Self {
            quads: Vec::new(),
            items: Vec::new(),
            bands: Vec::new(),
            band_of_key: FxHashMap::default(),
            recent_bands: Box::new([NO_BAND; RECENT_BANDS]),
            ranks: Vec::new(),
            states: Vec::new(),
            sorter: Sorter::default(),
            emitted: 0,
            commands: inspected.then(Vec::new),
        }
    }

    pub fn clear(&mut self) {
        self.quads.clear();
        self.items.clear();
        self.bands.clear();
        self.band_of_key.clear();
        self.recent_bands.fill(NO_BAND);
        self.ranks.clear();
        self.states.clear();
        self.commands.iter_mut().for_each(Vec::clear);
    }

    pub fn add_section(&mut self, rank: Rank) -> Section {
        self.ranks.push(rank);
        Section(self.ranks.len() as u32 - 1)
    }

    pub fn rank(&mut self, section: Section) -> &mut Rank {
        &mut self.ranks[section.0 as usize]
    }

    pub fn add_state(&mut self, state: State) -> u32 {
        if self.states.last() != Some(&state) {
            self.states.push(state);
        }
        self.states.len() as u32 - 1
    }

    pub fn state(&self, index: u32) -> &State {
        &self.states[index as usize]
    }

    #[inline(always)]
    pub fn band(&mut self, section: Section, layer: Layer, z: i32, y_sorted: bool) -> u32 {
        let group: u32 = section.0 << 2 | layer as u32;
        let key: u64 = u64::from(group) << 32 | u64::from(z as u32);
        let slot: usize = (z as u32).wrapping_add(group.wrapping_mul(67)) as usize % RECENT_BANDS;
        if self.recent_bands[slot].0 != key {
            self.find_band(key, slot, section, layer, z, y_sorted);
        }
        self.recent_bands[slot].1
    }

    #[cold]
    fn find_band(&mut self, key: u64, slot: usize, section: Section, layer: Layer, z: i32, y_sorted: bool) {
        let band: u32 = *self.band_of_key.entry(key).or_insert_with(|| {
            self.bands.push(Band { rank: self.ranks[section.0 as usize], layer, z, y_sorted, section });
            self.bands.len() as u32 - 1
        });
        self.recent_bands[slot] = (key, band);
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, quad: Quad) {
        self.items.push(item);
        self.quads.push(quad);
    }

    /// Puts `quads`, which are already in the frame, at the item's place in the order.
    pub fn push_direct(&mut self, item: Item, quads: Range<u32>) {
        let state: u32 = self.add_state(State { direct: Some(quads), ..self.state(item.state).clone() });
        self.push(Item { state, ..item }, Quad::default());
    }

    pub fn sort(&mut self) {
        self.settle_ranks();
        self.sorter.sort(&self.items, &self.bands);
        self.emitted = 0;
    }

    fn settle_ranks(&mut self) {
        self.bands.iter_mut().for_each(|band| band.rank = self.ranks[band.section.0 as usize]);
    }

    /// The recorded commands, from back to front.
    pub fn sorted_commands(&mut self) -> Vec<DrawCommand> {
        self.settle_ranks();
        let (items, commands): (Vec<Item>, Vec<DrawCommand>) =
            self.commands.iter_mut().flat_map(|all| all.drain(..)).unzip();
        self.sorter.sort(&items, &self.bands);
        self.sorter.order().iter().map(|&key| commands[key as u32 as usize].clone()).collect()
    }

    /// Adds a pass with the quads of `phase`. Phases must be emitted in their order.
    pub fn emit(&mut self, frame: &mut Frame, phase: Phase, target: TextureKey, size: UVec2, clear: Option<Color>) {
        let waiting: &[u64] = &self.sorter.order()[self.emitted..];
        let count: usize = waiting
            .partition_point(|&key| self.bands[self.items[key as u32 as usize].band as usize].rank.phase <= phase);
        if count == 0 && clear.is_none() {
            return;
        }
        self.emitted += count;
        let (first_batch, first_quad) = (frame.batches.len(), frame.quads.len() as u32);
        frame.quads.extend(waiting[..count].iter().map(|&key| self.quads[key as u32 as usize]));

        // A run of quads lasts until the state changes, or a second texture is needed.
        let mut run: Option<(u32, Item)> = None;
        for (&key, place) in waiting[..count].iter().zip(first_quad..) {
            let item: &Item = &self.items[key as u32 as usize];
            if let Some((start, open)) = &mut run {
                if (item.state, item.texture) == (open.state, open.texture) || self.join(open, item) {
                    continue;
                }
                self.close(frame, *start..place, open);
            }
            run = Some((place, *item));
        }
        if let Some((start, open)) = run {
            self.close(frame, start..first_quad + count as u32, &open);
        }
        let name: &str = match phase {
            Phase::Texture(_) => "texture",
            Phase::Scene => "scene",
            Phase::AfterEffects => "hud",
        };
        frame.passes.push(Pass {
            name,
            target: Some(target),
            size,
            clear,
            is_filter: false,
            batches: first_batch..frame.batches.len(),
        });
    }

    /// Takes `item` into the run that `open` describes, if they can share a draw call.
    fn join(&self, open: &mut Item, item: &Item) -> bool {
        let textures_agree: bool = open.texture == item.texture || open.texture.min(item.texture) == TextureKey::NONE;
        let joins: bool =
            textures_agree && (open.state == item.state || self.state(open.state) == self.state(item.state));
        if joins {
            (open.state, open.texture) = (item.state, open.texture.max(item.texture));
        }
        joins
    }

    fn close(&self, frame: &mut Frame, quads: Range<u32>, item: &Item) {
        let state: &State = self.state(item.state);
        let mut batch: Batch =
            Frame::batch(state.direct.clone().unwrap_or(quads), state.program, state.view, state.clip);
        batch.params.as_flattened_mut()[..8].copy_from_slice(&state.params);
        frame.bind(&mut batch, item.texture);
        frame.batches.push(batch);
    }
}
