//! Online play. A plugin's `link` decides which ticks run with whose input. `driver` gives it its turn, `local_input`
//! packs this machine's input for it, and `rollback` plays the ticks, and takes them back.

mod driver;
pub(crate) mod link;
pub(super) mod local_input;
mod rollback;
pub(super) mod state;
