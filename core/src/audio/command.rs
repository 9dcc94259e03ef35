//! What a game asks of the mixer.

use std::ops::RangeInclusive;

use crate::diagnostics::Diagnostics;
use crate::name::named_id;

/// The most effects that sound at once.
pub(super) const MAX_EFFECTS: usize = 64;

pub(super) const VOLUME: RangeInclusive<f32> = 0.0..=4.0;
pub(super) const BUS_VOLUME: RangeInclusive<f32> = 0.0..=1.0;
const PITCH: RangeInclusive<f32> = 0.0625..=16.0;
pub(super) const PAN: RangeInclusive<f32> = -1.0..=1.0;
pub(super) const FADE_SECONDS: RangeInclusive<f32> = 0.0..=3600.0;

pub(super) fn limit(value: f32, range: RangeInclusive<f32>) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(*range.start(), *range.end()) }
}

pub(super) fn limit_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { limit(pitch, PITCH) }
}

named_id! {
    /// Names a group of sounds that are turned down or held together. A bus needs no loading: any name is one.
    Bus
}

impl Bus {
    /// `effects`, which a sound effect is on unless it names another.
    pub const EFFECTS: Self = Self::new("effects");
    /// `music`.
    pub const MUSIC: Self = Self::new("music");
}

named_id! {
    /// Names a sound effect or a piece of music.
    SoundId
}

impl SoundId {
    pub(crate) fn report_missing(self, diagnostics: &Diagnostics) {
        diagnostics.report(format_args!("the sound {self:?} is not loaded, so it is not played"));
    }
}

/// One playing of a sound effect, by which it can be stopped or adjusted.
///
/// It is the same in every run of a game. Using it after the sound has ended does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(pub(super) u64);

crate::state_hash!(Voice(number));

/// One request made through [`Audio`](crate::Audio). Its numbers are finite and within their ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AudioCommand {
    /// Starts a sound effect.
    #[non_exhaustive]
    Play {
        /// What later commands call this playing.
        voice: Voice,
        /// What to play.
        sound: SoundId,
        /// A factor on the amplitude, from 0 to 4.
        volume: f32,
        /// A factor on the speed, from 1/16 to 16.
        pitch: f32,
        /// From -1 (left) to 1 (right).
        pan: f32,
        /// Whether it repeats until it is stopped.
        looping: bool,
        /// Seconds to rise from silence.
        fade: f32,
        /// The bus that it is on.
        bus: Bus,
        /// A further factor on the amplitude, from 0 to 1, for its distance from the camera.
        nearness: f32,
    },
    /// Stops a sound effect.
    #[non_exhaustive]
    Stop {
        /// Which one.
        voice: Voice,
        /// Seconds to fall silent.
        fade: f32,
    },
    /// Changes a sound effect's volume.
    #[non_exhaustive]
    SetVolume {
        /// Which one.
        voice: Voice,
        /// A factor on the amplitude, from 0 to 4.
        volume: f32,
        /// Seconds to get there.
        fade: f32,
    },
    /// Changes a sound effect's pitch.
    SetPitch(Voice, f32),
    /// Moves a sound effect between the speakers.
    SetPan(Voice, f32),
    /// Stops every sound effect.
    StopEffects,
    /// Starts looping music in place of any other.
    #[non_exhaustive]
    PlayMusic {
        /// What to play.
        sound: SoundId,
        /// Seconds in which it rises and the old music falls.
        fade: f32,
    },
    /// Stops the music.
    #[non_exhaustive]
    StopMusic {
        /// Seconds to fall silent.
        fade: f32,
    },
    /// Sets the volume of the music, from 0 to 1.
    SetMusicVolume(f32),
    /// Sets the volume of all sound effects, from 0 to 1.
    SetEffectsVolume(f32),
    /// Follows a sound effect that has moved, or that the camera has.
    #[non_exhaustive]
    Place {
        /// Which one.
        voice: Voice,
        /// A factor on the amplitude, from 0 to 1.
        nearness: f32,
        /// From -1 (left) to 1 (right).
        pan: f32,
    },
    /// Makes a sound effect wait where it is, or lets it go on.
    Hold(Voice, bool),
    /// Changes a bus.
    #[non_exhaustive]
    SetBus {
        /// Which one.
        bus: Bus,
        /// A factor on the amplitude, from 0 to 1: its own volume, times what ducks it.
        volume: f32,
        /// Whether its sounds wait where they are.
        held: bool,
    },
}

impl AudioCommand {
    /// The effect or music that this command starts, if it starts one.
    pub fn sound(&self) -> Option<SoundId> {
        match *self {
            Self::Play { sound, .. } | Self::PlayMusic { sound, .. } => Some(sound),
            _ => None,
        }
    }

    /// The effect that this command stops or changes, if it is about one.
    pub(super) fn adjusted(&self) -> Option<Voice> {
        match *self {
            Self::Stop { voice, .. } | Self::SetVolume { voice, .. } | Self::Place { voice, .. } => Some(voice),
            Self::SetPitch(voice, _) | Self::SetPan(voice, _) | Self::Hold(voice, _) => Some(voice),
            _ => None,
        }
    }

    pub(super) fn starts(&self, wanted: Voice) -> bool {
        matches!(*self, Self::Play { voice, .. } if voice == wanted)
    }
}
