//! What the keys, the buttons and the touch screen do.

use phosphor2d::prelude::*;
use phosphor2d::{Bindings, Device, Input, TouchControl};

use crate::ui::Game;

const SAVE: &str = "controls";

/// Left, right, up, down and fire: for a pilot who has a keyboard, and for each of two who share one.
pub const OWN_KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
pub const SHARED_KEYS: [[Key; 5]; 2] =
    [[Key::A, Key::D, Key::W, Key::S, Key::Space], [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter]];

pub fn load(cx: &mut Context) {
    cx.window.set_text_input(false);
    bind_defaults(cx.input);
    let saved: Bindings = crate::saved(cx, SAVE).unwrap_or_default();
    cx.input.all_bindings_mut().merge(&saved);
}

/// Gives each of several pilots a gamepad, and a machine or half a keyboard.
pub fn seat(input: &mut Input, pilots: usize) {
    input.clear_players();
    let is_online = input.online_players().is_some();
    for pilot in (0..pilots).filter(|_| pilots > 1) {
        let own = input.assign(pilot, [Device::Keyboard, Device::Pad(pilot as u8)]);
        // The saved bindings are the host's.
        if is_online && pilot == 0 {
            continue;
        }
        *own.all_bindings_mut() = Bindings::default();
        if is_online {
            bind_defaults(own);
            continue;
        }
        if let Some(&[left, right, up, down, fire]) = SHARED_KEYS.get(pilot) {
            own.bind_axis("x", left, right).bind_axis("y", up, down).bind("fire", fire);
        }
        bind_pad_axes(own).bind("fire", PadButton::South);
    }
}

/// A pilot's input. One who flies alone has all the devices.
pub fn of_pilot(input: &mut Input, pilot: usize) -> &mut Input {
    if input.players().len() > 0 { input.player_mut(pilot) } else { input }
}

pub fn reset(cx: &mut Context) -> Result {
    *cx.input.all_bindings_mut() = Bindings::default();
    bind_defaults(cx.input);
    cx.saves.store_value(SAVE, cx.input.all_bindings())
}

/// Follows up on the button that the player has just given to `control`, and saves it.
pub fn rebound(cx: &mut Context, control: &str) -> Result {
    let Some(button) = cx.input.any_pressed() else { return Ok(()) };
    let all = cx.input.all_bindings_mut();
    if control == "fire" {
        all.rebind("jump", button);
    }
    // The screen shows each control's first button. A clash with a further one could not be seen, so that gives way.
    for (other, _) in all.clashes(control) {
        let mut buttons = all.buttons(&other);
        let shown = buttons.iter().copied().find(|first| first.is_on_pad() == button.is_on_pad());
        buttons.retain(|&kept| kept != button || Some(kept) == shown);
        all.set(&other, buttons);
    }
    cx.saves.store_value(SAVE, all)
}

/// Puts a game's controls on the screen, once that is touched. The shooter needs few, since its ship follows a finger.
pub fn offer_touch(cx: &mut Context, game: Game) {
    if cx.input.device() != Device::Touch || cx.world.count::<TouchControl>() > 0 {
        return;
    }
    cx.world.spawn((TouchControl::button("pause", vec2(-26.0, 54.0), 17.0).label("II"),));
    if matches!(game, Game::Runner | Game::Horde) {
        cx.world.spawn((TouchControl::stick("x", "y", vec2(72.0, -68.0), 46.0),));
    }
    if game == Game::Runner {
        cx.world.spawn((TouchControl::button("jump", vec2(-68.0, -68.0), 38.0).label("^"),));
    }
}

fn bind_defaults(input: &mut Input) {
    input.bind_axis("x", Key::Left, Key::Right).bind_axis("x", Key::A, Key::D);
    input.bind_axis("y", Key::Up, Key::Down).bind_axis("y", Key::W, Key::S);
    bind_pad_axes(input);
    input.bind("fire", Key::Space).bind("fire", PadButton::South).bind("fire", MouseButton::Left);
    input.bind("jump", Key::Space).bind("jump", Key::Up).bind("jump", Key::W).bind("jump", PadButton::South);
    input
        .bind("pause", Key::Escape)
        .bind("pause", Key::P)
        .bind("pause", PadButton::Start)
        .bind("pause", MouseButton::Right);
}

fn bind_pad_axes(input: &mut Input) -> &mut Input {
    input.bind_axis("x", PadButton::Left, PadButton::Right).bind_stick("x", PadAxis::LeftX);
    input.bind_axis("y", PadButton::Up, PadButton::Down).bind_stick("y", PadAxis::LeftY)
}
