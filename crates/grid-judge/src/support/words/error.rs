//! The error type, which says why a command could not do its job. An error is never a verdict on a
//! solution. It makes the judge exit with status 2.

use std::{error, fmt, io};

use super::{Locale, Text, errors};

pub type Result<T> = std::result::Result<T, Error>;

/// The reason why a command failed. It displays in English, and [`Error::text`] has both languages.
#[derive(Clone, Debug)]
pub struct Error {
    text: Text,
    unjudgeable: Option<Unjudgeable>,
    disagreement: Option<Box<Disagreement>>,
}

/// An input on which programs differ, where nothing shows which of them is right.
#[derive(Clone, Debug)]
pub struct Disagreement {
    pub input: String,
    /// What the reference or the other solutions printed, unless they all failed.
    pub expected: Option<String>,
    pub actual: String,
}

/// What a problem lacks, so that no solution of it can be judged. When a folder is judged, such a
/// problem's solutions are only skipped, whereas any other error fails the run.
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
    pub fn because_it_is(self, unjudgeable: Unjudgeable) -> Self {
        Self { unjudgeable: Some(unjudgeable), ..self }
    }

    pub fn showing(self, disagreement: Disagreement) -> Self {
        Self { disagreement: Some(Box::new(disagreement)), ..self }
    }

    pub fn disagreement(&self) -> Option<&Disagreement> {
        self.disagreement.as_deref()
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
        Self { text, unjudgeable: None, disagreement: None }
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
