//! Parents and children.

use std::f32::consts::FRAC_PI_2;

use phosphor2d::{Entity, Rng, Transform, World, vec2};

fn three_generations() -> (World, [Entity; 3]) {
    let mut world = World::new();
    let root = world.spawn((Transform::xy(100.0, 0.0).rotated(FRAC_PI_2),));
    let child = world.spawn_child(root, (Transform::xy(10.0, 0.0).scaled(2.0),)).unwrap();
    let leaf = world.spawn_child(child, (Transform::xy(1.0, 0.0),)).unwrap();
    (world, [root, child, leaf])
}

#[test]
fn transforms_compose_through_every_ancestor() {
    let (world, [_, _, leaf]) = three_generations();
    let place = world.global_transform(leaf).unwrap().translation;
    assert!(place.abs_diff_eq(vec2(100.0, 12.0), 1e-4), "{place}");
}

#[test]
fn despawning_takes_the_descendants_and_leaves_the_ancestors() {
    let (mut world, [root, child, leaf]) = three_generations();
    world.despawn(child);
    assert_eq!([root, child, leaf].map(|entity| world.contains(entity)), [true, false, false]);
    assert_eq!(world.children(root), []);
}

#[test]
fn a_very_deep_chain_despawns_without_overflowing_the_stack() {
    let mut world = World::new();
    let root = world.spawn(());
    (0..50_000).fold(root, |parent, _| world.spawn_child(parent, ()).unwrap());
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn a_cycle_is_refused_and_changes_nothing() {
    let (mut world, [root, child, leaf]) = three_generations();
    for parent in [child, leaf] {
        assert!(world.set_parent(child, parent).unwrap_err().to_string().contains("cycle"));
    }
    assert_eq!((world.parent(child), world.children(leaf)), (Some(root), &[][..]));
}

#[test]
fn a_child_that_moved_or_was_detached_outlives_its_old_parent() {
    let (mut world, [root, child, leaf]) = three_generations();
    world.set_parent(leaf, root).unwrap();
    assert_eq!(world.children(root), [child, leaf]);
    world.despawn(child);
    assert_eq!(world.remove_parent(leaf), Some(root));
    world.despawn(root);
    assert!(world.contains(leaf));
}

#[test]
fn a_parent_that_is_gone_is_an_error_and_nothing_is_spawned() {
    let (mut world, [root, _, leaf]) = three_generations();
    world.despawn(leaf);
    assert!(world.spawn_child(leaf, ()).is_err() && world.set_parent(root, leaf).is_err());
    assert_eq!(world.len(), 2);
}

#[test]
fn large_families_keep_their_order_however_children_come_and_go() {
    let mut rng = Rng::new(1);
    let mut world = World::new();
    let parents = [world.spawn(()), world.spawn(())];
    let mut expected =
        parents.map(|parent| (0..400).map(|_| world.spawn_child(parent, ()).unwrap()).collect::<Vec<_>>());
    for _ in 0..3000 {
        let side = rng.range(0..2_usize);
        let count = expected[side].len();
        let child = expected[side].remove([0, count - 1, rng.range(0..count)][rng.range(0..3_usize)]);
        let adopter = if count < 200 { side } else { rng.range(0..2_usize) };
        if rng.chance(0.5) {
            world.set_parent(child, parents[adopter]).unwrap();
            expected[adopter].push(child);
        } else {
            world.despawn(child);
            expected[adopter].push(world.spawn_child(parents[adopter], ()).unwrap());
        }
        if rng.chance(0.05) {
            assert_eq!(parents.map(|parent| world.clone().children(parent).to_vec()), expected);
            assert_eq!(world.children(parents[side]), expected[side]);
        }
    }
    world.despawn(parents[0]);
    assert_eq!(world.len(), 1 + expected[1].len());
}
