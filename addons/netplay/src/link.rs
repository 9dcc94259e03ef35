//! From offline, through the lobby, into a match, and back.

use std::time::Duration;

use phosphor2d::link::{Link, LinkContext};
use phosphor2d::{Args, Error, Result};

use crate::joining::{Admission, Joining};
use crate::lobby::{self, Lobby};
use crate::packet::{self, Identity, Packet};
use crate::play::{MAX_INPUT_DELAY, Match};
use crate::request::{self, MenuRequest, PLAYERS, Request, Rules};
use crate::settings::Settings;
use crate::status::Status;

/// A flood cannot keep a tick waiting for longer than this many packets take.
const MAX_PACKETS_PER_UPDATE: usize = 1024;
const FAILURE_SHOWN: Duration = Duration::from_secs(8);

enum LinkState {
    Offline,
    /// A menu's request has failed, for this reason and at this time.
    Failed(String, Duration),
    Hosting(Lobby, Rules),
    Joining(Joining),
    /// A host's door stays, to refuse those who come late.
    Playing(Box<Match>, Option<Lobby>),
}

enum Start {
    AsHost(Rules),
    AsGuest(Admission),
}

pub(crate) struct NetLink {
    pub settings: Settings,
    state: LinkState,
    /// The flags that the game was started with, but for this machine's own.
    flags: Args,
    /// The command line's, until the first update.
    first_request: Option<Request>,
    /// Whether there is a menu to go back to.
    has_menu: bool,
    /// Whether its transport is a test's.
    pub is_simulated: bool,
}

impl NetLink {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            state: LinkState::Offline,
            flags: Args::default(),
            first_request: None,
            has_menu: true,
            is_simulated: false,
        }
    }

    pub fn current_match(&mut self) -> Option<&mut Match> {
        if let LinkState::Playing(current, _) = &mut self.state { Some(current) } else { None }
    }

    pub fn status(&self) -> Status {
        match &self.state {
            LinkState::Offline => Status::Offline,
            LinkState::Failed(why, _) => Status::Failed(why.clone()),
            LinkState::Hosting(lobby, _) => lobby.status(),
            LinkState::Joining(joining) => joining.status(),
            LinkState::Playing(current, _) => current.status(self.settings.transport.now()),
        }
    }

    /// Gets as far towards a match as it can, without touching the game.
    fn prepare(&mut self, cx: &LinkContext) -> Result<Option<Start>> {
        let from_menu = cx.shared().get::<MenuRequest>().filter(|menu| menu.tick == cx.ticks());
        let from_menu = from_menu.filter(|_| self.has_menu && self.current_match().is_none());
        if let Some(request) = self.first_request.take().or(from_menu.map(|menu| menu.request.clone())) {
            self.hang_up();
            self.state = self.start(request, cx)?;
        }
        if !matches!(self.state, LinkState::Offline | LinkState::Failed(..)) {
            self.receive(cx);
        }
        let transport = &mut *self.settings.transport;
        match &mut self.state {
            LinkState::Hosting(lobby, rules) => {
                Ok(lobby.is_full(transport.now()).then(|| Start::AsHost(rules.clone())))
            }
            LinkState::Joining(joining) => Ok(joining.update(transport)?.map(Start::AsGuest)),
            _ => Ok(None),
        }
    }

    fn start(&mut self, request: Request, cx: &LinkContext) -> Result<LinkState> {
        let Settings { transport, version, .. } = &mut self.settings;
        let engine = env!("CARGO_PKG_VERSION").to_owned();
        let identity =
            Identity { title: cx.title().to_owned(), version: version.clone(), engine, tick_rate: cx.tick_rate() };
        Ok(match request {
            Request::Cancel => LinkState::Offline,
            _ if self.has_menu && cx.is_in_test() && !self.is_simulated => {
                return Err(Error::new("a test's menu opens no socket; see `testing::Network`"));
            }
            Request::Host { address, rules } => {
                let listens = request::check_players(rules.players).and_then(|()| transport.listen(&address));
                let address = listens.map_err(|error| error.context(format!("cannot host at {address:?}")))?;
                log::info!("hosting at {address}");
                LinkState::Hosting(Lobby::new(identity, address, rules.players), rules)
            }
            Request::Join { address } => {
                let host =
                    transport.connect(&address).map_err(|error| error.context(format!("cannot join {address:?}")))?;
                LinkState::Joining(Joining::new(identity, host, transport.now()))
            }
        })
    }

    fn receive(&mut self, cx: &LinkContext) {
        let transport = &mut *self.settings.transport;
        let now = transport.now();
        // A packet that is too long still shows as that.
        let mut buffer = [0; packet::MAX_BYTES + 1];
        for _ in 0..MAX_PACKETS_PER_UPDATE {
            let Some((from, length)) = transport.receive(&mut buffer) else { return };
            let Some(packet) = buffer.get(..length).and_then(Packet::decode) else { continue };
            if let LinkState::Hosting(lobby, _) | LinkState::Playing(_, Some(lobby)) = &mut self.state {
                lobby.answer(&from, &packet, transport, cx.diagnostics());
            }
            match (&mut self.state, packet) {
                (LinkState::Joining(joining), packet) => joining.receive(&from, packet, now),
                (LinkState::Playing(current, _), Packet::InMatch(token, message)) if token == current.token => {
                    current.receive(&from, message, now);
                }
                _ => {}
            }
        }
    }

    fn begin(&mut self, cx: &mut LinkContext, start: Start) -> Result {
        match start {
            Start::AsHost(rules) => self.begin_as_host(cx, rules),
            Start::AsGuest(admission) => self.begin_as_guest(cx, admission),
        }
    }

    fn begin_as_guest(&mut self, cx: &mut LinkContext, Admission { offer, addresses, opening }: Admission) -> Result {
        let players = addresses.len();
        let outcome = cx.begin_match(&opening, offer.player, players, &self.settings.game);
        // Even after a failure there are peers to say farewell to.
        let current =
            Match::new(offer.token, offer.player, addresses, self.input_delay(cx), self.settings.transport.now());
        self.state = LinkState::Playing(Box::new(current), None);
        outcome
    }

    fn begin_as_host(&mut self, cx: &mut LinkContext, Rules { players, seed, flags: more_flags }: Rules) -> Result {
        let mut flags = self.flags.clone();
        more_flags.iter().for_each(|(name, value)| flags.set(name, value));
        flags.set(PLAYERS, players);
        let opening = cx.opening(seed.unwrap_or(cx.seed()), flags, self.settings.saves.as_deref())?;
        lobby::check_size(&opening)?;
        cx.begin_match(&opening, 0, players, &self.settings.game)?;
        if let LinkState::Hosting(mut lobby, _) = std::mem::replace(&mut self.state, LinkState::Offline) {
            let (token, addresses) = lobby.begin(opening, &mut *self.settings.transport);
            let current = Match::new(token, 0, addresses, self.input_delay(cx), self.settings.transport.now());
            self.state = LinkState::Playing(Box::new(current), Some(lobby));
        }
        Ok(())
    }

    fn begin_alone(&mut self, cx: &mut LinkContext) -> Result {
        cx.begin_alone(cx.seed().wrapping_add(1), self.flags.clone(), (self.settings.game)(&self.flags)?)
    }

    /// A menu shows the error, and otherwise it ends the run.
    fn fail(&mut self, error: Error) -> Result {
        if !self.has_menu {
            return Err(error);
        }
        log::warn!("{error}");
        self.hang_up();
        self.state = LinkState::Failed(error.to_string(), self.settings.transport.now());
        Ok(())
    }

    fn input_delay(&self, cx: &LinkContext) -> u32 {
        self.settings.input_delay.unwrap_or((cx.tick_rate() / 30).min(MAX_INPUT_DELAY))
    }

    fn hang_up(&mut self) {
        let transport = &mut *self.settings.transport;
        match std::mem::replace(&mut self.state, LinkState::Offline) {
            LinkState::Offline | LinkState::Failed(..) => return,
            LinkState::Hosting(lobby, _) => lobby.close(transport),
            LinkState::Joining(joining) => joining.withdraw(transport),
            LinkState::Playing(current, _) => current.say_farewell(transport),
        }
        transport.close();
    }
}

