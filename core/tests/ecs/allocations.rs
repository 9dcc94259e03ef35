//! What the ECS allocates.

use phosphor2d::{Registry, RenderSync, Services, World};

use crate::fixtures::{Enemy, Health, Speed};
use crate::heap::{allocations, live_bytes};

#[test]
fn a_dropped_world_frees_everything() {
    let before = live_bytes();
    let mut world = World::new();
    for number in 0..100 {
        let entity = world.spawn((number.to_string(),));
        world.insert(entity, Health(number));
    }
    drop((world.clone(), world));
    assert_eq!(live_bytes(), before);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut world = World::new();
    let mut services = Services::new();
    let sync = RenderSync::<Speed, Health, u32>::new("nodes", |_| 0).apply(|node, cx| *node = cx.transform.0);
    services.insert(Registry::<u32>::new());
    world.insert_resource(Speed(1));
    let ship = world.spawn((Health(0), Speed(1)));
    let mut tick = || {
        world.run(move |world| {
            world.with_resource(|world, speed: &mut Speed| {
                world.query::<&mut Health>().for_each(|mut health| health.0 += speed.0);
            });
            let spark = world.spawn_child(ship, (Health(0),)).unwrap();
            world.insert(spark, Enemy);
            world.commands().despawn(spark);
            world.apply_deferred();
        });
        sync.run(&mut world, &mut services).unwrap();
    };
    (0..5).for_each(|_| tick());
    assert_eq!(allocations(|| (0..100).for_each(|_| tick())), 0);
}
