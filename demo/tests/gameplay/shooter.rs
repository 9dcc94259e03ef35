//! The shooter's rules.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_demo::shooter::combat::Health;
use phosphor2d_demo::shooter::enemies::{self, Enemy, Kind};
use phosphor2d_demo::shooter::pickups::{self, Pickup};
use phosphor2d_demo::shooter::ship::Ship;
use phosphor2d_demo::shooter::shots::{EnemyShot, Shot};
use phosphor2d_demo::shooter::tuning::{self, MERCY, POWER_SECONDS, SHIP_AREA, SHIP_START};
use phosphor2d_demo::ui::ending::Ending;

use crate::{empty_space, lose_with, position, ship_position, shoot_the_ship};

fn with_pickup(pickup: Pickup) -> Harness {
    let mut play = empty_space();
    pickups::spawn(play.world_mut(), pickup, SHIP_START);
    play.run_until("the power-up to be taken", 5, |play| play.count::<Pickup>() == 0);
    play
}

fn shots_in_a_second(mut play: Harness) -> usize {
    play.hold("fire").step_seconds(1.0).count::<Shot>()
}

#[test]
fn the_keys_the_stick_and_the_pointer_fly_the_ship_within_the_screen() {
    let mut play = empty_space();
    play.hold(Key::Up).step_seconds(3.0).release(Key::Up);
    assert_eq!(ship_position(&play), vec2(SHIP_START.x, SHIP_AREA.min.y));
    play.send(Event::PadMoved(0, PadAxis::LeftX, 1.0)).step_seconds(4.0);
    assert_eq!(ship_position(&play).x, SHIP_AREA.max.x);
    play.move_pointer(vec2(300.0, 200.0)).hold(MouseButton::Left).step_seconds(3.0);
    assert_eq!(ship_position(&play), vec2(300.0, 200.0));
}

#[test]
fn a_shot_sounds_on_the_tick_that_it_is_fired() {
    let mut play = empty_space();
    play.step(10).press("fire");
    assert_eq!((play.count::<Shot>(), play.played("sound/shoot.wav")), (1, vec![11]));
}

#[test]
fn each_kind_of_enemy_gives_its_points_when_it_is_shot_down() {
    for kind in [Kind::Drone, Kind::Dart, Kind::Gunner, Kind::Mine, Kind::Cruiser] {
        let mut play = empty_space();
        enemies::spawn(play.world_mut(), kind, SHIP_START + vec2(200.0, 0.0), 60.0);
        play.hold("fire").run_until("the enemy to be destroyed", 600, |play| play.count::<Enemy>() == 0);
        play.assert_text(&format!("Score: {}", tuning::stats(kind).points));
    }
}

#[test]
fn an_enemy_that_survives_a_hit_flashes() {
    let mut play = empty_space();
    let gunner = enemies::spawn(play.world_mut(), Kind::Gunner, SHIP_START + vec2(100.0, 0.0), 60.0);
    play.press("fire").run_until("a hit", 30, |play| play.get::<Health>(gunner).left == 7);
    assert!(play.get::<Sprite>(gunner).flash.a > 128);
    assert_eq!(play.step(10).get::<Sprite>(gunner).flash.a, 0);
}

#[test]
fn a_dart_dives_at_the_ship_and_a_gunner_shoots_at_it() {
    for (kind, y) in [(Kind::Dart, 40.0), (Kind::Gunner, 300.0)] {
        let mut play = empty_space();
        enemies::spawn(play.world_mut(), kind, vec2(660.0, y), 0.0);
        play.run_until("the ship to be hit", 600, |play| play.single::<Lives>().current == 2);
    }
}

#[test]
fn a_mine_bursts_near_the_ship_and_gives_no_points() {
    let mut play = empty_space();
    enemies::spawn(play.world_mut(), Kind::Mine, SHIP_START + vec2(120.0, 0.0), 0.0);
    play.run_until("the mine to burst", 120, |play| play.count::<Enemy>() == 0);
    assert_eq!((play.count::<EnemyShot>(), *play.single::<Score>()), (8, Score(0)));
}

#[test]
fn a_hit_costs_a_life_and_then_the_ship_is_safe_for_a_while() {
    let mut play = empty_space();
    shoot_the_ship(&mut play);
    play.assert_text("Lives: 2/5");
    shoot_the_ship(&mut play);
    assert_eq!(play.step_seconds(MERCY - 0.1).single::<Lives>().current, 2);
    assert_eq!(play.step_seconds(0.4).single::<Lives>().current, 1, "the second shot was still there");
}

#[test]
fn a_hit_stops_time_for_a_moment_and_shakes_the_camera() {
    let mut play = empty_space();
    let drone = enemies::spawn(play.world_mut(), Kind::Drone, vec2(500.0, 60.0), 0.0);
    shoot_the_ship(&mut play);
    let before = position(&play, drone);
    assert_eq!(position(play.step(5), drone), before);
    assert_ne!(play.with_context(|cx| cx.camera.view().center), vec2(320.0, 180.0));
    assert_ne!(position(play.step(10), drone), before);
}

#[test]
fn spread_fires_three_shots_until_it_runs_out() {
    let mut play = with_pickup(Pickup::Spread);
    assert_eq!(play.press("fire").count::<Shot>(), 3);
    assert_eq!(play.step_seconds(POWER_SECONDS).press("fire").count::<Shot>(), 1);
}

#[test]
fn rapid_fires_more_often() {
    assert_eq!((shots_in_a_second(empty_space()), shots_in_a_second(with_pickup(Pickup::Rapid))), (6, 10));
}

#[test]
fn a_shield_takes_one_hit() {
    let mut play = with_pickup(Pickup::Shield);
    assert!(play.single::<Ship>().shielded);
    shoot_the_ship(&mut play);
    assert_eq!((play.single::<Ship>().shielded, play.single::<Lives>().current), (false, 3));
}

#[test]
fn extra_lives_stop_at_five() {
    let mut play = with_pickup(Pickup::Life);
    play.assert_text("Lives: 4/5").assert_text("Score: 250");
    (0..3).for_each(|_| pickups::spawn(play.world_mut(), Pickup::Life, SHIP_START));
    play.step(3).assert_text("Lives: 5/5");
}

#[test]
fn losing_the_last_life_is_game_over_and_the_player_can_start_again() {
    let mut play = empty_space();
    lose_with(&mut play, 700);
    assert!(!play.scene::<Ending>().won);
    play.assert_text("GAME OVER").assert_text("New best: 700");
    play.press(Key::Enter).step_seconds(0.6).assert_text("Lives: 3/5");
    assert_eq!(play.scene_names(), ["Shooter"]);
}
