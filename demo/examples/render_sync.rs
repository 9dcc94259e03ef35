//! Render sync keeps a retained tree of the example's own in step with the world.

use std::collections::BTreeMap;

use phosphor2d::prelude::*;
use phosphor2d::{Registry, RenderSync, Services, interpolate};

/// The retained tree: a ring for each orbit, with a leaf for each planet on it.
#[derive(Default)]
struct Tree {
    rings: BTreeMap<u32, BTreeMap<Entity, Vec2>>,
}

/// What the registry holds for each entity: the path to its leaf.
struct Leaf(u32, Entity);

#[derive(Clone, Debug)]
struct Planet {
    orbit: u32,
}

#[derive(Clone, Debug)]
struct Before(Vec2);

fn orbit(cx: &mut Context) {
    for (entity, planet, mut now, mut before) in cx.world.query::<(Entity, &Planet, &mut Transform, &mut Before)>() {
        before.0 = now.position;
        now.position = Vec2::from_angle(80.0 / planet.orbit as f32 * cx.time.dt()).rotate(now.position);
        if cx.rng.chance(0.002) {
            cx.commands.despawn(entity);
        }
    }
    if cx.rng.chance(0.03) {
        let orbit = cx.rng.range(1..=4u32) * 40;
        let at = cx.rng.direction() * orbit as f32;
        cx.commands.spawn((Planet { orbit }, Transform::at(at), Before(at)));
    }
}

fn place(Leaf(ring, entity): &mut Leaf, at: Vec2, services: &mut Services) {
    if let Some(tree) = services.get_mut::<Tree>() {
        tree.rings.entry(*ring).or_default().insert(*entity, at);
    }
}

#[derive(Clone, Debug)]
struct Orbits;

impl Scene for Orbits {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.services.insert(Tree::default());
        cx.services.insert(Registry::<Leaf>::new());
        cx.camera.teleport(Vec2::ZERO);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        let sync = RenderSync::<Planet, Transform, Leaf>::new("planets", |cx| Leaf(cx.renderable.orbit, cx.entity))
            .destroy(|Leaf(ring, entity), services| {
                _ = services.get_mut::<Tree>().and_then(|tree| tree.rings.get_mut(&ring)?.remove(&entity))
            });
        schedule.add(orbit).apply_deferred().add(sync);
        schedule.add_frame(interpolate("planets", |before: &Before| before.0, |now: &Transform| now.position, place));
    }

    fn render(&self, canvas: &mut Canvas) {
        for (&radius, leaves) in canvas.services().get::<Tree>().iter().flat_map(|tree| &tree.rings) {
            canvas.draw(&Shape::circle(radius as f32, Color::GRAY).outline(1.0), Vec2::ZERO);
            leaves.values().for_each(|&at| canvas.draw(&Shape::circle(6.0, Color::ORANGE), at));
        }
    }
}

fn main() -> std::process::ExitCode {
    phosphor2d::launch(
        |_| Ok(Engine::new(Config::new("Render sync", 640, 360).window_size(1280, 720), Orbits)),
        phosphor2d_demo::BACKENDS,
    )
}
