//! The quicker ways of drawing very many things give the picture that the plain way does.

use std::cell::Cell;
use std::rc::Rc;

use phosphor2d::backend::Batch;
use phosphor2d::map::{Orientation, Tileset};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::heap::allocations;
use crate::sketch::*;

const SIZE: UVec2 = uvec2(200, 150);

/// Two games. The second draws its world into a texture, where nothing is kept from frame to frame.
fn quick_and_plain(arrange: impl Fn(&mut Context)) -> [Harness; 2] {
    let through_texture = |canvas: &mut Canvas| {
        let camera = canvas.camera();
        canvas.draw_into("screen", |canvas| {
            canvas.fill(Color::BLACK);
            canvas.set_view(camera);
            canvas.draw_world();
        });
        canvas.draw(&Sprite::new("screen").layer(Layer::Hud), canvas.size() / 2.0);
    };
    [Sketch::default(), Sketch::rendering(through_texture)].map(|sketch| {
        let mut play = sketch.start(SIZE.x, SIZE.y);
        play.with_context(|cx| cx.assets.add_render_texture("screen", SIZE.x, SIZE.y)).unwrap();
        play.with_context(&arrange);
        play
    })
}

/// Makes a change in both, and returns the picture.
#[track_caller]
fn assert_alike(games: &mut [Harness; 2], change: impl Fn(&mut Context)) -> Image {
    let [quick, plain] = games.each_mut().map(|play| {
        play.with_context(&change);
        play.step(1).screenshot()
    });
    assert!(quick == plain, "the pictures differ at tick {}", games[0].ticks());
    quick
}

fn lasting_keys(play: &mut Harness) -> Vec<u64> {
    play.screenshot();
    let frame = play.engine().frame().unwrap();
    frame.passes().iter().flat_map(|pass| frame.batches(pass)).filter_map(|batch| frame.lasting_key(batch)).collect()
}

#[test]
fn a_map_that_is_seen_from_afar_follows_changes_animations_and_the_camera() {
    for orientation in [Orientation::Orthogonal, Orientation::Isometric, Orientation::Hexagonal] {
        let mut games = quick_and_plain(|cx| {
            cx.assets.add_texture("tiles", Image::from_fn(16, 4, |x, _| CORNERS[x as usize / 4]));
            let tiles = Tileset::new(cx.assets, "tiles", uvec2(4, 4)).unwrap().animation(3, [3, 0], 0.1);
            let map = TileMap::oriented(orientation, uvec2(300, 200), uvec2(4, 4)).unwrap();
            let mut map = map.with_tileset(tiles).with_layer("ground");
            for cell in (0..60_000).map(|index| ivec2(index % 300, index / 300)) {
                map.set_tile("ground", cell, ("tiles", cx.rng.range(0..if cell.y < 90 { 4 } else { 3 }))).unwrap();
            }
            cx.camera.teleport(map.bounds().center());
            cx.camera.zoom = 0.3;
            cx.set_map("map", map).unwrap();
            cx.world.spawn((Transform::IDENTITY, MapView::new("map")));
        });
        let first = assert_alike(&mut games, |_| {});
        let kept = lasting_keys(&mut games[0]);
        let dug = assert_alike(&mut games, |cx| {
            (100..200).for_each(|x| cx.map_mut("map").unwrap().remove_tile("ground", ivec2(x, 100)).unwrap());
        });
        let still_kept = lasting_keys(&mut games[0]).iter().filter(|key| kept.contains(key)).count();
        assert!(
            first != dug && still_kept > 0 && still_kept < kept.len(),
            "{still_kept} of {kept:?} in {orientation:?}"
        );
        games.iter_mut().for_each(|play| _ = play.step(5));
        assert!(assert_alike(&mut games, |_| {}) != dug);
        assert_alike(&mut games, |cx| {
            _ = cx.assets.add_texture("tiles", Image::from_fn(16, 4, |x, _| grey(x as u8 * 16)))
        });
        for _ in 0..6 {
            assert_alike(&mut games, |cx| cx.camera.teleport(cx.camera.view().center + vec2(97.0, 41.0)));
        }
    }
}

