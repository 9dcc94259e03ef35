//! A scene that goes back to a copy of itself.

use std::time::Duration;

use phosphor2d::map::Tileset;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{NoRewind, SceneCopy, Velocity};

use crate::fixtures::{IDLE, TICK, assert_says};

/// A ball rolls on. Space digs and throws up dust, and Z takes that back and stops the clock.
#[derive(Clone, Debug, Default)]
struct Dig(Vec<SceneCopy>);

impl Scene for Dig {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("rock", Image::from_fn(4, 4, |_, _| Color::GRAY));
        let tiles = Tileset::new(cx.assets, "rock", uvec2(4, 4))?;
        let mut map = TileMap::new(uvec2(16, 1), uvec2(4, 4))?.with_tileset(tiles).with_layer("rock");
        (0..16).try_for_each(|x| map.set_tile("rock", ivec2(x, 0), ("rock", 0)))?;
        cx.world.spawn((Transform::IDENTITY, MapView::new("pit"), MapColliders::new("pit", "rock")));
        cx.world.spawn((Transform::xy(0.0, 18.0), Shape::circle(3.0, Color::RED), Velocity(vec2(60.0, 0.0))));
        cx.set_map("pit", map)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(Key::Space) {
            self.0.push(cx.copy_scene()?);
            cx.map_mut("pit")?.remove_tile("rock", ivec2(self.0.len() as i32, 0))?;
            cx.particles.burst(&Emitter::new().lifetime(9.0..=9.0).speed(1.0..=2.0), vec2(32.0, 28.0), 9);
            cx.world.spawn((Transform::xy(8.0, 30.0), Shape::circle(2.0, Color::BLUE)));
            cx.camera.center.x += 3.0;
        } else if let Some(before) = self.0.pop_if(|_| cx.input.pressed(Key::Z)) {
            cx.scenes.restore(&before);
            cx.time.set_scale(0.0);
        }
        Ok(())
    }
}

fn is_rock(play: &mut Harness, x: f32) -> bool {
    play.with_context(|cx| !cx.collisions.at_point(cx.world, vec2(x, 2.0), ALL_LAYERS).is_empty())
}

#[test]
fn each_undo_brings_back_the_picture_the_walls_and_the_clock_from_before_a_move() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    let mut before = Vec::new();
    for _ in 0..2 {
        before.push((play.step(9).screenshot(), play.with_context(|cx| cx.time.elapsed())));
        play.press(Key::Space);
    }
    assert!(!is_rock(&mut play, 6.0) && !is_rock(&mut play, 10.0));
    for (x, (picture, seconds)) in [10.0, 6.0].into_iter().zip(before.into_iter().rev()) {
        // Half way through the tick, nothing is on its way from where it was.
        assert!(play.hold(Key::Z).advance(TICK).advance(TICK / 2).screenshot() == picture);
        assert!(play.release(Key::Z).step(5).advance(Duration::ZERO).screenshot() == picture);
        assert!((play.with_context(|cx| cx.time.elapsed()) - seconds - 1.0 / 60.0).abs() < 1e-9);
        assert!(is_rock(&mut play, x));
    }
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn a_scene_on_top_can_restore_the_one_below_but_not_one_that_has_ended() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    let copy = play.with_context(|cx| cx.copy_scene()).unwrap();
    play.press(Key::Space).with_context(|cx| cx.scenes.push(IDLE));
    play.with_context(|cx| cx.scenes.restore(&copy));
    assert_eq!(play.world_of::<Dig>().len(), 2);

    play.with_context(|cx| cx.scenes.replace_all(Dig(vec![copy])));
    let error = play.hold(Key::Z).try_step(1).unwrap_err();
    assert_says(error.to_string(), &["cannot be restored", "has ended"]);
}

#[test]
fn what_cannot_be_copied_is_an_error() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    assert!(play.with_context(|cx| {
        let _held = cx.map_mut("pit").unwrap();
        cx.copy_scene().is_err()
    }));
    play.world_mut().spawn((NoRewind::new(5),));
    assert_says(play.with_context(|cx| cx.copy_scene()).unwrap_err().to_string(), &["NoRewind"]);
}

#[test]
fn a_restart_and_an_undo_in_one_tick_are_a_restart() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    play.press(Key::Space).with_context(|cx| {
        let copy = cx.copy_scene().unwrap();
        cx.scenes.switch(Dig::default());
        cx.scenes.restore(&copy);
    });
    assert_eq!(play.step(1).world().len(), 2);
}

#[test]
fn a_copy_can_leave_entities_out_and_its_clones_keep_them() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    let whole = play.with_context(|cx| cx.copy_scene()).unwrap();
    for (copy, balls) in [(whole.clone().without::<Velocity>(), 0), (whole, 1)] {
        play.with_context(|cx| cx.scenes.restore(&copy));
        assert_eq!((play.step(1).count::<Shape>(), play.count::<MapView>()), (balls, 1));
    }
}

#[test]
fn a_copy_can_leave_the_particles_out() {
    let mut play = Harness::for_scene(64, 36, Dig::default());
    let dusty = play.press(Key::Space).with_context(|cx| cx.copy_scene()).unwrap();
    for (copy, is_clear) in [(dusty.clone().without_particles(), true), (dusty, false)] {
        play.with_context(|cx| cx.scenes.restore(&copy));
        assert_eq!(play.with_context(|cx| cx.particles.is_empty()), is_clear);
    }
}
