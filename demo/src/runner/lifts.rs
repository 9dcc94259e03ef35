//! Platforms that go to and fro.

use phosphor2d::collision::Platform;
use phosphor2d::prelude::*;

use super::layers;
use super::tuning::{LIFT_SIZE, Tuning};

/// The three platform tiles of the tile set.
const DECK: Region = Region::new(64, 0, 48, 6);

/// The way that the middle of a lift's top edge goes.
#[derive(Clone, Debug)]
pub struct Lift {
    /// Where the hero gets on.
    pub from: Vec2,
    /// Where the hero gets off.
    pub to: Vec2,
    /// Whether it starts at `to`, and so meets another lift that is just as long.
    pub opposite: bool,
}

impl Lift {
    fn place(&self, tuning: &Tuning, seconds: f64) -> Vec2 {
        let ride = self.from.distance(self.to) / tuning.lift_speed;
        let leg = ride + tuning.lift_rest;
        let legs = seconds / f64::from(leg) + f64::from(u8::from(self.opposite));
        let progress = Ease::Sine.apply((legs.fract() as f32 * leg - tuning.lift_rest) / ride);
        self.from.lerp(self.to, if legs % 2.0 < 1.0 { progress } else { 1.0 - progress })
    }
}

pub(super) fn spawn(world: &mut World, tuning: &Tuning, lift: Lift) -> Entity {
    let look = Sprite::new("runner/tiles.png").source(DECK).origin(vec2(0.5, 0.0));
    let deck = Collider::rect(LIFT_SIZE).offset(vec2(0.0, LIFT_SIZE.y / 2.0)).one_way().layer(layers::GROUND);
    world.spawn((Transform::at(lift.place(tuning, 0.0)), look, deck, Platform::default(), lift))
}

pub(super) fn travel(cx: &mut Context) -> Result {
    let tuning = Tuning::of(cx)?;
    for (lift, mut transform) in cx.world.query::<(&Lift, &mut Transform)>() {
        transform.position = lift.place(&tuning, cx.time.elapsed());
    }
    Ok(())
}
