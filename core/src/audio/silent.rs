//! What stands in for decoding and mixing without the `audio` feature.

use super::command::{AudioCommand, SoundId};
use super::correction::Correction;
use super::state::Audio;
use crate::diagnostics::Diagnostics;
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Sound;

impl Sound {
    pub fn decode(_bytes: &[u8], _warn: &mut dyn FnMut(&str)) -> Result<Self> {
        Ok(Self)
    }
}

#[derive(Debug)]
pub(crate) struct Mixer;

impl Mixer {
    pub fn new(_sample_rate: u32) -> (Self, AudioStream) {
        (Self, AudioStream(()))
    }

    pub fn apply(
        &mut self,
        commands: &[AudioCommand],
        sounds: &dyn Fn(SoundId) -> Option<Sound>,
        diagnostics: &Diagnostics,
    ) {
        for sound in commands.iter().filter_map(AudioCommand::sound).filter(|&sound| sounds(sound).is_none()) {
            sound.report_missing(diagnostics);
        }
    }

    pub fn resync(&mut self, _audio: &Audio, _sounds: &dyn Fn(SoundId) -> Option<Sound>, _diagnostics: &Diagnostics) {}

    pub fn correct(
        &mut self,
        correction: &Correction,
        _audio: &Audio,
        sounds: &dyn Fn(SoundId) -> Option<Sound>,
        diagnostics: &Diagnostics,
    ) {
        self.apply(&correction.unheard, sounds, diagnostics);
    }
}

/// The game's sound, for a backend to carry to its device. Without the `audio` feature it is silent.
#[derive(Debug)]
pub struct AudioStream(());

impl AudioStream {
    /// Overwrites `samples` with silence.
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
    }
}
