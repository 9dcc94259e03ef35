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
/// How many pixels a palette is trained on.
const TRAINING_SAMPLES: u64 = 12_000;

type Rgba = [u8; 4];

pub(super) struct Capture {
    tick_rate: u64,
    first_tick: u64,
    /// Made from the first frame, whose size the animation keeps.
    writer: Option<GifWriter>,
}

struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    size: UVec2,
    /// What each pixel was when it was last written.
    shown: Vec<Color>,
    /// The last frame, held back until it is known how long it lasts, and when it starts.
    waiting: Option<(gif::Frame<'static>, u64)>,
}

impl Capture {
    pub fn new(tick_rate: u32, first_tick: u64) -> Self {
        Self { tick_rate: tick_rate.into(), first_tick, writer: None }
    }

    /// The hundredths of a second from the start to `tick`.
    fn time_of(&self, tick: u64) -> u64 {
        tick.saturating_sub(self.first_tick) * 100 / self.tick_rate
    }

    pub fn wants(&self, tick: u64) -> bool {
        let Some(writer) = &self.writer else { return tick >= self.first_tick };
        let due =
            writer.waiting.as_ref().is_some_and(|&(_, start)| self.time_of(tick) >= start + 100 / FRAMES_PER_SECOND);
        due && writer.encoder.get_ref().len() < MAX_BYTES
    }

    pub fn add(&mut self, tick: u64, picture: &Image) -> Result {
        let now = self.time_of(tick);
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let size = picture.size();
                let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                let shown = vec![Color::TRANSPARENT; picture.pixels().len()];
                self.writer.insert(GifWriter { encoder, size, shown, waiting: None })
            }
        };
        writer.flush(now)?;
        writer.waiting = Some((writer.difference(&picture.resized(writer.size.x, writer.size.y)), now));
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        let mut writer = self.writer.ok_or_else(|| Error::new("the run ended before the capture began"))?;
        if writer.encoder.get_ref().len() >= MAX_BYTES {
            log::warn!("the capture is cut short at {} MB", MAX_BYTES >> 20);
        }
        writer.flush(0)?;
        Ok(writer.encoder.into_inner()?)
    }
}

impl GifWriter {
    fn flush(&mut self, now: u64) -> Result {
        let Some((mut frame, start)) = self.waiting.take() else { return Ok(()) };
        frame.delay = now.saturating_sub(start).clamp(100 / FRAMES_PER_SECOND, u16::MAX.into()) as u16;
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn difference(&mut self, picture: &Image) -> gif::Frame<'static> {
        let mut places: Vec<usize> = Vec::new();
        let mut colors: Vec<Rgba> = Vec::new();
        for (place, (&pixel, shown)) in picture.pixels().iter().zip(&mut self.shown).enumerate() {
            let (new, old): (Rgba, Rgba) = (bytemuck::cast(pixel), bytemuck::cast(*shown));
            if new.iter().zip(old).any(|(new, old)| new.abs_diff(old) > TOLERANCE) {
                *shown = pixel;
                places.push(place);
                colors.push(new);
            }
        }
        // A pixel may never be written again, so the palette is made for exactly those that change now.
        let (mut palette, entries) = exact_palette(&colors).unwrap_or_else(|| trained_palette(&colors));
        palette.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        let mut indices = vec![UNCHANGED; self.shown.len()];
        places.into_iter().zip(entries).for_each(|(place, entry)| indices[place] = entry);
        gif::Frame::from_palette_pixels(self.size.x as u16, self.size.y as u16, indices, palette, Some(UNCHANGED))
    }
}

/// A palette as RGB bytes and each colour's entry in it, if they all fit.
fn exact_palette(colors: &[Rgba]) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut distinct: Vec<Rgba> = Vec::new();
    for color in colors {
        if let Err(place) = distinct.binary_search(color) {
            if distinct.len() == usize::from(UNCHANGED) {
                return None;
            }
            distinct.insert(place, *color);
        }
    }
    let entries = colors.iter().map(|color| distinct.partition_point(|other| other < color) as u8);
    Some((distinct.iter().flat_map(|color| &color[..3]).copied().collect(), entries.collect()))
}

/// The same for more colours than fit.
fn trained_palette(colors: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let spread = |sample: u64| colors[(sample * colors.len() as u64 / TRAINING_SAMPLES) as usize];
    let samples: Vec<u8> = (0..TRAINING_SAMPLES).flat_map(spread).collect();
    let palette = NeuQuant::new(1, UNCHANGED.into(), &samples);
    (palette.color_map_rgb(), colors.iter().map(|color| palette.index_of(color) as u8).collect())
}
