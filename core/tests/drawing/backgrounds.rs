//! Scrolling backgrounds.

use std::time::Duration;

use phosphor2d::prelude::*;

use crate::sketch::*;

#[test]
fn a_background_moves_at_its_velocity_and_without_repeat_is_drawn_once() {
    let mut play = blank(32, 32);
    spawn(&mut play, (ScrollingBackground::new("white", vec2(10.0, -4.0)).repeat(false, false).at(vec2(0.0, 9.0)),));
    assert_near(play.step(60).single::<ScrollingBackground>().position(), vec2(10.0, 5.0));
    assert_eq!(ink(&play.screenshot()), Rect::new(10.0, 5.0, 4.0, 4.0));
}

#[test]
fn a_repeating_background_covers_the_view_once_at_any_offset_scale_and_window_size() {
    let mut play = Sketch::default().start_with(|| Config::new("", 32, 18).scaling(Scaling::Stretch));
    let mut rng = Rng::new(1);
    let entity = spawn(&mut play, (0u8,));
    for case in 0..300 {
        let zoom = *rng.pick(&[0.3, 1.0, 2.7, 500.0]).unwrap();
        let background = ScrollingBackground::new("white", Vec2::ZERO)
            .at(rng.direction() * 1e6)
            .scale(rng.range(0.3..9.0) / zoom)
            .tint(Color::WHITE.faded(0.5));
        play.world_mut().insert(entity, background);
        play.with_context(|cx| {
            cx.camera.center = rng.direction() * 900.0 / zoom;
            cx.camera.zoom = zoom;
            cx.camera.rotation = if case % 3 == 0 { rng.unit() } else { 0.0 };
        });
        let picture = play.resize(rng.range(9..90), rng.range(9..90)).screenshot();
        assert_eq!(count(&picture, grey(128)), picture.pixels().len(), "case {case}");
    }
}

#[test]
fn a_strip_one_texel_wide_tiles_across_a_wide_screen_as_it_is() {
    let mut play = blank(1920, 2);
    spawn(&mut play, (ScrollingBackground::new("corners", Vec2::ZERO),));
    assert_eq!(play.screenshot(), Image::from_fn(1920, 2, |x, y| CORNERS[(y * 2 + x % 2) as usize]));
    assert_eq!(play.diagnostics(), [""; 0]);
}

#[test]
fn parallax_scales_how_far_the_camera_moves_a_background() {
    let mut play = blank(64, 16);
    let still = ScrollingBackground::new("white", Vec2::ZERO).repeat(false, false).at(vec2(40.0, 0.0));
    let layers = [0.0, 0.5, 1.0].map(|factor| spawn(&mut play, (still.clone().parallax(Vec2::splat(factor)),)));
    play.with_context(|cx| cx.camera.center.x += 20.0);
    assert_eq!(layers.map(|entity| shown(&mut play, entity).min.x), [40.0, 30.0, 20.0]);
}

#[test]
fn a_sheet_region_still_scrolls_evenly_after_a_day_either_way_and_wraps_between_ticks() {
    for speed in [1002i32, -1002] {
        let mut play = Sketch::default().start_with(|| Config::new("", 20, 1).tick_rate(1));
        add_texture(&mut play, "sheet", Image::from_fn(9, 1, |x, _| grey(x as u8 * 20)));
        spawn(&mut play, (ScrollingBackground::new("sheet", vec2(speed as f32, 0.0)).source(Region::new(1, 0, 7, 1)),));
        play.step(86_400).advance(Duration::from_millis(1500));
        for half_ticks in 2 * 86_400 + 1..2 * 86_400 + 15 {
            let moved = half_ticks * speed / 2;
            let expected = Image::from_fn(20, 1, |x, _| grey(((x as i32 - moved).rem_euclid(7) + 1) as u8 * 20));
            assert_eq!(play.screenshot().pixels(), expected.pixels(), "after {half_ticks} half ticks");
            play.advance(Duration::from_millis(500));
        }
    }
}
