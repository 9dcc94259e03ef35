//! What a sprite's settings do.

use phosphor2d::prelude::*;
use phosphor2d::{Light, Occluder};

use crate::sketch::*;

/// A 2×2 picture that the sprite fills.
fn picture_of(sprite: Sprite, background: Color) -> Image {
    let mut play = Sketch::default().on(background).start(2, 2);
    spawn(&mut play, (Transform::xy(1.0, 1.0), sprite));
    play.screenshot()
}

#[test]
fn a_sprite_is_drawn_whole_and_centred_in_the_game_layer_with_no_code() {
    let mut play = blank(16, 16);
    let entity = spawn(&mut play, (Transform::xy(8.0, 6.0), Sprite::new("white")));
    let [command] = &play.draw_commands()[..] else { panic!("one thing is drawn") };
    assert_eq!((command.entity, command.layer, command.z), (Some(entity), Layer::Game, 0));
    assert_eq!([command.bounds, ink(&play.screenshot())], [Rect::new(6.0, 4.0, 4.0, 4.0); 2]);
}

#[test]
fn a_source_rectangle_and_an_origin_choose_what_is_shown_and_where() {
    let mut play = blank(8, 8);
    let sprite = Sprite::new("corners").source(Region::new(1, 0, 1, 1)).origin(Vec2::ONE);
    spawn(&mut play, (Transform::xy(5.0, 5.0).scaled(3.0), sprite));
    let picture = play.screenshot();
    assert_eq!((ink(&picture), count(&picture, Color::GREEN)), (Rect::new(2.0, 2.0, 3.0, 3.0), 9));
}

#[test]
fn flips_mirror_the_image_in_place() {
    for (x, y, order) in [(false, false, [0, 1, 2, 3]), (true, false, [1, 0, 3, 2]), (false, true, [2, 3, 0, 1])] {
        let picture = picture_of(Sprite::new("corners").flip_x(x).flip_y(y), Color::BLACK);
        assert_eq!(corners(&picture), order.map(|index: usize| CORNERS[index]));
    }
}

#[test]
fn rotation_is_clockwise() {
    let mut play = blank(2, 2);
    spawn(&mut play, (Transform::xy(1.0, 1.0).rotated(std::f32::consts::FRAC_PI_2), Sprite::new("corners")));
    assert_eq!(corners(&play.screenshot()), [Color::BLUE, Color::RED, Color::YELLOW, Color::GREEN]);
}

#[test]
fn tint_multiplies_flash_replaces_and_additive_blending_adds() {
    let first_pixel = |sprite: Sprite| picture_of(sprite, grey(100)).pixel(0, 0);
    let red = Sprite::new("corners");
    assert_eq!(first_pixel(red.tint(grey(128))), Color::rgb(128, 0, 0));
    assert_eq!(first_pixel(red.flash(Color::CYAN)), Color::CYAN);
    assert_eq!(first_pixel(red.tint(grey(50)).blend(Blend::Additive)), Color::rgb(150, 100, 100));
    assert_eq!(first_pixel(red.visible(false)), grey(100));
}

#[test]
fn a_nine_slice_keeps_its_corners_at_any_size() {
    let mut play = blank(12, 8);
    let paint = |x: u32, y: u32| if x == 1 || y == 1 { Color::WHITE } else { CORNERS[(y + x / 2) as usize] };
    add_texture(&mut play, "panel", Image::from_fn(3, 3, paint));
    spawn(&mut play, (Transform::xy(6.0, 4.0), Sprite::new("panel"), NineSlice::new(vec2(12.0, 8.0), 1)));
    let picture = play.screenshot();
    assert_eq!((corners(&picture), count(&picture, Color::WHITE)), (CORNERS, 12 * 8 - 4));
}

#[test]
fn bounds_follow_rotation_and_scale_in_the_world_and_on_the_screen() {
    let mut play = blank(100, 100);
    let transform = Transform::xy(60.0, 50.0).stretched(vec2(2.0, 1.0)).rotated(std::f32::consts::FRAC_PI_2);
    let entity = spawn(&mut play, (transform, Sprite::new("white")));
    let (world, screen) = play.with_context(|cx| {
        cx.camera.zoom = 2.0;
        (cx.bounds(entity).unwrap(), cx.screen_bounds(entity).unwrap())
    });
    assert_near(world.min, vec2(58.0, 46.0));
    assert_near(world.max, vec2(62.0, 54.0));
    assert_near(screen.min, vec2(66.0, 42.0));
    assert_near(screen.max, shown(&mut play, entity).max);
}

