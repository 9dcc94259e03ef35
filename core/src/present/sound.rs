//! Carries a simulation's audio commands to the mixer.

use crate::assets::Assets;
use crate::audio::command::AudioCommand;
use crate::audio::correction::Correction;
use crate::audio::state::Audio;
use crate::audio::{AudioStream, Mixer};

#[derive(Default)]
pub(crate) struct SoundOutput {
    mixer: Option<Mixer>,
    /// Every command with its tick, if a test has asked for them.
    log: Option<Vec<(u64, AudioCommand)>>,
}

impl SoundOutput {
    /// Starts mixing after `tick`.
    pub fn connect(&mut self, sample_rate: u32, tick: u64, audio: &Audio, assets: &Assets) -> AudioStream {
        let (mut mixer, stream) = Mixer::new(sample_rate);
        if tick == 0 {
            // A device opens after the first `init`, whose sounds must still be heard.
            mixer.apply(audio.commands(), &|id| assets.sound(id), assets.diagnostics());
        } else {
            mixer.resync(audio, &|id| assets.sound(id), assets.diagnostics());
        }
        self.mixer = Some(mixer);
        stream
    }

    pub fn disconnect(&mut self) {
        self.mixer = None;
    }

    /// Logs the commands of a tick that has not run before.
    pub fn note(&mut self, tick: u64, commands: &[AudioCommand]) {
        if let Some(log) = &mut self.log {
            log.extend(commands.iter().map(|&command| (tick, command)));
        }
    }

    /// Forgets the commands of a line of play that has been left.
    pub fn forget_after(&mut self, tick: u64) {
        if let Some(log) = &mut self.log {
            log.truncate(log.partition_point(|&(logged, _)| logged <= tick));
        }
    }

    pub fn play(&mut self, commands: &[AudioCommand], assets: &Assets) {
        if let Some(mixer) = &mut self.mixer {
            return mixer.apply(commands, &|id| assets.sound(id), assets.diagnostics());
        }
        // A silent run gives the same diagnostics as one with a device.
        for id in commands.iter().filter_map(|command| command.sound()).filter(|&id| assets.sound(id).is_none()) {
            id.report_missing(assets.diagnostics());
        }
    }

    /// Goes on after ticks of a match, which have put the `right` commands in place of those `heard` since `start`.
    pub fn correct(
        &mut self,
        start: u64,
        heard: &[(u64, AudioCommand)],
        right: &[(u64, AudioCommand)],
        audio: &Audio,
        assets: &Assets,
    ) {
        self.forget_after(start);
        self.log.iter_mut().for_each(|log| log.extend_from_slice(right));
        let correction = Correction::new(heard, right);
        match &mut self.mixer {
            Some(mixer) => mixer.correct(&correction, audio, &|id| assets.sound(id), assets.diagnostics()),
            None => self.play(&correction.unheard, assets),
        }
    }

    /// Ends the sound of one run, and begins that of another, whose `init` has left `audio`.
    pub fn restart(&mut self, audio: &Audio, assets: &Assets) {
        self.log.iter_mut().for_each(Vec::clear);
        self.jump_to(&Audio::default(), assets);
        self.note(0, audio.commands());
        self.play(audio.commands(), assets);
    }

    /// Goes on from the sound of a state that was restored.
    pub fn jump_to(&mut self, audio: &Audio, assets: &Assets) {
        if let Some(mixer) = &mut self.mixer {
            mixer.resync(audio, &|id| assets.sound(id), assets.diagnostics());
        }
    }

    pub fn keep_log(&mut self) {
        self.log = Some(Vec::new());
    }

    /// Up to `tick`.
    pub fn log(&self, tick: u64) -> &[(u64, AudioCommand)] {
        let log = self.log.as_deref().unwrap_or_default();
        &log[..log.partition_point(|&(logged, _)| logged <= tick)]
    }
}
