//! Render sync: mirrors entities into nodes of the caller's own kind.
//!
//! A registry remembers when each node's renderable was added and compares that with the world, so
//! no removal log is needed, and a system that never runs costs no memory.

use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use super::Component;
use super::change::{ChangeStamp, MAX_AGE};
use super::entity::Entity;
use super::services::Services;
use super::table::Table;
use super::world::World;
use crate::error::{Error, Result, name_of, short_name};

/// The nodes that one [`RenderSync`] keeps, by entity. Insert it as a service.
#[derive(Debug)]
pub struct Registry<N> {
    nodes: BTreeMap<Entity, Entry<N>>,
    cursor: Option<ChangeStamp>,
    /// The run of the world that the nodes mirror. A rewind starts another.
    epoch: u64,
    /// The identity of that world.
    world: Option<Arc<()>>,
}

#[derive(Debug)]
struct Entry<N> {
    node: N,
    /// When the entity gained the renderable that this node stands for.
    added: ChangeStamp,
    /// One bit for each watched component that the entity had when the node was last applied.
    had: u64,
}

impl<N> Registry<N> {
    /// An empty registry.
    pub fn new() -> Self {
        Self { nodes: BTreeMap::new(), cursor: None, epoch: 0, world: None }
    }

    /// The node of `entity`.
    pub fn get(&self, entity: Entity) -> Option<&N> {
        self.nodes.get(&entity).map(|entry| &entry.node)
    }

    /// The node of `entity`, to change.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut N> {
        self.nodes.get_mut(&entity).map(|entry| &mut entry.node)
    }

    /// Every node, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &N)> {
        self.nodes.iter().map(|(&entity, entry)| (entity, &entry.node))
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }
}

impl<N> Default for Registry<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// What `create` and `apply` know of an entity.
#[derive(Debug)]
#[non_exhaustive]
pub struct SyncContext<'a, R, T> {
    /// The entity's id.
    pub entity: Entity,
    /// Its renderable component.
    pub renderable: &'a R,
    /// Its transform component.
    pub transform: &'a T,
    world: &'a World,
    services: &'a mut Services,
    needs: &'a Needs,
}

impl<'a, R, T> SyncContext<'a, R, T> {
    /// The entity's `C`, if it has one.
    ///
    /// # Panics
    /// If `C` was not named by [`RenderSync::select`] or [`RenderSync::redraw_on`].
    #[track_caller]
    pub fn get<C: Component>(&self) -> Option<&'a C> {
        self.needs.require_named::<C>("select");
        self.world.get(self.entity)
    }

    /// A resource.
    ///
    /// # Panics
    /// If it was not named by [`RenderSync::resource`].
    #[track_caller]
    pub fn resource<V: Component>(&self) -> &'a V {
        self.needs.require_named::<V>("resource");
        self.world.resource()
    }

    /// A service.
    ///
    /// # Panics
    /// If it was not named by [`RenderSync::service`].
    #[track_caller]
    pub fn service<S: 'static>(&mut self) -> &mut S {
        self.needs.require_named::<S>("service");
        self.services.get_mut().expect("named services are checked before each run")
    }
}

/// A resource or a service that must exist.
#[derive(Debug)]
struct Requirement {
    kind: &'static str,
    type_name: &'static str,
    present: fn(&World, &Services) -> bool,
}

#[derive(Debug)]
struct Needs {
    system: String,
    /// Each type with the builder method that names it.
    named: Vec<(TypeId, &'static str)>,
    required: Vec<Requirement>,
}

impl Needs {
    #[track_caller]
    fn require_named<V: 'static>(&self, method: &'static str) {
        let named = self.named.contains(&(TypeId::of::<V>(), method));
        assert!(named, "render sync `{}` must name `{}` with `.{method}`", self.system, name_of::<V>());
    }
}

fn missing(system: &str, kind: &str, type_name: &str) -> Error {
    Error::new(format!("render sync `{system}` needs the {kind} `{}`, which is missing", short_name(type_name)))
}

fn take_registry<N: 'static>(system: &str, services: &mut Services) -> Result<Box<Registry<N>>> {
    services.take().ok_or_else(|| missing(system, "registry", type_name::<Registry<N>>()))
}

type Create<R, T, N> = Box<dyn Fn(&mut SyncContext<R, T>) -> N>;
type Apply<R, T, N> = Box<dyn Fn(&mut N, &mut SyncContext<R, T>)>;
type Destroy<N> = Box<dyn Fn(N, &mut Services)>;
/// When a watched component of a row last changed, if the table has it.
type LastChange = fn(&Table, usize) -> Option<ChangeStamp>;

