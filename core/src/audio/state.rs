//! The simulation's side of sound.

use std::ops::RangeInclusive;

use super::command::{AudioCommand, SoundId, Voice};
use super::loops::Loops;

const VOLUME: RangeInclusive<f32> = 0.0..=4.0;
const BUS_VOLUME: RangeInclusive<f32> = 0.0..=1.0;
const PITCH: RangeInclusive<f32> = 0.0625..=16.0;
const PAN: RangeInclusive<f32> = -1.0..=1.0;
const FADE_SECONDS: RangeInclusive<f32> = 0.0..=3600.0;

/// Plays sound effects and music.
///
/// It only notes [`AudioCommand`]s, so a game runs the same with or without a device, and cannot
/// ask whether an effect has ended. Numbers are clamped to their ranges. NaN counts as 0, or as 1
/// for a pitch. Fades run in real time, whatever the game's time scale.
///
/// ```
/// # let mut audio = phosphor2d::Audio::default();
/// audio.play("shoot.wav");
/// audio.play("coin.wav").volume(0.5).pitch(1.2);
/// let engine = audio.play("engine.wav").looping().voice();
/// audio.fade_out(engine, 0.5);
/// audio.fade_to_music("boss.ogg", 2.0);
/// ```
#[derive(Clone, Debug)]
pub struct Audio {
    commands: Vec<AudioCommand>,
    /// As they were before `commands`.
    loops: Loops,
    voices_started: u64,
    music: Option<SoundId>,
    music_volume: f32,
    effects_volume: f32,
}

crate::state_hash!(Audio { voices_started, music, music_volume, effects_volume, .. });

impl Default for Audio {
    fn default() -> Self {
        Self {
            commands: Vec::new(),
            loops: Loops::default(),
            voices_started: 0,
            music: None,
            music_volume: 1.0,
            effects_volume: 1.0,
        }
    }
}

