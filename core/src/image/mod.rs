//! Pictures in memory.

pub(crate) mod decode;

use std::fmt;
use std::path::Path;

use glam::{UVec2, uvec2};

use crate::color::Color;
use crate::error::{Error, Result};

/// A picture in memory: rows of straight-alpha colours, from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    pixels: Vec<Color>,
}

impl Image {
    /// The longest side that an image can have, in pixels.
    pub const MAX_SIDE: u32 = 16_384;

    /// An image of one colour.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32, color: Color) -> Self {
        Self::check_size(width, height).expect("the image is within the size limit");
        Self { size: uvec2(width, height), pixels: vec![color; (width * height) as usize] }
    }

    /// An image whose pixel at (x, y) is `paint(x, y)`.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Color) -> Self {
        let mut image = Self::new(width, height, Color::TRANSPARENT);
        for (pixel, index) in image.pixels.iter_mut().zip(0u32..) {
            *pixel = paint(index % width, index / width);
        }
        image
    }

    /// An image from four bytes for each pixel.
    ///
    /// # Errors
    /// If the number of bytes does not match the size, or the size is over the limit.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        Self::check_size(width, height)?;
        let expected = (width * height) as usize * 4;
        if bytes.len() != expected {
            return Err(Error::new(format!("a {width}×{height} image needs {expected} bytes, not {}", bytes.len())));
        }
        Ok(Self { size: uvec2(width, height), pixels: bytemuck::cast_slice(bytes).to_vec() })
    }

    /// Reads an image file from the file system. Games use [`Assets`](crate::Assets) instead.
    ///
    /// # Errors
    /// If the file cannot be read or decoded. The message has the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let image = std::fs::read(path).map_err(Error::from).and_then(|bytes| Self::decode(&bytes));
        image.map_err(|error| error.context(format!("cannot load {}", path.display())))
    }

    /// Writes a PNG file, and makes its folder if need be.
    ///
    /// # Errors
    /// If the file cannot be written. The message has the path.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        crate::files::write(path.as_ref(), &self.encode_png()?)
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If the image has no pixels.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes())?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixel in column `x` of row `y`.
    ///
    /// # Panics
    /// If it is outside the image.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        self.pixels[self.index(x, y)]
    }

    /// Sets the pixel in column `x` of row `y`.
    ///
    /// # Panics
    /// If it is outside the image.
    #[track_caller]
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        let index = self.index(x, y);
        self.pixels[index] = color;
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// All pixels, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// All pixels as red, green, blue and alpha bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// The image at another size, by nearest pixel.
    ///
    /// # Panics
    /// If this image has no pixels, or a new side is over the limit.
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let nearest = |index: u32, from: u32, to: u32| (2 * index + 1) * from / (2 * to);
        Self::from_fn(width, height, |x, y| self.pixel(nearest(x, self.size.x, width), nearest(y, self.size.y, height)))
    }

    /// Refuses a size that is over the limit, before any memory is taken for it.
    pub(crate) fn check_size(width: u32, height: u32) -> Result {
        if width.max(height) > Self::MAX_SIDE {
            return Err(Error::new(format!(
                "it is {width}×{height} pixels, and the limit is {} a side",
                Self::MAX_SIDE
            )));
        }
        Ok(())
    }

    #[track_caller]
    fn index(&self, x: u32, y: u32) -> usize {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside {self:?}");
        (y * self.size.x + x) as usize
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}
