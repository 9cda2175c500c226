//! Why a command could not do its job. That is never a verdict: it ends in exit status 2.

use std::{error, fmt, io};

use super::{Locale, Text, errors};

pub type Result<T> = std::result::Result<T, Error>;

/// It displays in English; [`Error::text`] has both languages.
#[derive(Clone, Debug)]
pub struct Error(Text);

impl Error {
    /// An error that quotes its `cause`, in each language in that language.
    pub fn because(cause: &Text, error: impl Fn(&str) -> Self) -> Self {
        Self(cause.within(|cause| error(cause).0))
    }

    pub fn text(&self) -> &Text {
        &self.0
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Self {
        Self(text)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => errors::disk_full(cause),
            io::ErrorKind::WouldBlock => errors::out_of_processes(cause),
            _ => errors::system_refused(cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.get(Locale::En))
    }
}

impl error::Error for Error {}
