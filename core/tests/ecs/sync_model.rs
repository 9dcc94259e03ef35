//! Several render syncs, at different places and rates, against a record of what happened.

use std::collections::BTreeMap;

use phosphor2d::{Entity, Registry, RenderSync, Services, World};
use proptest::prelude::*;

use crate::fixtures::{Enemy, Health, Speed, seeded, sorted};
use crate::heap::live_bytes;

/// The renderable. Each one that is added has a number of its own.
#[derive(Clone, Debug)]
struct Picture(u32);

/// What a node shows. `Speed` is the transform, `Health` redraws, and no value is written twice.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shown {
    picture: u32,
    speed: u32,
    health: Option<u32>,
}

struct Node<const READER: usize>(Entity, Shown);

/// Sorts in the order that a run must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Destroy,
    Create,
    Apply,
}

type Log = Vec<(Call, Entity)>;
type Picturebook = BTreeMap<Entity, Shown>;

/// Runs one sync, and returns what its registry holds.
type Reader = Box<dyn Fn(&mut World, &mut Services) -> Picturebook>;

fn reader<const READER: usize>(services: &mut Services) -> Reader {
    services.insert(Registry::<Node<READER>>::new());
    let sync = RenderSync::<Picture, Speed, Node<READER>>::new("model", |cx| {
        let entity = cx.entity;
        cx.service::<Log>().push((Call::Create, entity));
        Node(entity, Shown { picture: cx.renderable.0, speed: 0, health: None })
    })
    .service::<Log>()
    .redraw_on::<Health>()
    .apply(|node, cx| {
        node.1.speed = cx.transform.0;
        node.1.health = cx.get::<Health>().map(|health| health.0);
        cx.service::<Log>().push((Call::Apply, node.0));
    })
    .destroy(|node, services| services.get_mut::<Log>().unwrap().push((Call::Destroy, node.0)));
    Box::new(move |world, services| {
        sync.run(world, services).unwrap();
        services.get::<Registry<Node<READER>>>().unwrap().iter().map(|(entity, node)| (entity, node.1)).collect()
    })
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Spawn,
    Despawn,
    DespawnLater,
    AddPicture,
    RemovePicture,
    Move,
    MoveEnemies,
    SetHealth,
    RemoveHealth,
    ToggleEnemy,
}

fn edits() -> impl Strategy<Value = Vec<(Edit, usize)>> {
    use Edit::*;
    let all = &[
        Spawn,
        Spawn,
        Spawn,
        Despawn,
        DespawnLater,
        AddPicture,
        AddPicture,
        RemovePicture,
        Move,
        MoveEnemies,
        SetHealth,
        RemoveHealth,
        ToggleEnemy,
    ];
    prop::collection::vec((prop::sample::select(all), 0..64usize), 0..4)
}

struct Game {
    world: World,
    services: Services,
    readers: [Reader; 3],
    /// What each reader's registry held after its last run.
    seen: [Picturebook; 3],
    last_value: u32,
}

impl Game {
    fn new() -> Self {
        let mut services = Services::new();
        services.insert(Log::new());
        let readers = [reader::<0>(&mut services), reader::<1>(&mut services), reader::<2>(&mut services)];
        Self { world: World::new(), services, readers, seen: Default::default(), last_value: 0 }
    }

