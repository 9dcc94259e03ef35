//! Interpreted GLSL beside the same shader in Rust, as an effect on the CPU renderer.

use phosphor2d::prelude::*;
use phosphor2d::testing::check_agreement;
use phosphor2d::{Fragment, Vec4, vec4};
use phosphor2d_demo::shaders;

use crate::cpu::{Ours, Still};
use crate::{OURS, Side, Workload};

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    let rows = [
        Workload::new("glsl-water", 1, || sides("water", water)),
        Workload::new("glsl-dissolve", 1, || sides("dissolve", dissolve)),
        Workload::new("glsl-blur", 1, || sides("blur", blur)),
        Workload::new("glsl-swirl", 1, || sides("swirl", swirl)),
    ];
    rows.map(|row| Workload { target: Some(0.34), ..row }).into()
}

// As a game would for speed, these have their values as constants, and look up no uniform by its name.

fn water(pixel: &Fragment) -> Vec4 {
    let wave = math::sin(pixel.position.y * 0.25 + pixel.time * 3.0);
    let seen = pixel.source(pixel.uv + vec2(wave * 2.0 / pixel.size.x, 0.0));
    seen * vec4(0.6, 0.85, 1.0, 1.0) + vec4(0.0, 0.05, 0.1, 0.0) * (1.0 + wave) * seen.w
}

fn dissolve(pixel: &Fragment) -> Vec4 {
    let left = pixel.texture("noise", pixel.uv).x - 0.35;
    let smoothstep = |from: f32, to: f32| {
        let share = ((left - from) / (to - from)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    let own = pixel.source(pixel.uv);
    (vec4(1.0, 0.757, 0.271, 1.0) * own.w).lerp(own, smoothstep(0.05, 0.2)) * smoothstep(0.0, 0.1)
}

fn blur(pixel: &Fragment) -> Vec4 {
    let offsets = (-2..=2).flat_map(|y| (-2..=2).map(move |x| vec2(x as f32, y as f32)));
    let weighed = |offset: Vec2| pixel.source(pixel.uv + offset / pixel.size) * (3.0 - offset.abs()).element_product();
    offsets.map(weighed).sum::<Vec4>() / 81.0
}

fn swirl(pixel: &Fragment) -> Vec4 {
    let way = pixel.uv - 0.5;
    pixel.source(0.5 + Vec2::from_angle(2.0 * math::exp(-way.length_squared() * 12.0)).rotate(way))
}

#[derive(Clone, Debug)]
struct Shaded {
    name: &'static str,
    written: Option<fn(&Fragment) -> Vec4>,
}

impl Scene for Shaded {
    fn init(&mut self, cx: &mut Context) -> Result {
        shaders::add(cx.assets);
        if let Some((shade, (name, glsl))) =
            self.written.zip(shaders::SOURCES.iter().find(|shader| shader.0 == self.name))
        {
            cx.assets.add_shader(name, Shader::new(*glsl).with_cpu(shade));
        }
        Still::under(vec![shaders::material(self.name).into()]).init(cx)
    }
}

fn sides(name: &'static str, shade: fn(&Fragment) -> Vec4) -> Vec<Side> {
    let [mut interpreted, mut written] = [None, Some(shade)].map(|written| Ours::new(Shaded { name, written }));
    check_agreement(&interpreted.picture(), &written.picture()).expect("both forms do the same work");
    vec![Side::new(OURS, move || interpreted.draw()), Side::new("ours, in Rust", move || written.draw())]
}
