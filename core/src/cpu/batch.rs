//! Runs one batch, in the way that its program asks for.

use glam::vec2;

use super::bands::{self, RowRange};
use super::light;
use super::raster::Rasteriser;
use super::shading::Shading;
use super::span::{Finish, Rows};
use crate::frame::blend::Blend;
use crate::frame::fragment::{BatchInputs, Fragment, Run};
use crate::frame::layout::Layout;
use crate::frame::light_quad::FULL_LIGHT;
use crate::frame::program::{Program, ProgramKind};
use crate::frame::quad::{Quad, Square};
use crate::frame::surface::{FilterJob, ONE_TEXEL, OPAQUE, Surface};
use crate::frame::{Batch, Filter, Frame, Pass};
use crate::math::rect::Region;
use crate::simd::vectorised;

#[derive(Debug, Default)]
pub(super) struct Texture {
    pub surface: Surface,
    pub filter: Filter,
}

#[derive(Debug)]
pub(super) struct Compiled {
    pub program: Program,
    /// None if it has no shader of a game's, or if that is skipped.
    pub shading: Option<Shading>,
}

/// Memory that is kept from batch to batch.
#[derive(Debug, Default)]
pub(super) struct Room {
    /// For each thread.
    rows: Vec<Rows>,
    scratch: Vec<u32>,
}

pub(super) struct BatchJob<'a> {
    pub frame: &'a Frame,
    pub pass: &'a Pass,
    pub batch: &'a Batch,
    /// By key.
    pub textures: &'a [Texture],
}

impl<'a> BatchJob<'a> {
    pub fn run(&self, Compiled { program, shading }: &mut Compiled, room: &mut Room, output: &mut Surface) {
        let Self { frame, pass, batch, .. } = *self;
        let inputs = self.surfaces();
        let threads = bands::threads_for(batch.instances().len());
        room.rows.resize_with(room.rows.len().max(threads), Rows::default);
        if let Some(running) = shading {
            running.begin(frame, pass, batch);
            let given = self.shader_inputs(program);
            if program.blends() {
                self.instances(program).draw(Some((running, &given)), &mut room.rows[0], RowRange::whole(output));
            } else {
                shade_all(running, &mut Fragment::new(Some(inputs[0].all_texels()), Filter::Linear, &given), output);
            }
            if let Some(cause) = running.failure() {
                program.report_failure(&frame.diagnostics, false, &cause);
                *shading = None;
            }
            return;
        }
        match program.cpu {
            ProgramKind::Filter(run) => {
                run(FilterJob { inputs, output, params: &batch.inputs.params, scratch: &mut room.scratch })
            }
            ProgramKind::Effect(_) => output.pixels.copy_from_slice(&inputs[0].pixels),
            ProgramKind::Light => vectorised(
                #[inline(always)]
                |_| {
                    for quad in &frame.light_quads[batch.instances()] {
                        light::draw(quad, batch, inputs, output);
                    }
                },
            ),
            _ => {
                let instances = self.instances(program);
                bands::share(output, &mut room.rows[..threads], |band, rows| instances.draw(None, rows, band));
            }
        }
    }

    fn surfaces(&self) -> [&'a Surface; 2] {
        self.batch.textures.map(|key| &self.textures[key.0 as usize].surface)
    }

    fn shader_inputs(&self, program: &'a Program) -> BatchInputs<'a> {
        let textures = std::array::from_fn(|unit| {
            let Texture { surface, filter } = &self.textures[self.batch.texture(unit)?.0 as usize];
            (!surface.pixels.is_empty()).then(|| (surface.all_texels(), *filter))
        });
        BatchInputs {
            time: self.frame.time,
            params: &self.batch.inputs.params,
            uniforms: &program.source.uniforms,
            textures,
            from_pixels: self.batch.view.inverse(),
            boxed: self.batch.inputs.the_box(),
        }
    }

    fn instances(&self, program: &Program) -> Instances<'a> {
        let Self { frame, batch, .. } = *self;
        let [texture, light_map] = self.surfaces();
        let is_quads = batch.layout == Layout::Quad;
        Instances {
            batch,
            quads: if is_quads { frame.quads_of(batch) } else { &[] },
            squares: if is_quads { &[] } else { &frame.squares[batch.instances()] },
            texture,
            light: batch.glow.map(|glow| (light_map, (glow * FULL_LIGHT + 0.5) as u8)),
            blend: program.blend,
            draws_surfaces: matches!(program.cpu, ProgramKind::Surface),
        }
    }
}

/// A batch of quads or of squares, with what threads can share of its frame and its program.
struct Instances<'a> {
    batch: &'a Batch,
    quads: &'a [Quad],
    squares: &'a [Square],
    texture: &'a Surface,
    light: Option<(&'a Surface, u8)>,
    blend: Blend,
    draws_surfaces: bool,
}

impl Instances<'_> {
    fn draw(&self, material: Option<(&mut Shading, &BatchInputs)>, rows: &mut Rows, target: RowRange) {
        let Self { batch, quads, squares, texture, light, blend, draws_surfaces } = *self;
        rows.fit(target.width);
        vectorised(
            #[inline(always)]
            |avx2| {
                let finish = Finish { light, blend, avx2 };
                let mut rasteriser = Rasteriser { target, texture, batch, material, draws_surfaces, finish, rows };
                // One loop, so that the rasteriser is compiled once.
                let all = quads.iter().copied().chain(squares.iter().map(|square| square.quad(Region::default())));
                for quad in all {
                    rasteriser.draw(&quad);
                }
            },
        );
    }
}

/// An effect covers its target, pixel for pixel.
fn shade_all(shading: &mut Shading, fragment: &mut Fragment, output: &mut Surface) {
    for y in 0..output.height {
        let at = [ONE_TEXEL / 2, y as i64 * ONE_TEXEL + ONE_TEXEL / 2];
        let row = output.row_mut(y);
        shading.shade(fragment, &Run { pixel: vec2(0.5, y as f32 + 0.5), at, step: [ONE_TEXEL, 0] }, row);
        row.iter_mut().for_each(|pixel| *pixel |= OPAQUE);
    }
}
