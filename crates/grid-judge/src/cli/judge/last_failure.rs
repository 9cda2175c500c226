//! The input on which a file last failed, which runs first once the file or the command has changed.
//! It lives in the cache, so losing it is harmless.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::judging::pipeline::Report;
use crate::problem::{Case, Derivation, Origin, Problem};
use crate::support::cache::{Cache, Key};

/// A failing case, without its answer, which the problem is asked for again.
#[derive(Clone, Serialize, Deserialize)]
struct Failure {
    name: String,
    origin: Origin,
    is_an_edge_case: bool,
    input: String,
}

/// What is kept of the last time that a file was judged.
#[derive(Default, Serialize, Deserialize)]
struct Entry {
    /// A hash of the source and the command line of that run.
    run: String,
    /// The earlier failure that ran first.
    ran_first: Option<Failure>,
    failure: Option<Failure>,
}

pub struct LastFailure<'a> {
    cache: &'a Cache,
    key: Key,
    /// The entry for this run. Until [`Self::update`], its `failure` is that of the run before.
    entry: Entry,
}

impl<'a> LastFailure<'a> {
    /// Loads what is kept for a `file`. `run` is a hash of its text and of the command that judges
    /// it.
    pub fn of(file: &Path, problem: &dyn Problem, run: Key, cache: &'a Cache) -> Result<Self> {
        // The problem is part of the key, since people reuse one file name from problem to problem.
        let file = std::path::absolute(file)?;
        let key = Key::of(&[file.as_os_str().as_encoded_bytes(), problem.info().identity.bytes()]);
        cache.mark_as_used(key);

        let saved = cache.get(key, key).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let last: Entry = saved.unwrap_or_default();
        // The same run again must give the same report, so it starts as it did before.
        let run = run.file_name();
        let ran_first = if last.run == run { last.ran_first } else { last.failure.clone() };
        Ok(Self { cache, key, entry: Entry { run, ran_first, failure: last.failure } })
    }

    /// The case to run first, if there is one and it is still valid. `grows` is false under
    /// `--no-grow`, and then an input that the judge drew from the validator is not run.
    pub fn case(&self, problem: &dyn Problem, grows: bool) -> Option<Case> {
        let first = self.entry.ran_first.as_ref()?;
        if !grows && first.origin.is_from_the_validator() {
            return None;
        }
        // A fault of the problem is reported when its own cases are made.
        let case =
            problem.validate_one(&first.name, first.origin, first.input.as_bytes()).ok()?.ok()?;
        let derivation =
            Derivation { is_an_edge_case: first.is_an_edge_case, ..Derivation::default() };
        Some(Case { derivation: first.is_an_edge_case.then(|| Arc::new(derivation)), ..case })
    }

    /// Whether the last failing input passes now, if it has run.
    pub fn passes_in(&self, report: &Report) -> Option<bool> {
        let input = &self.entry.failure.as_ref()?.input;
        let mut attempts = report.attempts.iter().chain(report.failure());
        attempts.find(|attempt| *attempt.case.input == **input).map(|attempt| attempt.passed())
    }

    /// Saves the failure of this `report` for the next run, or forgets an old one that now passes.
    pub fn update(mut self, report: &Report) {
        let first_failure = report.attempts.last();
        self.entry.failure = match &report.counterexample {
            // The user's own input may have an answer of its own, and runs first anyway.
            Some(shown) if shown.origin != Origin::User => Some(Failure {
                name: shown.attempt.case.name.clone(),
                origin: shown.origin,
                is_an_edge_case: first_failure.is_some_and(|first| first.case.may_be_ruled_out()),
                input: shown.attempt.case.input.to_string(),
            }),
            _ if self.passes_in(report) == Some(true) => None,
            _ => self.entry.failure,
        };
        self.cache.put(self.key, self.key, &serde_json::to_vec(&self.entry).unwrap_or_default());
    }
}
