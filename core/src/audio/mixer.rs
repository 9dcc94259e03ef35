//! From commands to samples.

use std::convert::Infallible;
use std::fmt;

use kira::backend::{Backend, Renderer};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings};
use rustc_hash::FxHashMap;

use super::command::{AudioCommand, Bus, MAX_EFFECTS, SoundId, Voice};
use super::correction::Correction;
use super::sound::Sound;
use super::state::Audio;
use super::voice::{Controls, Player, Ramp, Remote};
use crate::diagnostics::Diagnostics;

/// The music, and earlier pieces that are still fading.
const MAX_MUSIC: usize = 4;
/// A stopped sound keeps its place in kira until the device has heard it out, so kira gets this many times the room.
const SPARE_ROOM: usize = 4;
const MIN_SAMPLE_RATE: u32 = 1000;
/// How long a bus takes to reach a new volume.
const BUS_SECONDS: f32 = 0.15;
/// How long a sound that should not have played takes to fall silent.
const MISTAKE_SECONDS: f32 = 0.1;

type Sounds<'a> = &'a dyn Fn(SoundId) -> Option<Sound>;

/// Carries out [`AudioCommand`]s.
///
/// It has no thread and no clock: the same calls to it and to its stream give the same samples.
pub(crate) struct Mixer {
    effects: Group,
    music: Group,
    /// The volume of each bus that has been set, and whether it is held.
    buses: FxHashMap<Bus, (f32, bool)>,
    current_music: Option<SoundId>,
    /// The fade of the current music, as long as that could not be started.
    waiting_fade: Option<f32>,
    _manager: AudioManager<Handover>,
}

impl Mixer {
    /// A mixer, and the stream on which it is heard at `sample_rate` frames a second.
    pub fn new(sample_rate: u32) -> (Self, AudioStream) {
        let settings =
            AudioManagerSettings { backend_settings: sample_rate.max(MIN_SAMPLE_RATE), ..Default::default() };
        let Ok(mut manager) = AudioManager::<Handover>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("kira starts its backend");
        let (effects, music) = (Group::new(&mut manager, MAX_EFFECTS), Group::new(&mut manager, MAX_MUSIC));
        let buses = FxHashMap::default();
        let mixer = Self { effects, music, buses, current_music: None, waiting_fade: None, _manager: manager };
        (mixer, AudioStream(renderer))
    }

    /// Carries out one tick's commands. Call it on every tick, even with none.
    pub fn apply(&mut self, commands: &[AudioCommand], sounds: Sounds, diagnostics: &Diagnostics) {
        self.effects.forget_ended(diagnostics);
        self.music.forget_ended(diagnostics);
        for command in commands {
            match *command {
                AudioCommand::Play { voice, sound, volume, pitch, pan, looping, fade, bus, nearness } => {
                    let controls =
                        Controls { nearness, ..Controls::new(volume, self.effects.volume, pitch, pan, fade) };
                    let start = Start { sound, voice: Some(voice), looping, bus };
                    self.effects.start(start, self.on_bus(bus, controls), sounds, diagnostics);
                }
                AudioCommand::Stop { voice, fade } => self.effects.adjust(voice, |controls| controls.stop(fade)),
                AudioCommand::SetVolume { voice, volume, fade } => {
                    self.effects.adjust(voice, |controls| controls.volume.move_to(volume, fade));
                }
                AudioCommand::SetPitch(voice, pitch) => self.effects.adjust(voice, |controls| controls.pitch = pitch),
                AudioCommand::SetPan(voice, pan) => self.effects.adjust(voice, |controls| controls.pan = pan),
                AudioCommand::StopEffects => self.effects.stop_all(0.0),
                AudioCommand::PlayMusic { sound, fade } => self.change_music(Some(sound), fade),
                AudioCommand::StopMusic { fade } => self.change_music(None, fade),
                AudioCommand::SetMusicVolume(volume) => self.music.set_volume(volume),
                AudioCommand::SetEffectsVolume(volume) => self.effects.set_volume(volume),
                AudioCommand::Place { voice, nearness, pan } => self.effects.adjust(voice, |controls| {
                    controls.nearness = nearness;
                    controls.pan = pan;
                }),
                AudioCommand::Hold(voice, held) => self.effects.adjust(voice, |controls| controls.held = held),
                AudioCommand::SetBus { bus, volume, held } => self.set_bus(bus, volume, held),
            }
        }
        // The game will not ask twice, so music that is not loaded yet is tried again.
        if let (Some(sound), Some(fade)) = (self.current_music, self.waiting_fade) {
            let controls = Controls::new(1.0, self.music.volume, 1.0, 0.0, fade);
            let start = Start { sound, voice: None, looping: true, bus: Bus::MUSIC };
            if self.music.start(start, self.on_bus(Bus::MUSIC, controls), sounds, diagnostics) {
                self.waiting_fade = None;
            }
        }
        self.effects.send();
        self.music.send();
    }

