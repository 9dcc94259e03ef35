//! Deferred commands.

use phosphor2d::{Entity, World};

use crate::fixtures::{Enemy, Health, Speed};

#[test]
fn commands_from_a_query_wait_for_apply_deferred() {
    let mut world = World::new();
    let [dead, alive] = [0, 5].map(|points| world.spawn((Health(points), Enemy)));
    let commands = world.commands();
    for (entity, health) in world.query::<(Entity, &Health)>() {
        if health.0 == 0 {
            commands.despawn(entity);
            commands.spawn((Speed(1),));
        } else {
            commands.remove::<Enemy>(entity);
            commands.insert(entity, Speed(2));
        }
    }
    assert_eq!((world.count::<Enemy>(), world.count::<Speed>()), (2, 0));
    world.apply_deferred();
    assert_eq!((world.count::<Enemy>(), world.count::<Speed>()), (0, 2));
    assert_eq!((world.contains(dead), world.get(alive)), (false, Some(&Speed(2))));
}

#[test]
fn commands_run_once_in_order_and_then_those_that_they_queue() {
    let mut world = World::new();
    world.commands().run(|world| world.commands().send(3u8));
    world.commands().send(1u8);
    world.commands().send(2u8);
    world.apply_deferred();
    world.apply_deferred();
    assert_eq!(world.events::<u8>(), [1, 2, 3]);
}

#[test]
fn a_command_for_an_entity_that_is_gone_does_nothing() {
    let mut world = World::new();
    let doomed = world.spawn((Enemy,));
    let commands = world.commands();
    commands.despawn(doomed);
    commands.spawn((Enemy,));
    commands.insert(doomed, Health(1));
    commands.remove::<Enemy>(doomed);
    commands.despawn(doomed);
    world.apply_deferred();
    assert_eq!((world.count::<Enemy>(), world.count::<Health>()), (1, 0));
}
