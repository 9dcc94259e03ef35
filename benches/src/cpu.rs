//! The CPU renderer beside SDL's software renderer, and its effects.

use std::time::Duration;

use phosphor2d::backend::{CpuRenderer, Renderer};
use phosphor2d::prelude::*;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Texture};
use sdl2::surface::Surface;

use crate::swarm::{Mover, SCREEN, SIDE, Work, assert_similar_cover, config};
use crate::{ITEMS, OURS, Side, Workload, timed};

/// Scaled and rotated sprites are slow on both sides, so there are fewer.
const FEWER: usize = 10_000;
/// Few enough that a missing sprite would leave a gap.
const SPARSE: usize = 1000;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload { target: Some(2.0), ..Workload::new("cpu-sprites", ITEMS, || sides(Pose::Plain, ITEMS)) },
        Workload::new("cpu-sprites-scaled", FEWER, || sides(Pose::Scaled, FEWER)),
        Workload::new("cpu-sprites-rotated", FEWER, || sides(Pose::Rotated, FEWER)),
    ]
}

/// What each effect adds to a frame.
pub fn effect_workloads() -> Vec<Workload> {
    vec![
        Workload::new("cpu-bloom", 1, || vec![effects(vec![Bloom::new().into()])]),
        Workload::new("cpu-monitor", 1, || vec![effects(vec![Monitor::new().into()])]),
        Workload::new("cpu-glitch", 1, || vec![effects(vec![Glitch::new().into()])]),
        Workload::new("cpu-inversion", 1, || vec![effects(vec![Effect::Inversion])]),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pose {
    Plain,
    Scaled,
    Rotated,
}

/// Sprites that stand still on whole pixels, which is all that SDL's renderer can show.
#[derive(Clone, Debug)]
pub(crate) struct Still {
    transforms: Vec<Transform>,
    effects: Vec<Effect>,
}

impl Still {
    fn new(pose: Pose, count: usize) -> Self {
        let mut rng = Rng::new(1);
        let transforms = (0..count).map(|number| {
            let mover = Mover::new(Work::YSorted, number, &mut rng);
            let transform = Transform::at(mover.position.round());
            match pose {
                Pose::Plain => transform,
                Pose::Scaled => transform.scaled(1.5),
                Pose::Rotated => transform.rotated(mover.rotation),
            }
        });
        Self { transforms: transforms.collect(), effects: Vec::new() }
    }

    /// A picture for `effects` to work on.
    pub(crate) fn under(effects: Vec<Effect>) -> Self {
        Self { effects, ..Self::new(Pose::Plain, SPARSE) }
    }
}

impl Scene for Still {
    fn init(&mut self, cx: &mut Context) -> Result {
        let texture = cx.assets.add_texture("ball", Work::Sprites.images().remove(0));
        self.transforms.iter().for_each(|&transform| _ = cx.world.spawn((transform, Sprite::new(texture))));
        cx.effects.chain.clone_from(&self.effects);
        Ok(())
    }
}

/// Builds a frame and draws it.
pub(crate) struct Ours(Engine, CpuRenderer);

impl Ours {
    pub(crate) fn new(scene: impl Scene) -> Self {
        let mut engine = Engine::new(config(), scene);
        engine.tick().expect("the tick runs");
        Self(engine, CpuRenderer::new())
    }

    pub(crate) fn draw(&mut self) -> Duration {
        timed(|| self.1.render(self.0.frame().expect("the frame is built")))
    }

    pub(crate) fn picture(&mut self) -> Image {
        self.draw();
        self.1.read_pixels(SCREEN)
    }
}

struct Sdl {
    canvas: sdl2::render::Canvas<Surface<'static>>,
    texture: Texture<'static>,
    /// Each sprite's rectangle, and its angle in degrees.
    sprites: Vec<(sdl2::rect::Rect, f64)>,
}

impl Sdl {
    fn new(scene: &Still) -> Self {
        // This pair of formats has SDL's vectorised blitter.
        let canvas = Surface::new(SCREEN.x, SCREEN.y, PixelFormatEnum::RGB888).unwrap().into_canvas().unwrap();
        let creator = Box::leak(Box::new(canvas.texture_creator()));
        let mut texture = creator.create_texture_static(PixelFormatEnum::ARGB8888, SIDE, SIDE).unwrap();
        let image = Work::Sprites.images().remove(0);
        let bytes: Vec<u8> = image.pixels().iter().flat_map(|color| [color.b, color.g, color.r, color.a]).collect();
        texture.update(None, &bytes, SIDE as usize * 4).unwrap();
        texture.set_blend_mode(BlendMode::BLEND);
        let sprites = scene.transforms.iter().map(|transform| {
            let center = transform.position.as_ivec2();
            let side = (SIDE as f32 * transform.scale.x) as u32;
            (sdl2::rect::Rect::from_center((center.x, center.y), side, side), transform.rotation.to_degrees().into())
        });
        Self { canvas, texture, sprites: sprites.collect() }
    }

    fn draw(&mut self) -> Duration {
        timed(|| {
            self.canvas.set_draw_color((0, 0, 0));
            self.canvas.clear();
            for &(area, angle) in &self.sprites {
                match angle {
                    0.0 => self.canvas.copy(&self.texture, None, area).unwrap(),
                    _ => self.canvas.copy_ex(&self.texture, None, area, angle, None, false, false).unwrap(),
                }
            }
            self.canvas.present();
        })
    }

    fn picture(&mut self) -> Image {
        self.draw();
        let bytes = self.canvas.read_pixels(None, PixelFormatEnum::RGBA32).unwrap();
        Image::from_rgba(SCREEN.x, SCREEN.y, &bytes).unwrap()
    }
}

fn sides(pose: Pose, count: usize) -> Vec<Side> {
    let (sparse, scene) = (Still::new(pose, SPARSE), Still::new(pose, count));
    assert_similar_cover(&Ours::new(sparse.clone()).picture(), &Sdl::new(&sparse).picture());
    let (mut peer, mut ours) = (Sdl::new(&scene), Ours::new(scene));
    assert_similar_cover(&ours.picture(), &peer.picture());
    assert!(pose != Pose::Plain || ours.picture().pixels() == peer.picture().pixels(), "the pictures differ");
    vec![Side::new(OURS, move || ours.draw()), Side::new("SDL software", move || peer.draw())]
}

/// The time of a frame with `chain`, less that of one without.
pub(crate) fn effects(chain: Vec<Effect>) -> Side {
    let (mut with, mut without) = (Ours::new(Still::under(chain)), Ours::new(Still::under(Vec::new())));
    assert!(with.picture().pixels() != without.picture().pixels(), "the effects changed nothing");
    Side::new(OURS, move || with.draw().saturating_sub(without.draw()))
}