#[test]
fn a_missing_texture_or_a_source_outside_it_is_skipped_with_one_diagnostic() {
    let outside = Sprite::new("white").source(Region::new(2, 2, 4, 4));
    for (sprite, parts) in [(Sprite::new("ghost"), ["ghost", "not loaded"]), (outside, ["white", "outside"])] {
        let mut play = blank(8, 8);
        spawn(&mut play, (Transform::xy(4.0, 4.0), sprite));
        (0..3).for_each(|_| assert_eq!(count(&play.step(1).screenshot(), Color::BLACK), 64));
        assert_eq!(drawn(&mut play), []);
        assert_one_diagnostic(&play, &parts);
    }
}

#[test]
fn each_image_has_its_own_filter() {
    let mut play = blank(16, 16);
    spawn(&mut play, (Transform::xy(8.0, 8.0).scaled(8.0), Sprite::new("corners")));
    assert_eq!(count(&play.screenshot(), Color::RED), 64);
    play.with_context(|cx| cx.assets.set_filter("corners", Filter::Linear));
    assert_eq!(count(&play.screenshot(), Color::RED), 16);
}

#[test]
fn a_neighbour_in_the_atlas_or_the_sheet_never_bleeds_in() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut play = Sketch::default().on(Color::RED).start_with(move || Config::new("", 24, 24).filter(filter));
        let is_middle = |x: u32, y: u32| (x / 4, y / 4) == (1, 1);
        add_texture(
            &mut play,
            "sheet",
            Image::from_fn(12, 12, |x, y| [Color::GREEN, Color::RED][usize::from(is_middle(x, y))]),
        );
        add_texture(&mut play, "red", Image::new(8, 8, Color::RED));
        add_texture(&mut play, "green", Image::new(8, 8, Color::GREEN));
        for sprite in [Sprite::new("red"), Sprite::new("sheet").source(Region::cell(1, 1, 4, 4))] {
            spawn(&mut play, (Transform::IDENTITY, Sprite::new("green").tint(Color::TRANSPARENT)));
            let entity = spawn(&mut play, (Transform::IDENTITY, sprite));
            for step in (0..40u8).map(f32::from) {
                let at = Transform::at(Vec2::splat(12.0 + step / 13.0)).scaled(0.4 + step / 17.0);
                play.world_mut().insert(entity, at.rotated(step % 2.0 * step));
                assert_eq!(count(&play.screenshot(), Color::RED), 24 * 24, "green at step {step}");
                play.world_mut().insert(entity, sprite.flash(Color::BLUE));
                let picture = play.screenshot();
                assert_eq!(count(&picture, Color::RED) + count(&picture, Color::BLUE), 24 * 24, "a rim at step {step}");
                play.world_mut().insert(entity, sprite);
            }
        }
    }
}

#[test]
fn a_mid_tone_has_the_same_bytes_as_clear_colour_rectangle_tint_and_texel() {
    let tone = Color::rgb(119, 128, 37);
    let mut play = Sketch::default().on(tone).start(16, 4);
    add_texture(&mut play, "tone", Image::new(4, 4, tone));
    spawn(&mut play, (Transform::xy(2.0, 2.0), Shape::rect(Vec2::splat(4.0), tone)));
    spawn(&mut play, (Transform::xy(6.0, 2.0), Sprite::new("white").tint(tone)));
    spawn(&mut play, (Transform::xy(10.0, 2.0), Sprite::new("tone")));
    assert_eq!(count(&play.screenshot(), tone), 64);
}

#[test]
fn every_quad_is_drawn_whole_however_many_share_a_texture() {
    let mut play = blank(400, 250);
    for total in [16_383, 16_384, 16_385, 100_000] {
        for index in play.world().len() as u32..total {
            let at = Transform::at(uvec2(index % 400, index / 400).as_vec2() + 0.5).scaled(0.25);
            play.world_mut().spawn((at, Sprite::new("white")));
        }
        assert_eq!(count(&play.screenshot(), Color::WHITE), total as usize);
    }
}

#[test]
fn what_needs_a_transform_and_has_none_is_reported_unless_it_is_hidden() {
    fn check(component: impl phosphor2d::ecs::Component, name: &str) {
        let mut play = blank(4, 4);
        let entity = spawn(&mut play, (component, Hidden));
        assert_eq!((count(&play.screenshot(), Color::BLACK), play.diagnostics().len()), (16, 0));
        play.world_mut().remove::<Hidden>(entity);
        play.screenshot();
        assert_one_diagnostic(&play, &[name, "Transform"]);
    }
    check(Sprite::new("white"), "Sprite");
    check(Shape::circle(3.0, Color::RED), "Shape");
    check(Text::new("Hello"), "Text");
    check(MapView::new("level.tmx"), "MapView");
    check(Light::point(Color::WHITE, 9.0), "Light");
    check(Occluder::new(), "Occluder");
}
