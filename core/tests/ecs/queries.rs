//! What queries yield.

use phosphor2d::{Entity, World};

use crate::fixtures::{Enemy, Health, Speed};

fn three_kinds() -> (World, [Entity; 3]) {
    let mut world = World::new();
    let entities = [world.spawn((Health(1),)), world.spawn((Health(2), Speed(20))), world.spawn((Health(3), Enemy))];
    (world, entities)
}

fn healths(world: &World) -> Vec<u32> {
    world.read::<&Health>().map(|health| health.0).collect()
}

#[test]
fn a_query_takes_ids_references_and_options() {
    let (mut world, [plain, fast, enemy]) = three_kinds();
    let mut seen: Vec<Entity> = Vec::new();
    for (entity, mut health, speed) in world.query::<(Entity, &mut Health, Option<&Speed>)>() {
        health.0 += speed.map_or(100, |speed| speed.0);
        seen.push(entity);
    }
    assert_eq!((seen, healths(&world)), (vec![plain, fast, enemy], vec![101, 22, 103]));
}

#[test]
fn an_optional_tuple_is_there_only_when_all_of_it_is() {
    let (mut world, _) = three_kinds();
    let whole: Vec<bool> = world.query::<Option<(&mut Health, &Speed)>>().map(|both| both.is_some()).collect();
    assert_eq!(whole, [false, true, false]);
}

#[test]
fn with_and_without_narrow_every_form_of_query() {
    let (mut world, [plain, _, enemy]) = three_kinds();
    assert_eq!(world.query::<Entity>().with::<Enemy>().collect::<Vec<_>>(), [enemy]);
    assert_eq!(world.read::<Entity>().without::<Enemy>().without::<Speed>().collect::<Vec<_>>(), [plain]);
    assert_eq!(world.query::<Entity>().with::<Enemy>().slices().collect::<Vec<_>>(), [[enemy]]);
    world.query::<&mut Health>().without::<Enemy>().for_each(|mut health| health.0 = 0);
    assert_eq!(healths(&world), [0, 0, 3]);
    assert_eq!((world.find::<Enemy>(), world.count::<Health>()), (Some(enemy), 3));
}

#[test]
fn for_each_carries_on_where_next_stopped() {
    let (mut world, _) = three_kinds();
    world.spawn((Health(4),));
    let mut query = world.query::<&mut Health>();
    query.next();
    query.for_each(|mut health| health.0 *= 10);
    assert_eq!(healths(&world), [1, 40, 20, 30]);
}

#[test]
fn two_entities_can_be_changed_at_once() {
    let (mut world, [plain, fast, _]) = three_kinds();
    let sibling = world.spawn((Health(4),));
    for (a, b) in [(plain, sibling), (sibling, plain), (fast, plain)] {
        let before = [a, b].map(|entity| *world.get(entity).unwrap());
        let (mut first, mut second) = world.query_pair::<&mut Health>(a, b).unwrap();
        assert_eq!([*first, *second], before);
        std::mem::swap(&mut *first, &mut *second);
        assert_eq!([b, a].map(|entity| *world.get::<Health>(entity).unwrap()), before);
    }
}

#[test]
fn a_pair_needs_two_different_entities_that_both_match() {
    let (mut world, [plain, fast, _]) = three_kinds();
    assert!(world.query_pair::<&mut Health>(plain, plain).is_none());
    assert!(world.query_pair::<&Speed>(fast, plain).is_none());
}

#[test]
fn another_entity_can_be_read_during_a_query() {
    let (mut world, [_, _, enemy]) = three_kinds();
    world.each::<(&mut Health, &Speed)>(|(mut health, _), world| health.0 += world.get::<Health>(enemy).unwrap().0);
    assert_eq!(healths(&world), [1, 5, 3]);
}

#[test]
fn iteration_order_depends_only_on_the_operations() {
    let mut world = World::new();
    let entities: Vec<Entity> = (0..5).map(|points| world.spawn((Health(points),))).collect();
    world.insert(entities[1], Enemy);
    world.despawn(entities[0]);
    world.spawn((Speed(0), Health(5)));
    world.spawn((Enemy, Health(6)));
    // Replays depend on this very order: tables as they were made, and the last row fills a gap.
    assert_eq!(healths(&world), [3, 4, 2, 1, 6, 5]);
}