    /// Takes the volumes, the music and the looping effects from `audio`, and stops all other effects. What is
    /// right already plays on.
    pub fn resync(&mut self, audio: &Audio, sounds: Sounds, diagnostics: &Diagnostics) {
        self.settle(audio, |_| false, sounds, diagnostics);
    }

    /// Goes on after a rollback, which has ended in `audio`.
    pub fn correct(&mut self, correction: &Correction, audio: &Audio, sounds: Sounds, diagnostics: &Diagnostics) {
        for Playing { start, remote, .. } in &mut self.effects.playing {
            if let Some(&(_, right)) = correction.voices.iter().find(|&&(heard, _)| start.voice == Some(heard)) {
                start.voice = right;
                if right.is_none() {
                    remote.lock().stop(MISTAKE_SECONDS);
                }
            }
        }
        self.apply(&correction.unheard, sounds, diagnostics);
        if correction.needs_settling {
            let ends_by_itself = |playing: &Playing| !playing.start.looping || playing.remote.lock().stopping;
            self.settle(audio, ends_by_itself, sounds, diagnostics);
        }
    }

    /// As [`resync`](Self::resync), but the effects that it `spares` play on.
    fn settle(&mut self, audio: &Audio, spares: fn(&Playing) -> bool, sounds: Sounds, diagnostics: &Diagnostics) {
        let mut loops = audio.loops();
        // A restored game gives the same handles out again, so a stopped effect must not keep its own.
        self.effects.playing.retain_mut(|playing| {
            if spares(playing) {
                playing.start.voice.take_if(|&mut voice| loops.iter().any(|start| start.starts(voice)));
                return true;
            }
            let wanted = loops.iter().position(|&start| playing.carry_on_as(start));
            match wanted {
                Some(index) => _ = loops.remove(index),
                None => playing.remote.lock().stop(0.0),
            }
            wanted.is_some()
        });
        self.effects.set_volume(audio.effects_volume());
        self.music.set_volume(audio.music_volume());
        if self.current_music != audio.music() {
            self.change_music(audio.music(), 0.0);
        }
        let (buses, holds) = audio.settings();
        std::mem::take(&mut self.buses).into_keys().for_each(|bus| self.set_bus(bus, 1.0, false));
        self.apply(&[buses, loops, holds].concat(), sounds, diagnostics);
    }

    fn set_bus(&mut self, bus: Bus, volume: f32, held: bool) {
        self.buses.insert(bus, (volume, held));
        for playing in self.effects.playing.iter().chain(&self.music.playing).filter(|playing| playing.start.bus == bus)
        {
            let mut controls = playing.remote.lock();
            controls.bus_volume.move_to(volume, BUS_SECONDS);
            controls.bus_held = held;
        }
    }

    fn on_bus(&self, bus: Bus, controls: Controls) -> Controls {
        let (volume, bus_held) = self.buses.get(&bus).copied().unwrap_or((1.0, false));
        Controls { bus_volume: Ramp::at(volume), bus_held, ..controls }
    }

    fn change_music(&mut self, sound: Option<SoundId>, fade: f32) {
        self.music.stop_all(fade);
        self.current_music = sound;
        self.waiting_fade = Some(fade);
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer").field("music", &self.current_music).finish_non_exhaustive()
    }
}

/// Sounds that share a volume and a limit on their number.
struct Group {
    track: TrackHandle,
    limit: usize,
    volume: f32,
    /// Oldest first.
    playing: Vec<Playing>,
}

