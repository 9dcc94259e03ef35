//! A tick and a frame of many things, all in view.

use std::rc::Rc;
use std::time::Duration;

use phosphor2d::backend::Batch;
use phosphor2d::prelude::*;
use phosphor2d::{Light, Occluder, Style, Unlit};

use super::{EVERY_LAYOUT, Layout, ONE_LAYOUT, Operation, Sketch};
use crate::swarm::{SCREEN, write_number};
use crate::timed;

pub(super) const OPERATIONS: &[Operation] = &[
    ("growth-sprites-y-sorted", 5000, EVERY_LAYOUT, y_sorted),
    ("growth-sprites-own-z", 2000, EVERY_LAYOUT, own_z),
    ("growth-sprites-missing", 1000, ONE_LAYOUT, missing),
    ("growth-animations", 5000, ONE_LAYOUT, animations),
    ("growth-chain-of-children", 500, ONE_LAYOUT, chain),
    ("growth-shapes", 2000, EVERY_LAYOUT, shapes),
    ("growth-texts", 1000, EVERY_LAYOUT, texts),
    ("growth-canvas-draws", 2000, EVERY_LAYOUT, canvas_draws),
    ("growth-emitters", 1000, EVERY_LAYOUT, emitters),
    ("growth-lights-occluders", 100, EVERY_LAYOUT, lights),
    ("growth-ui-buttons", 100, ONE_LAYOUT, buttons),
];

/// The layout's places, squeezed onto the screen.
fn on_screen(count: usize, layout: Layout) -> Vec<Vec2> {
    let places = layout.places(count);
    let scale = (SCREEN.as_vec2() - 40.0) / places.iter().fold(Vec2::ONE, |most, &at| most.max(at));
    places.into_iter().map(|at| at * scale + 8.0).collect()
}

/// The time of a few ticks and frames after the first, which must each draw at least `least` instances.
fn frames(scene: Sketch, least: usize) -> Duration {
    let mut engine = scene.start();
    let mut tick_and_frame = || {
        engine.tick().expect("the tick runs");
        let frame = engine.frame().expect("the frame is built");
        let drawn: usize = frame.passes().iter().flat_map(|pass| frame.batches(pass)).map(Batch::instance_count).sum();
        assert!(drawn >= least, "only {drawn} instances were drawn");
    };
    (0..2).for_each(|_| tick_and_frame());
    timed(|| (0..3).for_each(|_| tick_and_frame()))
}

fn dots(count: usize, layout: Layout) -> Sketch {
    Sketch::with_each(on_screen(count, layout), |cx, _, at| _ = cx.world.spawn((at, Sprite::new("dot"))))
}

fn y_sorted(count: usize, layout: Layout) -> Duration {
    frames(dots(count, layout).updating(|cx| cx.sort_by_y(Layer::Game, true)), count)
}

/// Each has a z of its own, and another's in the next tick.
fn own_z(count: usize, layout: Layout) -> Duration {
    let order = layout.order((0..count).collect());
    let shift = move |cx: &mut Context| {
        let tick = cx.time.tick() as usize;
        cx.world.query::<&mut Sprite>().zip(&order).for_each(|(mut sprite, z)| sprite.z = ((z + tick) % count) as i32);
    };
    frames(dots(count, layout).updating(shift), count)
}

/// Sprites whose texture is not loaded, among as many textures that are.
fn missing(count: usize, layout: Layout) -> Duration {
    let scene = Sketch::with_each(on_screen(count, layout), |cx, number, at| {
        cx.assets.add_texture(&format!("texture {number}"), Image::new(1, 1, Color::RED));
        cx.world.spawn((at, Sprite::new("absent"), Unlit));
    });
    frames(scene, 0)
}

fn animations(count: usize, layout: Layout) -> Duration {
    let look = Animation::new(Clip::strip("dot", uvec2(2, 8), 0..4, 0.02));
    let spawn = move |cx: &mut Context, _, at| _ = cx.world.spawn((at, look.sprite(), look.clone()));
    frames(Sketch::with_each(on_screen(count, layout), spawn), count)
}

fn chain(count: usize, _: Layout) -> Duration {
    let scene = Sketch::new(move |cx| {
        let link = (Transform::xy(0.1, 0.1), Sprite::new("dot"));
        (1..count).fold(cx.world.spawn(link), |parent, _| cx.world.spawn_child(parent, link).unwrap());
    });
    frames(scene, count)
}

fn shapes(count: usize, layout: Layout) -> Duration {
    let spawn = |cx: &mut Context, _, at| _ = cx.world.spawn((at, Shape::circle(4.0, Color::RED)));
    frames(Sketch::with_each(on_screen(count, layout), spawn), count)
}

/// They all change, and most are out of view.
fn texts(count: usize, layout: Layout) -> Duration {
    let mut places = on_screen(count, layout);
    places.iter_mut().enumerate().for_each(|(number, at)| at.y += (number % 4) as f32 * 1000.0);
    let reword = |cx: &mut Context| {
        for (number, mut text) in cx.world.query::<&mut Text>().enumerate() {
            write_number(&mut text.content, number, cx.time.tick());
            text.content.push_str(" HP");
        }
    };
    frames(Sketch::with_each(places, |cx, _, at| _ = cx.world.spawn((at, Text::default()))).updating(reword), count)
}

/// Each with a z and a clip of its own.
fn canvas_draws(count: usize, layout: Layout) -> Duration {
    let draws = layout.order(on_screen(count, layout).into_iter().zip(0..).collect());
    let render = move |canvas: &mut Canvas| {
        for &(at, z) in &draws {
            canvas.set_clip(Some(Rect::from_center(at, Vec2::splat(6.0))));
            canvas.draw(&Sprite::new("dot").z(z), at);
        }
    };
    frames(Sketch { render: Rc::new(render), ..Sketch::new(|_| {}) }, count)
}

fn emitters(count: usize, layout: Layout) -> Duration {
    let scene = Sketch::with_each(on_screen(count, layout), move |cx, number, at| {
        if number == 0 {
            cx.particles.set_capacity(10 * count);
        }
        cx.world.spawn((at, Emitter::new().rate(120.0).lifetime(0.03..=0.06)));
    });
    frames(scene, count)
}

/// As many lights as boxes, seen from far enough to have them all in view.
fn lights(count: usize, layout: Layout) -> Duration {
    let places = layout.places(count);
    let extent = places.iter().fold(Vec2::splat(100.0), |most, &at| most.max(at));
    let scene = Sketch::with_each(places, move |cx, _, at| {
        cx.camera.teleport(extent / 2.0);
        cx.camera.zoom = (SCREEN.as_vec2() / extent).min_element() * 0.9;
        cx.world.spawn((at, Light::point(Color::WHITE, 12.0)));
        cx.world.spawn((
            Transform::at(at.position + 3.5),
            Shape::rect(Vec2::splat(3.0), Color::WHITE),
            Occluder::new(),
        ));
    });
    frames(scene, count)
}

/// Not in a `list`, so that all are laid out. One changes in every tick.
fn buttons(count: usize, _: Layout) -> Duration {
    let build = move |cx: &mut Context| {
        cx.ui.open(Style::column().size(400.0, 600.0).scroll());
        cx.ui.label(format!("Tick {}", cx.time.tick()));
        (0..count).for_each(|number| _ = cx.ui.button(format!("Button {number}")));
    };
    frames(Sketch::new(|_| {}).updating(build), 20)
}
