//! The frame: what the engine hands to a renderer.

pub(crate) mod blend;
pub(crate) mod fragment;
pub(crate) mod glsl;
pub(crate) mod layout;
pub(crate) mod light_quad;
pub(crate) mod program;
pub(crate) mod quad;
pub(crate) mod surface;
mod texture;
mod uniforms;

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, UVec2};

use self::layout::Layout;
use self::light_quad::LightQuad;
use self::program::{Program, ProgramKey};
use self::quad::{Quad, Square};
pub use self::texture::{Filter, TextureKey};
pub use self::uniforms::UNIFORM_VECTORS;
pub(crate) use self::uniforms::{Boxed, Inputs, Params};
use crate::color::Color;
use crate::diagnostics::Diagnostics;
use crate::glsl::source::Source;
use crate::image::Image;
use crate::math::rect::Region;

/// Draws frames. There is one in each backend, and [`CpuRenderer`](crate::backend::CpuRenderer).
pub trait Renderer {
    /// The GL renderer's name, or `cpu`.
    fn name(&self) -> String;

    /// Draws a frame, and reports what it cannot do to [`Frame::diagnostics`]. A frame holds only
    /// the textures and programs that are new, so one renderer must get every frame, in order.
    fn render(&mut self, frame: &Frame);

    /// The window's picture, of the given size, as the last frame left it.
    fn read_pixels(&mut self, size: UVec2) -> Image;

    /// How much of the contract it knows. Version 2 adds [`Program::blend`], [`Program::samplers`] and
    /// [`Batch::texture`]. A frame that needs more than a renderer knows leaves a diagnostic.
    fn contract_version(&self) -> u32 {
        1
    }
}

/// Makes a screenshot from what `glReadPixels` writes: RGBA rows from the bottom, with any alpha.
pub fn read_gl_pixels(size: UVec2, read: impl FnOnce(&mut [u8])) -> Image {
    let mut rows = Image::new(size.x, size.y, Color::BLACK);
    read(bytemuck::cast_slice_mut(rows.pixels_mut()));
    Image::from_fn(size.x, size.y, |x, y| Color { a: 255, ..rows.pixel(x, size.y - 1 - y) })
}

/// A texture to create: RGBA8, clamped at its edges, with no mipmaps. Nothing reads a texel
/// before it is written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NewTexture {
    /// Its name from now on.
    pub key: TextureKey,
    /// Width and height in pixels.
    pub size: UVec2,
    /// How it is sampled.
    pub filter: Filter,
    /// Whether passes draw into it.
    pub is_target: bool,
}

impl NewTexture {
    /// Whether a GPU whose textures have at most `max_side` pixels a side can hold it. If not, that is reported.
    pub fn fits(&self, frame: &Frame, max_side: u32) -> bool {
        let fits = self.size.max_element() <= max_side;
        if !fits {
            self.report_failure(frame, &format!("this GPU's limit is {max_side} a side"));
        }
        fits
    }

    /// Reports that the renderer could not create it.
    pub fn report_failure(&self, frame: &Frame, cause: &str) {
        frame.diagnostics.report(format_args!("a texture of {}×{} is skipped: {cause}", self.size.x, self.size.y));
    }
}

impl Program {
    /// Calls `compile` with the vertex and the fragment source. If that fails, the compiler's message
    /// becomes a diagnostic. A program that `replaces` one then gives `None`, so that the old one stays;
    /// for any other, `compile` is called again with a program that leaves the picture as it is.
    pub fn compile<P>(
        &self,
        frame: &Frame,
        replaces: bool,
        mut compile: impl FnMut(&str, &str) -> Result<P, String>,
    ) -> Option<P> {
        let vertex = self.vertex();
        let compiled = self.source.fault.clone().map_or_else(|| compile(&vertex, &self.fragment(&self.source)), Err);
        let compiled = compiled.inspect_err(|cause| self.report_failure(&frame.diagnostics, replaces, cause)).ok();
        if compiled.is_some() || replaces {
            return compiled;
        }
        compile(&vertex, &self.fragment(&Source::new(glsl::UNCHANGED))).ok()
    }
}

