//! How an effect that has just been started is to play.

use glam::Vec2;

use super::command::{AudioCommand, Bus, FADE_SECONDS, PAN, VOLUME, Voice, limit, limit_pitch};
use super::placing::{SceneSounds, Source};
use crate::ecs::entity::Entity;

/// The settings of an effect that [`Audio::play`](crate::Audio::play) has just started. It plays whether or not they are used.
#[derive(Debug)]
pub struct Playback<'a> {
    pub(super) voice: Voice,
    pub(super) command: &'a mut AudioCommand,
    /// The depth of the scene that has started it.
    pub(super) scene: usize,
    pub(super) scene_sounds: &'a mut SceneSounds,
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

    /// Puts it on a bus, in place of `effects`.
    pub fn bus(self, name: impl Into<Bus>) -> Self {
        if let AudioCommand::Play { bus, .. } = self.command {
            *bus = name.into();
        }
        self
    }

    /// Loops it for as long as this scene lasts. It waits while another scene is on top.
    pub fn looping_in_scene(self) -> Self {
        self.scene_sounds.newest(self.voice, self.scene);
        self.looping()
    }

    /// Puts it at a point of the world. The camera hears it from that side, in place of its pan, and more faintly
    /// from afar. If it loops, it follows the camera, and [belongs to the scene](Self::looping_in_scene).
    pub fn at(self, position: Vec2) -> Self {
        self.scene_sounds.newest(self.voice, self.scene).source = Some(Source::Point(position));
        self
    }

    /// Puts it [at](Self::at) an entity's position. If it loops, it follows the entity, and ends with it.
    pub fn on(self, entity: Entity) -> Self {
        self.scene_sounds.newest(self.voice, self.scene).source = Some(Source::Entity(entity));
        self
    }

    /// Sets the distance from the camera's centre at which a placed sound falls silent. It has its full volume
    /// within a third of that. The default is one and a half widths of the view.
    pub fn range(self, distance: f32) -> Self {
        self.scene_sounds.newest(self.voice, self.scene).range = Some(distance.max(0.0));
        self
    }

    /// The handle by which to stop or adjust it later.
    pub fn voice(self) -> Voice {
        self.voice
    }
}
