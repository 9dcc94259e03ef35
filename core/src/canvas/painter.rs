//! Keeps what lasts from frame to frame, and turns a gathered draw list into passes.

use glam::{Affine2, UVec2};

use super::atlas::Atlas;
use super::glyphs::Glyphs;
use super::lighting::maps::{LightMaps, Parts};
use super::list::DrawList;
use super::quad_writer::QuadWriter;
use super::rank::DrawStep;
use super::spare_targets::SpareTargets;
use super::styling::AtlasAssets;
use super::{OpeningFill, Requests};
use crate::assets::Assets;
use crate::color::Color;
use crate::diagnostics::Diagnostics;
use crate::effects::Effect;
use crate::effects::passes::{Filters, Target, Targets};
use crate::effects::programs::Programs;
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Filter, Frame, Pass, TextureKey};
use crate::math::rect::Region;
use crate::view::scaling::Placement;

/// Custom shaders get the time modulo this many seconds, so that an `f32` keeps milliseconds.
const TIME_PERIOD: f64 = 3600.0;

pub(crate) struct Painter {
    pub frame: Frame,
    pub list: DrawList,
    atlas: Atlas,
    glyphs: Glyphs,
    /// Those of the debugger, whose fonts are not the game's.
    window_glyphs: Glyphs,
    programs: Programs,
    targets: Targets,
    spare_targets: SpareTargets,
    light_maps: LightMaps,
    /// The passes that fill this frame's grids.
    grids: Vec<(DrawStep, Target)>,
    requests: Requests,
    time: f64,
}

impl Painter {
    /// An inspected painter records draw commands.
    pub fn new(diagnostics: Diagnostics, inspected: bool) -> Self {
        let mut frame = Frame::default();
        frame.diagnostics = diagnostics;
        Self {
            frame,
            list: DrawList::new(inspected),
            atlas: Atlas::new(),
            glyphs: Glyphs::default(),
            window_glyphs: Glyphs::default(),
            programs: Programs::default(),
            targets: Targets::default(),
            spare_targets: SpareTargets::default(),
            light_maps: LightMaps::default(),
            grids: Vec::new(),
            requests: Requests::default(),
            time: 0.0,
        }
    }

    /// Starts a frame at `time`, in simulation seconds.
    pub fn begin(&mut self, assets: &Assets, time: f64) {
        self.time = time;
        self.frame.begin((time % TIME_PERIOD) as f32);
        self.list.clear();
        self.requests.clear();
        self.programs.begin(&mut self.frame);
        self.atlas.begin(assets, &mut self.frame);
        self.glyphs.begin(&mut self.frame, assets.font_generation);
        self.spare_targets.begin(&mut self.frame);
    }

    pub fn writer<'a>(&'a mut self, assets: &'a Assets) -> (QuadWriter<'a>, &'a mut Requests) {
        let Self { frame, list, atlas, glyphs, programs, requests, .. } = self;
        (QuadWriter { assets, frame, list, atlas, glyphs, programs, target: None }, requests)
    }

    /// A writer for [`Phase::Window`], once a frame. It draws shapes, and text in the fonts of `assets`.
    pub fn window_writer<'a>(&'a mut self, assets: &'a Assets) -> (QuadWriter<'a>, &'a mut Requests) {
        let Self { frame, list, atlas, window_glyphs: glyphs, programs, requests, .. } = self;
        glyphs.begin(frame, assets.font_generation);
        (QuadWriter { assets, frame, list, atlas, glyphs, programs, target: None }, requests)
    }

    /// Sorts what was gathered, and adds every pass up to the one that draws to the window.
    pub fn finish(&mut self, assets: &Assets, effects: &[Effect], placement: Placement, window: UVec2) {
        self.light_maps.plan(&self.list);
        let clear = self.clear_color();
        self.show_grids();
        self.list.sort();
        for index in 0..self.requests.textures.len() {
            self.emit(DrawStep::Texture(index as u32), self.requests.textures[index], Some(Color::TRANSPARENT));
        }
        for index in 0..self.grids.len() {
            let (phase, target) = self.grids[index];
            self.emit(phase, target, Some(Color::TRANSPARENT));
        }
        let scene = self.targets.scene(&mut self.frame, placement.target);
        self.emit(DrawStep::Scene, scene, Some(clear));

        let Self { frame, atlas, programs, targets, time, .. } = self;
        let assets = &mut AtlasAssets { assets, atlas, target: None };
        let result = Filters { frame, targets, programs, time: *time }.run_chain(effects, assets);
        self.emit(DrawStep::AfterEffects, result, None);

        match self.targets.window(&mut self.frame, self.list.has_phase(DrawStep::Window).then_some(window)) {
            None => present(&mut self.frame, result, placement.viewport, None, window),
            Some(over) => {
                present(&mut self.frame, result, placement.viewport, Some(over.key), window);
                self.emit(DrawStep::Window, over, None);
                present(&mut self.frame, over, Region::from_corner(UVec2::ZERO, window), None, window);
            }
        }
    }

    /// Makes the finished frame cheaper for GL that runs on the CPU.
    pub fn simplify(&mut self) {
        super::software_gl::simplify(&mut self.frame, &mut self.programs);
    }

    /// Clearing takes no light, so in a lit scene a backdrop's colour is drawn as a quad.
    fn clear_color(&mut self) -> Color {
        let Some(OpeningFill { color, item, projection }) = self.requests.backdrop else { return Color::BLACK };
        if color != Color::BLACK && self.light_maps.map_of(self.list.rank_of(projection.section)).is_some() {
            let area = projection.visible.grown(1.0);
            self.list.push(item, Quad::from_rect(area, Affine2::IDENTITY, Region::default(), color.premultiplied()));
        }
        color
    }

    /// Puts each grid that has been drawn on into its view.
    fn show_grids(&mut self) {
        let Self { frame, list, programs, spare_targets, grids, .. } = self;
        grids.clear();
        for index in 0..list.grids.len() {
            let grid = list.grids[index].clone();
            if list.has_draws(grid.inner) {
                let key = spare_targets.take(frame, grid.size, grid.filter());
                grid.show(key, list, frame, programs);
                grids.push((list.rank_of(grid.inner).phase, Target { key, size: grid.size }));
            }
        }
    }

    fn emit(&mut self, phase: DrawStep, target: Target, clear: Option<Color>) {
        let Self { frame, list, atlas, programs, spare_targets, light_maps, .. } = self;
        list.emit(frame, phase, target, clear, |rank| light_maps.map_of(rank));
        light_maps.light_last_pass(Parts { frame, list, atlas, programs, targets: spare_targets });
    }
}

/// Adds the pass that puts `picture` in a viewport of `target`, or of the window, between black bars.
fn present(frame: &mut Frame, picture: Target, viewport: Region, target: Option<TextureKey>, size: UVec2) {
    let whole = Region::from_corner(UVec2::ZERO, picture.size);
    let quad = Quad::from_rect(viewport.to_rect(), Affine2::IDENTITY, whole, [255; 4]);
    let pass = Pass { name: "present", target, size, clear: Some(Color::BLACK), is_filter: false, batches: 0..0 };
    frame.add_quad_pass(pass, quad, ProgramKey::SPRITE, picture.key).filter = Filter::Nearest;
}
