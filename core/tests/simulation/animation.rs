//! Clips, timers and tweens.

use phosphor2d::AnimationEvent;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::IDLE;

const DT: f32 = 1.0 / 60.0;

fn strip(frames: u32, ticks_each: f32) -> Clip {
    Clip::strip("sheet", uvec2(1, 1), 0..frames, ticks_each * DT)
}

fn playing(clip: Clip) -> Harness {
    let mut play = IDLE.start();
    let animation = Animation::new(clip);
    play.world_mut().spawn((Transform::IDENTITY, animation.sprite(), animation));
    play
}

/// The sheet's column that the sprite shows before each of the next ticks.
fn columns(play: &mut Harness, ticks: usize) -> String {
    let column = |_| {
        let column = play.single::<Sprite>().source.unwrap().corner().x;
        play.step(1);
        column.to_string()
    };
    (0..ticks).map(column).collect()
}

#[test]
fn clips_loop_stop_or_turn_back() {
    assert_eq!(columns(&mut playing(strip(3, 2.0)), 10), "0011220011");
    assert_eq!(columns(&mut playing(strip(3, 2.0).repeat(Repeat::Once)), 10), "0011222222");
    assert_eq!(columns(&mut playing(strip(4, 1.0).repeat(Repeat::PingPong)), 10), "0123210123");
    assert_eq!(columns(&mut playing(strip(1, 1.0).repeat(Repeat::PingPong)), 3), "000");
}

#[test]
fn each_frame_has_its_own_duration_and_one_with_none_is_left_out() {
    let frames = (0..).zip([1.0, 0.0, 3.0, f32::NAN, 2.0]).map(|(x, ticks)| (Region::new(x, 0, 1, 1), ticks * DT));
    assert_eq!(columns(&mut playing(Clip::new("sheet", frames)), 8), "02224402");
    assert_eq!(playing(strip(0, 1.0)).step(3).single::<Sprite>().source, None);
}

#[test]
fn a_clip_that_plays_once_finishes_after_its_last_frame() {
    let mut play = playing(strip(3, 6.0).repeat(Repeat::Once));
    assert_eq!(play.run_until("its end", 99, |play| play.single::<Animation>().finished()).ticks(), 18);
}

#[test]
fn playing_the_same_clip_goes_on_and_another_starts_afresh() {
    let mut play = playing(strip(5, 1.0));
    for (frames, expected) in [(5, "01"), (5, "23"), (4, "01")] {
        play.with_context(|cx| cx.world.query::<&mut Animation>().for_each(|mut it| it.play(strip(frames, 1.0))));
        assert_eq!(columns(&mut play, 2), expected);
    }
}

#[test]
fn clips_follow_their_speed_the_time_scale_and_a_hit_stop() {
    let mut play = playing(strip(9, 1.0));
    play.with_context(|cx| cx.time.set_scale(0.5));
    assert_eq!(columns(&mut play, 4), "0011");
    play.world_mut().query::<&mut Animation>().for_each(|mut animation| animation.speed = 4.0);
    play.with_context(|cx| cx.time.hit_stop(2.0 * DT));
    assert_eq!(columns(&mut play, 5), "22246");
}

#[test]
fn a_timer_goes_off_once_on_its_exact_tick_and_can_be_restarted() {
    for ticks in [1u16, 6, 18, 60, 198, 6000, 60_000] {
        let mut timer = Timer::once(f32::from(ticks) / 60.0);
        for _ in 0..2 {
            assert_eq!((1..=ticks + 9).filter(|_| timer.tick(DT)).collect::<Vec<u16>>(), [ticks]);
            assert_eq!((timer.finished(), timer.progress(), timer.remaining()), (true, 1.0, 0.0));
            timer.restart();
        }
    }
}

#[test]
fn a_repeating_timer_does_not_drift_in_an_hour_or_run_while_time_stands_still() {
    let mut timer = Timer::repeating(0.125);
    assert_eq!((0..216_000).filter(|_| timer.tick(DT)).count(), 28_800);
    assert!([0.0, -1.0, f32::NAN].iter().all(|&dt| !Timer::repeating(0.0).tick(dt)));
}

