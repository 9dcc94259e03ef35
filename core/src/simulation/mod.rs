//! One tick: its phases, the stack of scenes and the state hash.

pub(crate) mod hash;
pub(crate) mod plugin;
pub(crate) mod scene_state;
pub(crate) mod state;
