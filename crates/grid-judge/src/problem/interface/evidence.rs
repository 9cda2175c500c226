//! Who vouches for an answer, and why an input is no case.

use std::sync::Arc;

use super::Case;
use crate::support::words::{Text, evidence as words};

#[derive(Clone, Debug)]
pub enum Provenance {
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
    /// The solutions that are judged together, where no reference answers.
    Vote(Arc<Vote>),
}

/// How the solutions of a problem answered one input. The case holds their commonest output.
///
/// Learners share the classic mistakes, so a vote may accept a solution and never rejects one.
#[derive(Clone, Debug)]
pub struct Vote {
    /// One file for each independent program that printed the commonest output.
    pub files: Vec<String>,
    /// How many independent programs ran, those that crashed included.
    pub voters: usize,
    /// Whether enough of them printed it for it to count as the answer.
    pub stands: bool,
    /// The next commonest output, if any solution printed another.
    pub rival: Option<Arc<str>>,
    /// Why the reference gave no answer, if the problem has one.
    pub reference_failure: Option<Text>,
}

/// What a problem says of a solution's failure, once it has checked its own answer.
pub enum Review {
    /// The failure stands, and this now vouches for the answer.
    Upheld(Provenance),
    /// The answer or the checker is unsound for this reason, so the input proves nothing.
    Void(Text),
    /// The reference is unsound on the input, and this case has the solutions' answer instead.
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
    /// Of the programs that printed the answer.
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

    /// Whether the case's expected output is only what some solutions printed, and no answer.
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
