//! Materials on everything that is drawn, their values, and the blends.

use phosphor2d::backend::{CpuRenderer, Renderer};
use phosphor2d::prelude::*;
use phosphor2d::testing::check_agreement;
use phosphor2d::{Light, Vec4, vec4};

use crate::sketch::*;

const SWAP: &str = "vec4 shade(vec2 uv) { return source(uv).bgra; }";
const SHOW_UV: &str = "vec4 shade(vec2 uv) { return vec4(uv, 0.0, 1.0) * source(uv).a; }";

#[test]
fn a_material_colours_shapes_text_backgrounds_and_particles() {
    fn check(thing: impl phosphor2d::ecs::Component) {
        let mut play = blank(32, 32);
        let entity = spawn(&mut play, (Transform::xy(8.0, 0.0), thing));
        let red = count(&play.screenshot(), Color::RED);
        let swap = material(&mut play, SWAP);
        play.world_mut().insert(entity, swap);
        assert!(red > 10);
        assert_eq!((count(&play.screenshot(), Color::BLUE), play.diagnostics().len()), (red, 0));
    }
    check(Shape::circle(9.0, Color::RED));
    check(Shape::circle(9.0, Color::RED).smooth(true).blend(Blend::Additive));
    check(Text::new("H").size(30.0).color(Color::RED));
    check(ScrollingBackground::new("corners", Vec2::ZERO).source(Region::cell(0, 0, 1, 1)));
}

#[test]
fn a_material_colours_each_particle_of_a_pool_and_what_a_scene_draws_directly() {
    let render = |canvas: &mut Canvas| {
        canvas.set_material(Some(Material::new("test")));
        canvas.draw(&Shape::rect(Vec2::splat(2.0), Color::WHITE), vec2(5.0, 1.0));
    };
    let mut play = Sketch::rendering(render).start(8, 2);
    let shown = material(&mut play, SHOW_UV);
    play.with_context(|cx| {
        cx.particles.material = Some(shown);
        cx.particles.emit(Particle::new(vec2(1.0, 1.0), 9.0).size(2.0));
    });
    let picture = play.screenshot();
    [1, 5].into_iter().for_each(|x| assert_color(picture.pixel(x, 0), Color::rgb(191, 64, 0), 3));
}

#[test]
fn uv_spans_all_of_a_shape_or_a_text_and_turns_with_it() {
    let mut play = blank(100, 100);
    let shown = material(&mut play, SHOW_UV);
    let circle = spawn(
        &mut play,
        (Transform::xy(50.0, 50.0).rotated(std::f32::consts::PI), Shape::circle(50.0, Color::WHITE), shown),
    );
    assert_color(play.screenshot().pixel(25, 60), Color::rgb(190, 101, 0), 1);
    play.world_mut().despawn(circle);
    spawn(&mut play, (Transform::IDENTITY, Text::new("HHHH").size(32.0), shown));
    let picture = play.screenshot();
    let reddest = |columns: std::ops::Range<u32>| columns.map(|x| picture.pixel(x, 20).r).max().unwrap();
    assert!(reddest(0..24) < 64 && reddest(72..96) > 220);
}

#[test]
fn uniforms_are_set_by_name_and_position_is_in_the_world() {
    let glsl = "
        uniform float amount, unset; uniform vec2 shift; uniform vec3 tone; uniform bool on; uniform int count;
        uniform sampler2D palette;
        vec4 shade(vec2 uv) {
            if (position.x < 101.0) return vec4(amount + unset, shift, 1.0);
            if (position.x < 102.0) return vec4(on ? tone * float(count) : vec3(0.0), 1.0);
            return texture2D(palette, vec2(0.75, 0.25));
        }";
    let written = |pixel: &phosphor2d::Fragment| match pixel.position.x {
        ..101.0 => vec4(pixel.uniform("amount").x, pixel.uniform("shift").x, pixel.uniform("shift").y, 1.0),
        ..102.0 => (pixel.uniform("tone") * pixel.uniform("count").x).with_w(1.0),
        _ => pixel.texture("palette", vec2(0.75, 0.25)),
    };
    for shader in [Shader::new(glsl), Shader::new(glsl).with_cpu(written)] {
        let mut play = blank(4, 4);
        let values = Material::new(play.with_context(|cx| cx.assets.add_shader("named", shader)))
            .with("amount", 0.9)
            .with("shift", vec2(0.4, 0.6))
            .with("tone", Color::rgb(10, 20, 30))
            .with("on", true)
            .with("count", 2)
            .with("palette", "corners")
            .with("amount", 0.2);
        spawn(&mut play, (Transform::xy(102.0, 2.0), Sprite::new("white"), values));
        play.with_context(|cx| cx.camera.teleport(vec2(102.0, 2.0)));
        let picture = play.screenshot();
        assert_eq!(
            [0, 1, 2].map(|x| picture.pixel(x, 0)),
            [Color::rgb(51, 102, 153), Color::rgb(20, 40, 60), Color::GREEN]
        );
        assert_eq!(play.diagnostics(), [""; 0]);
    }
}

