//! What a save may be called.

use crate::error::{Error, Result};

pub(super) const MAX_NAME_LENGTH: usize = 64;

/// Accepts only names that mean one file of their own, inside the folder, on every platform.
///
/// Capitals are refused because some file systems would take `Slot` and `slot` for one file.
pub(crate) fn check_name(name: &str) -> Result {
    let plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
    if !plain || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
        return Err(Error::new(format!(
            "{name:?} cannot name a save; use 1 to {MAX_NAME_LENGTH} of the characters a-z, 0-9, - and _"
        )));
    }
    if is_device(name) {
        return Err(Error::new(format!(
            "{name:?} cannot name a save, since it is a device on Windows; choose another"
        )));
    }
    Ok(())
}

/// Whether Windows reserves this lower-case name, as it does in every folder and with any extension.
pub(super) fn is_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    matches!(name, "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|port| port.parse().is_ok_and(|digit: char| digit.is_numeric()))
}
