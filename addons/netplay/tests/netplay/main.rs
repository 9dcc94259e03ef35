//! Matches of a small game, on the simulated network and on the loopback address.

mod desync;
mod game;
mod joining;
mod leaving;
mod menus;
mod playing;
mod showing;
mod sockets;

use std::time::Duration;

use phosphor2d::testing::Setup;
use phosphor2d_netplay::testing::Network;

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn setup() -> Setup {
    Setup::new(game::build)
}

/// A match with every fault that the network has.
fn rough_match(seed: u64, setup: &Setup, players: usize) -> Network {
    let mut network =
        Network::new(seed).round_trip(ms(150)).jitter(ms(25)).loss(0.1).duplication(0.05).reordering(0.05);
    network.start(setup, players);
    network
}

/// A match of two on a network that is only slow.
fn slow_match(setup: &Setup) -> Network {
    let mut network = Network::new(0).round_trip(ms(250));
    network.start(setup, 2);
    network
}

#[track_caller]
fn assert_agree(network: &Network, machines: &[usize]) {
    let states: Vec<_> =
        machines.iter().map(|&machine| (network[machine].ticks(), network[machine].state_hash())).collect();
    assert!(states.iter().all(|&state| state == states[0]), "{states:x?}");
}
