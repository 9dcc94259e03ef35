//! The players' ships.

use std::f32::consts::PI;

use phosphor2d::Unlit;
use phosphor2d::prelude::*;

use super::motion::position;
use super::tuning::{MERCY, RELOAD, SHIP_AREA, SHIP_RADIUS, SHIP_SPEED, SHIP_START, SPREAD_ANGLE};
use super::{blasts, layers, level, shots, z};
use crate::controls;
use crate::palette::{CYAN, GOLD, LIME, PINK, TEAL, WHITE};
use crate::ui::tally;

/// The most ships that there can be.
pub const MAX_PILOTS: usize = 4;
/// What each pilot's hull is tinted with.
pub(super) const TINTS: [Color; MAX_PILOTS] = [Color::WHITE, GOLD, LIME, PINK];
/// How far apart the ships start.
const GAP: f32 = 56.0;

/// A ship's weapons and defences.
#[derive(Clone, Debug, Default)]
pub struct Ship {
    /// The player who flies it.
    pub pilot: usize,
    /// Runs while the spread power-up lasts.
    pub spread: Timer,
    /// Runs while the rapid power-up lasts.
    pub rapid: Timer,
    /// Runs while the ship cannot be hurt.
    pub mercy: Timer,
    /// Whether a shield will take the next hit.
    pub shielded: bool,
    reload: Timer,
}
state_hash!(Ship { spread, rapid, mercy, shielded, reload, .. });

/// Marks what looks like the ship, on the title too.
#[derive(Clone, Debug)]
pub(crate) struct Hull;

/// Shows this ship's shield.
#[derive(Clone, Debug)]
struct ShieldRing(Entity);

/// The sheet's frames are level, banking up and banking down.
fn frame(column: u32) -> Region {
    Region::cell(column, 0, 32, 20)
}

/// The ship's looks: its hull, flame and exhaust.
pub(crate) fn spawn_hull(world: &mut World, at: Vec2) -> Result<Entity> {
    let hull = world.spawn((Transform::at(at), Sprite::new("shooter/ship.png").source(frame(0)).z(z::SHIP), Hull));
    let flame = Animation::new(Clip::strip("shooter/flame.png", uvec2(16, 8), 0..4, 0.05));
    let exhaust = Emitter::new()
        .rate(50.0)
        .aim(PI, 0.25)
        .speed(70.0..=130.0)
        .lifetime(0.25..=0.5)
        .sizes(2.5, 1.0)
        .colors(CYAN, TEAL);
    world.spawn_child(
        hull,
        (Transform::xy(-24.0, 0.0), flame.sprite().z(z::SHIP), flame, exhaust.blend(Blend::Additive), Unlit),
    )?;
    Ok(hull)
}

pub(super) fn spawn(world: &mut World, pilot: usize, pilots: usize) -> Result {
    let ship = spawn_hull(world, SHIP_START + Vec2::Y * GAP * (pilot as f32 - (pilots - 1) as f32 / 2.0))?;
    world.insert_bundle(ship, (Ship { pilot, ..Ship::default() }, Collider::circle(SHIP_RADIUS).layer(layers::SHIP)));
    let ring = Animation::new(Clip::strip("shooter/shield.png", uvec2(44, 44), 0..4, 0.08));
    world.spawn_child(
        ship,
        (Transform::IDENTITY, ring.sprite().z(z::SHIP + 1).visible(false), ring, ShieldRing(ship), Unlit),
    )?;
    Ok(())
}

/// Where each ship is.
pub(super) fn all(world: &World) -> Vec<Vec2> {
    world.read::<&Transform>().with::<Ship>().map(|ship| ship.position).collect()
}

/// The one of `ships` that is nearest to `point`.
pub(super) fn nearest(ships: &[Vec2], point: Vec2) -> Option<Vec2> {
    ships.iter().copied().min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
}

/// Takes away the ship of a player who has left the match.
pub(super) fn retire(cx: &mut Context) {
    let Some((entity, ship)) = cx.world.read::<(Entity, &Ship)>().find(|(_, ship)| cx.input.has_left(ship.pilot))
    else {
        return;
    };
    let pilot = format!("Pilot {}", ship.pilot + 1);
    cx.world.resource_mut::<level::Progress>().announce(pilot, "HAS LEFT");
    cx.world.despawn(entity);
}

