//! A second test card: every kind of light, blend and material.

mod lights;
mod looks;

use phosphor2d::prelude::*;

use crate::palette::{NAVY, STEEL};
use crate::shaders;

const COLUMNS: usize = 7;
const CELL: Vec2 = vec2(90.0, 88.0);
const FIRST_CELL: Vec2 = vec2(5.0, 4.0);

/// The light card.
#[derive(Clone, Debug)]
pub struct LightCard;

/// What is left of a cell below its caption.
fn cell(index: usize) -> Rect {
    let corner = FIRST_CELL + CELL * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
    Rect::from_corner(corner + vec2(3.0, 12.0), vec2(84.0, 72.0))
}

impl Scene for LightCard {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all(["runner/sample.tmx", "shooter/cruiser.png", "ui/icon.png", "ui/pixel.ttf"])?;
        cx.assets.set_normal_map("runner/cave_wall.png", "runner/cave_wall_normals.png")?;
        cx.assets.set_normal_map("shooter/ship.png", "shooter/ship_normals.png")?;
        cx.assets.set_glow_map("runner/tiles.png", "runner/tiles_glow.png")?;
        // What a shader bends is filtered, or the last bit of a sine would choose between two texels.
        ["shooter/cruiser.png", "ui/icon.png"]
            .into_iter()
            .for_each(|name| _ = cx.assets.set_filter(name, Filter::Linear));
        shaders::add(cx.assets);

        let captions = lights::CELLS.iter().map(|cell| cell.0).chain(looks::CELLS.iter().map(|cell| cell.0));
        for (index, caption) in captions.enumerate() {
            let text = Text::new(caption).font("ui/pixel.ttf").size(8.0).color(STEEL);
            cx.world.spawn((Transform::at(cell(index).min - vec2(0.0, 10.0)), text));
            cx.world.spawn((Transform::IDENTITY, Shape::area(cell(index), NAVY).layer(Layer::Background)));
        }
        lights::spawn_stage(cx.world);
        for ((_, spawn), index) in looks::CELLS.iter().zip(lights::CELLS.len()..) {
            spawn(cx.world, cell(index).center());
        }
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(lights::turn);
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw_world();
        (0..lights::CELLS.len()).for_each(|index| lights::draw(canvas, index, cell(index)));
    }
}
