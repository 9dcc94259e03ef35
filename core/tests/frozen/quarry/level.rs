//! A platform level: bodies, contacts, queries, parents, particles, animation and sound.

use phosphor2d::collision::{ColliderShape, Hit, QueryFilter};
use phosphor2d::prelude::*;

use super::gallery::Gallery;
use super::menus::Pause;
use super::witness;

const SOLID: u32 = 1;
const PICKUP: u32 = 2;
const GRAVITY: f32 = 700.0;

#[derive(Clone, Debug)]
struct Hero;

#[derive(Clone, Debug)]
struct Arm;

#[derive(Clone, Debug)]
struct Coin(i64);

#[derive(Clone, Debug)]
struct Slime;

/// It bounces by `move_and_slide`, until its time is up.
#[derive(Clone, Debug)]
struct Ball(Vec2, Timer);

#[derive(Clone, Debug)]
struct Lift(Tween<Vec2>);

#[derive(Clone, Debug)]
struct Collected(i64);

#[derive(Clone, Debug, Default)]
pub struct Level {
    hum: Option<Voice>,
}

impl Scene for Level {
    fn init(&mut self, cx: &mut Context) -> Result {
        let hills = ScrollingBackground::new("hills_far.png", vec2(-7.0, 0.0)).repeat(true, false).z(-1);
        cx.world.spawn((hills.parallax(vec2(0.3, 1.0)).at(vec2(0.0, 20.0)),));
        cx.world.spawn((Transform::IDENTITY, MapView::new("level.tmx"), MapColliders::new("level.tmx", "walls")));
        let map = cx.assets.map("level.tmx")?;
        for coin in map.objects_of_class("coin") {
            let spin = Animation::new(Clip::strip("coin.png", uvec2(12, 12), 0..6, 0.07));
            let worth = Coin(coin.properties.int("worth").unwrap_or(0).into());
            let sensor = Collider::circle(5.0).sensor().layer(PICKUP);
            cx.world.spawn((Transform::at(coin.position), spin.sprite(), spin, sensor, worth));
        }
        let boulder = (Transform::xy(330.0, 146.0), Shape::circle(14.0, Color::GRAY), Collider::circle(14.0));
        cx.world.spawn(boulder);
        let (size, path) = (vec2(30.0, 4.0), Tween::new(vec2(220.0, 110.0), vec2(260.0, 70.0), 1.7));
        let lift = Lift(path.ease(Ease::InOut).ping_pong());
        cx.world.spawn((Transform::IDENTITY, Shape::rect(size, Color::ORANGE), Collider::rect(size).one_way(), lift));

        let run = Animation::new(hero_clip(0..4));
        let feet = Collider::rect(vec2(10.0, 20.0)).offset(vec2(0.0, 2.0));
        let hero = cx.world.spawn((Hero, Transform::xy(40.0, 100.0), run.sprite().z(1), run, feet, Body::default()));
        let arm = cx.world.spawn_child(hero, (Arm, Transform::xy(0.0, -4.0).scaled(1.5)))?;
        let embers = Emitter::new().rate(40.0).aim(0.0, 0.6).colors(Color::YELLOW, Color::RED).sizes(2.0, 0.5);
        let torch = (Transform::xy(9.0, 0.0), Sprite::new("spark.png"), Collider::circle(2.0).sensor(), embers);
        cx.world.spawn_child(arm, torch)?;

        cx.world.spawn((Transform::xy(4.0, 2.0), Text::default().size(10.0), Score(0)));
        cx.world.spawn((Transform::xy(190.0, 2.0), Text::default().size(10.0), Lives::new(4)));
        cx.particles.set_capacity(300);
        cx.camera.follow(hero);
        cx.camera.bounds = Some(map.bounds());
        cx.camera.lag = 0.15;
        cx.sort_by_y(Layer::Game, true);
        self.hum = Some(cx.audio.play("hum.ogg").looping().volume(0.3).fade_in(0.5).voice());
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(steer).add(crawl).add(bounce).add(swing).add_every(50, drop_slime).add_every(35, throw_ball);
        schedule.add(touch).apply_deferred().add_every(3, count).add_every(7, look_around);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Escape) {
            cx.scenes.push(Pause);
        } else if cx.input.pressed(Key::Enter) {
            cx.scenes.fade(0.3).replace_all(Gallery::default());
        }
        cx.time.set_scale(if cx.input.held(Key::LeftShift) { 0.35 } else { 1.0 });
        Ok(())
    }

    fn suspend(&mut self, cx: &mut Context) -> Result {
        self.hum.inspect(|&hum| cx.audio.fade_volume(hum, 0.05, 0.2));
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context, outcome: Outcome) -> Result {
        witness(cx, outcome.get::<f64>());
        self.hum.inspect(|&hum| cx.audio.set_volume(hum, 0.3));
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::hex(0x30284c));
    }

    fn destroy(&mut self, cx: &mut Context) -> Result {
        self.hum.inspect(|&hum| cx.audio.fade_out(hum, 0.3));
        let mut progress = cx.saves.load("progress")?.unwrap_or_default();
        let best = cx.world.single::<Score>()?.0.max(progress.get_or("best", 0));
        cx.saves.store("progress", progress.set("best", best).set("seconds", cx.time.elapsed()))
    }
}

