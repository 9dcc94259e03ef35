//! A line of dialogue with colours and an icon, typed out. Space shows all of it.

use phosphor2d::prelude::*;

const LINE: &str = "Well met, [color=cyan]{name}[/]. Bring me [color=#ffc145][size=34]three[/] coins[/] \
                    [icon=runner/coin.png 0 0 12 12] and the [font=ui/pixel.ttf]GATE[/] will open.";

#[derive(Clone, Debug)]
struct Dialogue;

impl Scene for Dialogue {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load_all(["runner/coin.png", "ui/pixel.ttf"])?;
        let line = Text::new(LINE).markup().fill("name", "[Ada]").wrap(440.0).reveal(0);
        let line = line.outline(1.5, Color::BLACK).shadow(vec2(2.0, 3.0), Color::BLACK.faded(0.5));
        cx.world.spawn((Transform::xy(100.0, 130.0), line));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let mut line = cx.world.single_mut::<Text>()?;
        line.reveal = line.reveal.filter(|_| !cx.input.pressed(Key::Space)).map(|_| cx.time.tick() as usize / 2);
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x3a5fa8));
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Rich text", 640, 360).window_size(1280, 720), Dialogue)),
        phosphor2d_demo::BACKENDS,
    )
}
