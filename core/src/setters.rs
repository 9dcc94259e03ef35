//! Builder methods without the boilerplate.

/// Defines builder methods that each set the public field of their name.
macro_rules! setters {
    ($($field:ident: $argument:ty => $value:expr,)*) => {$(
        #[doc = concat!("With `", stringify!($field), "` set.")]
        pub fn $field(mut self, $field: $argument) -> Self {
            self.$field = $value;
            self
        }
    )*};
}
pub(crate) use setters;
