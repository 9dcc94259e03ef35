//! Pads that throw the hero high.

use phosphor2d::Sequence;
use phosphor2d::prelude::*;

use super::layers;
use super::touches::Thing;

fn frames(frames: std::ops::Range<u32>) -> Clip {
    Clip::strip("runner/spring.png", uvec2(16, 16), frames, 0.09)
}

pub(super) fn spawn(world: &mut World, at: Vec2) -> Entity {
    let pad = Collider::rect(vec2(10.0, 8.0)).offset(vec2(0.0, 4.0)).sensor().layer(layers::PRIZE).mask(layers::HERO);
    world.spawn((Transform::at(at), Animation::new(frames(0..1)).sprite(), pad, Thing::Spring))
}

/// Shows and sounds a throw.
pub(super) fn twang(cx: &mut Context, spring: Entity) {
    let settle = move |cx: &mut Context| _ = cx.world.insert(spring, Animation::new(frames(0..1)));
    cx.world.insert_bundle(spring, (Animation::new(frames(1..3)), Sequence::new().wait(0.17).call(settle)));
    cx.audio.play("sound/jump.wav").pitch(0.6);
}
