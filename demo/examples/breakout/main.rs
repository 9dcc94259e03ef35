//! Breakout, with its tests. The arrows or the pointer move the paddle, and Space serves.

#[cfg(test)]
mod tests;

use std::process::ExitCode;

use phosphor2d::prelude::*;

const FIELD: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const PADDLE_SIZE: Vec2 = vec2(72.0, 10.0);
const PADDLE_SPEED: f32 = 420.0;
const BALL_RADIUS: f32 = 5.0;
const BALL_SPEED: f32 = 260.0;
const BRICK_SIZE: Vec2 = vec2(48.0, 16.0);
const BRICK_COLUMNS: u8 = 12;
const ROW_COLORS: [Color; 5] = [Color::RED, Color::ORANGE, Color::YELLOW, Color::GREEN, Color::CYAN];

#[derive(Clone, Debug)]
struct Paddle;

#[derive(Clone, Debug)]
struct Brick;

/// It has no velocity while it waits on the paddle.
#[derive(Clone, Debug)]
struct Ball(Option<Vec2>);
state_hash!(Ball(velocity));

#[derive(Clone, Debug)]
struct Breakout;

impl Scene for Breakout {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("move", Key::Left, Key::Right).bind("serve", Key::Space).bind("serve", MouseButton::Left);
        cx.world.spawn((
            Transform::xy(320.0, 335.0),
            Shape::rect(PADDLE_SIZE, Color::WHITE),
            Collider::rect(PADDLE_SIZE),
            Paddle,
        ));
        cx.world.spawn((
            Transform::xy(320.0, 320.0),
            Shape::circle(BALL_RADIUS, Color::WHITE),
            Collider::circle(BALL_RADIUS),
            Ball(None),
        ));
        for beside in [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y] {
            cx.world.spawn((Transform::at(FIELD.center() + beside * FIELD.size()), Collider::rect(FIELD.size())));
        }
        for (color, row) in ROW_COLORS.into_iter().zip(0u8..) {
            for column in 0..BRICK_COLUMNS {
                let at = vec2(56.0, 70.0) + BRICK_SIZE * vec2(column.into(), row.into());
                cx.world.spawn((
                    Transform::at(at),
                    Shape::rect(BRICK_SIZE - 2.0, color),
                    Collider::rect(BRICK_SIZE),
                    Brick,
                ));
            }
        }
        cx.world.spawn((Transform::xy(12.0, 4.0), Text::default().size(18.0), Score(0)));
        cx.world.spawn((Transform::xy(540.0, 4.0), Text::default().size(18.0), Lives::new(3)));
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(move_paddle).add(move_ball).add(judge);
    }
}

fn move_paddle(cx: &mut Context) {
    for mut paddle in cx.world.query::<&mut Transform>().with::<Paddle>() {
        let by_keys = paddle.position.x + cx.input.axis("move") * PADDLE_SPEED * cx.time.dt();
        let wanted = if cx.input.pointer_motion() == Vec2::ZERO { by_keys } else { cx.input.pointer().x };
        paddle.position.x = wanted.clamp(PADDLE_SIZE.x / 2.0, FIELD.max.x - PADDLE_SIZE.x / 2.0);
    }
}

fn move_ball(cx: &mut Context) -> Result {
    let (ball, paddle) = (cx.world.entity::<Ball>()?, cx.world.entity::<Paddle>()?);
    let paddle_at = cx.world.require::<Transform>(paddle)?.position;
    let Ball(Some(mut velocity)) = *cx.world.require(ball)? else {
        cx.world.require_mut::<Transform>(ball)?.position = paddle_at - vec2(0.0, 15.0);
        let serve = cx.input.pressed("serve").then(|| vec2(cx.rng.range(-0.6..0.6), -1.0).normalize() * BALL_SPEED);
        cx.world.insert(ball, Ball(serve));
        return Ok(());
    };
    let slide = cx.collisions.move_and_slide(cx.world, ball, velocity * cx.time.dt());
    velocity = slide.bounce(velocity);
    for struck in [slide.floor(), slide.wall(), slide.ceiling()].into_iter().flatten() {
        if struck == paddle {
            let off_center = (cx.world.require::<Transform>(ball)?.position.x - paddle_at.x) / PADDLE_SIZE.x;
            velocity = vec2(off_center * 3.0, -1.0).normalize() * BALL_SPEED;
        } else if cx.world.has::<Brick>(struck) {
            let (at, color) =
                (cx.world.require::<Transform>(struck)?.position, cx.world.require::<Shape>(struck)?.color);
            cx.particles.burst(&Emitter::new().colors(color, color), at, 16);
            cx.world.despawn(struck);
            cx.world.query::<&mut Score>().for_each(|mut score| score.0 += 10);
        }
    }
    cx.world.insert(ball, Ball(Some(velocity)));
    Ok(())
}

fn judge(cx: &mut Context) -> Result {
    let ball = cx.world.entity::<Ball>()?;
    if cx.world.require::<Transform>(ball)?.position.y > FIELD.max.y + BALL_RADIUS {
        cx.world.require_mut::<Transform>(ball)?.teleport(FIELD.center());
        cx.world.insert(ball, Ball(None));
        cx.world.single_mut::<Lives>()?.current -= 1;
    }
    if cx.world.single::<Lives>()?.current == 0 {
        cx.scenes.push(Verdict("Game over"));
    } else if cx.world.count::<Brick>() == 0 {
        cx.scenes.push(Verdict("You win"));
    }
    Ok(())
}

#[derive(Clone, Debug)]
struct Verdict(&'static str);

impl Scene for Verdict {
    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed("serve") {
            cx.scenes.replace_all(Breakout);
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.draw(&Text::new(self.0).size(48.0).centered(), vec2(320.0, 220.0));
    }

    fn shows_below(&self) -> bool {
        true
    }
}

fn game(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new("Breakout", 640, 360).window_size(1280, 720), Breakout).hash_component::<Ball>())
}

fn main() -> ExitCode {
    phosphor2d::launch(game, phosphor2d_demo::BACKENDS)
}
