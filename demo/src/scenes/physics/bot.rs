//! A player that picks one thing after another, and throws it at the stack.

use phosphor2d::prelude::*;
use phosphor2d_physics::RigidBody;

/// The ticks from one throw to the next, and how many of them it holds on.
const TURN: u64 = 120;
const HOLD: u64 = 70;

pub fn play(bot: &mut Bot) {
    let (turn, tick) = (bot.tick() / TURN, bot.tick() % TURN);
    if tick == 1 {
        let things: Vec<&Transform> = bot.world().read::<&Transform>().with::<RigidBody>().collect();
        bot.move_pointer(things[turn as usize * 7 % things.len()].position);
    } else if (2..HOLD).contains(&tick) {
        let swing = tick.saturating_sub(HOLD - 20) as f32 / 20.0;
        bot.move_pointer(vec2(250.0, 110.0).lerp(vec2(480.0, 150.0), swing));
    }
    bot.hold(MouseButton::Left, (1..HOLD).contains(&tick));
}
