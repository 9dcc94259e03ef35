//! Finds state that a replay or a rewind would get wrong.

use std::fmt;

use super::Harness;
use crate::ecs::entity::Entity;
use crate::engine::Engine;
use crate::error::{Error, Result, short_name};
use crate::inspect::dump::{Dump, Part};

/// How many ticks are run before they are rewound and run again.
const WINDOW_TICKS: u64 = 60;

/// The first place at which a game turned out not to be a function of its seed and its inputs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick after which the state differed.
    pub tick: u64,
    /// The entity, if it was a component that differed.
    pub entity: Option<Entity>,
    /// The type of the component or resource, or words for some other part of the state.
    pub part: String,
    /// The two values, as `Debug` shows them.
    pub values: [String; 2],
    /// Whether it took a rewind to show it. If not, two fresh runs differed.
    pub after_rewind: bool,
}

impl Divergence {
    fn new(tick: u64, part: Part, dumps: [&Dump; 2], after_rewind: bool) -> Self {
        let values = dumps.map(|dump| dump.get(part).unwrap_or("(absent)").to_owned());
        Self { tick, entity: part.entity, part: short_name(part.name), values, after_rewind }
    }

    fn subject(&self) -> String {
        let owner = self.entity.map(|entity| format!(" of {entity:?}")).unwrap_or_default();
        format!("`{}`{owner}", self.part)
    }

    pub(super) fn between(tick: u64, dumps: [&Dump; 2], after_rewind: bool) -> Option<Self> {
        Some(Self::new(tick, dumps[0].first_difference(dumps[1])?, dumps, after_rewind))
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (when, hint) = match self.after_rewind {
            true => ("after a rewind", "state that clones share (an `Arc` or `Rc`), or that a system's closure holds"),
            false => (
                "between two fresh runs",
                "a global, a clock, the order of a `HashMap`, or random numbers not from `cx.rng`",
            ),
        };
        let [first, second] = &self.values;
        write!(
            f,
            "at tick {}, {} differs {when}\n  first:  {first}\n  second: {second}\nlook for {hint}",
            self.tick,
            self.subject()
        )
    }
}

/// Determinism.
impl Harness {
    /// Plays this run's input so far on two fresh games, rewinding one of them every second, and compares
    /// the `Debug` text of all their state after every tick. Returns the first difference.
    ///
    /// # Errors
    /// If the game fails, or holds a [`NoRewind`](crate::NoRewind). Also if the fresh games do not end in
    /// this run's state, as when the test has arranged it: they would have checked some other run.
    pub fn find_divergence(&self) -> Result<Option<Divergence>> {
        // Only the input is wanted: a difference must be found here, in detail, not at a checkpoint.
        let input = self.recording().unchecked();
        let [mut first, mut second] = [self.setup.replaying(&input)?, self.setup.replaying(&input)?];
        let mut dumps = vec![Dump::of(first.simulation())];
        let mut fresh = Divergence::between(0, [&dumps[0], &Dump::of(second.simulation())], false);
        while fresh.is_none() && first.is_running() {
            let start = first.ticks();
            let saved = first.snapshot()?;
            dumps.drain(..dumps.len() - 1);
            while fresh.is_none() && first.is_running() && first.ticks() < start + WINDOW_TICKS {
                first.tick()?;
                second.tick()?;
                let dump = dumps.push_mut(Dump::of(first.simulation()));
                fresh = Divergence::between(first.ticks(), [dump, &Dump::of(second.simulation())], false);
            }
            if fresh.is_none() {
                first.restore(&saved)?;
                // Or each round would copy the log.
                drop(saved);
                if let Some(divergence) = simulate_again(&mut first, &dumps)? {
                    return Ok(Some(divergence));
                }
            }
        }
        if fresh.is_none() {
            self.check_reached_by(first)?;
        }
        Ok(fresh)
    }

    fn check_reached_by(&self, mut fresh: Engine) -> Result {
        if self.engine.simulation().state().destroyed {
            fresh.finish()?;
        }
        let dumps = [&self.engine, &fresh].map(|engine| Dump::of(engine.simulation()));
        let Some(difference) = Divergence::between(self.ticks(), dumps.each_ref(), false) else { return Ok(()) };
        let hint = match self.engine.timeline().is_arranged() {
            true => "what `world_mut` and `with_context` arrange is not replayed; arrange it in `init`, by a flag",
            false => "look for a global that only the first run changes",
        };
        let part = difference.subject();
        let [ours, theirs] = &difference.values;
        Err(Error::new(format!(
            "a fresh game with this input does not reach this run's state: {part} differs\n  \
             this run: {ours}\n  fresh:    {theirs}\n{hint}"
        )))
    }

    /// Checks that [`find_divergence`](Self::find_divergence) finds none.
    ///
    /// # Panics
    /// If it does, with the tick, the entity and the component.
    #[track_caller]
    pub fn assert_deterministic(&self) {
        assert_none(self.find_divergence());
    }
}

#[track_caller]
pub(super) fn assert_none(found: Result<Option<Divergence>>) {
    match found {
        Ok(None) => {}
        Ok(Some(divergence)) => panic!("the game is not deterministic: {divergence}"),
        Err(error) => panic!("the determinism check could not run: {error}"),
    }
}

/// `dumps` are of the tick that `engine` has gone back to, and of those that first followed it.
fn simulate_again(engine: &mut Engine, dumps: &[Dump]) -> Result<Option<Divergence>> {
    let start = engine.ticks();
    let restored = Dump::of(engine.simulation());
    if let Some(part) = dumps[0].first_difference(&restored) {
        // The snapshot itself has changed, so the tick to blame is the first that changed this part.
        let changed = dumps.iter().position(|dump| dump.get(part) != dumps[0].get(part)).unwrap_or(0);
        return Ok(Some(Divergence::new(start + changed as u64, part, [&dumps[0], &restored], true)));
    }
    for dump in &dumps[1..] {
        engine.tick()?;
        if let Some(divergence) = Divergence::between(engine.ticks(), [dump, &Dump::of(engine.simulation())], true) {
            return Ok(Some(divergence));
        }
    }
    Ok(None)
}
