//! The survivors game.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_demo::horde::enemies::{Enemy, Swarm};
use phosphor2d_demo::horde::hero::Hero;
use phosphor2d_demo::horde::loot::Coin;
use phosphor2d_demo::horde::powers::{Choice, Powers};
use phosphor2d_demo::horde::rules::{Arena, ENEMY_RADIUS, NIGHT_SECONDS, TILE};
use phosphor2d_demo::ui::ending::Ending;

use crate::heap::{allocations, live_bytes};
use crate::{position, scene};

fn played_by_the_bot(enemies: u32) -> Harness {
    scene("horde").flag("enemies", enemies.to_string()).switch("autoplay").start()
}

fn coins(play: &Harness) -> Vec<i64> {
    play.world().read::<&Score>().map(|score| score.0).collect()
}

#[test]
fn two_in_a_hundred_die_each_second_and_none_is_ever_in_a_wall() {
    let mut play = played_by_the_bot(4000);
    let arena = Arena::for_enemies(4000);
    for _ in 0..10 {
        assert_eq!(play.step(60).count::<Enemy>(), 4000);
        for at in play.world().read::<&Transform>().with::<Enemy>() {
            let rim = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| at.position + way * (ENEMY_RADIUS - 0.01));
            assert!(!rim.iter().any(|&point| arena.is_wall((point / TILE).as_ivec2())), "{at:?}");
        }
    }
    let deaths = play.world().resource::<Swarm>().deaths;
    // The gun kills 800 of them, and the hero's blasts some more.
    assert!((700..1300).contains(&deaths), "{deaths} died in 10 seconds");
    assert!(coins(&play)[1] > 0 && play.count::<Coin>() > 0);
    assert_eq!(play.diagnostics(), [""; 0]);
}

#[test]
fn it_looks_as_it_did_and_is_deterministic() {
    played_by_the_bot(1000).step(200).assert_screenshot("horde").assert_deterministic();
}

#[test]
fn the_keys_walk_and_a_hero_who_is_overrun_loses_its_coins_and_goes_on() {
    let mut play = scene("horde").flag("enemies", 1000).start();
    let hero = play.entity::<Hero>();
    let start = position(&play, hero);
    assert!(position(play.hold(Key::Right).step(30).release(Key::Right), hero).x > start.x + 30.0);
    play.world_mut().query::<&mut Score>().for_each(|mut score| score.0 = 50);
    play.run_until("a bite", 3600, |play| play.single::<Hero>().health < 1.0);
    play.run_until("the loss of the coins", 3600, |play| coins(play)[0] == 0);
    assert!(play.single::<Hero>().health == 1.0 && coins(&play)[1] >= 50);
}

#[test]
fn the_bot_lasts_the_night_and_a_hero_who_stands_still_does_not() {
    let night = (NIGHT_SECONDS * 60.0) as u64;
    let mut play = scene("horde").switch("autoplay").start();
    play.step(5000).assert_screenshot("night");
    play.run_until("the ending", night, Harness::is_in::<Ending>).assert_text("VICTORY");
    assert!(play.ticks() > night && play.saved("high-scores").unwrap().get::<Vec<i64>>("horde").is_some());
    assert_eq!(play.diagnostics(), [""; 0]);

    let mut play = scene("horde").start();
    while !play.is_in::<Ending>() {
        play.press(Key::Enter);
    }
    play.assert_text("GAME OVER");
}

#[test]
fn a_hero_who_walks_in_a_square_without_looking_does_not_last_the_night() {
    let mut play = scene("horde").start();
    for key in [Key::Right, Key::Down, Key::Left, Key::Up].into_iter().cycle() {
        play.hold(key).step(108).release(key);
        if play.is_in::<Ending>() {
            break;
        }
        play.press(Key::Enter);
    }
    play.assert_text("GAME OVER");
}

#[test]
fn coins_buy_a_power_of_the_players_choice() {
    let mut play = scene("horde").start();
    let before: Powers = *play.world().resource();
    play.world_mut().single_mut::<Score>().unwrap().0 = 4;
    assert!(play.step(2).press(Key::Enter).is_in::<Choice>(), "the first moment is deaf");
    let offer = play.step(30).assert_screenshot("powers").controls()[0].to_owned();
    assert_eq!(play.click_on(&offer).scene_names(), ["Night"]);
    assert_ne!(*play.world().resource::<Powers>(), before);
}

#[test]
fn too_many_enemies_are_refused() {
    let error = scene("horde").flag("enemies", "200001").try_start().unwrap_err();
    assert!(error.to_string().contains("--enemies cannot be 200001; the most is 200000"), "{error}");
}

#[test]
fn a_steady_tick_and_frame_allocate_only_the_words_of_the_numbers_that_the_game_spawns() {
    let mut play = played_by_the_bot(2000);
    let numbers = |play: &Harness| play.world().read::<Entity>().with::<Text>().collect::<Vec<_>>();
    let mut by_the_engine = |_| {
        let before = numbers(&play);
        let all = allocations(|| play.engine().tick().and_then(|()| play.engine().frame().map(drop)).unwrap());
        all - numbers(&play).iter().filter(|number| !before.contains(number)).count()
    };
    (0..3600).for_each(|tick| _ = by_the_engine(tick));
    // A list still grows when the fight is larger than it has ever been, and so does the log.
    let counts: Vec<usize> = (0..600).map(by_the_engine).filter(|&count| count > 0).collect();
    assert!(counts.len() <= 6, "the ticks that allocated did so {counts:?} times");
}

#[test]
fn half_an_hour_leaves_memory_flat() {
    /// The log of input and hashes takes this much.
    const LOG_BYTES: isize = 256 << 10;
    let mut play = played_by_the_bot(200);
    let mut after_a_minute = |_| {
        (0..60).for_each(|_| _ = play.step(60).engine().frame().unwrap());
        live_bytes()
    };
    let bytes: Vec<isize> = (0..30).map(&mut after_a_minute).collect();
    assert!(bytes[29] - bytes[2] < LOG_BYTES, "bytes held after each minute: {bytes:?}");
}
