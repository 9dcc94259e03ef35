//! The passes of filters, with the targets and programs that they use.

use glam::{Affine2, UVec2};

use super::filter::BuiltIn;
use super::shader::{Shader, ShaderId};
use crate::frame::program::{CpuForm, Program, ProgramKey};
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
            self.window.into_iter().for_each(|target| frame.free_texture(target.key));
            self.window = size.map(|size| Target { key: frame.create_texture(size, Filter::Nearest, true), size });
        }
        self.window
    }

    pub(super) fn get(&mut self, frame: &mut Frame, index: usize) -> Target {
        let size = if index < 2 { self.size } else { (self.size / 2).max(UVec2::ONE) };
        *self.made[index].get_or_insert_with(|| Target { key: frame.create_texture(size, Filter::Linear, true), size })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Sprite,
    Square,
    BuiltIn(&'static str),
    Material(ShaderId),
    Effect(ShaderId),
}

/// Finds a game's shader, with its name and a number that changes when it does.
pub(crate) type ShaderLookup<'a> = &'a dyn Fn(ShaderId) -> Option<(&'a str, &'a Shader, u64)>;

/// The programs that the renderer has been sent, by key, each with the version of its source.
#[derive(Debug, Default)]
pub(crate) struct Programs(Vec<(Source, u64)>);

impl Programs {
    /// Must come first, so that these programs get their fixed keys.
    pub fn begin(&mut self, frame: &mut Frame) {
        self.ensure(frame, Source::Sprite, 0, "sprite", "", CpuForm::Sprite);
        self.ensure(frame, Source::Square, 0, "square", "", CpuForm::Sprite);
    }

    pub fn material(&mut self, frame: &mut Frame, id: ShaderId, shaders: ShaderLookup) -> Option<ProgramKey> {
        self.custom(frame, Source::Material(id), id, shaders)
    }

    pub(super) fn custom(
        &mut self,
        frame: &mut Frame,
        source: Source,
        id: ShaderId,
        shaders: ShaderLookup,
    ) -> Option<ProgramKey> {
        let Some((name, shader, version)) = shaders(id) else {
            frame.diagnostics.report(format_args!("the shader {id:?} is skipped: it is not loaded"));
            return None;
        };
        let cpu =
            if source == Source::Effect(id) { CpuForm::Effect(shader.cpu) } else { CpuForm::Material(shader.cpu) };
        Some(self.ensure(frame, source, version, name, &shader.glsl, cpu))
    }

    fn ensure(
        &mut self,
        frame: &mut Frame,
        source: Source,
        version: u64,
        name: &str,
        glsl: &str,
        cpu: CpuForm,
    ) -> ProgramKey {
        let index = self.0.iter().position(|&(known, _)| known == source).unwrap_or(self.0.len());
        let key = ProgramKey(index as u32);
        match self.0.get_mut(index) {
            Some((_, sent)) if *sent == version => return key,
            Some((_, sent)) => *sent = version,
            None => self.0.push((source, version)),
        }
        frame.programs.push(Program::new(key, name, glsl, cpu));
        key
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
        let BuiltIn { name, glsl, cpu } = *filter;
        let program = self.programs.ensure(self.frame, Source::BuiltIn(name), 0, name, glsl, CpuForm::Filter(cpu));
        let batch = self.pass(name, program, inputs[0], output);
        batch.textures[1] = inputs.get(1).map_or(TextureKey::NONE, |second| second.key);
        batch.params[..params.len()].copy_from_slice(params);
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