#[test]
fn a_value_that_does_not_fit_its_shader_is_reported() {
    let fine = Material::new("test").with("mask", "white");
    let crowded = "abcdefg".split("").fold(fine.with("amount", 1.0), |material, name| material.with(name, 0));
    let cases = [
        (fine.with("amonut", 1.0), "amonut"),
        (fine.with("amount", Vec4::ONE), "no float"),
        (fine.with("mask", "absent.png"), "not loaded"),
        (Material::new("test"), "no texture for \"mask\""),
        (crowded, "limit of 8"),
    ];
    for (values, cause) in cases {
        let mut play = blank(4, 4);
        material(&mut play, "uniform float amount; uniform sampler2D mask; vec4 shade(vec2 uv) { return source(uv); }");
        spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("white"), values));
        assert_eq!(count(&play.screenshot(), Color::WHITE), 16);
        assert!(play.diagnostics().iter().any(|message| message.contains(cause)), "{:?}", play.diagnostics());
    }
}

#[test]
fn a_material_takes_light() {
    let mut play = blank(4, 4);
    let swap = material(&mut play, SWAP);
    spawn(&mut play, (Transform::xy(2.0, 2.0), Shape::circle(9.0, Color::RED), swap));
    spawn(&mut play, (Light::ambient(Color::rgb(255, 255, 128)),));
    assert_eq!(play.screenshot().pixel(1, 1), Color::rgb(0, 0, 128));
}

#[test]
fn multiply_darkens_and_screen_lightens_whatever_is_drawn_with_them() {
    let color = Color::rgb(255, 128, 0);
    for (blend, wanted) in [(Blend::Multiply, Color::rgb(100, 50, 0)), (Blend::Screen, Color::rgb(255, 178, 100))] {
        let mut play = Sketch::default().on(grey(100)).start(24, 4);
        let plain = material(&mut play, "vec4 shade(vec2 uv) { return source(uv); }");
        let (sprite, shape) = (Sprite::new("white").tint(color).blend(blend), Shape::circle(2.0, color).blend(blend));
        spawn(&mut play, (Transform::xy(2.0, 2.0), sprite));
        spawn(&mut play, (Transform::xy(6.0, 2.0), sprite, plain));
        spawn(&mut play, (Transform::xy(10.0, 2.0), shape.clone()));
        spawn(&mut play, (Transform::xy(14.0, 2.0), shape, plain));
        spawn(
            &mut play,
            (ScrollingBackground::new("white", Vec2::ZERO)
                .repeat(false, false)
                .at(vec2(16.0, 0.0))
                .tint(color)
                .blend(blend),),
        );
        play.with_context(|cx| {
            cx.particles.emit(Particle::new(vec2(22.0, 2.0), 9.0).size(4.0).color(color).blend(blend))
        });
        let picture = play.screenshot();
        assert_eq!([2, 6, 10, 14, 18, 22].map(|x| picture.pixel(x, 2)), [wanted; 6]);
        assert_eq!(play.with_context(|cx| cx.particles.iter().next().unwrap().blend), blend);
    }
}

#[test]
fn a_sprite_keeps_its_place_in_the_order_when_its_blend_changes() {
    let mut play = blank(4, 4);
    let [_, middle, _] = [grey(200), grey(128), Color::WHITE.faded(0.2)]
        .map(|tint| spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("white").tint(tint))));
    for (blend, level) in [(Blend::Normal, 153), (Blend::Multiply, 131), (Blend::Normal, 153)] {
        play.world_mut().get_mut::<Sprite>(middle).unwrap().blend = blend;
        assert_eq!(play.screenshot().pixel(1, 1), grey(level));
    }
}

#[test]
fn the_glsl_of_each_built_in_effect_agrees_with_its_form_in_rust() {
    let bent = Monitor::new().curvature(0.1).fringe(0.01).into();
    for &effect in Effect::BUILT_IN.iter().chain([&bent]) {
        let [written, interpreted] = [CpuRenderer::new(), CpuRenderer::interpreting()].map(|mut renderer| {
            let mut play = blank(161, 91);
            let mut rng = Rng::new(3);
            add_texture(&mut play, "noise", Image::from_fn(40, 23, |_, _| Color::hex(rng.bits() >> 8)));
            spawn(&mut play, (Transform::xy(80.0, 45.0).scaled(4.0), Sprite::new("noise")));
            play.with_context(|cx| cx.effects.set(effect));
            renderer.render(play.step(7).engine().frame().unwrap());
            assert_eq!(play.diagnostics(), [""; 0]);
            renderer.read_pixels(uvec2(161, 91))
        });
        check_agreement(&written, &interpreted).unwrap();
    }
}
