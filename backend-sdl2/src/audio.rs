//! Carries the game's samples to SDL's audio device.

use phosphor2d::backend::AudioStream;
use phosphor2d::{Error, Result};
use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// In hertz. SDL converts the rate, format and channels for a device that wants others.
const SAMPLE_RATE: i32 = 48_000;
/// About 11 ms, which is less than a tick.
const BUFFER_FRAMES: u16 = 512;

/// The open device. Sound stops when it is dropped.
pub(crate) struct Speaker {
    _device: AudioDevice<Feed>,
}

struct Feed(AudioStream);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples);
    }
}

/// Opens the default device and plays the stream that `start` makes for its sample rate.
pub(crate) fn open(sdl: &Sdl, start: impl FnOnce(u32) -> AudioStream) -> Result<Speaker> {
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Quiet::new();
    let wanted = AudioSpecDesired { freq: Some(SAMPLE_RATE), channels: Some(2), samples: Some(BUFFER_FRAMES) };
    let device = sdl
        .audio()
        .and_then(|audio| audio.open_playback(None, &wanted, |spec| Feed(start(spec.freq.unsigned_abs()))))
        .map_err(Error::new)?;
    device.resume();
    Ok(Speaker { _device: device })
}

/// With no sound card, ALSA prints a screen of complaints on top of the error that it returns.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod alsa {
    use std::ffi::{c_char, c_int, c_void};

    use sdl2::sys::{SDL_LoadFunction, SDL_LoadObject, SDL_UnloadObject};

    /// `snd_local_error_handler_t`. The last argument is a `va_list`, which is passed as a pointer.
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
    type SetHandler = unsafe extern "C" fn(Option<Handler>) -> Option<Handler>;

    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

    /// Silences ALSA on this thread until it is dropped.
    pub struct Quiet {
        library: *mut c_void,
        set_handler: SetHandler,
        previous: Option<Handler>,
    }

    impl Quiet {
        /// The library is looked up at run time, as SDL does, so that a game starts without it.
        pub fn new() -> Option<Self> {
            // SAFETY: the names are C strings, both results are checked for null, and `SetHandler` is
            // the function's type in `alsa/error.h`.
            unsafe {
                let library = SDL_LoadObject(c"libasound.so.2".as_ptr());
                if library.is_null() {
                    return None;
                }
                let function = SDL_LoadFunction(library, c"snd_lib_error_set_local".as_ptr());
                if function.is_null() {
                    SDL_UnloadObject(library);
                    return None;
                }
                let set_handler = std::mem::transmute::<*mut c_void, SetHandler>(function);
                Some(Self { library, set_handler, previous: set_handler(Some(ignore)) })
            }
        }
    }

    impl Drop for Quiet {
        fn drop(&mut self) {
            // SAFETY: the library is still loaded for the call, and nothing of it is used afterwards.
            unsafe {
                (self.set_handler)(self.previous);
                SDL_UnloadObject(self.library);
            }
        }
    }
}
