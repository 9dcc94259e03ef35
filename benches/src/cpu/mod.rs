//! The CPU renderer beside SDL's software renderer and pixman, and its effects.

#[cfg(feature = "peers")]
mod pixman;
mod sdl;

use std::time::Duration;

use phosphor2d::backend::{CpuRenderer, Renderer};
use phosphor2d::prelude::*;

use crate::swarm::{Mover, SCREEN, Work, assert_similar_cover, config};
use crate::{ITEMS, OURS, Side, Workload, timed};

/// Scaled and rotated sprites are slow on both sides, so there are fewer.
const FEWER: usize = 10_000;
/// Few enough that a missing sprite would leave a gap.
const SPARSE: usize = 1000;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload { target: Some(1.5), ..Workload::new("cpu-sprites", ITEMS, || sides(Pose::Plain, ITEMS)) },
        Workload::new("cpu-sprites-scaled", FEWER, || sides(Pose::Scaled, FEWER)),
        Workload { target: Some(1.2), ..Workload::new("cpu-sprites-rotated", FEWER, || sides(Pose::Rotated, FEWER)) },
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

/// Another renderer that needs no GPU.
trait Peer: 'static {
    const NAME: &str;

    fn new(scene: &Still) -> Self;
    fn draw(&mut self) -> Duration;
    fn picture(&mut self) -> Image;
}

fn sides(pose: Pose, count: usize) -> Vec<Side> {
    let mut ours = Ours::new(Still::new(pose, count));
    vec![
        Side::new(OURS, move || ours.draw()),
        peer::<sdl::Sdl>(pose, count),
        #[cfg(feature = "peers")]
        peer::<pixman::Pixman>(pose, count),
    ]
}

fn peer<P: Peer>(pose: Pose, count: usize) -> Side {
    let (sparse, scene) = (Still::new(pose, SPARSE), Still::new(pose, count));
    assert_similar_cover(&Ours::new(sparse.clone()).picture(), &P::new(&sparse).picture());
    let (mut peer, mut ours) = (P::new(&scene), Ours::new(scene));
    assert_similar_cover(&ours.picture(), &peer.picture());
    assert!(pose != Pose::Plain || ours.picture().pixels() == peer.picture().pixels(), "the pictures differ");
    Side::new(P::NAME, move || peer.draw())
}

/// The time of a frame with `chain`, less that of one without.
pub(crate) fn effects(chain: Vec<Effect>) -> Side {
    let (mut with, mut without) = (Ours::new(Still::under(chain)), Ours::new(Still::under(Vec::new())));
    assert!(with.picture().pixels() != without.picture().pixels(), "the effects changed nothing");
    Side::new(OURS, move || with.draw().saturating_sub(without.draw()))
}