    fn edit(&mut self, (edit, pick): (Edit, usize)) {
        self.last_value += 1;
        let value = self.last_value;
        self.world.run(move |world| {
            let target = world.read::<Entity>().nth(pick % world.len().max(1));
            match (edit, target) {
                (Edit::Spawn, _) | (_, None) => _ = world.spawn((Picture(value), Speed(value))),
                (Edit::Despawn, Some(it)) => _ = world.despawn(it),
                (Edit::DespawnLater, Some(it)) => world.commands().despawn(it),
                (Edit::AddPicture, Some(it)) => {
                    world.remove::<Picture>(it);
                    world.insert(it, Picture(value));
                }
                (Edit::RemovePicture, Some(it)) => _ = world.remove::<Picture>(it),
                (Edit::Move, Some(it)) => world.get_mut::<Speed>(it).unwrap().0 = value,
                (Edit::MoveEnemies, _) => {
                    world.query::<&mut Speed>().with::<Enemy>().slices().for_each(|all| all.fill(Speed(value)));
                }
                (Edit::SetHealth, Some(it)) => _ = world.insert(it, Health(value)),
                (Edit::RemoveHealth, Some(it)) => _ = world.remove::<Health>(it),
                (Edit::ToggleEnemy, Some(it)) => _ = world.remove::<Enemy>(it).is_some() || world.insert(it, Enemy),
            }
        });
    }

    fn sync_and_check(&mut self, reader: usize) {
        let rows = self.world.read::<(Entity, &Picture, &Speed, Option<&Health>)>();
        let truth: Picturebook = rows
            .map(|(entity, picture, speed, health)| {
                (entity, Shown { picture: picture.0, speed: speed.0, health: health.map(|health| health.0) })
            })
            .collect();
        let before = &self.seen[reader];
        let holds = |book: &Picturebook, entity, shown: &Shown| {
            book.get(&entity).is_some_and(|other| other.picture == shown.picture)
        };
        let mut expected: Log = Vec::new();
        for (&entity, shown) in before {
            expected.extend((!holds(&truth, entity, shown)).then_some((Call::Destroy, entity)));
        }
        for (&entity, shown) in &truth {
            expected.extend((!holds(before, entity, shown)).then_some((Call::Create, entity)));
            expected.extend((before.get(&entity) != Some(shown)).then_some((Call::Apply, entity)));
        }

        self.seen[reader] = (self.readers[reader])(&mut self.world, &mut self.services);
        let log: Log = std::mem::take(self.services.get_mut().unwrap());
        assert!(log.is_sorted_by_key(|(call, _)| call), "{log:?}");
        assert_eq!(sorted(log), sorted(expected));
        assert_eq!(self.seen[reader], truth);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn each_sync_sees_everything_once_and_its_registry_matches_the_world(
        periods in [1..3usize, 1..6usize, 1..20usize],
        places in [0..3usize, 0..3usize, 0..3usize],
        ticks in prop::collection::vec([edits(), edits()], 1..40),
    ) {
        let mut game = Game::new();
        for (tick, writers) in ticks.iter().enumerate() {
            // Before the first writer, between the two, or after `apply_deferred`.
            for place in 0..3 {
                if place == 2 {
                    game.world.apply_deferred();
                }
                for reader in (0..3).filter(|&reader| places[reader] == place && tick % periods[reader] == 0) {
                    game.sync_and_check(reader);
                }
                writers.get(place).into_iter().flatten().for_each(|&edit| game.edit(edit));
            }
        }
        (0..3).for_each(|reader| game.sync_and_check(reader));
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn memory_stays_bounded_when_a_reader_is_dropped(script in prop::collection::vec(edits(), 8)) {
        let mut game = Game::new();
        game.edit((Edit::Spawn, 0));
        (0..3).for_each(|reader| game.sync_and_check(reader));
        // One reader is dropped, and one stays but never runs again.
        game.readers[1] = Box::new(|_, _| unreachable!());
        let mut play = |rounds: usize| {
            for _ in 0..rounds {
                for edits in &script {
                    game.edit((Edit::Spawn, 0));
                    edits.iter().for_each(|&edit| game.edit(edit));
                    game.sync_and_check(0);
                }
                let commands = game.world.commands();
 game.world.read::<Entity>().for_each(|entity| commands.despawn(entity));
                game.world.apply_deferred();
            }
            live_bytes()
        };
        let settled = play(50);
        prop_assert_eq!(play(500), settled);
    }
}
