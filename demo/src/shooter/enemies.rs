//! The five kinds of enemy, and how each moves.

use phosphor2d::prelude::*;

use super::combat::{self, Health};
use super::level::Progress;
use super::motion::Velocity;
use super::tuning::{self, DART_WARNING, DRONE_WAVE, GUNNER_POST, MINE_TRIGGER, Stats};
use super::{layers, ship, shots, z};
use crate::SCREEN;

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Flies in a wave.
    Drone,
    /// Creeps in, then dives at the ship.
    Dart,
    /// Takes up a post, and shoots at the ship.
    Gunner,
    /// Drifts, and bursts into a ring of shots.
    Mine,
    /// Slow and armoured, with a fan of shots.
    Cruiser,
}
state_hash!(enum Kind);

/// An enemy's kind, and where it is in its routine.
#[derive(Clone, Debug)]
pub struct Enemy {
    /// Its kind.
    pub kind: Kind,
    /// The seconds since it set off. While this is negative, it waits off the screen.
    age: f32,
    gun: Timer,
}
state_hash!(Enemy { kind, age, gun });

/// Spawns an enemy that sets off after `delay` seconds.
pub fn spawn(world: &mut World, kind: Kind, at: Vec2, delay: f32) -> Entity {
    let (image, size) = match kind {
        Kind::Drone => ("shooter/drone.png", uvec2(20, 20)),
        Kind::Dart => ("shooter/dart.png", uvec2(24, 14)),
        Kind::Gunner => ("shooter/gunner.png", uvec2(28, 28)),
        Kind::Mine => ("shooter/mine.png", uvec2(22, 22)),
        Kind::Cruiser => ("shooter/cruiser.png", uvec2(56, 36)),
    };
    let Stats { health, points, reload, .. } = tuning::stats(kind);
    let look = Animation::new(Clip::strip(image, size, 0..4, 0.1));
    let collider = Collider::rect(size.as_vec2() * 0.8).layer(layers::ENEMY).mask(layers::SHIP | layers::SHOT);
    let enemy = Enemy { kind, age: -delay, gun: Timer::repeating(reload) };
    world.spawn((
        Transform::at(at),
        look.sprite().z(z::ENEMY),
        look,
        collider,
        Velocity(Vec2::ZERO),
        Health::new(health, points),
        enemy,
    ))
}

pub(super) fn act(cx: &mut Context) {
    let pace = cx.world.resource::<Progress>().pace;
    let dt = cx.time.dt() * pace;
    let ships = ship::all(cx.world);
    let mut attackers: Vec<(Entity, Kind, Vec2)> = Vec::new();
    for (entity, mut enemy, mut transform, mut velocity) in
        cx.world.query::<(Entity, &mut Enemy, &mut Transform, &mut Velocity)>()
    {
        enemy.age += dt;
        if enemy.age < 0.0 {
            continue;
        }
        let at = transform.position;
        let target = ship::nearest(&ships, at).unwrap_or(vec2(-100.0, SCREEN.center().y));
        let age = enemy.age;
        let speed = tuning::stats(enemy.kind).speed;
        velocity.0 = match enemy.kind {
            Kind::Drone => vec2(-speed, DRONE_WAVE.0 * DRONE_WAVE.1 * math::cos(age * DRONE_WAVE.1)) * pace,
            Kind::Dart if age < DART_WARNING => {
                transform.rotation = (at - target).to_angle();
                vec2(-speed * 0.3, 0.0) * pace
            }
            Kind::Dart => -Vec2::from_angle(transform.rotation) * speed * pace,
            Kind::Gunner if age < GUNNER_POST.1 => {
                vec2((GUNNER_POST.0 - at.x).max(-speed), 18.0 * math::sin(age * 1.5)) * pace
            }
            Kind::Gunner => vec2(-speed * 1.5, 0.0) * pace,
            Kind::Mine => vec2(-speed, (target.y - at.y).clamp(-10.0, 10.0)) * pace,
            Kind::Cruiser => vec2(-speed, 0.0) * pace,
        };
        let attacks = match enemy.kind {
            Kind::Gunner | Kind::Cruiser => SCREEN.contains(at) && at.x > target.x && enemy.gun.tick(dt),
            Kind::Mine => at.distance(target) < MINE_TRIGGER,
            Kind::Drone | Kind::Dart => false,
        };
        if attacks {
            attackers.push((entity, enemy.kind, at));
        }
    }
    for (entity, kind, at) in attackers {
        match kind {
            Kind::Mine => combat::blow_up(cx, entity),
            Kind::Cruiser => shots::fan(cx, at - vec2(26.0, 0.0), 5, 0.28),
            _ => shots::fan(cx, at - vec2(12.0, 0.0), 1, 0.0),
        }
    }
}
