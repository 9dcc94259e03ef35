//! Systems in a scene's schedules.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{FrameContext, Registry, RenderSync, interpolate};

use crate::fixtures::{IDLE, Player, Script, TICK, assert_says, note, notes};

fn with_systems(schedule: fn(&mut Schedule)) -> Harness {
    let init = |cx: &mut Context| {
        cx.services.insert(Registry::<Node>::new());
        cx.world.spawn((Score(0),));
    };
    Script { init, schedule, ..IDLE }.start()
}

fn spawn_later(cx: &mut Context) {
    cx.commands.spawn((Player, Transform::xy(cx.time.tick() as f32, 0.0)));
}

fn count_players(world: &mut World) {
    note(world.count::<Player>());
}

fn score_on_tick_two(cx: &mut Context) {
    if cx.time.tick() == 2 {
        cx.world.query::<&mut Score>().for_each(|mut score| score.0 += 1);
    }
}

fn count_changes(world: &mut World) {
    note(world.read::<&Score>().changed::<Score>().count());
}

/// The x at which an entity is shown.
struct Node(f32);

fn mirror() -> RenderSync<Player, Transform, Node> {
    RenderSync::<Player, Transform, Node>::new("nodes", |_| Node(f32::NAN))
        .apply(|node, cx| node.0 = cx.transform.position.x)
}

fn nodes(play: &mut Harness) -> Vec<f32> {
    play.with_context(|cx| cx.services.get::<Registry<Node>>().unwrap().iter().map(|(_, node)| node.0).collect())
}

#[test]
fn systems_run_after_update_in_the_order_given() {
    let schedule = |schedule: &mut Schedule| {
        schedule.add(|_: &mut World| note("first")).add_frame(|_: &mut FrameContext| note("frame"));
        schedule.add(|_: &mut Context| note("second"));
    };
    let mut play = Script { update: |_| note("update"), render: |_| note("render"), schedule, ..IDLE }.start();
    play.step(1).screenshot();
    assert_eq!(notes(), ["update", "first", "second", "frame", "render"]);
}

#[test]
fn commands_take_effect_at_apply_deferred_and_at_the_end_of_the_tick() {
    let mut play = with_systems(|schedule| {
        schedule.add(spawn_later).add(count_players).apply_deferred().add(spawn_later).add(count_players);
    });
    assert_eq!(play.step(1).count::<Player>(), 2);
    assert_eq!(notes(), ["0", "1"]);
}

#[test]
fn a_change_reader_before_the_writer_sees_the_change_once_on_its_next_run() {
    with_systems(|schedule| _ = schedule.add(count_changes).add(score_on_tick_two)).step(4);
    assert_eq!(notes(), ["1", "0", "1", "0"]);
    with_systems(|schedule| _ = schedule.add(score_on_tick_two).add(count_changes)).step(4);
    assert_eq!(notes(), ["1", "1", "0", "0"]);
}

#[test]
fn each_reader_sees_each_event_once_wherever_it_stands_and_however_rarely_it_runs() {
    fn reader(name: &'static str) -> impl Fn(&mut World) {
        move |world| world.events::<u64>().iter().for_each(|tick| note(format!("{name}{tick}")))
    }
    let mut play = with_systems(|schedule| {
        schedule.add(reader("early")).add(|cx: &mut Context| cx.world.send(cx.time.tick()));
        schedule.add(reader("late")).add_every(3, reader("rare"));
    });
    play.step(6);
    let expected = "late1 early1 late2 early2 late3 rare1 rare2 rare3 early3 late4 early4 late5 early5 late6 \
                          rare4 rare5 rare6";
    assert_eq!(notes().join(" "), expected);
}

#[test]
fn a_rare_system_counts_its_own_scenes_ticks() {
    let schedule = |schedule: &mut Schedule| _ = schedule.add_every(3, |cx: &mut Context| note(cx.time.tick()));
    let mut play = IDLE.start();
    play.step(1).with_context(|cx| cx.scenes.switch(Script { schedule, ..IDLE }));
    play.step(7);
    assert_eq!(notes(), ["4", "7"]);
}

#[test]
fn a_frame_system_sees_each_change_once_and_takes_none_from_the_tick_systems() {
    let mut play = with_systems(|schedule| {
        schedule.add(count_changes).add(score_on_tick_two).add_frame(|cx: &mut FrameContext| {
            note(format!("frame {}", cx.world.read::<&Score>().changed::<Score>().count()));
        });
    });
    [1, 1, 0, 1].into_iter().for_each(|ticks| _ = play.step(ticks).screenshot());
    assert_eq!(notes(), ["1", "frame 1", "0", "frame 1", "frame 0", "1", "frame 0"]);
}

