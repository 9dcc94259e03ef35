//! The level, with a seat for each player.

use phosphor2d::collision::{Character, Crowd, Outline, Platform, Pushable, StaticColliders};
use phosphor2d::map::{Terrain, Tileset};
use phosphor2d::prelude::*;
use phosphor2d::{
    Anchor, AnimationEvent, Device, Glow, Lifetime, Light, Occluder, SceneCopy, Sequence, Style, TouchControl, Unlit,
    Velocity,
};

use super::witness;

const SIZE: IVec2 = ivec2(30, 12);
const SOLID: u32 = 1;
const BAT: u32 = 2;

#[derive(serde::Deserialize)]
struct Tuning {
    speed: f32,
    jump: f32,
    gravity: f32,
    glow: Color,
}

#[derive(Clone, Debug)]
struct Hero(usize);

#[derive(Clone, Debug)]
pub struct Cliff {
    players: usize,
    moves: Vec<SceneCopy>,
    stroke: Vec<Vec2>,
}

impl Cliff {
    pub fn new(players: usize) -> Self {
        Self { players, moves: Vec::new(), stroke: Vec::new() }
    }
}

impl Scene for Cliff {
    fn init(&mut self, cx: &mut Context) -> Result {
        spawn_ground(cx)?;
        spawn_things(cx)?;
        cx.camera.pixel_art = self.players == 1;
        cx.camera.dead_zone = vec2(12.0, 20.0);
        cx.camera.look_ahead = vec2(0.2, 0.0);
        cx.camera.lag = 0.1;
        cx.split_screen(self.players);
        for player in 0..self.players {
            cx.input.assign(player, [Device::Keyboard, Device::Touch, Device::Pad(player as u8)]);
            let run = Animation::new(Clip::strip("hero.png", uvec2(24, 24), 4..10, 0.09).event(0, "step"));
            let body = (Collider::capsule(vec2(10.0, 20.0)), Body::default(), Character::new().step_height(4.0));
            let hero =
                cx.world.spawn((Hero(player), Transform::xy(40.0 + 150.0 * player as f32, 90.0), run.sprite(), run));
            cx.world.insert_bundle(hero, body);
            cx.world.insert_bundle(hero, (Light::cone(Color::WHITE, 90.0, 1.0).softness(2.0), Glow(0.6)));
            cx.seats[player].camera.follow(hero);
        }
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add(steer).add(hunt).add_late(listen);
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(before) = self.moves.pop_if(|_| cx.input.pressed("undo")) {
            cx.scenes.restore(&before);
        }
        for (Hero(player), at) in cx.world.read::<(&Hero, &Transform)>().to_vec() {
            if cx.input.player(player).pressed("dig") {
                self.moves.push(cx.copy_scene()?);
                let below = cx.map("cliff")?.cell_at(at.position + vec2(0.0, 16.0));
                cx.map_mut("cliff")?.erase("rock", below, &rock())?;
            }
            let (light, has_left) =
                (cx.world.light_at(cx.assets, at.position - vec2(20.0, 0.0)), cx.input.has_left(player));
            witness(cx, (light, has_left));
            cx.seats[player].ui().style(Style::column().anchor(Anchor::TopLeft).margin(4.0)).bar(light);
        }
        if !cx.input.taps().is_empty() {
            self.stroke.clear();
        }
        self.stroke.extend(cx.input.drags().iter().map(|drag| drag.to));
        witness(cx, self.stroke.len());
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        let sky = Shape::rect(canvas.size(), Color::hex(0x304080)).gradient(Color::hex(0xc07050), Vec2::Y);
        canvas.draw(&sky, canvas.size() / 2.0);
    }

    fn render(&self, canvas: &mut Canvas) {
        let stroke = Shape::polyline(self.stroke.iter().copied(), 2.0, Color::CYAN);
        canvas.draw(&stroke.smooth(true).layer(Layer::Hud), Vec2::ZERO);
    }
}

fn rock() -> Terrain {
    Terrain::sides("rock.png", 0)
}

fn spawn_ground(cx: &mut Context) -> Result {
    let tile = uvec2(16, 16);
    let tiles = Tileset::new(cx.assets, "rock.png", tile)?;
    let mut map = TileMap::new(SIZE.as_uvec2(), tile)?.with_tileset(tiles).with_layer("rock");
    for cell in (0..SIZE.element_product()).map(|index| ivec2(index % SIZE.x, index / SIZE.x)) {
        if cell.y >= 8 || cell.x % (SIZE.x - 1) == 0 || (cell.x == 17 && (2..6).contains(&cell.y)) {
            map.paint("rock", cell, &rock())?;
        }
    }
    cx.world.spawn((Transform::IDENTITY, MapView::new("cliff"), MapColliders::new("cliff", "rock"), Occluder::new()));
    let hill = [vec2(70.0, 128.0), vec2(105.0, 110.0), vec2(120.0, 114.0), vec2(150.0, 128.0)];
    let solid = StaticColliders::from_outlines([Outline::polygon(hill)]);
    cx.world.spawn((Transform::IDENTITY, Shape::polygon(hill, Color::GRAY).smooth(true), solid));
    cx.set_map("cliff", map)
}

