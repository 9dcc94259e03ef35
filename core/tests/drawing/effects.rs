//! The post-processing chain.

use phosphor2d::backend::{Frame, Pass, TextureKey};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::vec4;

use crate::sketch::*;

fn with_chain(sketch: Sketch, width: u32, height: u32, chain: &[Effect]) -> Harness {
    let mut play = sketch.start(width, height);
    play.with_context(|cx| cx.effects.chain = chain.to_vec());
    play
}

fn flat(level: u8) -> Sketch {
    Sketch::default().on(grey(level))
}

/// The four colours, over the whole screen.
fn quarters() -> Sketch {
    Sketch::rendering(|canvas| {
        canvas.draw(&Sprite::new("corners"), Transform::at(canvas.size() / 2.0).stretched(canvas.size() / 2.0));
    })
}

fn reads(frame: &Frame, pass: &Pass) -> Vec<TextureKey> {
    frame.batches(pass).iter().flat_map(|batch| batch.textures()).flatten().collect()
}

/// The red channel down the middle.
fn column(picture: &Image) -> Vec<u8> {
    (0..picture.size().y).map(|y| picture.pixel(picture.size().x / 2, y).r).collect()
}

#[test]
fn bloom_is_four_passes_through_two_half_size_targets() {
    let mut play = with_chain(flat(0), 65, 36, &[Bloom::new().into()]);
    let frame = play.engine().frame().unwrap();
    let [scene, down, vertical, horizontal, combine, present] = frame.passes() else { panic!("{:?}", frame.passes()) };
    let [original, a, b, result] = [scene, down, vertical, combine].map(|pass| pass.target().unwrap());
    let full = uvec2(65, 36);
    let half = uvec2(32, 18);
    let found =
        [down, vertical, horizontal, combine].map(|pass| (reads(frame, pass), pass.target().unwrap(), pass.size()));
    assert_eq!(
        found,
        [(vec![original], a, half), (vec![a], b, half), (vec![b], a, half), (vec![original, a], result, full)]
    );
    assert_eq!((reads(frame, present), present.target()), (vec![result], None));
    assert_eq!([vertical.name(), horizontal.name()], ["bloom vertical blur", "bloom horizontal blur"]);
}

#[test]
fn effects_alternate_between_two_targets_and_no_pass_reads_its_own() {
    let mut play = with_chain(quarters(), 64, 36, Effect::BUILT_IN);
    let frame = play.engine().frame().unwrap();
    assert!(frame.passes().iter().all(|pass| pass.target().is_none_or(|own| !reads(frame, pass).contains(&own))));
    let full: Vec<TextureKey> =
        frame.passes().iter().filter(|pass| pass.size().x == 64).filter_map(Pass::target).collect();
    assert_eq!(full, [0, 1, 0, 1, 0].map(|index| full[index]));
}

#[test]
fn bloom_makes_grey_100_into_170_unless_its_settings_say_otherwise() {
    for (bloom, level) in [(Bloom::new(), 170), (Bloom::new().strength(0.2), 120), (Bloom::new().threshold(0.5), 100)] {
        assert_eq!(count(&with_chain(flat(100), 33, 17, &[bloom.into()]).screenshot(), grey(level)), 33 * 17);
    }
}

#[test]
fn bloom_blurs_over_nine_half_size_texels_in_a_bell() {
    let mut play = with_chain(flat(0), 42, 42, &[Bloom::new().strength(1.0).into()]);
    spawn(&mut play, (Transform::xy(21.0, 21.0), Shape::rect(vec2(42.0, 2.0), Color::WHITE)));
    let glow = column(&play.screenshot());
    assert!(glow[..21].is_sorted() && glow.iter().eq(glow.iter().rev()), "{glow:?}");
    assert!(glow[10] == 0 && glow[12] > 0, "{glow:?}");

    play.world_mut().query::<&mut Shape>().for_each(|mut bar| *bar = Shape::rect(vec2(2.0, 42.0), Color::WHITE));
    let picture = play.screenshot();
    assert_eq!((0..42).map(|x| picture.pixel(x, 21).r).collect::<Vec<u8>>(), glow, "and the same across");
}

