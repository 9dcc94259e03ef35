//! Runs compiled code on many pixels at once.

use glam::{Vec2, vec2};

use super::operation::{Code, Input, Operation, Register, Step, User};
use crate::frame::UNIFORM_VECTORS;
use crate::frame::fragment::{Fragment, Run, SOURCE_UNIT, Spot, to_pixel};
use crate::frame::surface::Pixel;
use crate::math::fast_sin_cos_all;
use crate::simd::vectorised;

/// How many pixels are shaded at once.
const LANES: usize = 64;
/// How many of them one vector instruction takes. A short run uses fewer such groups.
const GROUP: usize = 8;
/// The most rounds that the loops of one pixel can make between them. llvmpipe's limit is the same.
pub(crate) const MAX_ROUNDS: u32 = 65_535;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Lanes([[f32; GROUP]; LANES / GROUP]);

impl Lanes {
    fn filled(value: f32) -> Self {
        Self([[value; GROUP]; LANES / GROUP])
    }

    #[inline(always)]
    fn flat(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}

#[derive(Debug)]
pub(crate) struct Machine {
    code: Code,
    /// For each label, the index of its step.
    places: Vec<usize>,
    registers: Vec<Lanes>,
    /// Whether a loop went on for too long. From then on it runs nothing.
    pub is_stuck: bool,
}

impl Machine {
    pub(super) fn new(code: Code) -> Self {
        let mut places = vec![0; code.labels];
        for (index, step) in code.steps.iter().enumerate() {
            if let Step::Label(label) = *step {
                places[label] = index;
            }
        }
        let registers = code.constants.iter().map(|value| Lanes::filled(value.unwrap_or(0.0))).collect();
        Self { code, places, registers, is_stuck: false }
    }

    /// Takes what is the same for a whole batch.
    pub fn begin(&mut self, uniforms: &[[f32; 4]; UNIFORM_VECTORS]) {
        for &(input, register) in &self.code.inputs {
            if let Input::Uniform(index) = input {
                self.registers[register] = Lanes::filled(uniforms.as_flattened()[index]);
            }
        }
    }

    /// Colours a run of pixels, which start as their quad's tint.
    pub fn shade(&mut self, fragment: &Fragment, run: &Run, row: &mut [Pixel]) {
        vectorised(
            #[inline(always)]
            |_| {
                let mut spots = [Spot::default(); LANES];
                for (pixels, first) in row.chunks_mut(LANES).zip((0..).step_by(LANES)) {
                    let spots = &mut spots[..pixels.len()];
                    for (lane, (spot, &tint)) in spots.iter_mut().zip(&*pixels).enumerate() {
                        *spot = fragment.locate(run, first + lane, tint);
                    }
                    self.take_inputs(fragment, spots, run.pixel + Vec2::X * first as f32);
                    self.is_stuck = self.is_stuck || !self.execute(fragment, spots);
                    if self.is_stuck {
                        let unchanged = spots.iter().map(|spot| fragment.texel(SOURCE_UNIT, spot.uv, spot));
                        pixels.iter_mut().zip(unchanged).for_each(|(pixel, texel)| *pixel = texel);
                        continue;
                    }
                    let [r, g, b, a] =
                        [0, 1, 2, 3].map(|index| self.registers[self.code.color[index]].0.as_flattened());
                    for (lane, pixel) in pixels.iter_mut().enumerate() {
                        *pixel = to_pixel([r[lane], g[lane], b[lane], a[lane]]);
                    }
                }
            },
        );
    }

