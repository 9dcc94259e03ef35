//! Draws frames with miniquad.

use std::collections::BTreeMap;
use std::ffi::CStr;

use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, Equation,
    FilterMode, GlContext, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderError, ShaderId,
    ShaderMeta, ShaderSource, TextureAccess, TextureId, TextureParams, TextureSource, UniformBlockLayout, UniformDesc,
    UniformType, UniformsSource, VertexAttribute, VertexFormat, VertexStep, gl,
};
use phosphor2d::backend::{
    AttributeFormat, Batch, Frame, NewTexture, Pass, Program, ProgramKey, Renderer, TextureKey, UNIFORM_VECTORS,
    read_gl_pixels,
};
use phosphor2d::{Blend, Error, Filter, Image, Result, UVec2};

const GL_RENDERER: u32 = 0x1f01;
const GL_MAX_TEXTURE_SIZE: u32 = 0x0d33;
/// The most that a program has, in the version of the contract that this renderer knows.
const MAX_SAMPLERS: usize = 5;

pub(crate) struct MiniquadRenderer {
    context: GlContext,
    corners: BufferId,
    indices: BufferId,
    /// One for each batch of a frame, because miniquad cannot draw from the middle of a buffer.
    instance_buffers: Vec<BufferId>,
    /// Those of the last frames, which the GPU may still be reading. The oldest come first.
    buffers_in_flight: [Vec<BufferId>; 2],
    /// The instances that last, by their key.
    lasting: BTreeMap<u64, BufferId>,
    /// Bound where a batch has no texture.
    blank: TextureId,
    pipelines: BTreeMap<ProgramKey, (ShaderId, Pipeline)>,
    textures: BTreeMap<TextureKey, (TextureId, Option<RenderPass>)>,
    max_texture_side: u32,
}

impl MiniquadRenderer {
    #[allow(unsafe_code)]
    pub fn new() -> Result<Self> {
        let mut context = GlContext::new();
        if !context.info().features.instancing {
            return Err(Error::new(format!(
                "miniquad needs OpenGL 3, and this is {}; use --backend sdl2",
                context.info().gl_version_string
            )));
        }
        let mut max_texture_side: i32 = 0;
        // SAFETY: the context is current, and this parameter is one integer.
        unsafe { gl::glGetIntegerv(GL_MAX_TEXTURE_SIZE, &mut max_texture_side) };
        Ok(Self {
            corners: context.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&Program::CORNERS),
            ),
            indices: context.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&Program::INDICES),
            ),
            instance_buffers: Vec::new(),
            buffers_in_flight: Default::default(),
            lasting: BTreeMap::new(),
            blank: context.new_texture_from_rgba8(1, 1, &[0; 4]),
            pipelines: BTreeMap::new(),
            textures: BTreeMap::new(),
            max_texture_side: max_texture_side.unsigned_abs(),
            context,
        })
    }

    fn add_program(&mut self, frame: &Frame, program: &Program) {
        let compiled = program.compile(frame, self.pipelines.contains_key(&program.key()), |vertex, fragment| {
            let uniforms = UniformBlockLayout {
                uniforms: vec![UniformDesc::new(Program::UNIFORM, UniformType::Float4).array(UNIFORM_VECTORS)],
            };
            let meta =
                ShaderMeta { uniforms, images: program.samplers().iter().map(|&name| name.to_owned()).collect() };
            self.context.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).map_err(|error| match error {
                ShaderError::CompilationError { error_message: message, .. } | ShaderError::LinkError(message) => {
                    message
                }
                ShaderError::FFINulError(error) => error.to_string(),
            })
        });
        let Some(shader) = compiled else { return };
        let per_instance = program.attributes().iter().map(|attribute| {
            let format = match attribute.format {
                AttributeFormat::Float1 => VertexFormat::Float1,
                AttributeFormat::Float2 => VertexFormat::Float2,
                AttributeFormat::Float3 => VertexFormat::Float3,
                AttributeFormat::Float4 => VertexFormat::Float4,
                AttributeFormat::Short4 => VertexFormat::Short4,
                AttributeFormat::Byte4 => VertexFormat::Byte4,
            };
            VertexAttribute::with_buffer(attribute.name, format, 1)
        });
        let attributes: Vec<VertexAttribute> =
            per_instance.chain([VertexAttribute::new(Program::CORNER, VertexFormat::Float2)]).collect();
        let layouts =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() }];
        let (source, target) = match program.blend() {
            Blend::Multiply => (BlendFactor::Value(BlendValue::DestinationColor), BlendValue::SourceAlpha),
            Blend::Screen => (BlendFactor::One, BlendValue::SourceColor),
            _ => (BlendFactor::One, BlendValue::SourceAlpha),
        };
        let blend = BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(target));
        let params = PipelineParams { color_blend: program.blends().then_some(blend), ..PipelineParams::default() };
        let pipeline = self.context.new_pipeline(&layouts, &attributes, shader, params);
        if let Some((old_shader, old_pipeline)) = self.pipelines.insert(program.key(), (shader, pipeline)) {
            self.context.delete_pipeline(old_pipeline);
            self.context.delete_shader(old_shader);
        }
    }

    fn add_texture(&mut self, frame: &Frame, new: &NewTexture) {
        if !new.fits(frame, self.max_texture_side) {
            return;
        }
        let filter = if new.filter == Filter::Linear { FilterMode::Linear } else { FilterMode::Nearest };
        let params = TextureParams {
            width: new.size.x,
            height: new.size.y,
            min_filter: filter,
            mag_filter: filter,
            ..TextureParams::default()
        };
        let access = if new.is_target { TextureAccess::RenderTarget } else { TextureAccess::Static };
        let texture = self.context.new_texture(access, TextureSource::Empty, params);
        self.textures.insert(new.key, (texture, new.is_target.then(|| self.context.new_render_pass(texture, None))));
    }

    /// Fills the buffer of the frame's `number`th batch, and returns it.
    fn fill_buffer(&mut self, number: usize, instances: &[u8]) -> BufferId {
        if self.instance_buffers.get(number).is_none_or(|&buffer| self.context.buffer_size(buffer) < instances.len()) {
            let room = BufferSource::empty::<u8>(instances.len().next_power_of_two());
            // The old one is deleted last, or the new one could get its name and fool miniquad's cache.
            self.instance_buffers.push(self.context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room));
            if number + 1 < self.instance_buffers.len() {
                self.context.delete_buffer(self.instance_buffers.swap_remove(number));
            }
        }
        self.context.buffer_update(self.instance_buffers[number], BufferSource::slice(instances));
        self.instance_buffers[number]
    }

    fn lasting_buffer(&mut self, key: u64, instances: &[u8]) -> BufferId {
        *self.lasting.entry(key).or_insert_with(|| {
            self.context.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(instances))
        })
    }

    /// `filled` counts the buffers that this frame has filled.
    fn draw(&mut self, frame: &Frame, pass: &Pass, batch: &Batch, filled: &mut usize) {
        let (corner, size) = (batch.clip().corner().as_ivec2(), batch.clip().size().as_ivec2());
        let buffer = match frame.lasting_key(batch) {
            Some(key) => self.lasting_buffer(key, frame.instances(batch)),
            None => {
                *filled += 1;
                self.fill_buffer(*filled - 1, frame.instances(batch))
            }
        };
        let Some((_, pipeline)) = self.pipelines.get(&batch.program()) else { return };
        let texture = |unit: usize| Some(self.textures.get(&batch.texture(unit)?)?.0);
        let textures: [TextureId; MAX_SAMPLERS] = std::array::from_fn(|unit| texture(unit).unwrap_or(self.blank));
        self.context.apply_pipeline(pipeline);
        self.context.apply_bindings_from_slice(&[self.corners, buffer], self.indices, &textures);
        self.context.apply_uniforms(UniformsSource::table(&frame.uniforms(pass, batch)));
        self.context.apply_scissor_rect(corner.x, corner.y, size.x, size.y);
        self.context.draw(0, Program::INDICES.len() as i32, batch.instance_count() as i32);
    }
}

