//! Finds state that a replay or a rewind would get wrong.

use std::fmt;

use super::Harness;
use crate::ecs::entity::Entity;
use crate::ecs::likeness::Likeness;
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
    /// Plays this run's input so far on fresh games, rewinding one of them every second, and compares
    /// the `Debug` text of all their state after every tick. Returns the first difference.
    ///
    /// # Errors
    /// If the game fails, or holds a [`NoRewind`](crate::NoRewind). Also if the fresh games do not end in
    /// this run's state, as when the test has arranged it: they would have checked some other run.
    pub fn find_divergence(&self) -> Result<Option<Divergence>> {
        // Only the input is wanted: a difference must be found here, in detail, not at a checkpoint.
        let input = self.recording().unchecked();
        let start = || self.setup.replaying(&input);
        // `follower` stays where `first` will be rewound to, and then shows what each tick should give again.
        let [mut first, mut second, mut follower] = [start()?, start()?, start()?];
        let mut fresh = compare_in_full([&first, &second], false);
        while fresh.is_none() && first.is_running() {
            let end = first.ticks() + WINDOW_TICKS;
            let saved = first.snapshot()?;
            let mut likeness = Likeness::default();
            while fresh.is_none() && first.is_running() && first.ticks() < end {
                first.tick()?;
                second.tick()?;
                fresh = compare([&first, &second], &mut likeness, false);
            }
            // Equal bytes can point at a global that differs.
            fresh = fresh.or_else(|| compare_in_full([&first, &second], false));
            if fresh.is_none() {
                first.restore(&saved)?;
                // Or each round would copy the log.
                drop(saved);
                if let Some(divergence) = simulate_again(&mut first, &mut follower, second.ticks())? {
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

fn compare_in_full(engines: [&Engine; 2], after_rewind: bool) -> Option<Divergence> {
    let dumps = engines.map(|engine| Dump::of(engine.simulation()));
    Divergence::between(engines[1].ticks(), dumps.each_ref(), after_rewind)
}

/// The same, but it makes the text of every entity only once something is known to differ.
fn compare(engines: [&Engine; 2], likeness: &mut Likeness, after_rewind: bool) -> Option<Divergence> {
    let [a, b] = engines.map(Engine::simulation);
    let mut scenes = a.state().stack.iter().zip(&b.state().stack);
    let is_same = Dump::with_parts(a, false) == Dump::with_parts(b, false)
        && scenes.all(|(a, b)| likeness.has_same_components(&a.world, &b.world) && a.collisions.is_same(&b.collisions));
    if is_same { None } else { compare_in_full(engines, after_rewind) }
}

/// Runs both to the tick `end`. `rewound` has been there before.
fn simulate_again(rewound: &mut Engine, follower: &mut Engine, end: u64) -> Result<Option<Divergence>> {
    let mut likeness = Likeness::default();
    if compare([follower, rewound], &mut likeness, true).is_some() {
        return blame_snapshot(rewound, follower, end);
    }
    while rewound.ticks() < end && rewound.is_running() {
        rewound.tick()?;
        follower.tick()?;
        if let Some(divergence) = compare([follower, rewound], &mut likeness, true) {
            return Ok(Some(divergence));
        }
    }
    Ok(compare_in_full([follower, rewound], true))
}

/// The snapshot itself has changed, so the tick to blame is the first that changes the part that differs.
fn blame_snapshot(rewound: &Engine, follower: &mut Engine, end: u64) -> Result<Option<Divergence>> {
    let [saved, restored] = [&*follower, rewound].map(|engine| Dump::of(engine.simulation()));
    let Some(part) = saved.first_difference(&restored) else { return Ok(None) };
    let mut tick = rewound.ticks();
    while follower.ticks() < end && follower.is_running() {
        follower.tick()?;
        if Dump::of(follower.simulation()).get(part) != saved.get(part) {
            tick = follower.ticks();
            break;
        }
    }
    Ok(Some(Divergence::new(tick, part, [&saved, &restored], true)))
}
