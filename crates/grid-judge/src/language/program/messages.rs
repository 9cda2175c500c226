//! Putting a compiler's or a runtime's message in the user's terms.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{NoExpand, Regex};

use crate::language::list::ALL;
use crate::language::stack_trace::regex;

/// The name of the judge's copy of a source in any language. `solution.src` stands for any other name.
static COPY: LazyLock<Regex> = LazyLock::new(|| {
    let extensions = ALL.iter().flat_map(|language| language.extensions);
    let extensions = extensions.map(|extension| regex_lite::escape(extension)).join("|");
    regex(&format!(r"(?:file://|\./)?\bsolution\.(?:src|{extensions})\b"))
});

/// Rewrites a `message` about the judge's copy of a source, `solution.*` in `folder`, so that it
/// speaks of the user's own file by its `name`.
pub(super) fn with_users_name(message: &str, folder: &Path, name: &str) -> String {
    let mut message = message.to_owned();
    // A tool may have followed a link on the way to the folder, so the longer form goes first.
    for folder in fs::canonicalize(folder).iter().map(PathBuf::as_path).chain([folder]) {
        message =
            message.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
    }
    COPY.replace_all(&message, NoExpand(name)).into_owned()
}
