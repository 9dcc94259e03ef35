//! A ball that slides along walls, picks up dots, and casts a ray at the pointer. The arrows move it.

use phosphor2d::collision::{ALL_LAYERS, QueryFilter};
use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Ball;

#[derive(Clone, Debug)]
struct Dot;

#[derive(Clone, Debug, Default)]
struct Maze {
    beam: [Vec2; 2],
}

impl Scene for Maze {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_axis("y", Key::Up, Key::Down);
        cx.world.spawn((Transform::xy(40.0, 40.0), Shape::circle(12.0, Color::CYAN), Collider::circle(12.0), Ball));
        for _ in 0..14 {
            let size = vec2(cx.rng.range(16.0..90.0), cx.rng.range(16.0..90.0));
            cx.world.spawn((
                Transform::at(cx.rng.point_in(cx.screen.grown(-60.0))),
                Shape::rect(size, Color::GRAY),
                Collider::rect(size),
            ));
            cx.world.spawn((
                Transform::at(cx.rng.point_in(cx.screen)),
                Shape::circle(4.0, Color::YELLOW),
                Collider::circle(4.0).sensor(),
                Dot,
            ));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for contact in cx.world.events::<ContactBegan>() {
            if let Some((_, dot)) = contact.between::<Ball, Dot>(cx.world) {
                cx.world.despawn(dot);
            }
        }
        let Some(ball) = cx.world.find::<Ball>() else { return Ok(()) };
        cx.collisions.move_and_slide(cx.world, ball, cx.input.vector("x", "y") * 200.0 * cx.time.dt());
        let from = cx.world.get::<Transform>(ball).map_or(Vec2::ZERO, |ball| ball.position);
        let to = cx.input.pointer();
        let hit = cx.collisions.ray(cx.world, from, to, QueryFilter::new(ALL_LAYERS).except(ball));
        self.beam = [from, hit.map_or(to, |hit| hit.point)];
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&Shape::line(self.beam[0], self.beam[1], 1.0, Color::RED), Vec2::ZERO);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Collision", 640, 360).window_size(1280, 720), Maze::default())),
        phosphor2d_demo::BACKENDS,
    )
}
