//! `--input` and `--add-cases`: the user's own inputs, as cases.

use std::io;
use std::path::Path;

use itertools::Itertools;

use crate::Result;
use crate::problem::folder::{Pair, pairs_in, read_text};
use crate::problem::{Case, DropKind, Origin, Problem, Provenance, RawInput};
use crate::report::listed;
use crate::support::words::{Locale, errors, report as words};
use crate::support::{files, terminal};

/// An input that the user gave. It is held in memory, since stdin cannot be read again for the next
/// solution.
pub struct OwnInput {
    name: String,
    bytes: Vec<u8>,
    /// The text of the answer file beside the input, unless that is missing or blank.
    answer: Option<String>,
}

/// Reads the inputs at `path`, which is a file, a folder, or `-` for stdin.
pub fn read(path: &Path, locale: Locale) -> Result<Vec<OwnInput>> {
    if path == Path::new("-") {
        let bytes = files::read_from(io::stdin(), Path::new("stdin"))?;
        return Ok(vec![OwnInput { name: "stdin".to_owned(), bytes, answer: None }]);
    }

    let mut pairs = vec![Pair::of_file(path)?];
    if path.is_dir() {
        let found = pairs_in(path)?;
        if !found.unused.is_empty() {
            terminal::note(words::own_files_are_unused(listed(&found.unused)).get(locale));
        }
        pairs = found.pairs;
        // Shorter names come first, so that 2.in runs before 10.in.
        pairs.sort_by_cached_key(|pair| (pair.input.parent().map(Path::to_owned), pair.name.len()));
    }
    if pairs.is_empty() {
        return Err(errors::no_inputs(path.display()));
    }

    let mut inputs = Vec::new();
    for Pair { input, answer, .. } in pairs {
        let answer = answer.as_deref().map(read_text).transpose()?;
        let answer = answer.filter(|text| !text.trim_ascii().is_empty());
        let bytes = files::read_data(&input)?;
        inputs.push(OwnInput { name: input.display().to_string(), bytes, answer });
    }
    Ok(inputs)
}

/// Validates the `inputs`, and gives each its expected answer. If the user's answer disagrees with
/// the problem's answer, the user's answer is used. The case then also keeps the problem's answer,
/// so that the report can mention the disagreement.
pub fn to_cases(inputs: &[OwnInput], problem: &dyn Problem) -> Result<Vec<Case>> {
    let raw = inputs
        .iter()
        .map(|input| RawInput { name: &input.name, bytes: &input.bytes })
        .collect_vec();
    let mut cases = Vec::new();
    for (input, validated) in inputs.iter().zip(problem.validate(&raw, Origin::User)?) {
        let users_case = |text: &str, answer: &str, against| Case {
            provenance: Provenance::User { against },
            ..Case::new(&input.name, Origin::User, text, answer)
        };
        cases.push(match (validated, &input.answer) {
            // This answer came from a majority vote of the solutions, and a solution is never
            // failed for differing from such an answer. The user's answer can fail a solution, so
            // it replaces the voted answer even if the two are the same.
            (Ok(case), Some(answer)) if case.provenance.vote().is_some() => {
                users_case(&case.input, answer, None)
            }
            (Ok(case), Some(answer)) if !problem.accepts_one(&case, answer)? => {
                users_case(&case.input, answer, Some(case.expected.clone()))
            }
            (Ok(case), _) => case,
            (Err(dropped), Some(answer)) if dropped.kind != DropKind::Invalid => {
                users_case(&files::as_input(&input.bytes), answer, None)
            }
            (Err(dropped), _) if dropped.kind == DropKind::Invalid => {
                return Err(errors::bad_input(&input.name, &dropped.reason));
            }
            (Err(dropped), _) => return Err(errors::no_answer_to(&input.name, &dropped.reason)),
        });
    }
    Ok(cases)
}

impl OwnInput {
    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }
}
