//! Who vouches for an answer, and why an input is no case.

use std::sync::Arc;

use super::Case;
use crate::words::Text;

#[derive(Clone, Debug)]
pub enum Voucher {
    /// One of our own solvers.
    Solver,
    Stored,
    /// The user's own answer, with the problem's if that differs.
    User {
        against: Option<Arc<str>>,
    },
    /// Several programs, by name.
    Agreed(Vec<String>),
    /// One reference. It is confirmed if it is right on some stored answer.
    Lone {
        name: Arc<str>,
        is_confirmed: bool,
    },
    Majority(Arc<Vote>),
}

#[derive(Clone, Debug)]
pub struct Vote {
    /// Those that printed the answer.
    pub files: Vec<String>,
    pub voters: usize,
    pub outvoted: Option<Outvoted>,
}

/// A lone reference that printed something else.
#[derive(Clone, Debug)]
pub struct Outvoted {
    pub name: String,
    pub output: Arc<str>,
}

impl Voucher {
    /// Of the programs that printed the answer.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Solver | Self::Stored | Self::User { .. } => Vec::new(),
            Self::Agreed(names) => names.clone(),
            Self::Lone { name, .. } => vec![name.to_string()],
            Self::Majority(vote) => vote.files.clone(),
        }
    }

    pub fn seconded_by(&self, name: &str) -> Self {
        Self::Agreed([self.names(), vec![name.to_owned()]].concat())
    }
}

/// Some cases, and all that was found out while they were made.
#[derive(Clone, Default)]
pub struct Batch {
    pub cases: Vec<Case>,
    pub dropped: Vec<Dropped>,
    /// Stored cases that run although the validator did not take them: samples that it refuses, and
    /// pairs on which it crashed.
    pub unvalidated: Vec<Dropped>,
    /// Stored inputs that nothing answers.
    pub unused_files: Vec<String>,
    /// Whole sentences about the problem's own programs.
    pub remarks: Vec<Text>,
    /// Why there are no more cases than these.
    pub limitation: Option<Text>,
    /// For a round of a search: whether another would cost too much.
    pub is_the_last: bool,
}

impl Batch {
    pub fn of(cases: Vec<Case>) -> Self {
        Self { cases, ..Self::default() }
    }

    pub fn append(&mut self, other: Self) {
        self.cases.extend(other.cases);
        self.dropped.extend(other.dropped);
        self.unvalidated.extend(other.unvalidated);
        self.unused_files.extend(other.unused_files);
        self.limitation = self.limitation.take().or(other.limitation);
        for remark in other.remarks {
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }
}

#[derive(Clone)]
pub struct Dropped {
    /// The input's.
    pub name: String,
    pub kind: DropKind,
    pub reason: Text,
}

impl Dropped {
    pub fn new(name: &str, kind: DropKind, reason: Text) -> Self {
        Self { name: name.to_owned(), kind, reason }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DropKind {
    /// The validator refuses it.
    Invalid,
    /// Those who answer it do not agree.
    Disputed,
    Unanswered,
    /// The solution failed it, and then its answer or its checker turned out to be unsound.
    Doubted,
}
