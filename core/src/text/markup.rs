//! Tags in square brackets, as spans.

use super::rich::{ICON, SpanStyle, Spans};
use crate::error::{Error, Result};
use crate::math::rect::Region;
use crate::name::Name;

const MAX_SIZE: f32 = 10_000.0;
/// A message shows this many characters of a tag.
const SHOWN: usize = 40;

/// If the markup is broken, the spans say it as it is written, and have the fault.
pub(super) fn parse(source: &str) -> Spans {
    read(source).unwrap_or_else(|error| {
        let mut plain = Spans::plain(source);
        plain.fault = Some(format!("the markup {:?} is shown as plain text: {error}", start_of(source)));
        plain
    })
}

fn read(source: &str) -> Result<Spans> {
    let mut spans = Spans::default();
    let mut look = SpanStyle::default();
    // The tags that are open, each with the look from before it.
    let mut open: Vec<(&str, SpanStyle)> = Vec::new();
    let mut rest = source;
    while let Some((words, after)) = rest.split_once('[') {
        spans.push(words, look);
        if let Some(after) = after.strip_prefix('[') {
            spans.push("[", look);
            rest = after;
            continue;
        }
        let (tag, after) = after.split_once(']').ok_or("a [ has no ]; write [[ for a bracket")?;
        rest = after;
        let in_tag = |error: Error| error.context(format!("[{}]", start_of(tag)));
        if let Some(closed) = tag.strip_prefix('/') {
            let before = open.pop().filter(|(name, _)| closed.is_empty() || closed == *name);
            look = before.ok_or_else(|| in_tag("it is not the tag that is open".into()))?.1;
            continue;
        }
        let (name, value) = tag.split_once('=').unwrap_or((tag, ""));
        let changed = apply(look, name, value.trim()).map_err(in_tag)?;
        if changed.icon.is_some() {
            spans.push(ICON.encode_utf8(&mut [0; 4]), changed);
        } else {
            open.push((name, std::mem::replace(&mut look, changed)));
        }
    }
    spans.push(rest, look);
    Ok(spans)
}

fn apply(look: SpanStyle, name: &str, value: &str) -> Result<SpanStyle> {
    Ok(match name {
        "color" | "font" | "size" | "icon" if value.is_empty() => return Err("it needs = and a value".into()),
        "color" => SpanStyle { color: Some(value.parse()?), ..look },
        "font" => SpanStyle { font: Some(Name::new(value)), ..look },
        "size" => {
            let size = value.parse().ok().filter(|&size: &f32| size > 0.0 && size <= MAX_SIZE);
            SpanStyle { size: Some(size.ok_or(format!("a size is a number above 0, up to {MAX_SIZE}"))?), ..look }
        }
        "icon" => SpanStyle { icon: Some(icon(value)?), ..look },
        _ => return Err("the tags are color, font, size and icon; write [[ for a bracket".into()),
    })
}

/// A path, which may have spaces, and perhaps a region's four numbers.
fn icon(value: &str) -> Result<(Name, Option<Region>)> {
    let words: Vec<&str> = value.rsplitn(5, ' ').collect();
    let numbers: Vec<u32> = words.iter().take(4).map_while(|word| word.parse().ok()).collect();
    match (&numbers[..], words.get(4)) {
        ([], _) => Ok((Name::new(value), None)),
        (&[height @ (1..), width @ (1..), y, x], Some(path)) => {
            Ok((Name::new(path), Some(Region::new(x, y, width, height))))
        }
        _ => Err("an icon is a path, and then either nothing or x, y, width and height".into()),
    }
}

fn start_of(text: &str) -> String {
    text.chars().take(SHOWN).collect()
}
