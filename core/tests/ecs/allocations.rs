//! What the ECS allocates, counted for each thread so that tests can run in parallel.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use phosphor2d::{Entity, Registry, RenderSync, Services, World};

use crate::fixtures::{Enemy, Health, Speed};

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: passed on from the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: passed on from the caller.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that this thread has allocated and not freed.
pub fn live_bytes() -> isize {
    LIVE_BYTES.get()
}

#[test]
fn the_counters_see_an_allocation() {
    let before: (isize, usize) = (live_bytes(), ALLOCATIONS.get());
    let _kept: Vec<u8> = black_box(vec![1; 100]);
    assert_eq!((live_bytes(), ALLOCATIONS.get()), (before.0 + 100, before.1 + 1));
}

#[test]
fn a_dropped_world_frees_everything() {
    let before: isize = live_bytes();
    let mut world = World::new();
    for number in 0..100 {
        let entity: Entity = world.spawn((number.to_string(),));
        world.insert(entity, Health(number));
    }
    drop((world.clone(), world));
    assert_eq!(live_bytes(), before);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (mut world, mut services) = (World::new(), Services::new());
    let sync = RenderSync::<Speed, Health, u32>::new("nodes", |_| 0).apply(|node, cx| *node = cx.transform.0);
    services.insert(Registry::<u32>::new());
    world.insert_resource(Speed(1));
    let ship: Entity = world.spawn((Health(0), Speed(1)));
    let mut tick = || {
        world.run(move |world| {
            world.with_resource(|world, speed: &mut Speed| {
                world.query::<&mut Health>().for_each(|mut health| health.0 += speed.0);
            });
            let spark: Entity = world.spawn_child(ship, (Health(0),)).unwrap();
            world.insert(spark, Enemy);
            world.commands().despawn(spark);
            world.apply_deferred();
        });
        sync.run(&mut world, &mut services).unwrap();
    };
    (0..5).for_each(|_| tick());
    let before: usize = ALLOCATIONS.get();
    (0..100).for_each(|_| tick());
    assert_eq!(ALLOCATIONS.get(), before);
}