pub(super) fn fly(cx: &mut Context) {
    let reach = SHIP_SPEED * cx.time.dt();
    let shares_the_pointer = cx.input.online_players().is_none();
    for (ship, mut transform, mut sprite) in cx.world.query::<(&Ship, &mut Transform, &mut Sprite)>() {
        let input = controls::of_pilot(cx.input, ship.pilot);
        let step = match input.held(MouseButton::Left) && (ship.pilot == 0 || !shares_the_pointer) {
            true => (input.pointer() - transform.position).clamp_length_max(reach),
            false => input.vector("x", "y") * reach,
        };
        transform.position = SHIP_AREA.clamp(transform.position + step);
        sprite.source = Some(frame(if step.y.abs() <= reach * 0.3 { 0 } else { 1 + u32::from(step.y > 0.0) }));
    }
}

pub(super) fn fire(cx: &mut Context) {
    let mut volleys: Vec<(Vec2, &[f32])> = Vec::new();
    for (transform, ship) in cx.world.query::<(&Transform, &mut Ship)>() {
        let Ship { pilot, spread, rapid, mercy, reload, .. } = ship.into_inner();
        for timer in [&mut *spread, &mut *rapid, mercy, &mut *reload] {
            timer.tick(cx.time.dt());
        }
        if controls::of_pilot(cx.input, *pilot).held("fire") && reload.finished() {
            *reload = Timer::once(RELOAD[usize::from(!rapid.finished())]);
            let angles: &[f32] = if spread.finished() { &[0.0] } else { &[-SPREAD_ANGLE, 0.0, SPREAD_ANGLE] };
            volleys.push((transform.position + vec2(16.0, 0.0), angles));
        }
    }
    for (muzzle, angles) in volleys {
        angles.iter().for_each(|&angle| shots::fire(cx.world, muzzle, angle));
        cx.audio.play("sound/shoot.wav");
    }
}

/// Costs the ship its shield or a life. Returns false if it cannot be hurt now.
pub(super) fn hurt(cx: &mut Context, entity: Entity) -> bool {
    let at = position(cx.world, entity);
    let game_is_decided = cx.world.resource::<level::Progress>().finale.is_some();
    let Some(mut ship) = cx.world.get_mut::<Ship>(entity).filter(|ship| ship.mercy.finished() && !game_is_decided)
    else {
        return false;
    };
    ship.mercy = Timer::once(MERCY);
    cx.audio.play("sound/hurt.wav");
    controls::of_pilot(cx.input, ship.pilot).rumble(0.7, 0.25);
    if std::mem::take(&mut ship.shielded) {
        cx.camera.shake(3.0, 0.25);
        blasts::sparks(cx, at, CYAN, 40);
        return true;
    }
    cx.time.hit_stop(0.15);
    cx.camera.shake(7.0, 0.5);
    blasts::explode(cx, at, 1.0);
    if tally::change_lives(cx.world, -1) == 0 {
        cx.world.despawn(entity);
        blasts::explode(cx, at, 2.0);
        level::finish(cx, false);
    }
    true
}

/// Makes a ship blink while it cannot be hurt, and shows its shield.
pub(super) fn show_state(world: &mut World) {
    const BLINKS_PER_SECOND: f32 = 8.0;
    let mut shielded: Vec<Entity> = Vec::new();
    for (entity, ship, mut sprite) in world.query::<(Entity, &Ship, &mut Sprite)>() {
        let dim = (ship.mercy.remaining() * BLINKS_PER_SECOND).fract() > 0.5;
        sprite.tint = TINTS[ship.pilot].faded(if dim { 0.3 } else { 1.0 });
        sprite.flash = WHITE.faded(if ship.mercy.progress() < 0.05 { 1.0 } else { 0.0 });
        shielded.extend(ship.shielded.then_some(entity));
    }
    for (ShieldRing(ship), mut ring) in world.query::<(&ShieldRing, &mut Sprite)>() {
        ring.visible = shielded.contains(ship);
    }
}
