//! Detects a solution that needs another file from its folder. An online judge receives only the
//! one submitted file, so the solution would fail there.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::judging::explain::Finding;
use crate::language::Language;

/// How compilers and runtimes say that a class, a module or a header is missing.
const SIGNS: [&str; 6] = [
    "symbol:",
    "No module named",
    "Cannot find module",
    "No such file",
    "file not found",
    "unresolved reference",
];
const HEADERS: [&str; 2] = ["h", "hpp"];

/// The file beside the `solution` that its `error` names as missing.
pub fn needed_file(solution: &Path, error: &str) -> Option<Finding> {
    let own_name = solution.file_name()?.to_string_lossy();
    let lines = error.lines().filter(|line| SIGNS.iter().any(|sign| line.contains(sign)));
    // A compiler's message starts with the solution's own path. That part is skipped, so that a
    // word in the path is not mistaken for the name of the missing file.
    let causes = lines.filter_map(|line| line.rsplit(&*own_name).next());
    let words = causes
        .flat_map(|cause| cause.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect_vec();

    let is_named = |path: &Path| {
        let is_code = Language::of_file(path).is_some() && path.extension() == solution.extension()
            || path.extension().is_some_and(|end| HEADERS.iter().any(|header| end == *header));
        let stem = path.file_stem().unwrap_or_default();
        is_code
            && Some(stem)
                != solution.file_stem().filter(|_| path.extension() == solution.extension())
            && words.iter().any(|word| stem == *word)
    };
    let folder = std::path::absolute(solution).ok()?.parent()?.to_owned();
    let named =
        fs::read_dir(folder).ok()?.flatten().map(|it| it.path()).filter(|it| is_named(it)).min()?;
    Some(Finding::NeedsFile { name: named.file_name()?.to_string_lossy().into_owned() })
}
