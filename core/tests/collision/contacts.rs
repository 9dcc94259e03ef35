//! Contacts and their events.

use phosphor2d::collision::{Collider, StaticColliders};
use phosphor2d::prelude::*;

use crate::stage::{BODIES, Pairs, Stage, grid};

#[derive(Clone, Debug)]
struct Ship;
#[derive(Clone, Debug)]
struct Rock;

#[test]
fn a_contact_begins_once_and_ends_once() {
    let mut stage = Stage::default();
    let (a, b) = (stage.spawn(0.0, 0.0, BODIES[0]), stage.spawn(10.0, 0.0, BODIES[1]));
    assert_eq!(stage.changes(), (vec![(a, b)], vec![]));
    stage.put(b, vec2(12.0, 0.0));
    assert_eq!(stage.changes(), (vec![], vec![]));
    let contact = stage.collisions.contacts_of(b).next().unwrap();
    assert_eq!((contact.b, contact.normal, contact.depth, contact.point), (a, Vec2::X, 4.0, vec2(6.0, 0.0)));
    stage.put(b, vec2(17.0, 0.0));
    assert_eq!(stage.changes(), (vec![], vec![(a, b)]));
}

#[test]
fn contacts_come_in_order_of_ids_whatever_the_tables_and_places() {
    let mut stage = Stage::default();
    let row: Vec<Entity> = (0..40).map(|n| stage.spawn(n as f32 * -15.0, 0.0, BODIES[0])).collect();
    row.iter().step_by(3).for_each(|&entity| _ = stage.world.insert(entity, Rock));
    let neighbours: Pairs = row.windows(2).map(|pair| (pair[0], pair[1])).collect();
    assert_eq!(stage.changes().0, neighbours);
    row.iter().rev().for_each(|&entity| _ = stage.world.despawn(entity));
    assert_eq!(stage.changes().1, neighbours);
}

#[test]
fn an_entity_in_a_reused_slot_makes_a_new_contact() {
    let mut stage = Stage::default();
    let (a, old) = (stage.spawn(0.0, 0.0, BODIES[0]), stage.spawn(1.0, 0.0, BODIES[0]));
    stage.changes();
    stage.world.despawn(old);
    let new = stage.spawn(1.0, 0.0, BODIES[0]);
    assert_eq!(stage.changes(), (vec![(a, new)], vec![(a, old)]));
}

#[test]
fn between_says_which_is_which_and_ignores_the_despawned() {
    let mut stage = Stage::default();
    let rock = stage.world.spawn((Rock, Transform::IDENTITY, BODIES[0]));
    let ship = stage.world.spawn((Ship, Transform::IDENTITY, BODIES[1]));
    stage.update();
    let contact = stage.collisions.contacts()[0];
    assert_eq!(contact.between::<Ship, Rock>(&stage.world), Some((ship, rock)));
    assert_eq!(contact.between::<Rock, Ship>(&stage.world), Some((rock, ship)));
    assert_eq!(contact.between::<Ship, Ship>(&stage.world), None);
    stage.world.despawn(rock);
    assert_eq!(contact.between::<Ship, Rock>(&stage.world), None);
    assert_eq!(contact.involving::<Ship>(&stage.world), Some((ship, rock)));
}

#[test]
fn walking_over_tiles_is_one_unbroken_contact() {
    let mut stage = Stage::default();
    let level = stage.tiles(grid(40, 1), false);
    let body = stage.spawn(0.0, -8.0, BODIES[1]);
    assert_eq!(stage.changes().0, [(level, body)]);
    for _ in 0..200 {
        stage.slide(body, vec2(1.3, 0.3));
        assert_eq!(stage.changes(), (vec![], vec![]));
    }
    assert!(stage.collisions.touching(body, level));
}

#[test]
fn what_cannot_be_placed_is_skipped_and_reported() {
    let mut stage = Stage::default();
    let good = stage.spawn(0.0, 0.0, BODIES[0]);
    stage.spawn(f32::NAN, 0.0, BODIES[0]);
    stage.spawn(0.0, 0.0, Collider::circle(f32::INFINITY));
    stage.spawn(0.0, 0.0, Collider::rect(vec2(f32::NAN, 1.0)));
    stage.spawn(f32::MAX, f32::MIN, BODIES[1]);
    stage.world.spawn((BODIES[0],));
    stage.world.spawn((Transform::xy(f32::INFINITY, 0.0), StaticColliders::default()));
    let level = stage.tiles([Rect::new(f32::NAN, 0.0, 1.0, 1.0), Rect::new(0.0, 0.0, 1.0, 1.0)], false);
    assert_eq!(stage.changes().0, [(good, level)]);
    assert_eq!(stage.diagnostics.messages().len(), 4, "{:?}", stage.diagnostics.messages());
}

#[test]
fn each_entity_finds_just_its_own_contacts_in_their_order() {
    let mut stage = Stage::default();
    let mut rng = Rng::new(1);
    let entities: Vec<Entity> = (0..60).map(|_| stage.spawn(0.0, 0.0, BODIES[0])).collect();
    for _ in 0..3 {
        entities.iter().for_each(|&entity| stage.put(entity, rng.point_in(Rect::new(0.0, 0.0, 90.0, 90.0))));
        stage.changes();
        assert!(stage.collisions.contacts().len() > 60);
        for &entity in &entities {
            let expected =
                stage.collisions.contacts().iter().filter_map(|contact| Some((entity, contact.other(entity)?)));
            assert!(stage.collisions.contacts_of(entity).map(|contact| (contact.a, contact.b)).eq(expected));
        }
    }
}
