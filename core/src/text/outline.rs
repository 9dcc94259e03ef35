//! A glyph's picture, grown on all sides.

use glam::{IVec2, ivec2};

use crate::color::Color;
use crate::image::Image;

/// A white shape that reaches `radius` pixels beyond `glyph`, and by how many pixels each side has grown.
pub(crate) fn grow(glyph: &Image, radius: f32) -> (Image, i32) {
    let reach = radius.ceil() as i32;
    let size = glyph.size().as_ivec2();
    let grown = size + 2 * reach;
    let alpha = |at: IVec2| {
        let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
        if inside { glyph.pixels()[(at.y * size.x + at.x) as usize].a } else { 0 }
    };
    let mut image = Image::new(grown.x as u32, grown.y as u32, Color { a: 0, ..Color::WHITE });
    let pixels = image.pixels_mut();
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))).filter(|&at| alpha(at) > 0) {
        // Only the rim reaches further than its neighbours do.
        let is_inner = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].iter().all(|&side| alpha(at + side) == 255);
        let spread = if is_inner { 0 } else { reach };
        // A pixel that is partly covered has the glyph's edge within it.
        let edge = radius + f32::from(alpha(at)) / 255.0;
        for offset in (-spread..=spread).flat_map(|y| (-spread..=spread).map(move |x| ivec2(x, y))) {
            let to = at + reach + offset;
            let pixel = &mut pixels[(to.y * grown.x + to.x) as usize];
            pixel.a = pixel.a.max(((edge - offset.as_vec2().length()).clamp(0.0, 1.0) * 255.0) as u8);
        }
    }
    (image, reach)
}
