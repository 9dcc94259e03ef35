//! A torch with shadows in a Tiled level. It follows the pointer.

use phosphor2d::prelude::*;
use phosphor2d::{Light, Occluder};

const MAP: &str = "runner/cave.tmx";

#[derive(Clone, Debug)]
struct Cave;

impl Scene for Cave {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load(MAP)?;
        cx.world.spawn((
            Transform::IDENTITY,
            MapView::new(MAP),
            MapColliders::new(MAP, "ground").outlines(),
            Occluder::new(),
        ));
        cx.world.spawn((Light::ambient(Color::hex(0x202040)),));
        cx.world.spawn((Transform::xy(200.0, 110.0), Light::point(Color::ORANGE, 220.0).intensity(2.0).softness(3.0)));
        Ok(())
    }

    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        if let Event::PointerMoved(place) = event {
            cx.world.query::<&mut Transform>().with::<Light>().for_each(|mut torch| torch.position = place);
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::GRAY);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Torch", 448, 252).window_size(1280, 720), Cave)),
        phosphor2d_demo::BACKENDS,
    )
}
