//! A library: a folder of problems, laid out as `testcase/<source>/<id>`. As the library's folder,
//! the user may name the folder that holds `testcase`, `testcase` itself, or the folder of one
//! source.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use walkdir::{DirEntry, WalkDir};

use super::{file_name, kattis, metadata, pairs, words};
use crate::support::parallel::{cores, in_parallel};
use crate::support::words::errors;
use crate::{Error, Result};

/// The name of the source folder that holds Baekjoon's problems.
const BAEKJOON: &str = "boj";
const PROBLEMS: &str = "testcase";
/// A file whose name starts with one of these shows that its folder is a problem.
const PROGRAM_NAMES: [&str; 4] = ["correct", "generator", "validator", "testcase_"];

pub struct Library {
    /// The library's folder, with every symbolic link in its path resolved.
    root: PathBuf,
    /// The folder that a problem's id is a path within.
    problems: PathBuf,
    titles: OnceLock<Vec<Titled>>,
}

#[derive(Clone)]
pub struct Titled {
    pub id: String,
    pub title: String,
}

impl Library {
    /// Checks that the `folder` can be read. Its problems are read only when they are asked for.
    pub fn open(folder: &Path) -> Result<Self> {
        let root = fs::read_dir(folder).and_then(|_| dunce::canonicalize(folder));
        let root = root.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => words::missing_library(folder.display()),
            _ => words::no_library(folder.display(), cause),
        })?;
        let problems = Some(root.join(PROBLEMS)).filter(|it| it.is_dir()).unwrap_or(root.clone());
        Ok(Self { root, problems, titles: OnceLock::new() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// An error that explains why no problem can be found by its number here: the real library is
    /// in a subfolder, or this folder is a single problem, or it holds no problem. `None` if the
    /// folder looks like a library.
    pub fn misplacement(&self) -> Option<Error> {
        let folders = |deepest: usize| {
            let entries = WalkDir::new(&self.problems).min_depth(1).max_depth(deepest);
            entries.into_iter().flatten().map(DirEntry::into_path).filter(|path| path.is_dir())
        };
        let root = self.root.display();

        if let Some(inner) = folders(1).find(|folder| folder.join(PROBLEMS).join(BAEKJOON).is_dir())
        {
            Some(words::library_is_deeper(root, inner.display()))
        } else if folders(usize::MAX).any(|folder| holds_a_problem(&folder)) {
            None
        } else if holds_a_problem(&self.root) {
            Some(words::library_is_one_problem(root))
        } else {
            Some(words::empty_library(root))
        }
    }

    /// The problem with this Baekjoon number or this path. A path may leave out its source if only
    /// one source has it.
    pub fn find(&self, id: &str) -> Option<Location> {
        let id = Path::new(id);
        if !id.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let direct = [Path::new(BAEKJOON).join(id), id.to_owned()];
        direct.iter().find_map(|id| self.at(id)).or_else(|| {
            let is_number = id.to_string_lossy().parse::<u64>().is_ok();
            let sources = fs::read_dir(&self.problems).ok().filter(|_| !is_number)?.flatten();
            let mut found =
                sources.filter_map(|source| self.at(&Path::new(&source.file_name()).join(id)));
            found.next().filter(|_| found.next().is_none())
        })
    }

    fn at(&self, id: &Path) -> Option<Location> {
        // A link may lead to another problem, but not out of the library.
        let folder = dunce::canonicalize(self.problems.join(id)).ok()?;
        let is_within = folder.starts_with(&self.root) && folder != self.problems;
        (is_within && holds_a_problem(&folder)).then(|| self.location(id, folder))
    }

    fn location(&self, id: &Path, folder: PathBuf) -> Location {
        let id = id.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let number = id.strip_prefix("boj/").unwrap_or(&id).parse::<u32>().ok();
        Location {
            is_from_another_site: number.is_none() && id.contains('/'),
            id: number.map_or(id, |number| number.to_string()),
            number,
            folder: Some(folder),
            library: Some(self.root.clone()),
            is_in_library: true,
        }
    }

    /// The id and the title of every problem. The first call reads the whole library.
    pub fn titles(&self) -> &[Titled] {
        self.titles.get_or_init(|| {
            let mut folders = Vec::new();
            let mut entries =
                WalkDir::new(&self.problems).min_depth(1).sort_by_file_name().into_iter();
            while let Some(entry) = entries.next() {
                let Some(entry) = entry.ok().filter(|it| it.path().is_dir()) else { continue };
                let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
                let is_problem = !is_hidden && holds_a_problem(entry.path());
                if (is_problem || is_hidden) && entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                folders.extend(is_problem.then(|| entry.into_path()));
            }

            in_parallel(cores(), folders.len(), |index| {
                let folder = &folders[index];
                let id = folder.strip_prefix(&self.problems).unwrap_or(folder);
                let title = metadata::title_in(folder).unwrap_or_default();
                Titled { id: self.location(id, folder.clone()).id, title }
            })
        })
    }
}

/// Where a problem is, and what it is called.
#[derive(Clone, Default)]
pub struct Location {
    pub id: String,
    pub number: Option<u32>,
    /// Whether the problem is from a site other than Baekjoon, so that slow languages get no extra
    /// time or memory.
    pub is_from_another_site: bool,
    /// The problem's folder. `None` if the problem is only the [`Parts`](super::Parts) that a user
    /// named.
    pub folder: Option<PathBuf>,
    /// The library in which to look for testlib.
    pub library: Option<PathBuf>,
    pub is_in_library: bool,
}

impl Location {
    pub fn title(&self) -> Option<String> {
        metadata::title_in(self.folder.as_ref()?)
    }

    /// The location of a problem that the user names by its `folder`. The path may show that it
    /// lies in a library.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let whole = fs::read_dir(folder).and_then(|_| dunce::canonicalize(folder));
        let whole = whole.map_err(|cause| errors::cannot_read(folder.display(), cause))?;
        let name = file_name(&whole);

        let has_a_source = whole.ancestors().skip(2).any(|above| above.ends_with(PROBLEMS));
        let is_baekjoon = whole.parent().is_some_and(|parent| parent.ends_with(BAEKJOON));
        Ok(Self {
            number: name.parse().ok().filter(|_| is_baekjoon),
            id: name,
            is_from_another_site: has_a_source && !is_baekjoon,
            folder: Some(folder.to_owned()),
            library: None,
            is_in_library: false,
        })
    }
}

