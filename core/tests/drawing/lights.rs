//! What lights do to colours.

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use phosphor2d::backend::{CpuRenderer, Renderer};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{DrawKind, Glow, Light, Occluder, Unlit};

use crate::heap::allocations;
use crate::sketch::*;

const MIDDLE: Transform = Transform::xy(32.5, 32.5);

/// A backdrop of level 100, in total darkness.
fn dark() -> Harness {
    let mut play = Sketch::default().on(grey(100)).start(64, 64);
    spawn(&mut play, (Light::ambient(Color::BLACK),));
    play
}

fn lit_by(at: Transform, light: Light) -> Image {
    let mut play = dark();
    spawn(&mut play, (at, light));
    play.screenshot()
}

fn passes(play: &mut Harness) -> Vec<&'static str> {
    play.engine().frame().unwrap().passes().iter().map(|pass| pass.name()).collect()
}

#[test]
fn ambient_lights_add_up_and_multiply_every_colour_outside_the_hud() {
    let mut play = dark();
    spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("white")));
    spawn(&mut play, (Transform::xy(6.0, 2.0), Sprite::new("white").layer(Layer::Hud)));
    (0..2).for_each(|_| _ = spawn(&mut play, (Light::ambient(Color::rgb(64, 32, 255)),)));
    let picture = play.screenshot();
    assert_eq!(
        [2, 6, 10].map(|x| picture.pixel(x, 2)),
        [Color::rgb(128, 64, 255), Color::WHITE, Color::rgb(50, 25, 199)]
    );
}

#[test]
fn with_no_ambient_light_a_lamp_only_brightens() {
    let mut play = Sketch::default().on(grey(100)).start(64, 64);
    spawn(&mut play, (MIDDLE, Light::point(Color::RED, 10.0)));
    let picture = play.screenshot();
    assert_eq!([picture.pixel(32, 32), picture.pixel(50, 32)], [Color::rgb(199, 100, 100), grey(100)]);
}

#[test]
fn a_point_light_has_half_its_strength_where_its_docs_say_and_none_past_its_range() {
    for (falloff, half) in [(4.0, 9), (0.0, 13)] {
        let picture = lit_by(MIDDLE, Light::point(Color::WHITE, 25.0).falloff(falloff));
        assert_color(picture.pixel(32 + half, 32), grey(51), 2);
        assert_eq!([picture.pixel(32, 32), picture.pixel(32, 58)], [grey(100), Color::BLACK]);
        assert_eq!(picture.pixel(32 + half, 32), picture.pixel(32, 32 - half));
    }
}

#[test]
fn a_transform_turns_a_cone_and_scales_its_range() {
    let cone = Light::cone(Color::WHITE, 15.0, 1.0);
    let lit = ink(&lit_by(MIDDLE.rotated(FRAC_PI_2).scaled(2.0), cone));
    assert!(lit.min.y >= 32.0 && (58.0..=63.0).contains(&lit.max.y) && lit.size().x < 28.0, "{lit:?}");
    assert_near(ink(&lit_by(MIDDLE.scaled(2.0), cone.angle(FRAC_PI_2))).max, lit.max);
}

#[test]
fn a_directional_light_is_even_and_an_image_gives_a_light_its_colours() {
    assert_eq!(count(&lit_by(MIDDLE, Light::directional(Color::GREEN, 1.0)), Color::rgb(0, 100, 0)), 64 * 64);
    let picture = lit_by(Transform::xy(32.0, 32.0), Light::image("corners", 16.0));
    assert_eq!([picture.pixel(20, 20), picture.pixel(20, 40)], [Color::rgb(100, 0, 0), Color::rgb(0, 0, 100)]);
    assert_eq!(ink(&picture), Rect::new(16.0, 16.0, 32.0, 32.0));
}

#[test]
fn what_is_unlit_glows_or_is_added_shows_in_the_dark_in_its_place_in_the_order() {
    let mut play = dark();
    let at = |x| Transform::xy(x, 2.0);
    spawn(&mut play, (at(2.0), Sprite::new("white"), Unlit));
    spawn(&mut play, (at(6.0), Shape::rect(Vec2::splat(4.0), grey(200)), Glow(0.5)));
    spawn(&mut play, (at(10.0), Sprite::new("white").blend(Blend::Additive)));
    spawn(&mut play, (at(14.0), Sprite::new("white"), Unlit));
    spawn(&mut play, (at(14.0), Sprite::new("white")));
    let picture = play.screenshot();
    assert_eq!([2, 6, 10, 14].map(|x| picture.pixel(x, 2)), [255, 100, 255, 0].map(grey));
}

#[test]
fn a_scene_can_draw_lights_and_unlit_things_directly() {
    let render = |canvas: &mut Canvas| {
        canvas.draw(&Light::ambient(Color::BLUE), Vec2::ZERO);
        canvas.draw(&Sprite::new("white"), vec2(2.0, 2.0));
        canvas.set_unlit(true);
        canvas.draw(&Sprite::new("white"), vec2(6.0, 2.0));
    };
    let picture = Sketch::rendering(render).start(8, 4).screenshot();
    assert_eq!([picture.pixel(2, 2), picture.pixel(6, 2)], [Color::BLUE, Color::WHITE]);
}

