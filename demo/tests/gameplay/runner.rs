//! The platformer's rules.

use phosphor2d::map::ObjectShape;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester};
use phosphor2d_demo::runner::checkpoints::Progress;
use phosphor2d_demo::runner::crates::Crate;
use phosphor2d_demo::runner::hero::Hero;
use phosphor2d_demo::runner::level::Level;
use phosphor2d_demo::runner::lifts::Lift;
use phosphor2d_demo::runner::slabs::Slab;
use phosphor2d_demo::runner::touches::Thing;
use phosphor2d_demo::runner::{Runner, tuning};
use phosphor2d_demo::ui::ending::Ending;

use crate::{position, scene};

fn standing() -> Harness {
    let mut play = scene("runner").start();
    play.run_until("the hero to stand", 10, |play| body(play).slide().on_floor());
    play
}

fn body(play: &Harness) -> &Body {
    play.get(play.entity::<Hero>())
}

fn lives_lost(play: &Harness) -> u32 {
    tuning::LIVES.max - play.single::<Lives>().current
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
    play.hold("jump");
    let heights = (1..60).map(|tick| {
        play.step(1);
        if tick == held_ticks {
            play.release("jump");
        }
        ground - hero(&play).y
    });
    heights.fold(0.0, f32::max)
}

#[test]
fn a_held_jump_clears_two_tiles_and_a_tap_does_not() {
    assert!((40.0..48.0).contains(&jump_height(30)));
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
    play.hold(Key::Right).run_until("the spikes", 120, |play| lives_lost(play) == 1).release(Key::Right);
    assert_eq!(hero(&play), checkpoint);
    play.hold(Key::Left).run_until("the pit", 300, |play| lives_lost(play) == 2);
    play.run_until("the last life", 900, Harness::is_in::<Ending>).assert_text("GAME OVER");
}

#[test]
fn the_title_continues_from_the_last_checkpoint_until_the_game_is_won() {
    let mut play = standing();
    let [coin, checkpoint, goal] =
        [Thing::Coin, Thing::Checkpoint, Thing::Goal].map(|thing| position(&play, first(&play, thing)));
    put_hero(put_hero(&mut play, coin).step(3), checkpoint).step(3);
    let title = |play: &Harness| scene("title").save("runner", play.saved("runner").unwrap().clone()).start();

    let mut again = title(&play);
    again.click_on("Continue Runner").step_seconds(0.6).assert_text("Score: 100");
    assert_eq!((hero(&again).x, again.count::<Thing>()), (checkpoint.x, play.count::<Thing>()));
    put_hero(&mut again, goal).step(3);

    for level in [Level::Cave, Level::Summit] {
        again = title(&again);
        again.click_on("Continue Runner").step_seconds(0.6).assert_text("Score: 100");
        assert_eq!(again.world().resource::<Progress>().level, level);
        let goal = position(&again, first(&again, Thing::Goal));
        put_hero(&mut again, goal).step(3);
    }
    again.assert_text("RUNNER").press("pause").step(1).assert_text("VICTORY");
    assert_eq!(again.saved("runner"), None);
}

#[test]
fn a_lost_game_goes_on_from_the_last_checkpoint_with_all_lives_and_no_score() {
    let mut play = standing();
    let [coin, checkpoint] = [Thing::Coin, Thing::Checkpoint].map(|thing| position(&play, first(&play, thing)));
    play.world_mut().single_mut::<Lives>().unwrap().current = 1;
    put_hero(put_hero(&mut play, coin).step(3), checkpoint).step(3).assert_text("Score: 100");
    put_hero(&mut play, vec2(0.0, 1000.0)).step_seconds(1.5).assert_text("GAME OVER");
    play.click_on("Last Checkpoint").step_seconds(0.6).assert_text("Score: 0").assert_text("Lives: 5/5");
    assert_eq!(hero(&play).x, checkpoint.x);
}

#[test]
fn a_spring_throws_the_hero_seven_tiles_high_whatever_the_jump_button_does() {
    for holds in [true, false] {
        let mut play = scene("summit").start();
        let spring = position(&play, first(&play, Thing::Spring));
        put_hero(&mut play, spring - Vec2::Y).step(1);
        if holds {
            play.hold("jump");
        }
        let height = (0..50).map(|_| spring.y - hero(play.step(1)).y).fold(0.0, f32::max);
        assert!((7.0..8.0).contains(&(height / 16.0)), "{height}");
    }
}

