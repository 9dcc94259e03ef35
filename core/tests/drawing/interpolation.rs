//! Frames between ticks.

use std::time::Duration;

use phosphor2d::FrameContext;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

/// At ten ticks a second, with one sprite at (20, 50).
fn start(update: impl Fn(&mut Context) + 'static) -> (Harness, Entity) {
    let mut play = Sketch::updating(update).start_with(|| Config::new("", 1000, 100).tick_rate(10));
    let entity = spawn(&mut play, (Transform::xy(20.0, 50.0), Sprite::new("white")));
    (play, entity)
}

fn one_and_a_half_ticks(play: &mut Harness) -> &mut Harness {
    play.advance(Duration::from_millis(150))
}

fn walk(cx: &mut Context) {
    cx.world.query::<&mut Transform>().for_each(|mut transform| transform.position.x += 10.0);
}

#[test]
fn a_frame_between_ticks_blends_the_last_two_transforms() {
    let (mut play, entity) = start(walk);
    assert_near(shown(one_and_a_half_ticks(&mut play), entity).center(), vec2(25.0, 50.0));
    assert_eq!(ink(&play.screenshot()).center(), vec2(25.0, 50.0));
    assert_eq!(play.get::<Transform>(entity).position.x, 30.0);
}

#[test]
fn a_child_blends_with_its_parent() {
    let (mut play, parent) = start(walk);
    let child = play.world_mut().spawn_child(parent, (Transform::IDENTITY, Sprite::new("white"))).unwrap();
    assert_near(shown(one_and_a_half_ticks(&mut play), child).center(), vec2(30.0, 50.0));
}

#[test]
fn a_sprite_drawn_at_an_entitys_interpolated_transform_covers_its_own_exactly() {
    let update = |cx: &mut Context| {
        walk(cx);
        cx.world.query::<&mut Transform>().for_each(|mut transform| transform.rotation += 0.4);
    };
    let render = |canvas: &mut Canvas| {
        for entity in canvas.world().read::<Entity>().with::<Sprite>() {
            canvas.draw(&Sprite::new("corners"), canvas.interpolated(entity).unwrap());
        }
    };
    let sketch = Sketch { render: Sketch::rendering(render).render, ..Sketch::updating(update) };
    let mut play = sketch.start_with(|| Config::new("", 200, 200).tick_rate(10));
    let mirrored = spawn(&mut play, (Transform::xy(100.0, 100.0).stretched(vec2(-2.0, 2.0)), Sprite::new("white")));
    let between = play.world_mut().spawn_child(mirrored, (Score(0),)).unwrap();
    let own = Transform::xy(3.0, 9.0).rotated(0.3).stretched(vec2(5.0, 2.0));
    let child = play.world_mut().spawn_child(between, (own, Sprite::new("corners"))).unwrap();

    let commands = one_and_a_half_ticks(&mut play).draw_commands();
    let copy = commands.last().unwrap();
    assert_eq!(copy.entity, None);
    assert_near(copy.bounds.min, shown(&mut play, child).min);
    assert_near(copy.bounds.max, shown(&mut play, child).max);
}

#[test]
fn a_frame_system_is_told_where_an_entity_is_shown() {
    #[derive(Clone, Debug)]
    struct Watched;
    impl Scene for Watched {
        fn init(&mut self, cx: &mut Context) -> Result {
            cx.world.spawn((Transform::xy(20.0, 50.0),));
            cx.world.spawn((Hidden,));
            Ok(())
        }

        fn schedule(&self, schedule: &mut Schedule) {
            schedule.add(walk).add_frame(|cx: &mut FrameContext| {
                let places = cx.world.read::<Entity>().map(|entity| Some(cx.interpolated(entity)?.position.x));
                let text = format!("{:?}", places.collect::<Vec<_>>());
                cx.services.insert(text);
            });
        }
    }
    let mut play = Harness::new(|_| Ok(Engine::new(Config::new("", 8, 8).tick_rate(10), Watched)));
    one_and_a_half_ticks(&mut play).screenshot();
    assert_eq!(play.with_context(|cx| cx.services.get::<String>().unwrap().clone()), "[Some(25.0), None]");
}

#[test]
fn blending_follows_entities_whose_rows_move_between_tables() {
    let (mut play, first) = start(|cx| {
        walk(cx);
        let all: Vec<Entity> = cx.world.read::<(Entity, &Transform)>().map(|(entity, _)| entity).collect();
        cx.world.insert(all[0], 1u8);
        cx.world.despawn(all[1]);
        cx.world.spawn((Transform::xy(900.0, 50.0), Sprite::new("white")));
    });
    let [_, third, fourth] =
        [100.0, 200.0, 300.0].map(|x| spawn(&mut play, (Transform::xy(x, 50.0), Sprite::new("white"))));
    one_and_a_half_ticks(&mut play);
    let new = drawn(&mut play)[3];
    for (entity, x) in [(first, 25.0), (third, 205.0), (fourth, 305.0), (new, 900.0)] {
        assert_near(shown(&mut play, entity).center(), vec2(x, 50.0));
    }
}

#[test]
fn keeping_the_previous_transform_marks_no_change() {
    let (mut play, entity) = start(|cx| {
        let changed = cx.world.read::<&Transform>().changed::<Transform>().count();
        cx.world.spawn((changed,));
    });
    play.world_mut().get_mut::<Transform>(entity).unwrap().teleport(Vec2::ONE);
    (0..3).for_each(|_| drop(play.step(1).screenshot()));
    assert_eq!(play.world().read::<&usize>().copied().collect::<Vec<usize>>(), [1, 0, 0]);
}

#[test]
fn rotation_blends_the_short_way() {
    let (mut play, entity) = start(|cx| cx.world.query::<&mut Transform>().for_each(|mut at| at.rotation = -3.0));
    play.world_mut().insert(entity, Transform::xy(20.0, 50.0).rotated(3.0));
    play.world_mut().insert(entity, Sprite::new("white").origin(Vec2::ZERO));
    assert_near(shown(one_and_a_half_ticks(&mut play), entity).center(), vec2(18.0, 48.0));
}

#[test]
fn the_view_blends_unless_the_camera_jumps() {
    let (mut play, entity) = start(|cx| cx.camera.center.x -= 10.0);
    assert_near(shown(one_and_a_half_ticks(&mut play), entity).center(), vec2(25.0, 50.0));
    let (mut play, entity) = start(|cx| cx.camera.teleport(vec2(400.0, 50.0)));
    assert_near(shown(one_and_a_half_ticks(&mut play), entity).center(), vec2(120.0, 50.0));
}

#[test]
fn a_teleported_entity_appears_in_place() {
    let (mut play, entity) =
        start(|cx| cx.world.query::<&mut Transform>().for_each(|mut at| at.teleport(vec2(520.0, 50.0))));
    assert_near(shown(one_and_a_half_ticks(&mut play), entity).center(), vec2(520.0, 50.0));
}

#[test]
fn the_picture_under_a_pause_holds_still() {
    let (mut play, _) = start(|cx| {
        walk(cx);
        cx.camera.center.y += 3.0;
        cx.scenes.push(Sketch::default());
    });
    spawn(&mut play, (ScrollingBackground::new("corners", vec2(7.0, 0.0)).scale(9.0),));
    play.with_context(|cx| cx.particles.emit(Particle::new(vec2(90.0, 50.0), 9.0).velocity(vec2(90.0, 0.0))));
    let paused = one_and_a_half_ticks(&mut play).screenshot();
    for _ in 0..6 {
        assert_eq!(play.advance(Duration::from_millis(30)).screenshot(), paused);
    }
}
