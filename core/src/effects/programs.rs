//! The programs that a renderer has been sent, and what a material gives them.

use std::sync::Arc;

use super::filter::BuiltIn;
use super::material::{MAX_NAMED, Material, Value};
use super::shader::{Shader, ShaderId};
use crate::frame::blend::Blend;
use crate::frame::layout::Layout;
use crate::frame::program::{Program, ProgramKey, ProgramKind};
use crate::frame::{Frame, Inputs, TextureKey};
use crate::glsl::source::{Slot, Source};
use crate::name::Name;

/// What a material needs of a game's assets.
pub(crate) trait MaterialAssets {
    /// A shader, with its name and a number that changes when it does.
    fn shader(&self, id: ShaderId) -> Option<(&str, &Shader, u64)>;

    /// An image as a texture of its own. If there is none, it says why.
    fn texture(&mut self, frame: &mut Frame, name: Name) -> Result<TextureKey, &'static str>;
}

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    Sprite(Layout, Blend),
    PlainSprite,
    LitSprite(Layout),
    Surface(Layout),
    Light,
    BuiltIn(&'static str),
    Material(ShaderId, Blend),
    Effect(ShaderId),
}

/// By key, each with the version of its source.
#[derive(Debug, Default)]
pub(crate) struct Programs(Vec<(Job, u64)>);

impl Programs {
    /// Must come first, so that these programs get their fixed keys.
    pub fn begin(&mut self, frame: &mut Frame) {
        self.plain(frame, Job::Sprite(Layout::Quad, Blend::Normal));
        self.plain(frame, Job::Sprite(Layout::Square, Blend::Normal));
    }

    pub fn job(&self, key: ProgramKey) -> Job {
        self.0[key.0 as usize].0
    }

    /// One of the programs that have no source but the engine's.
    pub fn plain(&mut self, frame: &mut Frame, job: Job) -> ProgramKey {
        self.ensure(frame, job, 0, || {
            let (name, cpu) = match job {
                Job::PlainSprite => ("plain sprite", ProgramKind::PlainSprite),
                Job::LitSprite(_) => ("lit sprite", ProgramKind::LitSprite),
                Job::Surface(_) => ("surface", ProgramKind::Surface),
                Job::Light => ("light", ProgramKind::Light),
                _ => ("sprite", ProgramKind::Sprite),
            };
            (name, Arc::default(), cpu)
        })
    }

    pub(super) fn filter(&mut self, frame: &mut Frame, &BuiltIn { name, glsl, cpu }: &BuiltIn) -> ProgramKey {
        self.ensure(frame, Job::BuiltIn(name), 0, || (name, Arc::new(Source::new(glsl)), ProgramKind::Filter(cpu)))
    }

    /// The program for a material or an effect.
    pub fn custom(&mut self, frame: &mut Frame, job: Job, (name, shader, version): (&str, &Shader, u64)) -> ProgramKey {
        let cpu = if matches!(job, Job::Effect(_)) {
            ProgramKind::Effect(shader.cpu)
        } else {
            ProgramKind::Material(shader.cpu)
        };
        self.ensure(frame, job, version, || (name, Arc::clone(&shader.source), cpu))
    }

    /// The program for `job` with a material's values, unless its shader is missing.
    pub fn with_material(
        &mut self,
        frame: &mut Frame,
        job: Job,
        material: &Material,
        assets: &mut dyn MaterialAssets,
    ) -> Option<(ProgramKey, Inputs)> {
        let Some(found) = assets.shader(material.shader) else {
            frame.diagnostics.report(format_args!("the shader {:?} is skipped: it is not loaded", material.shader));
            return None;
        };
        let source = Arc::clone(&found.1.source);
        Some((self.custom(frame, job, found), inputs(frame, material, &source, assets)))
    }

    fn ensure<'a>(
        &mut self,
        frame: &mut Frame,
        job: Job,
        version: u64,
        describe: impl FnOnce() -> (&'a str, Arc<Source>, ProgramKind),
    ) -> ProgramKey {
        let index = self.0.iter().position(|&(known, _)| known == job).unwrap_or(self.0.len());
        let key = ProgramKey(index as u32);
        match self.0.get_mut(index) {
            Some((_, sent)) if *sent == version => return key,
            Some((_, sent)) => *sent = version,
            None => self.0.push((job, version)),
        }
        let (name, source, cpu) = describe();
        source
            .warnings
            .iter()
            .for_each(|warning| frame.diagnostics.report(format_args!("the shader {name:?}, {warning}")));
        let (layout, blend) = match job {
            Job::Sprite(layout, blend) => (layout, blend),
            Job::LitSprite(layout) | Job::Surface(layout) => (layout, Blend::Normal),
            Job::Light => (Layout::Light, Blend::Normal),
            Job::Material(_, blend) => (Layout::Quad, blend),
            Job::PlainSprite | Job::BuiltIn(_) | Job::Effect(_) => (Layout::Quad, Blend::Normal),
        };
        frame.programs.push(Program { key, name: name.to_owned(), source, cpu, layout, blend });
        key
    }
}

fn inputs(frame: &mut Frame, material: &Material, source: &Source, assets: &mut dyn MaterialAssets) -> Inputs {
    let diagnostics = frame.diagnostics.clone();
    let report = |problem: std::fmt::Arguments| {
        diagnostics.report(format_args!("a material of the shader {:?} {problem}", material.shader));
    };
    let mut inputs = Inputs::default();
    inputs.params.as_flattened_mut()[..8].copy_from_slice(&material.params);
    for &(id, value) in material.named.iter().flatten() {
        let Some(uniform) = source.uniforms.iter().find(|uniform| uniform.id == id) else {
            report(format_args!("sets {id:?}, which is no uniform of it"));
            continue;
        };
        match (&uniform.slot, value) {
            (&Slot::Texture(index), Value::Texture(name)) => match assets.texture(frame, name) {
                Ok(key) => inputs.further[index] = key,
                Err(cause) => report(format_args!("cannot use the texture {name:?}: {cause}")),
            },
            (Slot::Numbers(range), _) if value.write(&mut inputs.params.as_flattened_mut()[range.clone()]) => {}
            _ => report(format_args!("sets {:?} to what is no {}", uniform.name, uniform.kind)),
        }
    }
    let samplers = source.uniforms.iter().filter(|uniform| matches!(uniform.slot, Slot::Texture(_)));
    for unset in samplers.filter(|uniform| material.named.iter().flatten().all(|&(id, _)| id != uniform.id)) {
        report(format_args!("gives no texture for {:?}", unset.name));
    }
    if material.is_overfull {
        report(format_args!("sets more than the limit of {MAX_NAMED} values"));
    }
    inputs
}
