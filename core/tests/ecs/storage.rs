//! Components of unusual layout, and their destructors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use phosphor2d::ecs::Component;
use phosphor2d::{Entity, World};

use crate::fixtures::{Enemy, Health};

/// Grows, moves, despawns and clones a column of `T`, and checks every survivor.
fn survives_being_moved<T: Component + PartialEq>(make: impl Fn(u8) -> T) {
    let mut world = World::new();
    let entities: Vec<Entity> = (0..60).map(|number| world.spawn((make(number),))).collect();
    entities.iter().step_by(2).for_each(|&entity| _ = world.insert(entity, Health(0)));
    entities.iter().step_by(3).for_each(|&entity| _ = world.despawn(entity));
    let mut world = world.clone();
    for (&entity, number) in entities.iter().zip(0..).filter(|(_, number)| number % 3 != 0) {
        assert!(std::ptr::from_ref(world.get::<T>(entity).unwrap()).is_aligned());
        assert_eq!(world.remove(entity), Some(make(number)));
    }
}

#[test]
fn components_of_any_size_keep_their_bytes() {
    macro_rules! sizes {
        ($($size:literal)*) => {$(
            survives_being_moved(|number| std::array::from_fn::<u8, $size, _>(|byte| number + byte as u8));
        )*};
    }
    sizes!(0 1 2 3 4 7 8 15 16 17 32 33 64 65);
    survives_being_moved(|number| number.to_string());
}

#[test]
fn over_aligned_components_stay_aligned_even_when_empty() {
    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(256))]
    struct Aligned<T>(T);
    survives_being_moved(Aligned);
    survives_being_moved(|_| Aligned(()));
}

#[test]
fn every_value_is_dropped_exactly_once() {
    let token = Arc::new(());
    let held = || Arc::strong_count(&token) - 1;
    let mut world = World::new();
    let entities: Vec<Entity> = (0..10).map(|_| world.spawn((token.clone(),))).collect();
    world.insert(entities[0], Enemy);
    world.insert(entities[1], token.clone());
    world.each::<&mut Arc<()>>(|mut value, _| *value = token.clone());
    assert_eq!(held(), 10);
    world.despawn(entities[2]);
    world.insert(entities[2], token.clone());
    world.remove::<Arc<()>>(entities[3]);
    assert_eq!(held(), 8);
    world.commands().spawn((token.clone(),));
    let snapshot = world.clone();
    assert_eq!(held(), 18);
    drop((world, snapshot));
    assert_eq!(held(), 0);
}

#[test]
fn zero_sized_components_are_dropped_too() {
    static DROPS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Clone, Debug)]
    struct Marker;
    impl Drop for Marker {
        fn drop(&mut self) {
            DROPS.fetch_add(1, Ordering::Relaxed);
        }
    }
    let mut world = World::new();
    let [moved, despawned, _] = [(); 3].map(|()| world.spawn((Marker,)));
    world.insert(moved, Enemy);
    world.despawn(despawned);
    assert_eq!(DROPS.load(Ordering::Relaxed), 1);
    drop(world);
    assert_eq!(DROPS.load(Ordering::Relaxed), 3);
}

#[test]
fn a_destructor_that_panics_does_not_run_twice() {
    #[derive(Clone, Debug)]
    struct Bomb(Arc<AtomicUsize>);
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(self.0.fetch_add(1, Ordering::Relaxed) > 0, "the first drop panics");
        }
    }
    let drops: Arc<AtomicUsize> = Arc::default();
    let mut world = World::new();
    let entity = world.spawn((Bomb(drops.clone()),));
    assert!(catch_unwind(AssertUnwindSafe(|| world.despawn(entity))).is_err());
    drop(world);
    assert_eq!(drops.load(Ordering::Relaxed), 1);
}

#[test]
fn an_entity_with_dozens_of_components_finds_them_all() {
    // With 48 types, some are all but certain to collide in a table's lookup.
    #[derive(Clone, Debug, PartialEq)]
    struct Cell<const ROW: u8, const COLUMN: u8>(u8, u8);
    let mut world = World::new();
    let entity = world.spawn(());
    macro_rules! grid {
        ($action:ident) => { grid!($action; 0 1 2 3 4 5); };
        ($action:ident; $($row:literal)*) => { $(grid!($action, $row; 0 1 2 3 4 5 6 7);)* };
        ($action:ident, $row:literal; $($column:literal)*) => {
            $($action(&mut world, entity, Cell::<$row, $column>($row, $column));)*
        };
    }
    fn add<T: Component>(world: &mut World, entity: Entity, value: T) {
        world.insert(entity, value);
    }
    fn check<T: Component + PartialEq>(world: &mut World, entity: Entity, value: T) {
        assert_eq!(world.get(entity), Some(&value));
    }
    grid!(add);
    grid!(check);
}
