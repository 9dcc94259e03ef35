//! State that cannot be cloned.

use std::any::type_name;
use std::cell::Cell;
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::error::{Error, Result, name_of, short_name};

#[derive(Clone, Copy)]
enum Cloning {
    ByTheGame,
    ForSnapshot { refused: Option<&'static str> },
}

thread_local! {
    /// `Clone` cannot fail, so a refusal comes back this way. It is set only inside `try_clone`.
    static CLONING: Cell<Cloning> = const { Cell::new(Cloning::ByTheGame) };
}

/// Admits a value that is not `Clone` or `Debug` into a scene, a component or a resource.
///
/// While one exists, taking a snapshot, and so rewinding, gives an error that names its type.
/// Replays still work.
///
/// # Panics
/// If the game itself clones it.
pub struct NoRewind<T>(Option<T>);

impl<T> NoRewind<T> {
    /// Wraps `value`.
    pub fn new(value: T) -> Self {
        Self(Some(value))
    }
}

/// Clones `state`, unless there is a [`NoRewind`] anywhere in it.
pub(crate) fn try_clone<T: Clone>(state: &T) -> Result<T> {
    let outer: Cloning = CLONING.replace(Cloning::ForSnapshot { refused: None });
    let copy: T = state.clone();
    match CLONING.replace(outer) {
        Cloning::ForSnapshot { refused: Some(name) } => {
            Err(Error::new(format!("the game cannot be rewound while it holds a `NoRewind<{}>`", short_name(name))))
        }
        _ => Ok(copy),
    }
}

impl<T> Clone for NoRewind<T> {
    fn clone(&self) -> Self {
        assert!(matches!(CLONING.get(), Cloning::ForSnapshot { .. }), "a `{}` cannot be cloned", name_of::<Self>());
        CLONING.set(Cloning::ForSnapshot { refused: Some(type_name::<T>()) });
        Self(None)
    }
}

impl<T> Deref for NoRewind<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("an empty clone is dropped with the refused snapshot")
    }
}

impl<T> DerefMut for NoRewind<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("an empty clone is dropped with the refused snapshot")
    }
}

impl<T> fmt::Debug for NoRewind<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&name_of::<Self>())
    }
}
