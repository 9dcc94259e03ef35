//! The cells of the test card that are made of entities. Each is given its middle.

use std::f32::consts::{FRAC_PI_2, TAU};

use phosphor2d::prelude::*;

use super::Spin;

fn ship() -> Sprite {
    Sprite::new("shooter/ship.png").source(Region::cell(0, 0, 32, 20))
}

/// Puts four things in a square around `middle`.
fn four<C: phosphor2d::ecs::Component>(cx: &mut Context, middle: Vec2, things: [C; 4]) -> Result {
    for (thing, offset) in
        things.into_iter().zip([vec2(-22.0, -14.0), vec2(22.0, -14.0), vec2(-22.0, 15.0), vec2(22.0, 15.0)])
    {
        cx.world.spawn((Transform::at(middle + offset), thing));
    }
    Ok(())
}

fn star() -> Shape {
    let point = |index: u8| {
        Vec2::from_angle(f32::from(index) * TAU / 10.0 - FRAC_PI_2) * if index.is_multiple_of(2) { 13.0 } else { 5.5 }
    };
    Shape::polygon((0..10).map(point), Color::YELLOW)
}

pub(super) fn flips(cx: &mut Context, middle: Vec2) -> Result {
    four(cx, middle, [ship(), ship().flip_x(true), ship().flip_y(true), ship().flip_x(true).flip_y(true)])
}

pub(super) fn colours(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle + vec2(0.0, 15.0)), Shape::rect(vec2(90.0, 8.0), Color::hex(0x803020))));
    four(
        cx,
        middle,
        [
            ship().tint(Color::ORANGE),
            ship().flash(Color::WHITE.faded(0.7)),
            ship().tint(Color::WHITE.faded(0.5)),
            ship().blend(Blend::Additive),
        ],
    )
}

pub(super) fn filters(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle - vec2(23.0, 0.0)).scaled(5.0), Sprite::new("quarters")));
    cx.world.spawn((Transform::at(middle + vec2(23.0, 0.0)).scaled(5.0), Sprite::new("smooth quarters")));
    Ok(())
}

pub(super) fn rotation(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle - vec2(24.0, 0.0)).rotated(0.3).stretched(vec2(1.2, 1.6)), ship(), Spin(0.5)));
    cx.world.spawn((
        Transform::at(middle + vec2(24.0, 0.0)).scaled(2.0),
        Sprite::new("smooth quarters").origin(Vec2::ZERO),
        Spin(-0.7),
    ));
    Ok(())
}

pub(super) fn filled(cx: &mut Context, middle: Vec2) -> Result {
    let wedge = Shape::polygon([vec2(-12.0, 10.0), vec2(0.0, -10.0), vec2(12.0, 10.0)], Color::MAGENTA);
    four(
        cx,
        middle,
        [Shape::rect(vec2(30.0, 20.0), Color::hex(0x3070e0)), Shape::circle(12.0, Color::GREEN), star(), wedge],
    )
}

pub(super) fn outlined(cx: &mut Context, middle: Vec2) -> Result {
    let line = Shape::line(vec2(-14.0, 9.0), vec2(14.0, -9.0), 3.0, Color::CYAN);
    four(
        cx,
        middle,
        [
            Shape::rect(vec2(30.0, 20.0), Color::hex(0x3070e0)).outline(2.0),
            Shape::circle(12.0, Color::GREEN).outline(3.0),
            star().outline(1.5),
            line,
        ],
    )
}

/// Spawned front first, so that only z can give the right picture.
pub(super) fn order(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle + vec2(20.0, 10.0)), ship().z(3)));
    cx.world.spawn((Transform::at(middle + vec2(-4.0, 0.0)), Text::new("text").size(20.0).centered().z(2)));
    cx.world
        .spawn((Transform::at(middle + vec2(-10.0, 0.0)), Shape::rect(vec2(40.0, 24.0), Color::hex(0xa03060)).z(1)));
    cx.world.spawn((Transform::at(middle + vec2(-26.0, -14.0)), ship()));
    Ok(())
}

