//! Each gamepad that is plugged in gets a circle of its own.

use phosphor2d::prelude::*;

const COLORS: [Color; 4] = [Color::RED, Color::GREEN, Color::CYAN, Color::YELLOW];

#[derive(Clone, Debug)]
struct Player(u8);

#[derive(Clone, Debug)]
struct Party;

impl Scene for Party {
    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        if let Event::PadConnected(pad) = event {
            cx.world.spawn((
                Transform::at(cx.screen.center()),
                Shape::circle(16.0, COLORS[usize::from(pad) % COLORS.len()]),
                Player(pad),
            ));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (entity, player, mut transform) in cx.world.query::<(Entity, &Player, &mut Transform)>() {
            let Some(pad) = cx.input.pad(player.0) else {
                cx.commands.despawn(entity);
                continue;
            };
            transform.position += vec2(pad.axis(PadAxis::LeftX), pad.axis(PadAxis::LeftY)) * 240.0 * cx.time.dt();
            transform.scale = Vec2::splat(if pad.held(PadButton::South) { 1.5 } else { 1.0 });
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        if canvas.world().is_empty() {
            canvas.draw(&Text::new("Plug in a gamepad").centered(), canvas.size() / 2.0);
        }
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Gamepads", 640, 360).window_size(1280, 720), Party)),
        phosphor2d_demo::BACKENDS,
    )
}
