//! The renderer that needs no GPU.

mod bands;
mod batch;
mod coverage;
#[cfg(feature = "cpu-shaders")]
mod interpreter;
mod light;
mod raster;
mod shading;
mod span;

use std::collections::BTreeMap;

use glam::UVec2;

use self::batch::{BatchJob, Compiled, Room, Texture};
use self::shading::Shading;
use crate::color::Color;
use crate::frame::program::{Program, ProgramKey, ProgramKind};
use crate::frame::surface::{Pixel, Surface};
use crate::frame::{Frame, Pass, Renderer, TextureKey};
use crate::image::Image;

/// Draws frames in memory, effects included, and gives the same bytes on every machine.
#[derive(Debug, Default)]
pub struct CpuRenderer {
    /// By texture key. The first, which is no texture's key, is empty.
    textures: Vec<Texture>,
    window: Surface,
    programs: BTreeMap<ProgramKey, Compiled>,
    room: Room,
    prefers_glsl: bool,
}

impl CpuRenderer {
    /// A renderer that has drawn nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer that runs the GLSL of every effect and material, also where there is a form in Rust. Comparing its
    /// picture with the usual one shows whether the two forms of a shader agree.
    #[cfg(feature = "cpu-shaders")]
    pub fn interpreting() -> Self {
        Self { prefers_glsl: true, ..Self::default() }
    }

    /// The last frame's picture as opaque RGBA rows, from the top, and its size.
    pub fn picture(&self) -> (&[u8], UVec2) {
        (bytemuck::cast_slice(&self.window.pixels), self.window.size())
    }

    fn surface(&mut self, key: Option<TextureKey>) -> &mut Surface {
        match key {
            Some(key) => &mut self.texture(key).surface,
            None => &mut self.window,
        }
    }

    fn texture(&mut self, TextureKey(index): TextureKey) -> &mut Texture {
        if self.textures.len() <= index as usize {
            self.textures.resize_with(index as usize + 1, Texture::default);
        }
        &mut self.textures[index as usize]
    }

    fn add_program(&mut self, frame: &Frame, program: &Program) {
        let shading = match program.cpu {
            ProgramKind::Material(Some(shader)) | ProgramKind::Effect(Some(shader)) if !self.prefers_glsl => {
                Some(Ok(Shading::Written(shader)))
            }
            ProgramKind::Material(_) | ProgramKind::Effect(_) => Some(Shading::of_glsl(program)),
            ProgramKind::Filter(_) if self.prefers_glsl => Some(Shading::of_glsl(program)),
            _ => None,
        };
        let replaces = self.programs.get(&program.key).is_some_and(|old| old.shading.is_some());
        let shading =
            shading.transpose().inspect_err(|cause| program.report_failure(&frame.diagnostics, replaces, cause));
        if shading.is_ok() || !replaces {
            self.programs.insert(program.key, Compiled { program: program.clone(), shading: shading.ok().flatten() });
        }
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
            for batch in batches {
                let compiled = self.programs.get_mut(&batch.program).expect("a program comes before its batches");
                BatchJob { frame, pass, batch, textures: &self.textures }.run(compiled, &mut self.room, &mut target);
            }
        }
        *self.surface(pass.target) = target;
    }

    /// The usual last pass shows an opaque target in a window of the same size.
    fn present_by_copy(&self, frame: &Frame, pass: &Pass, window: &mut Surface) -> bool {
        let (None, [batch]) = (pass.target, frame.batches(pass)) else { return false };
        let same_size = batch.texture_size == pass.size;
        if same_size {
            window.pixels.copy_from_slice(&self.textures[batch.textures[0].0 as usize].surface.pixels);
        }
        same_size
    }
}

impl Renderer for CpuRenderer {
    fn name(&self) -> String {
        "cpu".to_owned()
    }

    fn render(&mut self, frame: &Frame) {
        frame.new_programs().iter().for_each(|program| self.add_program(frame, program));
        for texture in frame.new_textures() {
            *self.texture(texture.key) = Texture { surface: Surface::new(texture.size), filter: texture.filter };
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

    fn contract_version(&self) -> u32 {
        2
    }

    fn read_pixels(&mut self, size: UVec2) -> Image {
        Image::from_rgba(size.x, size.y, self.picture().0).unwrap_or_else(|_| Image::new(size.x, size.y, Color::BLACK))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::bands::FORCE_THREADS;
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
    fn the_bytes_are_the_same_with_vectors_or_none_and_any_number_of_threads() {
        let bent = vec![Bloom::new().threshold(0.3).into(), Monitor::new().curvature(0.1).fringe(0.01).into()];
        for size in [uvec2(160, 90), uvec2(203, 117)] {
            for chain in [Vec::new(), Effect::BUILT_IN.to_vec(), bent.clone()] {
                let [portable, others @ ..] =
                    [(true, 1), (false, 1), (false, 2), (false, 7)].map(|(portable, threads)| {
                        FORCE_PORTABLE.set(portable);
                        FORCE_THREADS.set(Some(threads));
                        let config = Config::new("Paths", 160, 90).window_size(size.x, size.y);
                        let mut engine = Engine::new(config, Assorted(chain.clone()));
                        let mut renderer = CpuRenderer::new();
                        engine.advance(Duration::from_millis(125)).unwrap();
                        renderer.render(engine.frame().unwrap());
                        renderer.picture().0.to_vec()
                    });
                assert!(portable.chunks(4).filter(|&pixel| pixel != &portable[..4]).count() > 3000);
                assert!(others.iter().all(|other| *other == portable), "at {size} with {chain:?}");
            }
        }
    }
}
