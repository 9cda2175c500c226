//! Remembers the input on which a solution last failed. After the user changes the solution or the
//! command line, the judge runs that input first. The input is kept in the cache, and losing it is
//! harmless.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::judging::pipeline::Report;
use crate::problem::{Case, Derivation, Origin, Problem};
use crate::support::cache::{Cache, Key};

/// A failing case. Its answer is not stored, but is obtained from the problem again on the next
/// run.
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
        // Judging the same source with the same command must give the same report. So in that case
        // the first input is the one that ran first last time. Otherwise it is the latest failure.
        let run = run.file_name();
        let ran_first = if last.run == run { last.ran_first } else { last.failure.clone() };
        Ok(Self { cache, key, entry: Entry { run, ran_first, failure: last.failure } })
    }

    /// The case to run first, if there is one and it is still valid. `grows` is false under
    /// `--no-grow`. In that case, an input that the judge itself generated with the help of the
    /// problem's validator is not run.
    pub fn case(&self, problem: &dyn Problem, grows: bool) -> Option<Case> {
        let first = self.entry.ran_first.as_ref()?;
        if !grows && first.origin.is_from_the_validator() {
            return None;
        }
        // An error from the problem's programs is ignored here, because it will be reported when
        // the problem's own cases are made.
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
            // A failure on an input from the user is not saved. Such an input may come with the
            // user's own answer, which would be lost here, and the user's inputs run first anyway.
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
