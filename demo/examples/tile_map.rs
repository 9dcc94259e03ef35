//! A Tiled map with a minimap. The arrows move the camera; save the map in Tiled and it is reloaded.

use phosphor2d::prelude::*;

const MAP: &str = "runner/level.tmx";

#[derive(Clone, Debug)]
struct Tour;

impl Scene for Tour {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        cx.assets.load(MAP)?;
        let map = cx.assets.map(MAP)?;
        cx.world.spawn((Transform::IDENTITY, MapView::new(MAP)));
        for coin in map.objects_of_class("coin") {
            cx.world.spawn((Transform::at(coin.bounds.center()), Shape::circle(4.0, Color::YELLOW)));
        }
        cx.camera.zoom = 2.0;
        cx.camera.bounds = Some(map.bounds());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.camera.center += cx.input.vector("x", "y") * 300.0 * cx.time.dt();
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x262552));
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw_world();
        let middle = vec2(canvas.camera().visible().center().x.max(1800.0), 192.0);
        canvas.set_view(View::new(middle, vec2(3600.0, 384.0), Rect::new(20.0, 8.0, 600.0, 64.0)));
        canvas.fill(Color::BLACK.faded(0.6));
        canvas.draw_world();
        canvas.draw(&Shape::area(canvas.camera().visible(), Color::WHITE).outline(4.0), Vec2::ZERO);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Tile map", 640, 360).window_size(1280, 720), Tour)),
        phosphor2d_demo::BACKENDS,
    )
}
