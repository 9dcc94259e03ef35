//! The order in which a scene's systems run.

use std::any::type_name;
use std::fmt;

use super::context::Context;
use crate::ecs::services::Services;
use crate::ecs::sync::{Interpolate, RenderSync};
use crate::ecs::world::World;
use crate::ecs::{Component, SystemId, Tick};
use crate::error::{Result, short_name};

/// What a frame system is given. It can read the simulation, and write only services.
#[derive(Debug)]
#[non_exhaustive]
pub struct FrameContext<'a> {
    /// The scene's world.
    pub world: &'a World,
    /// The scene's services.
    pub services: &'a mut Services,
    /// As [`Canvas::alpha`](crate::Canvas::alpha).
    pub alpha: f32,
}

/// Something for [`Schedule::add`]: a `Fn(&mut Context)` or a `Fn(&mut World)` that returns nothing or
/// a [`Result`], or a [`RenderSync`]. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tick system",
    note = "a system is a `Fn(&mut Context)` or a `Fn(&mut World)` that returns `()` or `Result`; a closure needs its argument's type, and keeps its state in the world"
)]
pub trait TickSystem<Kind>: IntoStep<Kind> {}

impl<Kind, S: IntoStep<Kind>> TickSystem<Kind> for S {}

/// Something for [`Schedule::add_frame`]: a `Fn(&mut FrameContext)` that returns nothing or a
/// [`Result`], a [`RenderSync`] or an [`Interpolate`]. This trait is sealed.
pub trait FrameSystem<Kind>: IntoFrameStep<Kind> {}

impl<Kind, S: IntoFrameStep<Kind>> FrameSystem<Kind> for S {}

type SyncFn = Box<dyn Fn(&mut World, &mut Services) -> Result>;

/// `Function` is the closure type of the schedule that the step belongs to.
pub enum Step<Function> {
    Function(Function),
    /// It keeps its cursor in its registry, and is run again after a rewind.
    Sync(SyncFn),
}

type TickStep = Step<Box<dyn Fn(&mut Context) -> Result>>;
type FrameStep = Step<Box<dyn Fn(&mut FrameContext) -> Result>>;

pub trait IntoStep<Kind> {
    fn into_step(self) -> TickStep;
}

pub trait IntoFrameStep<Kind> {
    fn into_step(self) -> FrameStep;
}

pub trait Returned {
    fn into_result(self) -> Result;
}

impl Returned for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Returned for Result {
    fn into_result(self) -> Result {
        self
    }
}

fn outcome_of<F>(returned: impl Returned) -> Result {
    returned.into_result().map_err(|error| error.context(format!("system `{}`", short_name(type_name::<F>()))))
}

impl<R: Returned, F: Fn(&mut Context) -> R + 'static> IntoStep<(R, u8)> for F {
    fn into_step(self) -> TickStep {
        Step::Function(Box::new(move |cx| outcome_of::<F>(self(cx))))
    }
}

impl<R: Returned, F: Fn(&mut World) -> R + 'static> IntoStep<(R, World)> for F {
    fn into_step(self) -> TickStep {
        Step::Function(Box::new(move |cx| outcome_of::<F>(self(cx.world))))
    }
}

impl<R: Component, T: Component, N: 'static> IntoStep<()> for RenderSync<R, T, N> {
    fn into_step(self) -> TickStep {
        Step::Sync(Box::new(move |world, services| self.run(world, services)))
    }
}

impl<R: Returned, F: Fn(&mut FrameContext) -> R + 'static> IntoFrameStep<(R,)> for F {
    fn into_step(self) -> FrameStep {
        Step::Function(Box::new(move |cx| outcome_of::<F>(self(cx))))
    }
}

impl<R: Component, T: Component, N: 'static> IntoFrameStep<()> for RenderSync<R, T, N> {
    fn into_step(self) -> FrameStep {
        Step::Sync(Box::new(move |world, services| self.run(world, services)))
    }
}

impl<N: 'static> IntoFrameStep<()> for Interpolate<N> {
    fn into_step(self) -> FrameStep {
        Step::Function(Box::new(move |cx| self.run(cx.world, cx.services, cx.alpha)))
    }
}

