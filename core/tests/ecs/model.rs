//! The ECS against a naive model: a map of entities, with a set of unread news for each reader.

use std::collections::{BTreeMap, BTreeSet};

use phosphor2d::ecs::Component;
use phosphor2d::{Entity, World};
use proptest::prelude::*;

use crate::fixtures::{seeded, sorted};

const KINDS: usize = 3;
const READERS: usize = 3;

/// A component that stands for a number. The three differ in size, and one owns memory.
trait Kind: Component {
    fn of(value: u8) -> Self;
    fn value(&self) -> u8;
}

impl Kind for u8 {
    fn of(value: u8) -> Self {
        value
    }
    fn value(&self) -> u8 {
        *self
    }
}

impl Kind for [u64; 5] {
    fn of(value: u8) -> Self {
        [value.into(); 5]
    }
    fn value(&self) -> u8 {
        (self.iter().sum::<u64>() / 5) as u8
    }
}

impl Kind for String {
    fn of(value: u8) -> Self {
        value.to_string()
    }
    fn value(&self) -> u8 {
        self.parse().unwrap()
    }
}

/// Evaluates `$body` with `$name` as the type of kind `$kind`.
macro_rules! with_kind {
    ($kind:expr, $name:ident => $body:expr) => {
        match $kind {
            0 => {
                type $name = u8;
                $body
            }
            1 => {
                type $name = [u64; 5];
                $body
            }
            _ => {
                type $name = String;
                $body
            }
        }
    };
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Spawn,
    Despawn,
    Insert,
    Remove,
    GetMut,
    WriteByLoop,
    WriteByForEach,
    WriteByEach,
    WriteBySlices,
    SetParent,
    RemoveParent,
    DeferSpawn,
    DeferDespawn,
    DeferInsert,
    DeferRemove,
    ApplyDeferred,
    Read,
    Restore,
}

/// An action, and the operands that it may use. Entities are picked from all that ever lived.
#[derive(Clone, Copy, Debug)]
struct Step {
    action: Action,
    picks: [usize; 2],
    kind: usize,
    value: u8,
}

fn step() -> impl Strategy<Value = Step> {
    use Action::*;
    let common = &[Spawn, Insert, Remove, Read];
    let rare = &[
        Despawn,
        GetMut,
        WriteByLoop,
        WriteByForEach,
        WriteByEach,
        WriteBySlices,
        SetParent,
        RemoveParent,
        DeferSpawn,
        DeferDespawn,
        DeferInsert,
        DeferRemove,
        ApplyDeferred,
        Restore,
    ];
    let action = prop_oneof![prop::sample::select(common), prop::sample::select(rare)];
    (action, [0..1000usize, 0..1000usize], 0..KINDS, any::<u8>()).prop_map(|(action, picks, kind, value)| Step {
        action,
        picks,
        kind,
        value,
    })
}

#[derive(Default)]
struct Record {
    values: [Option<u8>; KINDS],
    parent: Option<Entity>,
    children: Vec<Entity>,
}

#[derive(Default)]
struct News {
    added: BTreeSet<(usize, Entity)>,
    changed: BTreeSet<(usize, Entity)>,
}

#[derive(Default)]
struct Model {
    alive: BTreeMap<Entity, Record>,
    ever: Vec<Entity>,
    news: [News; READERS],
    deferred: Vec<(Step, Entity)>,
}

impl Model {
    fn spawn(&mut self, entity: Entity, kinds: &[usize], value: u8) {
        assert!(!self.ever.contains(&entity), "{entity:?} was given out twice");
        self.ever.push(entity);
        self.alive.insert(entity, Record::default());
        kinds.iter().for_each(|&kind| _ = self.insert(entity, kind, value));
    }

    fn despawn(&mut self, entity: Entity) -> bool {
        self.remove_parent(entity);
        let Some(record) = self.alive.remove(&entity) else { return false };
        record.children.into_iter().for_each(|child| _ = self.despawn(child));
        true
    }

    fn get(&self, entity: Entity, kind: usize) -> Option<u8> {
        self.alive.get(&entity)?.values[kind]
    }

