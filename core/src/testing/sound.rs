//! What a game sounds like in a test.

use super::Harness;
use crate::audio::AudioStream;
use crate::audio::command::{AudioCommand, SoundId};

const SAMPLE_RATE: u32 = 48_000;

/// Stands in for an audio device, with ticks for its clock.
pub(super) struct Speaker {
    stream: AudioStream,
    tick_rate: u64,
    ticks_mixed: u64,
}

impl Speaker {
    /// Adds the sound of the next tick to `samples`.
    fn mix_tick(&mut self, samples: &mut Vec<f32>) {
        let frames_after = |ticks: u64| ticks * u64::from(SAMPLE_RATE) / self.tick_rate;
        let filled = samples.len();
        let frames = frames_after(self.ticks_mixed + 1) - frames_after(self.ticks_mixed);
        samples.resize(filled + frames as usize * 2, 0.0);
        self.stream.fill(&mut samples[filled..]);
        self.ticks_mixed += 1;
    }
}

/// Sound.
impl Harness {
    /// Every audio command so far, with its tick.
    pub fn audio_commands(&self) -> &[(u64, AudioCommand)] {
        self.engine.sound().log(self.ticks())
    }

    /// The ticks at which a sound or a piece of music was started.
    ///
    /// # Panics
    /// If it is not loaded, so that neither a misspelt name nor a forgotten load passes.
    #[track_caller]
    pub fn played(&self, sound: impl Into<SoundId>) -> Vec<u64> {
        let sound: SoundId = sound.into();
        if self.assets().sound(sound).is_none() {
            self.fail(format_args!("expected the sound {sound:?} to be loaded"));
        }
        let starts = self.audio_commands().iter().filter(|(_, command)| command.sound() == Some(sound));
        starts.map(|&(tick, _)| tick).collect()
    }

    /// Runs `ticks` ticks, and returns what they sound like: interleaved stereo at 48 kHz.
    ///
    /// Mixing starts with the first call, and keeps up with every tick from then on. Of what was started in
    /// earlier ticks, only the music and looping effects are heard, from their beginnings.
    #[track_caller]
    pub fn listen(&mut self, ticks: u64) -> Vec<f32> {
        let mut speaker = self.speaker.take().unwrap_or_else(|| Speaker {
            stream: self.engine.connect_audio(SAMPLE_RATE),
            tick_rate: self.engine.config().tick_rate.into(),
            ticks_mixed: 0,
        });
        let mut samples: Vec<f32> = Vec::new();
        for _ in 0..ticks {
            self.step(1);
            speaker.mix_tick(&mut samples);
        }
        self.speaker = Some(speaker);
        samples
    }

    /// Lets sounds play on through ticks that the test does not listen to.
    pub(super) fn skip_sound(&mut self, ticks: u64) {
        if let Some(speaker) = &mut self.speaker {
            (0..ticks).for_each(|_| speaker.mix_tick(&mut Vec::new()));
        }
    }
}
