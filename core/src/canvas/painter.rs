//! Keeps what lasts from frame to frame, and turns a gathered draw list into passes.

use glam::{Affine2, UVec2};

use super::Requests;
use super::atlas::Atlas;
use super::glyphs::Glyphs;
use super::list::{DrawList, Phase};
use super::quad_writer::QuadWriter;
use crate::assets::Assets;
use crate::color::Color;
use crate::diagnostics::Diagnostics;
use crate::effects::Effect;
use crate::effects::passes::{Filters, Programs, Target, Targets};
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
        let Self { frame, list, programs, targets, requests, time, .. } = self;
        list.sort();
        for (&target, index) in requests.textures.iter().zip(0..) {
            list.emit(frame, Phase::Texture(index), target.key, target.size, Some(Color::TRANSPARENT));
        }
        let scene = targets.scene(frame, placement.target);
        list.emit(frame, Phase::Scene, scene.key, scene.size, Some(requests.clear_color.unwrap_or(Color::BLACK)));
        let result = Filters { frame, targets, programs, time: *time }.run_chain(effects, &|id| assets.shader(id));
        list.emit(frame, Phase::AfterEffects, result.key, result.size, None);

        match targets.window(frame, list.has_phase(Phase::Window).then_some(window)) {
            None => present(frame, result, placement.viewport, None, window),
            Some(over) => {
                present(frame, result, placement.viewport, Some(over.key), window);
                list.emit(frame, Phase::Window, over.key, window, None);
                present(frame, over, Region::from_corner(UVec2::ZERO, window), None, window);
            }
        }
    }
}

/// Adds the pass that puts `picture` in a viewport of `target`, or of the window, between black bars.
fn present(frame: &mut Frame, picture: Target, viewport: Region, target: Option<TextureKey>, size: UVec2) {
    let whole = Region::from_corner(UVec2::ZERO, picture.size);
    let quad = Quad::from_rect(viewport.to_rect(), Affine2::IDENTITY, whole, [255; 4]);
    let pass = Pass { name: "present", target, size, clear: Some(Color::BLACK), is_filter: false, batches: 0..0 };
    frame.add_quad_pass(pass, quad, ProgramKey::SPRITE, picture.key).filter = Filter::Nearest;
}
