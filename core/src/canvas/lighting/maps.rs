//! The passes that light a picture.
//!
//! All the lights of a view are added into a *light map*, in one pass. Each quad that takes light then multiplies
//! its colour by the map as it is drawn, so lit and unlit things mix in any order. If the view shows normal maps, a
//! pass before those draws its quads once more, as *surfaces*.

use glam::{Affine2, UVec2, Vec2, Vec3};

use super::shown::ShownShape;
use crate::canvas::atlas::Atlas;
use crate::canvas::list::DrawList;
use crate::canvas::rank::Rank;
use crate::canvas::spare_targets::SpareTargets;
use crate::color::Color;
use crate::effects::programs::{Job, Programs};
use crate::frame::layout::Layout;
use crate::frame::light_quad::{FULL_LIGHT, LightQuad};
use crate::frame::{Batch, Filter, Frame, Inputs, Pass, TextureKey};
use crate::light::beam::BeamCutter;
use crate::light::outlines::MAX_EDGES;
use crate::math::rect::Region;

/// A surface that faces the viewer, and does not glow.
const FLAT: Color = Color::rgb(128, 128, 0);

/// The lights of one rank.
#[derive(Clone, Copy, Debug)]
struct LitView {
    rank: Rank,
    area: Region,
    ambient: Option<Vec3>,
    /// Views that lie apart share a map, which is known by the index of the first of them.
    map: usize,
}

#[derive(Debug, Default)]
pub(crate) struct LightMaps {
    views: Vec<LitView>,
    cutter: BeamCutter,
}

/// What the passes are made with.
pub(crate) struct Parts<'a> {
    pub frame: &'a mut Frame,
    pub list: &'a DrawList,
    pub atlas: &'a Atlas,
    pub programs: &'a mut Programs,
    pub targets: &'a mut SpareTargets,
}

impl LightMaps {
    /// Gives each view that has lights a map, once all ranks are settled.
    pub fn plan(&mut self, list: &DrawList) {
        self.cutter.begin_frame();
        self.views.clear();
        for shown in &list.lights.shown {
            let rank = list.rank_of(shown.section);
            let index = self.views.iter().position(|view| view.rank == rank).unwrap_or(self.views.len());
            if index == self.views.len() {
                self.views.push(LitView { rank, area: shown.clip, ambient: None, map: index });
            }
            let view = &mut self.views[index];
            if view.area != shown.clip {
                view.area = Region::covering(view.area.to_rect().union(shown.clip.to_rect()));
            }
            if let ShownShape::Ambient(strength) = shown.shape {
                *view.ambient.get_or_insert_default() += strength;
            }
        }
        self.views.sort_unstable_by_key(|view| view.rank);
        for index in 0..self.views.len() {
            let (earlier, view) = (&self.views[..index], self.views[index]);
            let is_apart = |other: &LitView| {
                (other.rank.phase, other.rank.scene, other.ambient) == (view.rank.phase, view.rank.scene, view.ambient)
                    && !other.area.to_rect().overlaps(view.area.to_rect())
            };
            let fits = |&map: &usize| earlier.iter().filter(|other| other.map == map).all(is_apart);
            self.views[index].map = earlier.iter().map(|other| other.map).find(fits).unwrap_or(index);
        }
    }

    /// What a scene draws in `clear` takes the light of its first view.
    pub fn map_of(&self, rank: Rank) -> Option<usize> {
        let lights = |view: &&LitView| view.rank == rank || Rank { part: Rank::BACKDROP, ..view.rank } == rank;
        Some(self.views.iter().find(lights)?.map)
    }

    /// Lights the frame's last pass: puts the passes of its maps before it, and points its batches at them.
    pub fn light_last_pass(&mut self, mut parts: Parts) {
        let takers = &parts.list.takers;
        let Some(pass) = parts.frame.passes.pop_if(|_| !takers.is_empty()) else { return };
        for of_map in takers.chunk_by(|a, b| a.0 == b.0) {
            let batches = || of_map.iter().map(|&(_, batch)| batch);
            let surfaces = draw_surfaces(&mut parts, batches, pass.size);
            let map = self.draw_lights(&mut parts, of_map[0].0, surfaces, pass.size);
            for index in batches() {
                if let Job::Sprite(layout, _) = parts.programs.job(parts.frame.batches[index].program) {
                    parts.frame.batches[index].program = parts.programs.plain(parts.frame, Job::LitSprite(layout));
                }
                parts.frame.batches[index].textures[1] = map;
            }
        }
        parts.frame.passes.push(pass);
        if self.cutter.edges > MAX_EDGES || parts.list.lights.outlines.is_full() {
            let message = format_args!("some shadows are skipped: the lights reach more than {MAX_EDGES} edges in all");
            parts.frame.diagnostics.report(message);
        }
    }

