//! Generated play-throughs.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use glam::vec2;
use proptest::prelude::{Strategy, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::moves::{Move, shrink};
use super::{Harness, Setup};
use crate::input::action::{Control, ControlRef};
use crate::input::button::Button;
use crate::replay::Replay;

/// A play-through has at most one move for every so many ticks.
const TICKS_PER_MOVE: u64 = 8;
/// The pointer goes to the points of a grid with this many steps a side.
const POINTER_STEPS: u16 = 64;

#[derive(Clone, Debug)]
enum Action {
    Button(Button),
    Named(String),
    Pointer,
}

type Invariant = (String, Box<dyn Fn(&Harness) -> bool>);

/// Generates play-throughs that tap and hold controls as people do, and checks invariants after every
/// tick. A failure is shrunk to a minimal one, and saved as a replay.
///
/// A panic or an error in the game is a failure too. The play-throughs are the same on every run.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::testing::{PlayTester, Setup};
/// # #[derive(Clone, Debug)] struct Level; impl Scene for Level {}
/// # fn game(_: &Args) -> Result<Engine> { Ok(Engine::new(Config::default(), Level)) }
/// PlayTester::new(Setup::new(game))
///     .actions([Key::Left, Key::Right, Key::Space])
///     .invariant("there are few entities", |play| play.world().len() < 1000)
///     .assert_holds();
/// ```
pub struct PlayTester {
    setup: Setup,
    actions: Vec<Action>,
    invariants: Vec<Invariant>,
    opening: Box<dyn Fn(&mut Harness)>,
    cases: u32,
    ticks: u64,
    seed: u64,
}

/// A minimal play-through that breaks the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayFailure {
    /// What went wrong.
    pub message: String,
    /// The play-through, up to the tick at which it did.
    pub replay: Replay,
    /// Where that is saved, if it could be.
    pub path: Option<PathBuf>,
}