fn spawn_things(cx: &mut Context) -> Result {
    let glow = cx.assets.load_data::<Tuning>("tuning.ron")?.glow;
    cx.world.spawn((Light::ambient(Color::hex(0x505070)), TouchControl::button("jump", vec2(-20.0, -20.0), 14.0)));
    let block = Sprite::new("tiles.png").source(Region::cell(5, 1, 16, 16));
    let body = (Collider::rect(Vec2::splat(16.0)), Body::new(vec2(0.0, 60.0)), Pushable(0.5));
    let cargo = cx.world.spawn((Transform::xy(215.0, 118.0), block, Occluder::new()));
    cx.world.insert_bundle(cargo, body);

    let deck = (Shape::rect(vec2(30.0, 4.0), Color::WHITE), Collider::rect(vec2(30.0, 4.0)).one_way());
    let lift = cx.world.spawn((Transform::xy(172.0, 126.0), deck.0, deck.1, Platform::default()));
    let up = Sequence::new().move_to(lift, vec2(172.0, 90.0), 0.8, Ease::InOut).wait(0.3);
    cx.world.spawn((up.move_to(lift, vec2(172.0, 126.0), 0.8, Ease::Sine).wait(0.6).looping(),));

    let crystal = Sprite::new("tiles.png").source(Region::cell(0, 2, 16, 16));
    let beacon = cx.world.spawn((Transform::xy(235.0, 70.0), crystal, Light::point(glow, 130.0).softness(3.0)));
    cx.audio.play("hum.ogg").looping().on(beacon).range(260.0);
    cx.world.spawn((Transform::xy(120.0, 152.0), Shape::radial(22.0, glow, Color::BLACK).blend(Blend::Screen)));
    cx.world.spawn((Transform::xy(100.0, 146.0), Shape::circle(14.0, Color::GREEN).blend(Blend::Multiply).z(2)));
    let coin = Sprite::new("coin.png").source(Region::cell(2, 0, 12, 12));
    cx.world.spawn((Transform::xy(85.0, 70.0), coin, Material::new("outline.glsl").with("color", Color::RED), Unlit));
    for _ in 0..24 {
        let at = cx.rng.point_in(Rect::new(300.0, 30.0, 60.0, 40.0));
        let round = Collider::circle(3.0).layer(BAT).mask(SOLID);
        cx.world.spawn((Transform::at(at), Shape::circle(3.0, Color::MAGENTA), round, Body::default(), Crowd::new()));
    }
    Ok(())
}

fn steer(cx: &mut Context) -> Result {
    let &Tuning { speed, jump, gravity, .. } = cx.assets.load_data("tuning.ron")?;
    for (&Hero(player), at, mut body) in cx.world.query::<(&Hero, &Transform, &mut Body)>() {
        let input = cx.input.player(player);
        body.velocity = vec2(input.axis("x") * speed, body.velocity.y + gravity * cx.time.dt());
        if body.slide().on_floor() && input.pressed("jump") {
            body.velocity.y = body.slide().floor_velocity().y - jump;
            cx.audio.play("jump.wav").at(at.position);
        }
        if input.pressed("fire") {
            let blade = Collider::polygon([vec2(-4.0, -2.0), vec2(5.0, 0.0), vec2(-4.0, 2.0)]).sensor();
            let look = Shape::line(vec2(-4.0, 0.0), vec2(5.0, 0.0), 2.0, Color::YELLOW);
            cx.commands.spawn((at.rotated(-0.2), look, blade, Velocity(vec2(150.0, -30.0)), Lifetime(0.7)));
        }
    }
    Ok(())
}

fn hunt(cx: &mut Context) -> Result {
    let heroes = cx.world.read::<&Transform>().with::<Hero>().map(|hero| hero.position - vec2(0.0, 34.0));
    let field = cx.map("cliff")?.walls("rock")?.field(heroes, 24);
    for (at, mut body) in cx.world.query::<(&Transform, &mut Body)>().with::<Crowd>() {
        body.velocity = field.direction(at.position) * 30.0;
    }
    Ok(())
}

fn listen(cx: &mut Context) {
    for step in cx.world.events::<AnimationEvent>() {
        witness(cx, (step.entity, step.name()));
        cx.audio.play("hit.wav").volume(0.2).on(step.entity).bus("steps");
    }
}