/// A system that keeps a node `N` for each entity with a renderable `R` and a transform `T`.
///
/// Each run destroys, then creates, then updates. A node is applied at most once in a run: when it
/// is new, or when `T` or a component named by [`redraw_on`](Self::redraw_on) has changed. The nodes
/// live in the [`Registry<N>`] service, so each sync system needs a node type of its own. After a
/// rewind, or when it is run on another world, all nodes are destroyed and created again.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::{Registry, RenderSync, Services};
/// # #[derive(Clone, Debug)] struct Label(&'static str);
/// struct Node { text: &'static str, x: f32 }
///
/// let sync = RenderSync::<Label, Transform, Node>::new("labels", |cx| Node { text: cx.renderable.0, x: 0.0 })
///     .apply(|node, cx| node.x = cx.transform.position.x);
///
/// let (mut world, mut services) = (World::new(), Services::new());
/// services.insert(Registry::<Node>::new());
/// let entity = world.spawn((Label("hello"), Transform::xy(5.0, 0.0)));
/// sync.run(&mut world, &mut services)?;
/// assert_eq!(services.get::<Registry<Node>>().unwrap().get(entity).unwrap().x, 5.0);
/// # Ok::<(), Error>(())
/// ```
pub struct RenderSync<R, T, N> {
    needs: Needs,
    watched: Vec<LastChange>,
    create: Create<R, T, N>,
    apply: Apply<R, T, N>,
    destroy: Destroy<N>,
}

impl<R: Component, T: Component, N: 'static> RenderSync<R, T, N> {
    /// A system called `name` whose nodes are made by `create`.
    pub fn new(name: &str, create: impl Fn(&mut SyncContext<R, T>) -> N + 'static) -> Self {
        Self {
            needs: Needs { system: name.to_owned(), named: Vec::new(), required: Vec::new() },
            watched: vec![Table::last_change::<T>],
            create: Box::new(create),
            apply: Box::new(|_, _| {}),
            destroy: Box::new(|_, _| {}),
        }
    }

    /// Sets what brings a node up to date.
    pub fn apply(mut self, apply: impl Fn(&mut N, &mut SyncContext<R, T>) + 'static) -> Self {
        self.apply = Box::new(apply);
        self
    }

    /// Sets what happens to a node whose entity is gone, or has lost `R` or `T`.
    pub fn destroy(mut self, destroy: impl Fn(N, &mut Services) + 'static) -> Self {
        self.destroy = Box::new(destroy);
        self
    }

    /// Also applies a node when its entity's `C` is added, changed or removed.
    ///
    /// # Panics
    /// If more than 63 components are named.
    pub fn redraw_on<C: Component>(mut self) -> Self {
        assert!(self.watched.len() < 64, "`redraw_on` takes at most 63 components");
        self.watched.push(Table::last_change::<C>);
        self.select::<C>()
    }

    /// Lets [`SyncContext::get`] read the entity's `C`.
    pub fn select<C: Component>(mut self) -> Self {
        self.needs.named.push((TypeId::of::<C>(), "select"));
        self
    }

    /// Requires a resource, for [`SyncContext::resource`].
    pub fn resource<V: Component>(self) -> Self {
        self.require::<V>("resource", |world, _| world.resources().get::<V>().is_some())
    }

    /// Requires a service, for [`SyncContext::service`].
    pub fn service<S: 'static>(self) -> Self {
        self.require::<S>("service", |_, services| services.get::<S>().is_some())
    }

    fn require<V: 'static>(mut self, kind: &'static str, present: fn(&World, &Services) -> bool) -> Self {
        self.needs.named.push((TypeId::of::<V>(), kind));
        self.needs.required.push(Requirement { kind, type_name: type_name::<V>(), present });
        self
    }

    /// Brings the registry up to date. A [`Schedule`](crate::Schedule) calls this for you.
    ///
    /// # Errors
    /// If the registry, or a resource or service that was named, is missing.
    pub fn run(&self, world: &mut World, services: &mut Services) -> Result {
        if let Some(absent) = self.needs.required.iter().find(|need| !(need.present)(world, services)) {
            return Err(missing(&self.needs.system, absent.kind, absent.type_name));
        }
        // The registry is lifted out, so that the callbacks can be lent the other services.
        let mut registry = take_registry(&self.needs.system, services)?;
        // The cursor is kept with the nodes, not in the world: a rewind brings back the world, but not them.
        let outer = world.begin_reading(registry.cursor);
        self.destroy_stale(&mut registry, world, services);
        self.create_and_update(&mut registry, world, services);
        registry.cursor = Some(world.end_reading(outer));
        services.put_back(registry);
        Ok(())
    }

    fn destroy_stale(&self, registry: &mut Registry<N>, world: &World, services: &mut Services) {
        // Ids and stamps from another world, or from before a rewind, may match by chance.
        let last_world = registry.world.replace(Arc::clone(&world.identity.0));
        let replaced = last_world.is_some_and(|last| !Arc::ptr_eq(&last, &world.identity.0));
        let rewound = std::mem::replace(&mut registry.epoch, world.epoch) != world.epoch || replaced;
        let stale = registry.nodes.extract_if(.., |&entity, entry| {
            // No log of removals is needed: an entity that lacks either component now has lost it.
            let row = world.row(entity).filter(|(table, _)| table.has::<T>());
            let Some(added) = row.and_then(|(table, row)| table.added::<R>(row)) else { return true };
            // The world pulls very old stamps forward, which is no new addition.
            let pulled_forward = !added.is_after(world.now.back(MAX_AGE));
            // Any other new stamp means that the renderable was removed and added again, which gives a fresh node.
            std::mem::replace(&mut entry.added, added) != added && !pulled_forward || rewound
        });
        stale.for_each(|(_, entry)| (self.destroy)(entry.node, services));
    }

    fn create_and_update(&self, registry: &mut Registry<N>, world: &World, services: &mut Services) {
        let unseen = world.unseen();
        let rows = || {
            let tables = world.tables.iter().filter(|table| table.has::<R>() && table.has::<T>());
            tables.flat_map(|table| (0..table.entities.len()).map(move |row| (table, row)))
        };
        // All nodes are created before any is applied, so that one can refer to another.
        for (table, row) in rows() {
            if let (Some(mut cx), Some(added)) = (self.context(world, services, table, row), table.added::<R>(row)) {
                // With `had` empty, the update below applies the new node.
                let entry = registry.nodes.entry(cx.entity);
                entry.or_insert_with(|| Entry { node: (self.create)(&mut cx), added, had: 0 });
            }
        }
        for (table, row) in rows() {
            // A removal leaves no stamp, so it shows only as a bit that the node had and the row lacks.
            let mut has = 0u64;
            let mut changed = false;
            for (bit, watch) in self.watched.iter().enumerate() {
                let stamp = watch(table, row);
                has |= u64::from(stamp.is_some()) << bit;
                changed |= stamp.is_some_and(|stamp| unseen.has_change(stamp));
            }
            if let Some(entry) = registry.nodes.get_mut(&table.entities[row])
                && (std::mem::replace(&mut entry.had, has) != has || changed)
                && let Some(mut cx) = self.context(world, services, table, row)
            {
                (self.apply)(&mut entry.node, &mut cx);
            }
        }
    }

    fn context<'a>(
        &'a self,
        world: &'a World,
        services: &'a mut Services,
        table: &'a Table,
        row: usize,
    ) -> Option<SyncContext<'a, R, T>> {
        let renderable = &table.values()?[row];
        let transform = &table.values()?[row];
        Some(SyncContext { entity: table.entities[row], renderable, transform, world, services, needs: &self.needs })
    }
}

