//! Ledges that crumble under the hero, and come back.

use phosphor2d::Sequence;
use phosphor2d::prelude::*;

use super::hero::Hero;
use super::layers;
use super::tuning::Tuning;
use crate::palette::{ORANGE, RUST};

const SIZE: Vec2 = vec2(48.0, 6.0);
/// The point of the picture that is the middle of its top edge.
const TOP: Vec2 = vec2(0.5, 0.1);

/// A ledge. It has a `Sequence` from the hero's first step on it until it is back.
#[derive(Clone, Debug)]
pub struct Slab;

pub(super) fn spawn(world: &mut World, area: Rect) -> Entity {
    let look = Sprite::new("runner/slab.png").origin(TOP);
    world.spawn((Transform::xy(area.center().x, area.min.y), look, ledge(), Slab))
}

fn ledge() -> Collider {
    Collider::rect(SIZE).offset(vec2(0.0, SIZE.y / 2.0)).one_way().layer(layers::GROUND)
}

pub(super) fn give_way(cx: &mut Context) -> Result {
    let floor = cx.world.read::<&Body>().with::<Hero>().find_map(|body| body.slide().floor());
    let Some(slab) = floor.filter(|&floor| cx.world.has::<Slab>(floor) && !cx.world.has::<Sequence>(floor)) else {
        return Ok(());
    };
    let (bearing, gone) = Tuning::of(cx)?.slab_seconds;
    let crumbling = Sequence::new()
        .tween(Tween::new(0.0, 1.0, bearing), move |cx, strain| tremble(cx, slab, strain))
        .call(move |cx| crumble(cx, slab))
        .wait(gone)
        .call(move |cx| {
            cx.world.remove::<Hidden>(slab);
            cx.world.insert(slab, ledge());
        });
    cx.world.insert(slab, crumbling);
    cx.audio.play("sound/hit.wav").pitch(0.5);
    Ok(())
}

fn tremble(cx: &mut Context, slab: Entity, strain: f32) -> Result {
    cx.world.require_mut::<Sprite>(slab)?.origin =
        TOP + Vec2::X * 0.03 * math::sin(strain * 14.0 * std::f32::consts::PI);
    Ok(())
}

fn crumble(cx: &mut Context, slab: Entity) -> Result {
    cx.world.remove::<Collider>(slab);
    cx.world.insert(slab, Hidden);
    let at = cx.world.require::<Transform>(slab)?.position;
    let rubble = Emitter::new().speed(5.0..=30.0).radius(4.0).acceleration(Vec2::Y * 400.0).sizes(4.0, 2.0);
    for x in [-16.0, 0.0, 16.0] {
        cx.particles.burst(&rubble.clone().colors(ORANGE, RUST), at + vec2(x, 3.0), 6);
    }
    cx.audio.play("sound/explode.wav").volume(0.3).pitch(0.7).at(at);
    Ok(())
}
