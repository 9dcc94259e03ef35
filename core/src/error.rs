//! The one error type.

use std::fmt;

/// The result of anything that can fail in a game.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A message that names what went wrong and where.
///
/// A standard error or a string converts to it, so `?` works on both inside a scene. That conversion
/// is why it is not itself a [`std::error::Error`]; it converts to a boxed one.
///
/// ```
/// fn level(argument: Option<&str>) -> phosphor2d::Result<u32> {
///     Ok(argument.ok_or("no level was given")?.parse()?)
/// }
///
/// assert_eq!(level(None).unwrap_err().to_string(), "no level was given");
/// assert!(level(Some("x")).unwrap_err().to_string().contains("invalid digit"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
    usage: bool,
}

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), usage: false }
    }

    /// A mistake on the command line. The launcher exits with status 2 instead of 1.
    pub fn usage(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), usage: true }
    }

    /// The error with `context` put in front: `context: message`.
    pub fn context(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    /// For a file that is `what`, such as "a GIF file", in a build without the Cargo feature that reads it.
    pub(crate) fn needs_feature(what: impl fmt::Display, feature: &str) -> Self {
        Self::new(format_args!("it is {what}, which needs phosphor2d's `{feature}` feature"))
    }

    pub(crate) fn exit_status(&self) -> u8 {
        if self.usage { 2 } else { 1 }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<E: Into<Box<dyn std::error::Error + Send + Sync>>> From<E> for Error {
    fn from(error: E) -> Self {
        let error: Box<dyn std::error::Error + Send + Sync> = error.into();
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()) {
            let text = cause.to_string();
            if !message.contains(&text) {
                message = format!("{message}: {text}");
            }
        }
        Self { message, usage: false }
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.message.into()
    }
}

/// A type's name without module paths, for messages.
pub(crate) fn short_name(full: &str) -> String {
    let mut short = String::new();
    let mut word_start = 0;
    for part in full.replace("::{{closure}}", "").split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        if part.ends_with(':') {
            short.truncate(word_start);
        } else {
            short.push_str(part);
            word_start = short.len();
        }
    }
    short
}

/// The short name of `T`.
pub(crate) fn name_of<T: ?Sized>() -> String {
    short_name(std::any::type_name::<T>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn type_names_lose_their_paths() {
        assert_eq!(name_of::<Option<(String, Error)>>(), "Option<(String, Error)>");
    }
}
