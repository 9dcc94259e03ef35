//! Snapshots, the state hash, and the checks that catch planted bugs.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester, Setup};
use phosphor2d::{FrameContext, NoRewind};

use crate::fixtures::{IDLE, Player, Script, assert_says, panic_of, player, walk};

#[derive(Clone, Debug, Default)]
struct Ammo(u32);
state_hash!(Ammo(rounds));

/// Spawns, despawns and moves entities between tables at random.
fn churn() -> Script {
    Script {
        update: |cx| {
            cx.world.spawn((Transform::at(cx.rng.point_in(cx.screen)), Shape::circle(2.0, Color::RED)));
            let entities: Vec<Entity> = cx.world.read::<Entity>().collect();
            let victim = *cx.rng.pick(&entities).unwrap();
            if cx.rng.chance(0.7) { cx.commands.despawn(victim) } else { cx.commands.insert(victim, Player) }
        },
        ..IDLE
    }
}

#[test]
fn a_restored_game_repeats_its_ids_query_order_random_numbers_and_pixels() {
    let future = |play: &mut Harness| {
        let order: Vec<Entity> = play.step(100).world().read::<Entity>().collect();
        (order, play.state_hash(), play.screenshot(), play.recording(), play.with_context(|cx| cx.rng.bits()))
    };
    let mut play = churn().start();
    let snapshot = play.step(50).hold(Key::A).snapshot();
    assert_eq!(future(&mut play), future(play.restore(&snapshot)));
}

#[test]
fn sixteen_games_on_parallel_threads_hash_as_each_does_alone() {
    let run = |seed: u64| {
        let mut play = Setup::new(|_| churn().engine()).seed(seed).start();
        let snapshot = play.step(100).snapshot();
        (play.step(50).restore(&snapshot).step(100).state_hash(), play.screenshot())
    };
    let threads: Vec<_> = (0..16).map(|seed| std::thread::spawn(move || run(seed))).collect();
    let together: Vec<(u64, Image)> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();
    assert_eq!(together, (0..16).map(run).collect::<Vec<_>>());
    assert!(together.windows(2).all(|pair| pair[0].0 != pair[1].0));
}

#[test]
fn the_state_hash_covers_what_the_engine_knows_and_what_the_game_adds() {
    let changes_hash = |change: fn(&mut Context, Entity)| {
        let mut play = Harness::new(|args| Ok(walk(args)?.hash_component::<Ammo>().hash_resource::<Ammo>()));
        let before = play.state_hash();
        let player = play.entity::<Player>();
        play.with_context(|cx| change(cx, player));
        play.state_hash() != before
    };
    let covered: [fn(&mut Context, Entity); 10] = [
        |cx, _| _ = cx.world.spawn((Player,)),
        |cx, player| _ = cx.world.insert(player, Transform::IDENTITY),
        |cx, player| _ = cx.world.insert(player, Score(0)),
        |cx, player| _ = cx.world.insert(player, Lives::new(3)),
        |cx, player| _ = cx.world.insert(player, Ammo(0)),
        |cx, _| cx.world.insert_resource(Ammo(0)),
        |cx, _| _ = cx.shared.insert(Ammo(0)),
        |cx, _| _ = cx.rng.bits(),
        |cx, _| cx.time.set_scale(2.0),
        |cx, _| cx.scenes.push(IDLE),
    ];
    assert_eq!(covered.map(changes_hash), [true; 10]);
    assert!(!changes_hash(|cx, player| _ = cx.world.insert(player, Hidden)));
    assert!(!changes_hash(|cx, _| _ = cx.particles.emit(Particle::new(Vec2::ZERO, 1.0))));
}

#[test]
fn state_that_cannot_be_cloned_refuses_a_snapshot_by_name_and_still_replays() {
    struct Socket;
    let setup =
        Setup::new(|_| Script { init: |cx| cx.world.insert_resource(NoRewind::new(Socket)), ..churn() }.engine());
    let mut play = setup.start();
    assert_says(panic_of(|| play.step(70).snapshot()), &["cannot be rewound", "NoRewind<Socket>"]);
    assert_says(play.find_divergence().unwrap_err(), &["NoRewind<Socket>"]);
    assert_eq!(setup.start_replay(&play.recording()).unwrap().step(70).state_hash(), play.state_hash());
}

