//! Ids that are made from names.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::hash::{StateHash, StateHasher};
use crate::math::mix;
use crate::paths::{is_slash, write_normal};

const TAIL_BYTES: usize = 16;
/// A longer name is not taken for a path.
const MAX_PATH_BYTES: usize = 1024;
const ELLIPSIS: &[u8] = "…".as_bytes();

/// A name of any length in a small `Copy` value that needs no registry: its hash, which gives it
/// identity, and its last few bytes, for messages.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub hash: u64,
    tail: [u8; TAIL_BYTES],
}

impl Name {
    /// All the spellings of a file's path give one name.
    pub const fn new(name: &str) -> Self {
        let bytes = name.as_bytes();
        if !may_be_respelt(bytes) {
            return Self::exactly(bytes);
        }
        let mut normal = [0; MAX_PATH_BYTES];
        let length = write_normal(bytes, &mut normal);
        Self::exactly(normal.split_at(length).0)
    }

    /// Whether they end alike but for the case of their letters.
    pub fn differs_by_case(&self, other: &Self) -> bool {
        self.tail != other.tail && self.tail.eq_ignore_ascii_case(&other.tail)
    }

    const fn exactly(bytes: &[u8]) -> Self {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut index = 0;
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        let cut = bytes.len().saturating_sub(TAIL_BYTES);
        let mut tail = [0; TAIL_BYTES];
        index = 0;
        while cut + index < bytes.len() {
            tail[index] = if cut > 0 && index < ELLIPSIS.len() { ELLIPSIS[index] } else { bytes[cut + index] };
            index += 1;
        }
        Self { hash: mix(hash), tail }
    }
}

/// A name that ends in a slash is no file's, so `key_/` and `key_\` stay two.
const fn may_be_respelt(name: &[u8]) -> bool {
    let mut is_odd = false;
    let mut index = 0;
    while index < name.len() {
        is_odd |= name[index] == b'\\' || (name[index] == b'/' && index > 0 && matches!(name[index - 1], b'/' | b'.'));
        index += 1;
    }
    is_odd && name.len() <= MAX_PATH_BYTES && !is_slash(name[name.len() - 1])
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl StateHash for Name {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.hash);
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for chunk in self.tail.utf8_chunks() {
            f.write_str(chunk.valid().trim_end_matches('\0'))?;
        }
        f.write_str("\"")?;
        // Two names can end alike, and their messages must not merge.
        if self.tail.starts_with(ELLIPSIS) { write!(f, "#{:04x}", self.hash as u16) } else { Ok(()) }
    }
}

/// Defines a public id type around a [`Name`].
macro_rules! named_id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        ///
        /// It is made from a name, such as the path that an asset was loaded from, so a string can stand in
        /// for it, and it can be made before what it names is there.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $id(pub(crate) $crate::name::Name);

        impl $id {
            /// The id for `name`.
            pub const fn new(name: &str) -> Self {
                Self($crate::name::Name::new(name))
            }
        }

        impl From<&str> for $id {
            fn from(name: &str) -> Self {
                Self::new(name)
            }
        }

        impl From<&String> for $id {
            fn from(name: &String) -> Self {
                Self::new(name)
            }
        }

        impl PartialEq<&str> for $id {
            fn eq(&self, name: &&str) -> bool {
                *self == Self::new(name)
            }
        }

        /// Shows the name in quotes, or its end and a checksum if it is longer than 16 bytes.
        impl std::fmt::Debug for $id {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        $crate::state_hash!($id(name));
    };
}
pub(crate) use named_id;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_that_end_alike_are_shown_differently() {
        let [red, blue, short] = ["red/enemies/walking.png", "blue/enemies/walking.png", "ship.png"]
            .map(|name| format!("{:?}", Name::new(name)));
        assert!(red.starts_with("\"…s/walking.png\"") && red != blue, "{red} {blue}");
        assert_eq!(short, "\"ship.png\"");
    }
}
