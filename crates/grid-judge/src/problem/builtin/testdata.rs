//! The stored cases: `<solver>/<group>/<case>.in`, with its answer in `<case>.out`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use itertools::Itertools;

use super::{Builtin, Definition};
use crate::Result;
use crate::problem::{Case, Origin};
use crate::support::encoding::decode_file;
use crate::support::files;
use crate::support::words::{OrReason, Text, errors};

/// Each file's path under `testdata`, and its bytes.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/fixtures.rs"));

const NO_ANSWER: Text = Text::new("it has no .out file", ".out 파일이 없습니다");
const WRONG_ANSWER: Text = Text::new("it has a wrong .out file", ".out 파일의 답이 틀렸습니다");
const LOOSE_LAYOUT: Text = Text::new(
    "it is not in the judge's exact layout",
    "채점 입력의 형식과 정확히 일치하지 않습니다",
);

/// Where the stored cases come from.
#[derive(Clone)]
pub enum Testdata {
    BuiltIn,
    /// A `testdata` folder.
    Folder(PathBuf),
}

impl Testdata {
    /// The `problem`'s stored cases: the samples, then the others from small to large. Each input
    /// comes once.
    pub(super) fn cases(&self, problem: &Builtin) -> Result<Vec<Case>> {
        let files = self.files(problem.definition)?;
        let mut cases = Vec::new();
        for (name, input) in &files {
            let Some(stem) = name.strip_suffix(".in") else { continue };
            let answer = files.get(&format!("{stem}.out"));
            let case = read_case(problem, stem, input, answer.map(Vec::as_slice));
            let path = format!("{}/{name}", problem.definition.name);
            cases.push(case.map_err(|cause| errors::bad_fixture(&path, &cause))?);
        }

        cases.sort_by_cached_key(|case| match case.origin {
            Origin::Sample => (0, !case.name.starts_with("sample/")),
            _ => (case.input.len(), true),
        });
        Ok(cases.into_iter().unique_by(|case| case.input.clone()).collect())
    }

    /// The files of the problem's groups of fixtures, by their paths under `testdata/<name>`.
    fn files(&self, problem: &Definition) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut found = BTreeMap::new();
        for group in problem.fixture_groups {
            match self {
                Self::BuiltIn => {
                    let folder = format!("{}/{group}/", problem.name);
                    for (path, bytes) in BUILT_IN {
                        let name = path.strip_prefix(&folder).map(|name| format!("{group}/{name}"));
                        found.extend(name.map(|name| (name, bytes.to_vec())));
                    }
                }
                Self::Folder(testdata) => {
                    let folder = testdata.join(problem.name).join(group);
                    let paths =
                        if folder.exists() { files::all_under(&folder)? } else { Vec::new() };
                    for path in &paths {
                        let parts = path.strip_prefix(&folder).unwrap_or(path).iter();
                        let name = parts.map(|part| part.display()).join("/");
                        found.insert(format!("{group}/{name}"), files::read(path)?);
                    }
                }
            }
        }
        Ok(found)
    }
}

fn read_case(problem: &Builtin, name: &str, input: &[u8], answer: Option<&[u8]>) -> OrReason<Case> {
    // BOJ 17069 and BOJ 17070 both read the folder `sample`. The samples that belong only to 17069
    // are therefore in another folder, where their names start with `sample-`.
    let is_sample = name.starts_with("sample/") || name.contains("/sample-");
    let origin = if is_sample { Origin::Sample } else { Origin::Fixed };
    let case = problem.read(name, origin, input)?;
    if case.input.as_bytes() != input {
        return Err(LOOSE_LAYOUT);
    }

    let (answer, _) = decode_file(answer.ok_or(NO_ANSWER)?);
    if answer.trim() == &*case.expected { Ok(case) } else { Err(WRONG_ANSWER) }
}