#[test]
fn a_pure_game_passes_the_determinism_check_through_scene_changes_and_its_end() {
    let update = |cx: &mut Context| {
        (churn().update)(cx);
        if cx.input.pressed(Key::Enter) {
            cx.scenes.fade(0.5).push(churn());
        }
    };
    let mut play = Script { update, ..IDLE }.start();
    play.step(50).press(Key::Enter).step(80).send(Event::CloseRequested).step(1);
    assert_eq!(play.find_divergence(), Ok(None));
}

#[test]
fn a_hidden_global_is_caught_with_its_tick_entity_and_component() {
    static SHOTS: AtomicU32 = AtomicU32::new(0);
    let update = |cx: &mut Context| {
        if cx.input.pressed(Key::Space) {
            cx.world.query::<&mut Ammo>().for_each(|mut ammo| ammo.0 = SHOTS.fetch_add(1, Ordering::Relaxed));
        }
    };
    let init = |cx: &mut Context| _ = [cx.world.spawn((Player,)), cx.world.spawn((Ammo(0),))];
    let mut play = Script { init, update, ..IDLE }.start();
    let found = play.step(76).press(Key::Space).step(9).find_divergence().unwrap().unwrap();
    assert_eq!((found.tick, found.entity, found.part.as_str()), (77, Some(play.entity::<Ammo>()), "Ammo"));
    assert!(!found.after_rewind);
    assert_says(panic_of(|| play.assert_deterministic()), &["at tick 77, `Ammo` of", "Ammo(3)", "Ammo(4)", "global"]);
}

#[test]
fn an_event_that_differs_is_caught_before_anything_reads_it() {
    static SENT: AtomicU32 = AtomicU32::new(0);
    let update = |cx: &mut Context| {
        if cx.time.tick() == 5 {
            cx.world.send(Ammo(SENT.fetch_add(1, Ordering::Relaxed)));
        }
    };
    let found = Script { update, ..IDLE }.start().step(9).find_divergence().unwrap().unwrap();
    assert_eq!((found.tick, found.part.as_str()), (5, "Sent<Ammo>"));
    assert_eq!(found.values, ["[Ammo(1)]", "[Ammo(2)]"]);
}

#[test]
fn collisions_that_differ_are_caught_when_no_component_does() {
    static RADIUS: AtomicU32 = AtomicU32::new(1);
    let update = |cx: &mut Context| {
        cx.world.spawn((Transform::IDENTITY, Collider::circle(RADIUS.fetch_add(1, Ordering::Relaxed) as f32)));
    };
    let schedule = |schedule: &mut Schedule| {
        schedule.add_settled(|world: &mut World| world.entity::<Collider>().map(|entity| _ = world.despawn(entity)));
    };
    let found = Script { update, schedule, ..IDLE }.start().step(3).find_divergence().unwrap().unwrap();
    assert_eq!((found.tick, found.part.as_str()), (1, "the collisions"));
}

#[test]
fn frames_that_only_one_run_draws_do_not_make_its_events_differ() {
    let schedule = |schedule: &mut Schedule| _ = schedule.add_frame(|_: &mut FrameContext| {});
    let mut play = Script { update: |cx| cx.world.send(Ammo(1)), schedule, ..IDLE }.start();
    (0..70).for_each(|_| _ = play.step(1).screenshot());
    play.assert_deterministic();
}

