//! The boss: a hull with two turrets and a core.

use phosphor2d::prelude::*;

use super::combat::Health;
use super::enemies::{self, Kind};
use super::motion::position;
use super::shots::{self, EnemyShot};
use super::tuning::{BOSS_DEATH, BOSS_POST, BOSS_RELOAD, BOSS_SWAY, BOSS_SWAY_SPEED, CORE, TURRET};
use super::{blasts, layers, level, z};

const HULL_SIZE: UVec2 = uvec2(128, 144);
/// Where the parts sit, from the middle of the hull.
const CORE_PLACE: Vec2 = vec2(-20.0, 0.0);
const TURRET_PLACES: [Vec2; 2] = [vec2(-12.0, -48.0), vec2(-12.0, 48.0)];
const ARRIVAL_DISTANCE: f32 = 160.0;
const ARRIVAL_SECONDS: f32 = 3.5;

/// What the boss is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It flies in.
    Arriving,
    /// The turrets fire, and the core is shut.
    Turrets,
    /// With the turrets gone, the core opens and fires rings.
    Rings,
    /// At half health, the core fires a spiral, and darts join in.
    Spiral,
    /// It blows up.
    Dying,
}
state_hash!(enum Phase);

/// The boss's hull. Its parts are its children.
#[derive(Clone, Debug)]
pub struct Boss {
    /// What it is doing.
    pub phase: Phase,
    /// The seconds since that began.
    clock: f32,
    /// The angle of its sway, in radians.
    sway: f32,
    gun: Timer,
    volleys: u32,
}
state_hash!(Boss { phase, clock, sway, gun, volleys });

impl Boss {
    fn sway_speed(&self) -> f32 {
        match self.phase {
            Phase::Arriving | Phase::Dying => 0.0,
            Phase::Turrets | Phase::Rings => BOSS_SWAY_SPEED[0],
            Phase::Spiral => BOSS_SWAY_SPEED[1],
        }
    }

    /// How far down it will have moved in this many seconds.
    pub(super) fn drift(&self, seconds: f32) -> f32 {
        BOSS_SWAY * (math::sin(self.sway + self.sway_speed() * seconds) - math::sin(self.sway))
    }
}

/// A part of the boss. It can be harmed once it has [`Health`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// One of the two guns.
    Turret,
    /// The eye in the middle.
    Core,
}
state_hash!(enum Part);

fn solid(collider: Collider) -> Collider {
    collider.layer(layers::ENEMY).mask(layers::SHIP | layers::SHOT)
}

fn hull_frame(damaged: bool) -> Region {
    Region::cell(damaged.into(), 0, HULL_SIZE.x, HULL_SIZE.y)
}

fn core_clip(open: bool) -> Clip {
    Clip::strip("shooter/boss_core.png", uvec2(32, 32), if open { 2..6 } else { 0..2 }, if open { 0.1 } else { 0.4 })
}

pub(super) fn spawn(world: &mut World) -> Result {
    let boss = Boss { phase: Phase::Arriving, clock: 0.0, sway: 0.0, gun: Timer::default(), volleys: 0 };
    let hull = world.spawn((
        Transform::at(BOSS_POST + Vec2::X * ARRIVAL_DISTANCE),
        Sprite::new("shooter/boss_hull.png").source(hull_frame(false)).z(z::BOSS),
        solid(Collider::rect(vec2(56.0, 128.0)).offset(vec2(28.0, 0.0))),
        boss,
    ));
    let eye = Animation::new(core_clip(false));
    world.spawn_child(
        hull,
        (Transform::at(CORE_PLACE), eye.sprite().z(z::BOSS + 1), eye, solid(Collider::circle(17.0)), Part::Core),
    )?;
    for place in TURRET_PLACES {
        let sprite = Sprite::new("shooter/boss_turret.png").source(Region::cell(0, 0, 32, 24)).z(z::BOSS + 1);
        world
            .spawn_child(hull, (Transform::at(place), sprite, solid(Collider::rect(vec2(30.0, 26.0))), Part::Turret))?;
    }
    Ok(())
}

/// How much of the boss is left, from 0 to 1, while there is one.
pub(super) fn strength(world: &World) -> Option<f32> {
    let full = |part: &Part| if *part == Part::Core { CORE.0 } else { TURRET.0 };
    let left: u32 = world
        .read::<(&Part, Option<&Health>)>()
        .map(|(part, health)| health.map_or(full(part), |health| health.left))
        .sum();
    world.find::<Boss>().map(|_| left as f32 / (CORE.0 + 2 * TURRET.0) as f32)
}

fn parts(world: &World, wanted: Part) -> Vec<Entity> {
    world.read::<(Entity, &Part)>().filter(|(_, part)| **part == wanted).map(|(entity, _)| entity).collect()
}

