//! A game that tells the web tests what it sees. It is built outside the workspace, as a user's would be.

use std::process::ExitCode;

use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Probe;

impl Scene for Probe {
    fn init(&mut self, cx: &mut Context) -> Result {
        log::info!("asset {}", String::from_utf8_lossy(&cx.assets.read("notes/50% #1.txt")?));
        let mut data = cx.saves.load("visits")?.unwrap_or_default();
        let visit: i64 = data.get_or("count", 0) + 1;
        data.set("count", visit);
        log::info!("visit {visit}");
        cx.saves.store("visits", &data)
    }

    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        log::info!("{event:?}");
        match event {
            Event::KeyDown(Key::F) => cx.window.set_fullscreen(true),
            Event::KeyDown(Key::W) => cx.window.set_fullscreen(false),
            Event::KeyDown(Key::T) => {
                cx.window.set_title("Renamed ☃");
                cx.window.set_icon(&Image::new(8, 8, Color::GREEN));
            }
            Event::KeyDown(Key::P) => panic!("the probe was told to"),
            _ => {}
        }
        Ok(())
    }
}

fn game(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new("Probe", 320, 180).keys_by_position(true), Probe))
}

fn main() -> ExitCode {
    phosphor2d::launch(game, &[&phosphor2d_miniquad::Miniquad])
}
