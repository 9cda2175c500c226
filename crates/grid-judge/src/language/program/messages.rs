//! Putting a compiler's or a runtime's message in the user's terms.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{NoExpand, Regex};

use crate::language::list::ALL;
use crate::language::stack_trace::regex;

/// Matches the file name of the judge's copy of a source, such as `solution.py`, in any language. A
/// copy with another name, such as `Main.java`, is matched only after the caller has replaced that
/// name with `solution.src`.
static COPY: LazyLock<Regex> = LazyLock::new(|| {
    let extensions = ALL.iter().flat_map(|language| language.extensions);
    let extensions = extensions.map(|extension| regex_lite::escape(extension)).join("|");
    regex(&format!(r"(?:file://|\./)?\bsolution\.(?:src|{extensions})\b"))
});

/// Rewrites a `message` about the judge's copy of a source, `solution.*` in `folder`, so that it
/// speaks of the user's own file by its `name`.
pub(super) fn with_users_name(message: &str, folder: &Path, name: &str) -> String {
    let mut message = message.to_owned();
    // A tool may print the folder's path with its symbolic links resolved. The resolved path is
    // removed first, because it may contain the unresolved one, as `/private/tmp` contains `/tmp`.
    for folder in fs::canonicalize(folder).iter().map(PathBuf::as_path).chain([folder]) {
        message =
            message.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
    }
    COPY.replace_all(&message, NoExpand(name)).into_owned()
}
