//! A game that is not deterministic.

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;
use phosphor2d_netplay::Netplay;
use phosphor2d_netplay::testing::Network;

use crate::ms;

const FAULTY_TICK: u64 = 137;

/// Moves its first entity, in one tick, by something that differs between machines.
#[derive(Clone, Debug)]
struct Faulty {
    entities: usize,
    error: f32,
}

impl Scene for Faulty {
    fn init(&mut self, cx: &mut Context) -> Result {
        (0..self.entities).for_each(|_| _ = cx.world.spawn((Transform::IDENTITY,)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.time.tick() == FAULTY_TICK {
            cx.world.query::<&mut Transform>().next().unwrap().position.x += self.error;
        }
        Ok(())
    }
}

fn faulty(entities: usize, error: f32) -> Setup {
    let bare = move |_: &Args| Ok(Engine::new(Config::default(), Faulty { entities, error }));
    Setup::new(move |args| Ok(bare(args)?.with_plugin(Netplay::new(bare))))
}

/// Gives the tick that every machine names, and how many steps after the faulty tick the last one did.
fn catch(seed: u64, players: usize, entities: usize) -> (u64, u64) {
    let mut network = Network::new(seed).round_trip(ms(150)).jitter(ms(25)).loss(0.1);
    network.add(&faulty(entities, 0.0).flag("host", 7777).flag("players", players));
    for guest in 1..players {
        network.add(&faulty(entities, if guest == players - 1 { 0.001 } else { 0.0 }).flag("join", 7777));
    }
    network.run_until("the faulty tick", |network| (0..players).any(|machine| network[machine].ticks() >= FAULTY_TICK));
    let has_ended = |network: &Network| (0..players).all(|machine| network.error(machine).is_some());
    let steps = (1..600).find(|_| network.try_step(1).is_err() && has_ended(&network)).expect("it is caught");

    let tick = network[0].ticks();
    for machine in 0..players {
        let error = network.error(machine).unwrap().to_string();
        assert!(error.starts_with(&format!("the match desynced at tick {tick},")), "{error}");
        assert_eq!((network[machine].recording().ticks(), network[machine].is_running()), (tick, false));
    }
    // The faulty machine's recording shows the tick again in a sound game.
    let mut play = faulty(entities, 0.0).start_replay(&network[players - 1].recording()).unwrap();
    assert!(play.try_step(tick).unwrap_err().to_string().contains(&format!("of tick {tick} ")));
    (tick, steps)
}

#[test]
fn a_planted_desync_is_caught_at_its_tick_on_every_machine_within_a_second() {
    for seed in 0..10 {
        for players in [2, 4] {
            let (tick, steps) = catch(seed, players, 1);
            assert!(tick == FAULTY_TICK && steps <= 60, "{tick} after {steps} with seed {seed}");
        }
    }
}

#[test]
fn a_world_too_large_to_hash_in_every_tick_is_caught_within_a_second_too() {
    let (tick, steps) = catch(0, 2, 9000);
    assert!(tick == 150 && steps <= 60, "{tick} after {steps}");
}