    fn insert(&mut self, entity: Entity, kind: usize, value: u8) -> bool {
        let Some(record) = self.alive.get_mut(&entity) else { return false };
        let is_new = record.values[kind].replace(value).is_none();
        for news in &mut self.news {
            news.changed.insert((kind, entity));
            news.added.extend(is_new.then_some((kind, entity)));
        }
        true
    }

    fn remove(&mut self, entity: Entity, kind: usize) -> Option<u8> {
        self.alive.get_mut(&entity)?.values[kind].take()
    }

    fn write_where(&mut self, kind: usize, value: u8, chosen: impl Fn(&Record, u8) -> bool) {
        for entity in self.ever.clone() {
            if self.get(entity, kind).is_some_and(|old| chosen(&self.alive[&entity], old)) {
                self.insert(entity, kind, value);
            }
        }
    }

    fn set_parent(&mut self, child: Entity, parent: Entity) -> bool {
        let mut lineage = std::iter::successors(Some(parent), |entity| self.alive.get(entity)?.parent);
        if !self.alive.contains_key(&child) || !self.alive.contains_key(&parent) || lineage.any(|it| it == child) {
            return false;
        }
        self.remove_parent(child);
        self.alive.get_mut(&child).unwrap().parent = Some(parent);
        self.alive.get_mut(&parent).unwrap().children.push(child);
        true
    }

    fn remove_parent(&mut self, child: Entity) -> Option<Entity> {
        let parent = self.alive.get_mut(&child)?.parent.take()?;
        self.alive.get_mut(&parent)?.children.retain(|&other| other != child);
        Some(parent)
    }

    fn read(&mut self, reader: usize) -> Report {
        let News { added, changed } = std::mem::take(&mut self.news[reader]);
        [added, changed].map(|news| {
            news.into_iter().filter_map(|(kind, entity)| Some((kind, entity, self.get(entity, kind)?))).collect()
        })
    }
}

/// What was added and what changed, each as sorted kinds, entities and values.
type Report = [Vec<(usize, Entity, u8)>; 2];

fn read<const READER: usize>(world: &mut World) -> Report {
    let [mut added, mut changed]: Report = Default::default();
    for kind in 0..KINDS {
        with_kind!(kind, K => {
            added.extend(world.read::<(Entity, &K)>().added::<K>().map(|(id, it)| (kind, id, it.value())));
            // A mutable query makes the column keep stamps, so only one reader uses it.
            if READER == 2 {
                changed.extend(world.query::<(Entity, &mut K)>().changed::<K>().map(|(id, it)| (kind, id, it.value())));
            } else {
                changed.extend(world.query::<(Entity, &K)>().changed::<K>().map(|(id, it)| (kind, id, it.value())));
            }
        });
    }
    [sorted(added), sorted(changed)]
}