/// Pixels to copy into a texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Upload {
    /// The texture.
    pub texture: TextureKey,
    /// Where in it.
    pub region: Region,
    /// Premultiplied RGBA rows, from the top, with no padding.
    pub pixels: Vec<u8>,
}

/// One instanced draw call.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) quads: Range<u32>,
    /// Which of the frame's lent lists those are in, if they are not its own.
    pub(crate) lent: Option<u32>,
    pub(crate) program: ProgramKey,
    pub(crate) textures: [TextureKey; 2],
    pub(crate) texture_size: UVec2,
    pub(crate) filter: Filter,
    /// From the quads' coordinates to the target's pixels.
    pub(crate) view: Affine2,
    pub(crate) clip: Region,
    pub(crate) layout: Layout,
    pub(crate) inputs: Inputs,
    /// If its second texture is a light map: the least light that it gets.
    pub(crate) glow: Option<f32>,
}

impl Batch {
    /// How many instances to draw.
    pub fn instance_count(&self) -> usize {
        self.quads.len()
    }

    /// Where they are among the frame's instances of its layout.
    pub(crate) fn instances(&self) -> Range<usize> {
        self.quads.start as usize..self.quads.end as usize
    }

    /// The program to draw with.
    pub fn program(&self) -> ProgramKey {
        self.program
    }

    /// The texture for each of [`Program::SAMPLERS`]. Where there is none, any may be bound.
    pub fn textures(&self) -> [Option<TextureKey>; 2] {
        self.textures.map(|key| (key != TextureKey::NONE).then_some(key))
    }

    /// The texture for the sampler at this place among its program's [`samplers`](Program::samplers).
    pub fn texture(&self, unit: usize) -> Option<TextureKey> {
        self.textures.iter().chain(&self.inputs.further).nth(unit).copied().filter(|&key| key != TextureKey::NONE)
    }

    /// The scissor rectangle, as GL takes it.
    pub fn clip(&self) -> Region {
        self.clip
    }
}

/// Draws batches into one target. A filter is a pass with one batch that covers its target.
#[derive(Clone, Debug)]
pub struct Pass {
    pub(crate) name: &'static str,
    pub(crate) target: Option<TextureKey>,
    pub(crate) size: UVec2,
    pub(crate) clear: Option<Color>,
    pub(crate) is_filter: bool,
    pub(crate) batches: Range<usize>,
}

impl Pass {
    /// What the pass is for, such as `scene`, `bloom downsample` or `present`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The texture to draw into, or `None` for the window.
    pub fn target(&self) -> Option<TextureKey> {
        self.target
    }

    /// The target's size in pixels, which is also the viewport.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The premultiplied colour to clear the whole target to first, with channels from 0 to 1.
    pub fn clear(&self) -> Option<[f32; 4]> {
        self.clear.map(|color| color.premultiplied().map(|channel| f32::from(channel) / 255.0))
    }

    /// Whether this pass runs a filter.
    pub fn is_filter(&self) -> bool {
        self.is_filter
    }
}

/// Quads that are kept between frames, and that a frame shows without copying them.
#[derive(Clone, Debug)]
pub(crate) struct Lent {
    pub quads: Arc<Vec<Quad>>,
    /// If they never change, and are all drawn in one batch: a number that no others have.
    pub lasting: Option<u64>,
}

