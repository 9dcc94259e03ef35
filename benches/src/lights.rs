//! Lights that cast shadows.

use phosphor2d::prelude::*;
use phosphor2d::{Light, Occluder};

use crate::swarm::{SCREEN, bounce};

/// How many lights there are.
pub const LIGHTS: usize = 100;
/// How many edges their occluders have between them.
pub const EDGES: usize = 2000;
/// In pixels. The lights cover the screen eight times over, but for their shadows.
const RANGE: f32 = 150.0;

/// Moving lights among boxes that are turned every way.
#[derive(Clone, Debug)]
pub struct Lamps;

#[derive(Clone, Debug)]
struct Velocity(Vec2);

impl Scene for Lamps {
    fn init(&mut self, cx: &mut Context) -> Result {
        let mut rng = Rng::new(1);
        cx.world.spawn((Light::ambient(Color::hex(0x101010)),));
        for _ in 0..EDGES / 4 {
            let at = Transform::at(rng.point_in(cx.screen)).rotated(rng.range(0.0..3.0));
            cx.world.spawn((at, Shape::rect(Vec2::splat(rng.range(6.0..16.0)), Color::WHITE), Occluder::new()));
        }
        for _ in 0..LIGHTS {
            let light = Light::point(Color::hex(rng.bits() >> 8), RANGE);
            cx.world.spawn((Transform::at(rng.point_in(cx.screen)), light, Velocity(rng.direction() * 60.0)));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, mut velocity) in cx.world.query::<(&mut Transform, &mut Velocity)>() {
            bounce(&mut transform.position, &mut velocity.0, SCREEN.as_vec2());
        }
        Ok(())
    }

    fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(Color::GRAY);
    }
}
