//! Animations and atlases as a texture and its clips.

use std::sync::Arc;

use glam::Vec2;

use super::clip::{Clip, Excerpt, FrameMark, FrameNotes, Repeat};
use super::{Assets, TextureId};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::image::decode::film;
use crate::math::rect::Region;
use crate::sheet::{Direction, Owner, Sheet, Tag};

/// A tag that repeats more often than this is taken to loop.
const MAX_REPEATS: u32 = 256;
/// The most frames in all the clips of one file, with their repeats.
const MAX_CLIP_FRAMES: usize = 1 << 20;
/// How many names an error lists.
const LISTED_NAMES: usize = 40;

/// What an image file holds.
pub(crate) enum Pictures {
    One(Image),
    Frames(Box<Sheet>),
}

impl Pictures {
    /// The content decides the format.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        if crate::aseprite::sniff(bytes) {
            return Ok(Self::Frames(Box::new(crate::aseprite::decode(bytes)?)));
        }
        let mut film = film(bytes, usize::MAX)?;
        Ok(if film.len() == 1 { Self::One(film.remove(0).0) } else { Self::Frames(Box::new(Sheet::of_film(film)?)) })
    }
}

/// Animations and atlases.
impl Assets {
    /// The clip for a tag of a [loaded](Self::load) Aseprite file or atlas, with its durations, direction and
    /// repeat count. The empty tag gives all the frames, of an animated GIF or WebP too. In an atlas, frames with
    /// names such as `walk1.png` and `walk2.png` make the tag `walk`.
    ///
    /// # Errors
    /// If there is no such file or tag. The message lists the tags that there are.
    pub fn clip(&self, file: impl Into<TextureId>, tag: &str) -> Result<Clip> {
        let id: TextureId = file.into();
        let clips = self.clips(id)?;
        clips.iter().find(|clip| clip.0.tag.as_deref() == Some(tag)).cloned().ok_or_else(|| {
            let tags: Vec<&str> =
                clips[1..].iter().filter_map(|clip| clip.0.tag.as_deref()).take(LISTED_NAMES).collect();
            Error::new(format!("{id:?} has no tag {tag:?}; its tags are {tags:?}"))
        })
    }

    /// The region and the pivot of an atlas's frame.
    pub(crate) fn named_frame(&self, id: TextureId, name: &str) -> Result<(Region, Vec2)> {
        let whole = &self.clips(id)?[0];
        let names = whole.0.excerpt.iter().map(|excerpt| &excerpt.notes.names);
        let frame = names.clone().find_map(|names| names.get(name));
        frame.and_then(|&frame| Some((whole.frames().get(frame)?.0, whole.pivot(frame)?))).ok_or_else(|| {
            let some: Vec<&String> = names.flat_map(|names| names.keys()).take(LISTED_NAMES).collect();
            Error::new(format!("{id:?} has no frame {name:?}; the first of its frames are {some:?}"))
        })
    }

    fn clips(&self, id: TextureId) -> Result<&[Clip]> {
        let missing = || Error::new(format!("{id:?} is not a loaded Aseprite file, atlas or animated image"));
        self.catalog.clips.get(&id).map(Vec::as_slice).ok_or_else(missing)
    }

    /// Returns whether the clips differ from those that it replaces.
    pub(crate) fn import_sheet(&mut self, path: &str, sheet: Sheet) -> Result<bool> {
        let tagged = sheet.tags.iter().map(|tag| (tag.to + 1 - tag.from) * passes(tag).unwrap_or(1) as usize);
        let count = tagged.chain(sheet.sequences.iter().map(|(_, order)| order.len())).fold(0, usize::saturating_add);
        if count > MAX_CLIP_FRAMES {
            return Err(Error::new(format!("its tags have {count} frames in all, and the limit is {MAX_CLIP_FRAMES}")));
        }
        sheet.warnings.iter().for_each(|warning| self.diagnostics.report(format_args!("{path}: {warning}")));
        let notes = Arc::new(frame_notes(&sheet));
        let last = sheet.frames.len() - 1;
        let clip = |name: &str, (order, repeat): (Vec<usize>, Repeat), span: (usize, usize)| {
            let shown = order.iter().map(|&index| &sheet.frames[index]);
            let mut clip = Clip::new(path, shown.map(|frame| (frame.region, frame.duration_ms.max(1) as f32 / 1000.0)));
            clip.edit().tag = Some(name.into());
            clip.edit().excerpt = Some(Arc::new(Excerpt { frames: order, span, notes: Arc::clone(&notes) }));
            clip.repeat(repeat)
        };
        let mut clips = vec![clip("", ((0..=last).collect(), Repeat::Loop), (0, last))];
        clips.extend(sheet.tags.iter().map(|tag| clip(&tag.name, frame_order(tag), (tag.from, tag.to))));
        clips.extend(sheet.sequences.iter().map(|(name, order)| clip(name, (order.clone(), Repeat::Loop), (0, last))));
        // Comparing whole clips would compare the notes once for each.
        let changed = self.catalog.clips.get(&path.into()).is_none_or(|old| {
            let same =
                |(a, b): (&Clip, &Clip)| (&a.0.tag, a.frames(), a.0.repeat) == (&b.0.tag, b.frames(), b.0.repeat);
            old.len() != clips.len() || old[0] != clips[0] || !old.iter().zip(&clips).all(same)
        });
        self.edit().clips.insert(path.into(), clips);
        Ok(self.import_texture(path, sheet.image) || changed)
    }
}

fn frame_notes(sheet: &Sheet) -> FrameNotes {
    let mut all = FrameNotes::default();
    let mut cue = |first: usize, last: usize, name: &str, names_a_tag: bool| {
        all.cues.entry(first).or_default().push(FrameMark { name: name.into(), last, names_a_tag });
    };
    sheet.tags.iter().for_each(|tag| cue(tag.from, tag.to, &tag.name, true));
    for (owner, text) in sheet.texts.iter().filter(|(_, text)| !text.trim().is_empty()) {
        match *owner {
            Owner::Cel(frame) => cue(frame, frame, text.trim(), false),
            Owner::Tag(index) => cue(sheet.tags[index].from, sheet.tags[index].to, text.trim(), false),
        }
    }
    for (name, keys) in &sheet.slices {
        all.slices.entry(name.clone()).or_default().extend(keys);
    }
    // A frame can be asked for without its extension, unless that is another's whole name.
    let named = || sheet.names.iter().enumerate().map(|(index, (name, _))| (name, index));
    all.names.extend(named().filter_map(|(name, index)| Some((name.rsplit_once('.')?.0.to_owned(), index))));
    all.names.extend(named().map(|(name, index)| (name.clone(), index)));
    all.pivots = sheet.names.iter().map(|&(_, pivot)| pivot).collect();
    all.pivots_differ = all.pivots.iter().any(|&pivot| pivot != all.pivots[0]);
    all
}

/// How often a tag plays, unless it loops.
fn passes(tag: &Tag) -> Option<u32> {
    (1..=MAX_REPEATS).contains(&tag.repeat).then_some(tag.repeat)
}

fn frame_order(tag: &Tag) -> (Vec<usize>, Repeat) {
    let mut pass: Vec<usize> = (tag.from..=tag.to).collect();
    if matches!(tag.direction, Direction::Reverse | Direction::PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.direction, Direction::PingPong | Direction::PingPongReverse);
    let Some(passes) = passes(tag) else { return (pass, if bounces { Repeat::PingPong } else { Repeat::Loop }) };
    // In a ping-pong, each way counts as one repeat.
    let mut order = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        order.extend(pass.iter().skip(bounces.into()));
    }
    (order, Repeat::Once)
}