impl Audio {
    /// Plays a sound effect. The result can change how, and gives a handle.
    ///
    /// 64 effects sound at once. One more takes the place of the oldest, and loops are the last to go.
    pub fn play(&mut self, sound: impl Into<SoundId>) -> Playback<'_> {
        let voice = Voice(self.voices_started);
        let sound = sound.into();
        self.voices_started += 1;
        let play = AudioCommand::Play { voice, sound, volume: 1.0, pitch: 1.0, pan: 0.0, looping: false, fade: 0.0 };
        Playback { voice, command: self.commands.push_mut(play) }
    }

    /// Stops an effect.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Lets an effect fall silent over `seconds`, then stops it.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.commands.push(AudioCommand::Stop { voice, fade: limit(seconds, FADE_SECONDS) });
    }

    /// Sets an effect's volume, as [`Playback::volume`] does.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.fade_volume(voice, volume, 0.0);
    }

    /// Moves an effect's volume to `volume` over `seconds`. It plays on, even at 0.
    pub fn fade_volume(&mut self, voice: Voice, volume: f32, seconds: f32) {
        let volume = limit(volume, VOLUME);
        let fade = limit(seconds, FADE_SECONDS);
        self.commands.push(AudioCommand::SetVolume { voice, volume, fade });
    }

    /// Sets an effect's pitch, as [`Playback::pitch`] does.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.commands.push(AudioCommand::SetPitch(voice, limit_pitch(pitch)));
    }

    /// Sets an effect's pan, as [`Playback::pan`] does.
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.commands.push(AudioCommand::SetPan(voice, limit(pan, PAN)));
    }

    /// Stops every effect, and leaves the music.
    pub fn stop_effects(&mut self) {
        self.commands.push(AudioCommand::StopEffects);
    }

    /// Loops `sound` as the music, in place of any other. If it is the music already, nothing changes.
    pub fn play_music(&mut self, sound: impl Into<SoundId>) {
        self.fade_to_music(sound, 0.0);
    }

    /// Like [`play_music`](Self::play_music), but the new music rises and the old falls over `seconds`.
    pub fn fade_to_music(&mut self, sound: impl Into<SoundId>, seconds: f32) {
        let sound: SoundId = sound.into();
        if self.music.replace(sound) != Some(sound) {
            self.commands.push(AudioCommand::PlayMusic { sound, fade: limit(seconds, FADE_SECONDS) });
        }
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.fade_out_music(0.0);
    }

    /// Lets the music fall silent over `seconds`, then stops it.
    pub fn fade_out_music(&mut self, seconds: f32) {
        if self.music.take().is_some() {
            self.commands.push(AudioCommand::StopMusic { fade: limit(seconds, FADE_SECONDS) });
        }
    }

    /// The music that was last asked for, unless it has been told to stop.
    pub fn music(&self) -> Option<SoundId> {
        self.music
    }

    /// The volume of the music. It starts at 1.
    pub fn music_volume(&self) -> f32 {
        self.music_volume
    }

    /// Sets the volume of the music: a factor on the amplitude, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f32) {
        let volume = limit(volume, BUS_VOLUME);
        if std::mem::replace(&mut self.music_volume, volume) != volume {
            self.commands.push(AudioCommand::SetMusicVolume(volume));
        }
    }

    /// The volume of all effects. It starts at 1.
    pub fn effects_volume(&self) -> f32 {
        self.effects_volume
    }

    /// Sets the volume of all effects, playing and to come: a factor on the amplitude, from 0 to 1.
    pub fn set_effects_volume(&mut self, volume: f32) {
        let volume = limit(volume, BUS_VOLUME);
        if std::mem::replace(&mut self.effects_volume, volume) != volume {
            self.commands.push(AudioCommand::SetEffectsVolume(volume));
        }
    }

    /// Forgets the last tick's commands.
    pub(crate) fn begin_tick(&mut self) {
        self.loops.follow(&self.commands);
        self.commands.clear();
    }

    /// The commands that would start the looping effects as they now sound.
    #[cfg(feature = "audio")]
    pub(super) fn loops(&self) -> Vec<AudioCommand> {
        let mut loops = self.loops.clone();
        loops.follow(&self.commands);
        loops.0
    }

    /// This tick's commands, in order.
    pub(crate) fn commands(&self) -> &[AudioCommand] {
        &self.commands
    }
}

/// The settings of an effect that [`Audio::play`] has just started. It plays whether or not they are used.
#[derive(Debug)]
pub struct Playback<'a> {
    voice: Voice,
    command: &'a mut AudioCommand,
}

impl Playback<'_> {
    /// Sets a factor on the amplitude, from 0 to 4. The default is 1, as recorded.
    pub fn volume(self, factor: f32) -> Self {
        if let AudioCommand::Play { volume, .. } = self.command {
            *volume = limit(factor, VOLUME);
        }
        self
    }

    /// Sets a factor on the speed, from 1/16 to 16: 2 is an octave up and half as long. The default is 1.
    pub fn pitch(self, factor: f32) -> Self {
        if let AudioCommand::Play { pitch, .. } = self.command {
            *pitch = limit_pitch(factor);
        }
        self
    }

    /// Places it from -1 (left) to 1 (right), at constant power. The default is 0.
    pub fn pan(self, position: f32) -> Self {
        if let AudioCommand::Play { pan, .. } = self.command {
            *pan = limit(position, PAN);
        }
        self
    }

    /// Repeats it until it is stopped.
    pub fn looping(self) -> Self {
        if let AudioCommand::Play { looping, .. } = self.command {
            *looping = true;
        }
        self
    }

    /// Lets it rise from silence over `seconds`.
    pub fn fade_in(self, seconds: f32) -> Self {
        if let AudioCommand::Play { fade, .. } = self.command {
            *fade = limit(seconds, FADE_SECONDS);
        }
        self
    }

    /// The handle by which to stop or adjust it later.
    pub fn voice(self) -> Voice {
        self.voice
    }
}

fn limit(value: f32, range: RangeInclusive<f32>) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(*range.start(), *range.end()) }
}

fn limit_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { limit(pitch, PITCH) }
}
