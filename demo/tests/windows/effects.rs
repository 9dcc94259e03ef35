//! Each effect's shader agrees with its CPU form, and with itself as the CPU runs it.

use phosphor2d::backend::{CpuRenderer, Renderer};
use phosphor2d::prelude::*;
use phosphor2d::testing::{Setup, check_agreement};
use phosphor2d::{Fragment, Vec4, vec4};
use phosphor2d_demo::shaders;

use crate::WINDOW_BACKENDS;
use crate::display::Display;
use crate::game::{Game, assert_backends_agree};
use crate::probe::TITLE;

/// Odd, so that half of it is no whole number.
const SIZE: UVec2 = uvec2(321, 181);

/// A pattern at 1:1 through one effect.
#[derive(Clone, Debug)]
struct Filtered {
    pattern: String,
    effect: String,
}

impl Scene for Filtered {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut rng = Rng::new(7);
        let pattern = Image::from_fn(SIZE.x, SIZE.y, |x, y| match self.pattern.as_str() {
            // A point, and a line that every band of the glitch crosses.
            "impulse" if (x, y) == (100, 90) || x == 200 => Color::WHITE,
            "impulse" => Color::BLACK,
            "ramp" => Color::rgb((x * 255 / SIZE.x) as u8, (y * 255 / SIZE.y) as u8, ((x + y) / 2) as u8),
            _ => Color::hex(rng.bits() >> 8),
        });
        cx.world
            .spawn((Transform::IDENTITY, Sprite::new(cx.assets.add_texture("pattern", pattern)).origin(Vec2::ZERO)));
        let mut custom = |shade: fn(&Fragment) -> Vec4| -> Effect {
            let glsl = "vec4 shade(vec2 uv) { return source(uv) * vec4(params[0], uv.x, uv.y, 1.0); }";
            Material::new(cx.assets.add_shader("shade", Shader::new(glsl).with_cpu(shade))).params([0.5]).into()
        };
        cx.effects.chain.extend(match self.effect.as_str() {
            "fringe" => Some(Monitor::new().fringe(0.004).into()),
            "curvature" => Some(Monitor::new().curvature(0.1).into()),
            "threshold" => Some(Bloom::new().threshold(0.1).strength(1.5).into()),
            "custom" => Some(custom(|at| at.source(at.uv) * vec4(at.params[0], at.uv.x, at.uv.y, 1.0))),
            "wrong" => Some(custom(|at| at.source(at.uv) * vec4(at.params[0] + 0.03, at.uv.x, at.uv.y, 1.0))),
            name if shaders::SOURCES.iter().any(|shader| shader.0 == name) => Some(shaders::material(name).into()),
            name => Effect::BUILT_IN.iter().find(|effect| effect.name() == name).cloned(),
        });
        shaders::add(cx.assets);
        Ok(())
    }
}

pub fn filter(args: &Args) -> Result<Engine> {
    let [pattern, effect] = ["pattern", "case"].map(|name| args.get(name).unwrap_or_default().to_owned());
    Ok(Engine::new(Config::new(TITLE, SIZE.x, SIZE.y), Filtered { pattern, effect }))
}

fn filtered(backend: &str, pattern: &str, effect: &str) -> Game {
    Game::probe("filter", backend, &format!("--pattern {pattern} --case {effect} --seed 1 --ticks 7"))
}

#[track_caller]
fn assert_each_filter_agrees_on(pattern: &str) {
    let display = Display::bare();
    let mut pictures = vec![filtered("headless", pattern, "none").shoot().picture()];
    for effect in ["bloom", "threshold", "monitor", "fringe", "curvature", "glitch", "inversion", "custom"] {
        let [.., headless] = assert_backends_agree(&display, |backend| filtered(backend, pattern, effect));
        assert!(!pictures.contains(&headless.picture()), "{effect} does nothing of its own to the {pattern}");
        pictures.push(headless.picture());
    }
}

#[track_caller]
fn assert_each_chain_agrees_on(game: &str) {
    let display = Display::bare();
    for size in ["960x540", "641x361"] {
        let run = |backend: &str, effects: &str| {
            Game::demo(backend, &format!("{game} --seed 1 --size {size} --effects {effects}"))
        };
        let mut pictures = vec![run("headless", "none").shoot().picture()];
        for effects in ["bloom", "monitor", "glitch", "inversion", "bloom,monitor,glitch,inversion"] {
            let [.., headless] = assert_backends_agree(&display, |backend| run(backend, effects));
            assert!(!pictures.contains(&headless.picture()), "{effects} does nothing of its own at {size}");
            pictures.push(headless.picture());
        }
    }
}

#[test]
fn each_effect_and_all_four_agree_on_the_test_card() {
    assert_each_chain_agrees_on("--scene testcard --ticks 7");
}

#[test]
fn each_effect_and_all_four_agree_on_the_shooter() {
    assert_each_chain_agrees_on("--scene shooter --autoplay --ticks 30");
}

#[test]
fn each_filter_agrees_on_an_impulse() {
    assert_each_filter_agrees_on("impulse");
}

#[test]
fn each_filter_agrees_on_a_ramp() {
    assert_each_filter_agrees_on("ramp");
}

#[test]
fn each_filter_agrees_on_seeded_noise() {
    assert_each_filter_agrees_on("noise");
}

#[test]
fn a_filter_whose_cpu_form_is_slightly_wrong_does_not_agree() {
    let display = Display::bare();
    for pattern in ["ramp", "noise"] {
        let cpu = filtered("headless", pattern, "wrong").shoot().picture();
        for backend in WINDOW_BACKENDS {
            let gl = filtered(backend, pattern, "wrong").on(&display).shoot().picture();
            assert!(check_agreement(&gl, &cpu).is_err(), "{backend} agrees with a wrong filter on the {pattern}");
        }
    }
}

#[test]
fn the_built_in_effects_and_a_dozen_shaders_give_the_same_picture_interpreted_as_on_gl() {
    let display = Display::bare();
    let built_in = ["bloom", "monitor", "fringe", "curvature", "glitch", "inversion"];
    // An effect's source is opaque, so it has no outline. The light card has that shader on a sprite.
    let own = shaders::SOURCES.iter().map(|shader| shader.0).filter(|&name| name != "outline");
    let mut pictures = vec![filtered("headless", "noise", "none").shoot().picture()];
    for (effect, backend) in built_in.into_iter().chain(own).zip(WINDOW_BACKENDS.into_iter().cycle()) {
        let mut play = Setup::new(filter).flag("pattern", "noise").flag("case", effect).seed(1).start();
        let mut renderer = CpuRenderer::interpreting();
        renderer.render(play.step(7).engine().frame().unwrap());
        let (cpu, gl) = (renderer.read_pixels(SIZE), filtered(backend, "noise", effect).on(&display).shoot());
        check_agreement(&cpu, &gl.picture()).unwrap_or_else(|error| panic!("{effect} on {backend}: {error}"));
        assert_eq!((play.diagnostics(), gl.diagnostics()), (Vec::new(), Vec::new()), "{effect}");
        assert!(!pictures.contains(&cpu), "{effect} does nothing of its own");
        pictures.push(cpu);
    }
}
