//! Why a command could not do its job. That is never a verdict: it ends in exit status 2.

use std::{error, fmt, io};

use super::{Locale, Text, errors};

pub type Result<T> = std::result::Result<T, Error>;

/// It displays in English; [`Error::text`] has both languages.
#[derive(Clone, Debug)]
pub struct Error {
    text: Text,
    unjudgeable: Option<Unjudgeable>,
}

/// What a problem lacks. In a folder run its solutions are skipped for that, where any other error fails the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unjudgeable {
    NoAnswers,
    TooFewVoters,
    NoChecker,
    NoInputs,
    ReferenceDoesNotBuild,
    Unsupported,
}

impl Error {
    /// An error that quotes its `cause`, in each language in that language.
    pub fn because(cause: &Text, error: impl Fn(&str) -> Self) -> Self {
        cause.within(|cause| error(cause).text).into()
    }

    pub fn because_it_is(self, unjudgeable: Unjudgeable) -> Self {
        Self { unjudgeable: Some(unjudgeable), ..self }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn unjudgeable(&self) -> Option<Unjudgeable> {
        self.unjudgeable
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Self {
        Self { text, unjudgeable: None }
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
        out.write_str(self.text.get(Locale::En))
    }
}

impl error::Error for Error {}
