//! Real time, ticks and what is drawn between them.

use std::time::Duration;

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, Script, TICK, note, notes, walk};

/// A square that moves right at 120 units a second, on a wide screen.
fn glider() -> Harness {
    let init = |cx: &mut Context| _ = cx.world.spawn((Transform::xy(9.0, 9.0), Shape::rect(Vec2::ONE, Color::RED)));
    let update = |cx: &mut Context| {
        cx.world.query::<&mut Transform>().for_each(|mut at| at.position.x += 120.0 * cx.time.dt());
    };
    Harness::for_scene(8000, 18, Script { init, update, ..IDLE })
}

fn drawn_x(play: &mut Harness) -> f32 {
    let x = play.draw_commands()[0].bounds.center().x;
    (x * 100.0).round() / 100.0
}

#[test]
fn ticks_follow_the_tick_rate_at_any_frame_rate() {
    for (tick_rate, frame_rate) in [(60, 30), (60, 59), (60, 144), (60, 1000), (30, 60), (240, 60), (1000, 75)] {
        let mut play = Harness::new(move |_| Ok(Engine::new(Config::default().tick_rate(tick_rate), IDLE)));
        (0..10 * frame_rate).for_each(|_| _ = play.advance(Duration::from_secs(1) / frame_rate));
        let slack = u64::from(tick_rate).div_ceil(400);
        assert!(play.ticks().abs_diff(u64::from(10 * tick_rate)) <= slack, "{play:?} at {frame_rate} Hz");
        assert_eq!(play.engine().dropped_time(), Duration::ZERO);
    }
}

#[test]
fn alpha_stays_from_zero_to_below_one() {
    let mut play = Script { render: |canvas| note(canvas.alpha()), ..IDLE }.start();
    let mut rng = Rng::new(1);
    (0..500).for_each(|_| _ = play.advance(Duration::from_micros(rng.range(0..40_000u32).into())).draw_commands());
    let alphas: Vec<f32> = notes().iter().map(|alpha| alpha.parse().unwrap()).collect();
    assert!(alphas.iter().all(|alpha| (0.0..1.0).contains(alpha)));
    assert!(alphas.iter().any(|&alpha| alpha > 0.9) && alphas.iter().any(|&alpha| alpha < 0.1));
}

#[test]
fn a_frame_of_an_hour_runs_eight_ticks_and_counts_the_rest_as_dropped() {
    let mut play = IDLE.start();
    assert_eq!(play.advance(Duration::from_secs(3600)).ticks(), 8);
    assert!((play.engine().dropped_time() + TICK * 8).abs_diff(Duration::from_secs(3600)) < TICK);
    assert_eq!(play.advance(TICK).ticks(), 9);
    assert_eq!(play.advance(Duration::MAX).advance(Duration::MAX).ticks(), 25);
}

#[test]
fn ticks_that_cost_twice_their_length_do_not_spiral() {
    let mut play = IDLE.start();
    let mut last_frame_ticks = 1u32;
    for _ in 0..50 {
        let before = play.ticks();
        last_frame_ticks = (play.advance(TICK * 2 * last_frame_ticks).ticks() - before) as u32;
    }
    assert_eq!(last_frame_ticks, 8);
}

#[test]
fn wobbling_timestamps_move_a_sprite_evenly_and_do_not_drift() {
    let mut play = glider();
    let mut rng = Rng::new(3);
    let mut last = Duration::ZERO;
    let mut positions: Vec<f32> = Vec::new();
    for frame in 1..=3600 {
        let now = TICK * frame + Duration::from_micros(rng.range(0..2000u32).into()) - TICK * 3 / 50;
        positions.push(drawn_x(play.advance(now - std::mem::replace(&mut last, now))));
    }
    assert!(positions.windows(2).all(|pair| (pair[1] - pair[0] - 2.0).abs() < 0.02));
    assert_eq!(play.ticks(), 3600);
}

#[test]
fn the_same_inputs_give_the_same_state_at_any_frame_rate_drawn_or_not() {
    let game = |args: &Args| {
        let bot = |bot: &mut Bot| {
            bot.hold(Key::Right, bot.tick() % 20 < 7);
            bot.tap(Key::Space);
        };
        Ok(walk(args)?.with_bot(bot))
    };
    for frame_rate in [30, 60, 90, 144] {
        let mut play = Harness::new(game);
        while play.ticks() < 120 {
            play.advance(Duration::from_secs(1) / frame_rate).screenshot();
        }
        assert_eq!(play.state_hash(), Harness::new(game).step(play.ticks()).state_hash(), "{frame_rate} Hz");
    }
}

#[test]
fn a_frame_between_ticks_is_blended_and_a_respawn_appears_in_place() {
    let mut play = glider();
    assert_eq!(drawn_x(play.advance(TICK * 9 / 2)), 16.0);
    play.with_context(|cx| {
        cx.commands.run(|world| world.query::<&mut Transform>().for_each(|mut at| at.teleport(vec2(517.0, 9.0))))
    });
    assert_eq!(drawn_x(&mut play), 517.0);
    assert_eq!(drawn_x(play.advance(TICK)), 518.0);
}

#[test]
fn a_new_entity_in_a_reused_slot_appears_in_place() {
    let update = |cx: &mut Context| {
        cx.world.find::<Shape>().map(|old| cx.world.despawn(old));
        cx.world.spawn((Transform::xy(500.0 * cx.time.tick() as f32, 9.0), Shape::rect(Vec2::ONE, Color::RED)));
    };
    let mut play = Harness::for_scene(8000, 18, Script { update, ..IDLE });
    assert_eq!(drawn_x(play.advance(TICK * 9 / 2)), 2000.0);
}

#[test]
fn a_paused_picture_holds_still() {
    #[derive(Clone, Debug)]
    struct Pause;
    impl Scene for Pause {
        fn shows_below(&self) -> bool {
            true
        }
    }
    let mut play = glider();
    play.step(4).with_context(|cx| cx.scenes.push(Pause));
    for _ in 0..10 {
        assert_eq!(drawn_x(play.advance(TICK * 2 / 5)), 17.0);
    }
    play.with_context(|cx| cx.scenes.pop());
    assert_eq!(drawn_x(&mut play), 17.0);
}

#[test]
fn the_time_scale_and_a_hit_stop_change_dt_and_not_the_ticks() {
    let mut play = glider();
    play.with_context(|cx| cx.time.set_scale(0.5));
    assert_eq!(drawn_x(play.step(10)), 19.0);
    play.with_context(|cx| cx.time.hit_stop(0.1));
    assert_eq!(drawn_x(play.step(6)), 19.0);
    assert_eq!(drawn_x(play.step(2)), 21.0);
    let clock = play.with_context(|cx| (cx.time.tick(), cx.time.elapsed(), cx.time.unscaled_dt()));
    assert_eq!(clock, (18, 0.1, 1.0 / 60.0));
    play.with_context(|cx| cx.time.set_scale(f32::NAN));
    assert_eq!(drawn_x(play.step(2)), 21.0);
}