fn hero_clip(cells: std::ops::Range<u32>) -> Clip {
    Clip::strip("hero.png", uvec2(24, 24), cells, 0.09)
}

fn steer(cx: &mut Context) {
    for (mut body, mut sprite, mut animation) in
        cx.world.query::<(&mut Body, &mut Sprite, &mut Animation)>().with::<Hero>()
    {
        body.velocity.x = cx.input.axis("x") * 97.3;
        body.velocity.y += GRAVITY * cx.time.dt();
        body.dropping = cx.input.held(Key::Down);
        if body.slide().on_floor() && cx.input.pressed("jump") {
            body.velocity.y = -290.0;
            cx.audio.play("jump.wav").pitch(cx.rng.range(0.8..1.3)).pan(cx.input.axis("x") * 0.6);
        }
        sprite.flip_x = body.velocity.x < 0.0;
        animation.play(hero_clip(if body.velocity.x == 0.0 { 0..4 } else { 4..10 }));
    }
}

fn drop_slime(cx: &mut Context) -> Result {
    // Some start inside the ground, or inside each other.
    let at = cx.rng.point_in(Rect::new(24.0, 20.0, 460.0, 135.0));
    let shape = if cx.rng.chance(0.5) { Collider::circle(5.5) } else { Collider::rect(vec2(11.0, 9.0)) };
    let wobble = Animation::new(cx.assets.clip("slime.aseprite", "wobble")?);
    let body = Body::new(cx.rng.direction() * 43.0);
    cx.commands.spawn((Slime, Transform::at(at), wobble.sprite(), wobble, shape, body));
    Ok(())
}

fn crawl(cx: &mut Context) {
    for mut body in cx.world.query::<&mut Body>().with::<Slime>() {
        body.velocity.y += GRAVITY * cx.time.dt();
        if let Some(normal) = body.slide().wall_normal() {
            body.velocity.x = normal.x * cx.rng.range(20.0..60.0);
        }
    }
}

fn throw_ball(cx: &mut Context) -> Result {
    let from = cx.world.require::<Transform>(cx.world.entity::<Hero>()?)?.position - vec2(0.0, 20.0);
    let ball = Ball(cx.rng.direction() * cx.rng.range(80.0..900.0), Timer::once(2.5));
    let glow = Shape::circle(3.0, Color::CYAN.faded(0.7)).blend(Blend::Additive);
    cx.world.spawn((ball, Transform::at(from), glow, Collider::circle(3.0).mask(SOLID)));
    Ok(())
}

fn bounce(cx: &mut Context) -> Result {
    let balls: Vec<Entity> = cx.world.read::<Entity>().with::<Ball>().collect();
    for entity in balls {
        let velocity = cx.world.require::<Ball>(entity)?.0 + vec2(0.0, GRAVITY * cx.time.dt());
        let slide = cx.collisions.move_and_slide(cx.world, entity, velocity * cx.time.dt());
        witness(cx, slide);
        let mut ball = cx.world.require_mut::<Ball>(entity)?;
        ball.0 = slide.bounce(velocity);
        if ball.1.tick(cx.time.dt()) {
            cx.commands.despawn(entity);
        }
    }
    Ok(())
}

