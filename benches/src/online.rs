//! What online play costs in the shooter for two: a rollback, and the bytes that a player sends.

use std::time::Duration;

use phosphor2d::link::{Link, LinkContext};
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Args, Config, Engine, Event, PadAxis, Plugin, Replay, Result, Rng, Scene};
use phosphor2d_netplay::testing::Network;

use crate::{OURS, Side, Workload, timed};

const DEPTH: u64 = 8;
/// The rollbacks in one round. The rounds of a comparison add up to most of a game.
const ROLLBACKS: u64 = 24;
const TICKS: u64 = 33 * ROLLBACKS * DEPTH;
const TRAFFIC_SECONDS: usize = 60;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    let sides = || {
        let inputs = play_by_bots(TICKS);
        let replay = recording(inputs.clone());
        vec![rollbacks(inputs), straight_ticks(&replay)]
    };
    vec![Workload { target: Some(0.667), ..Workload::new("rollback-8", ROLLBACKS as usize, sides) }]
}

/// The bytes that a player of the shooter sends to one peer in a second, with headers: as a bot on keys, and with both
/// sticks moving in every tick. The round trip is 150 ms, with jitter and 10% loss.
pub fn traffic() -> [usize; 2] {
    [false, true].map(|is_restless| {
        let mut network =
            Network::new(0).round_trip(Duration::from_millis(150)).jitter(Duration::from_millis(25)).loss(0.1);
        network.start(&shooter().switch("autoplay"), 2);
        let mut rng = Rng::new(0);
        for _ in 0..60 * TRAFFIC_SECONDS {
            for axis in
                [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY].into_iter().filter(|_| is_restless)
            {
                network[1].send(Event::PadMoved(0, axis, rng.range(-0.1..0.1)));
            }
            network.step(1);
        }
        assert!(network[1].ticks() > 57 * TRAFFIC_SECONDS as u64, "the match fell behind");
        network.sent_bytes(1) / TRAFFIC_SECONDS
    })
}

fn shooter() -> Setup {
    Setup::new(phosphor2d_demo::game).flag("scene", "shooter")
}

/// Plays one match with no network. Each update plays the next ticks, or rolls them back and plays them again.
#[derive(Default)]
struct Script {
    /// Player 0's bytes for each tick. Those that are missing come from the bot. Player 1 only follows them.
    inputs: Vec<Vec<u8>>,
    has_begun: bool,
    rolls_back: bool,
}

impl Link for Script {
    fn open(&mut self, _: &Args) -> Result {
        Ok(())
    }

    fn update(&mut self, cx: &mut LinkContext) -> Result {
        let tick = cx.ticks();
        if !std::mem::replace(&mut self.has_begun, true) {
            let mut flags = Args::default();
            flags.set("scene", "shooter");
            flags.set("players", 2);
            let opening = cx.opening(0, flags, None)?;
            return cx.begin_match(&opening, 0, 2, phosphor2d_demo::game);
        }
        let (ticks, known) = if self.rolls_back {
            (tick - DEPTH + 1..=tick, tick)
        } else if tick == self.inputs.len() as u64 {
            self.inputs.push(cx.take_input(64));
            (tick + 1..=tick + 1, tick + 1)
        } else {
            (tick + 1..=tick + DEPTH, tick)
        };
        cx.play(ticks, known, |tick, _| Some(&self.inputs[tick as usize - 1]))?;
        cx.confirm(known);
        Ok(())
    }
}

impl Plugin for Script {
    fn link(&mut self) -> Option<Box<dyn Link>> {
        Some(Box::new(Self::default()))
    }
}

#[derive(Clone, Debug)]
struct Lobby;

impl Scene for Lobby {}

fn begin(inputs: Vec<Vec<u8>>) -> Harness {
    let mut play = Harness::new(|_| {
        let config = Config::new("phosphor2d demo", 640, 360).assets(phosphor2d_demo::assets::embedded());
        Ok(Engine::new(config, Lobby).with_plugin(Script::default()).with_bot(phosphor2d_demo::autoplay::play))
    });
    script(play.step(1)).inputs = inputs;
    play
}

fn script(play: &mut Harness) -> &mut Script {
    play.engine().link_mut().expect("the match goes on")
}

fn play_by_bots(ticks: u64) -> Vec<Vec<u8>> {
    std::mem::take(&mut script(begin(Vec::new()).step(ticks)).inputs)
}

fn recording(inputs: Vec<Vec<u8>>) -> Replay {
    let updates = inputs.len() as u64 / DEPTH;
    begin(inputs).step(updates).recording()
}

/// Each goes back, plays eight ticks, keeps a new copy, and lets go of the old ones.
fn rollbacks(inputs: Vec<Vec<u8>>) -> Side {
    let mut play = begin(inputs);
    Side::new(OURS, move || {
        let mut update = |rolls_back: bool| {
            script(&mut play).rolls_back = rolls_back;
            timed(|| play.engine().tick().expect("the ticks run"))
        };
        let time = (0..ROLLBACKS).map(|_| [false, true].map(&mut update)[1]).sum();
        assert_eq!(play.engine().rollbacks(), Some(play.ticks() / DEPTH));
        time
    })
}

/// The same ticks, offline.
fn straight_ticks(replay: &Replay) -> Side {
    let mut play = shooter().start_replay(replay).expect("the recording plays");
    Side::new("ours, 8 ticks", move || {
        let engine = play.engine();
        (0..ROLLBACKS).map(|_| timed(|| (0..DEPTH).for_each(|_| engine.tick().expect("the tick runs")))).sum()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_passes_its_checks() {
        let inputs = play_by_bots(ROLLBACKS * DEPTH);
        [straight_ticks(&recording(inputs.clone())), rollbacks(inputs)].iter_mut().for_each(|side| _ = side.round());
    }
}
