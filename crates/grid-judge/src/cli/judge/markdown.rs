//! What may go into a pull request's summary, which anybody can read.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Arguments;
use crate::process::system;
use crate::report::Row;

/// A filter that keeps the user's paths and secrets out of a report in Markdown.
pub struct Publisher {
    /// Whether the report may quote the output of programs. This is allowed only if the programs
    /// ran with restricted access to files. Otherwise a program could have read a secret and
    /// printed it.
    pub may_quote: bool,
    /// Each absolute path that a report may hold, the longest first, with what stands for it.
    paths: Vec<(String, String)>,
}

impl Publisher {
    pub fn new(arguments: &Arguments) -> Self {
        let here = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
        let flags = arguments.problems.given().map(|(_, path)| path);
        let others = [&arguments.save, &arguments.input, &arguments.add_cases]
            .into_iter()
            .flatten()
            .chain(&arguments.words);

        let mut paths = Vec::new();
        for path in flags.chain(others.map(PathBuf::as_path)).chain([&*here]) {
            let whole = dunce::canonicalize(path).unwrap_or_else(|_| here.join(path));
            let relative = relative(&whole, &here).display().to_string();
            paths.extend([path, &whole].map(|form| (form.to_owned(), relative.clone())));
        }
        paths.extend(dirs::home_dir().map(|home| (home, "~".to_owned())));

        let absolute =
            paths.into_iter().filter(|(path, _)| path.is_absolute() && path.parent().is_some());
        let paths = absolute
            .map(|(path, relative)| (path.display().to_string(), relative))
            .sorted_by_cached_key(|(path, _)| Reverse(path.len()));
        Self {
            may_quote: system::can_confine() && arguments.cmd.is_none(),
            paths: paths.unique().collect(),
        }
    }

    /// The `text`, with each of the user's absolute paths replaced by a relative one.
    pub fn text(&self, text: &str) -> String {
        let mut shown = String::new();
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            // A match in the middle of a name is not a path: `a/home` does not contain `/home`.
            let may_start = !shown.ends_with(|c: char| c.is_alphanumeric() || c == '.');
            match self.paths.iter().find(|(path, _)| may_start && rest.starts_with(path)) {
                Some((path, relative)) => (shown, rest) = (shown + relative, &rest[path.len()..]),
                None => {
                    shown.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        shown
    }

    pub fn row(&self, row: Row) -> Row {
        Row { file: self.text(&row.file), remark: self.text(&row.remark), ..row }
    }
}

/// The relative path from the folder `here` to `path`.
fn relative(path: &Path, here: &Path) -> PathBuf {
    let shared = path.iter().zip(here).take_while(|(a, b)| a == b).count();
    let way: PathBuf =
        here.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
}
