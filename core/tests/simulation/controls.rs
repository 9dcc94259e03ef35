//! Changing and naming bindings, devices, players, layouts and the window's state.

use phosphor2d::backend::WindowCommand;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Bindings, Device, Input, Replay, WindowEvent};

use crate::fixtures::{IDLE, Script, assert_says, note, notes, panic_of, seen};

fn bind(cx: &mut Context) {
    cx.input.bind("jump", Key::Space).bind("jump", Key::W).bind("jump", PadButton::South);
    cx.input.bind_axis("x", Key::A, Key::D).bind_stick("x", PadAxis::LeftX);
}

fn bound() -> Script {
    Script { init: bind, ..IDLE }
}

pub fn ask<R>(play: &mut Harness, question: impl FnOnce(&mut Input) -> R) -> R {
    play.with_context(|cx| question(cx.input))
}

#[test]
fn half_an_axis_is_rebound_like_an_action_and_a_key_leaves_the_pad_alone() {
    let mut play = bound().start();
    let all = ask(&mut play, |input| {
        input.all_bindings_mut().rebind("x-", Key::J);
        input.all_bindings_mut().rebind("jump", Key::W);
        input.all_bindings_mut().rebind("jump", Button::PadPositive(PadAxis::RightTrigger));
        input.all_bindings_mut().set("x+", []);
        input.all_bindings().clone()
    });
    assert_eq!(all.controls(), ["jump", "x-", "x+"]);
    assert_eq!(all.buttons("x-"), [Key::J.into(), Button::PadNegative(PadAxis::LeftX)]);
    assert_eq!(all.buttons("jump"), [Key::W.into(), Button::PadPositive(PadAxis::RightTrigger)]);
    assert_eq!(ask(play.hold(Key::A).hold(Key::D).step(1), |input| input.axis("x")), 0.0);
    assert_eq!(ask(play.hold(Key::J).step(1), |input| input.axis("x")), -1.0);
}

#[test]
fn clashes_are_found_and_saved_bindings_keep_the_actions_that_were_added_since() {
    let mut changed = ask(&mut bound().start(), |input| input.all_bindings().clone());
    assert_eq!(changed.clashes("jump"), []);
    changed.rebind("x+", Key::W);
    changed.set("retired", [Key::R.into()]);
    assert_eq!(changed.clashes("jump"), [("x+".to_owned(), Key::W.into())]);

    let saved: Bindings = SaveData::pack(&changed).unwrap().unpack().unwrap();
    let mut newer = ask(&mut bound().start(), |input| input.bind("dash", Key::X).all_bindings().clone());
    newer.merge(&saved);
    assert_eq!(newer.controls(), ["dash", "jump", "x-", "x+"]);
    assert_eq!([newer.buttons("x+")[0], newer.buttons("dash")[0]], [Key::W.into(), Key::X.into()]);
}

#[test]
fn hints_name_the_device_in_use_and_a_drifting_stick_does_not_become_it() {
    let mut play = bound().start();
    let mut after = |event| ask(play.send(event).step(1), |input| (input.device(), input.hint("x-")));
    assert_eq!(after(Event::PadMoved(1, PadAxis::LeftX, 0.3)), (Device::Keyboard, Some("A".into())));
    assert_eq!(after(Event::PadMoved(1, PadAxis::LeftX, 0.9)), (Device::Pad(1), Some("Stick Left".into())));
    assert_eq!(after(Event::PointerMoved(Vec2::ONE)).0, Device::Pad(1));
    assert_eq!(after(Event::PadDisconnected(1)).0, Device::Keyboard);
    assert_eq!(after(Event::TouchDown(0, Vec2::ZERO)), (Device::Touch, None));
}