#[test]
fn a_normal_map_brightens_what_faces_a_light_and_turns_with_its_sprite() {
    // How bright a slope is beside flat ground, with the light on the right and then above.
    let gains = |normal: Color, look: Sprite, angle: f32| {
        [PI, FRAC_PI_2].map(|travel| {
            let mut play = dark();
            add_texture(&mut play, "rock", Image::new(8, 8, grey(100)));
            add_texture(&mut play, "slope", Image::new(8, 8, normal));
            play.with_context(|cx| cx.assets.set_normal_map("rock", "slope")).unwrap();
            spawn(&mut play, (MIDDLE.rotated(angle), look));
            spawn(&mut play, (Light::directional(Color::WHITE, travel).height(0.5),));
            let picture = play.screenshot();
            (i32::from(picture.pixel(32, 32).r) - i32::from(picture.pixel(2, 2).r)) / 30
        })
    };
    let (rightwards, upwards, rock) = (Color::rgb(192, 128, 238), Color::rgb(128, 192, 238), Sprite::new("rock"));
    assert_eq!(gains(Color::rgb(128, 128, 255), rock, 0.0), [0, 0]);
    assert_eq!([gains(rightwards, rock, 0.0), gains(upwards, rock, 0.0)], [[1, 0], [0, 1]]);
    assert_eq!([gains(rightwards, rock.flip_x(true), 0.0), gains(rightwards, rock, -FRAC_PI_2)], [[-2, 0], [0, 1]]);
}

#[test]
fn a_glow_map_shows_its_part_of_a_sprite_in_the_dark_unless_that_is_covered() {
    let mut play = dark();
    add_texture(&mut play, "eyes", Image::from_fn(4, 4, |x, _| if x < 2 { Color::WHITE } else { Color::BLACK }));
    play.with_context(|cx| cx.assets.set_glow_map("white", "eyes")).unwrap();
    spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("white")));
    spawn(&mut play, (Transform::xy(2.0, 4.0), Shape::rect(Vec2::splat(4.0), Color::RED)));
    assert_eq!(ink(&play.screenshot()), Rect::new(0.0, 0.0, 2.0, 2.0));

    add_texture(&mut play, "eyes", Image::new(4, 4, Color::WHITE));
    assert_eq!(ink(&play.screenshot()), Rect::new(0.0, 0.0, 4.0, 2.0), "a new map is used at once");
    let error = play.with_context(|cx| cx.assets.set_normal_map("white", "corners")).unwrap_err();
    assert!(error.to_string().contains("corners is 2×2 and white is 4×4"), "{error}");
}

#[test]
fn a_light_is_shown_between_ticks_and_feeds_bloom() {
    let step = |cx: &mut Context| cx.world.query::<&mut Transform>().for_each(|mut at| at.position.x += 20.0);
    let mut play = Sketch::updating(step).on(grey(200)).start(64, 64);
    spawn(&mut play, (Light::ambient(Color::BLACK),));
    spawn(&mut play, (Transform::xy(10.0, 32.0), Light::point(Color::WHITE, 6.0)));
    let sharp = ink(&play.advance(Duration::from_millis(25)).screenshot());
    assert_near(sharp.center(), vec2(20.0, 32.0));
    play.with_context(|cx| cx.effects.set(Bloom::new()));
    assert!(ink(&play.screenshot()).size().x > sharp.size().x + 4.0);
}

#[test]
fn each_view_shows_the_lights_in_its_own_place() {
    let render = |canvas: &mut Canvas| {
        for viewport in
            [Rect::new(0.0, 0.0, 32.0, 32.0), Rect::new(32.0, 0.0, 32.0, 32.0), Rect::new(0.0, 0.0, 8.0, 8.0)]
        {
            canvas.set_view(View::new(Vec2::ZERO, Vec2::splat(32.0), viewport));
            canvas.fill(grey(100));
            canvas.draw_world();
        }
    };
    let mut play = Sketch::rendering(render).start(64, 32);
    spawn(&mut play, (Light::ambient(Color::BLACK),));
    spawn(&mut play, (Transform::IDENTITY, Light::point(Color::WHITE, 10.0).intensity(99.0)));
    let picture = play.screenshot();
    assert_eq!(
        [(16, 16), (48, 16), (4, 4), (32, 16), (0, 0)].map(|(x, y)| picture.pixel(x, y).r),
        [199, 199, 199, 0, 0]
    );
    assert_eq!(passes(&mut play), ["lights", "lights", "scene", "present"], "views that lie apart share a pass");
}

#[test]
fn a_scene_that_lies_over_another_takes_none_of_its_light() {
    let mut play = dark();
    play.with_context(|cx| {
        cx.scenes.push(Sketch::rendering(|canvas| canvas.draw(&Sprite::new("white"), vec2(2.0, 2.0))))
    });
    assert_eq!(ink(&play.step(1).screenshot()), Rect::new(0.0, 0.0, 4.0, 4.0));
}

