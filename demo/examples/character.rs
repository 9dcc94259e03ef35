//! A character that runs, jumps, climbs slopes, pushes a crate and rides a lift. Use the arrows and Space.

use phosphor2d::collision::{Character, Outline, Platform, Pushable, StaticColliders};
use phosphor2d::prelude::*;

#[derive(Clone, Debug)]
struct Hero;

fn spawn_hero(cx: &mut Context) {
    cx.input.bind_axis("x", Key::Left, Key::Right).bind("jump", Key::Space);
    let size = vec2(10.0, 18.0);
    let rules = Character::new().step_height(4.0).corner_nudge(3.0);
    let look = Shape::rect(size, Color::CYAN);
    cx.world.spawn((Hero, Transform::xy(20.0, 130.0), look, Collider::rect(size), Body::default(), rules));
}

fn run_and_jump(cx: &mut Context) {
    for mut body in cx.world.query::<&mut Body>().with::<Hero>() {
        body.velocity.x = cx.input.axis("x") * 90.0;
        if body.slide().on_floor() && cx.input.pressed("jump") {
            body.velocity.y = -260.0;
        }
    }
}

fn fall(cx: &mut Context) {
    cx.world.query::<&mut Body>().for_each(|mut body| body.velocity.y += 900.0 * cx.time.dt());
}

// The rest is the level.

const GROUND: [(f32, f32); 12] = [
    (0.0, 0.0),
    (4.0, 160.0),
    (50.0, 160.0),
    (90.0, 130.0),
    (150.0, 130.0),
    (200.0, 160.0),
    (280.0, 160.0),
    (280.0, 70.0),
    (316.0, 70.0),
    (320.0, 0.0),
    (330.0, 190.0),
    (-10.0, 190.0),
];

#[derive(Clone, Debug)]
struct Hill;

impl Scene for Hill {
    fn init(&mut self, cx: &mut Context) -> Result {
        let ground = GROUND.map(Vec2::from);
        let solid = StaticColliders::from_outlines([Outline::polygon(ground)]);
        cx.world.spawn((Transform::IDENTITY, Shape::polygon(ground, Color::GRAY), solid));
        let deck = vec2(36.0, 4.0);
        let lift = Collider::rect(deck).one_way();
        cx.world.spawn((Transform::xy(262.0, 162.0), Shape::rect(deck, Color::YELLOW), lift, Platform::default()));
        let size = Vec2::splat(14.0);
        let look = Shape::rect(size, Color::RED);
        let cargo = cx.world.spawn((Transform::xy(120.0, 120.0), look, Collider::rect(size), Body::default()));
        cx.world.insert_bundle(cargo, (Character::new(), Pushable(0.6)));
        spawn_hero(cx);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(fall).add(run_and_jump).add(raise_lift);
    }
}

fn raise_lift(cx: &mut Context) {
    for mut lift in cx.world.query::<&mut Transform>().with::<Platform>() {
        lift.position.y = 117.0 + 45.0 * phosphor2d::math::cos(cx.time.elapsed() as f32);
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Character", 320, 180).window_size(1280, 720), Hill)),
        phosphor2d_demo::BACKENDS,
    )
}
