//! Turns a chain of effects into passes.

use super::passes::{Filters, ShaderLookup, Source, Target};
use super::shader::Material;
use super::{Effect, inversion};

impl Filters<'_> {
    /// Runs `chain` on the scene's target, and returns the target that has the result.
    pub fn run_chain(&mut self, chain: &[Effect], shaders: ShaderLookup) -> Target {
        let mut current = 0;
        for effect in chain {
            let [input, output] = [current, 1 - current].map(|index| self.targets.get(self.frame, index));
            match effect {
                Effect::Bloom(bloom) => bloom.append(self, input, output),
                Effect::Monitor(monitor) => monitor.append(self, input, output),
                Effect::Glitch(glitch) => glitch.append(self, input, output),
                Effect::Inversion => self.run(&inversion::INVERSION, &[input], output, &[]),
                Effect::Custom(material @ Material { shader, .. }) => {
                    let Some(program) = self.programs.custom(self.frame, Source::Effect(*shader), *shader, shaders)
                    else {
                        continue;
                    };
                    self.pass("custom", program, input, output).params = material.block();
                }
            }
            current = 1 - current;
        }
        self.targets.get(self.frame, current)
    }
}