#[test]
fn lights_take_one_pass_between_them_and_none_if_they_are_out_of_sight_or_hidden() {
    let mut play = Sketch::default().on(grey(100)).start(64, 64);
    spawn(&mut play, (Transform::xy(-20.0, 0.0), Light::point(Color::WHITE, 19.0)));
    spawn(&mut play, (MIDDLE, Light::point(Color::WHITE, 19.0), Hidden));
    assert_eq!(passes(&mut play), ["scene", "present"]);
    (0..300).for_each(|_| _ = spawn(&mut play, (MIDDLE, Light::point(Color::RED, 9.0))));
    assert_eq!(
        (passes(&mut play), play.engine().frame().unwrap().draw_calls()),
        (vec!["lights", "scene", "present"], 3)
    );
    let is_red = |kind: &DrawKind| matches!(kind, DrawKind::Light { color: Color::RED, .. });
    assert_eq!(play.draw_commands().iter().filter(|command| is_red(&command.kind)).count(), 300);
}

#[test]
fn a_steady_lit_frame_allocates_nothing() {
    let mut play = dark();
    spawn(&mut play, (MIDDLE, Light::point(Color::WHITE, 40.0).softness(2.0)));
    spawn(&mut play, (Transform::xy(20.0, 20.0), Shape::circle(4.0, Color::RED).smooth(true), Occluder::new()));
    play.with_context(|cx| cx.camera.pixel_art = true);
    let mut renderer = CpuRenderer::new();
    let mut draw = || {
        play.engine().tick().unwrap();
        renderer.render(play.engine().frame().unwrap());
    };
    (0..8).for_each(|_| draw());
    assert_eq!(allocations(draw), 0);
}

#[test]
fn a_light_that_is_not_finite_is_skipped_and_no_number_makes_one_panic() {
    let plain = Light::point(Color::WHITE, 20.0).softness(1.0);
    let setters = [Light::intensity, Light::range, Light::falloff, Light::angle, Light::softness, Light::height];
    for number in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e20, 1e-30, 0.0, -1.0] {
        let kinds = [plain, Light::directional(Color::WHITE, 1.0).softness(1.0), Light::image("corners", 9.0)];
        let odd = kinds.into_iter().flat_map(|kind| setters.map(|set| (MIDDLE, set(kind, number))));
        let others = [
            (MIDDLE.scaled(number), plain),
            (Transform::xy(number, 0.0), plain),
            (MIDDLE, Light::cone(Color::WHITE, 9.0, number)),
        ];
        for (at, light) in odd.chain(others) {
            let mut play = dark();
            spawn(&mut play, (at, light));
            spawn(&mut play, (Transform::xy(40.0, 30.0), Collider::circle(3.0), Occluder::new()));
            let picture = play.screenshot();
            play.with_context(|cx| cx.world.light_at(cx.assets, Vec2::ZERO));
            if !number.is_finite() {
                assert_eq!(count(&picture, Color::BLACK), 64 * 64);
                assert_one_diagnostic(&play, &["light", "not finite"]);
            }
        }
    }
}

#[test]
fn too_many_lights_or_edges_leave_a_diagnostic_and_still_a_picture() {
    let mut play = dark();
    (0..10_001).for_each(|_| _ = play.world_mut().spawn((MIDDLE, Light::point(Color::WHITE, 2.0))));
    assert_eq!(play.screenshot().pixel(32, 32), grey(199));
    assert_one_diagnostic(&play, &["more than 10000"]);

    let mut play = dark();
    (0..300).for_each(|_| _ = play.world_mut().spawn((MIDDLE, Light::point(Color::WHITE, 9.0))));
    (0..1000).for_each(|_| {
        _ = play.world_mut().spawn((Transform::xy(36.0, 32.0), Shape::rect(Vec2::ONE, Color::RED), Occluder::new()))
    });
    assert_eq!(play.screenshot().pixel(32, 32), grey(199));
    assert_one_diagnostic(&play, &["shadows", "1048576 edges"]);
}

#[test]
fn the_simulation_is_told_the_brightness_that_the_picture_shows() {
    let mut play = Sketch::default().on(grey(100)).start(64, 64);
    spawn(&mut play, (Light::ambient(grey(40)),));
    spawn(&mut play, (Transform::xy(9.0, 9.0), Light::cone(Color::WHITE, 70.0, 1.2).angle(0.7)));
    spawn(&mut play, (Transform::xy(48.0, 16.0), Light::image("corners", 8.0).intensity(0.3)));
    let picture = play.screenshot();
    for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
        let (Color { r, g, b, .. }, point) = (picture.pixel(x, y), uvec2(x, y).as_vec2() + 0.5);
        let told = play.with_context(|cx| cx.world.light_at(cx.assets, point));
        assert!((told * 100.0 - f32::from(r.max(g).max(b))).abs() < 2.0, "{told} at {point}, and {r} {g} {b}");
    }
    assert_eq!(
        play.with_context(|cx| [vec2(20.0, 20.0), vec2(2.0, 50.0)].map(|point| cx.world.is_lit(cx.assets, point))),
        [true, false]
    );
}
