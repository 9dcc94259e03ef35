//! Shapes, and drawing directly.

use phosphor2d::prelude::*;

use crate::sketch::*;

fn picture_of(shape: Shape) -> Image {
    let mut play = blank(64, 64);
    spawn(&mut play, (Transform::xy(32.0, 32.0), shape));
    play.screenshot()
}

fn ell() -> [Vec2; 6] {
    [(0.0, 0.0), (20.0, 0.0), (20.0, 10.0), (10.0, 10.0), (10.0, 20.0), (0.0, 20.0)].map(Vec2::from)
}

#[test]
fn each_shape_covers_its_area_once_filled_or_outlined() {
    let half = Color::WHITE.faded(0.5);
    for (shape, area, slack) in [
        (Shape::rect(vec2(20.0, 10.0), half), 200, 0),
        (Shape::rect(vec2(20.0, 10.0), half).outline(2.0), 200 - 16 * 6, 0),
        (Shape::rect(vec2(20.0, 10.0), half).outline(9.0), 200, 0),
        (Shape::circle(20.0, half), 1257, 16),
        (Shape::circle(20.0, half).outline(5.0), 550, 16),
        (Shape::line(vec2(-12.0, -16.0), vec2(12.0, 16.0), 4.0, half), 160, 4),
        (Shape::polygon(ell(), half), 300, 0),
        (Shape::polygon(ell(), half).outline(2.0), 160, 0),
    ] {
        let picture = picture_of(shape.clone());
        let covered = count(&picture, grey(128));
        assert!(covered.abs_diff(area) <= slack, "{covered} pixels for {shape:?}");
        assert_eq!(covered + count(&picture, Color::BLACK), 64 * 64, "{shape:?}");
    }
}

#[test]
fn direct_draws_look_the_same_as_components() {
    let at = Transform::xy(20.0, 20.0).rotated(0.3).scaled(1.5);
    let sprite = Sprite::new("corners").z(2);
    let shape = Shape::polygon(ell(), Color::GRAY);
    let text = Text::new("ab").z(1);
    let mut components = blank(64, 64);
    spawn(&mut components, (at, sprite, shape.clone(), text.clone()));
    let direct = Sketch::rendering(move |canvas| {
        canvas.draw(&sprite, at);
        canvas.draw(&text, at);
        canvas.draw(&shape, at);
    });
    assert_eq!(components.draw_commands().len(), 3);
    assert_eq!(direct.start(64, 64).screenshot(), components.screenshot());
}

#[test]
fn a_clip_limits_the_draws_that_follow_in_every_layer_at_any_scale() {
    for layer in [Layer::Game, Layer::Hud] {
        let sketch = Sketch::rendering(move |canvas| {
            canvas.set_clip(Some(Rect::new(2.0, 3.0, 4.0, 5.0)));
            canvas.draw(&Shape::circle(99.0, Color::RED).layer(layer), Vec2::ZERO);
            canvas.set_clip(None);
            canvas.draw(&Sprite::new("white").layer(layer), vec2(12.0, 12.0));
        });
        let picture = sketch.start(16, 16).resize(32, 32).screenshot();
        assert_eq!((count(&picture, Color::RED), count(&picture, Color::WHITE)), (80, 64));
        assert_eq!(ink(&picture).min, vec2(4.0, 6.0));
    }
}

#[test]
fn an_origin_puts_that_point_of_a_shape_at_its_position_and_it_scales_from_there() {
    let bar = Shape::rect(vec2(20.0, 10.0), Color::WHITE);
    for (shape, expected) in [
        (bar.clone().origin(vec2(0.0, 0.5)), Rect::new(32.0, 27.0, 10.0, 10.0)),
        (bar.origin(Vec2::ZERO).origin(Vec2::ONE), Rect::new(22.0, 22.0, 10.0, 10.0)),
        (Shape::polygon(ell(), Color::WHITE).origin(Vec2::splat(0.5)), Rect::new(27.0, 22.0, 10.0, 20.0)),
    ] {
        let mut play = blank(64, 64);
        let mut transform = Transform::xy(32.0, 32.0);
        transform.scale.x = 0.5;
        let entity = spawn(&mut play, (transform, shape));
        assert_eq!((ink(&play.screenshot()), play.with_context(|cx| cx.bounds(entity))), (expected, Some(expected)));
    }
}

#[test]
fn a_polyline_has_no_gap_at_a_bend_and_is_not_closed() {
    let bent = Shape::polyline([vec2(2.0, 2.0), vec2(12.0, 2.0), vec2(12.0, 12.0)], 2.0, Color::RED);
    let mut play = crate::sketch::Sketch::default().start(16, 16);
    play.world_mut().spawn((Transform::IDENTITY, bent));
    let picture = play.screenshot();
    assert_eq!([(6, 1), (12, 1), (12, 8)].map(|(x, y)| picture.pixel(x, y)), [Color::RED; 3]);
    assert_eq!([(7, 7), (9, 5)].map(|(x, y)| picture.pixel(x, y)), [Color::BLACK; 2]);
}
