//! Inputs, time and recordings.

use phosphor2d::Replay;
use phosphor2d::link::{Link, LinkContext};
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d_netplay::Status;
use phosphor2d_netplay::testing::Network;

use crate::game::{Arena, Pause, TRAP_TICK};
use crate::{assert_agree, ms, rough_match, setup, slow_match};

#[test]
fn each_machine_is_one_player_with_keys_a_stick_a_pointer_and_text() {
    let mut network = rough_match(1, &setup(), 4);
    for player in 0..4 {
        network[player].move_pointer(Vec2::splat(10.0 + player as f32)).type_text(&"é".repeat(40 * player));
        // Whichever of its gamepads that is.
        network[player].send(Event::PadMoved(5, PadAxis::LeftX, if player == 2 { -1.0 } else { 0.0 }));
        for _ in 0..=player {
            network[player].hold("beep").release("beep");
        }
    }
    assert_agree(network.play_to(120), &[0, 1, 2, 3]);
    let arena = network[3].scene::<Arena>();
    assert_eq!((arena.presses, arena.sticks), ([1, 2, 3, 4], [0.0, 0.0, -1.0, 0.0]));
    assert_eq!(arena.pointers, [10.0, 11.0, 12.0, 13.0].map(Vec2::splat));
    assert_eq!(arena.typed.clone().map(|text| text.chars().count()), [0, 40, 80, 120]);
    assert!(network[0].engine().rollbacks() > Some(0));
}

#[test]
fn a_players_own_input_waits_for_the_input_delay_and_no_longer() {
    for delay in [0, 2, 15] {
        let mut network = slow_match(&setup().flag("input-delay", delay));
        let pressed = network.step(200)[1].hold("beep").ticks() + 1;
        network.run_until("the press", |network| network[1].scene::<Arena>().presses[1] == 1);
        assert_eq!(network[1].ticks(), pressed + delay);
    }
    let error = setup().flag("input-delay", 16).try_start().unwrap_err();
    assert_eq!(error.to_string(), "the input delay cannot be 16 ticks; the most is 15");
}

#[test]
fn one_seed_gives_one_run() {
    let run = |seed| {
        let mut network = rough_match(seed, &setup(), 3);
        for _ in 0..20 {
            network.step(7)[1].hold("beep").release("beep");
        }
        (network[0].recording().events().to_vec(), network[0].engine().rollbacks(), network.sent_bytes(2))
    };
    assert_eq!(run(4), run(4));
    assert_ne!(run(4), run(5));
}

#[test]
fn a_machine_that_is_ahead_gives_up_single_ticks_until_the_other_has_caught_up() {
    let mut network = Network::new(0).round_trip(ms(60));
    network.start(&setup(), 2).step(300)[0].step(7);
    let lead = |network: &Network| network[0].ticks().abs_diff(network[1].ticks());
    assert!(lead(&network) >= 6);
    let skipped: Vec<u32> = (0..400).filter(|_| network[0].ticks() == network.step(1)[0].ticks()).collect();
    assert!(lead(&network) <= 1 && skipped.len() <= 8, "{skipped:?}");
    assert!(skipped.windows(2).all(|pair| pair[1] - pair[0] >= 9), "{skipped:?}");
    assert!(matches!(network.status(0), Status::Playing { ping, .. } if (ms(60)..ms(100)).contains(&ping)));
}

#[test]
fn a_link_that_slows_a_game_slows_its_real_time() {
    struct Brake;
    impl Link for Brake {
        fn open(&mut self, _: &Args) -> Result {
            Ok(())
        }
        fn update(&mut self, cx: &mut LinkContext) -> Result {
            cx.set_slowing(0.25);
            Ok(())
        }
    }
    impl phosphor2d::Plugin for Brake {
        fn link(&mut self) -> Option<Box<dyn Link>> {
            Some(Box::new(Brake))
        }
    }
    let mut play = Harness::new(|_| Ok(Engine::new(Config::default().tick_rate(50), Pause).with_plugin(Brake)));
    (0..400).for_each(|_| _ = play.advance(ms(20)));
    assert!((299..=301).contains(&play.ticks()), "{}", play.ticks());
}

#[test]
fn a_scene_change_or_a_quit_that_was_a_wrong_guess_is_taken_back() {
    for trap in ["pause", "quit"] {
        let mut network = slow_match(&setup().flag("trap", trap));
        network.run_until("the last moment", |network| network[1].ticks() == TRAP_TICK - 3)[1].hold(Key::G);
        let mut host_ticks = Vec::new();
        let mut has_paused = false;
        for _ in 0..40 {
            host_ticks.push(network.step(1)[0].ticks());
            has_paused |= network[0].is_in::<Pause>();
        }
        let has_stood = host_ticks.iter().filter(|&&tick| tick == TRAP_TICK).count() > 2;
        assert_eq!((has_paused, has_stood), (trap == "pause", trap == "quit"), "{host_ticks:?}");
        assert_agree(network.play_to(200), &[0, 1]);
        assert!(network[0].is_running() && network[0].is_in::<Arena>());
    }
}

