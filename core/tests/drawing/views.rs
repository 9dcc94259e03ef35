//! Scaling, views and the camera.

use phosphor2d::WindowEvent;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

/// A white 32×18 game with a red 4×4 square at (8, 8), in a window.
fn scaled(scaling: Scaling, width: u32, height: u32) -> Harness {
    let mut play = Sketch::default().on(Color::WHITE).start_with(move || Config::new("", 32, 18).scaling(scaling));
    spawn(&mut play, (Transform::xy(8.0, 8.0), Sprite::new("white").tint(Color::RED)));
    play.resize(width, height).step(1);
    play
}

#[test]
fn the_default_resolution_is_full_hd() {
    let mut play = Sketch::default().start_with(Config::default);
    assert_eq!(play.with_context(|cx| cx.resolution()), vec2(1920.0, 1080.0));
}

#[test]
fn each_policy_places_and_scales_the_picture() {
    for (scaling, window, area, red) in [
        (Scaling::Fit, (100, 45), Rect::new(10.0, 0.0, 80.0, 45.0), 100),
        (Scaling::Fit, (16, 19), Rect::new(0.0, 5.0, 16.0, 9.0), 4),
        (Scaling::PixelPerfect, (100, 46), Rect::new(18.0, 5.0, 64.0, 36.0), 64),
        (Scaling::Stretch, (96, 36), Rect::new(0.0, 0.0, 96.0, 36.0), 96),
        (Scaling::Expand, (100, 36), Rect::new(0.0, 0.0, 100.0, 36.0), 64),
    ] {
        let picture = scaled(scaling, window.0, window.1).screenshot();
        assert_eq!((ink(&picture), count(&picture, Color::RED)), (area, red), "{scaling:?}");
    }
}

#[test]
fn resizing_recreates_the_target_unless_it_is_pixel_perfect() {
    for (scaling, size) in [(Scaling::Fit, uvec2(320, 180)), (Scaling::PixelPerfect, uvec2(32, 18))] {
        let mut play = scaled(scaling, 64, 36);
        play.screenshot();
        assert_eq!(play.resize(320, 180).engine().frame().unwrap().passes()[0].size(), size);
    }
}

#[test]
fn conversions_through_a_letterboxed_moved_zoomed_and_rotated_view_are_inverses() {
    let mut play = blank(64, 36);
    let place = vec2(503.0, -198.0);
    spawn(&mut play, (Transform::at(place), Shape::circle(1.0, Color::WHITE)));
    let view = play.with_context(|cx| {
        cx.camera.center = vec2(500.0, -200.0);
        cx.camera.zoom = 2.5;
        cx.camera.rotation = 0.7;
        cx.camera.view()
    });
    assert_near(view.to_world(view.to_screen(place)), place);
    let pixel = ink(&play.resize(400, 144).screenshot()).center();
    let pointer = play.send(WindowEvent::Pointer(pixel)).step(1).with_context(|cx| cx.input.pointer());
    assert!(view.to_world(pointer).distance(place) < 0.1);
    play.send(WindowEvent::Pointer(vec2(60.0, 70.0))).step(1);
    assert!(play.with_context(|cx| !cx.screen.contains(cx.input.pointer())), "a point in a bar is outside");
}

#[test]
fn a_view_affects_the_draws_that_follow_except_in_the_hud_layer() {
    let sketch = Sketch::rendering(|canvas| {
        let dot = Sprite::new("white");
        let at = vec2(10.0, 10.0);
        canvas.set_view(View::new(at, vec2(10.0, 10.0), Rect::new(20.0, 0.0, 20.0, 20.0)));
        canvas.draw(&dot, at);
        canvas.draw(&dot.layer(Layer::Hud), at);
        canvas.reset_view();
        canvas.draw(&dot, at);
    });
    let mut play = sketch.start(40, 20);
    play.with_context(|cx| cx.camera.center.x += 5.0);
    let centres: Vec<f32> = play.draw_commands().iter().map(|command| command.bounds.center().x).collect();
    assert_eq!(centres, [30.0, 5.0, 10.0]);
}

