//! Plugins, written as another crate would write them.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Flag, HashedTypes, Launcher, Plugin, Resources};

use crate::fixtures::{IDLE, Script, assert_says, note, notes, panic_of, walk};
use crate::machine::Run;

#[derive(Clone, Debug, PartialEq)]
struct Count(u32);
state_hash!(Count(value));

/// Counts each scene's ticks, in steps of `--stride`.
struct Counter {
    stride: u32,
}

impl Plugin for Counter {
    fn flags() -> Vec<Flag> {
        vec![Flag::value("stride", "N", "How much a tick counts."), Flag::switch("speed", "The plugin's speed.")]
    }

    fn configure(&mut self, args: &Args) -> Result {
        self.stride = args.parse("stride")?.unwrap_or(self.stride);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        let stride = self.stride;
        schedule.add_late(move |world: &mut World| world.resource_mut::<Count>().0 += stride);
    }

    fn init(&self, cx: &mut Context) -> Result {
        cx.world.insert_resource(Count(0));
        Ok(())
    }

    fn hash_types(&self, types: &mut HashedTypes) {
        types.resource::<Count>();
    }

    fn debug_rows(&self, world: &World, _: &Resources) -> Vec<String> {
        vec![format!("counted {}", world.resource::<Count>().0)]
    }
}

fn counted(args: &Args) -> Result<Engine> {
    Ok(walk(args)?.with_plugin(Counter { stride: 1 }))
}

fn launcher() -> Launcher {
    Launcher::new().flags_of::<Counter>()
}

#[test]
fn a_plugin_joins_every_scene_and_comes_before_its_init_and_its_systems() {
    let scene = Script {
        init: |cx| note(format!("init {}", cx.world.resource::<Count>().0)),
        schedule: |schedule| _ = schedule.add_late(|world: &mut World| note(world.resource::<Count>().0)),
        ..IDLE
    };
    let first = scene.clone();
    let mut play = Harness::new(move |_| Ok(first.clone().engine()?.with_plugin(Counter { stride: 5 })));
    play.step(2).with_context(|cx| cx.scenes.push(scene));
    play.step(1);
    assert_eq!(notes(), ["init 0", "5", "10", "init 0", "5"]);
}

#[test]
fn its_state_is_hashed_and_rewinds() {
    let with_stride = |stride: u32| Setup::new(counted).flag("stride", stride).start();
    assert_ne!(with_stride(2).step(1).state_hash(), with_stride(3).step(1).state_hash());
    let mut play = with_stride(2);
    let snapshot = play.step(4).snapshot();
    assert_eq!(play.step(70).restore(&snapshot).step(1).world().resource::<Count>(), &Count(10));
    play.step(70).assert_deterministic();
}

#[test]
fn a_replay_outlasts_a_new_plugin_until_that_has_state() {
    /// Has a resource from this tick on.
    struct Late(u64);
    impl Plugin for Late {
        fn schedule(&self, schedule: &mut Schedule) {
            let first = self.0;
            schedule.add(move |cx: &mut Context| {
                if cx.time.tick() == first {
                    cx.world.insert_resource(Count(0));
                }
            });
        }

        fn hash_types(&self, types: &mut HashedTypes) {
            types.component::<Count>().resource::<Count>();
        }
    }
    let live = Run::new("--ticks 130 --record a").launch(walk);
    let replay = |first: u64| {
        Run::new("--replay a").file("a", &live.files["a"]).launch(move |args| Ok(walk(args)?.with_plugin(Late(first))))
    };
    assert_eq!(replay(1000).status, 0);
    assert_says(replay(70).log, &["diverges at tick 7", "other types"]);
}

#[test]
fn its_flags_are_listed_checked_and_replayed() {
    assert_says(Run::new("--help").launch_with(launcher(), counted).output, &["--stride N", "How much a tick counts."]);
    let wrong = Run::new("--stride far").launch_with(launcher(), counted);
    assert_eq!(wrong.status, 2);
    assert_says(wrong.log, &["plugin `Counter`", "--stride cannot be \"far\""]);

    let live = Run::new("--stride 7 --ticks 70 --record a").launch_with(launcher(), counted);
    let again = Run::new("--replay a --dump b").file("a", &live.files["a"]).launch_with(launcher(), counted);
    assert_says(String::from_utf8_lossy(&again.files["b"]), &["Count(490)"]);
}

#[test]
fn the_games_flag_wins_over_a_plugins() {
    assert!(!Run::new("--help").launch_with(launcher(), counted).output.contains("The plugin's speed."));
    assert_eq!(Run::new("--speed 2 --ticks 1").launch_with(launcher(), counted).status, 0);
}

#[test]
fn its_rows_are_drawn_in_the_overlay() {
    let overlay = |stride: u32| {
        let mut play = Setup::new(counted).flag("stride", stride).window(640, 360).start();
        [play.step(1).screenshot(), play.press(Key::F3).screenshot()]
    };
    let ([closed, open], [other_closed, other_open]) = (overlay(1), overlay(2));
    assert!(closed == other_closed && open != other_open);
}

#[test]
fn adding_one_twice_or_too_late_panics() {
    let engine = || counted(&Args::default()).unwrap();
    assert_says(panic_of(|| engine().with_plugin(Counter { stride: 2 })), &["`Counter` is added twice"]);
    let mut started = IDLE.engine().unwrap();
    started.start(0).unwrap();
    assert_says(panic_of(|| started.with_plugin(Counter { stride: 2 })), &["has started"]);
}