/// Everything that a renderer must do for one picture, in the order of these methods.
#[derive(Debug, Default)]
pub struct Frame {
    pub(crate) programs: Vec<Program>,
    pub(crate) quads: Vec<Quad>,
    lent: Vec<Lent>,
    pub(crate) squares: Vec<Square>,
    pub(crate) light_quads: Vec<LightQuad>,
    pub(crate) batches: Vec<Batch>,
    pub(crate) passes: Vec<Pass>,
    pub(crate) diagnostics: Diagnostics,
    /// Simulation time in seconds, for custom shaders.
    pub(crate) time: f32,
    new_textures: Vec<NewTexture>,
    uploads: Vec<Upload>,
    freed: Vec<TextureKey>,
    /// The textures that the renderer holds, by key.
    live: Vec<Option<NewTexture>>,
}

impl Frame {
    /// Programs to compile. One with a key that is in use replaces the old.
    pub fn new_programs(&self) -> &[Program] {
        &self.programs
    }

    /// Textures to create.
    pub fn new_textures(&self) -> &[NewTexture] {
        &self.new_textures
    }

    /// Pixels to copy into textures.
    pub fn uploads(&self) -> &[Upload] {
        &self.uploads
    }

    /// The passes, in order. The last draws to the window. There are none if the window has no area.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The batches of a pass, in order.
    pub fn batches(&self, pass: &Pass) -> &[Batch] {
        &self.batches[pass.batches.clone()]
    }

    /// The instances of a batch, laid out as its program's [`attributes`](Program::attributes) say. An
    /// instance is a quad, or one triangle of a mesh.
    pub fn instances(&self, batch: &Batch) -> &[u8] {
        match batch.layout {
            Layout::Quad => bytemuck::cast_slice(self.quads_of(batch)),
            Layout::Square => bytemuck::cast_slice(&self.squares[batch.instances()]),
            Layout::Light => bytemuck::cast_slice(&self.light_quads[batch.instances()]),
        }
    }

    /// A number for a batch's [`instances`](Self::instances), if they are many and are likely to be drawn again. The
    /// same number always means the same bytes, so a renderer can keep their buffer until a frame goes without it.
    pub fn lasting_key(&self, batch: &Batch) -> Option<u64> {
        self.lent[batch.lent? as usize].lasting
    }

    /// Whether a batch of this frame has this [`lasting_key`](Self::lasting_key). If not, its buffer can be freed.
    pub fn has_lasting_key(&self, key: u64) -> bool {
        self.lent.iter().any(|lent| lent.lasting == Some(key))
    }

    /// The value of [`Program::UNIFORM`] for a batch of a pass.
    pub fn uniforms(&self, pass: &Pass, batch: &Batch) -> [[f32; 4]; UNIFORM_VECTORS] {
        // Textures keep their top row first, which GL thinks of as the bottom. Only the window differs.
        let up = if pass.target.is_some() { 1.0 } else { -1.0 };
        let size = pass.size.as_vec2();
        let texture = batch.texture_size.as_vec2();
        let mut uniforms = [[0.0; 4]; UNIFORM_VECTORS];
        uniforms[0] = batch.view.matrix2.to_cols_array();
        uniforms[1] = [batch.view.translation.x, batch.view.translation.y, size.x, size.y];
        uniforms[2] = [1.0 / texture.x, 1.0 / texture.y, f32::from(batch.filter == Filter::Linear), up];
        let Inputs { params, boxed, .. } = &batch.inputs;
        let is_additive = boxed.is_some_and(|boxed| boxed.is_additive);
        uniforms[3] = [self.time, boxed.is_some().into(), is_additive.into(), batch.glow.unwrap_or(-1.0)];
        uniforms[4..].copy_from_slice(params);
        uniforms
    }

    /// Textures to release once the passes are done.
    pub fn freed_textures(&self) -> &[TextureKey] {
        &self.freed
    }

    /// Where a renderer reports what it had to skip.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The number of batches, not counting filters.
    pub fn draw_calls(&self) -> usize {
        self.passes.iter().filter(|pass| !pass.is_filter).map(|pass| pass.batches.len()).sum()
    }

