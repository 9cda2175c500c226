//! The list of problems: the built-in ones, a library's, or the one that the flags describe.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;
use regex_lite::Regex;

use super::naming::{self, Named, Titles};
use super::{Host, quoted_path};
use crate::language::Toolbox;
use crate::problem::Problem;
use crate::problem::builtin::{self, Builtin};
use crate::problem::folder::{Library, Location, Parts, ProgramFile, Titled};
use crate::problem::package::{Options, Package};
use crate::process::Runner;
use crate::support::cache::Cache;
use crate::support::memo::Memo;
use crate::support::words::{Locale, Text, errors};
use crate::{Error, Result};

/// The id of a problem that has no folder, and is given only by flags such as `--reference`.
const CUSTOM: &str = "custom";
/// The address of a public library of problems. The judge only prints it in messages that say how
/// to get a library, and never downloads from it.
const OPEN_COLLECTION: &str = "https://github.com/testcase-ac/testcase-ac";

#[derive(clap::Args)]
#[command(next_help_heading = "Other problems")]
pub struct ProblemFlags {
    /// A folder of problems, any of which PROBLEM or a path may then name [default:
    /// grid-judge/library in your data folder]
    #[arg(long, value_name = "DIR", env = "GRID_JUDGE_LIBRARY", hide_env_values = true, value_parser = any_path())]
    library: Option<PathBuf>,
    /// One problem's folder, which may hold only pairs of .in and .out files
    #[arg(long = "problem", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A right solution, which gives the answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that takes a seed as its argument, and prints an input
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program that reads an input, and ends with status 0 if it is valid
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program that decides whether an output is right, as testlib's checkers do
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Compare word by word, with numbers within this absolute or relative error. 0 compares words exactly
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
}

fn tolerance(text: &str) -> std::result::Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("expected a number such as 1e-6, or 0")
}

/// A parser that also accepts an empty path, which is what `GRID_JUDGE_LIBRARY=` gives.
fn any_path() -> impl clap::builder::TypedValueParser<Value = PathBuf> {
    use clap::builder::TypedValueParser;
    clap::builder::OsStringValueParser::new().map(PathBuf::from)
}

impl ProblemFlags {
    fn library(&self) -> Option<&Path> {
        self.library.as_deref().filter(|path| !path.as_os_str().is_empty())
    }

    /// These flags as words, for the command line that repeats a run.
    pub fn words(&self) -> Vec<String> {
        let paths = self.given().map(|(flag, path)| [flag.to_owned(), path.display().to_string()]);
        let tolerance = self.tolerance.map(|error| ["--tolerance".to_owned(), error.to_string()]);
        paths.chain(tolerance).flatten().collect()
    }

    /// The canonical paths that these flags name. The search for solutions skips them.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.given().flat_map(|(_, path)| dunce::canonicalize(path)).collect()
    }

    /// Each flag that was given a path, with that path.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let flags = [
            ("--library", self.library()),
            ("--problem", self.folder.as_deref()),
            ("--reference", self.reference.as_deref()),
            ("--generator", self.generator.as_deref()),
            ("--validator", self.validator.as_deref()),
            ("--checker", self.checker.as_deref()),
        ];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path?)))
    }
}

/// A problem that exists, and has not been opened.
#[derive(Clone)]
pub enum Listing {
    BuiltIn(&'static builtin::Definition),
    Package(Location),
}

impl Listing {
    pub fn id(&self) -> String {
        match self {
            Self::BuiltIn(definition) => definition.number.to_string(),
            Self::Package(location) => location.id.clone(),
        }
    }

    /// The word that names this problem on a command line, or `None` if only flags such as
    /// `--problem` identify it.
    pub fn name_to_type(&self) -> Option<String> {
        let is_by_flags = matches!(self, Self::Package(location) if !location.is_in_library);
        (!is_by_flags).then(|| self.id())
    }

    pub fn number(&self) -> Option<u32> {
        match self {
            Self::BuiltIn(definition) => Some(definition.number),
            Self::Package(location) => location.number,
        }
    }