#[test]
fn one_player_pauses_another_resumes_and_a_quit_ends_every_machine_at_one_tick() {
    for seed in 0..8 {
        let mut network = rough_match(seed, &setup(), 3);
        network[2].hold(Key::P);
        assert!(network.play_to(60)[0].is_in::<Pause>());
        network[1].hold(Key::Enter).release(Key::Enter);
        assert!(network.play_to(160)[2].is_in::<Arena>());
        network[1].hold(Key::Q);
        network.run_until("the end", |network| (0..3).all(|machine| !network[machine].is_running()));
        assert_agree(&network, &[0, 1, 2]);
        assert_eq!(network[0].scene::<Arena>().left, []);
    }
}

#[test]
fn each_machines_recording_plays_and_rewinds_offline_to_the_same_hashes() {
    let mut network = rough_match(2, &setup().seed(9).save("purse", crate::game::purse(5)), 3);
    for round in 0..12 {
        network.step(9)[round % 3].hold("beep").release("beep").move_pointer(Vec2::splat(round as f32));
    }
    let midway = network.play_to(150)[0].state_hash();
    network[2].send(Event::CloseRequested);
    network.play_to(300);
    for machine in 0..2 {
        let replay = Replay::decode(&network[machine].recording().encode()).unwrap();
        let mut play = Setup::new(crate::game::build).start_replay(&replay).unwrap();
        assert_eq!(play.keep_history().step(299).seek(150).state_hash(), midway);
        assert_eq!(play.step(150).state_hash(), network[0].state_hash());
        assert_eq!(play.scene::<Arena>().left.len(), 1);
        play.assert_text(&format!("You are {machine}"));
    }
}

#[test]
fn the_debugger_shows_the_ping_and_the_rollbacks() {
    // The same game at the same tick, on another network.
    let overlay = |round_trip: u64, rollbacks: u64| {
        let mut network = Network::new(0).round_trip(ms(round_trip));
        network.start(&setup(), 2).step(200);
        for _ in 0..rollbacks {
            network.step(30)[1].hold(Key::X).release(Key::X);
        }
        let host = &mut network.play_to(400)[0];
        [host.screenshot(), host.hold(Key::F3).screenshot()]
    };
    let [closed, open] = overlay(250, 0);
    for [other_closed, other_open] in [overlay(200, 0), overlay(250, 2)] {
        assert!(closed == other_closed && open != other_open);
    }
}

#[test]
fn the_debugger_cannot_stop_a_match() {
    let mut network = slow_match(&setup());
    network.step(300)[1].hold("beep");
    let host = &mut network.step(30)[0];
    let before = host.hold(Key::F3).hold(Key::F4).hold(Key::F5).ticks();
    assert!(host.advance(ms(20)).ticks() > before);
    let refusal = "an online match cannot be paused or rewound; its recording can";
    assert_eq!(host.engine().seek(1).unwrap_err().to_string(), refusal);
}

#[test]
fn a_player_who_moves_everything_in_every_tick_sends_under_ten_kilobytes_a_second_and_keeps_up() {
    let mut network = rough_match(3, &setup(), 2);
    let mut rng = Rng::new(0);
    let (bytes, ticks) = (network.sent_bytes(1), network[1].ticks());
    for _ in 0..600 {
        network[1].move_pointer(rng.direction() * 100.0);
        for axis in [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY] {
            network[1].send(Event::PadMoved(0, axis, rng.range(0.6..1.0)));
        }
        network.step(1);
    }
    assert!(network.sent_bytes(1) - bytes < 100_000, "{}", network.sent_bytes(1) - bytes);
    assert!(network[1].ticks() - ticks > 570, "{}", network[1].ticks() - ticks);
}

#[test]
fn each_machine_is_a_player_who_follows_the_shared_bindings_until_assigned() {
    #[derive(Clone, Debug, Default)]
    struct Waving([bool; 2]);

    impl Scene for Waving {
        fn init(&mut self, cx: &mut Context) -> Result {
            cx.input.bind("wave", Key::E);
            Ok(())
        }

        fn update(&mut self, cx: &mut Context) -> Result {
            match cx.time.tick() {
                80 => _ = cx.input.bind("wave", Key::F),
                160 => cx.input.assign(1, [phosphor2d::Device::Keyboard]).all_bindings_mut().set("wave", []),
                _ => {}
            }
            let players = cx.input.online_players().unwrap_or(1);
            (0..players).for_each(|player| self.0[player] = cx.input.player(player).held("wave"));
            Ok(())
        }
    }

    fn game(_: &Args) -> Result<Engine> {
        Ok(Engine::new(Config::default(), Waving::default()).with_plugin(phosphor2d_netplay::Netplay::new(game)))
    }

    let mut network = slow_match(&phosphor2d::testing::Setup::new(game));
    network[0].hold(Key::F);
    network[1].hold("wave");
    let waving = [60, 140, 220].map(|tick| network.play_to(tick)[0].scene::<Waving>().0);
    assert_eq!(waving, [[false, true], [true, true], [true, false]]);
}
