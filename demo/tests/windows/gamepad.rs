//! A gamepad plays the shooter, through SDL's virtual joystick.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{DrawKind, Replay, TextureId};
use sdl2::sys;

use crate::display::Display;
use crate::game::Game;

const PLUG_TICK: u64 = 5;
const PUSH_TICK: u64 = 60;
const UNPLUG_TICK: u64 = 90;
const LAST_TICK: u64 = 150;

/// The demo, with a pad that is plugged in, pushed right with its south button held, and pulled out.
/// The bot presses nothing itself: it is only a way to run between ticks on SDL's thread.
#[allow(unsafe_code)]
pub fn joystick(args: &Args) -> Result<Engine> {
    let mut device: i32 = -1;
    Ok(phosphor2d_demo::game(args)?.with_bot(move |bot| {
        // SAFETY: SDL is running on this thread, and it checks the index and the joystick.
        unsafe {
            match bot.tick() {
                PLUG_TICK => {
                    let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
                    device = sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0);
                }
                PUSH_TICK => {
                    let joystick = sys::SDL_JoystickFromInstanceID(sys::SDL_JoystickGetDeviceInstanceID(device));
                    sys::SDL_JoystickSetVirtualAxis(joystick, 0, i16::MAX);
                    sys::SDL_JoystickSetVirtualButton(joystick, 0, 1);
                }
                UNPLUG_TICK => _ = sys::SDL_JoystickDetachVirtual(device),
                _ => {}
            }
        }
    }))
}

/// Steps to `tick`, and gives the ship's x and whether the south button is held.
fn look_at(play: &mut Harness, tick: u64) -> (f32, bool) {
    play.step(tick - play.ticks());
    let image = TextureId::from("shooter/ship.png");
    let is_ship = |kind: &DrawKind| matches!(kind, DrawKind::Sprite { texture, .. } if *texture == image);
    let ship = play.draw_commands().into_iter().find(|command| is_ship(&command.kind)).expect("the ship is drawn");
    (ship.bounds.center().x, play.with_context(|cx| cx.input.held(PadButton::South)))
}

#[test]
fn a_virtual_joystick_moves_the_ship_and_unplugging_it_releases_everything() {
    let display = Display::bare();
    let flags = format!("--scene shooter --seed 1 --ticks {LAST_TICK} --size 320x180 --record run.replay");
    let game = Game::probe("joystick", "sdl2", &flags).env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let ended = game.on(&display).shoot();

    let replay = Replay::open(ended.folder.join("run.replay")).unwrap();
    let mut play = Setup::new(phosphor2d_demo::game).start_replay(&replay).unwrap();
    let [before, pushed, unplugged, last] =
        [PUSH_TICK, UNPLUG_TICK, LAST_TICK - 20, LAST_TICK].map(|tick| look_at(&mut play, tick));
    assert!(pushed.0 > before.0 + 40.0, "the ship went from {} to {}", before.0, pushed.0);
    assert!((last.0 - unplugged.0).abs() < 1.0, "the ship went on from {} to {}", unplugged.0, last.0);
    assert_eq!([before.1, pushed.1, unplugged.1], [false, true, false]);
    assert_eq!(ended.stat("state_hash"), format!("{:016x}", play.state_hash()));
}