    /// Whether both are the same task, perhaps with other limits. Built-in problems of one task
    /// share a name, as Baekjoon's 17069 and 17070 do.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(one), Self::BuiltIn(other)) => one.name == other.name,
            _ => self.id() == other.id(),
        }
    }
}

/// All the problems that this command can name, and the means to open one.
pub struct Catalogue<'a> {
    host: &'a Host,
    pub library: Option<Library>,
    folder: Option<Location>,
    parts: Parts,
    tolerance: Option<f64>,
    toolbox: Memo<Arc<Toolbox>>,
    by_title: OnceLock<HashMap<String, Vec<u32>>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(flags: &ProblemFlags, host: &'a Host) -> Result<Self> {
        let usual = host.usual_library.as_deref().filter(|path| path.exists());
        let place = flags.library().or(usual);
        let library = place.map(Library::open).transpose();
        let library = library.map_err(|error| how_to_get_a_library(error.text(), host))?;
        let mut folder = flags.folder.as_deref().map(Location::of_folder).transpose()?;
        if let Some(folder) = &mut folder {
            folder.library = place.map(Path::to_owned);
        }
        let parts = Parts {
            reference: flags.reference.clone(),
            generator: flags.generator.clone(),
            validator: flags.validator.clone(),
            checker: flags.checker.clone(),
        };
        Ok(Self {
            host,
            library,
            folder,
            parts,
            tolerance: flags.tolerance,
            toolbox: Memo::default(),
            by_title: OnceLock::new(),
        })
    }

    pub fn toolbox(&self) -> Result<&Arc<Toolbox>> {
        let cache = || Cache::new(self.host.problem_cache.clone());
        self.toolbox.get_or_make(|| Ok(Arc::new(Toolbox::new(Runner::new()?, cache()))))
    }

    /// The problem that `--problem` gives. It wins over any problem that a solution's path names.
    pub fn given_folder(&self) -> Option<Listing> {
        self.folder.clone().map(Listing::Package)
    }

    /// The problem that `--reference`, `--generator`, `--validator` and `--checker` make up on
    /// their own, if any of them was given.
    pub fn given_parts(&self) -> Option<Listing> {
        let Parts { reference, generator, validator, checker } = &self.parts;
        [reference, generator, validator, checker].iter().any(|part| part.is_some()).then(|| {
            let library = self.library.as_ref().map(|library| library.root().to_owned());
            Listing::Package(Location { id: CUSTOM.to_owned(), library, ..Location::default() })
        })
    }

    /// Finds the problem called `name`. If it is both built in and in the library, the built-in one
    /// is used. The exception is when a flag such as `--reference` is given, because a built-in
    /// problem has no programs for the flag to replace. The library's problem is then used, or else
    /// the problem that the flags alone describe.
    pub fn look_up(&self, name: &str) -> Option<Listing> {
        let name = number_in_address(name).unwrap_or(name);
        let in_library = || self.library.as_ref()?.find(name).map(Listing::Package);
        let built_in =
            builtin::find(name.strip_prefix("boj/").unwrap_or(name)).map(Listing::BuiltIn);
        match (built_in, self.given_parts()) {
            (Some(_), Some(parts)) => in_library().or(Some(parts)),
            (built_in, _) => built_in.or_else(in_library),
        }
    }

    pub fn find(&self, name: &str) -> Result<Listing> {
        self.look_up(name).ok_or_else(|| self.unknown(name))
    }

    /// The problem of a command, such as `gen`, that takes an optional `name` and no solutions.
    pub fn chosen(&self, name: Option<&str>) -> Result<Listing> {
        match (self.given_folder(), name) {
            (Some(folder), _) => Ok(folder),
            (None, Some(name)) => self.find(name),
            (None, None) => self.given_parts().ok_or_else(errors::needs_a_problem),
        }
    }

    /// The error for a `name` that matches no problem.
    pub fn unknown(&self, name: &str) -> Error {
        let name = number_in_address(name).unwrap_or(name);
        let Some(advice) = self.advice_on_the_library() else {
            let root = self.library.as_ref().map_or(Path::new(""), Library::root).display();
            return errors::unknown_problem(name, root, OPEN_COLLECTION, &self.host.command);
        };
        let mut known =
            builtin::ALL.iter().map(|problem| format!("{} ({})", problem.name, problem.number));
        errors::needs_a_library(name, known.join(", "), &advice)
    }

    /// Advice on how to get a library, if the library is missing, empty or in the wrong folder.
    /// Returns `None` if nothing is wrong with the library.
    pub fn advice_on_the_library(&self) -> Option<Text> {
        let cause = match &self.library {
            Some(library) => library.misplacement()?,
            None => errors::no_library_yet(),
        };
        Some(how_to_get_a_library(cause.text(), self.host).text().clone())
    }

    pub fn open(&self, listing: &Listing) -> Result<Arc<dyn Problem>> {
        self.open_with_voters(listing, Vec::new())
    }

    /// Opens a problem. The `voters` are the solutions that are being judged together, whose
    /// majority may give the answers where the problem has no reference solution.
    pub fn open_with_voters(
        &self,
        listing: &Listing,
        voters: Vec<ProgramFile>,
    ) -> Result<Arc<dyn Problem>> {
        Ok(match listing {
            Listing::BuiltIn(definition) => {
                Arc::new(Builtin::new(definition, self.host.testdata.clone()))
            }
            Listing::Package(location) => {
                let options =
                    Options { parts: self.parts.clone(), tolerance: self.tolerance, voters };
                Arc::new(Package::open(location, &options, self.toolbox()?)?)
            }
        })
    }

    /// The problems whose titles hold `words`, as rows of id and title.
    pub fn search(&self, words: &str) -> Vec<Titled> {
        let wanted = naming::letters(words);
        let mut all = Vec::new();
        for (problem, locale) in builtin::ALL.iter().cartesian_product([Locale::Ko, Locale::En]) {
            let title = problem.title.get(locale).to_owned();
            all.push(Titled { id: problem.number.to_string(), title });
        }
        all.extend(self.library.iter().flat_map(|library| library.titles().iter().cloned()));
        all.retain(|entry| !wanted.is_empty() && naming::letters(&entry.title).contains(&wanted));
        all.into_iter().unique_by(|entry| entry.id.clone()).collect()
    }

    /// The problem that a solution's `path` names. See [`naming::in_path`].
    pub fn named_by(&self, path: &Path, folders: usize) -> Named {
        std::path::absolute(path)
            .map_or(Named::Nothing, |path| naming::in_path(&path, folders, self))
    }
}

