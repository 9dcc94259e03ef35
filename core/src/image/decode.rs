//! Image files.

#[cfg(feature = "bmp")]
mod bmp;
mod checks;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
mod png;
#[cfg(feature = "qoi")]
mod qoi;
#[cfg(test)]
mod tests;
#[cfg(feature = "webp")]
mod webp;

pub(crate) use self::checks::{MAX_FILM_PIXELS, TimedFrames};
use super::Image;
use crate::error::{Error, Result};
use crate::files::check_fetched;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Formats that need a feature: the offset of a signature, its bytes, the name and the feature.
const OPTIONAL_FORMATS: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\xff\xd8\xff", "a JPEG", "jpeg"),
    (0, b"GIF8", "a GIF", "gif"),
    (0, b"BM", "a BMP", "bmp"),
    (8, b"WEBP", "a WebP", "webp"),
    (0, b"qoif", "a QOI", "qoi"),
];

/// Formats that are recognised only to be named.
const OTHER_FORMATS: &[(usize, &[u8], &str)] = &[
    (0, b"II*\0", "a TIFF"),
    (0, b"MM\0*", "a TIFF"),
    (0, b"8BPS", "a Photoshop"),
    (0, b"gimp xcf", "a GIMP"),
    (0, b"DDS ", "a DDS"),
    (1, b"KTX ", "a KTX"),
    (4, b"ftypavi", "an AVIF"),
    (4, b"ftyphei", "a HEIC"),
    (4, b"jP  ", "a JPEG 2000"),
    (4, b"JXL ", "a JPEG XL"),
    (0, b"\xff\x0a", "a JPEG XL"),
    (0, b"\0\0\x01\0", "an ICO"),
    (0, b"\0\0\x02\0\0", "a TGA"),
    (0, b"\0\0\x03\0\0", "a TGA"),
    (0, b"\0\0\x0a\0\0", "a TGA"),
    (0, b"PK\x03\x04", "a ZIP or Krita"),
    (0, b"<svg", "an SVG"),
    (0, b"<?xml", "an XML or SVG"),
];

impl Image {
    /// Decodes the bytes of a PNG file or, with their features, a JPEG, GIF, BMP, WebP or QOI file.
    ///
    /// The content decides the format. An animation gives its first frame. A JPEG is turned upright by its EXIF
    /// orientation. Gamma and colour profiles are ignored, and 16-bit samples are cut to 8 bits.
    ///
    /// # Errors
    /// If the bytes are no such file, are damaged, or hold an image over the size limit.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(film(bytes, 1)?.remove(0).0)
    }
}

/// At least one frame, and at most `most`.
#[cfg_attr(not(any(feature = "gif", feature = "webp")), expect(unused_variables))]
pub(crate) fn film(bytes: &[u8], most: usize) -> Result<TimedFrames> {
    check_fetched(bytes)?;
    let has = |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    let image = match OPTIONAL_FORMATS.iter().find(|(offset, signature, ..)| has(*offset, signature)) {
        #[cfg(feature = "gif")]
        Some((.., "gif")) => return gif::decode(bytes, most),
        #[cfg(feature = "webp")]
        Some((.., "webp")) => return webp::decode(bytes, most),
        #[cfg(feature = "jpeg")]
        Some((.., "jpeg")) => jpeg::decode(bytes),
        #[cfg(feature = "bmp")]
        Some((.., "bmp")) => bmp::decode(bytes),
        #[cfg(feature = "qoi")]
        Some((.., "qoi")) => qoi::decode(bytes),
        Some((.., name, feature)) => Err(Error::needs_feature(format_args!("{name} file"), feature)),
        None if has(0, PNG_SIGNATURE) => png::decode(bytes),
        None => Err(Error::new(match OTHER_FORMATS.iter().find(|(offset, signature, _)| has(*offset, signature)) {
            Some((.., name)) => format!("it is {name} file, which is not supported; export it as PNG"),
            None if has(4, b"\xe0\xa5") => {
                "it is an Aseprite file, which needs `Assets::load` and phosphor2d's `aseprite` feature".into()
            }
            None if bytes.is_empty() => "the file is empty".into(),
            None if PNG_SIGNATURE.starts_with(bytes) => "the PNG is cut short".into(),
            None => "it is not a PNG or JPEG image".into(),
        })),
    };
    Ok(vec![(image?, 0)])
}
