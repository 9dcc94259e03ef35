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
/// If the game itself clones it, as [`World::each`](crate::World::each) does with what it lends mutably.
pub struct NoRewind<T>(Option<T>);

impl<T> NoRewind<T> {
    /// Wraps `value`.
    pub fn new(value: T) -> Self {
        Self(Some(value))
    }
}

/// Clones `state`, unless there is a [`NoRewind`] anywhere in it.
pub(crate) fn try_clone<T: Clone>(state: &T) -> Result<T> {
    /// Ends the snapshot even if a `clone` panics.
    struct Restore(Cloning);
    impl Drop for Restore {
        fn drop(&mut self) {
            CLONING.set(self.0);
        }
    }
    let _restore = Restore(CLONING.replace(Cloning::ForSnapshot { refused: None }));
    let copy = state.clone();
    match CLONING.get() {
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

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;
    use crate::World;

    struct Socket;

    #[test]
    fn a_snapshot_is_refused_by_name_only_while_the_value_exists() {
        let mut world = World::new();
        let holder = world.spawn((NoRewind::new(Socket),));
        assert!(try_clone(&world).unwrap_err().to_string().contains("NoRewind<Socket>"));
        world.despawn(holder);
        assert!(try_clone(&world).is_ok());
    }

    #[test]
    fn a_snapshot_that_panics_does_not_allow_later_clones() {
        struct Bomb;
        impl Clone for Bomb {
            fn clone(&self) -> Self {
                panic!("no");
            }
        }
        assert!(catch_unwind(|| try_clone(&Bomb).is_ok()).is_err());
        assert!(catch_unwind(|| NoRewind::new(Socket).clone()).is_err());
    }
}
