//! The ways in which the CPU can run a shader.

#[cfg(feature = "cpu-shaders")]
use super::interpreter::{self, machine::MAX_ROUNDS, machine::Machine};
use crate::frame::fragment::{CpuShader, Fragment, Run};
use crate::frame::program::Program;
use crate::frame::surface::Pixel;
use crate::frame::{Batch, Frame, Pass};

#[derive(Debug)]
pub(super) enum Shading {
    /// From [`Shader::with_cpu`](crate::Shader::with_cpu).
    Written(CpuShader),
    #[cfg(feature = "cpu-shaders")]
    Interpreted(Box<Machine>),
}

#[cfg_attr(not(feature = "cpu-shaders"), expect(unused_variables))]
impl Shading {
    /// Runs a program's GLSL. An error says why it cannot.
    pub fn of_glsl(program: &Program) -> Result<Self, String> {
        program.source.fault.clone().map_or(Ok(()), Err)?;
        cfg_select! {
            feature = "cpu-shaders" => interpreter::compile(program).map(|machine| Self::Interpreted(Box::new(machine))),
            _ => Err("it has no CPU form; turn on the feature `cpu-shaders` of phosphor2d, or use `with_cpu`".to_owned()),
        }
    }

    pub fn begin(&mut self, frame: &Frame, pass: &Pass, batch: &Batch) {
        #[cfg(feature = "cpu-shaders")]
        if let Self::Interpreted(machine) = self {
            machine.begin(&frame.uniforms(pass, batch));
        }
    }

    /// Colours a run of pixels, which start as their quad's tint. Once it has [failed](Self::failure), they are
    /// as their source has them.
    #[inline(never)]
    pub fn shade(&mut self, fragment: &mut Fragment, run: &Run, row: &mut [Pixel]) {
        match self {
            Self::Written(shader) => fragment.shade(*shader, run, row),
            #[cfg(feature = "cpu-shaders")]
            Self::Interpreted(machine) => machine.shade(fragment, run, row),
        }
    }

    /// Why it has stopped running, if it has.
    pub fn failure(&self) -> Option<String> {
        #[cfg(feature = "cpu-shaders")]
        if matches!(self, Self::Interpreted(machine) if machine.is_stuck) {
            return Some(format!("its loops did not end within {MAX_ROUNDS} rounds for one pixel"));
        }
        None
    }
}
