//! A player that runs to the right, and jumps at whatever is in the way.

use phosphor2d::prelude::*;

use super::hero::Hero;
use super::layers::{DANGER, GROUND};
use super::tuning::HERO_SIZE;

pub fn play(bot: &mut Bot) {
    let world = bot.world();
    let collisions = bot.collisions();
    let Some((transform, body)) = world.read::<(&Transform, &Body)>().with::<Hero>().next() else { return };
    let feet = transform.position + vec2(0.0, HERO_SIZE.y / 2.0);
    let finds = |from: Vec2, to: Vec2, layer: u32| collisions.ray(world, feet + from, feet + to, layer).is_some();
    let wall = finds(vec2(0.0, -4.0), vec2(24.0, -4.0), GROUND);
    let pit = !finds(vec2(4.0, -2.0), vec2(4.0, 80.0), GROUND);
    let ledge = !finds(vec2(4.0, -2.0), vec2(4.0, 8.0), GROUND);
    let danger =
        finds(vec2(0.0, -3.0), vec2(22.0, -3.0), DANGER) || (ledge && finds(vec2(0.0, 28.0), vec2(58.0, 28.0), DANGER));
    let takes_off = body.slide().on_floor() && (wall || pit || danger) && !bot.is_holding(Key::Space);
    bot.hold(Key::Right, true);
    bot.hold(Key::Space, takes_off || body.velocity.y < 0.0);
}