#[test]
fn a_slab_bears_the_hero_for_a_moment_and_comes_back() {
    let mut play = scene("summit").start();
    let slab = play.world().read::<Entity>().with::<Slab>().min().unwrap();
    let above = position(&play, slab) - vec2(0.0, tuning::HERO_SIZE.y / 2.0 + 1.0);
    for _ in 0..2 {
        assert_eq!(body(put_hero(&mut play, above).step(30)).slide().floor(), Some(slab));
        assert!(hero(play.step(30)).y > above.y + 16.0 && play.world().has::<Hidden>(slab));
        assert!(!play.step_seconds(2.0).world().has::<Hidden>(slab));
    }
}

#[test]
fn a_save_of_another_shape_is_reported_and_the_title_still_opens() {
    let mut play = scene("title").save("runner", SaveData::pack(&"nonsense").unwrap()).start();
    assert_eq!(play.step(1).controls().len(), 8);
    assert!(play.diagnostics()[0].contains("does not fit"));
}

#[test]
fn a_new_game_opens_with_a_scene_that_holds_the_hero_and_can_be_read_or_skipped() {
    let ways: [fn(&mut Harness); 2] = [
        |play| {
            play.press("jump").press("jump").step(60).assert_text("I read you. What is in my way?");
            (0..5).for_each(|_| _ = play.press("jump"));
            play.step(50);
        },
        |play| _ = play.press("pause"),
    ];
    for get_through in ways {
        let mut play = scene("title").start();
        let start = hero(play.click_on("Play Runner").step(60));
        play.hold(Key::Right).step(30).assert_text("CONTROL");
        assert_eq!(hero(&play), start);
        get_through(&mut play);
        assert!(hero(play.step(10)).x > start.x && play.played("sound/jump.wav").is_empty());
        assert_eq!(play.texts(), ["Lives: 5/5", "Score: 0"]);
        play.assert_deterministic();
        assert_eq!((play.with_context(|cx| cx.camera.zoom), play.diagnostics().len()), (tuning::ZOOM, 0));
    }
}

