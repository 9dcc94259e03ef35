//! The passes of filters, with the targets that they use.

use glam::{Affine2, UVec2};

use super::filter::BuiltIn;
use super::programs::Programs;
use crate::frame::program::ProgramKey;
use crate::frame::quad::Quad;
use crate::frame::{Batch, Filter, Frame, Pass, TextureKey};
use crate::math::rect::Region;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub key: TextureKey,
    pub size: UVec2,
}

/// The off-screen targets: two at full size and two at half, each made when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Targets {
    size: UVec2,
    made: [Option<Target>; 4],
    window: Option<Target>,
}

impl Targets {
    /// The target that the scene is drawn into. A new size releases all the old targets.
    pub fn scene(&mut self, frame: &mut Frame, size: UVec2) -> Target {
        if std::mem::replace(&mut self.size, size) != size {
            self.made.iter_mut().filter_map(Option::take).for_each(|target| frame.free_texture(target.key));
        }
        self.get(frame, 0)
    }

    /// A target of the window's size, which is released when it is asked for with none.
    pub fn window(&mut self, frame: &mut Frame, size: Option<UVec2>) -> Option<Target> {
        if self.window.map(|target| target.size) != size {
            if let Some(target) = self.window {
                frame.free_texture(target.key);
            }
            self.window = size.map(|size| Target { key: frame.create_texture(size, Filter::Nearest, true), size });
        }
        self.window
    }

    pub(super) fn get(&mut self, frame: &mut Frame, index: usize) -> Target {
        let size = if index < 2 { self.size } else { (self.size / 2).max(UVec2::ONE) };
        *self.made[index].get_or_insert_with(|| Target { key: frame.create_texture(size, Filter::Linear, true), size })
    }
}

/// Appends filter passes to a frame.
pub(crate) struct Filters<'a> {
    pub frame: &'a mut Frame,
    pub targets: &'a mut Targets,
    pub programs: &'a mut Programs,
    /// Simulation time in seconds.
    pub time: f64,
}

impl Filters<'_> {
    pub(super) fn half_size_targets(&mut self) -> [Target; 2] {
        [2, 3].map(|index| self.targets.get(self.frame, index))
    }

    pub(super) fn run(&mut self, filter: &BuiltIn, inputs: &[Target], output: Target, params: &[[f32; 4]]) {
        let program = self.programs.filter(self.frame, filter);
        let batch = self.pass(filter.name, program, inputs[0], output);
        batch.textures[1] = inputs.get(1).map_or(TextureKey::NONE, |second| second.key);
        batch.inputs.params[..params.len()].copy_from_slice(params);
    }

    pub(super) fn pass(
        &mut self,
        name: &'static str,
        program: ProgramKey,
        input: Target,
        output: Target,
    ) -> &mut Batch {
        let cover = Quad::new(Affine2::from_scale(output.size.as_vec2()), Region::default(), [255; 4]);
        let pass =
            Pass { name, target: Some(output.key), size: output.size, clear: None, is_filter: true, batches: 0..0 };
        self.frame.add_quad_pass(pass, cover, program, input.key)
    }
}
