//! The camera for pixel art.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{Light, Unlit};

use crate::sketch::*;

/// Still sprites at fractional positions, 32×18 in a window of this size.
fn field(scaling: Scaling, pixel_art: bool, window: UVec2) -> Harness {
    let mut play =
        Sketch::default().start_with(move || Config::new("", 32, 18).scaling(scaling).window_size(window.x, window.y));
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        spawn(&mut play, (Transform::at(rng.point_in(Rect::new(-4.0, 0.0, 44.0, 18.0))), Sprite::new("corners")));
    }
    play.with_context(|cx| cx.camera.pixel_art = pixel_art);
    play
}

fn from(play: &mut Harness, x: f32) -> Image {
    play.with_context(|cx| cx.camera.teleport(vec2(x, 9.0)));
    play.screenshot()
}

#[test]
fn a_still_world_scrolls_as_one_picture_by_single_pixels_of_the_window() {
    let moves_as_one = |scaling, pixel_art| {
        let mut play = field(scaling, pixel_art, uvec2(128, 72));
        let first = from(&mut play, 16.0);
        (1..9).all(|shift| {
            let moved = from(&mut play, 16.0 + shift as f32 / 4.0);
            (0..72).all(|y| (0..128 - shift).all(|x| moved.pixel(x, y) == first.pixel(x + shift, y)))
        })
    };
    assert!(moves_as_one(Scaling::PixelPerfect, true) && moves_as_one(Scaling::Fit, true));
    assert!(!moves_as_one(Scaling::PixelPerfect, false));
}

#[test]
fn everything_lies_on_one_grid_but_the_hud_and_distant_backgrounds() {
    let mut play = field(Scaling::Fit, true, uvec2(128, 72));
    spawn(&mut play, (Transform::xy(9.3, 9.0).rotated(0.5), Shape::rect(Vec2::splat(7.0), Color::WHITE)));
    spawn(&mut play, (Transform::xy(20.0, 9.0), Light::point(Color::WHITE, 12.0)));
    spawn(&mut play, (Light::ambient(grey(90)),));
    let is_blocky =
        |picture: Image| (0..72).all(|y| (0..128).all(|x| picture.pixel(x, y) == picture.pixel(x / 4 * 4, y / 4 * 4)));
    assert!(is_blocky(from(&mut play, 16.0)));
    let hud = spawn(&mut play, (Transform::xy(9.0, 9.0), Shape::circle(5.0, Color::WHITE).layer(Layer::Hud)));
    assert!(!is_blocky(from(&mut play, 16.0)));
    play.world_mut().despawn(hud);
    spawn(&mut play, (ScrollingBackground::new("corners", Vec2::ZERO).parallax(Vec2::splat(0.25)), Unlit));
    assert!(is_blocky(from(&mut play, 16.0)) && !is_blocky(from(&mut play, 17.0)));
}

#[test]
fn at_a_fractional_scale_every_texel_covers_the_same_area() {
    let mut play = Sketch::default().start_with(|| Config::new("", 32, 18).window_size(80, 45));
    play.with_context(|cx| cx.camera.pixel_art = true);
    let dot = spawn(&mut play, (Transform::IDENTITY, Shape::area(Rect::new(0.0, 0.0, 1.0, 1.0), grey(200))));
    for x in 4..9 {
        play.world_mut().insert(dot, Transform::xy(x as f32, 4.0));
        let covered: f32 = play.screenshot().pixels().iter().map(|pixel| f32::from(pixel.r) / 200.0).sum();
        assert!((covered - 6.25).abs() < 0.1, "{covered} at {x}");
    }
}

#[test]
fn a_clip_and_several_views_work_and_a_view_that_shrinks_the_world_is_drawn_plainly() {
    let render = |canvas: &mut Canvas| {
        for (size, x) in [(4.0, 0.0), (32.0, 16.0)] {
            canvas.set_view(View::new(Vec2::ZERO, Vec2::splat(size), Rect::new(x, 0.0, 16.0, 16.0)).pixel_art(true));
            canvas.set_clip(Some(Rect::new(0.0, 0.0, 32.0, 12.0)));
            canvas.draw(&Sprite::new("white"), Vec2::ZERO);
        }
    };
    assert_eq!(count(&Sketch::rendering(render).start(32, 16).screenshot(), Color::WHITE), 16 * 12 + 4);
}
