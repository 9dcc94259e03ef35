//! pixman, which cairo and X draw with.

use std::time::Duration;

use phosphor2d::prelude::*;
use pixman::{FormatCode, Operation};

use super::{Peer, Still};
use crate::swarm::{SCREEN, SIDE, Work};
use crate::timed;

pub struct Pixman {
    target: pixman::Image<'static, 'static>,
    texture: pixman::Image<'static, 'static>,
    /// The pixels that each sprite covers, and the matrix from those to its texels, unless they are its texels.
    sprites: Vec<(Region32, Option<pixman::Transform>)>,
}

/// A corner and a size.
type Region32 = ((i32, i32), (i32, i32));

fn image(format: FormatCode, size: UVec2, pixels: Vec<u32>) -> pixman::Image<'static, 'static> {
    let (width, height) = (size.x as usize, size.y as usize);
    pixman::Image::from_slice_mut(format, width, height, pixels.leak(), width * 4, false).unwrap()
}

impl Peer for Pixman {
    const NAME: &str = "pixman";

    fn new(scene: &Still) -> Self {
        let ball = Work::Sprites.images().remove(0);
        // The ball's pixels are opaque or wholly clear, so they are premultiplied already.
        let texels = ball.pixels().iter().map(|color| u32::from_le_bytes([color.b, color.g, color.r, color.a]));
        let sprites = scene.transforms.iter().map(|transform| {
            let half = Vec2::splat(SIDE as f32 / 2.0);
            let bounds = Rect { min: -half, max: half }.transformed(transform.matrix());
            let corner = bounds.min.floor();
            let area = (corner.as_ivec2().into(), (bounds.max.ceil() - corner).as_ivec2().into());
            let inverse = transform.matrix().inverse();
            let [x, y, shift] = [inverse.x_axis, inverse.y_axis, inverse.transform_point2(corner) + half];
            let matrix = [[x.x, y.x, shift.x], [x.y, y.y, shift.y], [0.0, 0.0, 1.0]].map(|row| row.map(f64::from));
            (area, (*transform != Transform::at(transform.position)).then(|| pixman::Transform::new(matrix)))
        });
        Self {
            target: image(FormatCode::X8R8G8B8, SCREEN, vec![0; SCREEN.element_product() as usize]),
            texture: image(FormatCode::A8R8G8B8, ball.size(), texels.collect()),
            sprites: sprites.collect(),
        }
    }

    fn draw(&mut self) -> Duration {
        let Self { target, texture, sprites } = self;
        timed(|| {
            target.composite32(Operation::Clear, texture, None, (0, 0), (0, 0), (0, 0), SCREEN.as_ivec2().into());
            for &((corner, size), matrix) in &*sprites {
                matrix.into_iter().for_each(|matrix| texture.set_transform(matrix).unwrap());
                target.composite32(Operation::Over, texture, None, (0, 0), (0, 0), corner, size);
            }
        })
    }

    fn picture(&mut self) -> Image {
        self.draw();
        let (width, height) = (SCREEN.x as usize, SCREEN.y as usize);
        let mut pixels = vec![0; width * height];
        pixman::Image::from_slice_mut(FormatCode::A8B8G8R8, width, height, &mut pixels, width * 4, false)
            .unwrap()
            .composite32(Operation::Src, &self.target, None, (0, 0), (0, 0), (0, 0), SCREEN.as_ivec2().into());
        let bytes: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
        Image::from_rgba(SCREEN.x, SCREEN.y, &bytes).unwrap()
    }
}
