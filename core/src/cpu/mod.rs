//! The renderer that needs no GPU.

mod raster;
mod span;

use std::collections::BTreeMap;

use glam::{UVec2, vec2};

use self::raster::Rasteriser;
use self::span::Rows;
use crate::color::Color;
use crate::frame::program::{CpuForm, ProgramKey};
use crate::frame::surface::{CpuShader, FilterJob, Fragment, OPAQUE, Pixel, Surface};
use crate::frame::{Batch, Filter, Frame, Pass, Renderer, TextureKey};
use crate::image::Image;
use crate::math::rect::Region;
use crate::simd::vectorised;

/// Draws frames in memory, effects included, and gives the same bytes on every machine.
#[derive(Debug, Default)]
pub struct CpuRenderer {
    /// By texture key. The first, which is no texture's key, is empty.
    textures: Vec<Surface>,
    window: Surface,
    programs: BTreeMap<ProgramKey, CpuForm>,
    rows: Rows,
    scratch: Vec<u32>,
}

impl CpuRenderer {
    /// A renderer that has drawn nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The last frame's picture as opaque RGBA rows, from the top, and its size.
    pub fn picture(&self) -> (&[u8], UVec2) {
        (bytemuck::cast_slice(&self.window.pixels), self.window.size())
    }

    fn surface(&mut self, key: Option<TextureKey>) -> &mut Surface {
        let Some(TextureKey(index)) = key else { return &mut self.window };
        if self.textures.len() <= index as usize {
            self.textures.resize_with(index as usize + 1, Surface::default);
        }
        &mut self.textures[index as usize]
    }

    fn run_pass(&mut self, frame: &Frame, pass: &Pass) {
        let mut target = std::mem::take(self.surface(pass.target));
        if target.size() != pass.size {
            target = Surface::new(pass.size);
        }
        let batches = frame.batches(pass);
        if !self.present_by_copy(frame, pass, &mut target) {
            if let Some(color) = pass.clear {
                target.pixels.fill(Pixel::from_le_bytes(color.premultiplied()));
            }
            batches.iter().for_each(|batch| self.run_batch(frame, batch, &mut target));
        }
        *self.surface(pass.target) = target;
    }

    /// The usual last pass shows an opaque target in a window of the same size.
    fn present_by_copy(&self, frame: &Frame, pass: &Pass, window: &mut Surface) -> bool {
        let (None, [batch]) = (pass.target, frame.batches(pass)) else { return false };
        let same_size = batch.texture_size == pass.size;
        if same_size {
            window.pixels.copy_from_slice(&self.textures[batch.textures[0].0 as usize].pixels);
        }
        same_size
    }

    fn run_batch(&mut self, frame: &Frame, batch: &Batch, output: &mut Surface) {
        let inputs = batch.textures.map(|key| &self.textures[key.0 as usize]);
        let material = match self.programs[&batch.program] {
            CpuForm::Filter(run) => {
                return run(FilterJob { inputs, output, params: &batch.params, scratch: &mut self.scratch });
            }
            CpuForm::Effect(Some(shader)) => return run_effect(shader, inputs[0], output, frame.time, batch),
            CpuForm::Effect(None) => return output.pixels.copy_from_slice(&inputs[0].pixels),
            CpuForm::Sprite => None,
            CpuForm::Material(shader) => shader,
        };
        let rows = &mut self.rows;
        vectorised(
            #[inline(always)]
            |avx2| {
                let mut rasteriser =
                    Rasteriser { target: output, texture: inputs[0], batch, material, time: frame.time, rows, avx2 };
                for index in batch.instances() {
                    let is_square = batch.program == ProgramKey::SQUARE;
                    rasteriser.draw(&if is_square {
                        frame.squares[index].quad(Region::default())
                    } else {
                        frame.quads[index]
                    });
                }
            },
        );
    }
}

fn run_effect(shader: CpuShader, input: &Surface, output: &mut Surface, time: f32, batch: &Batch) {
    let mut fragment = Fragment::new(input.all_texels(), Filter::Linear, time, &batch.params);
    for y in 0..output.height {
        for (x, pixel) in output.row_mut(y).iter_mut().enumerate() {
            *pixel = fragment.shade((vec2(x as f32, y as f32) + 0.5) / fragment.size, shader) | OPAQUE;
        }
    }
}

