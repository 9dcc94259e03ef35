//! The kinds of step, and how far a list of them has got.

use std::sync::Arc;

use glam::Vec2;

use crate::ecs::entity::Entity;
use crate::error::Result;
use crate::math::transform::Transform;
use crate::scene::context::Context;
use crate::tween::{Ease, Lerp, SLACK};

/// It is given how much of its time has passed, from 0 to 1.
type Action = dyn Fn(&mut Context, f32) -> Result + Send + Sync;

#[derive(Clone)]
pub(super) enum Step {
    /// A wait, a tween, or a call, which takes no seconds.
    Timed(f64, Arc<Action>),
    Move {
        entity: Entity,
        to: Vec2,
        seconds: f64,
        ease: Ease,
    },
    Until(Arc<dyn Fn(&mut Context) -> bool + Send + Sync>),
    /// The steps of each branch, and whether it loops.
    Together(Vec<(Arc<Vec<Step>>, bool)>),
}

impl Step {
    pub fn timed(seconds: f32, action: impl Fn(&mut Context, f32) -> Result + Send + Sync + 'static) -> Self {
        Self::Timed(seconds.max(0.0).into(), Arc::new(action))
    }
}

/// What one step leaves of a tick for the next.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Infinite while skipping.
    seconds: f64,
    /// Whether a condition has been met in this tick.
    answered: bool,
}

impl Pace {
    pub fn new(seconds: f64) -> Self {
        Self { seconds, answered: false }
    }

    fn is_skipping(self) -> bool {
        self.seconds == f64::INFINITY
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    step: usize,
    /// The seconds spent in that step.
    elapsed: f64,
    /// Where a move began.
    from: Option<Vec2>,
    branches: Vec<Progress>,
}

crate::state_hash!(Progress { step, elapsed, from, branches });

impl Progress {
    /// Returns whether the steps have ended.
    pub fn advance(&mut self, steps: &[Step], looping: bool, pace: &mut Pace, cx: &mut Context) -> Result<bool> {
        // A loop that takes no time must not hold the tick up.
        let mut may_restart = looping && !pace.is_skipping() && (self.step > 0 || self.elapsed > 0.0);
        loop {
            while let Some(step) = steps.get(self.step) {
                if !self.take_step(step, pace, cx)? {
                    return Ok(false);
                }
                *self = Self { step: self.step + 1, ..Self::default() };
            }
            if !looping || pace.is_skipping() {
                return Ok(true);
            }
            self.step = 0;
            if !std::mem::take(&mut may_restart) {
                return Ok(false);
            }
        }
    }

    /// Returns whether the step has ended.
    fn take_step(&mut self, step: &Step, pace: &mut Pace, cx: &mut Context) -> Result<bool> {
        match step {
            Step::Timed(seconds, action) => {
                let done = self.spend(*seconds, pace);
                action(cx, done.unwrap_or(1.0))?;
                Ok(done.is_none())
            }
            Step::Move { entity, to, seconds, ease } => {
                let done = self.spend(*seconds, pace);
                if let Some(mut transform) = cx.world.get_mut::<Transform>(*entity) {
                    let from = *self.from.get_or_insert(transform.position);
                    match done {
                        _ if pace.is_skipping() => transform.teleport(*to),
                        Some(done) => transform.position = from.blend(*to, ease.apply(done)),
                        None => transform.position = *to,
                    }
                }
                Ok(done.is_none())
            }
            Step::Until(_) if pace.is_skipping() => Ok(true),
            Step::Until(condition) => {
                let met = !pace.answered && condition(cx);
                // The wait for it has used the tick up.
                *pace = Pace { seconds: 0.0, answered: pace.answered || met };
                Ok(met)
            }
            Step::Together(branches) => {
                self.branches.resize_with(branches.len(), Self::default);
                let start = *pace;
                let mut all_ended = true;
                for ((steps, looping), progress) in branches.iter().zip(&mut self.branches) {
                    let mut own = start;
                    all_ended &= progress.advance(steps, *looping, &mut own, cx)?;
                    *pace = Pace { seconds: pace.seconds.min(own.seconds), answered: pace.answered || own.answered };
                }
                Ok(all_ended)
            }
        }
    }

    /// Takes time for a step that lasts `seconds`. Gives how much of that has passed, unless all has.
    fn spend(&mut self, seconds: f64, pace: &mut Pace) -> Option<f32> {
        if pace.is_skipping() {
            return None;
        }
        self.elapsed += pace.seconds;
        pace.seconds = (self.elapsed - seconds).max(0.0);
        (self.elapsed + SLACK < seconds).then(|| (self.elapsed / seconds) as f32)
    }
}