#[test]
fn thousands_of_sprites_stay_right_as_they_come_go_and_change_their_z() {
    fn spawn_some(cx: &mut Context, count: usize) {
        for _ in 0..count {
            let sprite = Sprite::new("corners").tint(grey(cx.rng.bits() as u8)).z(cx.rng.range(0..3));
            // Whole positions, so that many tie in y.
            cx.world.spawn((Transform::at(cx.rng.point_in(cx.screen.grown(3.0)).round()).scaled(3.0), sprite));
        }
    }
    for is_sorted_by_y in [false, true] {
        let mut games = quick_and_plain(|cx| {
            cx.sort_by_y(Layer::Game, is_sorted_by_y);
            spawn_some(cx, 6000);
        });
        for step in 0..20 {
            assert_alike(&mut games, |cx| {
                for (entity, mut sprite) in cx.world.query::<(Entity, &mut Sprite)>() {
                    match cx.rng.range(0..200) {
                        0..4 => cx.commands.despawn(entity),
                        4 => sprite.z = cx.rng.range(0..3),
                        5 => sprite.visible ^= true,
                        6 => sprite.flip_x ^= true,
                        _ => {}
                    }
                }
                spawn_some(cx, if step % 5 == 4 { 600 } else { 20 });
                cx.camera.zoom = if step < 15 { 1.0 } else { 3.0 };
            });
        }
        let frame = games[0].engine().frame().unwrap();
        let sent: usize = frame.batches(&frame.passes()[0]).iter().map(Batch::instance_count).sum();
        assert!(sent < 1200, "{sent} quads are sent for a ninth of the sprites");
    }
}

#[test]
fn each_link_of_a_long_chain_is_in_its_place_and_hides_those_below() {
    let mut play = blank(SIZE.x, SIZE.y);
    let link = (Transform::xy(1.0, 0.5).rotated(0.002), Sprite::new("white"));
    let mut chain = vec![spawn(&mut play, link)];
    (0..120).for_each(|above| chain.push(play.world_mut().spawn_child(chain[above], link).unwrap()));
    for &entity in chain.iter().step_by(7) {
        let place = play.world().global_transform(entity).unwrap().translation;
        assert_near(shown(&mut play, entity).center(), place);
    }
    for hidden in [80, 10] {
        play.world_mut().insert(chain[hidden], Hidden);
        assert_eq!(drawn(&mut play), chain[..hidden]);
    }
}

#[test]
fn changing_texts_are_not_shaped_far_out_of_view_and_numbers_not_at_all() {
    let count = Rc::new(Cell::new(10_000));
    let mut play = Sketch::updating(move |cx| {
        for (mut text, at) in cx.world.query::<(&mut Text, &Transform)>() {
            text.content.clear();
            let unit = if at.position.y > 1000.0 { " HP" } else { "" };
            std::fmt::write(&mut text.content, format_args!("{}{unit}", count.replace(count.get() + 7))).unwrap();
        }
    })
    .start(SIZE.x, SIZE.y);
    (0..100)
        .for_each(|number| _ = spawn(&mut play, (Transform::xy(9.0, number as f32 % 2.0 * 2000.0), Text::default())));
    let mut tick_and_frame = || play.engine().tick().and_then(|()| play.engine().frame().map(drop)).unwrap();
    (0..30).for_each(|_| tick_and_frame());
    // The shaper allocates for each text.
    assert_eq!(allocations(tick_and_frame), 0);
}

#[test]
fn a_text_whose_position_is_out_of_view_still_shows_what_reaches_in() {
    let texts = [
        (Text::new("W".repeat(60)), vec2(-1200.0, 9.0)),
        (Text::new("a\t\t\t\t\t\tb"), vec2(-250.0, 9.0)),
        (Text::new("word ".repeat(40)).wrap(80.0), vec2(9.0, -900.0)),
        (Text::new("W".repeat(60)).origin(Vec2::ONE), vec2(1300.0, 90.0)),
        (Text::new("W").shadow(vec2(0.0, 900.0), Color::RED), vec2(9.0, -880.0)),
    ];
    for (text, at) in texts {
        let mut play = blank(SIZE.x, SIZE.y);
        spawn(&mut play, (Transform::at(at), text.clone()));
        assert!(count(&play.screenshot(), Color::BLACK) < SIZE.element_product() as usize, "{text:?}");
    }
}
