//! Draws frames with OpenGL.
//!
//! Every GL call here is made on the thread whose context is current, with objects that this renderer
//! created and has not deleted. That is what the `SAFETY` notes mean by "live".
#![allow(unsafe_code)]

use std::collections::BTreeMap;

use glow::{HasContext, PixelPackData, PixelUnpackData};
use phosphor2d::backend::{
    Attribute, AttributeFormat, Batch, Frame, NewTexture, Pass, Program, ProgramKey, Renderer, TextureKey, Upload,
    read_gl_pixels,
};
use phosphor2d::{Blend, Filter, Image, UVec2};
use sdl2::VideoSubsystem;

struct Shader {
    program: glow::Program,
    uniform: Option<glow::UniformLocation>,
    /// The factors of the source and of the target.
    blend: Option<[u32; 2]>,
    samplers: usize,
    attributes: &'static [Attribute],
    stride: i32,
}

struct Texture {
    texture: glow::Texture,
    framebuffer: Option<glow::Framebuffer>,
}

pub(crate) struct GlRenderer {
    gl: glow::Context,
    shaders: BTreeMap<ProgramKey, Shader>,
    textures: BTreeMap<TextureKey, Texture>,
    /// For the instances that are sent with each draw.
    stream: glow::Buffer,
    /// For those that last, by their key.
    lasting: BTreeMap<u64, glow::Buffer>,
}

impl GlRenderer {
    /// A GL context must be current. Its objects go with it, so the renderer needs no `Drop`.
    pub fn new(video: &VideoSubsystem) -> Result<Self, String> {
        // SAFETY: the loader gives the functions of the current context.
        let gl = unsafe { glow::Context::from_loader_function(|name| video.gl_get_proc_address(name).cast()) };
        // SAFETY: the context is current.
        let stream = unsafe { gl.create_buffer()? };
        let renderer =
            Self { gl, shaders: BTreeMap::new(), textures: BTreeMap::new(), stream, lasting: BTreeMap::new() };
        let gl = &renderer.gl;
        let probe = renderer.link(
            "#version 100\nvoid main() { gl_Position = vec4(0.0); }",
            "#version 100\nvoid main() {}",
            &[],
        )?;
        let corners: Vec<u8> = Program::CORNERS.as_flattened().iter().flat_map(|value| value.to_ne_bytes()).collect();
        // SAFETY: the objects are live. The vertex array stays bound for good.
        unsafe {
            gl.delete_program(probe);
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                Program::INDICES.map(u16::to_ne_bytes).as_flattened(),
                glow::STATIC_DRAW,
            );
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &corners, glow::STATIC_DRAW);
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            gl.disable(glow::DITHER);
            gl.enable(glow::SCISSOR_TEST);
        }
        Ok(renderer)
    }

    fn link(&self, vertex: &str, fragment: &str, attributes: &[Attribute]) -> Result<glow::Program, String> {
        let gl = &self.gl;
        // SAFETY: the objects are live.
        unsafe {
            let program = gl.create_program()?;
            let mut log = String::new();
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    log += &gl.get_shader_info_log(shader);
                }
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            for (name, location) in
                [Program::CORNER].into_iter().chain(attributes.iter().map(|attribute| attribute.name)).zip(0..)
            {
                gl.bind_attrib_location(program, location, name);
            }
            gl.link_program(program);
            if gl.get_program_link_status(program) {
                return Ok(program);
            }
            let message = if log.is_empty() { gl.get_program_info_log(program) } else { log };
            gl.delete_program(program);
            Err(message)
        }
    }

    fn add_program(&mut self, frame: &Frame, source: &Program) {
        let replaces = self.shaders.contains_key(&source.key());
        let Some(program) =
            source.compile(frame, replaces, |vertex, fragment| self.link(vertex, fragment, source.attributes()))
        else {
            return;
        };
        let gl = &self.gl;
        // SAFETY: the objects are live.
        unsafe {
            gl.use_program(Some(program));
            for (name, unit) in source.samplers().iter().zip(0..) {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
            }
            let shader = Shader {
                program,
                uniform: gl.get_uniform_location(program, Program::UNIFORM),
                blend: source.blends().then_some(match source.blend() {
                    Blend::Multiply => [glow::DST_COLOR, glow::ONE_MINUS_SRC_ALPHA],
                    Blend::Screen => [glow::ONE, glow::ONE_MINUS_SRC_COLOR],
                    _ => [glow::ONE, glow::ONE_MINUS_SRC_ALPHA],
                }),
                samplers: source.samplers().len(),
                attributes: source.attributes(),
                stride: source.instance_bytes() as i32,
            };
            if let Some(old) = self.shaders.insert(source.key(), shader) {
                gl.delete_program(old.program);
            }
        }
    }

    fn add_texture(&mut self, frame: &Frame, new: &NewTexture) -> Result<(), String> {
        let gl = &self.gl;
        let size = new.size.as_ivec2();
        let filter = if new.filter == Filter::Linear { glow::LINEAR } else { glow::NEAREST };
        // SAFETY: the objects are live, and no pixels are passed.
        unsafe {
            if !new.fits(frame, gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE).unsigned_abs()) {
                return Ok(());
            }
            let texture = gl.create_texture()?;
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                size.x,
                size.y,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelUnpackData::Slice(None),
            );
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }
            let framebuffer = new.is_target.then(|| gl.create_framebuffer()).transpose()?;
            if framebuffer.is_some() {
                gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    Some(texture),
                    0,
                );
            }
            self.textures.insert(new.key, Texture { texture, framebuffer });
        }
        Ok(())
    }

    fn upload(&self, upload: &Upload) {
        let Some(Texture { texture, .. }) = self.textures.get(&upload.texture) else { return };
        let (corner, size) = (upload.region.corner().as_ivec2(), upload.region.size().as_ivec2());
        // SAFETY: the texture is live, and an upload has four bytes for each pixel of its region.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(*texture));
            let pixels = PixelUnpackData::Slice(Some(&upload.pixels));
            self.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                corner.x,
                corner.y,
                size.x,
                size.y,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    fn run_pass(&mut self, frame: &Frame, pass: &Pass) {
        let Some(framebuffer) = pass.target().map_or(Some(None), |key| Some(self.textures.get(&key)?.framebuffer))
        else {
            return;
        };
        let gl = &self.gl;
        let size = pass.size().as_ivec2();
        // SAFETY: the framebuffer is live.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.viewport(0, 0, size.x, size.y);
            if let Some([red, green, blue, alpha]) = pass.clear() {
                gl.scissor(0, 0, size.x, size.y);
                gl.clear_color(red, green, blue, alpha);
                gl.clear(glow::COLOR_BUFFER_BIT);
            }
        }
        frame.batches(pass).iter().for_each(|batch| self.draw(frame, pass, batch));
    }

    /// Binds a buffer that holds all of a batch's instances.
    fn bind_instances(&mut self, frame: &Frame, batch: &Batch) {
        let gl = &self.gl;
        let key = frame.lasting_key(batch);
        // SAFETY: the buffers are live.
        unsafe {
            if let Some(buffer) = key.and_then(|key| self.lasting.get(&key)) {
                return gl.bind_buffer(glow::ARRAY_BUFFER, Some(*buffer));
            }
            let own = key.and_then(|key| Some((key, gl.create_buffer().ok()?)));
            self.lasting.extend(own);
            let (buffer, usage) = own.map_or((self.stream, glow::STREAM_DRAW), |(_, own)| (own, glow::STATIC_DRAW));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, frame.instances(batch), usage);
        }
    }

    fn draw(&mut self, frame: &Frame, pass: &Pass, batch: &Batch) {
        self.bind_instances(frame, batch);
        let Some(shader) = self.shaders.get(&batch.program()) else { return };
        let gl = &self.gl;
        let corner = batch.clip().corner().as_ivec2();
        let size = batch.clip().size().as_ivec2();
        // SAFETY: the objects are live, and the bound buffer has all of the batch's instances.
        unsafe {
            gl.use_program(Some(shader.program));
            gl.uniform_4_f32_slice(shader.uniform.as_ref(), frame.uniforms(pass, batch).as_flattened());
            if let Some([source, target]) = shader.blend {
                gl.enable(glow::BLEND);
                gl.blend_func(source, target);
            } else {
                gl.disable(glow::BLEND);
            }
            gl.scissor(corner.x, corner.y, size.x, size.y);
            for (key, unit) in (0..shader.samplers).map(|unit| batch.texture(unit)).zip(glow::TEXTURE0..) {
                gl.active_texture(unit);
                gl.bind_texture(glow::TEXTURE_2D, key.and_then(|key| Some(self.textures.get(&key)?.texture)));
            }
            for (attribute, location) in shader.attributes.iter().zip(1..) {
                let (count, kind) = match attribute.format {
                    AttributeFormat::Float1 => (1, glow::FLOAT),
                    AttributeFormat::Float2 => (2, glow::FLOAT),
                    AttributeFormat::Float3 => (3, glow::FLOAT),
                    AttributeFormat::Float4 => (4, glow::FLOAT),
                    AttributeFormat::Short4 => (4, glow::UNSIGNED_SHORT),
                    AttributeFormat::Byte4 => (4, glow::UNSIGNED_BYTE),
                };
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
                gl.vertex_attrib_pointer_f32(location, count, kind, false, shader.stride, attribute.offset as i32);
            }
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                Program::INDICES.len() as i32,
                glow::UNSIGNED_SHORT,
                0,
                batch.instance_count() as i32,
            );
            (1..=shader.attributes.len() as u32).for_each(|location| gl.disable_vertex_attrib_array(location));
        }
    }
}

