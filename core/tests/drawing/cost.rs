//! What a frame costs: allocations, draw calls and quads.

use phosphor2d::backend::{Batch, CpuRenderer, Renderer};
use phosphor2d::prelude::*;

use crate::heap::allocations;
use crate::sketch::*;

#[test]
fn a_pool_reserves_its_capacity_up_front() {
    let mut pool = Particles::new(1000);
    let emitter = Emitter::new();
    assert_eq!(allocations(|| assert_eq!(pool.burst(&emitter, Vec2::ZERO, 2000), 1000)), 0);
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    let label = Text::new("Direct");
    let sketch = Sketch {
        update: Sketch::updating(|cx| {
            cx.world.query::<(&mut Transform, &Sprite)>().for_each(|(mut at, _)| at.rotation += 0.1)
        })
        .update,
        ..Sketch::rendering(move |canvas| canvas.draw(&label, Vec2::ZERO)).on(Color::BLUE)
    };
    let mut play = sketch.start(96, 64);
    let mut rng = Rng::new(1);
    let mut renderer = CpuRenderer::new();
    for index in 0..600 {
        let at = Transform::at(rng.point_in(Rect::new(0.0, 0.0, 96.0, 64.0)));
        play.world_mut().spawn((at, Sprite::new(["white", "corners", "absent"][index % 3])));
    }
    spawn(&mut play, (Transform::xy(9.0, 9.0), Shape::circle(9.0, Color::RED).outline(2.0)));
    spawn(&mut play, (Transform::xy(9.0, 9.0), Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::Y], Color::RED)));
    spawn(&mut play, (Transform::IDENTITY, Text::default(), Score(7)));
    spawn(&mut play, (Transform::IDENTITY, Text::default(), Lives::new(3)));
    spawn(&mut play, (Transform::xy(40.0, 30.0), Emitter::new().rate(900.0).texture("white")));
    spawn(&mut play, (ScrollingBackground::new("corners", vec2(9.0, 4.0)).scale(8.0),));
    play.with_context(|cx| {
        cx.sort_by_y(Layer::Game, true);
        cx.effects.chain = Effect::BUILT_IN.to_vec();
    });
    let mut run = |ticks: u32| {
        for _ in 0..ticks {
            play.engine().tick().unwrap();
            renderer.render(play.engine().frame().unwrap());
        }
    };
    // The recording grows at every 60th tick, when it takes a hash.
    run(120);
    assert_eq!(allocations(|| run(59)), 0);
}

#[test]
fn a_hundred_thousand_sprites_from_eight_images_on_sixteen_z_values_take_at_most_eight_draw_calls() {
    let mut play = blank(1280, 720);
    let mut rng = Rng::new(1);
    let names: Vec<String> = (0..8).map(|number| number.to_string()).collect();
    names.iter().for_each(|name| add_texture(&mut play, name, Image::new(16, 16, Color::RED)));
    for _ in 0..100_000 {
        let sprite = Sprite::new(rng.pick(&names).unwrap()).z(rng.range(0..16));
        play.world_mut().spawn((Transform::at(rng.point_in(Rect::new(0.0, 0.0, 1280.0, 720.0))), sprite));
    }
    let frame = play.engine().frame().unwrap();
    assert!(frame.draw_calls() <= 8);
    assert_eq!(frame.batches(&frame.passes()[0]).iter().map(Batch::instance_count).sum::<usize>(), 100_000);
}

#[test]
fn sprites_outside_the_view_are_culled() {
    let mut play = blank(20, 20);
    let row =
        [-50.0, -2.5, -1.5, 21.5, 22.5, 50.0].map(|x| spawn(&mut play, (Transform::xy(x, 9.0), Sprite::new("white"))));
    assert_eq!(drawn(&mut play), row[2..4]);
    let frame = play.engine().frame().unwrap();
    assert_eq!(frame.batches(&frame.passes()[0]).iter().map(Batch::instance_count).sum::<usize>(), 2);
}