#[allow(unsafe_code)]
impl Renderer for MiniquadRenderer {
    fn name(&self) -> String {
        // SAFETY: the context is current, and GL gives null or a string that lives as long as it does.
        let name = unsafe {
            let text = gl::glGetString(GL_RENDERER);
            (!text.is_null()).then(|| CStr::from_ptr(text.cast()))
        };
        name.map_or_else(|| "OpenGL".to_owned(), |name| name.to_string_lossy().into_owned())
    }

    fn render(&mut self, frame: &Frame) {
        frame.new_programs().iter().for_each(|program| self.add_program(frame, program));
        frame.new_textures().iter().for_each(|new| self.add_texture(frame, new));
        for upload in frame.uploads() {
            let (corner, size) = (upload.region.corner().as_ivec2(), upload.region.size().as_ivec2());
            if let Some(&(texture, _)) = self.textures.get(&upload.texture) {
                self.context.texture_update_part(texture, corner.x, corner.y, size.x, size.y, &upload.pixels);
            }
        }
        let mut filled = 0;
        for pass in frame.passes() {
            let Some(target) = pass.target().map_or(Some(None), |key| Some(self.textures.get(&key)?.1)) else {
                continue;
            };
            let clear = |[red, green, blue, alpha]: [f32; 4]| PassAction::Clear {
                color: Some((red, green, blue, alpha)),
                depth: None,
                stencil: None,
            };
            self.context.begin_pass(target, pass.clear().map_or(PassAction::Nothing, clear));
            for batch in frame.batches(pass) {
                self.draw(frame, pass, batch, &mut filled);
            }
            self.context.end_render_pass();
        }
        self.context.commit_frame();
        // miniquad can only write into a buffer, and a driver would wait until the GPU has finished with it.
        std::mem::swap(&mut self.instance_buffers, &mut self.buffers_in_flight[0]);
        self.buffers_in_flight.rotate_left(1);
        for (_, buffer) in self.lasting.extract_if(.., |&key, _| !frame.has_lasting_key(key)) {
            self.context.delete_buffer(buffer);
        }
        for freed in frame.freed_textures().iter().filter_map(|key| self.textures.remove(key)) {
            match freed {
                // This deletes its texture too.
                (_, Some(pass)) => self.context.delete_render_pass(pass),
                (texture, None) => self.context.delete_texture(texture),
            }
        }
    }

    fn contract_version(&self) -> u32 {
        2
    }

    fn read_pixels(&mut self, size: UVec2) -> Image {
        // SAFETY: the window's framebuffer is bound after a pass, and the buffer has four bytes a pixel.
        read_gl_pixels(size, |bytes| unsafe {
            gl::glReadPixels(
                0,
                0,
                size.x as i32,
                size.y as i32,
                gl::GL_RGBA,
                gl::GL_UNSIGNED_BYTE,
                bytes.as_mut_ptr().cast(),
            );
        })
    }
}
