//! Mixes the game's sound whenever the page asks for more.

use std::cell::RefCell;

use phosphor2d::Result;
use phosphor2d::backend::AudioStream;

use super::page;

/// The device's own rate is unknown until the player's first gesture, so the browser converts from this.
const SAMPLE_RATE: u32 = 48_000;

thread_local! {
    static STREAM: RefCell<Option<AudioStream>> = const { RefCell::new(None) };
    static SAMPLES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

/// Lets the page play the stream that `start` makes, for as long as the run lasts.
pub(super) fn open(start: impl FnOnce(u32) -> AudioStream) -> Result {
    page::open_sound(SAMPLE_RATE)?;
    STREAM.set(Some(start(SAMPLE_RATE)));
    Ok(())
}

/// Returns the next `frames` pairs of samples, which stay in place until the next call.
// SAFETY: the prefix keeps the exported name unique.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn phosphor2d_mix(frames: usize) -> *const f32 {
    SAMPLES.with_borrow_mut(|samples| {
        samples.resize(frames * 2, 0.0);
        STREAM.with_borrow_mut(|stream| stream.iter_mut().for_each(|stream| stream.fill(samples)));
        samples.as_ptr()
    })
}
