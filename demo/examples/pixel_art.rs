//! A slow camera over pixel art. Space turns the pixel grid off and on, and the arrows move the second coin.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Drift;

#[derive(Clone, Debug)]
struct Steered;

impl Scene for Drift {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        cx.assets.load_all(["runner/level.tmx", "runner/coin.png"])?;
        cx.world.spawn((Transform::IDENTITY, MapView::new("runner/level.tmx")));
        let coin = Sprite::new("runner/coin.png").source(Region::cell(0, 0, 12, 12));
        let still = cx.world.spawn((Transform::xy(200.4, 260.3), coin));
        let steered = cx.world.spawn((Transform::xy(240.0, 250.0), coin, Steered));
        cx.camera.follow_all([still, steered]);
        cx.camera.framing = Some(24.0);
        cx.camera.lag = 0.6;
        cx.camera.pixel_art = true;
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.camera.pixel_art ^= cx.input.pressed(Key::Space);
        for mut coin in cx.world.query::<&mut Transform>().with::<Steered>() {
            coin.position += cx.input.vector("x", "y") * 60.0 * cx.time.dt();
            coin.rotation += cx.time.dt();
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Pixel art", 320, 180).window_size(1280, 720), Drift)),
        phosphor2d_demo::BACKENDS,
    )
}