fn swing(cx: &mut Context) {
    for (mut transform, mut lift) in cx.world.query::<(&mut Transform, &mut Lift)>() {
        transform.position = lift.0.tick(cx.time.dt());
    }
    let aim = cx.camera.view().to_world(cx.input.pointer()) - cx.camera.center;
    for mut arm in cx.world.query::<&mut Transform>().with::<Arm>() {
        arm.rotation = math::lerp_angle(arm.rotation, Vec2::X.angle_to(aim + 0.5), 0.1) + 0.03;
    }
}

fn touch(cx: &mut Context) -> Result {
    for contact in cx.world.events::<ContactEnded>() {
        witness(cx, contact);
    }
    for contact in cx.world.events::<ContactBegan>() {
        witness(cx, contact);
        if let Some((_, coin)) = contact.between::<Hero, Coin>(cx.world) {
            cx.commands.send(Collected(cx.world.require::<Coin>(coin)?.0));
            cx.world.despawn(coin);
            let sparks = Emitter::new().texture("spark.png").blend(Blend::Additive).acceleration(vec2(0.0, 200.0));
            cx.particles.burst(&sparks.radius(3.0).sizes(7.0, 2.0), contact.point, 14);
        } else if let Some((_, slime)) = contact.between::<Hero, Slime>(cx.world) {
            cx.commands.despawn(slime);
            cx.audio.play("hit.wav").volume(0.7);
            cx.camera.shake(3.0, 0.25);
            cx.time.hit_stop(0.05);
            let mut lives = cx.world.single_mut::<Lives>()?;
            lives.current = (lives.current + 4) % 5;
        } else if let Some((_, slime)) = contact.between::<Ball, Slime>(cx.world) {
            cx.world.insert(slime, Material::new("wave").params([0.2, 0.3]));
        }
    }
    Ok(())
}

fn count(world: &mut World) -> Result {
    for Collected(worth) in world.events() {
        let mut score = world.single_mut::<Score>()?;
        score.0 = score.0 * 3 / 2 + worth;
    }
    Ok(())
}

/// Asks every kind of question of the collisions, the world and the camera.
fn look_around(cx: &mut Context) -> Result {
    let hero = cx.world.entity::<Hero>()?;
    let from = cx.world.require::<Transform>(hero)?.position;
    let (to, others) = (from + cx.rng.direction() * 150.0, QueryFilter::new(ALL_LAYERS).except(hero));
    let mut hits: Vec<Hit> = cx.collisions.ray_all(cx.world, from, to, others);
    hits.extend(cx.collisions.ray(cx.world, from, to, others.without_sensors().without_one_way()));
    hits.extend(cx.collisions.sweep(cx.world, ColliderShape::Circle(4.0), from, to, others));
    hits.extend(cx.collisions.sweep(cx.world, ColliderShape::Rect(vec2(6.0, 3.0)), from, to, others));
    hits.extend(cx.collisions.in_circle(cx.world, from, 30.0, ALL_LAYERS));
    hits.extend(cx.collisions.in_rect(cx.world, Rect::from_center(to, vec2(60.0, 40.0)), SOLID));
    hits.extend(cx.collisions.at_point(cx.world, to, ALL_LAYERS));
    for hit in hits {
        witness(cx, ((hit.entity, hit.part), hit.point, hit.normal, hit.distance));
    }
    witness(cx, cx.collisions.contacts().to_vec());
    witness(cx, cx.collisions.contacts_of(hero).collect::<Vec<_>>());
    witness(cx, cx.world.read::<Entity>().with::<Transform>().collect::<Vec<_>>());
    witness(cx, cx.world.read::<Entity>().changed::<Transform>().collect::<Vec<_>>());
    witness(cx, cx.world.read::<Entity>().added::<Collider>().collect::<Vec<_>>());
    witness(cx, (cx.camera.view().center, cx.screen_bounds(hero), cx.particles.len()));
    Ok(())
}
