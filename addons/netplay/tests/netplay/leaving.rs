//! Players who go.

use phosphor2d::prelude::*;
use phosphor2d_netplay::testing::Network;

use crate::game::{Arena, Player};
use crate::{assert_agree, rough_match, setup};

/// Steps while every player keeps changing their input, so that what each has heard of the others differs.
fn fidget(network: &mut Network, players: usize, rng: &mut Rng, ticks: u64) {
    for _ in 0..ticks {
        (0..players).for_each(|player| _ = network[player].move_pointer(rng.direction()));
        network.step(1);
    }
}

fn left(network: &Network, machine: usize) -> Vec<u8> {
    let mut players: Vec<u8> = network[machine].scene::<Arena>().left.iter().map(|&(player, _)| player).collect();
    players.sort_unstable();
    players
}

#[test]
fn a_player_who_vanishes_is_an_event_and_lets_go_and_the_others_play_on() {
    for (seed, lost) in (0..12).zip([0, 1, 2, 3].repeat(3)) {
        let mut network = rough_match(seed, &setup(), 4);
        network[lost].hold(Key::Right);
        fidget(&mut network, 4, &mut Rng::new(seed), 60);
        let others: Vec<usize> = (0..4).filter(|&machine| machine != lost).collect();
        network.set_unplugged(lost, true).step(120)[others[0]].assert_text(&format!("Waiting for player {}", lost + 1));
        fidget(&mut network, 4, &mut Rng::new(seed), 300);
        assert_agree(network.play_to(400), &others);
        assert_eq!(left(&network, others[0]), [lost as u8]);
        assert_eq!(left(&network, lost).len(), 3);

        let place = |network: &Network| {
            network[others[0]]
                .world()
                .read::<(&Player, &Transform)>()
                .find(|(player, _)| player.0 == lost)
                .unwrap()
                .1
                .position
        };
        let before = place(&network);
        assert!(before.x > 100.0 && place(network.play_to(500)) == before);
    }
}

#[test]
fn two_who_go_at_nearly_the_same_time_leave_the_others_agreed() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut network = rough_match(seed, &setup(), 4);
        for leaver in [seed as usize % 2, 3] {
            let gap = rng.range(0..16);
            fidget(&mut network, 4, &mut rng, gap);
            match rng.chance(0.5) {
                true => _ = network.set_unplugged(leaver, true),
                false => _ = network[leaver].send(Event::CloseRequested),
            }
        }
        fidget(&mut network, 4, &mut rng, 560);
        assert_agree(network.play_to(700), &[1 - seed as usize % 2, 2]);
        assert_eq!(left(&network, 2), [seed as u8 % 2, 3], "with seed {seed}");
    }
}

#[test]
fn a_player_who_closes_the_window_is_missed_at_once_and_keeps_no_guess() {
    let mut network = rough_match(0, &setup(), 2);
    fidget(&mut network, 2, &mut Rng::new(0), 100);
    network[1].send(Event::CloseRequested);
    assert_eq!(left(network.step(15), 0), [1]);
    assert!(!network[1].is_running());
    let (replay, end) = (network[0].recording(), network[1].ticks());
    assert_eq!(setup().start_replay(&replay).unwrap().step(end).state_hash(), network[1].state_hash());
}

#[test]
fn a_few_seconds_of_silence_only_hold_the_match_up() {
    let mut network = rough_match(0, &setup(), 3);
    fidget(&mut network, 3, &mut Rng::new(0), 60);
    fidget(network.set_unplugged(1, true), 3, &mut Rng::new(1), 240);
    assert!(network[0].ticks() < 100);
    assert_agree(network.set_unplugged(1, false).play_to(300), &[0, 1, 2]);
    assert_eq!(left(&network, 0), [0; 0]);
}

#[test]
fn leaving_a_match_from_the_command_line_ends_only_that_run() {
    let mut network = rough_match(0, &setup(), 3);
    network.step(30)[1].hold(Key::L);
    network.run_until("the end of its run", |network| !network[1].is_running());
    assert_agree(network.play_to(200), &[0, 2]);
    assert_eq!(left(&network, 0), [1]);
}

#[test]
fn offline_there_is_no_match_to_leave() {
    assert!(setup().start().press(Key::L).step(30).is_running());
}
