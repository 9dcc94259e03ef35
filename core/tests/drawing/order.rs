//! The painter's order.

use phosphor2d::DrawKind;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use proptest::proptest;

use crate::sketch::*;

#[test]
fn the_order_is_layer_then_z_then_spawn_order() {
    let mut play = blank(8, 8);
    let places = [(Layer::Hud, -9), (Layer::Game, 1), (Layer::Game, 0), (Layer::Game, 0), (Layer::Background, 9)];
    let [a, b, c, d, e] =
        places.map(|(layer, z)| spawn(&mut play, (Transform::IDENTITY, Sprite::new("white").layer(layer).z(z))));
    assert_eq!(drawn(&mut play), [e, c, d, b, a]);
}

#[test]
fn overlapping_sprites_never_swap_while_others_come_and_go() {
    let mut play = blank(4, 4);
    let add =
        |play: &mut Harness, x: f32, tint: Color| spawn(play, (Transform::xy(x, 2.0), Sprite::new("white").tint(tint)));
    let mut others: Vec<Entity> = (0..8).map(|_| add(&mut play, 2.0, Color::BLUE)).collect();
    let survivors = [Color::RED, Color::GREEN].map(|tint| add(&mut play, 2.0, tint));
    for round in 0..20u32 {
        play.world_mut().despawn(others.remove(0));
        play.world_mut().insert(survivors[round as usize % 2], round);
        play.world_mut().remove::<u32>(survivors[1 - round as usize % 2]);
        assert_eq!(play.step(1).screenshot().pixel(0, 0), Color::GREEN);
        others.push(add(&mut play, 4.0, Color::BLUE));
    }
}

#[test]
fn sprites_at_positions_that_are_not_finite_are_skipped_and_the_rest_keep_their_order() {
    let mut play = blank(8, 8);
    play.with_context(|cx| cx.sort_by_y(Layer::Game, true));
    let add = |play: &mut Harness, y: f32| spawn(play, (Transform::xy(4.0, y).scaled(2.0), Sprite::new("corners")));
    let [low, high, middle] = [5.0, 3.0, 4.0].map(|y| add(&mut play, y));
    let before = play.screenshot();
    for y in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        add(&mut play, y);
    }
    assert_eq!(play.screenshot(), before);
    assert_one_diagnostic(&play, &["not finite"]);
    assert_eq!(drawn(&mut play), [high, middle, low]);
}

#[test]
fn all_kinds_share_one_order_and_batching_does_not_change_the_picture() {
    let add = |play: &mut Harness, z: i32| {
        let at = Transform::xy(8.0 + z as f32 * 2.0, 12.0);
        let mut pool = Particles::default();
        pool.emit(Particle::new(at.position, 1.0).size(6.0).color(Color::MAGENTA));
        pool.z = z;
        match z {
            1 => spawn(play, (at, Shape::rect(vec2(12.0, 9.0), Color::CYAN).z(z))),
            2 => spawn(play, (at, Text::new("M").centered().z(z))),
            3 => spawn(play, (pool,)),
            _ => spawn(play, (at.scaled(8.0 - z as f32 * 1.5), Sprite::new("corners").z(z))),
        }
    };
    let mut together = blank(24, 24);
    for z in [4, 2, 0, 3, 1] {
        add(&mut together, z);
    }
    let kinds: Vec<DrawKind> = together.draw_commands().into_iter().map(|command| command.kind).collect();
    use DrawKind as K;
    assert!(matches!(
        kinds[..],
        [K::Sprite { .. }, K::Shape { .. }, K::Text { .. }, K::Particles { .. }, K::Sprite { .. }]
    ));

    let one_at_a_time = (0..5).fold(Image::new(24, 24, Color::BLACK), |below, z| {
        let mut play = blank(24, 24);
        add_texture(&mut play, "below", below);
        spawn(&mut play, (Transform::xy(12.0, 12.0), Sprite::new("below").z(-1)));
        add(&mut play, z);
        play.screenshot()
    });
    assert_eq!(together.screenshot(), one_at_a_time);
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Each of the four bands has some 500 sprites, which is enough for the radix sort.
    #[test]
    fn the_order_matches_a_naive_sort_under_churn(seed: u64, by_y: bool) {
        let mut play = blank(32, 32);
        let mut rng = Rng::new(seed);
        let mut living = Vec::<Entity>::new();
        play.with_context(|cx| cx.sort_by_y(Layer::Game, by_y));
        for round in 0..3u32 {
            while living.len() < 2000 {
                let at = vec2(rng.range(0..32i32) as f32, rng.range(-4..128i32) as f32 / 4.0);
                let layer = if rng.chance(0.5) { Layer::Game } else { Layer::Background };
                let sprite = Sprite::new("white").tint(Color::hex(rng.bits())).layer(layer).z(rng.range(-1..1));
                living.push(play.world_mut().spawn((Transform::at(at), sprite)));
            }
            living.retain(|&entity| {
                let world = play.world_mut();
                if rng.chance(0.3) { world.insert(entity, round); } else { world.remove::<u32>(entity); }
                !(rng.chance(0.2) && world.despawn(entity))
            });
            let mut expected = living.clone();
            expected.sort_by_key(|&entity| {
                let sprite = play.get::<Sprite>(entity);
                let y = play.get::<Transform>(entity).position.y;
                (sprite.layer, sprite.z, if by_y && sprite.layer == Layer::Game { (y * 4.0) as i32 } else { 0 })
            });
            assert_eq!(drawn(play.step(1)), expected);

            let mut naive = blank(32, 32);
            for (&entity, z) in expected.iter().zip(0..) {
                naive.world_mut().spawn((*play.get::<Transform>(entity), play.get::<Sprite>(entity).z(z)));
            }
            assert_eq!(play.screenshot(), naive.screenshot());
        }
    }

    /// A parent sends a sprite the general way.
    #[test]
    fn the_fast_sprite_loop_and_the_general_one_give_the_same_picture(seed: u64) {
        let [fast, general] = [false, true].map(|with_parent| {
            let mut play = blank(48, 48);
            let mut rng = Rng::new(seed);
            let parent = spawn(&mut play, (Transform::IDENTITY,));
            for _ in 0..200 {
                let at = Transform::at(rng.point_in(Rect::new(-20.0, -20.0, 88.0, 88.0)))
                    .stretched(rng.direction() * 6.0)
                    .rotated(if rng.chance(0.5) { rng.range(-7.0..7.0) } else { 0.0 });
                let sprite = Sprite::new(*rng.pick(&["white", "corners"]).unwrap())
                    .origin(rng.direction())
                    .tint(Color::hex(rng.bits()).faded(rng.unit()))
                    .flash(Color::WHITE.faded(rng.unit()))
                    .flip_x(rng.chance(0.5))
                    .flip_y(rng.chance(0.5))
                    .visible(rng.chance(0.9))
                    .blend(*rng.pick(&[Blend::Normal, Blend::Additive]).unwrap())
                    .layer(*rng.pick(&[Layer::Game, Layer::Hud]).unwrap())
                    .z(rng.range(0..3));
                let entity = play.world_mut().spawn((at, sprite));
                if with_parent {
                    play.world_mut().set_parent(entity, parent).unwrap();
                }
            }
            play.with_context(|cx| cx.camera.rotation = 0.4);
            play.screenshot()
        });
        assert!(count(&fast, Color::BLACK) < 48 * 24);
        assert_eq!(fast, general);
    }
}
