//! Sound: what a game asks for, as data, and the mixer that turns it into samples.

mod buses;
pub(crate) mod command;
pub(crate) mod correction;
mod loops;
mod placing;
pub(crate) mod playback;
pub(crate) mod state;

#[cfg(feature = "audio")]
mod files;
#[cfg(feature = "audio")]
mod mixer;
#[cfg(not(feature = "audio"))]
mod silent;
#[cfg(feature = "audio")]
mod sound;
#[cfg(feature = "audio")]
mod voice;

#[cfg(test)]
mod tests;

#[cfg(feature = "audio")]
pub use mixer::AudioStream;
#[cfg(not(feature = "audio"))]
pub use silent::AudioStream;
#[cfg(not(feature = "audio"))]
pub(crate) use silent::{Mixer, Sound};
#[cfg(feature = "audio")]
pub(crate) use {mixer::Mixer, sound::Sound};
