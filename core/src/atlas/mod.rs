//! Atlases: many named frames packed into an image, with a file that says where each is.

mod json;
mod packed;
mod unpack;
mod xml;

use std::collections::BTreeMap;

use crate::document::Node;
use crate::error::Result;
use crate::image::Image;
use crate::paths::resolve;
use crate::sheet::Sheet;

/// `read` gives the bytes of another file.
pub(crate) fn load<B: AsRef<[u8]>>(path: &str, root: Node, read: impl Fn(&str) -> Result<B>) -> Result<Sheet> {
    let atlas = if root.is_xml() { xml::read(root) } else { json::read(root) }?;
    let page = |written: &str| {
        let named = resolve(path, written);
        // Kenney's packs often name `sheet.png` for a picture that has the name of its atlas.
        let twin = format!("{}.png", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        let bytes = read(&named).or_else(|error| read(&twin).map_err(|_| error));
        bytes
            .and_then(|bytes| Image::decode(bytes.as_ref()))
            .map_err(|error| error.context(format!("the image {named}")))
    };
    let mut sheet = unpack::unpack(&atlas, page)?;
    sheet.names = atlas.frames.into_iter().map(|frame| (frame.name, frame.pivot)).collect();
    sheet.sequences = atlas.sequences;
    // Aseprite numbers all its frames, and has tags to say what they are.
    if atlas.tags.is_empty() {
        sheet.sequences.extend(numbered(sheet.names.iter().map(|(name, _)| name.as_str())));
    }
    Ok(Sheet { tags: atlas.tags, slices: atlas.slices, ..sheet })
}

/// The frames whose names differ only by a number at the end, in the order of those numbers.
fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, Vec<usize>)> {
    let mut groups: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (index, name) in names.enumerate() {
        let stem = name.rsplit_once('.').filter(|(_, end)| end.parse::<u64>().is_err()).map_or(name, |(stem, _)| stem);
        let word = stem.trim_end_matches(|last: char| last.is_ascii_digit());
        if let Ok(number) = stem[word.len()..].parse() {
            groups.entry(word.trim_end_matches(['_', '-', ' ', '/', '.'])).or_default().push((number, index));
        }
    }
    groups.retain(|word, frames| !word.is_empty() && frames.len() > 1);
    groups.values_mut().for_each(|frames| frames.sort_unstable());
    groups.into_iter().map(|(word, frames)| (word.to_owned(), frames.iter().map(|frame| frame.1).collect())).collect()
}
