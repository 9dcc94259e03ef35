//! The lights of one frame, and the outlines that stop them.

use glam::Vec3;

use crate::canvas::rank::Section;
use crate::frame::TextureKey;
use crate::light::beam::Beam;
use crate::light::outlines::Outlines;
use crate::math::rect::{Rect, Region};

/// A light that reaches a view.
#[derive(Debug)]
pub(crate) struct Shown {
    pub section: Section,
    pub clip: Region,
    pub shape: ShownShape,
}

#[derive(Debug)]
pub(crate) enum ShownShape {
    Ambient(Vec3),
    /// With the texture that holds its image.
    Beam(Beam, TextureKey),
}

#[derive(Debug, Default)]
pub(crate) struct Lights {
    pub(crate) shown: Vec<Shown>,
    pub(crate) outlines: Outlines,
    /// How many of the lights belong to scenes that have been drawn.
    settled: usize,
    pub(crate) beams: usize,
    /// For each view, the box in which an occluder can matter.
    reaches: Vec<Rect>,
}

impl Lights {
    pub(crate) fn clear(&mut self) {
        self.shown.clear();
        self.outlines.clear();
        self.settled = 0;
        self.beams = 0;
    }

    /// Ends a scene. If any of its lights casts shadows, `gather` adds the outlines that touch some boxes.
    pub fn add_occluders(&mut self, gather: impl FnOnce(&[Rect], &mut Outlines)) {
        let first = std::mem::replace(&mut self.settled, self.shown.len());
        self.reaches.clear();
        for of_view in self.shown[first..].chunk_by(|a, b| a.section == b.section) {
            let reaches = of_view.iter().filter_map(|shown| match &shown.shape {
                ShownShape::Beam(beam, _) if beam.light.shadows => Some(beam.reach()),
                _ => None,
            });
            let Some(reach) = reaches.reduce(|a, b| a.union(b)) else { continue };
            match self.reaches.last_mut().filter(|last| last.overlaps(reach)) {
                Some(last) => *last = last.union(reach),
                None => self.reaches.push(reach),
            }
        }
        if self.reaches.is_empty() {
            return;
        }
        gather(&self.reaches, &mut self.outlines);
        let added = self.outlines.seal();
        for shown in &mut self.shown[first..] {
            if let ShownShape::Beam(beam, _) = &mut shown.shape {
                beam.outlines = added.clone();
            }
        }
    }
}
