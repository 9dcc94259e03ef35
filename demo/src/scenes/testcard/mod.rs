//! One picture with every drawing feature in it, for comparing renderers by eye and in tests.

mod direct;
mod entities;

use phosphor2d::prelude::*;
use phosphor2d::vec4;

const COLUMNS: usize = 6;
const CELL: Vec2 = vec2(104.0, 78.0);
const FIRST_CELL: Vec2 = vec2(8.0, 40.0);

/// Fills a cell with entities.
type Spawn = fn(&mut Context, Vec2) -> Result;
/// Draws in a cell on every frame.
type Draw = fn(&mut Canvas, Vec2);

const SPAWNED: [(&str, Spawn); 16] = [
    ("sprites, flips", entities::flips),
    ("tint, flash, add", entities::colours),
    ("nearest, linear", entities::filters),
    ("rotation, origin", entities::rotation),
    ("filled shapes", entities::filled),
    ("outlines, lines", entities::outlined),
    ("z-order", entities::order),
    ("parents", entities::family),
    ("nine-slice", entities::nine_slice),
    ("scripts", entities::scripts),
    ("wrap, align", entities::paragraph),
    ("score, lives", entities::hud),
    ("particles", entities::particles),
    ("material", entities::material),
    ("animation", entities::animation),
    ("tile map", entities::tile_map),
];

const DRAWN: [(&str, Draw); 8] = [
    ("clip", direct::clip),
    ("second view", direct::second_view),
    ("render texture", direct::render_texture),
    ("y-sort", direct::y_sort),
    ("alpha", direct::alpha),
    ("turned text", direct::turned_text),
    ("hairlines", direct::hairlines),
    ("ramps", direct::ramps),
];

/// The test card.
#[derive(Clone, Debug)]
pub struct TestCard;

/// Turns its entity, in radians a second.
#[derive(Clone, Debug)]
struct Spin(f32);

fn cell(index: usize) -> Rect {
    Rect::from_corner(FIRST_CELL + CELL * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32), CELL).grown(-2.0)
}

/// The middle of what is left of a cell below its caption.
fn middle(index: usize) -> Vec2 {
    cell(index).center() + vec2(0.0, 6.0)
}

impl Scene for TestCard {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all([
            "shooter/ship.png",
            "shooter/explosion.png",
            "shooter/spark.png",
            "ui/panel.png",
            "ui/pixel.ttf",
        ])?;
        let corners = [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW];
        let quarters =
            Image::from_fn(
                8,
                8,
                |x, y| if (x, y) == (1, 1) { Color::WHITE } else { corners[(x / 4 + y / 4 * 2) as usize] },
            );
        cx.assets.add_texture("quarters", quarters.clone());
        cx.assets.add_texture("smooth quarters", quarters);
        cx.assets.set_filter("smooth quarters", Filter::Linear);
        cx.assets.add_texture(
            "checks",
            Image::from_fn(32, 32, |x, y| Color::hex(if x / 16 == y / 16 { 0x141828 } else { 0x20263c })),
        );
        cx.assets.add_render_texture("canvas", 32, 32)?;
        let stripes =
            Shader::new("vec4 shade(vec2 uv) { return source(uv).bgra * vec4(vec3(params[0] + uv.x), 1.0); }")
                .with_cpu(|pixel| {
                    let color = pixel.source(pixel.uv);
                    let gain = pixel.params[0] + pixel.uv.x;
                    vec4(color.z * gain, color.y * gain, color.x * gain, color.w)
                });
        cx.assets.add_shader("swap", stripes);
        cx.sort_by_y(Layer::Hud, true);

        cx.world.spawn((ScrollingBackground::new("checks", vec2(-7.0, 3.0)),));
        cx.world.spawn((Transform::xy(320.0, 20.0), Text::new("phosphor2d test card").size(22.0).centered()));
        for (index, caption) in SPAWNED.iter().map(|cell| cell.0).chain(DRAWN.iter().map(|cell| cell.0)).enumerate() {
            cx.world.spawn((
                Transform::IDENTITY,
                Shape::area(cell(index), Color::BLACK.faded(0.5)).layer(Layer::Background).z(1),
            ));
            cx.world.spawn((
                Transform::at(cell(index).min + 3.0),
                Text::new(caption).font("ui/pixel.ttf").size(8.0).color(Color::hex(0x90a0c0)),
            ));
        }
        SPAWNED.iter().enumerate().try_for_each(|(index, (_, spawn))| spawn(cx, middle(index)))
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, spin) in cx.world.query::<(&mut Transform, &Spin)>() {
            transform.rotation += spin.0 * cx.time.dt();
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw_world();
        // Four different corners show a picture that is mirrored or upside down.
        for (corner, color) in
            [(Vec2::ZERO, Color::RED), (Vec2::X, Color::GREEN), (Vec2::Y, Color::BLUE), (Vec2::ONE, Color::YELLOW)]
        {
            canvas.draw(&Shape::rect(Vec2::splat(12.0), color).layer(Layer::Hud), corner * canvas.size());
        }
        DRAWN.iter().zip(SPAWNED.len()..).for_each(|((_, draw), index)| draw(canvas, middle(index)));
    }
}