    fn draw_lights(&mut self, parts: &mut Parts, map: usize, surfaces: TextureKey, size: UVec2) -> TextureKey {
        let Parts { frame, list, atlas, programs, targets } = parts;
        let program = programs.plain(frame, Job::Light);
        let first_batch = frame.batches.len();
        // Makes a batch of the quads from `start` on, or adds them to the last.
        let add_batch = |frame: &mut Frame, start: usize, clip: Region, texture: TextureKey| {
            let end = frame.light_quads.len() as u32;
            let fits = |last: &&mut Batch| last.clip == clip && [last.textures[0], TextureKey::NONE].contains(&texture);
            if let Some(last) = frame.batches[first_batch..].last_mut().filter(fits) {
                last.quads.end = end;
            } else if end > start as u32 {
                let mut batch = Frame::batch(start as u32..end, program, Affine2::IDENTITY, clip);
                frame.bind(&mut batch, texture);
                batch.layout = Layout::Light;
                batch.textures[1] = surfaces;
                batch.inputs.params[0][0] = f32::from(surfaces != TextureKey::NONE);
                frame.batches.push(batch);
            }
        };

        let ambient = self.views[map].ambient.unwrap_or(Vec3::ONE);
        if surfaces != TextureKey::NONE && atlas.has_glow() {
            frame.light_quads.push(glow(ambient, size.as_vec2()));
            add_batch(frame, frame.light_quads.len() - 1, Region::from_corner(UVec2::ZERO, size), TextureKey::NONE);
        }
        for shown in &list.lights.shown {
            if let ShownShape::Beam(beam, texture) = &shown.shape
                && self.views.iter().any(|view| view.map == map && view.rank == list.rank_of(shown.section))
            {
                let start = frame.light_quads.len();
                self.cutter.cut(beam, &list.lights.outlines, &mut frame.light_quads);
                add_batch(frame, start, shown.clip, *texture);
            }
        }
        let [r, g, b] = (ambient * FULL_LIGHT + 0.5).to_array().map(|level| level as u8);
        add_pass(frame, targets, "lights", size, Color::rgb(r, g, b), first_batch)
    }
}

/// Gives no texture if none of `batches` has a normal map or a glow map.
fn draw_surfaces<I: Iterator<Item = usize>>(parts: &mut Parts, batches: impl Fn() -> I, size: UVec2) -> TextureKey {
    let Parts { frame, atlas, programs, targets, .. } = parts;
    let first_batch = frame.batches.len();
    // What lies behind the first of them is flat, as the pass is when it has been cleared.
    let Some(first) = batches().find(|&index| atlas.surface_of(frame.batches[index].textures[0]).is_some()) else {
        return TextureKey::NONE;
    };
    for index in batches().filter(|&index| index >= first) {
        let mut batch = Batch { inputs: Inputs::default(), glow: None, ..frame.batches[index].clone() };
        batch.program = programs.plain(frame, Job::Surface(batch.layout));
        if let Some(surface) = atlas.surface_of(batch.textures[0]) {
            batch.textures[0] = surface;
            batch.inputs.params[0][0] = 1.0;
        }
        frame.batches.push(batch);
    }
    add_pass(frame, targets, "surfaces", size, FLAT, first_batch)
}

fn add_pass(
    frame: &mut Frame,
    targets: &mut SpareTargets,
    name: &'static str,
    size: UVec2,
    clear: Color,
    first_batch: usize,
) -> TextureKey {
    let key = targets.take(frame, size, Filter::Nearest);
    let batches = first_batch..frame.batches.len();
    frame.passes.push(Pass { name, target: Some(key), size, clear: Some(clear), is_filter: false, batches });
    key
}

fn glow(ambient: Vec3, size: Vec2) -> LightQuad {
    LightQuad {
        corners: [Vec2::ZERO, size * Vec2::X, size * Vec2::Y, size],
        axes: [Vec2::X, Vec2::Y],
        height: 1.0,
        color: ambient.to_array(),
        cone: LightQuad::NO_CONE,
        kind: LightQuad::GLOW,
        ..LightQuad::default()
    }
}
