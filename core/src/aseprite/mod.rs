//! Aseprite files, flattened to a sheet of frames.

mod blend;
mod compose;
mod document;
mod notes;
#[cfg(test)]
mod tests;

use self::compose::Compositor;
use self::document::Document;
pub(crate) use self::document::sniff;
use crate::error::Result;
use crate::sheet::Sheet;

/// Composites every frame, as Aseprite shows it. The caller adds the path to an error.
pub(crate) fn decode(bytes: &[u8]) -> Result<Sheet> {
    let document = Document::parse(bytes)?;
    let mut sheet = Sheet::blank(document.size, document.frames.len())?;
    let mut compositor = Compositor::new(&document)?;
    for (index, frame) in document.frames.iter().enumerate() {
        let pixels = compositor.next(frame).map_err(|error| error.context(format!("frame {}", index + 1)))?;
        sheet.push(document.size, &pixels, frame.duration_ms);
    }
    let Document { tags, notes, warnings, .. } = document;
    Ok(Sheet { tags, texts: notes.texts, slices: notes.slices, warnings, ..sheet })
}