/// A scene's systems, which run in the order in which they are added.
///
/// ```
/// # use phosphor2d::prelude::*;
/// fn fall(cx: &mut Context) {
///     for mut transform in cx.world.query::<&mut Transform>() {
///         transform.position.y += 100.0 * cx.time.dt();
///     }
/// }
///
/// #[derive(Clone, Debug)]
/// struct Rain;
///
/// impl Scene for Rain {
///     fn schedule(&self, schedule: &mut Schedule) {
///         schedule.add_every(10, |world: &mut World| _ = world.spawn((Transform::IDENTITY,))).add(fall);
///     }
/// }
/// ```
pub struct Schedule {
    /// Each with the number of ticks between its runs.
    tick: Vec<(u32, TickStep)>,
    frame: Vec<FrameStep>,
}

impl Schedule {
    pub(crate) fn new() -> Self {
        Self { tick: Vec::new(), frame: Vec::new() }
    }

    /// Adds a system that runs on every tick, after the scene's `update`.
    #[allow(clippy::should_implement_trait)]
    pub fn add<Kind>(&mut self, system: impl TickSystem<Kind>) -> &mut Self {
        self.add_every(1, system)
    }

    /// Adds a system that runs on every `ticks`th tick of its scene. It misses no change and no event.
    ///
    /// # Panics
    /// If `ticks` is 0.
    pub fn add_every<Kind>(&mut self, ticks: u32, system: impl TickSystem<Kind>) -> &mut Self {
        assert!(ticks > 0, "a system cannot run every 0 ticks");
        self.tick.push((ticks, system.into_step()));
        self
    }

    /// Makes the queued [`Commands`](crate::Commands) take effect here. They always do at the end of
    /// the tick.
    pub fn apply_deferred(&mut self) -> &mut Self {
        self.add(World::apply_deferred)
    }

    /// Adds a system that runs before each frame is drawn.
    pub fn add_frame<Kind>(&mut self, system: impl FrameSystem<Kind>) -> &mut Self {
        self.frame.push(system.into_step());
        self
    }

    pub(crate) fn has_frame_systems(&self) -> bool {
        !self.frame.is_empty()
    }

    pub(crate) fn register(&self, world: &mut World) {
        for (index, _) in self.tick.iter().enumerate().filter(|(_, (_, step))| matches!(step, Step::Function(_))) {
            world.register_system(SystemId::Scheduled(index));
        }
    }

    /// `age` counts the scene's ticks from 1.
    pub(crate) fn run_tick(&self, cx: &mut Context, age: u64) -> Result {
        for (index, (_, step)) in
            self.tick.iter().enumerate().filter(|(_, (period, _))| age.is_multiple_of((*period).into()))
        {
            match step {
                Step::Sync(sync) => sync(cx.world, cx.services)?,
                Step::Function(system) => {
                    let outer = cx.world.begin_system(SystemId::Scheduled(index));
                    let outcome: Result = system(cx);
                    cx.world.end_system(SystemId::Scheduled(index), outer);
                    outcome?;
                }
            }
        }
        Ok(())
    }

    /// The cursors are not in the world, because the number of frames is no part of the simulation.
    pub(crate) fn run_frame(
        &self,
        world: &mut World,
        services: &mut Services,
        cursors: &mut Vec<Option<Tick>>,
        alpha: f32,
    ) -> Result {
        cursors.resize(self.frame.len(), None);
        for (step, cursor) in self.frame.iter().zip(cursors) {
            match step {
                Step::Sync(sync) => sync(world, services)?,
                Step::Function(system) => {
                    let outer = world.begin_reading(*cursor);
                    let outcome: Result = system(&mut FrameContext { world, services, alpha });
                    *cursor = Some(world.end_reading(outer));
                    outcome?;
                }
            }
        }
        Ok(())
    }

    /// Runs only the render sync systems, of both schedules.
    pub(crate) fn resync(&self, world: &mut World, services: &mut Services) -> Result {
        let mut syncs =
            self.tick.iter().filter_map(|(_, step)| step.as_sync()).chain(self.frame.iter().filter_map(Step::as_sync));
        syncs.try_for_each(|sync| sync(world, services))
    }
}

impl<Function> Step<Function> {
    fn as_sync(&self) -> Option<&SyncFn> {
        if let Self::Sync(sync) = self { Some(sync) } else { None }
    }
}

impl<Function> fmt::Debug for Step<Function> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Step")
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Schedule({} tick systems, {} frame systems)", self.tick.len(), self.frame.len())
    }
}