impl Link for NetLink {
    fn open(&mut self, args: &Args) -> Result {
        self.flags = args.clone();
        let (request, input_delay) = request::take_flags(&mut self.flags)?;
        self.has_menu = request.is_none();
        self.first_request = request;
        self.settings.input_delay = input_delay.or(self.settings.input_delay);
        self.settings.input_delay.map_or(Ok(()), request::check_input_delay)
    }

    fn update(&mut self, cx: &mut LinkContext) -> Result {
        cx.set_held(!self.has_menu);
        let now = self.settings.transport.now();
        match self.prepare(cx) {
            Ok(None) => {}
            Ok(Some(start)) => {
                if let Err(error) = self.begin(cx, start) {
                    self.fail(error)?;
                    self.begin_alone(cx)?;
                }
            }
            Err(error) => self.fail(error)?,
        }
        match &mut self.state {
            LinkState::Failed(_, since) if now > *since + FAILURE_SHOWN => self.state = LinkState::Offline,
            LinkState::Playing(current, _) => {
                current.update(cx, &mut *self.settings.transport)?;
                let is_left = current.is_left(cx);
                if (is_left || cx.has_quit()) && self.has_menu {
                    self.hang_up();
                    self.begin_alone(cx)?;
                } else if is_left {
                    cx.close()?;
                }
            }
            _ => {}
        }
        let status = self.status();
        if self.settings.shows_notices {
            cx.set_notice(&status.to_string());
        }
        cx.provide(&status);
        Ok(())
    }

    fn debug_rows(&self) -> Vec<String> {
        if let LinkState::Playing(current, _) = &self.state { current.debug_rows() } else { Vec::new() }
    }
}

impl Drop for NetLink {
    fn drop(&mut self) {
        self.hang_up();
    }
}
