//! What joins a game to other machines.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;

use super::local_input::LocalInput;
use super::rollback::{Parts, Rollback, Stretch};
use super::state::{MatchState, Online};
use crate::diagnostics::Diagnostics;
use crate::ecs::resources::Resources;
use crate::engine::config::Config;
use crate::engine::timeline::Timeline;
use crate::engine::window_output::WindowOutput;
use crate::error::{Error, Result};
use crate::flags::Args;
use crate::input::event::Event;
use crate::present::sound::SoundOutput;
use crate::replay::{LocalPlayer, Replay};
use crate::simulation::{Blueprint, Simulation};

const MAX_SLOWING: f32 = 0.5;
const NO_MATCH: &str = "no match has begun";

/// The part of a [`Plugin`](crate::Plugin) for online play that talks to other machines. It lives outside the
/// simulation, and a replay runs without it.
///
/// The engine drops it when the run ends.
pub trait Link: Any {
    /// Runs once, before the first scene's `init`, with the game's flags.
    ///
    /// # Errors
    /// An error ends the run with its message.
    fn open(&mut self, args: &Args) -> Result;

    /// Runs whenever a tick is due. In a match, the only ticks are those that it [plays](LinkContext::play).
    ///
    /// # Errors
    /// An error ends the run with its message.
    fn update(&mut self, cx: &mut LinkContext) -> Result;

    /// Its lines in the debugger.
    fn debug_rows(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a [`Link`] can see of a game, and do to it.
pub struct LinkContext<'a> {
    pub(super) config: &'a Config,
    pub(super) simulation: &'a mut Simulation,
    pub(super) timeline: &'a mut Timeline,
    pub(super) sound: &'a mut SoundOutput,
    pub(super) online: &'a mut Online,
    pub(super) window: &'a mut WindowOutput,
}

/// In or out of a match.
impl LinkContext<'_> {
    /// The game's title.
    pub fn title(&self) -> &str {
        &self.config.title
    }

    /// Its ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.timeline.seed()
    }

    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.simulation.global().tick
    }

    /// Whether a [`Harness`](crate::testing::Harness) runs the game. A test that wanders through a menu should open no socket.
    pub fn is_in_test(&self) -> bool {
        self.online.is_in_test
    }

    /// The state that all scenes share, in which a game can leave word for its link.
    pub fn shared(&self) -> &Resources {
        &self.simulation.global().shared
    }

    /// Where to report what the game survives.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.simulation.services().diagnostics
    }

    /// Gives each scene a [service](crate::Services), for its drawing code.
    pub fn provide(&mut self, service: &(impl Clone + 'static)) {
        self.simulation.state().stack.iter().for_each(|scene| scene.provide(service));
    }

    /// Shows these words across the foot of the screen, until they are replaced by none.
    pub fn set_notice(&mut self, words: &str) {
        words.clone_into(&mut self.online.notice);
    }

    /// Keeps a game that is in no match from ticking, or lets it go on.
    pub fn set_held(&mut self, is_held: bool) {
        self.online.holds = is_held;
    }

    /// Ends the run, and gives the bytes from which every machine [begins a match](Self::begin_match): the seed, the
    /// flags, and this machine's saves that have these names, or else all of them.
    ///
    /// # Errors
    /// If a scene's `destroy` fails, or a save cannot be read.
    pub fn opening(&mut self, seed: u64, flags: Args, saves: Option<&[String]>) -> Result<Vec<u8>> {
        self.simulation.destroy()?;
        let services = self.simulation.services_mut();
        let saves = services.saves.share(saves, &services.diagnostics)?;
        Ok(Replay { seed, flags, saves, ..Replay::new(&self.config.title) }.encode())
    }

    /// Ends the run, and starts the game that `game` builds from the [`opening`](Self::opening)'s flags, with this
    /// machine as `player`. Only player 0 writes saves.
    ///
    /// # Errors
    /// If the opening is damaged, there is no such player, or the game cannot be built, started or copied.
    pub fn begin_match<B: Into<Blueprint>>(
        &mut self,
        opening: &[u8],
        player: usize,
        players: usize,
        game: impl FnOnce(&Args) -> Result<B>,
    ) -> Result {
        let local = LocalPlayer::new(player, players)
            .ok_or_else(|| Error::new(format!("there is no player {player} of {players}")))?;
        let Replay { seed, flags, saves, .. } =
            Replay::decode(opening).map_err(|error| error.context("the host's opening"))?;
        let blueprint = game(&flags)?.into();
        self.restart(blueprint, Replay { seed, flags, saves, local: Some(local), ..Replay::new(&self.config.title) })?;
        let services = self.simulation.services_mut();
        services.saves.confirm_all(&services.diagnostics);
        self.window.add_common(self.simulation.take_window_commands());
        let rollback =
            Rollback::new(self.simulation).map_err(|error| error.context("the game cannot be played online"))?;
        self.online.current =
            Some(MatchState { local, rollback, local_input: LocalInput::new(self.simulation.fresh_input()) });
        Ok(())
    }

    /// Leaves the match at its confirmed tick, and starts a run of this machine's own.
    ///
    /// # Errors
    /// If a scene's `destroy` fails, or the game cannot be started.
    pub fn begin_alone(&mut self, seed: u64, flags: Args, game: impl Into<Blueprint>) -> Result {
        self.restart(game.into(), Replay { seed, flags, ..Replay::new(&self.config.title) })?;
        if self.online.is_fullscreen {
            self.timeline.push(Event::Fullscreen(true), 0);
        }
        Ok(())
    }

    fn restart(&mut self, blueprint: Blueprint, start: Replay) -> Result {
        self.go_back_to_confirmed()?;
        if self.online.current.is_some() {
            self.online.last_match = Some(self.timeline.recording(self.simulation));
        }
        self.finish()?;
        // Buttons that the player is holding stay held in the new run.
        let known = match self.online.current.take() {
            Some(left) => left.local_input.controls,
            None => {
                self.online.is_fullscreen = self.simulation.global().window.is_fullscreen();
                self.simulation.global().input.clone()
            }
        };
        self.online.holds = false;
        self.online.slowing = 0.0;
        self.online.has_restarted = true;
        self.simulation.rebuild(blueprint)?;
        self.timeline.restart(self.simulation, start, known)?;
        self.sound.restart(&self.simulation.global().audio, &self.simulation.services().assets);
        Ok(())
    }

    /// Runs each scene's `destroy`, in a match from its confirmed tick.
    pub(crate) fn finish(&mut self) -> Result {
        self.go_back_to_confirmed()?;
        let outcome = self.simulation.destroy();
        // A tick that has failed may have been a wrong guess.
        if self.simulation.has_failed() {
            self.simulation.services_mut().saves.unconfirmed.clear();
        }
        let services = self.simulation.services_mut();
        services.saves.confirm_all(&services.diagnostics);
        outcome
    }

    fn go_back_to_confirmed(&mut self) -> Result {
        let is_healthy = !self.simulation.has_failed() && !self.simulation.state().destroyed;
        match self.online.current.as_ref().filter(|_| is_healthy) {
            Some(current) => self.go_back(current.rollback.confirmed),
            None => Ok(()),
        }
    }

    fn go_back(&mut self, tick: u64) -> Result {
        let (current, parts) = self.in_match();
        current.rollback.go_back(parts, tick)
    }

    fn in_match(&mut self) -> (&mut MatchState, Parts<'_>) {
        let Self { simulation, timeline, sound, online, .. } = self;
        (online.current.as_mut().expect(NO_MATCH), Parts { simulation, timeline, sound })
    }
}

