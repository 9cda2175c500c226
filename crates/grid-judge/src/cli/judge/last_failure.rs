//! The input on which a file last failed. It lives in the cache, so losing it is harmless.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::cache::{Cache, Key};
use crate::pipeline::Report;
use crate::problem::{Case, Derivation, Origin, Problem};

/// Only the input is kept. Its answer is asked for again, since the problem may have changed.
#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    origin: Origin,
    is_a_corner: bool,
    input: String,
}

pub struct LastFailure<'a> {
    cache: &'a Cache,
    key: Key,
}

impl<'a> LastFailure<'a> {
    pub fn of(file: &Path, problem: &dyn Problem, cache: &'a Cache) -> Result<Self> {
        let file = std::path::absolute(file)?;
        let key = Key::of(&[file.as_os_str().as_encoded_bytes(), problem.info().id.as_bytes()]);
        cache.mark_as_used(key);
        Ok(Self { cache, key })
    }

    /// `None` if there is none, or it is no case any more. Without `grows`, one that we made is none.
    pub fn case(&self, problem: &dyn Problem, grows: bool) -> Option<Case> {
        let entry: Entry = serde_json::from_slice(&self.cache.get(self.key, self.key)?).ok()?;
        if entry.origin.is_from_the_validator() && !grows {
            return None;
        }
        // A fault of the problem is reported when its own cases are made.
        let case =
            problem.validate_one(&entry.name, entry.origin, entry.input.as_bytes()).ok()?.ok()?;
        let derivation = Derivation { is_a_corner: entry.is_a_corner, ..Derivation::default() };
        Some(Case { derivation: entry.is_a_corner.then(|| Arc::new(derivation)), ..case })
    }

    /// A file that did not build has not been tried on its last failure.
    pub fn update(&self, report: &Report) {
        // The user's own input may have an answer of its own, and runs first anyway.
        match report
            .counterexample
            .as_ref()
            .filter(|counterexample| counterexample.origin != Origin::User)
        {
            Some(counterexample) => {
                let Case { name, input, .. } = &counterexample.attempt.case;
                let is_a_corner = report
                    .attempts
                    .last()
                    .is_some_and(|first_failure| first_failure.case.may_be_ruled_out());
                let entry = Entry {
                    name: name.clone(),
                    origin: counterexample.origin,
                    is_a_corner,
                    input: input.to_string(),
                };
                self.cache.put(self.key, self.key, &serde_json::to_vec(&entry).unwrap_or_default());
            }
            None if report.evidence.passes_the_last_failure == Some(true) => {
                self.cache.put(self.key, self.key, &[])
            }
            None => {}
        }
    }
}
