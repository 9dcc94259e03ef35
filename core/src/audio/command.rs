//! What a game asks of the mixer.

use crate::diagnostics::Diagnostics;
use crate::name::named_id;

/// The most effects that sound at once.
pub(super) const MAX_EFFECTS: usize = 64;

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
}

impl AudioCommand {
    /// The effect or music that this command starts, if it starts one.
    pub fn sound(&self) -> Option<SoundId> {
        match *self {
            Self::Play { sound, .. } | Self::PlayMusic { sound, .. } => Some(sound),
            _ => None,
        }
    }
}
