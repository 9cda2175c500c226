//! Finding the input files that a source names. People often test with a file such as `input.txt`,
//! and forget to change the program back to reading stdin.

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use regex_lite::Regex;

/// The most `..` components that the path of an input file may have.
pub const DEEPEST_CLIMB: usize = 3;

/// The relative paths in `source` that look like input files, followed by the `usual` names of
/// input files. If the source names no file at all, the result is empty.
pub fn named_in(source: &str, usual: &[String]) -> Vec<PathBuf> {
    const LITERAL: &str = r#"(?i)["'`}]([^"'`{}\n]{0,100}\.(?:txt|in|inp|dat))["'`]"#;
    const OPENED: &str = r#"(?:open|FileInputStream|FileReader|File|readFileSync|ifstream \w+)\s*\(\s*["']([^"'/\n][^"'\n]{0,100})["']"#;

    let mut names = Vec::new();
    for pattern in [LITERAL, OPENED] {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        names.extend(pattern.captures_iter(source).map(|found| found[1].to_owned()));
    }
    names.retain(|name| !name.ends_with("dev/stdin"));
    if names.is_empty() {
        return Vec::new();
    }

    // A name with a leading slash is usually appended to the script's own folder, as in `__dirname
    // + "/input.txt"`, so it is taken as relative.
    let path = |name: &String| PathBuf::from(name.replace(r"\\", r"\").trim_start_matches('/'));
    names.iter().chain(usual).map(path).filter(|path| stays_inside(path)).unique().collect()
}

fn stays_inside(path: &Path) -> bool {
    let climbs = path.components().filter(|part| *part == Component::ParentDir).count();
    let is_anchor = |part: Component<'_>| matches!(part, Component::Prefix(_) | Component::RootDir);
    climbs <= DEEPEST_CLIMB && !path.components().any(is_anchor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_files_are_found_but_never_outside_the_scratch_folder() {
        let source =
            r#"open("src/예제.txt"); f(`${__dirname}/a.in`); g('../../../../x.txt'); open("data")"#;
        let expected = ["src/예제.txt", "a.in", "data", "input.txt"].map(PathBuf::from);
        assert_eq!(named_in(source, &["input.txt".to_owned()]), expected);
    }

    #[test]
    fn stdin_is_no_file() {
        let source = r#"readFileSync("/dev/stdin"); readFileSync("./dev/stdin"); open(0)"#;
        assert!(named_in(source, &["input.txt".to_owned()]).is_empty());
    }
}
