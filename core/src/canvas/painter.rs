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
use crate::effects::passes::{Filters, Programs, Targets};
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Filter, Frame, Pass};
use crate::math::rect::Region;
use crate::view::scaling::Placement;

/// Custom shaders get the time modulo this many seconds, so that an `f32` keeps milliseconds.
const TIME_PERIOD: f64 = 3600.0;

pub(crate) struct Painter {
    pub frame: Frame,
    pub list: DrawList,
    atlas: Atlas,
    glyphs: Glyphs,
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
        self.glyphs.begin(&mut self.frame);
    }

    pub fn writer<'a>(&'a mut self, assets: &'a Assets) -> (QuadWriter<'a>, &'a mut Requests) {
        let Self { frame, list, atlas, glyphs, programs, requests, .. } = self;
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

        let whole = Region::from_corner(UVec2::ZERO, result.size);
        let picture = Quad::from_rect(placement.viewport.to_rect(), Affine2::IDENTITY, whole, [255; 4]);
        let pass = Pass {
            name: "present",
            target: None,
            size: window,
            clear: Some(Color::BLACK),
            is_filter: false,
            batches: 0..0,
        };
        frame.add_quad_pass(pass, picture, ProgramKey::SPRITE, result.key).filter = Filter::Nearest;
    }
}