#[test]
fn inversion_is_exact_and_the_chain_can_change_while_running() {
    let ramp = |x: u32| Color::rgb(x as u8, 255 - x as u8, (x * 7) as u8);
    let mut play = blank(256, 2);
    add_texture(&mut play, "ramp", Image::from_fn(256, 2, |x, _| ramp(x)));
    spawn(&mut play, (Transform::xy(128.0, 1.0), Sprite::new("ramp")));
    play.with_context(|cx| cx.effects.toggle(Effect::Inversion));
    assert_eq!(play.screenshot(), Image::from_fn(256, 2, |x, _| Color::rgb(!ramp(x).r, !ramp(x).g, !ramp(x).b)));
    play.with_context(|cx| cx.effects.toggle(Effect::Inversion));
    assert_eq!(play.screenshot(), Image::from_fn(256, 2, |x, _| ramp(x)));
}

#[test]
fn effects_run_in_order() {
    let level = |chain: [Effect; 2]| with_chain(flat(100), 8, 8, &chain).screenshot().pixel(4, 4).r;
    assert_eq!(level([Bloom::new().into(), Effect::Inversion]), 85);
    assert_eq!(level([Effect::Inversion, Bloom::new().into()]), 255);
}

#[test]
fn the_chain_starts_empty_and_the_preset_is_bloom_then_monitor() {
    assert_eq!(blank(8, 8).with_context(|cx| cx.effects.chain.clone()), []);
    assert_eq!(Effects::preset().chain, [Bloom::new().into(), Monitor::new().into()]);
}

#[test]
fn the_hud_passes_through_the_effects_unless_it_is_drawn_after_them() {
    let mut play = with_chain(flat(0), 8, 8, &[Effect::Inversion]);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("white").tint(Color::RED).layer(Layer::Hud)));
    assert_eq!(play.screenshot().pixel(0, 0), Color::CYAN);
    play.with_context(|cx| cx.effects.hud_after = true);
    assert_eq!(corners(&play.screenshot()), [Color::RED, Color::WHITE, Color::WHITE, Color::WHITE]);
}

#[test]
fn a_custom_effect_gets_its_parameters_and_simulation_time() {
    let mut play = with_chain(flat(30), 8, 8, &[Material::new("clock").params([0.2]).into()]);
    let shader = Shader::new("").with_cpu(|pixel| vec4(pixel.time, pixel.params[0], pixel.source(pixel.uv).z, 1.0));
    play.with_context(|cx| cx.assets.add_shader("clock", shader));
    assert_eq!(play.step(24).screenshot().pixel(3, 3), Color::rgb(102, 51, 30));
}

#[test]
fn an_effect_that_cannot_run_is_skipped_with_one_diagnostic_and_the_chain_goes_on() {
    for (name, cause) in [("broken", "line 1"), ("absent", "not loaded")] {
        let mut play =
            with_chain(flat(100), 8, 8, &[Bloom::new().into(), Material::new(name).into(), Effect::Inversion]);
        play.with_context(|cx| cx.assets.add_shader("broken", Shader::new("vec4 shade(vec2 uv) { return nothing; }")));
        (0..3).for_each(|_| assert_eq!(count(&play.step(1).screenshot(), grey(85)), 64));
        assert_one_diagnostic(&play, &[name, cause]);
    }
}

#[test]
fn monitor_has_a_tone_curve_a_vignette_and_scanlines_that_roll() {
    let mut play = with_chain(flat(128), 64, 64, &[Monitor::new().scanlines(0.0, 0.0).into()]);
    let picture = play.screenshot();
    assert!((140..148).contains(&picture.pixel(32, 32).r) && picture.pixel(0, 0).r < 110);
    play.with_context(|cx| cx.effects.set(Monitor::new().vignette(0.0).scanlines(8.0, 0.5)));
    let (before, after) = (column(&play.screenshot()), column(&play.step(30).screenshot()));
    assert!(before[0] > before[4] + 50 && before[..56] == before[8..]);
    assert_eq!(after[2..], before[..62]);
}

