//! Matches that a game's own menu begins, and what they leave in each player's saves.

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d_netplay::Status;
use phosphor2d_netplay::testing::Network;

use crate::game::{Arena, Menu, TRAP_TICK, purse};
use crate::{assert_agree, ms, setup};

fn menu(coins: i64) -> Setup {
    setup().flag("scene", "menu").flag("trap", "save").save("purse", purse(coins))
}

fn play(network: &mut Network) -> &mut Network {
    network[0].hold(Key::H).release(Key::H);
    network[1].hold(Key::J).release(Key::J);
    network.run_until("a match", |network| network[0].is_in::<Arena>() && network[1].is_in::<Arena>())
}

/// Gives what each machine's menu then loads.
fn quit(network: &mut Network) -> [i64; 2] {
    network[1].hold(Key::Q).release(Key::Q);
    network.run_until("the menus", |network| network[0].is_in::<Menu>() && network[1].is_in::<Menu>());
    [0, 1].map(|machine| network[machine].scene::<Menu>().coins)
}

#[test]
fn a_match_writes_only_the_hosts_saves_and_never_a_wrong_guess() {
    let mut network = Network::new(0).round_trip(ms(250));
    network.add(&menu(5)).add(&menu(900));
    assert_agree(play(&mut network).play_to(TRAP_TICK + 10), &[0, 1]);
    assert_eq!(quit(&mut network), [6, 900]);

    play(&mut network).run_until("the last moment", |network| network[1].ticks() == TRAP_TICK - 3)[1].hold(Key::G);
    network.run_until("the wrong guess", |network| network[0].scene::<Arena>().coins == 7).step(60);
    assert_eq!(quit(&mut network), [6, 900]);
}

#[test]
fn a_menu_goes_on_while_it_waits_and_can_cancel() {
    let mut network = Network::new(0);
    network.add(&menu(0))[0].hold(Key::H);
    assert_eq!(network.step(60)[0].assert_text("Waiting at 7777 for 1 more player").ticks(), 60);
    network[0].hold(Key::C);
    assert_eq!(network.step(2).status(0), Status::Offline);
    assert_eq!(network[0].texts(), [""; 0]);
    network[0].assert_deterministic();
}

#[test]
fn a_menus_failure_is_shown_for_a_while_and_ends_nothing() {
    let mut network = Network::new(0);
    network.add(&setup().flag("host", 7777)).add(&menu(0))[1].hold(Key::H);
    network.step(2)[1].assert_text("cannot host at \"7777\": the address is in use");
    assert_eq!(network.step(600).status(1), Status::Offline);
    assert!(network[1].is_running());
}

#[test]
fn a_test_that_wanders_into_the_menu_opens_no_socket() {
    menu(0).start().press(Key::H).assert_text("a test's menu opens no socket; see `testing::Network`");
}

#[test]
fn a_match_that_cannot_begin_leaves_both_players_in_their_menus_with_the_reason() {
    let mut large = purse(5);
    large.set("diary", "x".repeat(900_000));
    let mut network = Network::new(0);
    network.add(&(0..20).fold(menu(5), |setup, slot| setup.save(&format!("slot{slot}"), large.clone()))).add(&menu(0));
    network[0].hold(Key::H);
    network.step(2)[1].hold(Key::J);
    network.step(30)[0].assert_text("the saves take over 16 MB; name those that a match needs with `Netplay::saves`");
    network[1].assert_text("7777 refuses: the host has called the match off");
    assert!(network[0].is_running() && network[0].scene::<Menu>().coins == 5);
}

#[test]
fn a_window_that_has_become_fullscreen_is_known_as_that_after_the_match() {
    let mut network = Network::new(0);
    network.add(&menu(0)).add(&menu(0))[0].send(Event::Fullscreen(true));
    play(&mut network)[1].send(Event::Fullscreen(true));
    quit(&mut network);
    assert!((0..2).all(|machine| network.step(2)[machine].scene::<Menu>().is_fullscreen));
}

#[test]
fn a_player_who_leaves_is_back_in_their_menu_while_the_other_plays_on() {
    for (leaver, other) in [(0, 1), (1, 0)] {
        let mut network = Network::new(0).round_trip(ms(150));
        network.add(&menu(5)).add(&menu(900));
        play(&mut network).step(30)[leaver].hold(Key::L).release(Key::L);
        network.step(60);
        assert_eq!(network[leaver].scene::<Menu>().coins, [5, 900][leaver]);
        assert!(matches!(network[other].scene::<Arena>().left[..], [(player, _)] if usize::from(player) == leaver));
    }
}

#[test]
fn nobody_leaves_on_a_wrong_guess() {
    for is_wrong in [true, false] {
        let mut network = Network::new(0).round_trip(ms(250));
        network.add(&menu(0).flag("trap", "leave")).add(&menu(0));
        play(&mut network).run_until("the last moment", |network| network[1].ticks() == TRAP_TICK - 3);
        if is_wrong {
            network[1].hold(Key::G);
        }
        assert_eq!(network.step(90)[0].is_in::<Arena>(), is_wrong);
    }
}
