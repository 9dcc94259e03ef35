//! Things that happen one after another, over many ticks.

mod step;

use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use self::step::{Pace, Progress, Step};
use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::error::Result;
use crate::hash::{StateHash, StateHasher};
use crate::scene::context::Context;
use crate::scene::schedule::Returned;
use crate::tween::{Ease, Lerp, Tween};

/// A component that carries out its steps in order: a cutscene, a door that opens, a boss's attack.
///
/// It runs after the scene's systems, on the scene's clock. When it ends it is removed, and so is its entity, if
/// that has nothing else. Despawning the entity stops it. Its closures are `Fn`, so that all its progress is data,
/// and it rewinds like any other component.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::Sequence;
/// # fn example(cx: &mut Context, hero: Entity) {
/// let arrival = Sequence::new()
///     .move_to(hero, vec2(200.0, 90.0), 1.5, Ease::Out)
///     .call(|cx| _ = cx.audio.play("knock.wav"))
///     .wait(0.5)
///     .tween(Tween::new(1.0, 2.0, 0.4), |cx, zoom| cx.camera.zoom = zoom)
///     .until(|cx| cx.input.pressed(Key::Space));
/// cx.world.spawn((arrival,));
/// # }
/// ```
#[derive(Clone, Default)]
pub struct Sequence {
    steps: Arc<Vec<Step>>,
    looping: bool,
    progress: Progress,
    skipping: bool,
    /// Set on the stand-in that an entity has while its sequence runs.
    is_stand_in: bool,
}

impl Sequence {
    /// A sequence with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Then lets `seconds` pass.
    pub fn wait(self, seconds: f32) -> Self {
        self.with(Step::timed(seconds, |_, _| Ok(())))
    }

    /// Then waits for `condition`, which is asked once in each tick. A condition that follows another is first asked
    /// in the next tick, so that one press does not answer both.
    pub fn until(self, condition: impl Fn(&mut Context) -> bool + Send + Sync + 'static) -> Self {
        self.with(Step::Until(Arc::new(condition)))
    }

    /// Then runs `action` once. It returns nothing, or a `Result`.
    pub fn call<R: Returned>(self, action: impl Fn(&mut Context) -> R + Send + Sync + 'static) -> Self {
        self.with(Step::timed(0.0, move |cx, _| action(cx).into_result()))
    }

    /// Then [sends](crate::World::send) an event, for the scene or a system to act on.
    pub fn send(self, event: impl Component) -> Self {
        self.call(move |cx| cx.world.send(event.clone()))
    }

    /// Then gives `apply` the value of `tween` in each tick, and its exact end in the last.
    pub fn tween<T: Lerp + Send + Sync + 'static, R: Returned>(
        self,
        tween: Tween<T>,
        apply: impl Fn(&mut Context, T) -> R + Send + Sync + 'static,
    ) -> Self {
        self.with(Step::timed(tween.seconds(), move |cx, done| apply(cx, tween.value_at(done)).into_result()))
    }

    /// Then moves an entity from wherever it is by then. If it is gone, the time passes all the same.
    pub fn move_to(self, entity: Entity, to: Vec2, seconds: f32, ease: Ease) -> Self {
        self.with(Step::Move { entity, to, seconds: seconds.max(0.0).into(), ease })
    }

    /// Then runs `sequences` side by side, until all have ended.
    pub fn together(self, sequences: impl IntoIterator<Item = Self>) -> Self {
        self.with(Step::Together(sequences.into_iter().map(|other| (other.steps, other.looping)).collect()))
    }

    /// Then the steps of `next`.
    pub fn then(self, next: Self) -> Self {
        self.together([next])
    }

    /// Starts again after its last step, at most once in a tick, until it is skipped.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Makes it end when it next runs, with the world as if it had played: each call that is left is made, each tween
    /// gets its end, and nothing is waited for.
    pub fn skip(&mut self) {
        self.skipping = true;
    }

    fn with(mut self, step: Step) -> Self {
        Arc::make_mut(&mut self.steps).push(step);
        self
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sequence({} steps, {:?}, skipping: {})", self.steps.len(), self.progress, self.skipping)
    }
}

impl StateHash for Sequence {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.progress).add(&self.skipping);
    }
}

/// Runs each entity's sequence for a tick. One that a step starts begins in the next.
pub(crate) fn update(cx: &mut Context) -> Result {
    let entities: Vec<Entity> = cx.world.read::<Entity>().with::<Sequence>().collect();
    for entity in entities {
        // A step needs the whole world, so the sequence leaves it meanwhile.
        let stand_in = Sequence { is_stand_in: true, ..Sequence::default() };
        let Some(mut slot) = cx.world.get_mut::<Sequence>(entity) else { continue };
        let mut sequence = std::mem::replace(&mut *slot, stand_in);
        let mut pace = Pace::new(if sequence.skipping { f64::INFINITY } else { cx.time.exact_dt() });
        let ended = sequence.progress.advance(&sequence.steps, sequence.looping, &mut pace, cx)?;

        // A step may have despawned the entity, or given it another sequence.
        let Some(mut slot) = cx.world.get_mut::<Sequence>(entity).filter(|slot| slot.is_stand_in) else { continue };
        if ended {
            cx.world.remove::<Sequence>(entity);
            if cx.world.is_bare(entity) {
                cx.world.despawn(entity);
            }
        } else {
            sequence.skipping = slot.skipping;
            *slot = sequence;
        }
    }
    Ok(())
}