#[test]
fn state_shared_through_an_arc_is_caught_with_its_tick_entity_and_component() {
    #[derive(Clone, Debug, Default)]
    struct Purse(Arc<Mutex<u32>>);
    let update = |cx: &mut Context| {
        if cx.input.pressed(Key::Space) {
            cx.world.read::<&Purse>().for_each(|purse| *purse.0.lock().unwrap() += 1);
        }
    };
    let init = |cx: &mut Context| _ = [cx.world.spawn((Player,)), cx.world.spawn((Purse::default(),))];
    let mut play = Script { init, update, ..IDLE }.start();
    let found = play.step(76).press(Key::Space).step(9).find_divergence().unwrap().unwrap();
    assert_eq!((found.tick, found.entity, found.part.as_str()), (77, Some(play.entity::<Purse>()), "Purse"));
    assert_says(found, &["after a rewind", "`Arc`"]);
}

#[test]
fn a_bug_that_needs_three_inputs_is_shrunk_to_those_three_and_saved() {
    const COMBINATION: [Key; 3] = [Key::Down, Key::Z, Key::Left];
    let update = |cx: &mut Context| {
        let progress = &mut cx.shared.get_or_default::<Ammo>().0;
        *progress += u32::from(COMBINATION.get(*progress as usize).is_some_and(|&key| cx.input.pressed(key)));
    };
    let game = move |_: &Args| Script { update, ..IDLE }.engine();
    let is_whole = |play: &Harness| play.shared().get::<Ammo>().unwrap().0 < 3;
    let tester = PlayTester::new(Setup::new(game))
        .actions([Key::Left, Key::Right, Key::Up, Key::Down, Key::Z, Key::X])
        .pointer()
        .invariant("the lock holds", is_whole);
    let failure = tester.find_failure().unwrap();
    let inputs = failure.replay.events().iter().map(|&(_, event)| event);
    let presses: Vec<Event> = inputs.filter(|event| !matches!(event, Event::KeyUp(_))).collect();
    assert_eq!(presses, COMBINATION.map(Event::KeyDown));
    assert!(failure.replay.ticks() <= 6, "{failure}");
    assert!(!is_whole(&Harness::replay(game, failure.path.unwrap())));
    assert_says(panic_of(|| tester.assert_holds()), &["not true that the lock holds", "KeyDown(Z)", "--replay"]);
}

#[test]
fn the_play_tester_holds_keys_long_enough_to_get_somewhere() {
    let tester = || PlayTester::new(Setup::new(walk)).actions([Key::Left, Key::Right]).cases(8, 300);
    assert!(tester().invariant("it stays near", |play| player(play).x < 70.0).find_failure().is_some());
    assert!(tester().invariant("it stays level", |play| player(play).y == 18.0).find_failure().is_none());
}

#[test]
fn the_play_tester_takes_a_panic_or_an_error_for_a_failure_and_keeps_the_opening() {
    for (key, message) in [(Key::P, "the planted panic"), (Key::E, "the planted error")] {
        let tester = PlayTester::new(Setup::new(walk)).actions([Key::Left, key]).opening(|play| _ = play.press(Key::O));
        let failure = tester.cases(8, 40).find_failure().unwrap();
        assert_says(&failure.message, &[message]);
        let expected = [(1, Event::KeyDown(Key::O)), (2, Event::KeyUp(Key::O)), (3, Event::KeyDown(key))];
        assert_eq!(failure.replay.events(), expected);
    }
}

#[test]
fn the_check_refuses_a_run_that_it_cannot_repeat_and_takes_one_that_was_only_read() {
    let mut play = Harness::new(walk);
    play.step(5).world_mut();
    play.hold(Key::Right).with_context(|cx| cx.time.tick());
    play.step(5).assert_deterministic();

    play.world_mut().spawn((Ammo(3),));
    assert_says(panic_of(|| play.step(5).assert_deterministic()), &["`Ammo`", "Ammo(3)", "(absent)", "`world_mut`"]);
}

#[test]
fn a_global_that_only_the_first_run_changes_is_caught() {
    static LAUNCHES: AtomicU32 = AtomicU32::new(0);
    let init = |cx: &mut Context| _ = cx.world.spawn((Ammo(LAUNCHES.swap(1, Ordering::Relaxed)),));
    let error = Script { init, ..IDLE }.start().step(5).find_divergence().unwrap_err();
    assert_says(error, &["Ammo(0)", "Ammo(1)", "only the first run"]);
}

