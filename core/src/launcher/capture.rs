//! An animated GIF of a run.

use color_quant::NeuQuant;
use glam::UVec2;

use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

const FRAMES_PER_SECOND: u64 = 20;
/// Frames after this many bytes are left out.
const MAX_BYTES: usize = 512 << 20;
/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// A pixel whose channels are all this near to what is shown is left alone, which keeps files small.
const TOLERANCE: u8 = 10;
/// A palette is kept for this many frames.
const PALETTE_FRAMES: u64 = 10;
/// The palette is trained on one pixel in this many.
const TRAINING_STRIDE: i32 = 7;

pub(super) struct Capture {
    tick_rate: u64,
    first_tick: u64,
    frames: u64,
    /// Made from the first frame, whose size the animation keeps.
    film: Option<Film>,
}

struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    size: UVec2,
    /// What each pixel was when it was last written.
    shown: Vec<Color>,
    palette: NeuQuant,
    /// The last frame, held back until it is known how long it lasts, and when it starts.
    waiting: Option<(gif::Frame<'static>, u64)>,
}

impl Capture {
    pub fn new(tick_rate: u32, first_tick: u64) -> Self {
        Self { tick_rate: tick_rate.into(), first_tick, frames: 0, film: None }
    }

    /// The hundredths of a second from the start to `tick`.
    fn time_of(&self, tick: u64) -> u64 {
        tick.saturating_sub(self.first_tick) * 100 / self.tick_rate
    }

    pub fn wants(&self, tick: u64) -> bool {
        let Some(film) = &self.film else { return tick >= self.first_tick };
        let due: bool =
            film.waiting.as_ref().is_some_and(|&(_, start)| self.time_of(tick) >= start + 100 / FRAMES_PER_SECOND);
        due && film.encoder.get_ref().len() < MAX_BYTES
    }

    pub fn add(&mut self, tick: u64, picture: &Image) -> Result {
        let train = || NeuQuant::new(TRAINING_STRIDE, UNCHANGED.into(), picture.bytes());
        let now: u64 = self.time_of(tick);
        let film: &mut Film = match &mut self.film {
            Some(film) => film,
            None => {
                let size: UVec2 = picture.size();
                let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                let shown: Vec<Color> = vec![Color::TRANSPARENT; picture.pixels().len()];
                self.film.insert(Film { encoder, size, shown, palette: train(), waiting: None })
            }
        };
        self.frames += 1;
        if self.frames.is_multiple_of(PALETTE_FRAMES) {
            film.palette = train();
        }
        film.flush(now)?;
        film.waiting = Some((film.difference(&picture.resized(film.size.x, film.size.y)), now));
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        let mut film: Film = self.film.ok_or_else(|| Error::new("the run ended before the capture began"))?;
        if film.encoder.get_ref().len() >= MAX_BYTES {
            log::warn!("the capture is cut short at {} MB", MAX_BYTES >> 20);
        }
        film.flush(0)?;
        Ok(film.encoder.into_inner()?)
    }
}

impl Film {
    fn flush(&mut self, now: u64) -> Result {
        let Some((mut frame, start)) = self.waiting.take() else { return Ok(()) };
        frame.delay = now.saturating_sub(start).clamp(100 / FRAMES_PER_SECOND, u16::MAX.into()) as u16;
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn difference(&mut self, picture: &Image) -> gif::Frame<'static> {
        let indices = picture.pixels().iter().zip(&mut self.shown).map(|(&pixel, shown)| {
            let (new, old): ([u8; 4], [u8; 4]) = (bytemuck::cast(pixel), bytemuck::cast(*shown));
            if new.iter().zip(old).all(|(new, old)| new.abs_diff(old) <= TOLERANCE) {
                return UNCHANGED;
            }
            *shown = pixel;
            self.palette.index_of(&new) as u8
        });
        let (width, height) = (self.size.x as u16, self.size.y as u16);
        let indices: Vec<u8> = indices.collect();
        gif::Frame::from_palette_pixels(
            width,
            height,
            indices,
            [self.palette.color_map_rgb(), vec![0; 3]].concat(),
            Some(UNCHANGED),
        )
    }
}
