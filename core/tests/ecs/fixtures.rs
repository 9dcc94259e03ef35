//! Components and checks that several files use.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::test_runner::{Config, RngSeed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy;

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

#[track_caller]
pub fn assert_panics<R: Debug>(expected: &str, misuse: impl FnOnce() -> R) {
    let payload = catch_unwind(AssertUnwindSafe(misuse)).expect_err("this should panic");
    let message: &String = payload.downcast_ref().expect("the message is formatted");
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
