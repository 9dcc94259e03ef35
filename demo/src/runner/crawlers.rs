//! Creatures that walk to and fro.

use phosphor2d::prelude::*;

use super::layers;
use super::touches::Thing;
use super::tuning::Tuning;

const SIZE: UVec2 = uvec2(20, 14);

/// Where a crawler walks, and which way it is going.
#[derive(Clone, Debug)]
pub struct Crawler {
    beat: Rect,
    /// -1 for left and 1 for right.
    pub heading: f32,
}
state_hash!(Crawler { beat, heading });

/// Spawns a crawler that walks along the bottom of `area`.
pub(super) fn spawn(world: &mut World, area: Rect) -> Entity {
    let look = Animation::new(Clip::strip("runner/crawler.png", SIZE, 0..4, 0.14));
    let collider =
        Collider::rect(vec2(14.0, 10.0)).offset(vec2(0.0, 2.0)).sensor().layer(layers::DANGER).mask(layers::HERO);
    let at = vec2(area.center().x, area.max.y - SIZE.y as f32 / 2.0);
    world.spawn((
        Transform::at(at),
        look.sprite(),
        look,
        collider,
        Crawler { beat: area, heading: -1.0 },
        Thing::Crawler,
    ))
}

pub(super) fn patrol(cx: &mut Context) -> Result {
    let tuning = Tuning::of(cx)?;
    for (mut crawler, mut transform, mut sprite) in cx.world.query::<(&mut Crawler, &mut Transform, &mut Sprite)>() {
        transform.position.x += crawler.heading * tuning.crawl_speed * cx.time.dt();
        if !(crawler.beat.min.x..crawler.beat.max.x).contains(&transform.position.x) {
            crawler.heading = (crawler.beat.center().x - transform.position.x).signum();
        }
        sprite.flip_x = crawler.heading > 0.0;
    }
    Ok(())
}
