//! Running a game through its link.

use std::any::Any;

use super::link::{Link, LinkContext};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::input::event::Event;
use crate::inspect::run::Source;
use crate::simulation::Blueprint;

impl Engine {
    /// The game's [`Link`], if it is an `L` and the run has not ended.
    pub fn link_mut<L: Link>(&mut self) -> Option<&mut L> {
        (self.link.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// A recording has all that a link brought, so it plays without one.
    pub(in crate::engine) fn open_link(&mut self) -> Result {
        if self.timeline.source() == Source::Replay || self.timeline.local().is_some() {
            self.link = None;
        }
        self.link.iter_mut().try_for_each(|link| link.open(&self.timeline.flags()))
    }

    /// Gives the link its turn. Returns whether that takes the place of a tick.
    pub(in crate::engine) fn update_link(&mut self) -> Result<bool> {
        // If the link fails or the game panics, it is dropped here, and so says goodbye.
        let Some(mut link) = self.link.take_if(|_| self.timeline.source() == Source::Live) else { return Ok(false) };
        let before = self.ticks();
        let outcome =
            if self.online.is_closed { self.link_context().close() } else { link.update(&mut self.link_context()) };
        // A link that has begun another run, or holds this one, has had the tick's turn even if it played none.
        let has_restarted = std::mem::take(&mut self.online.has_restarted);
        let is_in_charge = self.online.is_in_match() || self.online.holds || has_restarted;
        self.online.is_stalled = is_in_charge && self.ticks() == before;
        if outcome.is_err() || self.online.is_closed {
            self.timeline.end_after(self.ticks());
        } else if self.can_tick() || !self.online.is_confirmed(self.ticks()) {
            // A game that has quit keeps its link until the others agree, since that may have been a wrong guess.
            self.link = Some(link);
        }
        if has_restarted && outcome.is_ok() {
            self.meet_the_present();
        }
        outcome.map(|()| is_in_charge)
    }

    /// Gives what the link lets through of an input.
    pub(in crate::engine) fn input_for_link(&mut self, input: Event) -> Option<Event> {
        match &mut self.online.current {
            // Closing is no input that a game could wait for, or that another player should see.
            current if input == Event::CloseRequested && (current.is_some() || self.online.holds) => {
                self.online.is_closed = true;
                None
            }
            Some(_) if let Event::Fullscreen(on) = input => {
                self.online.is_fullscreen = on;
                None
            }
            Some(current) => Some(current.local_input.on_one_pad(input)),
            None => Some(input),
        }
    }

    pub(in crate::engine) fn link_rows(&self) -> Vec<String> {
        let rollbacks = self.rollbacks().map(|count| format!("{count} rollbacks"));
        self.link.iter().flat_map(|link| link.debug_rows()).chain(rollbacks).collect()
    }

    pub(in crate::engine) fn refuse_in_match(&self) -> Result {
        if self.online.is_in_match() {
            return Err(Error::new("an online match cannot be paused or rewound; its recording can"));
        }
        Ok(())
    }

    pub(in crate::engine) fn link_context(&mut self) -> LinkContext<'_> {
        let Self { config, simulation, timeline, sound, online, window, .. } = self;
        LinkContext { config, simulation, timeline, sound, online, window }
    }
}

impl From<Engine> for Blueprint {
    fn from(mut engine: Engine) -> Self {
        engine.simulation.take_blueprint()
    }
}
