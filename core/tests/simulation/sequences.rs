//! Sequences.

use phosphor2d::Sequence;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, Player, Script, assert_says, note, notes, player};

fn say(word: &'static str) -> Sequence {
    Sequence::new().call(move |cx| note(format!("{word} {}", cx.time.tick())))
}

fn running(sequence: Sequence) -> Harness {
    let mut play = IDLE.start();
    play.world_mut().spawn((sequence,));
    play
}

#[test]
fn steps_run_in_order_with_no_drift_and_the_entity_goes_with_the_last() {
    let waits = (0..100).fold(say("a"), |sequence, _| sequence.wait(0.01));
    let mut play = running(waits.then(say("b")).wait(0.5).then(say("c")));
    assert_eq!(play.step(89).world().len(), 1);
    assert_eq!(play.step(1).world().len(), 0);
    assert_eq!(notes(), ["a 1", "b 60", "c 90"]);
}

#[test]
fn branches_run_side_by_side_until_the_longest_ends() {
    let after = |seconds, word| Sequence::new().wait(seconds).then(say(word));
    running(Sequence::new().together([after(1.0, "slow"), after(0.5, "quick")]).then(after(0.5, "last"))).step(100);
    assert_eq!(notes(), ["quick 30", "slow 60", "last 90"]);
}

#[test]
fn one_press_answers_one_condition() {
    let line = |word| Sequence::new().until(|cx| cx.input.pressed(Key::Space)).then(say(word));
    running(line("a").then(line("b"))).step(5).press(Key::Space).step(3).press(Key::Space);
    assert_eq!(notes(), ["a 6", "b 11"]);
}

fn cutscene(cx: &mut Context) {
    let hero = cx.world.spawn((Player, Transform::xy(10.0, 0.0)));
    let walk = Sequence::new()
        .move_to(hero, vec2(20.0, 0.0), 1.0, Ease::Linear)
        .until(|cx| cx.input.pressed(Key::Space))
        .move_to(hero, vec2(20.0, 8.0), 1.0, Ease::Linear)
        .tween(Tween::new(1.0, 3.0, 0.5).ease(Ease::Elastic), |cx, zoom| cx.camera.zoom = zoom)
        .call(|cx| _ = cx.world.spawn((Score(7),)));
    cx.world.insert(hero, walk);
}

fn skippable() -> Harness {
    let update = |cx: &mut Context| {
        if cx.input.pressed(Key::Escape) {
            cx.world.query::<&mut Sequence>().for_each(|mut sequence| sequence.skip());
        }
    };
    Script { init: cutscene, update, ..IDLE }.start()
}

#[test]
fn a_move_starts_from_where_the_entity_is_and_rewinds() {
    let mut play = skippable();
    assert_eq!(player(play.step(30)), vec2(15.0, 0.0));
    assert_eq!(player(play.step(100).hold(Key::Space).step(31)), vec2(20.0, 4.0));
    play.step(100).assert_deterministic();
}

#[test]
fn skipping_at_any_tick_leaves_the_world_as_playing_does() {
    let outcome = |play: &mut Harness| {
        (player(play), play.with_context(|cx| cx.camera.zoom), play.count::<Score>(), play.count::<Sequence>())
    };
    for ticks in (0..170).step_by(7) {
        let mut play = skippable();
        play.step(ticks.min(65)).hold(Key::Space).step(ticks.saturating_sub(65)).hold(Key::Escape).step(1);
        assert_eq!(outcome(&mut play), (vec2(20.0, 8.0), 3.0, 1, 0), "at {ticks}");
    }
    assert_eq!(outcome(skippable().step(65).press(Key::Space).step(100)), (vec2(20.0, 8.0), 3.0, 1, 0));
}

#[test]
fn a_loop_keeps_its_period_and_one_that_takes_no_time_runs_once_a_tick() {
    running(say("a").wait(0.5).looping()).step(61);
    running(say("b").looping()).step(2);
    assert_eq!(notes(), ["a 1", "a 30", "a 60", "b 1", "b 2"]);
}

#[test]
fn a_step_can_replace_its_own_sequence_and_an_error_ends_the_run() {
    let replace = |cx: &mut Context| _ = cx.world.insert(cx.world.entity::<Sequence>().unwrap(), say("new"));
    running(Sequence::new().call(replace).wait(0.1).then(say("old"))).step(20);
    assert_eq!(notes(), ["new 2"]);
    let failing = Sequence::new().wait(f32::NAN).wait(-1.0).call(|_| -> Result { Err("no door".into()) });
    assert_says(running(failing).try_step(1).unwrap_err(), &["tick 1", "no door"]);
}
