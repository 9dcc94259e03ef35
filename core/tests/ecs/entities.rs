//! Spawning, despawning, inserting, removing and getting.

use phosphor2d::World;

use crate::fixtures::{Enemy, Health, Speed};

#[test]
fn a_spawned_entity_has_its_bundle_and_nothing_else() {
    let mut world = World::new();
    let entity = world.spawn((Health(3), Speed(4)));
    assert_eq!((world.get(entity), world.get(entity)), (Some(&Health(3)), Some(&Speed(4))));
    assert!(!world.has::<Enemy>(entity));
    assert_eq!(world.len(), 1);
}

#[test]
fn insert_adds_or_replaces_and_remove_gives_the_value_back() {
    let mut world = World::new();
    let entity = world.spawn(());
    assert!(world.insert_bundle(entity, (Health(1), Speed(2))));
    assert!(world.insert(entity, Health(5)));
    assert_eq!(world.remove(entity), Some(Health(5)));
    assert_eq!(world.remove::<Health>(entity), None);
    assert_eq!(world.remove(entity), Some(Speed(2)));
    assert!(world.contains(entity));
}

#[test]
fn despawning_leaves_the_others_as_they_were() {
    let mut world = World::new();
    let [first, second, third] = [1, 2, 3].map(|points| world.spawn((Health(points),)));
    assert!(world.despawn(first));
    assert_eq!([first, second, third].map(|entity| world.get(entity)), [None, Some(&Health(2)), Some(&Health(3))]);
}

#[test]
fn a_stale_id_never_reaches_the_entity_that_took_its_place() {
    let mut world = World::new();
    let stale = world.spawn((Health(1),));
    world.despawn(stale);
    let heir = world.spawn((Health(2),));

    assert!(!world.contains(stale) && !world.has::<Health>(stale));
    assert!(world.get_mut::<Health>(stale).is_none() && world.query_one::<&Health>(stale).is_none());
    assert!(!world.insert(stale, Health(9)) && !world.insert_bundle(stale, (Enemy,)));
    assert!(world.remove::<Health>(stale).is_none() && !world.despawn(stale));
    assert_eq!((world.get(heir), world.count::<Enemy>()), (Some(&Health(2)), 0));
}

#[test]
fn a_world_prints_each_entitys_components_by_name() {
    let mut world = World::new();
    let entity = world.spawn((Speed(2), Health(1), Enemy));
    let expected = format!("{{{entity:?} Enemy: Enemy, {entity:?} Health: Health(1), {entity:?} Speed: Speed(2)}}");
    assert_eq!(format!("{world:?}"), expected);
}
