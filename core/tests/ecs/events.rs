//! Events between systems.

use phosphor2d::World;

use crate::fixtures::{Health, Speed};

#[test]
fn each_reader_sees_each_event_once_whether_it_runs_early_late_or_seldom() {
    let mut world = World::new();
    let mut seen: [Vec<u32>; 3] = Default::default();
    for tick in 0..=10u32 {
        seen[0].extend(world.run(|world| world.events::<u32>()));
        if tick < 10 {
            world.run(move |world| world.send(tick));
        }
        seen[1].extend(world.run(|world| world.events::<u32>()));
        if tick % 5 == 0 {
            seen[2].extend(world.run(|world| world.events::<u32>()));
        }
    }
    assert_eq!(seen, [(); 3].map(|()| Vec::from_iter(0..10)));
}

#[test]
fn a_system_gets_its_own_events_on_its_next_run() {
    let mut world = World::new();
    let echo = |world: &mut World| {
        world.send(Health(1));
        world.events::<Health>().len()
    };
    assert_eq!([world.run(echo), world.run(echo), world.run(echo)], [0, 1, 1]);
}

#[test]
fn events_are_kept_apart_by_type() {
    let mut world = World::new();
    world.send(Health(1));
    assert_eq!((world.events::<Health>(), world.events::<Speed>()), (vec![Health(1)], vec![]));
}