#[test]
fn a_crawler_hurts_from_the_side_and_is_squashed_from_above() {
    let points = standing().assets().data::<tuning::Tuning>(tuning::FILE).unwrap().crawler_points;
    for (offset, lost, score) in [(vec2(-20.0, -2.0), 1, 0), (vec2(0.0, -18.0), 0, points)] {
        let mut play = standing();
        let at = position(&play, first(&play, Thing::Crawler));
        put_hero(&mut play, at + offset).step(25);
        assert_eq!((lives_lost(&play), play.single::<Score>().0), (lost, score));
    }
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_a_landing() {
    let jumps = |play: &Harness| play.played("sound/jump.wav").len();
    for (ticks_off, wanted) in [(4, 1), (9, 0)] {
        let mut late = standing();
        let high = hero(&late) - vec2(0.0, 100.0);
        assert_eq!(jumps(put_hero(&mut late, high).step(ticks_off).press("jump").step(1)), wanted);

        let mut early = standing();
        let start = put_hero(&mut early, high).step(10).snapshot();
        let landing = early.run_until("the landing", 60, |play| body(play).slide().on_floor()).ticks();
        early.restore(&start).step(landing - start.tick() - ticks_off);
        assert_eq!(jumps(early.press("jump").step(20)), wanted);
    }
}

#[test]
fn the_high_ledge_is_reached_from_the_crate_and_not_without_it() {
    for keeps_crate in [true, false] {
        let mut play = standing();
        let cargo = play.world().read::<Entity>().with::<Crate>().min().unwrap();
        let start = position(&play, cargo) - vec2(30.0, 0.0);
        if !keeps_crate {
            play.world_mut().despawn(cargo);
        }
        put_hero(&mut play, start).hold(Key::Right).step_seconds(4.0);
        for _ in 0..2 {
            play.hold("jump").step(40).release("jump").step(5);
        }
        assert_eq!(hero(&play).y < start.y - 50.0, keeps_crate, "{}", hero(&play) - start);
    }
}

#[test]
fn a_crate_that_is_pushed_the_wrong_way_comes_back() {
    let crates: Vec<Entity> = standing().world().read::<Entity>().with::<Crate>().collect();
    assert!(crates.len() >= 2);
    for cargo in crates {
        let mut play = standing();
        let home = position(&play, cargo);
        put_hero(&mut play, home + vec2(20.0, 0.0)).hold(Key::Left);
        play.run_until("the crate to fall", 600, |play| position(play, cargo).y > home.y + 20.0).release(Key::Left);
        play.run_until("it to come back", 120, |play| position(play, cargo).distance(home) < 1.0);
    }
}

#[test]
fn every_lift_carries_the_hero_from_one_end_to_the_other() {
    let lifts: Vec<(Entity, Lift)> =
        standing().world().read::<(Entity, &Lift)>().map(|(it, lift)| (it, lift.clone())).collect();
    assert!(lifts.len() >= 4);
    for (deck, lift) in lifts {
        let mut play = standing();
        play.run_until("it to leave", 900, |play| position(play, deck) == lift.to);
        play.run_until("it to dock", 900, |play| position(play, deck) == lift.from);
        let above = vec2(0.0, -tuning::HERO_SIZE.y / 2.0);
        put_hero(&mut play, lift.from + above - Vec2::Y)
            .run_until("it to arrive", 900, |play| position(play, deck) == lift.to);
        assert!(hero(&play).distance(lift.to + above) < 0.1, "{lift:?}: {}", hero(&play));
    }
}

#[test]
fn the_bot_wins_all_three_levels_in_three_minutes_and_deterministically() {
    let mut play = scene("runner").switch("autoplay").start();
    play.run_until("the ending", 13_000, Harness::is_in::<Ending>).assert_text("VICTORY").assert_text("Lives: 5/5");
    assert!(!play.texts().iter().any(|text| text == "CONTROL" || text.starts_with("Skip")));
    assert!((10_000..12_000).contains(&play.ticks()), "it took {} ticks", play.ticks());
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn the_hero_never_ends_up_inside_the_ground() {
    PlayTester::new(scene("runner"))
        .actions([Key::Right, Key::Right, Key::D, Key::Left, Key::Space, Key::Down])
        .invariant("the hero is clear of solid tiles", |play| {
            !play.is_in::<Runner>() || {
                let ground = play.assets().map(Level::Surface.map()).unwrap();
                // A slope or a ledge has a shape of its own, and fills only part of its cell.
                ground.tile_at("ground", hero(play)).is_none_or(|tile| !tile.shapes.is_empty())
            }
        })
        .invariant("the hero has not sunk into a slope", |play| {
            !play.is_in::<Runner>() || {
                let ground = play.assets().map(Level::Surface.map()).unwrap();
                let foot = hero(play) + vec2(0.0, tuning::HERO_SIZE.y / 2.0 - 0.1);
                let shape = ground.tile_at("ground", foot).and_then(|tile| tile.shapes.first());
                let Some(ObjectShape::Polygon(corners)) = shape.map(|shape| &shape.shape) else { return true };
                // The first two corners of each are its surface.
                (corners[1] - corners[0]).perp_dot(foot.rem_euclid(Vec2::splat(16.0)) - corners[0]) < 0.0
            }
        })
        .cases(12, 900)
        .assert_holds();
}

#[test]
fn in_the_cave_the_heros_lamp_turns_with_it_and_the_hanging_one_swings() {
    let mut play = scene("cave").start();
    let sides = |play: &mut Harness| {
        let at = hero(play.step(2));
        play.with_context(|cx| [-12.0, 12.0].map(|x| cx.world.light_at(cx.assets, at + vec2(x, -5.0))))
    };
    let ([behind, ahead], [now_ahead, now_behind]) = (sides(&mut play), sides(play.hold(Key::Left)));
    assert!(ahead > now_behind + 1.0 && now_ahead > behind + 1.0);

    let lamp = play.assets().map(Level::Cave.map()).unwrap().objects_of_class("lamp").next().unwrap().bounds;
    let below = vec2(lamp.center().x, 170.0);
    let levels: Vec<f32> =
        (0..18).map(|_| play.step(10).with_context(|cx| cx.world.light_at(cx.assets, below))).collect();
    assert!(levels.iter().any(|level| *level > levels.iter().copied().fold(9.0, f32::min) + 0.3), "{levels:?}");
}
