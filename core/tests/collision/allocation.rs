//! A steady state leaves the heap alone.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use phosphor2d::collision::ALL_LAYERS;
use phosphor2d::prelude::*;

use crate::stage::{BODIES, Stage, grid};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before: usize = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn a_world_without_colliders_never_allocates() {
    let mut stage = Stage::default();
    stage.world.spawn((Transform::IDENTITY,));
    assert_eq!(allocations(|| stage.update()), 0);
}

#[test]
fn walking_casting_and_updating_allocate_nothing_once_warm() {
    let mut stage = Stage::default();
    stage.tiles(grid(400, 2), false);
    let bodies: Vec<Entity> = (0..100).map(|n| stage.spawn(n as f32 * 40.0, -8.0, BODIES[n % 2])).collect();
    let mut tick = || {
        for &body in &bodies {
            stage.slide(body, vec2(1.0, 1.0));
        }
        stage.update();
        assert!(stage.collisions.ray(&stage.world, vec2(50.0, -99.0), vec2(50.0, 99.0), ALL_LAYERS).is_some());
    };
    (0..3).for_each(|_| tick());
    assert_eq!(allocations(|| (0..20).for_each(|_| tick())), 0);
}
