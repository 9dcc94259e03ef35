//! What a file says besides its picture: the texts of its user data, and its slices.

use std::ops::Range;

use aseprite_loader::binary::chunks::slice::parse_slice_chunk;
use aseprite_loader::binary::scalars::parse_string;
use glam::vec2;

use crate::math::rect::Rect;
use crate::sheet::{Owner, SliceKey};

const HAS_TEXT: u8 = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub texts: Vec<(Owner, String)>,
    /// Each with its name.
    pub slices: Vec<(String, Vec<SliceKey>)>,
    /// User data belongs to the chunk before it. After a chunk of tags, it comes once for each.
    awaited_cel: Option<usize>,
    awaited_tags: Range<usize>,
}

impl Notes {
    /// Says whose the user data that follows is, if anyone's.
    pub(super) fn await_data(&mut self, cel: Option<usize>, tags: Range<usize>) {
        self.awaited_cel = cel;
        self.awaited_tags = tags;
    }

    /// Only the text is read, since the parser crate recurses through the properties after it.
    pub(super) fn read_user_data(&mut self, body: &[u8]) -> Option<()> {
        let owner = self.awaited_cel.take().map(Owner::Cel).or_else(|| self.awaited_tags.next().map(Owner::Tag));
        if let Some(owner) = owner
            && body.first()? & HAS_TEXT != 0
        {
            self.texts.push((owner, parse_string(body.get(4..)?).ok()?.1.to_owned()));
        }
        Some(())
    }

    pub(super) fn read_slice(&mut self, body: &[u8]) -> Option<()> {
        let (_, slice) = parse_slice_chunk(body).ok()?;
        let keys = slice.slice_keys.iter().map(|key| {
            let area = Rect::new(key.x as f32, key.y as f32, key.width as f32, key.height as f32);
            let pivot = key.pivot.map_or(area.center(), |pivot| area.min + vec2(pivot.x as f32, pivot.y as f32));
            SliceKey { frame: key.frame_number as usize, area, pivot }
        });
        self.slices.push((slice.name.to_owned(), keys.collect()));
        Some(())
    }
}