fn perform(world: &mut World, model: &mut Model, step: Step) {
    let Step { action, picks, kind, value } = step;
    let [entity, other] = picks.map(|pick| model.ever[pick % model.ever.len()]);
    let next_kind = (kind + 1) % KINDS;
    let same_parity = move |old: u8| old % 2 == value % 2;
    with_kind!(kind, K => match action {
        Action::Spawn if value % 2 == 0 => model.spawn(world.spawn((K::of(value),)), &[kind], value),
        Action::Spawn => {
            let entity = with_kind!(next_kind, L => world.spawn((K::of(value), L::of(value))));
            model.spawn(entity, &[kind, next_kind], value);
        }
        Action::Despawn => assert_eq!(world.despawn(entity), model.despawn(entity)),
        Action::Insert => assert_eq!(world.insert(entity, K::of(value)), model.insert(entity, kind, value)),
        Action::Remove => assert_eq!(world.remove::<K>(entity).map(|it| it.value()), model.remove(entity, kind)),
        Action::GetMut => {
            if let Some(mut it) = world.get_mut::<K>(entity) {
                *it = K::of(value);
            }
            if model.get(entity, kind).is_some() {
                model.insert(entity, kind, value);
            }
        }
        Action::WriteByLoop | Action::WriteByForEach | Action::WriteByEach => {
            let write = |mut it: phosphor2d::ecs::Mut<K>| {
                if same_parity(it.value()) {
                    *it = K::of(value);
                }
            };
            match action {
                Action::WriteByForEach => world.query::<&mut K>().for_each(write),
                Action::WriteByEach => world.each::<&mut K>(|it, _| write(it)),
                _ => {
                    for it in world.query::<&mut K>() {
                        write(it);
                    }
                }
            }
            model.write_where(kind, value, |_, old| same_parity(old));
        }
        Action::WriteBySlices => {
            with_kind!(next_kind, L => {
                world.query::<&mut K>().without::<L>().slices().for_each(|all| all.fill(K::of(value)));
            });
            model.write_where(kind, value, |record, _| record.values[next_kind].is_none());
        }
        Action::SetParent => assert_eq!(world.set_parent(entity, other).is_ok(), model.set_parent(entity, other)),
        Action::RemoveParent => assert_eq!(world.remove_parent(entity), model.remove_parent(entity)),
        Action::DeferSpawn | Action::DeferDespawn | Action::DeferInsert | Action::DeferRemove => {
            match action {
                Action::DeferSpawn => world.commands().run(move |world| {
                    let spawned = world.spawn((K::of(value),));
                    world.resources_mut().get_or_default::<Vec<Entity>>().push(spawned);
                }),
                Action::DeferDespawn => world.commands().despawn(entity),
                Action::DeferInsert => world.commands().insert(entity, K::of(value)),
                _ => world.commands().remove::<K>(entity),
            }
            model.deferred.push((step, entity));
        }
        Action::ApplyDeferred => apply_deferred(world, model),
        Action::Read => match value % 8 {
            0..5 => assert_eq!(world.run(read::<0>), model.read(0)),
            5..7 => assert_eq!(world.run(read::<1>), model.read(1)),
            _ => assert_eq!(world.run(read::<2>), model.read(2)),
        },
        Action::Restore => {
            let snapshot = world.clone();
            assert!(snapshot.read::<Entity>().eq(world.read::<Entity>()));
            *world = snapshot;
        }
    });
}

fn apply_deferred(world: &mut World, model: &mut Model) {
    world.apply_deferred();
    let mut spawned = world.resources_mut().remove::<Vec<Entity>>().into_iter().flatten();
    for (Step { action, kind, value, .. }, entity) in std::mem::take(&mut model.deferred) {
        match action {
            Action::DeferSpawn => model.spawn(spawned.next().unwrap(), &[kind], value),
            Action::DeferDespawn => _ = model.despawn(entity),
            Action::DeferInsert => _ = model.insert(entity, kind, value),
            _ => _ = model.remove(entity, kind),
        }
    }
}

fn check(world: &World, model: &Model) {
    assert_eq!(world.len(), model.alive.len());
    let rows = world.read::<(Entity, Option<&u8>, Option<&[u64; 5]>, Option<&String>)>();
    let rows = rows.map(|(entity, a, b, c)| (entity, [a.map(Kind::value), b.map(Kind::value), c.map(Kind::value)]));
    assert_eq!(sorted(rows), sorted(model.alive.iter().map(|(&entity, record)| (entity, record.values))));
    for &entity in &model.ever {
        let record = model.alive.get(&entity);
        assert_eq!(world.contains(entity), record.is_some());
        assert_eq!(world.parent(entity), record.and_then(|record| record.parent));
        assert_eq!(world.children(entity), record.map_or(&[][..], |record| &record.children));
        for kind in 0..KINDS {
            assert_eq!(with_kind!(kind, K => world.get::<K>(entity).map(Kind::value)), model.get(entity, kind));
        }
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn the_world_agrees_with_a_naive_model(steps in prop::collection::vec(step(), 0..150)) {
        let mut world = World::new();
        let mut model = Model::default();
        model.spawn(world.spawn(()), &[], 0);
        for step in steps {
            perform(&mut world, &mut model, step);
            check(&world, &model);
        }
        prop_assert_eq!(world.run(read::<2>), model.read(2));
    }
}
