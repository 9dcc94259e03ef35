//! Bitmap fonts as assets.

use glam::UVec2;

use super::{Assets, Bytes, Import, ReadFile};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::image::decode::MAX_FILM_PIXELS;
use crate::name::Name;
use crate::paths::resolve;
use crate::text::bitmap::bmfont;
use crate::text::bitmap::font::BitmapFont;
use crate::text::fonts::FontFile;

/// What a game has said of an image that is a font, kept for its reloads.
#[derive(PartialEq)]
struct FontCells {
    cell: UVec2,
    characters: String,
}

/// Bitmap fonts, with the feature `bitmap-fonts`.
impl Assets {
    /// Loads an image whose cells show `characters`, row by row, as a font and as a texture. A line break in them starts
    /// the next row. Text is sharp at each whole multiple of the cell's height.
    ///
    /// ```no_run
    /// # use phosphor2d::prelude::*;
    /// # fn init(cx: &mut Context) -> Result {
    /// cx.assets.load_grid_font("digits.png", uvec2(6, 8), "0123456789:")?;
    /// let clock = Text::new("12:30").font("digits.png").size(16.0);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the image cannot be loaded, or has too few cells.
    pub fn load_grid_font(&mut self, path: &str, cell: UVec2, characters: &str) -> Result {
        let grid = FontCells { cell, characters: characters.to_owned() };
        if self.value(Name::new(path)) == Some(&grid) && self.fonts().has(path.into()) {
            return Ok(());
        }
        self.set_value(path, grid);
        self.load_with(path, Import::OneFile(Self::import_grid_font))
    }

    fn import_grid_font(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        let image = Image::decode(&bytes)?;
        let Some(FontCells { cell, characters }) = self.value(Name::new(path)) else { return Ok(false) };
        let font = BitmapFont::grid(image.size(), *cell, characters)?;
        self.set_font(path.into(), FontFile::bitmaps(font, vec![image.clone()])?)?;
        self.import_texture(path, image);
        Ok(true)
    }

    pub(crate) fn import_bitmap_font(&mut self, path: &str, read: ReadFile) -> Result<bool> {
        self.add_bmfont(path, bmfont::parse(&read(path)?)?, read)
    }

    pub(crate) fn add_bmfont(&mut self, path: &str, font: BitmapFont, read: ReadFile) -> Result<bool> {
        let mut pages: Vec<Image> = Vec::new();
        for page in font.pages.iter().map(|written| resolve(path, written)) {
            if pages.iter().map(|page| page.pixels().len() as u64).sum::<u64>() > MAX_FILM_PIXELS {
                return Err(Error::new(format!(
                    "its images add up to more than the limit of {MAX_FILM_PIXELS} pixels"
                )));
            }
            let image = read(&page).and_then(|bytes| Image::decode(&bytes));
            pages.push(image.map_err(|error| error.context(format!("the image {page}")))?);
        }
        self.set_font(path.into(), FontFile::bitmaps(font, pages)?).map(|()| true)
    }
}
