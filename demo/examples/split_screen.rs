//! Two players walk apart, each with a camera and a bag: W, A, S, D, E and Q; the arrows, Enter and the full stop.

use phosphor2d::prelude::*;
use phosphor2d::{Anchor, Device, Style};

const KEYS: [[Key; 6]; 2] = [
    [Key::A, Key::D, Key::W, Key::S, Key::E, Key::Q],
    [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter, Key::Period],
];

#[derive(Clone, Debug)]
struct Hero {
    player: usize,
    has_bag_open: bool,
}

#[derive(Clone, Debug)]
struct Meadow;

impl Scene for Meadow {
    fn init(&mut self, cx: &mut Context) -> Result {
        for _ in 0..200 {
            let at = cx.rng.point_in(Rect::new(-600.0, -600.0, 1200.0, 1200.0));
            cx.world.spawn((Transform::at(at), Shape::circle(6.0, Color::GREEN)));
        }
        cx.camera.lag = 0.2;
        cx.split_screen(2);
        for (player, [left, right, up, down, choose, bag]) in KEYS.into_iter().enumerate() {
            let own = cx.input.assign(player, [Device::Keyboard]);
            own.bind_axis("x", left, right).bind_axis("y", up, down).bind("use", choose).bind("bag", bag);
            let hero = Hero { player, has_bag_open: false };
            let hero =
                cx.world.spawn((hero, Transform::xy(player as f32 * 60.0, 0.0), Shape::circle(12.0, Color::WHITE)));
            cx.seats[player].camera.follow(hero);
            cx.seats[player].ui().set_controls("x", "y", "use", "bag");
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut hero, mut transform, mut look) in cx.world.query::<(&mut Hero, &mut Transform, &mut Shape)>() {
            let input = cx.input.player(hero.player);
            hero.has_bag_open ^= input.pressed("bag");
            if !hero.has_bag_open {
                transform.position += input.vector("x", "y") * 3.0;
                continue;
            }
            let mut ui = cx.seats[hero.player].ui();
            ui.panel(Style::column().anchor(Anchor::Bottom).margin(12.0));
            for (name, color) in [("Red cloak", Color::RED), ("Blue cloak", Color::BLUE)] {
                if ui.button(name) {
                    look.color = color;
                }
            }
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&Shape::area(canvas.camera().viewport, Color::GRAY).outline(1.0).layer(Layer::Hud), Vec2::ZERO);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(|_| Ok(Engine::new(Config::new("Split screen", 640, 360), Meadow)), phosphor2d_demo::BACKENDS)
}
