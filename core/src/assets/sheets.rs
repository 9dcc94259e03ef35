//! Aseprite files as a texture and its clips.

use std::sync::Arc;

use super::clip::{Clip, Cue, Excerpt, FrameNotes, Repeat};
use super::slice::SliceKey;
use super::{Assets, TextureId};
use crate::aseprite::{self, Aseprite, Direction, Notes, Owner, Tag};
use crate::error::{Error, Result};

/// A tag that repeats more often than this is taken to loop.
const MAX_REPEATS: u32 = 256;

/// Aseprite.
impl Assets {
    /// The clip for a tag of a [loaded](Self::load) Aseprite file, with its durations, direction and
    /// repeat count. The empty tag gives all the frames.
    ///
    /// # Errors
    /// If there is no such file or tag. The message lists the tags that there are.
    pub fn clip(&self, file: impl Into<TextureId>, tag: &str) -> Result<Clip> {
        let id: TextureId = file.into();
        let clips =
            self.catalog.clips.get(&id).ok_or_else(|| Error::new(format!("{id:?} is not a loaded Aseprite file")))?;
        clips.iter().find(|clip| clip.tag.as_deref() == Some(tag)).cloned().ok_or_else(|| {
            let tags: Vec<&str> = clips[1..].iter().filter_map(|clip| clip.tag.as_deref()).collect();
            Error::new(format!("{id:?} has no tag {tag:?}; its tags are {tags:?}"))
        })
    }

    /// Returns whether the clips differ from those that it replaces.
    pub(super) fn import_aseprite(&mut self, path: &str, bytes: &[u8]) -> Result<bool> {
        let Aseprite { image, frames, tags, notes, warnings } = aseprite::decode(bytes)?;
        warnings.iter().for_each(|warning| self.diagnostics.report(format_args!("{path}: {warning}")));
        let whole =
            Tag { name: String::new(), from: 0, to: frames.len() - 1, direction: Direction::Forward, repeat: 0 };
        let notes = Arc::new(frame_notes(&tags, notes));
        let clip = |tag: &Tag| {
            let (order, repeat) = frame_order(tag);
            let shown = order.iter().map(|&index| &frames[index]);
            let mut clip = Clip::new(path, shown.map(|frame| (frame.region, frame.duration_ms.max(1) as f32 / 1000.0)))
                .repeat(repeat);
            clip.tag = Some(Arc::from(tag.name.as_str()));
            clip.excerpt =
                Some(Arc::new(Excerpt { frames: order, span: (tag.from, tag.to), notes: Arc::clone(&notes) }));
            clip
        };
        let clips: Vec<Clip> = [whole].iter().chain(&tags).map(clip).collect();
        let changed = self.catalog.clips.get(&path.into()) != Some(&clips);
        self.edit().clips.insert(path.into(), clips);
        Ok(self.import_texture(path, image) || changed)
    }
}

fn frame_notes(tags: &[Tag], notes: Notes) -> FrameNotes {
    let mut all = FrameNotes::default();
    let mut cue = |first: usize, last: usize, name: &str, names_a_tag: bool| {
        all.cues.entry(first).or_default().push(Cue { name: name.into(), last, names_a_tag });
    };
    tags.iter().for_each(|tag| cue(tag.from, tag.to, &tag.name, true));
    for (owner, text) in notes.texts.iter().filter(|(_, text)| !text.trim().is_empty()) {
        match *owner {
            Owner::Cel(frame) => cue(frame, frame, text.trim(), false),
            Owner::Tag(index) => cue(tags[index].from, tags[index].to, text.trim(), false),
        }
    }
    for (name, keys) in notes.slices {
        let keys = keys.into_iter().map(|(frame, area, pivot)| SliceKey { frame, area, pivot });
        all.slices.entry(name).or_default().extend(keys);
    }
    all
}

fn frame_order(tag: &Tag) -> (Vec<usize>, Repeat) {
    let mut pass: Vec<usize> = (tag.from..=tag.to).collect();
    if matches!(tag.direction, Direction::Reverse | Direction::PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.direction, Direction::PingPong | Direction::PingPongReverse);
    if !(1..=MAX_REPEATS).contains(&tag.repeat) {
        return (pass, if bounces { Repeat::PingPong } else { Repeat::Loop });
    }
    // In a ping-pong, each way counts as one repeat.
    let mut order = pass.clone();
    for _ in 1..tag.repeat {
        if bounces {
            pass.reverse();
        }
        order.extend(pass.iter().skip(bounces.into()));
    }
    (order, Repeat::Once)
}
