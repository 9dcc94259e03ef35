//! Carries a simulation's audio commands to the mixer.

use crate::assets::Assets;
use crate::audio::command::AudioCommand;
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

    pub fn play(&mut self, tick: u64, commands: &[AudioCommand], assets: &Assets) {
        if let Some(log) = &mut self.log {
            log.extend(commands.iter().map(|&command| (tick, command)));
        }
        if let Some(mixer) = &mut self.mixer {
            return mixer.apply(commands, &|id| assets.sound(id), assets.diagnostics());
        }
        // A silent run gives the same diagnostics as one with a device.
        for id in commands.iter().filter_map(|command| command.sound()).filter(|&id| assets.sound(id).is_none()) {
            id.report_missing(assets.diagnostics());
        }
    }

    /// Goes on from the sound of a state that was restored.
    pub fn jump_to(&mut self, tick: u64, audio: &Audio, assets: &Assets) {
        if let Some(log) = &mut self.log {
            log.retain(|&(logged, _)| logged <= tick);
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.resync(audio, &|id| assets.sound(id), assets.diagnostics());
        }
    }

    pub fn keep_log(&mut self) {
        self.log = Some(Vec::new());
    }

    pub fn log(&self) -> &[(u64, AudioCommand)] {
        self.log.as_deref().unwrap_or_default()
    }
}
