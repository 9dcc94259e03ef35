//! The order in which a scene's systems run.

use std::any::{TypeId, type_name};
use std::fmt;

use super::context::Context;
use crate::canvas::Interpolated;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::events::Backlog;
use crate::ecs::services::Services;
use crate::ecs::sync::{Interpolate, RenderSync};
use crate::ecs::world::World;
use crate::ecs::{ChangeStamp, Component, SystemId};
use crate::error::{Result, short_name};
use crate::math::transform::Transform;

/// What a frame system is given. It can read the simulation, and write only services.
#[non_exhaustive]
pub struct FrameContext<'a> {
    /// The scene's world.
    pub world: &'a World,
    /// The scene's services.
    pub services: &'a mut Services,
    /// As [`Canvas::alpha`](crate::Canvas::alpha).
    pub alpha: f32,
    interpolated: Interpolated<'a>,
}

impl FrameContext<'_> {
    /// As [`Canvas::interpolated`](crate::Canvas::interpolated).
    pub fn interpolated(&self, entity: Entity) -> Option<Transform> {
        (self.interpolated)(self.world, entity)
    }
}

impl fmt::Debug for FrameContext<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameContext").field("alpha", &self.alpha).finish_non_exhaustive()
    }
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

/// Where in a tick a system runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TickPhase {
    /// After the scene's `update`.
    Early,
    /// After bodies and particles have moved.
    Late,
    /// After contacts have been found.
    Settled,
}

struct Entry {
    phase: TickPhase,
    /// The number of ticks between its runs.
    period: u32,
    step: TickStep,
    name: &'static str,
    /// The types of event that it reads, if it has said.
    reads: Option<Vec<TypeId>>,
}

/// A scene's systems. Within each phase of a tick, they run in the order in which they are added.
///
/// ```text
/// update ─► add ─► bodies, particles ─► add_late ─► contacts ─► add_settled ─► camera
/// ```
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
    tick: Vec<Entry>,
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
        self.push(TickPhase::Early, ticks, system)
    }

    /// Adds a system that runs on every tick, after bodies and particles have moved and before contacts are
    /// found: the place to put a held item where its holder now is.
    pub fn add_late<Kind>(&mut self, system: impl TickSystem<Kind>) -> &mut Self {
        self.push(TickPhase::Late, 1, system)
    }

    /// Adds a system that runs on every tick, after contacts are found and before the camera moves: the place
    /// to handle a hit in the tick in which it happens.
    ///
    /// What it changes is drawn in this tick, and collides from the next.
    pub fn add_settled<Kind>(&mut self, system: impl TickSystem<Kind>) -> &mut Self {
        self.push(TickPhase::Settled, 1, system)
    }

    /// Makes the queued [`Commands`](crate::Commands) take effect here, among the systems of
    /// [`add`](Self::add). They always do at the end of each phase.
    pub fn apply_deferred(&mut self) -> &mut Self {
        self.add(World::apply_deferred)
    }

    /// Adds a system that runs before each frame is drawn.
    pub fn add_frame<Kind>(&mut self, system: impl FrameSystem<Kind>) -> &mut Self {
        self.frame.push(system.into_step());
        self
    }

    /// Says that the tick system which was added last reads events of type `E`. From then on, only the types that it
    /// names are kept for it, which matters if it runs rarely. For one that reads none, name `()`.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # fn count_hits(_: &mut World) {} fn autosave(_: &mut World) {}
    /// # fn example(schedule: &mut Schedule) {
    /// schedule.add_every(600, count_hits).reads::<ContactBegan>();
    /// schedule.add_every(36_000, autosave).reads::<()>();
    /// # }
    /// ```
    ///
    /// # Panics
    /// If no tick system has been added.
    #[track_caller]
    pub fn reads<E: Component>(&mut self) -> &mut Self {
        let last = self.tick.last_mut().expect("`reads` must follow the system that it describes");
        last.reads.get_or_insert_default().push(TypeId::of::<E>());
        self
    }

    fn push<Kind, S: TickSystem<Kind>>(&mut self, phase: TickPhase, period: u32, system: S) -> &mut Self {
        self.tick.push(Entry { phase, period, step: system.into_step(), name: type_name::<S>(), reads: None });
        self
    }

    /// Drops the events that these systems have had the chance to read, but for those of the last `spared_ticks`.
    pub(crate) fn trim_events(&self, world: &mut World, spared_ticks: usize, diagnostics: &Diagnostics) {
        let entry =
            |system: SystemId| if let SystemId::Scheduled(index) = system { self.tick.get(index) } else { None };
        let reads = |system: SystemId, event: TypeId| {
            entry(system).and_then(|entry| entry.reads.as_ref()).is_none_or(|types| types.contains(&event))
        };
        if let Some(Backlog { system, event }) = world.trim_events(spared_ticks, reads) {
            let system = short_name(entry(system).map_or("a function given to World::run", |entry| entry.name));
            diagnostics.report(format_args!(
                "very many `{}` events are kept for `{system}`, which runs rarely; see `Schedule::reads`",
                short_name(event)
            ));
        }
    }

    pub(crate) fn has_systems(&self, phase: TickPhase) -> bool {
        self.tick.iter().any(|entry| entry.phase == phase)
    }

    pub(crate) fn has_frame_systems(&self) -> bool {
        !self.frame.is_empty()
    }

    pub(crate) fn register(&self, world: &mut World) {
        for (index, _) in self.tick.iter().enumerate().filter(|(_, entry)| matches!(entry.step, Step::Function(_))) {
            world.register_system(SystemId::Scheduled(index));
        }
    }

    /// `age` counts the scene's ticks from 1.
    pub(crate) fn run_tick(&self, cx: &mut Context, phase: TickPhase, age: u64) -> Result {
        let is_due = |entry: &Entry| entry.phase == phase && age.is_multiple_of(entry.period.into());
        for (index, entry) in self.tick.iter().enumerate().filter(|(_, entry)| is_due(entry)) {
            match &entry.step {
                Step::Sync(sync) => sync(cx.world, cx.services)?,
                Step::Function(system) => {
                    let outer = cx.world.begin_system(SystemId::Scheduled(index));
                    let outcome = system(cx);
                    cx.world.end_system(SystemId::Scheduled(index), outer);
                    outcome?;
                }
            }
            cx.debug.timings.lap(entry.name);
        }
        Ok(())
    }

    /// The cursors are not in the world, because the number of frames is no part of the simulation.
    pub(crate) fn run_frame(
        &self,
        world: &mut World,
        services: &mut Services,
        cursors: &mut Vec<Option<ChangeStamp>>,
        alpha: f32,
        interpolated: Interpolated,
    ) -> Result {
        cursors.resize(self.frame.len(), None);
        for (step, cursor) in self.frame.iter().zip(cursors) {
            match step {
                Step::Sync(sync) => sync(world, services)?,
                Step::Function(system) => {
                    let outer = world.begin_reading(*cursor);
                    let outcome = system(&mut FrameContext { world, services, alpha, interpolated });
                    *cursor = Some(world.end_reading(outer));
                    outcome?;
                }
            }
        }
        Ok(())
    }

    /// Runs only the render sync systems, of both schedules.
    pub(crate) fn resync(&self, world: &mut World, services: &mut Services) -> Result {
        let mut syncs = self
            .tick
            .iter()
            .filter_map(|entry| entry.step.as_sync())
            .chain(self.frame.iter().filter_map(Step::as_sync));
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