/// In a match. These panic if none has begun.
impl LinkContext<'_> {
    /// One more tick of this machine's input, in at most `limit` bytes, which must be 16 or more. No bytes mean that
    /// nothing has changed, which is also the best guess for another machine's.
    pub fn take_input(&mut self, limit: usize) -> Vec<u8> {
        let (current, Parts { simulation, timeline, .. }) = self.in_match();
        timeline.take_input(simulation, &mut current.local_input, limit)
    }

    /// Plays these ticks, after going back if the first has been played already. It stops where the game quits or
    /// the run is to end.
    ///
    /// `input` gives a player's bytes for a tick, or none once they have left. Up to `known`, they are no guesses.
    ///
    /// # Errors
    /// If a scene fails.
    pub fn play<'a>(
        &mut self,
        ticks: RangeInclusive<u64>,
        known: u64,
        input: impl Fn(u64, usize) -> Option<&'a [u8]>,
    ) -> Result {
        let last = self.timeline.last_tick().unwrap_or(u64::MAX).min(*ticks.end());
        let (current, parts) = self.in_match();
        let rumbles = current.play(parts, Stretch { kept: ticks.start().saturating_sub(1), known, last }, input)?;
        self.window.add_common(rumbles);
        Ok(())
    }

    /// A short hash of the state after a tick that has been played, and is not confirmed.
    pub fn hash(&self, tick: u64) -> Option<u16> {
        self.online.current.as_ref().expect(NO_MATCH).rollback.hash(tick)
    }

    /// Promises that no tick up to this one is played again. Their saves are written.
    pub fn confirm(&mut self, tick: u64) {
        let (current, Parts { simulation, .. }) = self.in_match();
        let commands = current.rollback.confirm(simulation, tick);
        self.window.add_common(commands);
    }

    /// Whether the game has quit in a confirmed tick. Unless it [begins again](Self::begin_alone), the run then ends.
    pub fn has_quit(&self) -> bool {
        self.simulation.global().scenes.quitting && self.online.is_confirmed(self.ticks())
    }

    /// Ends the run at the confirmed tick, as closing the window does. The link is dropped with no further update.
    ///
    /// # Errors
    /// If a scene fails on the way there.
    pub fn close(&mut self) -> Result {
        self.online.is_closed = true;
        self.go_back_to_confirmed()
    }

    /// Goes back to the tick at which the machines came to differ. The link should then fail, which leaves a replay
    /// and a dump of that tick.
    ///
    /// # Errors
    /// If a scene fails on the way.
    pub fn stop_at(&mut self, tick: u64) -> Result {
        let confirmed = self.in_match().0.rollback.confirmed;
        self.go_back(tick.clamp(confirmed, self.ticks()))
    }

    /// Lets this share of real time go by, up to a half, so that other machines catch up.
    pub fn set_slowing(&mut self, share: f32) {
        self.online.slowing = if share > 0.0 { share.min(MAX_SLOWING) } else { 0.0 };
    }
}

impl fmt::Debug for LinkContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LinkContext(tick {})", self.ticks())
    }
}
