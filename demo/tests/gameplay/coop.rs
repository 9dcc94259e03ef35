//! The shooter for two at one machine.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_demo::shooter::ship::Ship;
use phosphor2d_demo::shooter::shots::{Shot, spawn_enemy_shot};
use phosphor2d_demo::ui::ending::Ending;

use crate::scene;

/// Where each pilot's ship is.
pub fn ships(play: &Harness) -> Vec<Vec2> {
    let mut ships: Vec<_> =
        play.world().read::<(&Ship, &Transform)>().map(|(ship, at)| (ship.pilot, at.position)).collect();
    ships.sort_by_key(|&(pilot, _)| pilot);
    ships.into_iter().map(|(_, at)| at).collect()
}

#[test]
fn each_pilot_has_half_the_keyboard_and_a_gamepad() {
    let moves = |event: Event| {
        let mut play = scene("title").start();
        let before = ships(play.click_on("Co-op Shooter").step(1).click_on("Two Players Here").step(40));
        let after = ships(play.send(event).step(5));
        ([0, 1].map(|pilot| after[pilot].x > before[pilot].x), play.count::<Shot>())
    };
    assert_eq!([Event::KeyDown(Key::D), Event::PadDown(0, PadButton::Right)].map(moves), [([true, false], 0); 2]);
    assert_eq!(
        [Event::KeyDown(Key::Right), Event::PadMoved(1, PadAxis::LeftX, 1.0)].map(moves),
        [([false, true], 0); 2]
    );
    assert_eq!([Key::Space, Key::Enter].map(Event::KeyDown).map(moves), [([false; 2], 1); 2]);
}

#[test]
fn the_pilots_share_their_lives_and_play_again_together() {
    let mut play = scene("shooter").flag("players", 2).start();
    for at in ships(&play) {
        spawn_enemy_shot(play.world_mut(), at, Vec2::ZERO);
    }
    assert_eq!(play.step(30).single::<Lives>().current, 4);
    play.run_until("the ending", 7200, Harness::is_in::<Ending>).step(70).click_on("Play Again").step(40);
    assert_eq!(ships(&play).len(), 2);
    play.press("pause").step(1).click_on("Title").step(40).click_on("Play Shooter").step(40);
    assert_eq!(ships(&play).len(), 1);
}

#[test]
fn the_bot_wins_with_both_ships() {
    let mut play = scene("shooter").flag("players", 2).switch("autoplay").start();
    assert!(play.run_until("the ending", 20_000, Harness::is_in::<Ending>).scene::<Ending>().won);
}
