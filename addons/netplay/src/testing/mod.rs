//! Online play under `cargo test`.

mod wire;

use std::cell::RefCell;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::time::Duration;

use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Error, Result};

use self::wire::{Conditions, Plug, Wire};
use crate::link::NetLink;
use crate::status::Status;

/// Where [`Network::start`] hosts.
const ADDRESS: &str = "7777";
/// How long in its own time a network may take to get somewhere.
const PATIENCE: Duration = Duration::from_secs(30);

/// Several machines, each a [`Harness`], on a simulated network. It uses no socket and no clock, so one seed always
/// gives the same run. Index it by the order in which the machines were added.
///
/// ```
/// # use std::time::Duration;
/// # use phosphor2d::{prelude::*, testing::Setup};
/// # use phosphor2d_netplay::{Netplay, testing::Network};
/// # #[derive(Clone, Debug)] struct Arena; impl Scene for Arena {}
/// # fn game(_: &Args) -> Result<Engine> { Ok(Engine::new(Config::default(), Arena).with_plugin(Netplay::new(game))) }
/// let mut network = Network::new(1).round_trip(Duration::from_millis(150)).loss(0.1);
/// network.start(&Setup::new(game), 2);
/// network[1].hold(Key::Right);
/// network.play_to(120);
/// assert_eq!(network[0].state_hash(), network[1].state_hash());
/// ```
pub struct Network {
    wire: Rc<RefCell<Wire>>,
    machines: Vec<Machine>,
}

struct Machine {
    play: Harness,
    /// The ticks that it is owed. One that is ahead of the others is owed less in each step.
    credit: f32,
    error: Option<Error>,
}

impl Machine {
    fn link(&mut self) -> Option<&mut NetLink> {
        self.play.engine().link_mut()
    }
}

/// Its conditions, which can also be changed in the middle of a match.
impl Network {
    /// A perfect network with no machines.
    pub fn new(seed: u64) -> Self {
        Self { wire: Rc::new(RefCell::new(Wire::new(seed))), machines: Vec::new() }
    }

    /// With the time set that a packet and its answer take.
    pub fn round_trip(self, round_trip: Duration) -> Self {
        self.with(|conditions| conditions.round_trip = round_trip)
    }

    /// With each packet up to this much early or late.
    pub fn jitter(self, jitter: Duration) -> Self {
        self.with(|conditions| conditions.jitter = jitter)
    }

    /// With this share of the packets lost.
    pub fn loss(self, share: f32) -> Self {
        self.with(|conditions| conditions.loss = share)
    }

    /// With this share of the packets arriving twice.
    pub fn duplication(self, share: f32) -> Self {
        self.with(|conditions| conditions.duplication = share)
    }

    /// With this share of the packets held back for up to 100 ms, so that later ones overtake them.
    pub fn reordering(self, share: f32) -> Self {
        self.with(|conditions| conditions.reordering = share)
    }

    fn with(self, change: impl FnOnce(&mut Conditions)) -> Self {
        change(&mut self.wire.borrow_mut().conditions);
        self
    }
}

/// Its machines.
impl Network {
    /// Adds a machine for each player, and steps until their match has begun. Machine 0 is the host, and each machine's
    /// number is its player's.
    ///
    /// # Panics
    /// If the network has machines already, the game lacks the plugin, or a machine fails.
    #[track_caller]
    pub fn start(&mut self, setup: &Setup, players: usize) -> &mut Self {
        assert!(self.machines.is_empty(), "the network has machines already");
        self.add(&setup.clone().flag("host", ADDRESS).flag("players", players));
        for guest in 1..players {
            self.add(&setup.clone().flag("join", ADDRESS));
            let is_admitted =
                |status: Status| !matches!(status, Status::Offline | Status::Joining { missing: None, .. });
            self.run_until("the host's answer", |network| is_admitted(network.status(guest)));
        }
        self.run_until("a match", |network| {
            (0..players).all(|machine| matches!(network.status(machine), Status::Playing { .. }))
        })
    }

    /// Adds a machine, which hosts or joins as its flags or its menu say. Of an address, only the port counts.
    ///
    /// # Panics
    /// If the game does not start, or lacks the plugin.
    #[track_caller]
    pub fn add(&mut self, setup: &Setup) -> &mut Self {
        let mut machine = Machine { play: setup.start(), credit: 0.0, error: None };
        self.wire.borrow_mut().sockets.push(Default::default());
        let plug = Plug { wire: Rc::clone(&self.wire), machine: self.machines.len() };
        let link = machine.link().expect("the game must have the `Netplay` plugin");
        link.settings.transport = Box::new(plug);
        link.is_simulated = true;
        self.machines.push(machine);
        self
    }

