//! What the main screens look like.

use phosphor2d::prelude::*;
use phosphor2d_demo::shooter::boss::Phase;

use crate::boss::{boss_fight, reach};
use crate::{empty_space, lose_with, scene};

#[test]
fn the_title_and_the_options() {
    let mut play = scene("title").start();
    play.step(60).assert_screenshot("title");
    play.press(Key::Up).press(Key::Up).press(Key::Enter).assert_screenshot("options");
    play.click_on("Controls").click_on("Up").press(Key::Space).assert_screenshot("controls");
}

#[test]
fn the_boss_fight() {
    let mut play = boss_fight();
    reach(&mut play, Phase::Spiral);
    play.step(200).assert_screenshot("boss");
}

#[test]
fn game_over() {
    let mut play = empty_space();
    lose_with(&mut play, 12_350);
    play.assert_screenshot("game-over");
}

#[test]
fn the_physics_toy() {
    scene("physics").switch("autoplay").start().step(100).assert_screenshot("physics");
}

#[test]
fn the_runner() {
    scene("runner").switch("autoplay").start().step(330).assert_screenshot("runner");
}

#[test]
fn the_cave_and_the_light_card() {
    assert_eq!(scene("cave").switch("autoplay").start().step(200).assert_screenshot("cave").diagnostics(), [""; 0]);
    assert_eq!(scene("lightcard").start().step(60).assert_screenshot("lightcard").diagnostics(), [""; 0]);
}

#[test]
fn the_summit() {
    assert_eq!(scene("summit").switch("autoplay").start().step(510).assert_screenshot("summit").diagnostics(), [""; 0]);
}

#[test]
fn the_runners_story_and_its_touch_controls() {
    let mut play = scene("title").start();
    play.tap_on("Play Runner").step(80);
    (0..5).for_each(|_| _ = play.tap(Vec2::ONE));
    play.assert_screenshot("story").tap_on("Skip").step(1);
    play.touch(0, vec2(110.0, 280.0)).step(20).assert_screenshot("touch");
}

#[test]
fn the_test_card_and_the_circle() {
    assert_eq!(scene("testcard").start().step(60).assert_screenshot("testcard").diagnostics(), [""; 0]);
    let picture = scene("circle").start().move_pointer(vec2(120.0, 200.0)).step(1).screenshot();
    assert_eq!(
        [picture.pixel(120, 200), picture.pixel(218, 200), picture.pixel(222, 200)],
        [Color::GREEN, Color::GREEN, Color::BLACK]
    );
}
