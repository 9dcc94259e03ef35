//! Materials, and drawing into a texture.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::vec4;

use crate::sketch::*;

fn add_dimmer(play: &mut Harness) {
    let shader = Shader::new("vec4 shade(vec2 uv) { return source(uv) * vec4(vec3(params[0]), 1.0); }")
        .with_cpu(|pixel| pixel.source(pixel.uv) * vec4(pixel.params[0], pixel.params[0], pixel.params[0], 1.0));
    play.with_context(|cx| cx.assets.add_shader("dim", shader));
}

/// A 4×4 game with the render textures `a` and `b`, of the same size.
fn with_targets(render: impl Fn(&mut Canvas) + 'static) -> Harness {
    let mut play = Sketch::rendering(render).start(4, 4);
    for name in ["a", "b"] {
        play.with_context(|cx| cx.assets.add_render_texture(name, 4, 4)).unwrap();
    }
    play
}

fn cover(canvas: &mut Canvas, texture: &str, scale: f32) {
    canvas.draw(&Sprite::new(texture), Transform::xy(2.0, 2.0).scaled(scale));
}

#[test]
fn a_material_colours_only_its_own_sprite_with_its_own_parameters() {
    let sketch = Sketch::rendering(|canvas| {
        canvas.set_material(Some(Material::new("dim").params([0.6])));
        canvas.draw(&Sprite::new("white"), vec2(10.0, 2.0));
        canvas.set_material(None);
        canvas.draw(&Sprite::new("white"), vec2(14.0, 2.0));
    });
    let mut play = sketch.start(16, 4);
    add_dimmer(&mut play);
    for (x, level) in [(2.0, 0.2), (6.0, 0.4)] {
        spawn(&mut play, (Transform::xy(x, 2.0), Sprite::new("white"), Material::new("dim").params([level])));
    }
    let picture = play.screenshot();
    assert_eq!([2, 6, 10, 14].map(|x| picture.pixel(x, 2)), [51, 102, 153, 255].map(grey));
}

#[test]
fn a_material_that_cannot_run_leaves_the_sprite_plain_with_one_diagnostic() {
    for (name, cause) in [("absent", "not loaded"), ("broken", "line 1")] {
        let mut play = blank(4, 4);
        play.with_context(|cx| cx.assets.add_shader("broken", Shader::new("vec4 shade(vec2 uv) { return nothing; }")));
        spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("white"), Material::new(name)));
        (0..2).for_each(|_| assert_eq!(count(&play.screenshot(), Color::WHITE), 16));
        assert_one_diagnostic(&play, &[name, cause]);
    }
}

#[test]
fn a_texture_that_is_drawn_into_is_an_image_the_right_way_up_in_the_same_frame() {
    let mut play = with_targets(|canvas| canvas.draw_into("a", |canvas| cover(canvas, "corners", 2.0)));
    spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("a")));
    assert_eq!(corners(&play.resize(12, 12).screenshot()), CORNERS);
}

#[test]
fn a_drawing_into_a_texture_can_show_one_that_it_holds() {
    let mut play = with_targets(|canvas| {
        canvas.draw_into("a", |canvas| {
            canvas.set_view(View::new(Vec2::splat(2.0), Vec2::splat(4.0), Rect::new(0.0, 0.0, 4.0, 4.0)));
            canvas.draw_into("b", |canvas| cover(canvas, "corners", 2.0));
            cover(canvas, "b", 1.0);
        });
        cover(canvas, "a", 1.0);
    });
    assert_eq!(corners(&play.screenshot()), CORNERS);
}

#[test]
fn the_world_can_be_drawn_into_a_texture_and_the_hud_stays_on_the_screen() {
    let mut play = with_targets(|canvas| {
        canvas.draw_into("a", |canvas| canvas.draw_world());
        canvas.draw(&Sprite::new("a").flip_x(true), vec2(2.0, 2.0));
    });
    spawn(&mut play, (Transform::xy(2.0, 2.0).scaled(2.0), Sprite::new("corners")));
    spawn(&mut play, (Transform::xy(-1.0, -1.0), Sprite::new("white").layer(Layer::Hud)));
    assert_eq!(corners(&play.screenshot()), [Color::WHITE, Color::RED, Color::YELLOW, Color::BLUE]);
}

#[test]
fn drawing_a_texture_into_itself_or_into_a_plain_image_is_skipped_with_a_diagnostic() {
    for (name, cause) in [("a", "into itself"), ("white", "add_render_texture")] {
        let mut play = with_targets(move |canvas| canvas.draw_into(name, |canvas| cover(canvas, name, 1.0)));
        assert_eq!(count(&play.screenshot(), Color::BLACK), 16);
        assert_one_diagnostic(&play, &[name, cause]);
    }
}

#[test]
fn a_texture_that_is_drawn_into_twice_in_a_frame_is_reported() {
    let mut play = with_targets(|canvas| (0..2).for_each(|_| canvas.draw_into("a", |canvas| canvas.fill(Color::RED))));
    play.screenshot();
    assert_one_diagnostic(&play, &["twice", "\"a\""]);
}