/// Whether the `folder` directly holds a problem's cases, programs or settings. A folder that only
/// groups problems, such as by source or by year, holds none of those.
fn holds_a_problem(folder: &Path) -> bool {
    let is_a_sign = |entry: fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.path().is_dir() {
            return pairs::is_in_a_folder_of_cases(&name);
        }
        PROGRAM_NAMES.iter().any(|start| name.starts_with(start))
            || metadata::is_metadata(&name)
            || name == kattis::FILE
            || pairs::is_an_input(&name)
            || name.ends_with(".a")
    };
    fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_a_sign))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("2206", Some("2206"))]
    #[case("boj/2206", Some("2206"))]
    #[case("koi/2019/1", Some("koi/2019/1"))]
    #[case("2019/1", Some("koi/2019/1"))]
    #[case("9", Some("9"))]
    #[case("koi", None)]
    #[case("2019", None)]
    #[case("", None)]
    #[case("../../outside", None)]
    #[case("boj/../boj/2206", None)]
    #[cfg_attr(unix, case("7", Some("7")))]
    #[case("8", None)]
    fn an_id_stays_within_the_library(#[case] id: &str, #[case] found: Option<&str>) {
        let scratch = tempfile::tempdir().unwrap();
        for folder in [
            "library/testcase/boj/2206",
            "library/testcase/koi/2019/1",
            "library/testcase/boj/9/data/secret",
            "outside",
        ] {
            fs::create_dir_all(scratch.path().join(folder)).unwrap();
            fs::write(scratch.path().join(folder).join("1.in"), "").unwrap();
        }
        #[cfg(unix)]
        for (link, target) in [("7", "2206"), ("8", "../../../outside")] {
            let link = scratch.path().join("library/testcase/boj").join(link);
            std::os::unix::fs::symlink(target, link).unwrap();
        }

        for level in ["library", "library/testcase"] {
            let library = Library::open(&scratch.path().join(level)).unwrap();
            assert_eq!(library.find(id).map(|it| it.id).as_deref(), found);
        }
    }

    #[test]
    fn a_title_is_found_in_a_file_whose_name_has_capitals() {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("Metadata.YAML"), "title: Maze").unwrap();
        assert_eq!(Location::of_folder(scratch.path()).unwrap().title().as_deref(), Some("Maze"));
    }
}