impl Renderer for CpuRenderer {
    fn name(&self) -> String {
        "cpu".to_owned()
    }

    fn render(&mut self, frame: &Frame) {
        for program in frame.new_programs() {
            if matches!(program.cpu, CpuForm::Effect(None) | CpuForm::Material(None)) {
                let name = &program.name;
                frame.diagnostics.report(format_args!("the shader {name:?} is skipped: it has no CPU form"));
            }
            self.programs.insert(program.key(), program.cpu);
        }
        for texture in frame.new_textures() {
            *self.surface(Some(texture.key)) = Surface::new(texture.size);
        }
        for upload in frame.uploads() {
            let surface = self.surface(Some(upload.texture));
            let (x, width) = (usize::from(upload.region.x), usize::from(upload.region.width));
            for (row, y) in upload.pixels.chunks_exact(width * 4).zip(usize::from(upload.region.y)..) {
                bytemuck::cast_slice_mut(&mut surface.row_mut(y)[x..x + width]).copy_from_slice(row);
            }
        }
        frame.passes().iter().for_each(|pass| self.run_pass(frame, pass));
        for &key in frame.freed_textures() {
            *self.surface(Some(key)) = Surface::default();
        }
    }

    fn read_pixels(&mut self, size: UVec2) -> Image {
        Image::from_rgba(size.x, size.y, self.picture().0).unwrap_or_else(|_| Image::new(size.x, size.y, Color::BLACK))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::{CpuRenderer, Renderer};
    use crate::prelude::*;
    use crate::simd::FORCE_PORTABLE;

    /// Something for every kernel.
    #[derive(Clone, Debug)]
    struct Assorted(Vec<Effect>);

    impl Scene for Assorted {
        fn init(&mut self, cx: &mut Context) -> Result {
            for (side, filter) in
                [(8, Filter::Nearest), (16, Filter::Nearest), (32, Filter::Linear), (21, Filter::Nearest)]
            {
                let noise = Image::from_fn(side, side, |_, _| bytemuck::cast(cx.rng.bits()));
                let texture = cx.assets.add_texture(&format!("noise {side}"), noise);
                cx.assets.set_filter(texture, filter);
                let plain = Sprite::new(texture);
                for sprite in
                    [plain, plain.tint(Color::ORANGE.faded(0.7)), plain.blend(Blend::Additive).flash(Color::RED)]
                {
                    let place = Transform::at(cx.rng.point_in(cx.screen).round());
                    for transform in [place, place.scaled(1.7), place.rotated(0.6)] {
                        let position = transform.position + (cx.rng.direction() * 20.0).round();
                        cx.world.spawn((Transform { position, ..transform }, sprite));
                    }
                }
            }
            cx.world.spawn((Transform::xy(40.0, 40.0), Shape::circle(25.0, Color::GREEN.faded(0.5))));
            cx.particles.burst(
                &Emitter::new().colors(Color::YELLOW, Color::BLUE).sizes(6.0, 1.0),
                vec2(90.0, 50.0),
                99,
            );
            cx.effects.chain.clone_from(&self.0);
            Ok(())
        }
    }

    #[test]
    fn the_vector_and_the_portable_path_give_the_same_bytes() {
        let bent = vec![Bloom::new().threshold(0.3).into(), Monitor::new().curvature(0.1).fringe(0.01).into()];
        for size in [uvec2(160, 90), uvec2(203, 117)] {
            for chain in [Vec::new(), Effect::BUILT_IN.to_vec(), bent.clone()] {
                let [portable, vector] = [true, false].map(|portable| {
                    FORCE_PORTABLE.set(portable);
                    let config = Config::new("Paths", 160, 90).window_size(size.x, size.y);
                    let mut engine = Engine::new(config, Assorted(chain.clone()));
                    let mut renderer = CpuRenderer::new();
                    engine.advance(Duration::from_millis(125)).unwrap();
                    renderer.render(engine.frame().unwrap());
                    renderer.picture().0.to_vec()
                });
                assert!(portable.chunks(4).filter(|&pixel| pixel != &portable[..4]).count() > 3000);
                assert!(portable == vector, "at {size} with {chain:?}");
            }
        }
    }
}
