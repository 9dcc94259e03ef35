//! Words that appear letter by letter.

use crate::hash::StateHasher;
use crate::text::Text;

/// How far each line on the screen has got.
#[derive(Clone, Debug, Default)]
pub(super) struct Typewriters(Vec<Line>);

#[derive(Clone, Debug)]
struct Line {
    /// A hash of its words.
    key: u64,
    letters: f32,
    shown: f32,
    /// Whether the game has described it in this tick.
    is_wanted: bool,
}

impl Typewriters {
    /// Types so many more `letters` of each line, or all if the player `hurries`. Returns whether that cut any short.
    pub fn advance(&mut self, letters: f32, hurries: bool) -> bool {
        let is_cut_short = hurries && self.0.iter().any(|line| line.shown < line.letters);
        // A line that would never end is shown at once.
        let more = if hurries || letters.is_nan() || letters <= 0.0 { f32::INFINITY } else { letters };
        self.0.iter_mut().for_each(|line| line.shown = line.letters.min(line.shown + more));
        is_cut_short
    }

    /// Forgets the lines that are gone, so that they start again when they come back.
    pub fn end_tick(&mut self) {
        self.0.retain_mut(|line| std::mem::take(&mut line.is_wanted));
    }

    /// Reveals as much of `text` as has been typed, and returns whether that is all.
    pub fn reveal(&mut self, text: &mut Text) -> bool {
        let key = StateHasher::default().add(&text.content).finish();
        let line = match self.0.iter().position(|line| line.key == key) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Line { key, letters: text.graphemes() as f32, shown: 0.0, is_wanted: true }),
        };
        line.is_wanted = true;
        text.reveal = Some(line.shown as usize);
        line.shown >= line.letters
    }
}