#[test]
fn every_ease_runs_from_exactly_one_end_to_exactly_the_other_with_no_jump() {
    use Ease::{Back, Bounce, Elastic, In, InOut, Linear, Out, Sine};
    for ease in [Linear, In, Out, InOut, Sine, Back, Elastic, Bounce] {
        let mut tween = Tween::new(0.1, 0.7, 10.0).ease(ease);
        let values: Vec<f32> = [tween.value()].into_iter().chain((0..600).map(|_| tween.tick(DT))).collect();
        assert_eq!((values[0], values[600], tween.finished()), (0.1, 0.7, true), "{ease:?}");
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
    }
    assert!(In.apply(0.5) < 0.5 && Out.apply(0.5) > 0.5 && Back.apply(0.7) > 1.0);
}

#[test]
fn tweens_blend_points_and_colours_and_can_go_back_and_forth() {
    assert_eq!(Tween::new(Vec2::ZERO, vec2(4.0, 8.0), 1.0).tick(0.25), vec2(1.0, 2.0));
    assert_eq!(Tween::new(Color::BLACK, Color::RED, 1.0).ease(Ease::Back).tick(0.7), Color::RED);
    assert_eq!(Tween::new(1.0, 2.0, 0.0).value(), 2.0);
    let mut swing = Tween::new(0.0, 2.0, 1.0).ping_pong();
    assert_eq!([0.5; 5].map(|dt| swing.tick(dt)), [1.0, 2.0, 1.0, 0.0, 1.0]);
}

/// The names of the events in each of the next ticks, with a bar after each tick.
fn events(play: &mut Harness, ticks: usize) -> String {
    let read = |world: &mut World| world.events::<AnimationEvent>();
    let tick = |_| play.step(1).world_mut().run(read).iter().map(AnimationEvent::name).collect::<String>() + "|";
    (0..ticks).map(tick).collect()
}

fn lettered(ticks_each: f32) -> Clip {
    strip(3, ticks_each).event(0, "a").event(1, "b").event(2, "c")
}

#[test]
fn a_frame_sends_its_events_once_each_time_that_it_begins() {
    assert_eq!(events(&mut playing(lettered(2.0)), 6), "a|b||c||a|");
    assert_eq!(events(&mut playing(lettered(1.0).repeat(Repeat::Once)), 4), "ab|c|||");
    assert_eq!(events(&mut playing(lettered(1.0).repeat(Repeat::PingPong)), 5), "ab|c|b|a|b|");
    assert_eq!(events(&mut playing(strip(1, 2.0).event(0, "a")), 4), "a|a||a|");
}

#[test]
fn no_event_is_lost_at_speed_or_backwards_and_a_tick_sends_at_most_one_cycle() {
    assert_eq!(events(&mut playing(lettered(0.5)), 2), "abc|ab|");
    for (speed, expected) in [(-1.0, "ac|b|a|"), (0.0, "a|||"), (3001.0, "acab|abc|bca|")] {
        let mut play = playing(lettered(1.0));
        play.world_mut().single_mut::<Animation>().unwrap().speed = speed;
        assert_eq!(events(&mut play, 3), expected);
    }
}

#[test]
fn a_clip_that_plays_once_backwards_finishes_at_its_first_frame() {
    let mut door = Animation::new(Clip::strip("door.png", uvec2(2, 8), 0..4, 0.1).repeat(Repeat::Once));
    door.skip_to(3);
    door.speed = -1.0;
    let mut play = Harness::for_scene(8, 8, Still);
    play.world_mut().spawn((door,));
    let mut after = |ticks| {
        let door = play.step(ticks).single::<Animation>();
        (door.frame(), door.finished())
    };
    assert_eq!([after(15), after(5)], [(0, false), (0, true)]);
}

#[derive(Clone, Debug)]
struct Still;

impl Scene for Still {}