fn health(world: &World, wanted: Part) -> u32 {
    world.read::<(&Part, &Health)>().filter(|(part, _)| **part == wanted).map(|(_, health)| health.left).sum()
}

pub(super) fn act(cx: &mut Context) {
    let Some((hull, boss, mut transform)) = cx.world.query::<(Entity, &mut Boss, &mut Transform)>().next() else {
        return;
    };
    let boss = boss.into_inner();
    let dt = cx.time.dt();
    boss.clock += dt;
    boss.sway += dt * boss.sway_speed();
    let away = if boss.phase == Phase::Arriving { 1.0 - Ease::Out.apply(boss.clock / ARRIVAL_SECONDS) } else { 0.0 };
    transform.position = BOSS_POST + vec2(ARRIVAL_DISTANCE * away, BOSS_SWAY * math::sin(boss.sway));
    let fires = boss.gun.tick(dt);
    boss.volleys += u32::from(fires);
    let Boss { phase, clock, volleys, gun, .. } = *boss;

    for (part, health, mut sprite) in cx.world.query::<(&Part, &Health, &mut Sprite)>() {
        if *part == Part::Turret {
            sprite.source =
                Some(Region::cell(if health.left == 0 { 2 } else { u32::from(gun.progress() > 0.8) }, 0, 32, 24));
        }
    }
    match phase {
        Phase::Arriving if clock >= ARRIVAL_SECONDS => enter(cx, hull, Phase::Turrets),
        Phase::Turrets if health(cx.world, Part::Turret) == 0 => enter(cx, hull, Phase::Rings),
        Phase::Rings if health(cx.world, Part::Core) <= CORE.0 / 2 => enter(cx, hull, Phase::Spiral),
        Phase::Spiral if health(cx.world, Part::Core) == 0 => enter(cx, hull, Phase::Dying),
        Phase::Dying if clock >= BOSS_DEATH => {
            blasts::explode(cx, position(cx.world, hull), 5.0);
            cx.camera.shake(10.0, 1.2);
            cx.world.despawn(hull);
            level::finish(cx, true);
        }
        _ if fires => attack(cx, hull, phase, volleys),
        _ => {}
    }
}

fn enter(cx: &mut Context, hull: Entity, phase: Phase) {
    let Some((mut boss, mut sprite)) = cx.world.query_one::<(&mut Boss, &mut Sprite)>(hull) else { return };
    let reload = match phase {
        Phase::Arriving | Phase::Turrets => BOSS_RELOAD[0],
        Phase::Rings => BOSS_RELOAD[1],
        Phase::Spiral | Phase::Dying => BOSS_RELOAD[2],
    };
    boss.phase = phase;
    boss.clock = 0.0;
    boss.gun = Timer::repeating(reload);
    sprite.source = Some(hull_frame(matches!(phase, Phase::Spiral | Phase::Dying)));
    match phase {
        Phase::Arriving => {}
        Phase::Turrets => parts(cx.world, Part::Turret)
            .into_iter()
            .for_each(|turret| _ = cx.world.insert(turret, Health::new(TURRET.0, TURRET.1))),
        Phase::Rings => {
            for core in parts(cx.world, Part::Core) {
                cx.world.insert_bundle(core, (Health::new(CORE.0, CORE.1), Animation::new(core_clip(true))));
            }
        }
        Phase::Spiral => blasts::explode(cx, position(cx.world, hull), 3.0),
        Phase::Dying => {
            cx.audio.fade_out_music(BOSS_DEATH);
            cx.world.read::<Entity>().with::<EnemyShot>().for_each(|shot| cx.commands.despawn(shot));
        }
    }
}

fn attack(cx: &mut Context, hull: Entity, phase: Phase, volleys: u32) {
    let middle = position(cx.world, hull);
    let core = middle + CORE_PLACE;
    match phase {
        Phase::Arriving => {}
        Phase::Turrets => {
            for turret in parts(cx.world, Part::Turret) {
                if cx.world.get::<Health>(turret).is_some_and(|health| health.left > 0) {
                    shots::fan(cx, position(cx.world, turret) - vec2(16.0, 0.0), 3 + 2 * (volleys % 2) as u8, 0.22);
                }
            }
        }
        Phase::Rings => {
            shots::ring(cx, core, 26, volleys as f32 * 0.37);
            shots::fan(cx, core, 1, 0.0);
        }
        Phase::Spiral => {
            shots::ring(cx, core, 4, volleys as f32 * 0.23);
            if volleys.is_multiple_of(16) {
                enemies::spawn(cx.world, Kind::Dart, vec2(660.0, cx.rng.range(40.0..320.0)), 0.0);
            }
        }
        Phase::Dying => {
            let at = cx.rng.point_in(Rect::from_center(middle, HULL_SIZE.as_vec2() * 0.8));
            blasts::explode(cx, at, 1.0 + (volleys % 3 / 2) as f32);
            cx.camera.shake(3.0, 0.3);
        }
    }
}
