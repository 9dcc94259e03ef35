//! Resources and services.

use phosphor2d::{Services, World};

use crate::fixtures::{Health, Speed};

#[test]
fn a_world_holds_one_resource_of_each_type() {
    let mut world = World::new();
    world.insert_resource(Health(1));
    world.insert_resource(Speed(7));
    world.insert_resource(Health(2));
    world.resource_mut::<Health>().0 += 1;
    assert_eq!(world.resources_mut().remove(), Some(Health(3)));
    assert_eq!((world.resources().get::<Health>(), world.resource()), (None, &Speed(7)));
    assert_eq!(*world.resources_mut().get_or_default::<u8>(), 0);
}

#[test]
fn a_resource_can_be_used_inside_a_query_and_keeps_its_place() {
    let mut world = World::new();
    let entity = world.spawn((Health(1),));
    world.insert_resource(Speed(5));
    world.insert_resource(true);
    world.with_resource(|world, speed: &mut Speed| {
        world.query::<&mut Health>().for_each(|mut health| std::mem::swap(&mut health.0, &mut speed.0));
    });
    assert_eq!(world.get(entity), Some(&Health(5)));
    assert_eq!(format!("{:?}", world.resources()), "Resources([Speed(1), true])");
}

#[test]
fn services_hold_one_value_of_each_type_with_no_bounds() {
    struct Cache(u32);
    let mut services = Services::new();
    services.insert(Cache(1));
    services.insert(Cache(2));
    services.get_mut::<Cache>().unwrap().0 += 1;
    assert_eq!(services.remove::<Cache>().unwrap().0, 3);
    assert!(services.get::<Cache>().is_none());
}