impl<R, T, N> fmt::Debug for RenderSync<R, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RenderSync({:?})", self.needs.system)
    }
}

type PlaceNodes<N> = Box<dyn Fn(&mut Registry<N>, &World, &mut Services, f32)>;

/// A frame system, built by [`interpolate`].
pub struct Interpolate<N> {
    name: String,
    place: PlaceNodes<N>,
}

/// Builds a frame system that places each node of a [`Registry<N>`] between two components of its
/// entity: at `previous + (current - previous) * alpha`.
///
/// `previous` and `current` pick the value out of each component.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # #[derive(Clone, Debug)] struct Before(Vec2);
/// # struct Node { at: Vec2 }
/// let system = phosphor2d::interpolate(
///     "nodes",
///     |before: &Before| before.0,
///     |now: &Transform| now.position,
///     |node: &mut Node, at, _services| node.at = at,
/// );
/// ```
pub fn interpolate<P: Component, C: Component, N: 'static, V>(
    name: &str,
    previous: impl Fn(&P) -> V + 'static,
    current: impl Fn(&C) -> V + 'static,
    place: impl Fn(&mut N, V, &mut Services) + 'static,
) -> Interpolate<N>
where
    V: Copy + Add<Output = V> + Sub<Output = V> + Mul<f32, Output = V>,
{
    let place: PlaceNodes<N> = Box::new(move |registry, world, services, alpha| {
        for (&entity, entry) in &mut registry.nodes {
            if let (Some(from), Some(to)) = (world.get(entity).map(&previous), world.get(entity).map(&current)) {
                place(&mut entry.node, from + (to - from) * alpha, services);
            }
        }
    });
    Interpolate { name: name.to_owned(), place }
}

impl<N: 'static> Interpolate<N> {
    /// Places every node whose entity has both components.
    ///
    /// # Errors
    /// If the registry is missing.
    pub fn run(&self, world: &World, services: &mut Services, alpha: f32) -> Result {
        let mut registry = take_registry(&self.name, services)?;
        (self.place)(&mut registry, world, services, alpha);
        services.put_back(registry);
        Ok(())
    }
}

impl<N> fmt::Debug for Interpolate<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Interpolate({:?})", self.name)
    }
}
