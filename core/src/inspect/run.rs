//! What the debugger sees of a run, and what it can ask of it.

use std::time::Duration;

use glam::{Affine2, UVec2, Vec2};

use super::subject::Search;
use crate::simulation::Simulation;
use crate::simulation::scene_state::SceneState;
use crate::view::View;
use crate::view::scaling::Placement;

/// Where the next tick's input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The player, or the bot.
    Live,
    /// The player's own past. Where it ends, they have the game again.
    Log,
    /// A replay. Where it ends, the run does.
    Replay,
}

pub(crate) struct Run<'a> {
    pub simulation: &'a Simulation,
    pub source: Source,
    /// The earliest and the latest tick that can be reached.
    pub first: u64,
    pub end: u64,
    /// Whether a seek or a search is under way.
    pub is_busy: bool,
    pub is_searching: bool,
    pub keyframe_bytes: usize,
    pub dropped: Duration,
    pub link_rows: Vec<String>,
    pub draw_calls: usize,
    pub placement: Placement,
    pub window: UVec2,
}

impl Run<'_> {
    pub fn tick(&self) -> u64 {
        self.simulation.global().tick
    }

    /// Those through which a scene is shown, `alpha` of the way through the tick. `free` takes the place of the first.
    pub fn views(&self, scene: &SceneState, alpha: f32, mut free: Option<View>) -> Vec<View> {
        let cameras = scene.shown_cameras(self.simulation.services().player);
        cameras.map(|camera| free.take().unwrap_or_else(|| camera.view_at(alpha))).collect()
    }

    /// The window's pixels in one of the debugger's units.
    pub fn scale(&self) -> f32 {
        const SMALLEST_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
        ((self.window.as_vec2() / SMALLEST_WINDOW).min_element() * 2.0).floor().max(2.0) / 2.0
    }

    /// The window's size in the debugger's units.
    pub fn size(&self) -> Vec2 {
        self.window.as_vec2() / self.scale()
    }

    /// From the game's reference units to the debugger's.
    pub fn screen_matrix(&self) -> Affine2 {
        Affine2::from_scale(Vec2::splat(self.scale().recip())) * self.placement.matrix()
    }
}

#[derive(Debug)]
pub(crate) enum Command {
    /// Go to this tick, or as near as there is.
    Seek(u64),
    Step,
    /// Go this many ticks on, or back.
    Jump(i64),
    /// Set one end of the loop to this tick, or clear it.
    Mark(usize),
    /// Go back a little, as F5 does.
    Rewind,
    /// Run this tick again, to see what it changed and drew.
    Refresh,
    Search(Search),
    TakeOver,
    /// Give the player their own run back where they left it.
    Return,
}
