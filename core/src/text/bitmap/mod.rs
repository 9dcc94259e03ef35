//! Fonts whose glyphs are pictures.
//!
//! The shaper gets TrueType tables with their widths and kerning, so wrapping, markup and fallback are those of any
//! other font. Only the rasteriser differs.

pub(crate) mod bmfont;
pub(crate) mod font;
mod pictures;
mod tables;

use std::sync::Arc;

use self::font::BitmapFont;
use self::pictures::Pictures;
use super::fonts::FontFile;
use crate::error::Result;
use crate::image::Image;

impl FontFile {
    pub fn bitmaps(font: BitmapFont, pages: Vec<Image>) -> Result<Self> {
        let font = font.checked(&pages)?;
        Ok(Self { tables: Arc::new(tables::write(&font)), pictures: Some(Arc::new(Pictures::new(font, pages))) })
    }
}