/// Builds an error that gives the `cause`, which says why there is no usable library, and then the
/// command that downloads a library.
fn how_to_get_a_library(cause: &Text, host: &Host) -> Error {
    let place = host.usual_library.as_deref().map_or("DIR".to_owned(), quoted_path);
    errors::how_to_get_a_library(cause, OPEN_COLLECTION, place)
}

/// The problem's number in an address such as `https://www.acmicpc.net/problem/1600` or
/// `boj.kr/1600`.
pub fn number_in_address(address: &str) -> Option<&str> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        let site =
            r"(?i:(?:https?://)?(?:www\.)?(?:acmicpc\.net/problem|boj\.kr|icpc\.me|noj\.am))";
        naming::regex(&format!("^{site}/([0-9]+)/?(?:[?#].*)?$"))
    });
    // Compiling the pattern takes time, and most names are not addresses.
    if !address.contains('/') {
        return None;
    }
    Some(ADDRESS.captures(address)?.get(1)?.as_str())
}

impl Titles for Catalogue<'_> {
    fn title_of(&self, number: u32) -> Option<String> {
        match self.look_up(&number.to_string())? {
            Listing::BuiltIn(definition) => Some(definition.title.get(Locale::Ko).to_owned()),
            Listing::Package(location) => location.title(),
        }
    }

    fn with_title(&self, letters: &str) -> &[u32] {
        let by_title = self.by_title.get_or_init(|| {
            let titled = self.library.iter().flat_map(|library| library.titles());
            titled
                .filter_map(|problem| {
                    Some((naming::letters(&problem.title), problem.id.parse().ok()?))
                })
                .into_group_map()
        });
        by_title.get(letters).map_or(&[], Vec::as_slice)
    }
}