impl PlayTester {
    /// A tester that plays 32 games of up to 600 ticks, each with another random seed.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            actions: Vec::new(),
            invariants: Vec::new(),
            opening: Box::new(|_| {}),
            cases: 32,
            ticks: 600,
            seed: 0,
        }
    }

    /// With keys, buttons or named actions added to what the player uses.
    pub fn actions(mut self, controls: impl IntoIterator<Item = impl Control>) -> Self {
        self.actions.extend(controls.into_iter().map(|control| match control.resolve() {
            ControlRef::Button(button) => Action::Button(button),
            ControlRef::Action(name) => Action::Named(name.to_owned()),
        }));
        self
    }

    /// With the pointer moving about the screen too.
    pub fn pointer(mut self) -> Self {
        self.actions.push(Action::Pointer);
        self
    }

    /// With something added that must be true after every tick.
    pub fn invariant(mut self, name: &str, holds: impl Fn(&Harness) -> bool + 'static) -> Self {
        self.invariants.push((name.to_owned(), Box::new(holds)));
        self
    }

    /// With input that starts every play-through, to get past the menus and into the game.
    pub fn opening(self, opening: impl Fn(&mut Harness) + 'static) -> Self {
        Self { opening: Box::new(opening), ..self }
    }

    /// With the number of play-throughs, and the length of each, set.
    pub fn cases(self, cases: u32, ticks: u64) -> Self {
        Self { cases, ticks, ..self }
    }

    /// With another set of play-throughs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays them all, and returns the first failure.
    ///
    /// # Panics
    /// If there are no actions.
    pub fn find_failure(&self) -> Option<PlayFailure> {
        assert!(!self.actions.is_empty(), "the play-tester has no actions to play with");
        let held_ticks = prop_oneof![2 => 1..6u64, 2 => 6..40u64, 1 => 40..180u64];
        let one_move =
            (0..=2 * TICKS_PER_MOVE, 0..self.actions.len(), held_ticks, (0..=POINTER_STEPS, 0..=POINTER_STEPS))
                .prop_map(|(wait, action, held_ticks, point)| Move { wait, action, held_ticks, point });
        let moves = proptest::collection::vec(one_move, 0..=(self.ticks / TICKS_PER_MOVE * 3 / 2) as usize);
        let config = Config {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(self.seed),
            // proptest takes away one move at a time, and cannot keep the later ones where they were.
            max_shrink_iters: 0,
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&(moves, (0..1000u64).no_shrink()), |(moves, seed)| {
            self.play(&moves, seed).map_or(Ok(()), |(message, _)| Err(TestCaseError::fail(message)))
        });
        let (reason, (moves, seed)) = match outcome {
            Ok(()) => return None,
            Err(TestError::Fail(reason, case)) => (reason, case),
            Err(TestError::Abort(reason)) => panic!("the play-tester gave up: {reason}"),
        };
        // A failure's tick counts the opening too, which only keeps a few more moves for the next step to drop.
        let moves = shrink(moves, |moves| self.play(moves, seed).map(|(_, replay)| replay.ticks));
        let Some((message, replay)) = self.play(&moves, seed) else {
            panic!("a play-through failed and then passed, so the game is not deterministic: {reason}");
        };
        let path = super::output_path("replay");
        Some(PlayFailure { message, path: replay.save(&path).ok().map(|()| path), replay })
    }

    /// Checks that [`find_failure`](Self::find_failure) finds none.
    ///
    /// # Panics
    /// If it does, with the inputs and where their replay is.
    #[track_caller]
    pub fn assert_holds(&self) {
        if let Some(failure) = self.find_failure() {
            panic!("{failure}");
        }
    }

    /// What went wrong, if anything, with the run up to there.
    fn play(&self, moves: &[Move], seed: u64) -> Option<(String, Replay)> {
        let mut play = self.setup.clone().seed(seed).start();
        play.saves_crashes = false;
        let message = catch_unwind(AssertUnwindSafe(|| self.perform(&mut play, moves))).unwrap_or_else(|payload| {
            let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            play.engine.abandon();
            Some(format!("the game failed: {}", text.unwrap_or("a panic")))
        })?;
        Some((message, play.recording()))
    }

    fn perform(&self, play: &mut Harness, moves: &[Move]) -> Option<String> {
        (self.opening)(play);
        let starts = moves.iter().scan(0, |start: &mut u64, next: &Move| {
            *start += next.wait;
            Some((*start, next))
        });
        let mut timeline = starts.peekable();
        // For each action that is down, the tick at which it comes up.
        let mut down_until: Vec<Option<u64>> = vec![None; self.actions.len()];
        for tick in 0..self.ticks {
            while let Some((_, next)) = timeline.next_if(|&(start, _)| start <= tick) {
                let point = vec2(next.point.0.into(), next.point.1.into()) / f32::from(POINTER_STEPS)
                    * play.engine.simulation().global().screen;
                match &self.actions[next.action] {
                    Action::Pointer => _ = play.move_pointer(point),
                    _ if down_until[next.action].is_some() => {}
                    Action::Button(button) => _ = play.hold(*button),
                    Action::Named(name) => _ = play.hold(name.as_str()),
                }
                down_until[next.action] = down_until[next.action].max(Some(tick + next.held_ticks));
            }
            for (action, until) in self.actions.iter().zip(&mut down_until) {
                match (until.take_if(|until| *until == tick), action) {
                    (Some(_), Action::Button(button)) => _ = play.release(*button),
                    (Some(_), Action::Named(name)) => _ = play.release(name.as_str()),
                    _ => {}
                }
            }
            if let Err(error) = play.try_step(1) {
                return Some(format!("the game failed: {error}"));
            }
            if !play.is_running() {
                return None;
            }
            if let Some((name, _)) = self.invariants.iter().find(|(_, holds)| !holds(play)) {
                return Some(format!("it is not true that {name}"));
            }
        }
        None
    }
}

impl fmt::Display for PlayFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "at tick {}, with seed {}, {}\nthe shortest input found:",
            self.replay.ticks, self.replay.seed, self.message
        )?;
        self.replay.events.iter().try_for_each(|(tick, event)| write!(f, "\n  tick {tick}: {event:?}"))?;
        self.path.iter().try_for_each(|path| write!(f, "\nwatch it with --replay {}", path.display()))
    }
}

impl fmt::Debug for PlayTester {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayTester").field("setup", &self.setup).field("actions", &self.actions).finish_non_exhaustive()
    }
}
