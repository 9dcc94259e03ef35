//! Typing into one line of text.

use unicode_segmentation::UnicodeSegmentation;

use crate::assets::Assets;
use crate::input::button::Key;
use crate::input::event::Event;
use crate::text::Text;

/// A grapheme can take any number of accents, so a field's bytes have a limit too: this many for each.
const BYTES_PER_GRAPHEME: usize = 32;

/// Applies one event to `line`, of at most `most` graphemes, and to the byte that the caret is before.
pub(super) fn edit(line: &mut String, caret: &mut usize, event: Event, most: usize) {
    // The game may have changed the text under the caret.
    *caret = stops(line).find(|stop| stop >= caret).unwrap_or(line.len());
    let before = stops(line).take_while(|stop| stop < caret).last().unwrap_or(0);
    let after = stops(line).find(|stop| stop > caret).unwrap_or(line.len());
    match event {
        Event::Text(character) => {
            line.insert(*caret, character);
            if line.graphemes(true).count() > most || line.len() > most.saturating_mul(BYTES_PER_GRAPHEME) {
                line.remove(*caret);
            } else {
                *caret += character.len_utf8();
            }
        }
        Event::KeyDown(key) | Event::KeyRepeat(key) => match key {
            Key::Left => *caret = before,
            Key::Right => *caret = after,
            Key::Home => *caret = 0,
            Key::End => *caret = line.len(),
            Key::Backspace => line.replace_range(before..std::mem::replace(caret, before), ""),
            Key::Delete => line.replace_range(*caret..after, ""),
            _ => {}
        },
        _ => {}
    }
}

/// The bytes before which the caret can be.
fn stops(line: &str) -> impl Iterator<Item = usize> {
    line.grapheme_indices(true).map(|(start, _)| start).chain([line.len()])
}

/// How far the caret is from the text's start.
pub(super) fn caret_x(text: &Text, caret: usize, assets: &Assets) -> f32 {
    let mut start = text.clone();
    start.content.truncate(text.content.floor_char_boundary(caret));
    assets.measure(&start).x
}

/// How far the text is moved to the left in a box with this much room, so that its caret shows.
pub(super) fn shift(text: &Text, caret: Option<usize>, room: f32, assets: &Assets) -> f32 {
    caret.map_or(0.0, |caret| (caret_x(text, caret, assets) - room).max(0.0).ceil())
}

/// The place for the caret that is nearest to `x`.
pub(super) fn caret_at(text: &Text, x: f32, assets: &Assets) -> usize {
    let stops: Vec<usize> = stops(&text.content).collect();
    let after = stops.partition_point(|&stop| caret_x(text, stop, assets) < x).min(stops.len() - 1);
    let miss = |index: usize| (caret_x(text, stops[index], assets) - x).abs();
    stops[if after > 0 && miss(after - 1) < miss(after) { after - 1 } else { after }]
}

/// The room between an entry's box and its text.
pub(super) fn inset(text: &Text) -> f32 {
    (text.size / 4.0).round()
}
