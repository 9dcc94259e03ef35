//! The loaded fonts, and the shaper and rasteriser that use them.

use std::sync::Arc;

use cosmic_text::fontdb::{self, Database, Language, Source};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use cosmic_text::{CacheKey, Fallback, FontSystem, SwashCache, SwashContent, SwashImage};
use glam::{IVec2, ivec2};

use super::FontId;
use super::numbers::NumberStyles;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

const DEFAULT_FONT: &[u8] = include_bytes!("../../fonts/NotoSans-Regular.ttf");

/// The most fonts in one collection. The parser makes room for as many as a file claims.
const MAX_FACES: u32 = 1024;

#[derive(Clone)]
pub(crate) struct FontFile {
    pub(super) tables: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Draws its glyphs, if the tables have no outlines.
    pub(super) pictures: Option<Arc<dyn GlyphPictures>>,
}

impl FontFile {
    pub fn outlines(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { tables: Arc::new(bytes), pictures: None }
    }
}

pub(super) trait GlyphPictures: std::fmt::Debug + Send + Sync {
    /// A glyph at a font size in pixels. None for a blank one.
    fn rasterise(&self, glyph: u16, size: f32) -> Option<Raster>;
}

/// With no preferred families, a missing glyph is looked for in the loaded fonts on every platform.
struct LoadedFontsOnly;

impl Fallback for LoadedFontsOnly {
    fn common_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn script_fallback(&self, _: unicode_script::Script, _: &str) -> &[&'static str] {
        &[]
    }
}

#[derive(Debug)]
pub(super) struct Face {
    id: FontId,
    key: fontdb::ID,
    /// The family that the shaper knows the font by, which is unique to its id.
    pub family: String,
    pub weight: fontdb::Weight,
    pictures: Option<Arc<dyn GlyphPictures>>,
}

/// A glyph's picture, with a clear border for filtering.
pub(crate) struct Raster {
    pub image: Image,
    /// Relative to the pen.
    pub corner: IVec2,
    pub has_colors: bool,
}

#[derive(Debug)]
pub(crate) struct Fonts {
    pub(super) system: FontSystem,
    faces: Vec<Face>,
    rasteriser: SwashCache,
    pub(super) numbers: NumberStyles,
    /// Changes whenever a layout could.
    pub revision: u64,
    pub layouts_made: u64,
}

impl Fonts {
    pub fn new() -> Self {
        let system = FontSystem::new_with_locale_and_db_and_fallback("en".to_owned(), Database::new(), LoadedFontsOnly);
        let mut fonts = Self {
            system,
            faces: Vec::new(),
            rasteriser: SwashCache::new(),
            numbers: NumberStyles::default(),
            revision: 0,
            layouts_made: 0,
        };
        fonts.add(FontId::DEFAULT, FontFile::outlines(DEFAULT_FONT)).expect("the built-in font is valid");
        fonts
    }

    /// Has only the built-in font and `added` from now on, all of which were accepted before.
    pub fn start_again(&mut self, added: &[(FontId, FontFile)]) {
        *self = Self { revision: self.revision + 1, layouts_made: self.layouts_made, ..Self::new() };
        added.iter().for_each(|(id, file)| _ = self.add(*id, file.clone()));
    }

