//! The platformer's rules.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester};
use phosphor2d_demo::runner::hero::Hero;
use phosphor2d_demo::runner::touches::Thing;
use phosphor2d_demo::runner::{Runner, tuning};
use phosphor2d_demo::ui::ending::Ending;

use crate::{position, scene};

fn standing() -> Harness {
    let mut play = scene("runner").start();
    play.run_until("the hero to stand", 10, |play| play.single::<Body>().slide().on_floor());
    play
}

fn hero(play: &Harness) -> Vec2 {
    position(play, play.entity::<Hero>())
}

fn put_hero(play: &mut Harness, at: Vec2) -> &mut Harness {
    play.world_mut().query::<&mut Transform>().with::<Hero>().for_each(|mut hero| hero.teleport(at));
    play
}

fn first(play: &Harness, wanted: Thing) -> Entity {
    play.world().read::<(Entity, &Thing)>().find(|(_, thing)| **thing == wanted).unwrap().0
}

fn jump_height(held_ticks: u64) -> f32 {
    let mut play = standing();
    let ground = hero(&play).y;
    play.hold("jump")
        .step(held_ticks)
        .release("jump")
        .run_until("the top of the jump", 60, |play| play.single::<Body>().velocity.y >= 0.0);
    ground - hero(&play).y
}

#[test]
fn a_held_jump_clears_two_tiles_and_a_tap_does_not() {
    assert!((40.0..48.0).contains(&jump_height(19)));
    assert!((16.0..32.0).contains(&jump_height(2)));
}

#[test]
fn running_animates_the_hero_raises_dust_and_moves_the_camera() {
    let mut play = standing();
    let idle = play.get::<Sprite>(play.entity::<Hero>()).source;
    let camera = play.with_context(|cx| cx.camera.center);
    play.hold(Key::Right).step_seconds(1.0);
    assert_ne!(play.get::<Sprite>(play.entity::<Hero>()).source, idle);
    assert!(play.with_context(|cx| !cx.particles.is_empty() && cx.camera.center.x > camera.x));
}

#[test]
fn a_coin_is_taken_once() {
    let mut play = standing();
    let at = position(&play, first(&play, Thing::Coin));
    put_hero(&mut play, at - vec2(6.0, 0.0)).step(30).assert_text("Score: 100");
    assert_eq!(play.played("sound/coin.wav").len(), 1);
}

#[test]
fn spikes_and_pits_cost_a_life_and_send_the_hero_to_the_last_checkpoint() {
    let mut play = standing();
    let checkpoint = position(&play, first(&play, Thing::Checkpoint));
    put_hero(&mut play, checkpoint).step_seconds(1.0);
    play.hold(Key::Right).run_until("the spikes", 120, |play| play.single::<Lives>().current == 2).release(Key::Right);
    assert_eq!(hero(&play), checkpoint);
    play.hold(Key::Left).run_until("the pit", 300, |play| play.single::<Lives>().current == 1);
    play.run_until("the pit again", 300, Harness::is_in::<Ending>).assert_text("GAME OVER");
}

#[test]
fn a_crawler_hurts_from_the_side_and_is_squashed_from_above() {
    for (offset, lives, score) in [(vec2(-20.0, -2.0), 2, 0), (vec2(0.0, -18.0), 3, tuning::CRAWLER_POINTS)] {
        let mut play = standing();
        let at = position(&play, first(&play, Thing::Crawler));
        put_hero(&mut play, at + offset).step(25);
        assert_eq!((play.single::<Lives>().current, play.single::<Score>().0), (lives, score));
    }
}

#[test]
fn the_bot_reaches_the_goal_deterministically() {
    let mut play = scene("runner").switch("autoplay").start();
    play.run_until("the ending", 3600, Harness::is_in::<Ending>).assert_text("VICTORY").assert_text("Lives: 3/3");
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn the_hero_never_ends_up_inside_the_ground() {
    PlayTester::new(scene("runner"))
        .actions([Key::Right, Key::Right, Key::D, Key::Left, Key::Space, Key::Down])
        .invariant("the hero is clear of solid tiles", |play| {
            !play.is_in::<Runner>() || {
                let ground = play.assets().map(phosphor2d_demo::runner::level::MAP).unwrap();
                ground.tile_at("ground", hero(play)).is_none_or(|tile| tile.properties.bool("one_way") == Some(true))
            }
        })
        .cases(12, 900)
        .assert_holds();
}
