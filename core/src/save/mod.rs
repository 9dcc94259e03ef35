//! Small game data that outlives a run.

pub(crate) mod access;
pub(crate) mod data;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod folder;
pub(crate) mod format;
pub(crate) mod ledger;
#[cfg(feature = "serde")]
mod lenient;
pub(crate) mod name;
#[cfg(feature = "serde")]
mod packing;
pub(crate) mod store;
pub(crate) mod value;

#[cfg(test)]
mod tests;
