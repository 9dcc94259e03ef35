//! A worker on SDL's own GL renderer: all the sprites are one vertex array, and one call.
#![expect(unsafe_code, reason = "the sdl2 crate's way to make a renderer for a window needs SDL 2.28")]

use std::ptr::null;

use phosphor2d::{Rng, Vec2, vec2};
use sdl2::pixels::PixelFormatEnum;
use sdl2::sys::*;

use super::job::{Job, Stopwatch, answer_with_picture};
use crate::swarm::{Mover, SCREEN, SIDE, Work, bounce, rgba_bytes};

const CORNERS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)];
const RGBA: u32 = PixelFormatEnum::RGBA32 as u32;

fn point(Vec2 { x, y }: Vec2) -> SDL_FPoint {
    SDL_FPoint { x, y }
}

pub fn run(job: Job) {
    sdl2::hint::set("SDL_RENDER_DRIVER", "opengl");
    let window = sdl2::init().unwrap().video().unwrap().window("compare", SCREEN.x, SCREEN.y).opengl().build().unwrap();
    let ball = rgba_bytes(&Work::Sprites.images()[0]);
    // SAFETY: the window is live, SDL checks its other handles, and the ball has four bytes for each texel.
    let (renderer, texture) = unsafe {
        let renderer = SDL_CreateRenderer(window.raw(), -1, SDL_RendererFlags::SDL_RENDERER_ACCELERATED as u32);
        let texture = SDL_CreateTexture(renderer, RGBA, 0, SIDE as i32, SIDE as i32);
        assert_eq!(
            SDL_UpdateTexture(texture, null(), ball.as_ptr().cast(), SIDE as i32 * 4),
            0,
            "{}",
            sdl2::get_error()
        );
        SDL_SetTextureBlendMode(texture, SDL_BlendMode::SDL_BLENDMODE_BLEND);
        (renderer, texture)
    };
    let color = SDL_Color { r: 255, g: 255, b: 255, a: 255 };
    let mut quads = vec![CORNERS.map(|at| SDL_Vertex { position: point(at), color, tex_coord: point(at) }); job.count];
    let indices: Vec<i32> =
        (0..job.count as i32).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|index| quad * 4 + index)).collect();
    let mut movers = Mover::all(Work::Sprites, job.count, &mut Rng::new(1));
    let mut stopwatch = Stopwatch::new(job);
    loop {
        for (mover, quad) in movers.iter_mut().zip(&mut quads) {
            bounce(&mut mover.position, &mut mover.velocity, SCREEN.as_vec2());
            for (vertex, corner) in quad.iter_mut().zip(CORNERS) {
                vertex.position = point(mover.position + (corner - 0.5) * SIDE as f32);
            }
        }
        let vertices = quads.as_flattened();
        // SAFETY: the handles are live, each list is passed with its length, and the picture has four bytes a pixel.
        unsafe {
            SDL_RenderClear(renderer);
            SDL_RenderGeometry(
                renderer,
                texture,
                vertices.as_ptr(),
                vertices.len() as i32,
                indices.as_ptr(),
                indices.len() as i32,
            );
            answer_with_picture(|| {
                let mut bytes = vec![0u8; SCREEN.element_product() as usize * 4];
                SDL_RenderReadPixels(renderer, null(), RGBA, bytes.as_mut_ptr().cast(), SCREEN.x as i32 * 4);
                bytes
            });
            stopwatch.lap(true);
            SDL_RenderPresent(renderer);
        }
    }
}