impl Renderer for GlRenderer {
    fn name(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    fn render(&mut self, frame: &Frame) {
        frame.new_programs().iter().for_each(|program| self.add_program(frame, program));
        for new in frame.new_textures() {
            if let Err(message) = self.add_texture(frame, new) {
                new.report_failure(frame, &message);
            }
        }
        frame.uploads().iter().for_each(|upload| self.upload(upload));
        frame.passes().iter().for_each(|pass| self.run_pass(frame, pass));
        for (_, buffer) in self.lasting.extract_if(.., |&key, _| !frame.has_lasting_key(key)) {
            // SAFETY: the buffer was live until now.
            unsafe { self.gl.delete_buffer(buffer) };
        }
        for Texture { texture, framebuffer } in
            frame.freed_textures().iter().filter_map(|key| self.textures.remove(key))
        {
            // SAFETY: the objects were live until now.
            unsafe {
                if let Some(framebuffer) = framebuffer {
                    self.gl.delete_framebuffer(framebuffer);
                }
                self.gl.delete_texture(texture);
            }
        }
    }

    fn contract_version(&self) -> u32 {
        2
    }

    fn read_pixels(&mut self, size: UVec2) -> Image {
        // SAFETY: the buffer has four bytes for each pixel that is read.
        read_gl_pixels(size, |bytes| unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.read_pixels(
                0,
                0,
                size.x as i32,
                size.y as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelPackData::Slice(Some(bytes)),
            );
        })
    }
}
