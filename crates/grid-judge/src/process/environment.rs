//! The environment variables of a run. Other people's code gets a small, fixed set of variables,
//! because one of the user's variables may hold a secret. The user's own command gets the user's
//! variables, except those that could change an output or a verdict.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;

use super::system;

type Names = &'static [&'static str];
type Variables = &'static [(&'static str, &'static str)];

/// What one toolchain needs from the environment and the file system.
pub struct Needs {
    /// The variables that list the folders in which it looks for headers, modules and libraries.
    pub search_paths: Names,
    /// The variables that say where it is installed. Even a confined program gets them.
    pub locations: Names,
    /// A variable of the user's is removed if its name starts with one of these.
    pub cleared: Names,
    /// The exceptions to `cleared`, without which a program may not start.
    pub kept: Names,
    pub set: Variables,
    pub set_when_confined: Variables,
    /// The prefixes of the names of the files and folders that the toolchain reads in `/etc`.
    pub settings: Names,
    /// What it reads in the folder that it is installed in, beside the usual `bin`, `lib` and so on.
    pub installed_parts: Names,
}

impl Needs {
    pub const NONE: Self = Self {
        search_paths: &[],
        locations: &[],
        cleared: &[],
        kept: &[],
        set: &[],
        set_when_confined: &[],
        settings: &[],
        installed_parts: &[],
    };
}

/// What a program in any language needs.
const COMMON: Needs = Needs {
    search_paths: &["LD_LIBRARY_PATH"],
    locations: &["HOME", "CONDA_PREFIX"],
    cleared: &[
        // These choose the colours and the language of messages.
        "FORCE_COLOR",
        "CLICOLOR",
        "COLORTERM",
        "LANG",
        "LC_",
        // These change how the allocator and the loader behave.
        "MALLOC_",
        "Malloc",
        "GLIBC_TUNABLES",
        "LD_DEBUG",
        "LD_SHOW_AUXV",
    ],
    set: &[("NO_COLOR", "1")],
    ..Needs::NONE
};

const LOCATIONS_ON_WINDOWS: &[&str] = &[
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "INCLUDE",
    "LIB",
    "VCINSTALLDIR",
];

/// The value for a search path in which nothing should be found. An empty value would not work,
/// because it means the current folder. Removing `PATH` would not work either, because the system's
/// default folders are then searched.
const NO_FOLDER: &str = "/nonexistent";

/// The needs of all the toolchains together.
pub struct Environment(Vec<&'static Needs>);

impl Environment {
    pub(super) fn new(needs: impl IntoIterator<Item = &'static Needs>) -> Self {
        Self(needs.into_iter().chain([&COMMON]).collect())
    }

    /// One `field` of every toolchain's needs, without repeats.
    fn all<T: Copy + Eq + Hash>(&self, field: fn(&Needs) -> &'static [T]) -> Vec<T> {
        self.0.iter().flat_map(|needs| field(needs)).copied().unique().collect()
    }

    /// The folders that the user's search paths name.
    pub fn search_paths(&self) -> Vec<PathBuf> {
        self.all(|needs| needs.search_paths).into_iter().flat_map(absolute_entries).collect()
    }

    /// What any confined program may read for the toolchains' sake: their search paths and settings.
    pub fn readable_paths(&self) -> impl Iterator<Item = PathBuf> {
        let starts = self.all(|needs| needs.settings);
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(move |entry| {
            starts.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        settings.map(|entry| entry.path()).chain(self.search_paths())
    }

    pub fn installed_parts(&self) -> Vec<&'static str> {
        self.all(|needs| needs.installed_parts)
    }

    fn set_search_paths(&self, command: &mut Command) {
        for name in self
            .all(|needs| needs.search_paths)
            .iter()
            .chain(&["PATH"])
            .filter(|name| env::var_os(name).is_some())
        {
            let list = env::join_paths(absolute_entries(name)).ok().filter(|list| !list.is_empty());
            command.env(name, list.unwrap_or_else(|| NO_FOLDER.into()));
        }
    }

    /// Sets the fixed, small environment for other people's code, with its temporary files in
    /// `temporary`.
    pub(super) fn set_fixed(&self, command: &mut Command, temporary: &Path) {
        command.env_clear();
        let on_windows = if cfg!(windows) { LOCATIONS_ON_WINDOWS } else { &[] };
        for name in [&self.all(|needs| needs.locations), on_windows].concat() {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        self.set_search_paths(command);
        command.envs(self.all(|needs| needs.set)).envs(self.all(|needs| needs.set_when_confined));
        system::set_environment(command, temporary);
    }

    /// Sets the environment for asking a tool about itself, such as where it is installed. The
    /// user's variables are kept, because a version manager needs them to choose the tool. The
    /// search paths are set as for a confined run, so that the tool's answer names only the folders
    /// that a confined run will search.
    pub(super) fn set_for_a_question(&self, command: &mut Command, temporary: &Path) {
        self.set_users(command, temporary);
        self.set_search_paths(command);
    }

    /// Sets the environment of the user's own command: the user's variables, less those that could
    /// change an output.
    pub(super) fn set_users(&self, command: &mut Command, temporary: &Path) {
        let (cleared, kept) = (self.all(|needs| needs.cleared), self.all(|needs| needs.kept));
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if cleared.iter().any(|start| text.starts_with(start)) && !kept.contains(&&*text) {
                command.env_remove(name);
            }
        }
        command.envs(self.all(|needs| needs.set));
        system::set_environment(command, temporary);
    }
}

/// The folders in the search path with this `name`. An empty or relative entry is left out: it means
/// the current folder, which may hold the user's secrets or other people's code.
pub fn absolute_entries(name: &str) -> Vec<PathBuf> {
    let list = env::var_os(name).unwrap_or_default();
    env::split_paths(&list).filter(|folder| folder.is_absolute()).collect()
}
