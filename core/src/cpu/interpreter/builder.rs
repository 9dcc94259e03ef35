//! Collects the steps of a shader, and leaves out those that it can.

use rustc_hash::FxHashMap;

use super::operation::{Code, Input, Operation, Register, Step};

/// The most registers and steps that a shader can have, with its calls inlined.
const MAX_SIZE: usize = 100_000;

pub(super) struct Builder {
    code: Code,
    constants: FxHashMap<u32, Register>,
    /// Which pixels the steps now count for. Each is written once, like every register that is no variable.
    pub mask: Register,
    /// For a variable, a register that has its value, for those pixels. Reading it then takes no step.
    known: FxHashMap<Register, Register>,
    /// The variables that have been written, in order.
    written: Vec<Register>,
}

/// What was known where pixels parted ways.
pub(super) struct Fork {
    known: FxHashMap<Register, Register>,
    written: usize,
}

impl Builder {
    pub fn new() -> Self {
        let code = Code::default();
        let mut builder =
            Self { code, constants: FxHashMap::default(), mask: 0, known: FxHashMap::default(), written: Vec::new() };
        builder.mask = builder.constant(1.0);
        builder
    }

    /// Fails if `more` registers would be too many.
    pub fn check_room(&self, more: usize) -> Result<(), String> {
        if self.code.constants.len().max(self.code.steps.len()).saturating_add(more) > MAX_SIZE {
            return Err(format!("with its calls inlined, it is over the limit of {MAX_SIZE} operations and numbers"));
        }
        Ok(())
    }

    pub fn register(&mut self) -> Register {
        self.code.constants.push(None);
        self.code.constants.len() - 1
    }

    pub fn constant(&mut self, value: f32) -> Register {
        *self.constants.entry(value.to_bits()).or_insert_with(|| {
            self.code.constants.push(Some(value));
            self.code.constants.len() - 1
        })
    }

    pub fn value_of(&self, register: Register) -> Option<f32> {
        self.code.constants[register]
    }

    pub fn input(&mut self, input: Input) -> Register {
        let register = self.register();
        self.code.inputs.push((input, register));
        register
    }

    /// `given` has one to three operands.
    pub fn compute(&mut self, operation: Operation, given: &[Register]) -> Register {
        let operands = [0, 1, 2].map(|index| given[index.min(given.len() - 1)]);
        match (operation, operands.map(|operand| self.value_of(operand))) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(operation.run([a, b, c])),
            (Operation::Select, [Some(choice), ..]) => operands[if choice != 0.0 { 1 } else { 2 }],
            (Operation::Multiply, [Some(1.0), ..]) => operands[1],
            _ => {
                let result = self.register();
                self.push(Step::Compute { operation, operands, result });
                result
            }
        }
    }

    pub fn sample(&mut self, operands: [Register; 3]) -> [Register; 4] {
        let color = [(); 4].map(|()| self.register());
        self.push(Step::Sample { operands, result: color[0] });
        color
    }

    /// Writes a register again, for all pixels.
    pub fn overwrite(&mut self, result: Register, operation: Operation, operands: [Register; 3]) {
        self.push(Step::Compute { operation, operands, result });
    }

    /// A new variable.
    pub fn variable(&mut self, value: Register) -> Register {
        let variable = self.register();
        self.overwrite(variable, Operation::Copy, [value; 3]);
        self.known.insert(variable, value);
        variable
    }

    pub fn load(&mut self, variable: Register) -> Register {
        let value = self.known.get(&variable).copied().unwrap_or_else(|| self.compute(Operation::Copy, &[variable]));
        self.known.insert(variable, value);
        value
    }

    pub fn store(&mut self, variable: Register, value: Register) {
        self.overwrite(variable, Operation::Select, [self.mask, value, variable]);
        self.known.insert(variable, value);
        self.written.push(variable);
    }

    pub fn fork(&self) -> Fork {
        Fork { known: self.known.clone(), written: self.written.len() }
    }

    /// Pixels that have taken different ways since `fork` go on together.
    pub fn rejoin(&mut self, fork: &Fork) {
        self.known.clone_from(&fork.known);
        self.written[fork.written..].iter().for_each(|variable| _ = self.known.remove(variable));
    }

    /// At the top of a loop, any variable may have been written by the round before.
    pub fn forget_values(&mut self) {
        self.known.clear();
    }

    pub fn label(&mut self) -> usize {
        self.code.labels += 1;
        self.code.labels - 1
    }

    pub fn push(&mut self, step: Step) {
        self.code.steps.push(step);
    }

    /// Drops the steps and inputs that `color` does not depend on.
    pub fn finish(self, color: Vec<Register>) -> Code {
        let mut code = Code { color, ..self.code };
        let mut writers: Vec<Vec<usize>> = vec![Vec::new(); code.constants.len()];
        let mut kept = vec![false; code.steps.len()];
        let mut pending = code.color.clone();
        for (index, step) in code.steps.iter().enumerate() {
            match *step {
                Step::Compute { result, .. } => writers[result].push(index),
                Step::Sample { result, .. } => writers[result..result + 4].iter_mut().for_each(|all| all.push(index)),
                Step::Skip { mask, .. } | Step::Repeat { mask, .. } => pending.push(mask),
                Step::Label(_) => {}
            }
            kept[index] = !matches!(step, Step::Compute { .. } | Step::Sample { .. });
        }
        let mut needed = vec![false; writers.len()];
        while let Some(register) = pending.pop() {
            needed[register] = true;
            for index in std::mem::take(&mut writers[register]) {
                if let Step::Compute { operands, .. } | Step::Sample { operands, .. } = code.steps[index] {
                    pending.extend(operands);
                }
                kept[index] = true;
            }
        }
        code.steps = code.steps.into_iter().zip(kept).filter_map(|(step, kept)| kept.then_some(step)).collect();
        code.inputs.retain(|&(_, register)| needed[register]);
        code
    }
}
