//! The cells of the test card that are drawn by calls on the canvas. Each is given its middle.

use phosphor2d::prelude::*;

pub(super) fn clip(canvas: &mut Canvas, middle: Vec2) {
    canvas.set_clip(Some(Rect::from_center(middle, vec2(50.0, 36.0))));
    canvas.draw(&Shape::circle(28.0, Color::hex(0x3070e0)), middle);
    canvas.draw(&Text::new("clipped").centered(), middle);
    canvas.set_clip(None);
}

pub(super) fn second_view(canvas: &mut Canvas, middle: Vec2) {
    canvas.set_view(
        View::new(vec2(320.0, 130.0), vec2(360.0, 216.0), Rect::from_center(middle, vec2(90.0, 54.0))).rotated(0.1),
    );
    canvas.draw_world();
    canvas.reset_view();
}

pub(super) fn render_texture(canvas: &mut Canvas, middle: Vec2) {
    canvas.draw_into("canvas", |texture| {
        texture.draw(&Shape::circle(15.0, Color::hex(0x20a080).faded(0.8)), texture.size() / 2.0);
        texture.draw(&Text::new("2d").size(16.0).centered(), texture.size() / 2.0);
    });
    canvas.draw(&Sprite::new("canvas"), middle - vec2(28.0, 0.0));
    canvas.draw(&Sprite::new("canvas"), Transform::at(middle + vec2(20.0, 0.0)).scaled(1.6).rotated(0.4));
}

/// Drawn nearest first, so that only y can give the right picture.
pub(super) fn y_sort(canvas: &mut Canvas, middle: Vec2) {
    for (color, step) in
        [Color::RED, Color::ORANGE, Color::YELLOW, Color::GREEN].into_iter().zip([1.5, 0.5, -0.5, -1.5])
    {
        canvas.draw(&Shape::rect(vec2(30.0, 22.0), color).layer(Layer::Hud), middle + vec2(16.0, 10.0) * step);
    }
}

pub(super) fn alpha(canvas: &mut Canvas, middle: Vec2) {
    for (color, offset) in
        [(Color::RED, vec2(-7.0, 6.0)), (Color::GREEN, vec2(7.0, 6.0)), (Color::BLUE, vec2(0.0, -7.0))]
    {
        canvas.draw(&Shape::circle(14.0, color.faded(0.5)), middle + offset - vec2(24.0, 0.0));
        canvas.draw(&Shape::circle(14.0, color).blend(Blend::Additive), middle + offset + vec2(24.0, 0.0));
    }
}

pub(super) fn turned_text(canvas: &mut Canvas, middle: Vec2) {
    canvas.draw(
        &Text::new("Turned").size(16.0).color(Color::CYAN).centered(),
        Transform::at(middle).rotated(-0.4).scaled(1.4),
    );
}

pub(super) fn hairlines(canvas: &mut Canvas, middle: Vec2) {
    for line in 0..12u8 {
        let offset = f32::from(line) * 3.25;
        let heading = Vec2::from_angle(f32::from(line) * 0.14);
        canvas.draw(&Shape::rect(vec2(1.0, 48.0), Color::WHITE), middle + vec2(offset - 44.0, 0.0));
        canvas.draw(&Shape::line(heading * 8.0, heading * 44.0, 1.0, Color::WHITE), middle + vec2(2.0, -22.0));
    }
}

pub(super) fn ramps(canvas: &mut Canvas, middle: Vec2) {
    for (color, y) in [Color::WHITE, Color::RED, Color::GREEN, Color::BLUE].into_iter().zip([-18.0, -6.0, 6.0, 18.0]) {
        for step in (0..16u8).map(f32::from) {
            canvas.draw(
                &Shape::rect(vec2(6.0, 12.0), Color::BLACK.lerp(color, step / 15.0)),
                middle + vec2(step * 6.0 - 45.0, y),
            );
        }
    }
}