    /// Reports what `renderer` is too old to draw.
    pub(crate) fn check_contract(&self, renderer: &dyn Renderer) {
        let is_newer = |program: &Program| program.blend.needs_program() || program.source.textures() > 0;
        if self.programs.iter().any(is_newer) && renderer.contract_version() < 2 {
            self.diagnostics.report("this backend cannot multiply, screen or give a shader more textures: update it");
        }
    }

    pub(crate) fn begin(&mut self, time: f32) {
        self.time = time;
        for key in self.freed.drain(..) {
            self.live[key.0 as usize - 1] = None;
        }
        self.programs.clear();
        self.new_textures.clear();
        self.uploads.clear();
        self.quads.clear();
        self.lent.clear();
        self.squares.clear();
        self.light_quads.clear();
        self.batches.clear();
        self.passes.clear();
    }

    /// Those of a batch whose layout is that of quads.
    pub(crate) fn quads_of(&self, batch: &Batch) -> &[Quad] {
        &batch.lent.map_or(&self.quads, |lent| &self.lent[lent as usize].quads)[batch.instances()]
    }

    /// Returns the list's number.
    pub(crate) fn borrow(&mut self, lent: &Lent) -> u32 {
        if self.lent.last().is_none_or(|last| !Arc::ptr_eq(&last.quads, &lent.quads)) {
            self.lent.push(lent.clone());
        }
        self.lent.len() as u32 - 1
    }

    pub(crate) fn texture(&self, key: TextureKey) -> Option<NewTexture> {
        *self.live.get((key.0 as usize).wrapping_sub(1))?
    }

    pub(crate) fn create_texture(&mut self, size: UVec2, filter: Filter, is_target: bool) -> TextureKey {
        let index = self.live.iter().position(Option::is_none).unwrap_or_else(|| {
            self.live.push(None);
            self.live.len() - 1
        });
        let texture = NewTexture { key: TextureKey(index as u32 + 1), size, filter, is_target };
        self.live[index] = Some(texture);
        self.new_textures.push(texture);
        texture.key
    }

    pub(crate) fn upload(&mut self, texture: TextureKey, corner: UVec2, image: &Image) {
        let pixels: Vec<[u8; 4]> = image.pixels().iter().map(|color| color.premultiplied()).collect();
        let region = Region::from_corner(corner, image.size());
        self.uploads.push(Upload { texture, region, pixels: pixels.into_flattened() });
    }

    pub(crate) fn free_texture(&mut self, key: TextureKey) {
        self.freed.push(key);
    }

    /// Points `batch` at a texture.
    pub(crate) fn bind(&self, batch: &mut Batch, key: TextureKey) {
        if let Some(texture) = self.texture(key) {
            batch.textures[0] = key;
            batch.texture_size = texture.size;
            batch.filter = texture.filter;
        }
    }

    /// A batch with no texture yet.
    pub(crate) fn batch(quads: Range<u32>, program: ProgramKey, view: Affine2, clip: Region) -> Batch {
        Batch {
            quads,
            lent: None,
            program,
            textures: [TextureKey::NONE; 2],
            texture_size: UVec2::ONE,
            filter: Filter::Nearest,
            view,
            clip,
            layout: if program == ProgramKey::SQUARE { Layout::Square } else { Layout::Quad },
            inputs: Inputs::default(),
            glow: None,
        }
    }

    /// Adds a pass that draws one quad from `texture`, and returns its batch.
    pub(crate) fn add_quad_pass(
        &mut self,
        pass: Pass,
        quad: Quad,
        program: ProgramKey,
        texture: TextureKey,
    ) -> &mut Batch {
        let first_quad = self.quads.len() as u32;
        let index = self.batches.len();
        let clip = Region::from_corner(UVec2::ZERO, pass.size);
        let mut batch = Self::batch(first_quad..first_quad + 1, program, Affine2::IDENTITY, clip);
        self.bind(&mut batch, texture);
        self.quads.push(quad);
        self.passes.push(Pass { batches: index..index + 1, ..pass });
        self.batches.push_mut(batch)
    }
}
