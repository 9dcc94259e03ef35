//! The sizes of the texts that were measured lately.

use std::hash::BuildHasher;

use glam::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Text;
use super::fonts::Fonts;
use super::layout::layout_key;

/// When this many are kept, those that have not been asked for since the last time are forgotten.
const GENERATION: usize = 8192;

#[derive(Default)]
pub(crate) struct TextSizes {
    /// By the hash of what affects the layout.
    recent: FxHashMap<u64, (Text, Vec2)>,
    older: FxHashMap<u64, (Text, Vec2)>,
    font_revision: u64,
}

impl TextSizes {
    pub fn of(&mut self, text: &Text, fonts: &mut Fonts) -> Vec2 {
        if self.font_revision != fonts.revision {
            *self = Self { font_revision: fonts.revision, ..Self::default() };
        }
        let key = FxBuildHasher.hash_one(layout_key(text));
        let is_it = |known: &(Text, Vec2)| layout_key(&known.0) == layout_key(text);
        if let Some(&(_, size)) = self.recent.get(&key).filter(|known| is_it(known)) {
            return size;
        }
        let known = self.older.remove(&key).filter(is_it);
        let known =
            known.unwrap_or_else(|| (text.clone(), fonts.lay_out(text).map_or(Vec2::ZERO, |layout| layout.size)));
        if self.recent.len() == GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.entry(key).insert_entry(known).get().1
    }
}
