use phosphor2d::testing::{Harness, PlayTester, Setup};

use super::*;

fn ball(play: &Harness) -> Vec2 {
    play.get::<Transform>(play.entity::<Ball>()).position
}

#[test]
fn the_ball_rides_on_the_paddle_until_it_is_served() {
    let mut play = Harness::new(game);
    play.move_pointer(vec2(100.0, 200.0)).step(30);
    assert_eq!(ball(&play), vec2(100.0, 320.0));
    play.press("serve").step(10);
    assert!(ball(&play).y < 300.0);
}

#[test]
fn a_brick_that_is_hit_breaks_and_scores() {
    let mut play = Harness::new(game);
    play.press("serve").run_until("a brick to break", 120, |play| play.count::<Brick>() < 60);
    play.assert_text("Score: 10");
}

#[test]
fn three_missed_balls_end_the_game() {
    let mut play = Harness::new(game);
    for left in (0..3).rev() {
        play.move_pointer(vec2(320.0, 0.0)).press("serve").move_pointer(Vec2::ZERO);
        play.run_until("the ball to be lost", 3000, |play| {
            play.is_in::<Verdict>() || play.single::<Lives>().current == left
        });
    }
    play.assert_text("Game over");
}

#[test]
fn a_player_who_follows_the_ball_wins_and_the_game_is_deterministic() {
    let mut play = Harness::new(game);
    play.press("serve");
    while !play.is_in::<Verdict>() && play.ticks() < 60_000 {
        let sway = 20.0 * math::sin(play.ticks() as f32 * 0.013);
        let under = ball(&play) + sway;
        play.move_pointer(under).step(1);
    }
    play.assert_text("You win").assert_deterministic();
}

#[test]
fn the_ball_never_leaves_through_a_wall() {
    PlayTester::new(Setup::new(game))
        .actions([Key::Left, Key::Right, Key::Space])
        .pointer()
        .invariant("the ball is between the walls", |play| {
            play.is_in::<Verdict>() || (0.0..640.0).contains(&ball(play).x)
        })
        .assert_holds();
}
