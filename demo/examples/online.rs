//! `two_players`, online: run one with `--host 7777`, and another with `--join 7777`.

use phosphor2d::prelude::*;
use phosphor2d::{Device, TouchControl};
use phosphor2d_netplay::Netplay;

#[derive(Clone, Debug)]
struct Player(usize);

#[derive(Clone, Debug)]
struct Arena;

impl Scene for Arena {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_stick("x", PadAxis::LeftX).bind_stick("y", PadAxis::LeftY).bind("puff", PadButton::South);
        let first = cx.input.assign(0, [Device::Keyboard, Device::Pad(0), Device::Touch]);
        first.bind_axis("x", Key::A, Key::D).bind_axis("y", Key::W, Key::S).bind("puff", Key::Space);
        let second = cx.input.assign(1, [Device::Keyboard, Device::Pad(1)]);
        second.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down).bind("puff", Key::Enter);

        cx.world.spawn((TouchControl::stick("x", "y", vec2(70.0, -70.0), 44.0),));
        cx.world.spawn((TouchControl::button("puff", vec2(-60.0, -60.0), 32.0),));
        cx.world.spawn((Player(0), Transform::xy(220.0, 180.0), Shape::circle(16.0, Color::CYAN)));
        cx.world.spawn((Player(1), Transform::xy(420.0, 180.0), Shape::circle(16.0, Color::ORANGE)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (&Player(number), mut transform) in cx.world.query::<(&Player, &mut Transform)>() {
            let input = cx.input.player_mut(number);
            transform.position += input.vector("x", "y") * 200.0 * cx.time.dt();
            if input.pressed("puff") {
                input.rumble(0.6, 0.15);
                cx.particles.burst(&Emitter::new(), transform.position, 20);
            }
        }
        Ok(())
    }
}

fn game(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new("Two players", 640, 360).window_size(1280, 720), Arena).with_plugin(Netplay::new(game)))
}

fn main() -> std::process::ExitCode {
    phosphor2d::Launcher::new().flags_of::<Netplay>().run(game, phosphor2d_demo::BACKENDS)
}
