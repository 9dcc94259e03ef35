//! The quads of one frame as they are gathered, and their way into sorted batches.

use std::ops::Range;

use glam::{Affine2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::commands::DrawCommand;
use super::lighting::shown::Lights;
use super::mesh::Mesh;
use super::rank::{DrawStep, Rank, Section};
use super::sort::{Bins, Look, Tag};
pub(crate) use super::sort::{order_of, sort_keys};
use crate::color::Color;
use crate::effects::passes::Target;
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Frame, Inputs, Pass, TextureKey};
use crate::math::rect::Region;
use crate::view::{Layer, View};

/// What a batch needs, apart from its texture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BatchState {
    pub view: Affine2,
    pub clip: Region,
    pub program: ProgramKey,
    pub inputs: Inputs,
    /// The least light that it gets, unless it takes none.
    pub glow: Option<f32>,
    /// Instances that are already in the frame, and that an item with this state stands for.
    pub direct: Option<Range<u32>>,
    /// Which of the frame's lent lists those are in, if they are not its own.
    pub lent: Option<u32>,
}

/// The texture that a pixel-art view is drawn into.
#[derive(Clone, Debug)]
pub(crate) struct PixelGrid {
    pub view: View,
    /// The section that shows it, and the one that it holds.
    pub outer: Section,
    pub inner: Section,
    /// From the world to the screen.
    pub shown: BatchState,
    /// The whole position in the world of its first pixel.
    pub origin: Vec2,
    pub size: UVec2,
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
struct Band {
    rank: Rank,
    layer: Layer,
    z: i32,
    section: Section,
}

impl Band {
    /// Bands that differ only in their section are sorted as one.
    fn place(&self) -> (Rank, Layer, i32) {
        (self.rank, self.layer, self.z)
    }
}

const RECENT_BANDS: usize = 256;
const NO_BAND: (u64, u32) = (u64::MAX, 0);

#[derive(Debug)]
pub(crate) struct DrawList {
    pub items: Bins,
    pub lights: Lights,
    pub(super) grids: Vec<PixelGrid>,
    pub(super) mesh: Mesh,
    /// The batches of the last pass that take light, each after the number of its light map, in order.
    pub(super) takers: Vec<(usize, usize)>,
    bands: Vec<Band>,
    band_of_key: FxHashMap<u64, u32>,
    /// Direct-mapped, in front of `band_of_key`.
    recent_bands: Box<[(u64, u32); RECENT_BANDS]>,
    ranks: Vec<Rank>,
    states: Vec<BatchState>,
    /// The bands from back to front.
    sorted: Vec<u32>,
    /// How far through the sorted bands the passes have got.
    emitted: usize,
    /// Kept only while a test or the debugger inspects the frame.
    pub commands: Option<Vec<(Item, DrawCommand)>>,
}

impl DrawList {
    pub fn new(inspected: bool) -> Self {
        Self {
            items: Bins::default(),
            lights: Lights::default(),
            grids: Vec::new(),
            mesh: Mesh::default(),
            takers: Vec::new(),
            bands: Vec::new(),
            band_of_key: FxHashMap::default(),
            recent_bands: Box::new([NO_BAND; RECENT_BANDS]),
            ranks: Vec::new(),
            states: Vec::new(),
            sorted: Vec::new(),
            emitted: 0,
            commands: inspected.then(Vec::new),
        }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.lights.clear();
        self.grids.clear();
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

    pub fn rank_of(&self, section: Section) -> Rank {
        self.ranks[section.0 as usize]
    }

    pub fn has_draws(&self, section: Section) -> bool {
        self.bands.iter().any(|band| band.section == section)
    }

    /// Whether anything has been drawn at this layer and z, in any section.
    pub fn has_draws_at(&self, place: (Layer, i32)) -> bool {
        (0..).zip(&self.bands).any(|(index, band)| (band.layer, band.z) == place && !self.items.band_is_empty(index))
    }

    pub fn has_phase(&self, phase: DrawStep) -> bool {
        self.ranks.iter().any(|rank| rank.phase == phase)
    }

    pub fn add_state(&mut self, state: BatchState) -> u32 {
        if self.states.last() != Some(&state) {
            self.states.push(state);
        }
        self.states.len() as u32 - 1
    }

    pub fn state(&self, index: u32) -> &BatchState {
        &self.states[index as usize]
    }

    #[inline(always)]
    pub fn band(&mut self, section: Section, layer: Layer, z: i32) -> u32 {
        let group = section.0 << 2 | layer as u32;
        let key = u64::from(group) << 32 | u64::from(z as u32);
        let slot = (z as u32).wrapping_add(group.wrapping_mul(67)) as usize % RECENT_BANDS;
        if self.recent_bands[slot].0 != key {
            self.find_band(key, slot, section, layer, z);
        }
        self.recent_bands[slot].1
    }

    #[cold]
    fn find_band(&mut self, key: u64, slot: usize, section: Section, layer: Layer, z: i32) {
        let band = *self.band_of_key.entry(key).or_insert_with(|| {
            self.bands.push(Band { rank: self.ranks[section.0 as usize], layer, z, section });
            self.items.add_band();
            self.bands.len() as u32 - 1
        });
        self.recent_bands[slot] = (key, band);
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, quad: Quad) {
        let place = u64::from(item.order) << 32 | u64::from(item.serial);
        self.items.push(item.band, Tag { place, look: Look { state: item.state, texture: item.texture } }, quad);
    }

    /// Puts `quads`, which are already in the frame, at the item's place in the order.
    pub fn push_direct(&mut self, item: Item, quads: Range<u32>) {
        let state = self.add_state(BatchState { direct: Some(quads), ..self.state(item.state).clone() });
        self.push(Item { state, ..item }, Quad::default());
    }

    /// The same for some of the list that the frame has borrowed as `lent`.
    pub fn push_lent(&mut self, item: Item, lent: u32, quads: Range<u32>) {
        let state =
            self.add_state(BatchState { direct: Some(quads), lent: Some(lent), ..self.state(item.state).clone() });
        self.push(Item { state, ..item }, Quad::default());
    }

    /// The same for the frame's squares.
    pub fn push_squares(&mut self, item: Item, squares: Range<u32>) {
        let state = BatchState { direct: Some(squares), program: ProgramKey::SQUARE, ..self.state(item.state).clone() };
        let state = self.add_state(state);
        self.push(Item { state, ..item }, Quad::default());
    }

    pub fn sort(&mut self) {
        self.settle_ranks();
        self.sorted.clear();
        self.sorted.extend(0..self.bands.len() as u32);
        self.sorted.sort_unstable_by_key(|&band| (self.bands[band as usize].place(), band));
        self.emitted = 0;
    }

    fn settle_ranks(&mut self) {
        self.bands.iter_mut().for_each(|band| band.rank = self.ranks[band.section.0 as usize]);
    }

    /// The recorded commands, from back to front.
    pub fn sorted_commands(&mut self) -> Vec<DrawCommand> {
        self.settle_ranks();
        let mut commands = self.commands.as_mut().map(std::mem::take).unwrap_or_default();
        commands.sort_by_key(|(item, _)| (self.bands[item.band as usize].place(), item.order, item.serial));
        commands.into_iter().map(|(_, command)| command).collect()
    }

    /// Adds a pass with the quads of `phase`. Phases must be emitted in their order. `map_of` gives the number of the
    /// light map that a rank has.
    pub fn emit(
        &mut self,
        frame: &mut Frame,
        phase: DrawStep,
        Target { key, size }: Target,
        clear: Option<Color>,
        map_of: impl Fn(Rank) -> Option<usize>,
    ) {
        let Self { items, bands, states, sorted, emitted, takers, .. } = self;
        takers.clear();
        let waiting = &sorted[*emitted..];
        let count = waiting.partition_point(|&band| bands[band as usize].rank.phase <= phase);
        *emitted += count;
        let first_batch = frame.batches.len();
        let mut quads = std::mem::take(&mut frame.quads);

        // A run of quads lasts until the state or the light map changes, or a second texture is needed.
        let mut run: Option<(u32, Look, Option<usize>)> = None;
        for equals in waiting[..count].chunk_by(|&a, &b| bands[a as usize].place() == bands[b as usize].place()) {
            let Band { rank, layer, .. } = bands[equals[0] as usize];
            let map = map_of(rank).filter(|_| layer != Layer::Hud);
            items.append_sorted(equals, &mut quads, |index, look| {
                if let Some((start, open, open_map)) = &mut run {
                    if map == *open_map
                        && (look == *open || join(states, open, look) || join_direct(states, open, look))
                    {
                        return;
                    }
                    takers.extend(close(states, frame, *start..index, *open, *open_map));
                }
                run = Some((index, look, map));
            });
        }
        frame.quads = quads;
        match run {
            Some((start, open, map)) => takers.extend(close(states, frame, start..frame.quads.len() as u32, open, map)),
            None if clear.is_none() => return,
            None => {}
        }
        takers.sort_unstable();
        let name = match phase {
            DrawStep::Texture(_) => "texture",
            DrawStep::PixelGrid(_) => "pixel grid",
            DrawStep::Scene => "scene",
            DrawStep::AfterEffects => "hud",
            DrawStep::Window => "debugger",
        };
        frame.passes.push(Pass {
            name,
            target: Some(key),
            size,
            clear,
            is_filter: false,
            batches: first_batch..frame.batches.len(),
        });
    }
}

/// Takes `look` into the run that `open` describes, if they can share a draw call.
fn join(states: &[BatchState], open: &mut Look, look: Look) -> bool {
    let textures_agree = open.texture == look.texture || open.texture.min(look.texture) == TextureKey::NONE;
    let joins =
        textures_agree && (open.state == look.state || states[open.state as usize] == states[look.state as usize]);
    if joins {
        *open = Look { state: look.state, texture: open.texture.max(look.texture) };
    }
    joins
}

/// The same for two stretches of quads that are already in the frame, if the second follows the first there.
fn join_direct(states: &mut [BatchState], open: &mut Look, look: Look) -> bool {
    let (first, second) = (&states[open.state as usize], &states[look.state as usize]);
    let (Some(head), Some(tail)) = (first.direct.clone(), second.direct.clone()) else { return false };
    let alike = open.texture == look.texture && *first == BatchState { direct: Some(head.clone()), ..second.clone() };
    let joins = alike && head.end == tail.start;
    if joins {
        states[open.state as usize].direct = Some(head.start..tail.end);
    }
    joins
}

/// Makes a batch of a run. If that takes light, it returns the numbers of the map and of the batch.
fn close(
    states: &[BatchState],
    frame: &mut Frame,
    quads: Range<u32>,
    look: Look,
    map: Option<usize>,
) -> Option<(usize, usize)> {
    let state = &states[look.state as usize];
    let mut batch = Frame::batch(state.direct.clone().unwrap_or(quads), state.program, state.view, state.clip);
    batch.lent = state.lent;
    batch.inputs = state.inputs.clone();
    batch.glow = map.and(state.glow);
    frame.bind(&mut batch, look.texture);
    frame.batches.push(batch);
    Some((state.glow.and(map)?, frame.batches.len() - 1))
}
