//! Going to any tick of a run, and what that costs.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};

use crate::fixtures::{IDLE, Script, assert_says, note, notes, panic_of, player, walk, wav};
use crate::heap::{allocations, live_bytes};
use crate::machine::{Disk, Run};

/// Each key does something that lies outside a scene's world.
#[derive(Clone, Debug, Default)]
struct Busy {
    hum: Option<Voice>,
}

const KEYS: [Key; 8] = [Key::A, Key::U, Key::B, Key::H, Key::S, Key::L, Key::P, Key::O];

impl Scene for Busy {
    fn init(&mut self, cx: &mut Context) -> Result {
        // A level sound is the same wherever it has got to.
        cx.assets.add_sound("level", &wav(|_| 2000))?;
        cx.world.spawn((Transform::xy(20.0, 20.0), Sprite::new("late")));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let side = cx.assets.texture_size("late").map_or(0, |size| size.x);
        let roll: u32 = cx.rng.range(1..20);
        match KEYS.into_iter().find(|&key| cx.input.pressed(key)) {
            Some(Key::A) => {
                _ = cx.assets.add_texture("late", Image::new(roll, roll, Color::rgb(roll as u8 * 12, 0, 99)))
            }
            Some(Key::U) => _ = cx.assets.unload_texture("late"),
            Some(Key::B) => _ = cx.audio.play("level").volume(roll as f32 / 20.0),
            Some(Key::H) => match self.hum.take() {
                Some(voice) => cx.audio.stop(voice),
                None => self.hum = Some(cx.audio.play("level").looping().voice()),
            },
            Some(Key::S) => {
                let mut data = SaveData::default();
                data.set("roll", i64::from(roll));
                cx.saves.store("slot", &data)?;
            }
            Some(Key::L) => _ = cx.world.spawn((Score(cx.saves.load("slot")?.unwrap_or_default().get_or("roll", 0)),)),
            Some(Key::P) => cx.scenes.push(Self::default()),
            Some(_) => _ = cx.particles.burst(&Emitter::new(), cx.screen.center(), 9),
            None => {}
        }
        let x = cx.screen.size().x / 2.0 + side as f32;
        cx.world.query::<&mut Transform>().for_each(|mut transform| transform.position.x = x);
        Ok(())
    }
}

fn busy(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new("test", 64, 36).scaling(Scaling::Expand), Busy::default()))
}

/// The level in the middle of each tick, in thousandths, once what the jump has stopped or started is steady.
fn heard(play: &mut Harness, ticks: u64) -> Vec<i32> {
    play.listen(ticks).chunks(1600).skip(1).map(|tick| (tick[800] * 1000.0).round() as i32).collect()
}

#[test]
fn random_seeks_give_the_state_the_picture_and_the_later_sound_of_a_straight_run() {
    let mut levels = Vec::new();
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let setup = Setup::new(busy).seed(seed).window(64, 36);
        let mut play = setup.start();
        play.keep_history().listen(0);
        while play.ticks() < 1500 {
            play.press(*rng.pick(&KEYS).unwrap()).step(rng.range(0..9));
            if rng.chance(0.03) {
                play.resize(rng.range(64..128), 36);
            }
            if rng.chance(0.02) {
                let past = rng.range(0..play.ticks());
                play.seek(past.max(play.ticks().saturating_sub(90))).take_over();
            }
        }
        play.resize(64, 36).step(1);
        let (replay, end) = (play.recording(), play.state_hash());
        for _ in 0..12 {
            let tick = rng.range(1..replay.ticks() - 20);
            let mut straight = setup.start_replay(&replay).unwrap();
            straight.step(tick);
            assert_eq!(play.seek(tick).state_hash(), straight.state_hash(), "seed {seed}, tick {tick}");
            assert!(play.screenshot() == straight.screenshot(), "seed {seed}, tick {tick}");
            assert_eq!(play.saved("slot"), straight.saved("slot"));
            levels.extend(heard(&mut play, 20));
            assert_eq!(levels[levels.len() - 19..], heard(&mut straight, 20), "seed {seed}, tick {tick}");
        }
        assert_eq!(play.seek(replay.ticks()).state_hash(), end);
        assert_eq!(play.recording(), replay);
    }
    levels.sort_unstable();
    levels.dedup();
    assert!(levels.len() > 10, "only {levels:?} were heard");
}

#[test]
fn a_seek_runs_at_most_1200_ticks_wherever_it_goes() {
    let mut play = Script { update: |_| note(""), ..IDLE }.start();
    play.keep_history().step(30_000);
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        notes();
        play.seek(rng.range(0..=30_000));
        assert!(notes().len() <= 1200);
    }
}

#[test]
fn steps_follow_the_old_input_until_the_test_takes_over() {
    let mut play = Harness::new(walk);
    play.keep_history().hold(Key::Right).step(30).release(Key::Right).step(10);
    assert_eq!(player(play.seek(10).step(5)).x, 23.0);
    assert_eq!(player(play.take_over().step(50)).x, 23.0);
    assert_eq!(play.recording().events(), [(1, Event::KeyDown(Key::Right)), (16, Event::KeyUp(Key::Right))]);
}

