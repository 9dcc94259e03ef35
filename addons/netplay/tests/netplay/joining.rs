//! The door.

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d_netplay::testing::Network;
use phosphor2d_netplay::{Netplay, Status};

use crate::game::{self, Arena, Pause, TRAP_TICK, purse};
use crate::{assert_agree, ms, setup};

fn host(setup: Setup) -> Network {
    let mut network = Network::new(0).round_trip(ms(100)).loss(0.2);
    network.add(&setup.flag("host", 7777));
    network
}

fn until_playing(network: &mut Network, machine: usize) -> &mut Network {
    network.run_until("a match", |network| matches!(network.status(machine), Status::Playing { .. }))
}

#[test]
fn the_host_gives_the_seed_the_flags_and_the_saves() {
    let mut network = host(setup().seed(7).flag("trap", "pause").save("purse", purse(5)));
    network.add(&setup().seed(8).flag("join", 7777).flag("scene", "menu").save("purse", purse(900)));
    assert_eq!(until_playing(&mut network, 1)[1].scene::<Arena>().coins, 5);
    assert_agree(network.play_to(TRAP_TICK + 5), &[0, 1]);
    assert!(network[1].is_in::<Pause>());
    assert_eq!(network[1].recording().seed(), 7);
}

#[test]
fn a_guests_save_is_not_read_even_where_the_host_has_none_or_keeps_its_own() {
    fn private(args: &Args) -> Result<Engine> {
        Ok(game::bare(Config::new("Arena", 640, 360), args).with_plugin(Netplay::new(private).saves(&["scores"])))
    }
    for hosts in [setup(), Setup::new(private).save("purse", purse(5))] {
        let mut network = host(hosts);
        until_playing(network.add(&setup().flag("join", 7777).save("purse", purse(900))), 1);
        assert_eq!([0, 1].map(|machine| network[machine].scene::<Arena>().coins), [0, 0]);
    }
}

#[test]
fn large_saves_reach_every_guest_while_the_others_wait() {
    let mut large = purse(5);
    large.set("diary", "x".repeat(900_000));
    let setup = (0..5).fold(setup(), |setup, number| setup.save(&format!("slot{number}"), large.clone()));
    let mut network = host(setup.save("purse", purse(5)).flag("players", 3));
    network.add(&crate::setup().flag("join", 7777)).add(&crate::setup().flag("join", 7777));
    until_playing(until_playing(&mut network, 1), 2);
    assert_agree(network.play_to(60), &[0, 1, 2]);
    assert_eq!((network[2].scene::<Arena>().coins, network[2].scene::<Arena>().left.len()), (5, 0));
}

#[test]
fn another_game_version_or_tick_rate_is_refused_with_the_reason_on_both_sides() {
    let guests = [
        ("Caves", "", 60, r#"the guest's game is "Caves", and the host's is "Arena""#),
        ("Arena", "2\n", 60, r#"the guest's version of the game is "2\n", and the host's is """#),
        ("Arena", "", 30, r#"the guest's tick rate is "30", and the host's is "60""#),
    ];
    for (title, version, tick_rate, reason) in guests {
        let config = move || Config::new(title, 640, 360).tick_rate(tick_rate);
        let guest = Setup::new(move |args| {
            Ok(game::bare(config(), args).with_plugin(Netplay::new(game::build).version(version)))
        });
        let mut network = host(setup());
        let error = network.add(&guest.flag("join", 7777)).try_step(120).unwrap_err();
        assert_eq!(error.to_string(), format!("machine 1: 7777 refuses: {reason}"));
        assert_eq!(network[0].diagnostics(), [format!("machine 1 is refused: {reason}")]);
        // The host goes on waiting.
        until_playing(network.add(&setup().flag("join", 7777)), 2);
    }
}

#[test]
fn a_full_match_is_refused_with_the_reason_on_both_sides() {
    let mut network = host(setup());
    until_playing(network.add(&setup().flag("join", 7777)), 1);
    let error = network.add(&setup().flag("join", 7777)).try_step(120).unwrap_err();
    assert_eq!(error.to_string(), "machine 2: 7777 refuses: the match is full, with 2 players");
    assert_eq!(network[0].diagnostics(), ["machine 2 is refused: the match is full, with 2 players"]);
    assert_agree(network.play_to(300), &[0, 1]);
}

#[test]
fn a_silent_host_is_an_error_within_ten_seconds() {
    let error = Network::new(0).add(&setup().flag("join", 7777)).try_step(600).unwrap_err().to_string();
    assert!(error.contains("7777 has not answered for 8 seconds; check the address"), "{error}");
}

#[test]
fn those_who_wait_see_for_whom_and_their_game_stands_still() {
    let mut network = host(setup().flag("players", 4)).loss(0.0);
    network.add(&setup().flag("join", 7777)).step(1200);
    network[0].assert_text("Waiting at 7777 for 2 more players");
    network[1].assert_text("Waiting for 2 more players");
    assert_eq!([network[0].ticks(), network[1].ticks()], [0, 0]);

    network.set_unplugged(1, true).step(240)[0].assert_text("Waiting at 7777 for 3 more players");
    // Closing the window works even while the debugger has paused the game.
    let host = &mut network.set_unplugged(1, false).step(60)[0];
    host.hold(Key::F3).hold(Key::F4).send(Event::CloseRequested);
    assert!(!host.advance(ms(20)).is_running());
    let error = network.try_step(60).unwrap_err();
    assert_eq!(error.to_string(), "machine 1: 7777 refuses: the host has called the match off");
}

#[test]
fn keys_that_were_tapped_while_waiting_do_not_reach_the_match_and_those_that_are_held_do() {
    let mut network = host(setup());
    network[0].hold(Key::Q).release(Key::Q).hold(Key::Space);
    until_playing(network.add(&setup().flag("join", 7777)), 1).play_to(60);
    assert!(network[1].is_running());
    assert_eq!(network[1].scene::<Arena>().presses[0], 1);
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let error = |setup: Setup| setup.try_start().unwrap_err().to_string();
    assert_eq!(error(setup().flag("host", 1).flag("join", 1)), "--host and --join cannot both be given");
    assert_eq!(error(setup().flag("host", 1).flag("players", 5)), "a match cannot have 5 players; it takes 2 to 4");
    assert!(error(setup().flag("host", 1).flag("players", "two")).starts_with("--players cannot be \"two\""));
}
