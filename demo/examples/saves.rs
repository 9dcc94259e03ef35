//! Counts how often it has been started, in a save.

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Visits;

impl Scene for Visits {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut data = cx.saves.load("progress")?.unwrap_or_default();
        let visits: u32 = data.get_or("visits", 0) + 1;
        cx.saves.store("progress", data.set("visits", visits))?;
        cx.world.spawn((Transform::at(cx.screen.center()), Text::new(format!("This is visit {visits}")).centered()));
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("phosphor2d saves example", 640, 360).window_size(1280, 720), Visits)),
        phosphor2d_demo::BACKENDS,
    )
}