#[test]
fn every_button_has_a_name_of_its_own() {
    ask(&mut IDLE.start(), |input| {
        let some = [Key::Q, Key::Digit7, Key::Slash, Key::F11, Key::LeftShift, Key::Keypad0].map(|key| input.name(key));
        assert_eq!(some, ["Q", "7", "/", "F11", "Left Shift", "Keypad 0"]);
        let keys = Key::ALL.iter().map(|&key| input.name(key));
        let mut names: Vec<String> = keys.chain(MouseButton::ALL.iter().map(|&button| input.name(button))).collect();
        names.sort();
        names.dedup();
        assert_eq!(names.len(), Key::ALL.len() + MouseButton::ALL.len());
    });
}

#[test]
fn each_player_hears_only_its_own_devices_through_its_own_bindings() {
    let init = |cx: &mut Context| {
        bind(cx);
        cx.input.assign(0, [Device::Keyboard, Device::Pad(0)]);
        cx.input.assign(1, [Device::Keyboard, Device::Pad(1)]).all_bindings_mut().set("jump", [Key::Enter.into()]);
        cx.input.assign(2, [Device::Pad(2)]);
    };
    let update = |cx: &mut Context| {
        for player in (0..3).filter(|&player| cx.input.player(player).pressed("jump")) {
            note(player);
        }
    };
    let mut play = Script { init, update, ..IDLE }.start();
    play.press(Key::Space).press(Key::Enter).send(Event::PadDown(2, PadButton::South)).step(1);
    play.send(Event::PadDown(1, PadButton::South)).send(Event::PadMoved(1, PadAxis::LeftX, -1.0)).step(1);
    assert_eq!(notes(), ["0", "1", "2"]);
    play.assert_deterministic();
    let axes = |input: &mut Input| input.players().map(|(_, player)| player.axis("x")).collect::<Vec<_>>();
    assert_eq!(ask(&mut play, axes), [0.0, -1.0, 0.0]);

    ask(&mut play, |input| _ = input.assign(2, [Device::Pad(1)]));
    assert_eq!(ask(&mut play, axes), [0.0, -1.0, -1.0]);
    assert_says(panic_of(|| ask(&mut play, |input| _ = input.player(3))), &["no player 3"]);
}

#[test]
fn a_rumble_goes_to_the_pad_that_each_player_is_using() {
    let mut play = IDLE.start();
    ask(&mut play, |input| input.rumble(1.0, 1.0));
    assert_eq!(play.engine().take_window_commands(), []);
    ask(play.press(PadButton::South), |input| {
        input.rumble(7.0, 0.5);
        input.assign(0, [Device::Pad(3)]).rumble(f32::NAN, 1e9);
    });
    assert!(matches!(
        play.engine().take_window_commands()[..],
        [
            WindowCommand::Rumble { pad: 0, strength: 1.0, seconds: 0.5, .. },
            WindowCommand::Rumble { pad: 3, strength: 0.0, seconds: 60.0, .. }
        ]
    ));
}

#[test]
fn one_binding_by_position_works_in_each_layout_and_has_that_layouts_name() {
    for (typed, by_layout, name) in [('w', Some(Key::W), "W"), ('z', Some(Key::Z), "Z"), ('ц', None, "Ц")] {
        let press = |by_position: bool| {
            let config = move || Config::default().keys_by_position(by_position);
            let mut play = Harness::new(move |_| Ok(Engine::new(config(), bound())));
            play.send(Event::KeyNamed(Key::W, typed));
            play.send(WindowEvent::Key { by_layout, by_position: Some(Key::W), down: true }).step(1);
            play.assert_deterministic();
            ask(&mut play, |input| input.any_pressed().map(|button| (button, input.name(button))).unwrap())
        };
        assert_eq!(press(true), (Key::W.into(), name.to_owned()));
        assert_eq!(press(false).0, by_layout.unwrap_or(Key::W).into());
    }
}

