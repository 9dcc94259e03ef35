//! One small stage, which each cell shows in another light.

use phosphor2d::prelude::*;
use phosphor2d::{Glow, Light, Occluder, Unlit};

use crate::palette::{CREAM, CYAN, GOLD, LIME, ORANGE, STEEL};

/// Its middle, which is out of the camera's sight.
const STAGE: Vec2 = vec2(2000.0, 0.0);
const DUSK: Color = Color::hex(0x303048);

/// Draws lights around a point.
type Lighting = fn(&mut Canvas, Vec2);

/// Each with its caption, and its zoom if it is a pixel-art view.
pub const CELLS: [(&str, Lighting, Option<f32>); 10] = [
    ("ambient, glow", |canvas, at| canvas.draw(&Light::ambient(Color::hex(0x402030)), at), None),
    ("point", |canvas, at| canvas.draw(&torch(), at), None),
    ("soft", |canvas, at| canvas.draw(&torch().softness(4.0), at), None),
    (
        "cone",
        |canvas, at| canvas.draw(&Light::cone(CYAN, 130.0, 1.1).angle(-0.5).intensity(2.0), at + vec2(-36.0, 8.0)),
        None,
    ),
    ("directional", |canvas, at| canvas.draw(&Light::directional(CREAM, 0.9), at), None),
    ("soft directional", |canvas, at| canvas.draw(&Light::directional(CREAM, 2.0).softness(15.0), at), None),
    ("image", |canvas, at| canvas.draw(&Light::image("ui/icon.png", 40.0).angle(0.3).intensity(2.0), at), None),
    ("three colours", three_colours, None),
    ("pixel art", |canvas, at| canvas.draw(&torch(), at), Some(2.0)),
    ("the same at 1.4", |canvas, at| canvas.draw(&torch().softness(3.0), at), Some(1.4)),
];

#[derive(Clone, Debug)]
struct Turning;

fn torch() -> Light {
    Light::point(GOLD, 70.0).intensity(2.0)
}

fn three_colours(canvas: &mut Canvas, at: Vec2) {
    for (color, x) in [(Color::RED, -12.0), (Color::GREEN, 0.0), (Color::BLUE, 12.0)] {
        canvas.draw(&torch().color(color).falloff(1.0), at + vec2(x, -2.0));
    }
}

pub fn spawn_stage(world: &mut World) {
    let at = |x: f32, y: f32| Transform::at(STAGE + vec2(x, y));
    let map = "runner/sample.tmx";
    world.spawn((at(0.0, 0.0), Sprite::new("runner/cave_wall.png").z(-1)));
    world.spawn((
        at(-30.0, 0.0),
        MapView::new(map).layer(Layer::Game),
        MapColliders::new(map, "tiles"),
        Occluder::new(),
    ));
    world.spawn((at(-17.0, -11.0), Shape::circle(4.0, STEEL), Occluder::new()));
    world.spawn((at(14.0, -9.0), Shape::rect(vec2(9.0, 4.0), STEEL), Occluder::new(), Turning));
    let ship = Sprite::new("shooter/ship.png").source(Region::cell(0, 0, 32, 20));
    world.spawn((at(-3.0, -25.0), ship.flip_x(true), Collider::circle(5.0), Occluder::new()));
    world.spawn((at(33.0, -28.0), Shape::circle(3.0, LIME), Unlit));
    world.spawn((at(-33.0, -28.0), Shape::circle(3.0, ORANGE), Glow(0.7)));
}

pub fn turn(cx: &mut Context) {
    cx.world.query::<&mut Transform>().with::<Turning>().for_each(|mut at| at.rotation += cx.time.dt());
}

pub fn draw(canvas: &mut Canvas, index: usize, viewport: Rect) {
    let (_, lighting, zoom) = CELLS[index];
    let drift = zoom.map_or(0.0, |_| 3.0 * math::sin(canvas.time().elapsed() as f32));
    let size = viewport.size() / zoom.unwrap_or(1.0);
    canvas.set_view(View::new(STAGE + vec2(drift, -4.0), size, viewport).pixel_art(zoom.is_some()));
    canvas.draw(&Light::ambient(DUSK), STAGE);
    lighting(canvas, STAGE + vec2(0.3, -6.2));
    canvas.draw_world();
}
