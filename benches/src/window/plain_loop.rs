//! The limit: no engine, but a loop over an array of instances, and one draw call on bare miniquad.
//!
//! An instance has what any sprite needs: a place, a size, a part of a sheet and a tint. It has no order, turn or
//! culling, and is not blended between ticks.

use macroquad::miniquad::{self, *};
use phosphor2d::{Rng, Vec2};

use super::job::{Job, Stopwatch, answer_with_picture};
use crate::swarm::{Mover, SCREEN, SIDE, Work, bounce, rgba_bytes};

const VERTEX: &str = "#version 100
attribute vec2 corner;
attribute vec4 place;
attribute vec4 source;
attribute vec4 tint;
varying mediump vec2 uv;
varying lowp vec4 color;
void main() {
    gl_Position = vec4(((place.xy + (corner - 0.5) * place.zw) / vec2(640.0, 360.0) - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = (source.xy + corner * source.zw) / 16.0;
    color = tint / 255.0;
}";
const FRAGMENT: &str = "#version 100
uniform sampler2D sheet;
varying mediump vec2 uv;
varying lowp vec4 color;
void main() { gl_FragColor = texture2D(sheet, uv) * color; }";

#[repr(C)]
struct Instance {
    center: Vec2,
    size: Vec2,
    source: [u16; 4],
    tint: [u8; 4],
}

struct PlainLoop {
    context: GlContext,
    pipeline: Pipeline,
    bindings: Bindings,
    instances: Vec<Instance>,
    velocities: Vec<Vec2>,
    stopwatch: Stopwatch,
}

pub fn run(job: Job, conf: conf::Conf) {
    miniquad::start(conf, move || Box::new(PlainLoop::new(job)));
}

impl PlainLoop {
    fn new(job: Job) -> Self {
        let mut context = GlContext::new();
        let corners = [0.0f32, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0];
        let room = BufferSource::empty::<Instance>(job.count);
        let sheet = context.new_texture_from_rgba8(SIDE as u16, SIDE as u16, &rgba_bytes(&Work::Sprites.images()[0]));
        context.texture_set_filter(sheet, FilterMode::Nearest, MipmapFilterMode::None);
        let indices = BufferSource::slice(&[0u16, 1, 2, 2, 1, 3]);
        let bindings = Bindings {
            vertex_buffers: vec![
                context.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&corners)),
                context.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room),
            ],
            index_buffer: context.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            images: vec![sheet],
        };
        let meta =
            ShaderMeta { uniforms: UniformBlockLayout { uniforms: Vec::new() }, images: vec!["sheet".to_owned()] };
        let shader = context.new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta).unwrap();
        let layouts =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let attributes = [
            VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
            VertexAttribute::with_buffer("place", VertexFormat::Float4, 1),
            VertexAttribute::with_buffer("source", VertexFormat::Short4, 1),
            VertexAttribute::with_buffer("tint", VertexFormat::Byte4, 1),
        ];
        let blend =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let params = PipelineParams { color_blend: Some(blend), ..Default::default() };
        let movers = Mover::all(Work::Sprites, job.count, &mut Rng::new(1));
        let side = SIDE as u16;
        let instance = |mover: &Mover| Instance {
            center: mover.position,
            size: Vec2::splat(side.into()),
            source: [0, 0, side, side],
            tint: [255; 4],
        };
        Self {
            pipeline: context.new_pipeline(&layouts, &attributes, shader, params),
            context,
            bindings,
            instances: movers.iter().map(instance).collect(),
            velocities: movers.iter().map(|mover| mover.velocity).collect(),
            stopwatch: Stopwatch::new(job),
        }
    }
}

impl EventHandler for PlainLoop {
    fn update(&mut self) {
        for (instance, velocity) in self.instances.iter_mut().zip(&mut self.velocities) {
            bounce(&mut instance.center, velocity, SCREEN.as_vec2());
        }
    }

    fn draw(&mut self) {
        self.context.buffer_update(self.bindings.vertex_buffers[1], BufferSource::slice(&self.instances));
        self.context.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.context.apply_pipeline(&self.pipeline);
        self.context.apply_bindings(&self.bindings);
        self.context.draw(0, 6, self.instances.len() as i32);
        self.context.end_render_pass();
        answer_with_picture(read_window);
        self.context.commit_frame();
        self.stopwatch.lap(true);
    }
}

#[expect(unsafe_code, reason = "miniquad has no safe way to read its window")]
fn read_window() -> Vec<u8> {
    let mut bytes = vec![0u8; SCREEN.element_product() as usize * 4];
    let size = SCREEN.as_ivec2();
    // SAFETY: the context is current, and the buffer has four bytes for each pixel.
    unsafe { gl::glReadPixels(0, 0, size.x, size.y, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, bytes.as_mut_ptr().cast()) };
    bytes
}
