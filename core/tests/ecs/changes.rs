//! The `added` and `changed` filters.

use phosphor2d::{Entity, World};

use crate::fixtures::{Enemy, Health, Speed, sorted};

fn changed(world: &mut World) -> Vec<Entity> {
    sorted(world.query::<Entity>().changed::<Health>())
}

fn added(world: &mut World) -> Vec<Entity> {
    sorted(world.read::<Entity>().added::<Health>())
}

/// Two entities that both readers have already seen.
fn settled() -> (World, [Entity; 2]) {
    let mut world = World::new();
    let entities = [1, 2].map(|points| world.spawn((Health(points),)));
    assert_eq!([world.run(changed), world.run(added)], [entities; 2]);
    (world, entities)
}

#[test]
fn a_reader_that_runs_before_the_writer_sees_the_change_once_on_its_next_run() {
    let (mut world, [hit, _]) = settled();
    assert_eq!(world.run(changed), []);
    world.run(move |world| world.get_mut::<Health>(hit).unwrap().0 = 0);
    assert_eq!(world.run(changed), [hit]);
    assert_eq!(world.run(changed), []);
}

#[test]
fn each_system_has_its_own_cursor() {
    let (mut world, [hit, _]) = settled();
    let other = |world: &mut World| changed(world);
    world.run(other);
    world.insert(hit, Health(0));
    assert_eq!([world.run(changed), world.run(changed), world.run(other)], [vec![hit], vec![], vec![hit]]);
}

#[test]
fn only_a_mutable_dereference_is_a_change() {
    let (mut world, [_, second]) = settled();
    assert_eq!(world.query::<&mut Health>().map(|health| health.0).sum::<u32>(), 3);
    world.each::<&mut Health>(|health, _| assert!(health.0 > 0));
    assert_eq!(world.run(changed), []);
    world.query::<&mut Health>().filter(|health| health.0 == 2).for_each(|mut health| health.0 = 2);
    assert_eq!(world.run(changed), [second]);
}

#[test]
fn replacing_is_a_change_and_adding_again_is_an_addition() {
    let (mut world, [replaced, renewed]) = settled();
    world.insert(replaced, Health(5));
    world.remove::<Health>(renewed);
    world.insert(renewed, Health(5));
    assert_eq!([world.run(changed), world.run(added)], [vec![replaced, renewed], vec![renewed]]);
}

#[test]
fn gaining_another_component_neither_makes_nor_hides_a_change() {
    let (mut world, [quiet, hit]) = settled();
    world.insert(hit, Health(0));
    world.insert(quiet, Enemy);
    world.insert(hit, Enemy);
    assert_eq!([world.run(changed), world.run(added)], [vec![hit], vec![]]);
}

#[test]
fn a_write_through_slices_follows_a_row_that_leaves_and_spares_one_that_arrives() {
    let (mut world, [arrives, _]) = settled();
    let [leaves, stays] = [3, 4].map(|points| world.spawn((Health(points), Enemy)));
    world.run(changed);
    world.query::<&mut Health>().with::<Enemy>().slices().for_each(|healths| healths.fill(Health(0)));
    world.insert(leaves, Speed(0));
    world.insert(arrives, Enemy);
    assert_eq!(world.run(changed), [leaves, stays]);
}

#[test]
fn a_system_is_not_told_of_its_own_writes() {
    let (mut world, _) = settled();
    let heal = |world: &mut World| world.query::<&mut Health>().changed::<Health>().map(|mut it| it.0 += 1).count();
    assert_eq!([world.run(heal), world.run(heal)], [2, 0]);
}

#[test]
fn a_system_sees_its_own_additions_once_on_its_next_run() {
    let mut world = World::new();
    let breed = |world: &mut World| (world.spawn((Health(1),)), added(world));
    let (first, none) = world.run(breed);
    let (second, seen) = world.run(breed);
    assert_eq!([none, seen, world.run(breed).1], [vec![], vec![first], vec![second]]);
}

#[test]
fn an_untracked_query_writes_and_marks_all_that_it_visits() {
    let mut world = World::new();
    let [visited, _] = [world.spawn((1u8, 0u16)), world.spawn((1u8,))];
    let changed = |world: &mut World| world.read::<Entity>().changed::<u8>().collect::<Vec<_>>();
    world.run(changed);
    world.query::<phosphor2d::ecs::Untracked<u8>>().with::<u16>().for_each(|value| *value += 1);
    assert_eq!((world.run(changed), world.get::<u8>(visited)), (vec![visited], Some(&2)));
}