#[test]
fn scanlines_make_no_moire_at_any_window_height() {
    let mut play = flat(200).start_with(|| Config::new("", 8, 8).scaling(Scaling::Stretch));
    play.with_context(|cx| cx.effects.set(Monitor::new().vignette(0.0)));
    for height in (60..1200).step_by(7).chain([119, 121, 239, 241, 361]) {
        let levels = column(&play.resize(2, height).step(1).screenshot());
        // Under a smooth window three lines wide the lines cancel, and only a beat is left.
        let width = (height as usize / 40).max(3);
        let blur =
            |levels: Vec<f32>| levels.windows(width).map(|rows| rows.iter().sum::<f32>() / width as f32).collect();
        let smooth = blur(blur(levels.into_iter().map(f32::from).collect()));
        assert!(smooth.iter().all(|level| (level - 196.0).abs() < 1.5), "at height {height}: {smooth:?}");
    }
}

#[test]
fn monitor_and_glitch_look_the_same_at_another_window_size() {
    let monitor = Monitor::new().scanlines(20.0, 0.4).fringe(0.02).curvature(0.1);
    for effect in [monitor.into(), Effect::Glitch(Glitch::new().distance(0.3))] {
        let mut play = with_chain(quarters(), 200, 200, &[effect]);
        let small = play.step(20).screenshot();
        let unlike = |large: Image| {
            let pairs = small.pixels().iter().zip(large.resized(200, 200).pixels().to_vec());
            pairs.filter(|(a, b)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)) > 8).count()
        };
        let resized = unlike(play.resize(600, 600).screenshot());
        let later = unlike(play.step(30).screenshot());
        assert!(resized < 800 && later > 2000, "{effect:?}: {resized} and {later}");
    }
}

#[test]
fn glitch_only_moves_rows_sideways_and_replays_exactly() {
    let run = || with_chain(quarters(), 100, 100, &[Glitch::new().into()]).step(20).screenshot();
    let picture = run();
    let plain = quarters().start(100, 100).screenshot();
    assert!(picture == run() && picture != plain);
    for (row, original) in picture.pixels().chunks(100).zip(plain.pixels().chunks(100)) {
        assert!(original.repeat(2).windows(100).any(|shifted| shifted == row));
    }
}

#[test]
fn a_fringe_shifts_red_and_blue_apart_and_curvature_darkens_the_corners() {
    let plain = Monitor::new().scanlines(0.0, 0.0).vignette(0.0);
    let mut play = with_chain(flat(0), 100, 100, &[plain.fringe(0.04).into()]);
    spawn(&mut play, (Transform::xy(50.0, 50.0), Sprite::new("white")));
    let picture = play.screenshot();
    assert_eq!([46, 50, 54].map(|x| picture.pixel(x, 50)), [Color::RED, Color::GREEN, Color::BLUE]);
    let bent = with_chain(flat(255), 100, 100, &[plain.curvature(0.1).into()]).screenshot();
    assert_eq!((corners(&bent), bent.pixel(50, 1)), ([Color::BLACK; 4], Color::WHITE));
}

#[test]
fn the_picture_stays_the_right_way_up_through_zero_to_three_effects() {
    let chain = [Bloom::new().into(), Monitor::new().into(), Glitch::new().distance(0.0).into()];
    for length in 0..=3 {
        let found = corners(&with_chain(quarters(), 64, 64, &chain[..length]).screenshot());
        let saturated = |color: Color| [color.r, color.g, color.b].map(|channel| channel > 100);
        assert_eq!(found.map(saturated), CORNERS.map(saturated));
    }
}

#[test]
fn a_window_of_no_size_and_a_thousand_resizes_change_nothing_and_leak_no_target() {
    let [mut seen, mut counted] = [(); 2].map(|()| with_chain(quarters(), 32, 18, Effect::BUILT_IN));
    let before = seen.screenshot();
    let mut rng = Rng::new(1);
    let mut live = 0;
    for step in 0..1000 {
        let size = if step % 50 == 0 { UVec2::ZERO } else { uvec2(rng.range(0..40), rng.range(0..40)) };
        assert_eq!(seen.resize(size.x, size.y).screenshot().size(), size);
        let frame = counted.resize(size.x, size.y).engine().frame().unwrap();
        live = live + frame.new_textures().len() - frame.freed_textures().len();
        assert!(live <= 5, "four targets and an atlas page are enough");
    }
    assert_eq!(seen.resize(32, 18).screenshot(), before);
}
