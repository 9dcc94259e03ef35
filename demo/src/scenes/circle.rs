//! The smallest scene: a circle that follows the pointer.

use phosphor2d::prelude::*;

/// A green circle on black, wherever the pointer is.
#[derive(Clone, Debug)]
pub struct Circle;

impl Scene for Circle {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::at(cx.resolution() / 2.0), Shape::circle(100.0, Color::GREEN)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut transform in cx.world.query::<&mut Transform>() {
            transform.position = cx.input.pointer();
        }
        Ok(())
    }
}