pub(super) fn family(cx: &mut Context, middle: Vec2) -> Result {
    let sun = cx.world.spawn((Transform::at(middle), Shape::circle(8.0, Color::ORANGE), Spin(0.9)));
    let planet = cx.world.spawn_child(sun, (Transform::xy(20.0, 0.0), Sprite::new("quarters"), Spin(2.0)))?;
    cx.world.spawn_child(planet, (Transform::xy(9.0, 0.0), Shape::circle(2.0, Color::WHITE)))?;
    cx.world.spawn_child(sun, (Transform::xy(-20.0, 0.0), Shape::circle(6.0, Color::MAGENTA), Hidden))?;
    Ok(())
}

pub(super) fn nine_slice(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((
        Transform::at(middle - vec2(16.0, 0.0)),
        Sprite::new("ui/panel.png"),
        NineSlice::new(vec2(60.0, 50.0), 8),
    ));
    cx.world.spawn((
        Transform::at(middle + vec2(32.0, 0.0)),
        Sprite::new("quarters"),
        NineSlice::new(vec2(24.0, 40.0), 3),
    ));
    Ok(())
}

pub(super) fn scripts(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle), Text::new("Déjà vu, żółć\nПривет, мир\nΓειά σου").size(13.0).centered()));
    Ok(())
}

pub(super) fn paragraph(cx: &mut Context, middle: Vec2) -> Result {
    for (align, y) in [(Align::Left, -19.0), (Align::Center, 0.0), (Align::Right, 19.0)] {
        let text = Text::new("These words wrap at the cell's edge.")
            .size(8.0)
            .line_height(1.1)
            .wrap(92.0)
            .centered()
            .align(align);
        cx.world.spawn((Transform::at(middle + vec2(0.0, y)), text));
    }
    Ok(())
}

pub(super) fn hud(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle - vec2(42.0, 28.0)), Text::default().size(14.0), Score(1234)));
    cx.world.spawn((
        Transform::at(middle - vec2(42.0, 10.0)),
        Text::default().size(14.0),
        Lives { current: 3, max: 5 },
    ));
    Ok(())
}

pub(super) fn particles(cx: &mut Context, middle: Vec2) -> Result {
    let fountain = Emitter::new().rate(40.0).aim(-FRAC_PI_2, 0.7).speed(60.0..=85.0).acceleration(vec2(0.0, 110.0));
    let sparks = fountain
        .clone()
        .texture("shooter/spark.png")
        .blend(Blend::Additive)
        .sizes(10.0, 3.0)
        .colors(Color::YELLOW, Color::RED);
    cx.world
        .spawn((Transform::at(middle + vec2(-22.0, 20.0)), fountain.sizes(3.0, 3.0).colors(Color::CYAN, Color::BLUE)));
    cx.world.spawn((Transform::at(middle + vec2(22.0, 20.0)), sparks));
    Ok(())
}

pub(super) fn material(cx: &mut Context, middle: Vec2) -> Result {
    cx.world.spawn((Transform::at(middle).scaled(2.0), ship(), Material::new("swap").params([0.4])));
    Ok(())
}

pub(super) fn animation(cx: &mut Context, middle: Vec2) -> Result {
    let blast =
        Animation::new(Clip::strip("shooter/explosion.png", uvec2(32, 32), 1..6, 0.13).repeat(Repeat::PingPong));
    cx.world.spawn((Transform::at(middle).scaled(1.5), blast.sprite(), blast));
    Ok(())
}

pub(super) fn tile_map(cx: &mut Context, middle: Vec2) -> Result {
    cx.assets.load("runner/sample.tmx")?;
    cx.world.spawn((Transform::at(middle - vec2(40.0, 24.0)), MapView::new("runner/sample.tmx").layer(Layer::Game)));
    Ok(())
}