    /// Lanes beyond the run repeat its last pixel, so that they take no branch of their own.
    #[inline(always)]
    fn take_inputs(&mut self, fragment: &Fragment, spots: &[Spot], first_pixel: Vec2) {
        let last = spots.len() - 1;
        let pixel = |lane: usize| first_pixel + Vec2::X * lane.min(last) as f32;
        for &(input, register) in &self.code.inputs {
            let lanes = &mut self.registers[register].flat()[..spots.len().next_multiple_of(GROUP)];
            let numbered = lanes.iter_mut().enumerate();
            match input {
                Input::Uniform(_) => {}
                Input::Size(axis) => lanes.fill(fragment.size[axis]),
                Input::Uv(axis) => numbered.for_each(|(lane, value)| *value = spots[lane.min(last)].uv[axis]),
                Input::Pixel(axis) => numbered.for_each(|(lane, value)| *value = pixel(lane)[axis]),
                Input::Position(axis) => {
                    numbered.for_each(|(lane, value)| *value = fragment.position_of(pixel(lane))[axis])
                }
            }
        }
    }

    /// Returns false if a loop did not end.
    #[inline(always)]
    fn execute(&mut self, fragment: &Fragment, spots: &[Spot]) -> bool {
        let Self { code, places, registers, .. } = self;
        let groups = spots.len().div_ceil(GROUP);
        let mut rounds = 0;
        let mut next = 0;
        while let Some(&step) = code.steps.get(next) {
            next += 1;
            match step {
                Step::Compute { operation: wave @ (Operation::Sine | Operation::Cosine), operands, result } => {
                    for group in 0..groups {
                        let [mut sines, mut cosines] = [[0.0; GROUP]; 2];
                        fast_sin_cos_all(&registers[operands[0]].0[group], &mut sines, &mut cosines);
                        registers[result].0[group] = if wave == Operation::Sine { sines } else { cosines };
                    }
                }
                Step::Compute { operation, operands, result } => {
                    operation.run(OnLanes { registers, operands, result, groups });
                }
                Step::Sample { operands, result } => sample(registers, operands, result, fragment, spots),
                Step::Skip { mask, label } if !has_any(&registers[mask], groups) => next = places[label],
                Step::Repeat { mask, label } if has_any(&registers[mask], groups) => {
                    rounds += 1;
                    if rounds > MAX_ROUNDS {
                        return false;
                    }
                    next = places[label];
                }
                _ => {}
            }
        }
        true
    }
}

#[inline(always)]
fn has_any(mask: &Lanes, groups: usize) -> bool {
    mask.0[..groups].as_flattened().iter().fold(0, |any, lane| any | lane.to_bits()) << 1 != 0
}

#[inline(always)]
fn sample(registers: &mut [Lanes], operands: [Register; 3], result: Register, fragment: &Fragment, spots: &[Spot]) {
    let [units, us, vs] = operands.map(|operand| registers[operand].0.as_flattened());
    let mut texels = [0; LANES];
    for (lane, spot) in spots.iter().enumerate() {
        texels[lane] = fragment.texel(units[lane] as usize, vec2(us[lane], vs[lane]), spot);
    }
    let (used, rest) = texels.split_at_mut(spots.len());
    rest.fill(used[used.len() - 1]);
    let count = spots.len().next_multiple_of(GROUP);
    for channel in 0..4 {
        for (value, texel) in registers[result + channel].flat()[..count].iter_mut().zip(&texels) {
            *value = ((texel >> (8 * channel)) & 255) as i32 as f32 / 255.0;
        }
    }
}

struct OnLanes<'a> {
    registers: &'a mut [Lanes],
    operands: [Register; 3],
    result: Register,
    groups: usize,
}

impl User for OnLanes<'_> {
    type Output = ();

    #[inline(always)]
    fn apply(self, function: impl Fn(f32, f32, f32) -> f32) {
        let Self { registers, operands: [a, b, c], result, groups } = self;
        for group in 0..groups.min(LANES / GROUP) {
            let (a, b, c) = (registers[a].0[group], registers[b].0[group], registers[c].0[group]);
            let mut values = [0.0; GROUP];
            for lane in 0..GROUP {
                values[lane] = function(a[lane], b[lane], c[lane]);
            }
            registers[result].0[group] = values;
        }
    }
}
