//! Each programmer error panics with the name of the type.

use phosphor2d::{Entity, NoRewind, World};

use crate::fixtures::{Health, Speed, assert_panics};

#[test]
fn conflicting_borrows_panic_in_every_form_even_when_nothing_matches() {
    let mut world = World::new();
    let [a, b] = [(); 2].map(|bundle| world.spawn(bundle));
    for _ in 0..2 {
        let expected = "`Health` mutably";
        assert_panics(expected, || world.query::<(&mut Health, &mut Health)>().count());
        assert_panics(expected, || world.query::<(&Health, &mut Health)>().slices().count());
        assert_panics(expected, || world.query::<(Option<&mut Health>, (Entity, &Health))>().count());
        assert_panics(expected, || world.query_one::<(&mut Health, &Health)>(a).is_some());
        assert_panics(expected, || world.query_pair::<(&mut Health, &Health)>(a, b).is_some());
        assert_panics(expected, || world.each::<(&mut Health, &Health)>(|_, _| {}));
        world.insert(a, Health(1));
    }
}

#[test]
fn reading_a_component_twice_is_no_conflict() {
    let mut world = World::new();
    world.spawn((Health(1), Speed(2)));
    assert_eq!(world.query::<(&Health, &mut Speed, &Health)>().count(), 1);
}

#[test]
fn a_bundle_with_a_type_twice_panics_and_spawns_nothing() {
    let mut world = World::new();
    assert_panics("`Health` twice", || world.spawn((Health(1), Speed(1), Health(2))));
    assert!(world.is_empty());
}

#[test]
fn a_tuple_used_as_one_component_panics_and_changes_nothing() {
    let mut world = World::new();
    let entity = world.spawn((Health(1),));
    assert_panics("`(Health, Speed)`", || world.spawn(((Health(1), Speed(1)),)));
    assert_panics("`(Health, Speed)`", || world.insert(entity, (Health(2), Speed(1))));
    assert_eq!((world.len(), world.get(entity)), (1, Some(&Health(1))));
}

#[test]
fn a_missing_resource_panics() {
    let mut world = World::new();
    assert_panics("no `Speed` resource", || *world.resource::<Speed>());
    assert_panics("no `Speed` resource", || *world.resource_mut::<Speed>());
    assert_panics("no `Speed` resource", || world.with_resource(|_, _: &mut Speed| {}));
}

#[test]
fn cloning_a_world_that_holds_a_no_rewind_panics() {
    let mut world = World::new();
    world.spawn((NoRewind::new(Speed(1)),));
    assert_panics("`NoRewind<Speed>` cannot be cloned", || world.clone());
}