/// What never changes about a playing sound.
#[derive(Clone, Copy, PartialEq)]
struct Start {
    sound: SoundId,
    voice: Option<Voice>,
    looping: bool,
    bus: Bus,
}

struct Playing {
    start: Start,
    remote: Remote,
    /// Until kira has it. One that gives way within its own tick never takes any of kira's room.
    unsent: Option<Player>,
}

impl Playing {
    /// If this is the loop that `start` would start, takes its settings and returns true.
    fn carry_on_as(&self, start: AudioCommand) -> bool {
        let AudioCommand::Play { voice, sound, volume, pitch, pan, bus, nearness, .. } = start else { return false };
        let mut controls = self.remote.lock();
        let same = self.start == Start { sound, voice: Some(voice), looping: true, bus } && !controls.stopping;
        if same {
            controls.volume.move_to(volume, 0.0);
            controls.pitch = pitch;
            controls.pan = pan;
            controls.nearness = nearness;
            controls.held = false;
        }
        same
    }
}

impl Group {
    fn new(manager: &mut AudioManager<Handover>, limit: usize) -> Self {
        let builder = TrackBuilder::new().sound_capacity(limit * SPARE_ROOM);
        let track = manager.add_sub_track(builder).expect("kira has room for two tracks");
        Self { track, limit, volume: 1.0, playing: Vec::new() }
    }

    /// Returns whether the sound started.
    fn start(&mut self, start: Start, controls: Controls, sounds: Sounds, diagnostics: &Diagnostics) -> bool {
        let Start { sound, looping, .. } = start;
        let Some(data) = sounds(sound) else {
            sound.report_missing(diagnostics);
            return false;
        };
        let player = Player::new(&data, looping, controls)
            .inspect_err(|error| diagnostics.report(format_args!("cannot play {sound:?}: {error}")));
        let Ok(player) = player else { return false };
        self.playing.push(Playing { start, remote: player.remote.clone(), unsent: Some(player) });
        if self.playing.len() > self.limit {
            let least_missed = |playing: &Playing| !playing.start.looping || playing.remote.lock().stopping;
            let index = self.playing.iter().position(least_missed).unwrap_or(0);
            self.playing.remove(index).remote.lock().stop(0.0);
        }
        true
    }

    /// Hands kira what has started. If the device has left it no room, a loop waits for the next tick, and any other
    /// sound is dropped. That depends on the device's timing, so it is no diagnostic.
    fn send(&mut self) {
        self.playing.retain_mut(|playing| {
            let has_room = |_: &mut Player| self.track.num_sounds() < self.track.sound_capacity();
            match playing.unsent.take_if(has_room) {
                Some(player) => self.track.play(player).is_ok(),
                None => playing.unsent.is_none() || (playing.start.looping && !playing.remote.lock().stopping),
            }
        });
    }

    fn adjust(&self, voice: Voice, change: impl FnOnce(&mut Controls)) {
        if let Some(playing) = self.playing.iter().find(|playing| playing.start.voice == Some(voice)) {
            change(&mut playing.remote.lock());
        }
    }

    fn stop_all(&self, fade: f32) {
        for playing in &self.playing {
            playing.remote.lock().stop(fade);
        }
    }

    fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
        for playing in &self.playing {
            playing.remote.lock().group_volume = volume;
        }
    }

    fn forget_ended(&mut self, diagnostics: &Diagnostics) {
        self.playing.retain(|playing| {
            let mut controls = playing.remote.lock();
            if let Some(error) = controls.error.take() {
                diagnostics.report(format_args!("{:?} stopped early: {error}", playing.start.sound));
            }
            !controls.ended
        });
    }
}

/// A kira backend that only hands the renderer over.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _block_frames: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The game's sound, for a backend to carry to its device. It can be sent to the device's thread.
pub struct AudioStream(Renderer);

impl AudioStream {
    /// Overwrites `samples` with the next stretch of sound: left and right in turn, from -1 to 1.
    ///
    /// It never waits for the game. The last sample of an odd number is 0.
    pub fn fill(&mut self, samples: &mut [f32]) {
        let (frames, odd) = samples.split_at_mut(samples.len() / 2 * 2);
        odd.fill(0.0);
        self.0.on_start_processing();
        self.0.process(frames, 2);
    }
}

impl fmt::Debug for AudioStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AudioStream")
    }
}
