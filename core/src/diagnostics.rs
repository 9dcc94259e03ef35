//! Problems that the game survives.

use std::fmt::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many different messages are kept.
const MAX_MESSAGES: usize = 256;

/// The list of things that the engine skipped or worked around, such as a missing texture.
///
/// Each different message is logged and kept once, however often it is reported. The first 256
/// are kept. Clones share one list.
#[derive(Clone, Default)]
pub struct Diagnostics(Arc<Mutex<Messages>>);

#[derive(Default)]
struct Messages {
    kept: Vec<String>,
    /// Reused, so that a report repeated on every frame allocates nothing.
    scratch: String,
}

impl Diagnostics {
    /// Logs `message` as a warning and keeps it, unless it is already there.
    pub fn report(&self, message: impl fmt::Display) {
        let Messages { kept, scratch } = &mut *self.lock();
        if kept.len() > MAX_MESSAGES {
            return;
        }
        scratch.clear();
        if write!(scratch, "{message}").is_err() || kept.contains(scratch) {
            return;
        }
        if kept.len() == MAX_MESSAGES {
            *scratch = format!("more than {MAX_MESSAGES} diagnostics; the rest are not kept");
        }
        log::warn!("{scratch}");
        kept.push(scratch.clone());
    }

    /// The messages so far, oldest first. They depend on the renderer, so gameplay must not act on them.
    pub fn messages(&self) -> Vec<String> {
        self.lock().kept.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Messages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Leaves the messages out: they are not part of the state that holds this handle.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Diagnostics")
    }
}
