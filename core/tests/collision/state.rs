//! Cloning, printing and hashing.

use phosphor2d::collision::{Collider, ContactBegan, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::{Rng, StateHash, StateHasher};

use crate::stage::{BODIES, Stage, grid};

fn hash(value: &impl StateHash) -> u64 {
    StateHasher::default().add(value).finish()
}

/// Spawns, slides and despawns at random, and hashes all that comes of it.
fn play(stage: &mut Stage, seed: u64) -> u64 {
    let mut rng = Rng::new(seed);
    let mut hasher = StateHasher::default();
    for tick in 0..60 {
        let at = rng.point_in(Rect::new(0.0, -80.0, 300.0, 60.0));
        stage.spawn(at.x, at.y, BODIES[tick % 2]);
        let bodies: Vec<Entity> = stage.world.read::<Entity>().with::<Collider>().collect();
        for body in bodies {
            hasher.add(&stage.slide(body, rng.direction() * 5.0 + Vec2::Y * 3.0));
            if rng.chance(0.02) {
                stage.world.despawn(body);
            }
        }
        hasher.add(&stage.collisions.ray(&stage.world, at, vec2(150.0, 50.0), 1));
        stage.update();
        hasher.add(&stage.collisions);
    }
    hasher.add(&stage.world.events::<ContactBegan>()).finish()
}

#[test]
fn a_clone_does_exactly_what_the_original_does() {
    let mut stage = Stage::default();
    stage.tiles(grid(20, 2), false);
    play(&mut stage, 1);
    let mut twin = stage.clone();
    let mut stray = stage.clone();
    let expected = play(&mut stage, 2);
    assert_eq!(play(&mut twin, 2), expected);
    assert_eq!(format!("{twin:?}"), format!("{stage:?}"));
    assert_ne!(play(&mut stray, 3), expected);
}

#[test]
fn every_setting_of_a_collider_changes_its_hash() {
    let plain = BODIES[0];
    let variants = [BODIES[1], plain.sensor(), plain.one_way(), plain.layer(2), plain.mask(2), plain.offset(Vec2::X)];
    assert!(variants.iter().all(|variant| hash(variant) != hash(&plain)));
}

#[test]
fn static_colliders_print_briefly_and_hash_by_content() {
    let level = |one_way: bool| grid(100, 100).map(|rect| (rect, one_way, 1)).collect::<StaticColliders>();
    assert!(format!("{:#?}", level(false)).len() < 60);
    assert_eq!(hash(&level(false)), hash(&level(false)));
    assert_ne!(hash(&level(false)), hash(&level(true)));
}
