//! SDL's software renderer.

use std::time::Duration;

use phosphor2d::Image;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, Texture};
use sdl2::surface::Surface;

use super::{Peer, Still};
use crate::swarm::{SCREEN, SIDE, Work};
use crate::timed;

pub struct Sdl {
    canvas: sdl2::render::Canvas<Surface<'static>>,
    texture: Texture<'static>,
    /// Each sprite's rectangle, and its angle in degrees.
    sprites: Vec<(sdl2::rect::Rect, f64)>,
}

impl Peer for Sdl {
    const NAME: &str = "SDL software";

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
