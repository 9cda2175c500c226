//! Where an answer came from, and why an input was not used as a case.

use std::sync::Arc;

use super::Case;
use crate::support::words::{Text, evidence as words};

/// Where a case's answer came from.
#[derive(Clone, Debug)]
pub enum Provenance {
    /// One of our own solvers computed the answer.
    Solver,
    Stored,
    /// The user gave the answer. If the problem's own answer is different, `against` holds the
    /// problem's answer.
    User {
        against: Option<Arc<str>>,
    },
    /// These programs, given by name, agree on the answer.
    Agreed(Vec<String>),
    /// One reference solution printed the answer. That reference is confirmed if it is right on
    /// some stored answer.
    Lone {
        name: Arc<str>,
        is_confirmed: bool,
    },
    /// No reference gave an answer, so the solutions that are judged together voted on it.
    Vote(Arc<Vote>),
}

/// How the solutions of a problem answered one input. The case holds their commonest output.
///
/// Learners often make the same mistakes, so the majority may be wrong. A vote may therefore accept
/// a solution, but never rejects one.
#[derive(Clone, Debug)]
pub struct Vote {
    /// One file for each independent program that printed the commonest output.
    pub files: Vec<String>,
    /// How many independent programs ran, those that crashed included.
    pub voters: usize,
    /// Whether enough programs printed the commonest output for it to count as the answer.
    pub stands: bool,
    /// The next commonest output, if any solution printed another.
    pub rival: Option<Arc<str>>,
    /// Why the reference gave no answer, if the problem has one.
    pub reference_failure: Option<Text>,
}

/// What a problem says of a solution's failure, once it has checked its own answer.
pub enum Review {
    /// The failure stands. The answer now has this provenance, since the review may have confirmed
    /// it.
    Upheld(Provenance),
    /// The answer or the checker is unsound for this reason, so the input proves nothing.
    Void(Text),
    /// The reference solution cannot be trusted on this input. The case given here replaces the
    /// original, and its answer comes from a vote of the solutions.
    Replaced(Box<Case>),
    /// Either the solution or the answer may be wrong, for this reason. There can be no verdict.
    Disputed(Text),
}

impl Vote {
    /// Why a solution whose output is in question on this input gets no verdict.
    pub fn why_no_verdict(&self) -> Text {
        let (votes, voters) = (self.files.len(), self.voters);
        let mut sentences = Vec::new();
        if let Some(failure) = &self.reference_failure {
            sentences.push(words::reference_gives_no_answer(failure));
        }
        if self.stands {
            sentences.push(words::differs_from_the_majority(votes, voters, self.files.join(", ")));
        } else if voters > 0 {
            sentences.push(words::no_answer_stands(votes, voters));
        }
        Text::joined(&sentences, " ")
    }
}

impl Provenance {
    /// The names of the programs that printed the answer.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Solver | Self::Stored | Self::User { .. } => Vec::new(),
            Self::Agreed(names) => names.clone(),
            Self::Lone { name, .. } => vec![name.to_string()],
            Self::Vote(vote) => vote.files.clone(),
        }
    }

    pub fn vote(&self) -> Option<&Arc<Vote>> {
        match self {
            Self::Vote(vote) => Some(vote),
            _ => None,
        }
    }

    /// Whether the solutions voted on the answer and too few of them agreed. The case's expected
    /// output is then only their commonest output, and must not be trusted as the answer.
    pub fn is_a_failed_vote(&self) -> bool {
        self.vote().is_some_and(|vote| !vote.stands)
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
    /// Stored cases that are used although they did not pass the validator. They are the samples
    /// that the validator refuses, and the stored inputs on which it crashed.
    pub unvalidated: Vec<Dropped>,
    /// The names of stored inputs that have no answer, and so were not used.
    pub unused_files: Vec<String>,
    /// Whole sentences about the problem's own programs.
    pub remarks: Vec<Text>,
    /// Why there are no more cases than these.
    pub limitation: Option<Text>,
    /// Whether the search for small inputs should end with this batch, since another would cost too
    /// much.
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

/// An input that was not used as a case, and why.
#[derive(Clone)]
pub struct Dropped {
    /// The name of the input.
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
    /// The validator refuses the input.
    Invalid,
    /// The programs that answer the input do not agree.
    Disputed,
    /// No program gave an answer to the input.
    Unanswered,
    /// The solution failed on the input, and then the answer or the checker turned out to be
    /// unsound.
    Doubted,
}
