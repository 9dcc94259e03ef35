//! Looking into a game: the dump of its state, and the overlay.

pub(crate) mod dump;
pub(crate) mod overlay;