#[test]
fn what_a_test_has_arranged_is_there_again_after_a_seek_across_it() {
    let mut play = IDLE.start();
    play.keep_history().step(20).world_mut().spawn((Score(1),));
    assert_eq!([10, 30, 19].map(|tick| play.step(20).seek(tick).count::<Score>()), [0, 1, 0]);
}

#[test]
fn a_tick_that_is_out_of_reach_is_named_with_those_that_are_not() {
    assert_says(panic_of(|| _ = IDLE.start().step(9).seek(3)), &["tick 3", "9 to 9", "keep_history"]);
    assert_says(panic_of(|| _ = IDLE.start().keep_history().step(9).seek(10)), &["tick 10", "0 to 9"]);
}

#[test]
fn a_tick_that_runs_again_commands_the_window_no_more() {
    let mut play = Script { update: |cx| cx.window.set_title(&cx.time.tick().to_string()), ..IDLE }.start();
    assert_eq!(play.keep_history().step(30).engine().take_window_commands().len(), 1);
    assert_eq!(play.seek(5).step(20).engine().take_window_commands(), []);
}

#[test]
fn a_rewind_to_before_a_store_loads_what_was_there_then() {
    let update = |cx: &mut Context| {
        if cx.input.pressed(Key::S) {
            cx.saves.store("slot", &SaveData::default()).unwrap();
        }
        if cx.input.pressed(Key::L) {
            note(cx.saves.load("slot").unwrap().is_some());
        }
    };
    let disk = Disk::default();
    let run = Run::new("--unpaced --ticks 40").disk(&disk).tap(1, Key::F3).tap(20, Key::S);
    run.tap(25, Key::F5).tap(26, Key::F4).tap(30, Key::L).launch(|_| Script { update, ..IDLE }.engine());
    assert_eq!(notes(), ["false"]);
    assert_eq!(disk.shelf().calls.iter().filter(|&&call| call == "write").count(), 1);
}

#[test]
fn a_snapshot_costs_the_same_after_much_pointer_motion() {
    let mut play = Harness::new(walk);
    let mut cost_after = |ticks: u32| {
        (0..ticks).for_each(|tick| _ = play.move_pointer(vec2(tick as f32 % 50.0, 3.0)).step(1));
        let (before, mut kept) = (live_bytes(), None);
        (allocations(|| kept = Some(play.snapshot())), live_bytes() - before)
    };
    assert_eq!(cost_after(100), cost_after(20_000));
}

#[test]
fn the_history_of_a_large_world_stays_within_its_budget() {
    const BUDGET: usize = 24 << 20;
    #[derive(Clone, Debug)]
    struct Trail(#[expect(dead_code)] Vec<u32>);
    let inits: [fn(&mut Context); 3] = [
        |cx| (0..15_000).for_each(|_| _ = cx.world.spawn((Transform::IDENTITY, Sprite::new("a")))),
        |cx| (0..500).for_each(|_| _ = cx.world.spawn((Trail(vec![0; 1000]),))),
        |cx| cx.world.insert_resource(Trail(vec![0; 500_000])),
    ];
    for init in inits {
        let mut play =
            Harness::new(move |_| Ok(Engine::new(Config::default().history_bytes(BUDGET), Script { init, ..IDLE })));
        play.step(2);
        let before = live_bytes();
        play.hold(Key::F3);
        let most = (0..20).map(|_| (play.step(60), live_bytes() - before).1).max().unwrap() as usize;
        assert!((BUDGET / 4..BUDGET).contains(&most), "{most} bytes");
        assert_eq!(play.seek(3).ticks(), 3);
    }
}

#[test]
fn a_run_that_is_never_rewound_copies_only_a_small_state_and_rarely() {
    #[derive(Debug)]
    struct Witness;
    impl Clone for Witness {
        fn clone(&self) -> Self {
            note("copied");
            Self
        }
    }
    impl phosphor2d::Plugin for Witness {
        fn init(&self, cx: &mut Context) -> Result {
            cx.world.insert_resource(Self);
            Ok(())
        }
    }
    type Fill = fn(&mut Context);
    let script = || Script { init: |cx| cx.world.insert_resource(Witness), ..IDLE };
    script().start().step(3000);
    assert_eq!(notes().len(), 0);
    // In a window, a copy every ten seconds lets the debugger reach what came before it was opened.
    Run::new("--unpaced --ticks 3000 --size 8x8").launch(|_| script().engine());
    assert_eq!(notes().len(), 6);

    let large: [(Fill, usize); 3] = [
        (|cx| (0..100_000).for_each(|_| _ = cx.world.spawn((Transform::IDENTITY,))), 0),
        (|cx| cx.world.insert_resource(vec![0u64; 2_000_000]), 0),
        (|cx| cx.world.insert_resource(vec![0u64; 300_000]), 1),
    ];
    for (fill, copies) in large {
        let game = |_: &Args| Ok(Script { init: fill, ..IDLE }.engine()?.with_plugin(Witness));
        Run::new("--unpaced --ticks 601 --size 8x8").launch(game);
        assert_eq!(notes().len(), copies);
    }
}