#[test]
fn a_game_that_has_quit_can_be_checked() {
    #[derive(Clone, Debug)]
    struct Tidy;
    impl Scene for Tidy {
        fn destroy(&mut self, cx: &mut Context) -> Result {
            cx.saves.store("farewell", &SaveData::default())
        }
    }
    assert_eq!(Harness::for_scene(8, 8, Tidy).send(Event::CloseRequested).step(2).find_divergence(), Ok(None));
}

#[test]
#[expect(clippy::disallowed_types)]
fn the_order_of_a_static_hash_map_is_caught_in_a_second_process() {
    use std::collections::HashSet;
    static LOOT: std::sync::LazyLock<HashSet<u32>> = std::sync::LazyLock::new(|| (0..200).collect());
    let mut pure = churn().start();
    pure.step(30).assert_deterministic_across_processes();

    let update = |cx: &mut Context| {
        if cx.time.tick() == 12 {
            cx.world.spawn((Ammo(LOOT.iter().fold(0, |sum: u32, &item| sum.wrapping_mul(31) ^ item)),));
        }
    };
    let mut play = Script { update, ..IDLE }.start();
    assert_eq!(play.step(20).find_divergence(), Ok(None));
    let found = play.find_divergence_across_processes().unwrap().unwrap();
    assert_eq!((found.tick, found.entity, found.part.as_str()), (12, Some(play.entity::<Ammo>()), "Ammo"));
}

#[test]
fn a_second_process_that_never_comes_to_the_check_is_an_error() {
    let elsewhere = std::thread::Builder::new().name("no such test".to_owned());
    let found = elsewhere.spawn(|| IDLE.start().find_divergence_across_processes()).unwrap().join().unwrap();
    assert_says(found.unwrap_err(), &["gave no tick 0", "#[test]"]);
}

/// It has padding, and owns nothing.
#[derive(Clone, Debug)]
struct Padded(u8, u32);

#[test]
fn a_difference_that_lasts_one_tick_in_one_plain_component_is_found() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let blip = Script {
        init: |cx| (0..300).for_each(|_| _ = cx.world.spawn((Padded(0, 0),))),
        update: |cx| {
            let noise = if cx.time.tick() == 75 { RUNS.fetch_add(1, Ordering::Relaxed) } else { 0 };
            for (row, mut padded) in cx.world.query::<&mut Padded>().enumerate() {
                padded.0 = padded.0.wrapping_add(1);
                padded.1 = if row == 200 { noise } else { 0 };
            }
        },
        ..IDLE
    };
    let found = blip.start().step(100).find_divergence().unwrap().unwrap();
    assert_eq!((found.tick, found.part.as_str(), found.after_rewind), (75, "Padded", false));
}

#[test]
fn a_failure_that_needs_a_long_wait_shrinks_to_its_two_presses_in_few_runs() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let game = |_: &Args| {
        RUNS.fetch_add(1, Ordering::Relaxed);
        Ok(Engine::new(Config::default(), IDLE))
    };
    let is_held = |play: &Harness, key: Key| {
        play.recording().events().iter().rev().find_map(|(_, event)| match event {
            Event::KeyDown(down) if *down == key => Some(true),
            Event::KeyUp(up) if *up == key => Some(false),
            _ => None,
        })
    };
    let breaks =
        move |play: &Harness| play.ticks() == 300 && [Key::A, Key::B].map(|key| is_held(play, key)) == [Some(true); 2];
    let tester = PlayTester::new(Setup::new(game)).actions([Key::A, Key::B, Key::C]);
    let failure =
        tester.invariant("two keys are not held at tick 300", move |play| !breaks(play)).find_failure().unwrap();
    assert_eq!(failure.replay.events().len(), 2, "{failure}");
    assert!(RUNS.load(Ordering::Relaxed) < 150, "{RUNS:?} runs");
}
