//! Smooth edges, and gradients.

use std::f32::consts::PI;

use phosphor2d::prelude::*;

use crate::sketch::*;

fn picture(shape: Shape, angle: f32) -> Image {
    let mut play = blank(64, 64);
    spawn(&mut play, (Transform::xy(32.2, 31.7).rotated(angle), shape));
    play.screenshot()
}

#[test]
fn a_smooth_shape_has_soft_edges_and_covers_its_true_area() {
    let white = Color::WHITE;
    let arrow = [vec2(-20.0, -20.0), vec2(20.0, 0.0), vec2(-20.0, 20.0), vec2(-10.0, 0.0)];
    for (shape, area) in [
        (Shape::circle(20.0, white), 400.0 * PI),
        (Shape::circle(20.0, white).outline(2.0), 76.0 * PI),
        (Shape::rect(vec2(30.0, 20.0), white), 600.0),
        (Shape::rect(vec2(30.0, 20.0), white).outline(2.0), 184.0),
        (Shape::line(vec2(-25.0, 0.0), vec2(25.0, 0.0), 3.0, white), 150.0),
        (Shape::line(vec2(-25.0, 0.0), vec2(25.0, 0.0), 0.3, white), 15.0),
        (Shape::polygon(arrow, white), 600.0),
    ] {
        let between = |picture: &Image| picture.pixels().iter().filter(|pixel| (1..255).contains(&pixel.r)).count();
        let smooth = picture(shape.clone().smooth(true), 0.3);
        let covered: f32 = smooth.pixels().iter().map(|pixel| f32::from(pixel.r) / 255.0).sum();
        assert!((covered / area - 1.0).abs() < 0.03 && between(&smooth) > 60, "{covered} of {area}: {shape:?}");
        assert_eq!(between(&picture(shape, 0.3)), 0);
    }
}

#[test]
fn a_smooth_shape_that_is_see_through_shows_no_seams() {
    let shown = picture(Shape::circle(25.0, Color::WHITE.faded(0.4)).smooth(true), 0.0);
    assert!(shown.pixels().iter().all(|pixel| pixel.r <= 102) && count(&shown, grey(102)) > 1850);
}

#[test]
fn a_gradient_runs_across_a_shape_or_out_from_its_middle() {
    let band = Shape::rect(vec2(50.0, 20.0), Color::RED).gradient(Color::BLUE, Vec2::X * 3.0);
    assert_color(picture(band.clone(), 0.0).pixel(17, 35), Color::rgb(202, 0, 53), 1);
    assert_color(picture(band, PI).pixel(17, 35), Color::rgb(53, 0, 202), 1);
    let halo = picture(Shape::radial(25.0, Color::WHITE, Color::TRANSPARENT), 0.0);
    [(47, 31), (32, 16)].into_iter().for_each(|(x, y)| assert_color(halo.pixel(x, y), grey(99), 2));
}