#[test]
fn the_game_reads_the_fullscreen_that_the_system_has_left() {
    let init = |cx: &mut Context| cx.window.set_fullscreen(true);
    let mut play = Script { init, update: |cx| note(cx.window.is_fullscreen()), ..IDLE }.start();
    play.send(Event::Fullscreen(true)).step(1).send(Event::Fullscreen(false)).step(1);
    assert_eq!(notes(), ["true", "false"]);
    assert_eq!(seen(&play), [(2, Event::Fullscreen(false))]);
}

#[test]
fn the_second_click_of_a_double_click_does_not_work_the_menu_that_the_first_opened() {
    #[derive(Clone, Debug)]
    struct Deeper(Menu<()>);
    fn deeper() -> Deeper {
        Deeper(Menu::new(Rect::new(0.0, 0.0, 64.0, 36.0), 0.0).button((), "On"))
    }
    impl Scene for Deeper {
        fn update(&mut self, cx: &mut Context) -> Result {
            if self.0.update(cx.input) == Some(MenuEvent::Chosen(())) {
                cx.scenes.push(deeper());
            }
            Ok(())
        }
    }
    let depth = |pause, second| {
        Harness::for_scene(64, 36, deeper()).click(Vec2::ONE).step(pause).click(second).scene_names().len()
    };
    assert_eq!([depth(8, Vec2::ONE), depth(24, Vec2::ONE), depth(8, vec2(9.0, 1.0))], [2, 3, 3]);
}

#[test]
fn a_replay_is_version_2_only_if_it_holds_an_event_that_needs_it() {
    let setup = Setup::new(|_| Ok(Engine::new(Config::default().keys_by_position(true), IDLE)));
    let written = |events: &[Event], version: u8| {
        let mut play = setup.start();
        events.iter().for_each(|&event| _ = play.send(event).step(1));
        let file = play.recording().encode();
        assert_eq!((file[8], Replay::decode(&file)), (version, Ok(play.recording())), "{events:?}");
        assert_eq!(seen(setup.start_replay(&play.recording()).unwrap().step(play.ticks())), seen(&play));
    };
    written(&[Event::MouseDown(MouseButton::Middle), Event::KeyNamed(Key::A, 'a'), Event::Fullscreen(false)], 1);
    written(&[Event::MouseDown(MouseButton::Back), Event::MouseDown(MouseButton::Forward)], 2);
    written(
        &[Event::TouchDown(9, Vec2::ONE), Event::TouchMoved(9, Vec2::X), Event::TouchCancelled(9), Event::TouchUp(9)],
        2,
    );
    written(&[Event::KeyNamed(Key::A, 'ф')], 2);
    written(&[Event::Fullscreen(true), Event::Fullscreen(false)], 2);
}

#[test]
fn in_a_game_for_one_player_0_is_the_shared_input_and_follows_a_rebinding() {
    let mut play = bound().start();
    ask(&mut play, |input| input.all_bindings_mut().rebind("jump", Key::J));
    assert!(ask(play.hold(Key::J).step(1), |input| input.player(0).held("jump") && input.player_mut(0).held("jump")));
    assert_says(panic_of(|| ask(&mut play, |input| input.player(1).held("jump"))), &["no player 1"]);
}

#[test]
fn a_test_and_a_bot_push_half_an_axis_and_a_bot_sees_the_map() {
    assert_eq!(ask(bound().start().hold("x-").step(1), |input| input.axis("x")), -1.0);
    let init = |cx: &mut Context| {
        bind(cx);
        cx.set_map("yard", TileMap::new(uvec2(3, 2), uvec2(8, 8)).unwrap()).unwrap();
    };
    let bot = |bot: &mut Bot| bot.hold("x+", bot.map("yard").unwrap().size().x == 24.0 && bot.map("moon").is_err());
    let mut play = Harness::new(move |_| Ok(Script { init, ..IDLE }.engine()?.with_bot(bot)));
    assert_eq!(ask(play.step(2), |input| input.axis("x")), 1.0);
    assert_eq!(play.diagnostics(), [""; 0]);
}
