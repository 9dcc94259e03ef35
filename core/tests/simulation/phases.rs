//! Game code in each gap of a tick.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, Player, Script, assert_says, note, notes, player};

#[derive(Clone, Debug)]
struct Coin;

/// A player who moves one unit in each tick, and so touches a coin in the third.
fn runner(schedule: fn(&mut Schedule)) -> Harness {
    let init = |cx: &mut Context| {
        cx.world.spawn((Player, Transform::IDENTITY, Collider::circle(1.0), Body::new(vec2(60.0, 0.0))));
        cx.world.spawn((Coin, Transform::xy(4.5, 0.0), Collider::circle(1.0).sensor()));
        cx.world.spawn((Transform::IDENTITY, Text::default(), Score(0)));
    };
    Script { init, schedule, ..IDLE }.start()
}

fn player_x(world: &World) -> f32 {
    world.get::<Transform>(world.entity::<Player>().unwrap()).unwrap().position.x.round()
}

#[test]
fn each_phase_sees_what_the_engine_has_done_before_it_whatever_the_order_of_adding() {
    fn report(phase: &str, cx: &mut Context) {
        note(format!("{phase}: at {}, {} new", player_x(cx.world), cx.world.events::<ContactBegan>().len()));
    }
    let mut play = runner(|schedule| {
        schedule.add_settled(|cx: &mut Context| report("settled", cx));
        schedule.add_late(|cx: &mut Context| report("late", cx));
        schedule.add(|cx: &mut Context| report("early", cx));
    });
    play.step(2);
    notes();
    play.step(1);
    assert_eq!(notes(), ["early: at 2, 0 new", "late: at 3, 0 new", "settled: at 3, 1 new"]);
    play.step(1);
    assert_eq!(notes(), ["early: at 3, 1 new", "late: at 4, 1 new", "settled: at 4, 0 new"]);
}

#[test]
fn what_a_late_system_places_or_queues_collides_in_the_same_tick() {
    let mut play = runner(|schedule| {
        schedule.add_late(|cx: &mut Context| {
            cx.commands.spawn((Transform::xy(player_x(cx.world), 1.5), Collider::circle(1.0).sensor()));
        });
    });
    assert_eq!(play.step(1).world().events::<ContactBegan>().len(), 1);
}

#[test]
fn a_hit_that_a_settled_system_handles_shows_in_the_tick_of_the_hit() {
    let mut play = runner(|schedule| {
        schedule.add_settled(|cx: &mut Context| {
            for ContactBegan(contact) in cx.world.events() {
                cx.commands.despawn(contact.b);
                cx.world.single_mut::<Score>()?.0 += 1;
            }
            Ok(())
        });
    });
    assert_eq!(play.step(2).assert_text("Score: 0").count::<Coin>(), 1);
    assert_eq!(play.step(1).assert_text("Score: 1").count::<Coin>(), 0);
    assert_eq!(play.step(1).world().events::<ContactEnded>().len(), 1);
    play.step(70).assert_deterministic();
}

#[test]
fn the_camera_follows_an_entity_to_where_a_settled_system_has_put_it() {
    let mut play = runner(|schedule| {
        schedule.add_settled(|cx: &mut Context| {
            let hero = cx.world.entity::<Player>()?;
            cx.camera.follow(hero);
            cx.world.require_mut::<Transform>(hero)?.position.y += 100.0;
            Ok(())
        });
    });
    assert_eq!(play.step(2).with_context(|cx| cx.camera.center), player(&play));
    assert_eq!(player(&play).y, 200.0);
}

#[test]
fn systems_that_do_nothing_change_no_hash() {
    let mut idle = runner(|schedule| _ = schedule.add_late(|_: &mut World| {}).add_settled(|_: &mut World| {}));
    assert_eq!(idle.step(9).state_hash(), runner(|_| {}).step(9).state_hash());
}

#[test]
fn an_error_in_any_phase_names_the_scene_the_tick_and_the_system() {
    fn broken(_: &mut World) -> Result {
        Err(Error::new("planted"))
    }
    for schedule in [|all: &mut Schedule| _ = all.add_late(broken), |all: &mut Schedule| _ = all.add_settled(broken)] {
        assert_says(runner(schedule).try_step(1).unwrap_err(), &["`Script` at tick 1", "system `broken`: planted"]);
    }
}
