//! Turns a chain of effects into passes.

use super::passes::{Filters, Target};
use super::programs::{Job, MaterialAssets};
use super::{Effect, inversion};

impl Filters<'_> {
    /// Runs `chain` on the scene's target, and returns the target that has the result.
    pub fn run_chain(&mut self, chain: &[Effect], assets: &mut dyn MaterialAssets) -> Target {
        let mut current = 0;
        for effect in chain {
            let [input, output] = [current, 1 - current].map(|index| self.targets.get(self.frame, index));
            match effect {
                Effect::Bloom(bloom) => bloom.append(self, input, output),
                Effect::Monitor(monitor) => monitor.append(self, input, output),
                Effect::Glitch(glitch) => glitch.append(self, input, output),
                Effect::Inversion => self.run(&inversion::INVERSION, &[input], output, &[]),
                Effect::Custom(material) => {
                    let job = Job::Effect(material.shader);
                    let Some((program, inputs)) = self.programs.with_material(self.frame, job, material, assets) else {
                        continue;
                    };
                    self.pass("custom", program, input, output).inputs = inputs;
                }
            }
            current = 1 - current;
        }
        self.targets.get(self.frame, current)
    }
}