    pub fn add(&mut self, id: FontId, FontFile { tables, pictures }: FontFile) -> Result {
        let invalid = || Error::new("it is not a TrueType or OpenType font, or is damaged");
        match *(*tables).as_ref() {
            [b'w', b'O', b'F', b'F' | b'2', ..] => {
                return Err(Error::new("it is a WOFF web font, which is not supported; use its TTF or OTF file"));
            }
            [b't', b't', b'c', b'f', _, _, _, _, a, b, c, d, ..] if u32::from_be_bytes([a, b, c, d]) > MAX_FACES => {
                return Err(Error::new(format!("it claims more than the limit of {MAX_FACES} fonts in a collection")));
            }
            ref bytes if is_cut_short(bytes) => return Err(invalid()),
            _ => {}
        }
        let mut parsed = Database::new();
        parsed.load_font_source(Source::Binary(tables));
        let mut info = parsed.faces().next().ok_or_else(invalid)?.clone();
        let family = format!("{:x}", id.0.hash);
        let weight = info.weight;
        info.families = vec![(family.clone(), Language::English_UnitedStates)];
        info.style = Default::default();
        info.stretch = Default::default();

        let key = self.system.db_mut().push_face_info(info);
        if self
            .system
            .get_font(key, weight)
            .is_none_or(|font| font.metrics().glyph_count == 0 || font.metrics().units_per_em == 0)
        {
            self.system.db_mut().remove_face(key);
            return Err(invalid());
        }
        if let Some(old) = self.faces.extract_if(.., |face| face.id == id).next() {
            self.system.db_mut().remove_face(old.key);
        }
        self.faces.push(Face { id, key, family, weight, pictures });
        self.numbers = NumberStyles::default();
        self.revision += 1;
        Ok(())
    }

    pub fn has(&self, id: FontId) -> bool {
        self.face(id).is_some()
    }

    pub(super) fn face(&self, id: FontId) -> Option<&Face> {
        self.faces.iter().find(|face| face.id == id)
    }

    /// The built-in box, if the glyph is a picture of a kind that the rasteriser cannot draw.
    pub fn stand_in(&mut self, key: CacheKey) -> Option<CacheKey> {
        let font = self.system.get_font(key.font_id, key.font_weight)?;
        let font = FontRef::from_index(font.data(), self.system.db().face(key.font_id)?.index).ok()?;
        let glyph = GlyphId::from(key.glyph_id);
        let is_svg = font.svg().is_ok_and(|table| table.glyph_data(glyph).is_ok_and(|data| data.is_some()));
        let plain = self.face(FontId::DEFAULT).filter(|_| is_svg || font.color_glyphs().get(glyph).is_some())?;
        Some(CacheKey { font_id: plain.key, font_weight: plain.weight, glyph_id: 0, ..key })
    }

    /// None for a blank glyph.
    pub fn rasterise(&mut self, key: CacheKey) -> Option<Raster> {
        if let Some(pictures) =
            self.faces.iter().find(|face| face.key == key.font_id).and_then(|face| face.pictures.as_ref())
        {
            return pictures.rasterise(key.glyph_id, f32::from_bits(key.font_size_bits));
        }
        let SwashImage { placement, content, data, .. } = self.rasteriser.get_image_uncached(&mut self.system, key)?;
        let (width, height) = (placement.width, placement.height);
        if width == 0 || height == 0 || Image::check_size(width + 2, height + 2).is_err() {
            return None;
        }
        let mut image = Image::new(width + 2, height + 2, Color::TRANSPARENT);
        let channels = if content == SwashContent::Mask { 1 } else { 4 };
        for (sample, index) in data.chunks_exact(channels).zip(0..width * height) {
            let color = match *sample {
                [r, g, b, a] => Color::rgba(r, g, b, a),
                _ => Color { a: sample[0], ..Color::WHITE },
            };
            image.set_pixel(1 + index % width, 1 + index / width, color);
        }
        Some(Raster {
            image,
            corner: ivec2(placement.left - 1, -placement.top - 1),
            has_colors: content == SwashContent::Color,
        })
    }
}

/// Whether a table of the first face ends beyond the file. The parsers would leave such a table out,
/// and the text would be blank.
fn is_cut_short(bytes: &[u8]) -> bool {
    let number = |at: u64| {
        let word = bytes.get(usize::try_from(at).ok()?..)?.first_chunk()?;
        Some(u64::from(u32::from_be_bytes(*word)))
    };
    let end = || {
        let face = if bytes.starts_with(b"ttcf") { number(12)? } else { 0 };
        let mut records = (0..number(face + 4)? >> 16).map(|table| face + 12 + table * 16);
        records.try_fold(0, |end: u64, record| Some(end.max(number(record + 8)? + number(record + 12)?)))
    };
    end().is_none_or(|end| end > bytes.len() as u64)
}
