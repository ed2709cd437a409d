//! One error type, which knows the exit status that it stands for.

use std::fmt::{self, Display};
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, PartialEq, Eq)]
pub enum Error {
    /// A check, a proof, a simulation or a tool failed: exit status 1.
    Failed(String),
    /// A bad call, bad input, a file that cannot be used or a missing tool: exit status 2.
    Refused(String),
}

/// An [`Error::Failed`] with a formatted message.
#[macro_export]
macro_rules! failed {
    ($($message:tt)*) => { $crate::Error::Failed(format!($($message)*)) };
}

/// An [`Error::Refused`] with a formatted message.
#[macro_export]
macro_rules! refused {
    ($($message:tt)*) => { $crate::Error::Refused(format!($($message)*)) };
}

impl Error {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::Refused(_) => 2,
        }
    }

    /// Says where the error arose, keeping its exit status.
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Failed(message) => failed!("{place}: {message}"),
            Self::Refused(message) => refused!("{place}: {message}"),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Failed(message) | Self::Refused(message)) = self;
        f.write_str(message)
    }
}

// A test that returns an error prints its `Debug` form, in which a tool's log must stay readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Turns another library's error into an [`Error::Refused`] that says what was being done.
pub trait Context<T> {
    fn context(self, what: impl Display) -> Result<T>;

    /// "cannot `verb` `path`: the cause".
    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn context(self, what: impl Display) -> Result<T> {
        self.map_err(|cause| refused!("{what}: {cause}"))
    }

    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T> {
        self.context(format_args!("cannot {verb} {}", path.as_ref().display()))
    }
}