    /// Pulls a machine's cable, or puts it back.
    pub fn set_unplugged(&mut self, machine: usize, is_unplugged: bool) -> &mut Self {
        self.wire.borrow_mut().sockets[machine].is_unplugged = is_unplugged;
        self
    }

    /// How online play stands at a machine.
    pub fn status(&mut self, machine: usize) -> Status {
        self.machines[machine].link().map_or(Status::Offline, |link| link.status())
    }

    /// What has ended a machine's run, if anything has.
    pub fn error(&self, machine: usize) -> Option<&Error> {
        self.machines[machine].error.as_ref()
    }

    /// All that a machine has sent, with the headers that UDP would add.
    pub fn sent_bytes(&self, machine: usize) -> usize {
        self.wire.borrow().sockets[machine].sent_bytes
    }
}

/// Its time.
impl Network {
    /// Lets the time of this many ticks pass on every machine. One that is ahead, or waits, runs fewer.
    ///
    /// # Panics
    /// If a machine fails.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        if let Err(error) = self.try_step(ticks) {
            panic!("{error}");
        }
        self
    }

    /// [`step`](Self::step), where a machine is expected to fail. The others go on.
    ///
    /// # Errors
    /// That of the first machine to fail in this time. [`error`](Self::error) has each one's.
    pub fn try_step(&mut self, ticks: u64) -> Result {
        let mut outcome = Ok(());
        for _ in 0..ticks {
            let tick_rate = self.machines.first_mut().map_or(60, |machine| machine.play.engine().tick_rate());
            self.wire.borrow_mut().now += Duration::from_secs(1) / tick_rate;
            for (number, machine) in self.machines.iter_mut().enumerate().filter(|(_, machine)| machine.error.is_none())
            {
                machine.credit +=
                    1.0 - machine.link().and_then(NetLink::current_match).map_or(0.0, |current| current.slowing());
                let due = machine.credit.floor();
                machine.credit -= due;
                machine.error = machine.play.try_step(due as u64).err();
                if let Some(error) = &machine.error {
                    outcome = outcome.and(Err(Error::new(format!("machine {number}: {error}"))));
                }
            }
        }
        outcome
    }

    /// Steps until `condition` holds. `what` says in words what that is.
    ///
    /// # Panics
    /// If it does not hold within thirty seconds of the network's time, or a machine fails.
    #[track_caller]
    pub fn run_until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = self.wire.borrow().now;
        while !condition(self) {
            assert!(self.wire.borrow().now - start < PATIENCE, "expected {what} within {PATIENCE:?}\n{self:#?}");
            self.step(1);
        }
        self
    }

    /// Steps until each machine that is in a match stands at `tick` with no guess left in its state, or has quit.
    /// They can then be compared. Input that is given next counts from about a round trip later.
    ///
    /// # Panics
    /// If a machine is beyond that tick, fails, or gets no further for thirty seconds.
    #[track_caller]
    pub fn play_to(&mut self, tick: u64) -> &mut Self {
        assert!(
            self.machines.iter().all(|machine| machine.play.ticks() <= tick),
            "a machine is beyond tick {tick}\n{self:#?}"
        );
        self.set_limit(tick);
        while let Some(confirmed) = self.confirmed().filter(|&confirmed| confirmed < tick) {
            self.run_until("progress", |network| network.confirmed() != Some(confirmed));
        }
        self.set_limit(u64::MAX);
        self
    }

    fn set_limit(&mut self, tick: u64) {
        let matches = self.machines.iter_mut().filter_map(|machine| machine.link()?.current_match());
        matches.for_each(|current| current.limit = tick);
    }

    /// The last tick that is confirmed on all the machines that are in a match.
    fn confirmed(&mut self) -> Option<u64> {
        self.machines.iter_mut().filter_map(|machine| Some(machine.link()?.current_match()?.confirmed)).min()
    }
}

impl Index<usize> for Network {
    type Output = Harness;

    fn index(&self, machine: usize) -> &Harness {
        &self.machines[machine].play
    }
}

impl IndexMut<usize> for Network {
    fn index_mut(&mut self, machine: usize) -> &mut Harness {
        &mut self.machines[machine].play
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.machines.iter().map(|machine| &machine.play)).finish()
    }
}

#[cfg(test)]
mod tests;
