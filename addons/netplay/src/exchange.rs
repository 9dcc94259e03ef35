//! One session of ggrs, which shares out the inputs and guesses those that are late.

use std::time::Duration;

use ggrs::{GgrsRequest, P2PSession, PlayerType, PredictDefault, SessionBuilder, SessionState};

use crate::mailbox::{MAX_SPAN, Mailbox};
use crate::packet::{Inputs, MAX_PLAYERS};
use crate::tick_buffer::TickBuffer;
use crate::tick_input::TickInput;

/// Each player's input for each tick, as it is known or guessed.
pub(crate) type Plan = TickBuffer<[TickInput; MAX_PLAYERS]>;

/// Peers are given up elsewhere, since ggrs lets those who remain disagree on the tick.
const NEVER: Duration = Duration::from_secs(1 << 30);

struct Types;

impl ggrs::Config for Types {
    type Input = TickInput;
    /// A batch holds changes, so the best guess is an empty one.
    type InputPredictor = PredictDefault;
    /// The engine keeps the copies.
    type State = ();
    type Address = usize;
}

pub(crate) struct Exchange {
    session: P2PSession<Types>,
    mailbox: Mailbox,
    /// The number of each player who takes part, this machine's first.
    players: Vec<usize>,
    /// The tick before its first frame.
    start: u64,
    /// How many of this machine's inputs each player has.
    delivered: [i32; MAX_PLAYERS],
}

impl Exchange {
    pub fn new(own: usize, others: impl Iterator<Item = usize>, start: u64) -> Self {
        let players: Vec<usize> = [own].into_iter().chain(others).collect();
        let mailbox = Mailbox::default();
        let mut session = open(&players, mailbox.clone()).expect("the players are few, and all different");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        Self { session, mailbox, players, start, delivered: [0; MAX_PLAYERS] }
    }

    /// The last tick that has this machine's input.
    pub fn end(&self) -> u64 {
        self.tick_after(self.session.current_frame())
    }

    /// The last tick that has everyone's.
    pub fn known(&self) -> u64 {
        self.tick_after(self.session.confirmed_frame() + 1)
    }

    /// Whether one more input would stay within what ggrs can hold for a peer that is not heard from.
    pub fn has_room(&self) -> bool {
        self.players[1..].iter().all(|&player| self.session.current_frame() - self.delivered[player] < MAX_SPAN)
    }

    /// Adds this machine's input for the next tick, and brings `plan` up to date. Gives the first tick that has changed.
    pub fn advance(&mut self, input: TickInput, plan: &mut Plan) -> u64 {
        plan.truncate(self.end());
        let requests = self.session.add_local_input(0, input).and_then(|()| self.session.advance_frame());
        let mut kept = plan.end();
        for request in requests.expect("the session runs, and has its input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    kept = self.tick_after(frame);
                    plan.truncate(kept);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut batches = [TickInput::default(); MAX_PLAYERS];
                    self.players.iter().zip(inputs).for_each(|(&player, (batch, _))| batches[player] = batch);
                    plan.push(batches);
                }
            }
        }
        kept + 1
    }

    pub fn receive(&mut self, player: usize, inputs: Inputs) {
        let received = inputs.received;
        if self.mailbox.deliver(player, inputs, self.session.current_frame(), self.players.len()) {
            self.delivered[player] = received.max(self.delivered[player]);
            self.session.poll_remote_clients();
        }
    }

    pub fn inputs_for(&self, player: usize) -> Inputs {
        let mut inputs = self.mailbox.outgoing(player);
        if self.delivered[player] == self.session.current_frame() {
            inputs.packed.clear();
        }
        inputs
    }

    fn tick_after(&self, frames: i32) -> u64 {
        self.start + frames as u64
    }
}

fn open(players: &[usize], mailbox: Mailbox) -> Result<P2PSession<Types>, ggrs::GgrsError> {
    let mut builder = SessionBuilder::new()
        .with_num_players(players.len())?
        .with_max_prediction_window(MAX_SPAN as usize)
        .with_disconnect_timeout(NEVER)
        .with_disconnect_notify_delay(NEVER)
        .add_player(PlayerType::Local, 0)?;
    for (handle, &player) in players.iter().enumerate().skip(1) {
        builder = builder.add_player(PlayerType::Remote(player), handle)?;
    }
    builder.start_p2p_session(mailbox)
}