#[test]
fn a_frame_system_sees_each_event_once_however_many_ticks_a_frame_runs() {
    let mut play = with_systems(|schedule| {
        schedule.add(|cx: &mut Context| cx.world.send(cx.time.tick()));
        schedule.add_frame(|cx: &mut FrameContext| cx.world.events::<u64>().iter().for_each(note));
    });
    [1, 8, 0, 3, 60, 1].into_iter().for_each(|ticks| _ = play.step(ticks).screenshot());
    assert_eq!(notes(), (1..=73).map(|tick| tick.to_string()).collect::<Vec<String>>());
    assert!(play.step(600).with_context(|cx| cx.world.events::<u64>().len()) <= 62, "they are not kept for ever");
}

#[test]
fn a_failing_system_is_named() {
    fn gravity(_: &mut World) -> Result {
        Err(Error::new("upside down"))
    }
    let mut play = with_systems(|schedule| _ = schedule.add(gravity));
    assert_says(play.try_step(1).unwrap_err(), &["scene `Script` at tick 1: system `gravity`: upside down"]);
    let mut play = Script { schedule: |schedule| _ = schedule.add_frame(mirror()), ..IDLE }.start();
    assert_says(play.engine().frame().unwrap_err(), &["`nodes`", "Registry<Node>"]);
}

#[test]
fn render_sync_after_apply_deferred_shows_a_new_entity_in_the_same_tick() {
    assert_eq!(nodes(with_systems(|schedule| _ = schedule.add(spawn_later).add(mirror())).step(1)), [0.0; 0]);
    let mut play = with_systems(|schedule| _ = schedule.add(spawn_later).apply_deferred().add(mirror()));
    assert_eq!(nodes(play.step(1)), [1.0]);
}

#[test]
fn interpolate_places_nodes_by_the_frames_alpha() {
    #[derive(Clone, Debug)]
    struct Before(f32);
    let mut play = with_systems(|schedule| {
        let place = |node: &mut Node, x: f32, _: &mut phosphor2d::Services| node.0 = x;
        let blend = interpolate("nodes", |before: &Before| before.0, |now: &Transform| now.position.x, place);
        schedule.add(mirror()).add_frame(blend);
    });
    play.world_mut().spawn((Player, Before(10.0), Transform::xy(30.0, 0.0)));
    play.advance(TICK * 17 / 4).screenshot();
    assert!((nodes(&mut play)[0] - 15.0).abs() < 1e-3);
}

#[test]
fn registries_are_right_as_soon_as_a_snapshot_is_restored() {
    let in_ticks: fn(&mut Schedule) = |schedule| _ = schedule.add(spawn_later).apply_deferred().add(mirror());
    let in_frames: fn(&mut Schedule) = |schedule| _ = schedule.add(spawn_later).add_frame(mirror());
    for schedule in [in_ticks, in_frames] {
        let mut play = with_systems(schedule);
        let early = play.step(2).snapshot();
        play.world_mut().query::<&mut Transform>().for_each(|mut at| at.position.x = 9.0);
        let late = play.step(1).snapshot();
        play.screenshot();
        assert_eq!(nodes(play.restore(&early)), [1.0, 2.0]);
        assert_eq!(nodes(play.restore(&late)), [9.0, 9.0, 3.0]);
        play.with_context(|cx| cx.scenes.switch(IDLE));
        assert_eq!(nodes(play.step(1).restore(&early)), [1.0, 2.0], "in a scene that was brought back");
    }
}

#[test]
fn events_that_pile_up_for_a_rare_system_are_named_and_not_kept_once_it_says_what_it_reads() {
    #[derive(Clone, Debug)]
    struct Spark(#[expect(dead_code)] [u64; 4]);
    fn autosave(world: &mut World) {
        note(world.events::<u8>().len());
    }
    let update = |cx: &mut Context| {
        cx.world.send(1u8);
        (0..300).for_each(|_| cx.world.send(Spark([0; 4])));
    };
    let run = |schedule: fn(&mut Schedule)| {
        let before = crate::heap::live_bytes();
        let mut play = Script { update, schedule, ..IDLE }.start();
        let bytes = (play.step(1190), crate::heap::live_bytes() - before).1;
        (bytes, play.step(20).diagnostics(), notes())
    };
    let (kept, said, read) = run(|schedule| _ = schedule.add_every(600, autosave));
    assert_says(said.concat(), &["`Spark`", "`autosave`", "Schedule::reads"]);
    let (spared, said, read_too) = run(|schedule| _ = schedule.add_every(600, autosave).reads::<u8>());
    assert_eq!((said, read_too.last().unwrap().as_str(), &read_too), (Vec::new(), "600", &read));
    assert!(spared * 20 < kept, "{spared} and {kept} bytes");
}
