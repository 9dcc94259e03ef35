//! The simulation's side of sound.

use super::buses::Buses;
use super::command::{AudioCommand, BUS_VOLUME, Bus, FADE_SECONDS, PAN, SoundId, VOLUME, Voice, limit, limit_pitch};
use super::loops::Loops;
use super::placing::SceneSounds;
use super::playback::Playback;
use crate::ecs::world::World;
use crate::view::camera::Camera;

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
    buses: Buses,
    scene_sounds: SceneSounds,
    /// The depth in the stack of the scene whose code is running.
    pub(crate) scene: usize,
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
            buses: Buses::default(),
            scene_sounds: SceneSounds::default(),
            scene: 0,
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
        let play = AudioCommand::Play {
            voice,
            sound,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            looping: false,
            fade: 0.0,
            bus: Bus::EFFECTS,
            nearness: 1.0,
        };
        Playback {
            voice,
            command: self.commands.push_mut(play),
            scene: self.scene,
            scene_sounds: &mut self.scene_sounds,
        }
    }

    /// Stops an effect.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, 0.0);
    }

    /// Lets an effect fall silent over `seconds`, then stops it.
    pub fn fade_out(&mut self, voice: Voice, seconds: f32) {
        self.scene_sounds.forget(voice);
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
        self.scene_sounds.clear();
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

    /// The volume of a bus. It starts at 1.
    pub fn bus_volume(&self, bus: impl Into<Bus>) -> f32 {
        self.buses.volume(bus.into())
    }

    /// Sets the volume of the sounds on a bus, from 0 to 1. That of all effects, or of the music, applies too.
    pub fn set_bus_volume(&mut self, bus: impl Into<Bus>, volume: f32) {
        self.change_bus(bus.into(), |buses, bus, _| buses.set_volume(bus, limit(volume, BUS_VOLUME)));
    }

    /// Turns a bus down by a factor from 0 to 1, until this scene ends or ducks it by 1.
    ///
    /// ```
    /// # fn pause_menu_init(cx: &mut phosphor2d::Context) {
    /// cx.audio.duck("music", 0.3);
    /// cx.audio.hold("effects", true);
    /// # }
    /// ```
    pub fn duck(&mut self, bus: impl Into<Bus>, factor: f32) {
        self.change_bus(bus.into(), |buses, bus, scene| buses.dip(scene, bus).factor = limit(factor, BUS_VOLUME));
    }

    /// Makes the sounds of a bus wait where they are, new ones too, until this scene ends or lets them go on.
    pub fn hold(&mut self, bus: impl Into<Bus>, held: bool) {
        self.change_bus(bus.into(), |buses, bus, scene| buses.dip(scene, bus).holds = held);
    }

    fn change_bus(&mut self, bus: Bus, change: impl FnOnce(&mut Buses, Bus, usize)) {
        let before = self.buses.command(bus);
        change(&mut self.buses, bus, self.scene);
        self.commands.extend(Some(self.buses.command(bus)).filter(|after| *after != before));
    }

    /// Brings the placed sounds of the scene at this depth up to date.
    pub(crate) fn place<'a>(&mut self, scene: usize, world: &World, cameras: impl Iterator<Item = &'a Camera> + Clone) {
        if !self.scene_sounds.is_empty() {
            self.scene_sounds.place(scene, world, cameras.map(Camera::view), &mut self.commands);
        }
    }

    /// Holds a scene's loops while another is on top, or lets them go on.
    pub(crate) fn cover_scene(&mut self, scene: usize, covered: bool) {
        self.scene_sounds.hold(scene, covered, &mut self.commands);
    }

    /// Stops a scene's loops, and lets go of the buses that it has ducked or held.
    pub(crate) fn end_scene(&mut self, scene: usize) {
        self.scene_sounds.end_scene(scene, &mut self.commands);
        self.commands.extend(self.buses.end_scene(scene));
    }

    /// The commands that would set the buses, and hold the loops that wait.
    #[cfg(feature = "audio")]
    pub(super) fn settings(&self) -> (Vec<AudioCommand>, Vec<AudioCommand>) {
        (self.buses.commands().collect(), self.scene_sounds.holds().collect())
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