#[test]
fn a_split_screen_shows_the_world_in_each_viewport_and_the_hud_once() {
    let sketch = Sketch::rendering(|canvas| {
        for (left, center) in [(0.0, 0.0), (10.0, 100.0)] {
            canvas.set_view(View::new(vec2(center, 0.0), vec2(10.0, 10.0), Rect::new(left, 0.0, 10.0, 10.0)));
            canvas.draw_world();
        }
    });
    let mut play = sketch.start(20, 10);
    spawn(&mut play, (Transform::IDENTITY, Shape::circle(40.0, Color::RED).z(1)));
    spawn(&mut play, (Transform::xy(100.0, 0.0), Shape::circle(40.0, Color::GREEN)));
    spawn(&mut play, (Transform::xy(10.0, 5.0), Sprite::new("white").layer(Layer::Hud)));
    let commands = play.draw_commands();
    assert_eq!(
        commands.iter().map(|command| command.layer).collect::<Vec<Layer>>(),
        [Layer::Game, Layer::Game, Layer::Hud]
    );
    let picture = play.screenshot();
    assert_eq!([Color::RED, Color::GREEN, Color::WHITE].map(|color| count(&picture, color)), [92, 92, 16]);
}

#[test]
fn a_minimap_covers_the_main_view_whatever_the_z() {
    let sketch = Sketch::rendering(|canvas| {
        canvas.draw_world();
        canvas.set_view(View::new(vec2(20.0, 20.0), vec2(100.0, 100.0), Rect::new(0.0, 0.0, 10.0, 10.0)));
        canvas.fill(Color::BLUE);
        canvas.draw_world();
    });
    let mut play = sketch.start(40, 40);
    spawn(&mut play, (Transform::xy(20.0, 20.0), Shape::rect(vec2(40.0, 40.0), Color::RED).z(99)));
    let picture = play.screenshot();
    assert_eq!((count(&picture, Color::BLUE), picture.pixel(5, 5)), (100 - 16, Color::RED));
}

#[test]
fn the_camera_follows_an_entity_within_its_bounds() {
    let mut play = blank(40, 20);
    let hero = spawn(&mut play, (Transform::IDENTITY,));
    play.with_context(|cx| {
        cx.camera.follow(hero);
        cx.camera.bounds = Some(Rect::new(0.0, 0.0, 200.0, 10.0));
    });
    for (x, expected) in [(100.0, 100.0), (-50.0, 20.0), (900.0, 180.0)] {
        play.world_mut().insert(hero, Transform::xy(x, 70.0));
        assert_eq!(play.step(1).with_context(|cx| cx.camera.center), vec2(expected, 5.0));
    }
}

#[test]
fn a_shake_stays_within_its_distance_and_dies_away() {
    let mut play = blank(40, 20);
    play.with_context(|cx| cx.camera.shake(3.0, 0.5));
    let mut offset =
        || play.step(1).with_context(|cx| (cx.camera.view().center - cx.camera.center).abs().max_element());
    let furthest = (0..32).map(|_| offset()).fold(0.0, f32::max);
    assert!((1.0..=3.0).contains(&furthest));
    assert_eq!(offset(), 0.0);
}

#[test]
fn an_unusable_camera_leaves_a_diagnostic_and_recovers_by_following() {
    let mut play = blank(40, 20);
    let hero = spawn(&mut play, (Transform::xy(300.0, 0.0), Sprite::new("white")));
    play.with_context(|cx| cx.camera.center = Vec2::NAN);
    assert_eq!(drawn(play.step(1)), []);
    assert_one_diagnostic(&play, &["view is skipped"]);
    play.with_context(|cx| cx.camera.follow(hero));
    assert_eq!(shown(play.step(1), hero).center(), vec2(20.0, 10.0));
}
