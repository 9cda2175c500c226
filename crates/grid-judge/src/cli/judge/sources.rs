//! Finding the solutions in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use crate::language::Language;
use crate::language::source::Source;
use crate::language::source::tokens::{Syntax, tokens};
use crate::support::files::{self, Unread};

/// Folders in which tools put what they build or fetch. Names are compared in lower case.
const BUILD_FOLDERS: &[&str] = &[
    "target",
    "build",
    "out",
    "bin",
    "obj",
    "dist",
    "debug",
    "release",
    "x64",
    "cmakefiles",
    "node_modules",
    "__pycache__",
    "venv",
    "site-packages",
];

/// Python files that only tools read.
const TOOLS_FILES: &[&str] = &["__init__", "setup", "conftest"];
/// Words that show that a script reads input or writes output. A Python or JavaScript file that
/// defines a function or a class but has none of these words is taken to be a module, and not a
/// solution.
const INPUT_AND_OUTPUT: &[&str] =
    &["input", "stdin", "print", "stdout", "open", "console", "readFileSync", "readline"];

pub struct Sources {
    pub files: Vec<Result<PathBuf, Unread>>,
    /// The links that were not followed, since they lead out of the folder or to a hidden file. In
    /// a pull request, such a link could bring a secret into the report.
    pub links: Vec<PathBuf>,
}

/// The source files under `folder`, but for the `excluded` paths.
pub fn under(folder: &Path, excluded: &[PathBuf]) -> Sources {
    let whole = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let is_within = |path: &Path| {
        let rest = path.strip_prefix(&whole);
        rest.is_ok_and(|rest| !rest.iter().any(|name| name.to_string_lossy().starts_with('.')))
    };

    // A folder that two links lead to is searched once.
    let mut seen: HashSet<PathBuf> = excluded.iter().chain([&whole]).cloned().collect();
    let mut links = Vec::new();
    let is_wanted = |entry: &DirEntry| {
        let Ok(target) = dunce::canonicalize(entry.path()) else { return false };
        if is_a_build_folder(entry) || seen.contains(&target) {
            return false;
        }
        if !is_within(&target) {
            let may_hold_a_solution =
                entry.file_type().is_dir() || Language::of_file(entry.path()).is_some();
            links.extend(may_hold_a_solution.then(|| entry.path().to_owned()));
            return false;
        }
        seen.insert(target);
        true
    };

    let mut found = files::walk(folder, is_wanted);
    found.retain(|file| match file {
        Ok(path) => Language::of_file(path).is_some(),
        Err(Unread { path, .. }) => path.is_dir() || Language::of_file(path).is_some(),
    });
    Sources { files: found, links }
}

fn is_a_build_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    entry.file_type().is_dir()
        && (BUILD_FOLDERS.contains(&name.as_str()) || name.starts_with("cmake-build"))
}

/// Whether the file could run on its own, unlike a helper class or a module. A file that cannot be
/// read counts as a solution, so that its error is reported later.
pub fn is_a_solution(path: &Path, language: &Language) -> bool {
    let Ok(bytes) = files::read(path) else { return true };
    let stem = files::stem(path);
    !TOOLS_FILES.contains(&&*stem)
        && could_run(&Source::decode(String::new(), &bytes).text, language)
}

fn could_run(source: &str, language: &Language) -> bool {
    let tokens = tokens(source, language.syntax.unwrap_or(Syntax::C));
    let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&token.text));
    match language.syntax {
        Some(Syntax::Python | Syntax::JavaScript) => {
            !tokens.is_empty() && (has(INPUT_AND_OUTPUT) || !has(&["def", "class", "function"]))
        }
        Some(_) => has(&["main"]),
        None => language.toolchain.is_none() || source.contains("main"),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("java", "class Node { int x; } // see main", false)]
    #[case("java", "module study {}", false)]
    #[case("java", "class A { public static void main(String[] a) {", true)]
    #[case("python", "# to do\n", false)]
    #[case("python", "def solution(n):\n    return n\n", false)]
    #[case("python", "def f():\n    pass\nn = input()\n", true)]
    #[case("python", "(", true)]
    #[case("kotlin", "class Node", false)]
    fn a_solution_has_a_place_to_start(
        #[case] language: &str,
        #[case] source: &str,
        #[case] is_one: bool,
    ) {
        assert_eq!(could_run(source, Language::named(language).unwrap()), is_one);
    }
}
