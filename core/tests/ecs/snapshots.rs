//! A clone of a world is a snapshot.

use phosphor2d::{Entity, NoRewind, Rng, World};

use crate::fixtures::{Enemy, Health, Speed};

/// Plays at random, and returns all that a game could observe.
fn play(world: &mut World) -> Vec<(Vec<Entity>, Vec<Entity>, Vec<u32>)> {
    let tick = |world: &mut World| {
        world.apply_deferred();
        let changed: Vec<Entity> = world.query::<Entity>().changed::<Health>().collect();
        let all: Vec<Entity> = world.query::<Entity>().collect();
        world.with_resource(|world, rng: &mut Rng| {
            world.send(rng.bits());
            world.commands().spawn((Health(rng.bits()),));
            match (rng.pick(&all), rng.range(0..3)) {
                (Some(&entity), 0) => _ = world.despawn(entity),
                (Some(&entity), 1) => _ = world.insert(entity, Enemy),
                _ => _ = world.spawn((Speed(1),)),
            }
        });
        (all, changed, world.events::<u32>())
    };
    (0..50).map(|_| world.run(tick)).collect()
}

#[test]
fn a_restored_world_gives_the_same_ids_order_and_random_numbers() {
    let mut world = World::new();
    world.insert_resource(Rng::new(3));
    play(&mut world);
    let mut restored = world.clone();
    assert_eq!(play(&mut world), play(&mut restored));
    assert_eq!(format!("{world:?}"), format!("{restored:?}"));
}

#[test]
fn a_clone_shares_nothing_with_the_original() {
    let mut world = World::new();
    let entity = world.spawn((Health(1),));
    let mut snapshot = world.clone();
    world.insert(entity, Health(2));
    world.commands().despawn(entity);
    snapshot.apply_deferred();
    assert_eq!(snapshot.get(entity), Some(&Health(1)));
}

#[test]
fn no_rewind_admits_a_type_that_is_neither_clone_nor_debug() {
    struct Socket(u32);
    let mut world = World::new();
    let entity = world.spawn((NoRewind::new(Socket(1)),));
    world.insert(entity, Enemy);
    world.query::<&mut NoRewind<Socket>>().for_each(|mut socket| socket.0 += 1);
    assert_eq!(world.get::<NoRewind<Socket>>(entity).unwrap().0, 2);
    assert!(format!("{world:?}").contains("NoRewind<Socket>"));
}
