//! Calling a compiler. Every build happens on the judge's own copy of the source, in a scratch
//! folder.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use super::recipe::{Compiled, Launch, Recipe, Words};
use super::toolbox::{Tool, Toolbox};
use crate::Result;
use crate::process::{Job, Limits, Output, Termination};
use crate::support::words::errors;

#[derive(Clone, Default)]
pub struct BuildOptions {
    /// The names that people give their input files for this problem.
    pub usual_input_files: Vec<String>,
    /// The name of the user's file without its extension. Where several classes have a `main`, the
    /// class with this name is preferred.
    pub file_stem: String,
    /// Whether the program will also be run under the sanitizers. If so, it is quicker to make the
    /// normal build and the sanitized build at the same time.
    pub is_sanitized_soon: bool,
    pub companions: Vec<Companion>,
    /// A C++ source file and then its headers. It is built once and linked into many programs.
    pub library: Vec<Companion>,
    pub optimisation: Optimisation,
    /// Whether a C or C++ build should use a precompiled header and link in the batch runner. That
    /// pays for a program that will be started thousands of times.
    pub takes_shortcuts: bool,
}

/// A header or a module, to put beside a source.
#[derive(Clone)]
pub struct Companion {
    pub name: String,
    pub text: String,
}

impl Companion {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }
}

/// How C and C++ are built.
#[derive(Clone, Copy, Debug, Default)]
pub enum Optimisation {
    #[default]
    ForSpeed,
    /// Little optimisation, for a program that takes far longer to build than to run.
    ForQuickBuild,
    /// With the sanitizers, so that the program ends with an error at its first undefined
    /// behaviour.
    Sanitized,
}

/// Builds one source, in one folder.
pub struct Builder<'a> {
    pub toolbox: &'a Toolbox,
    /// The compiler or the interpreter of the source's language.
    pub tool: &'a Tool,
    pub folder: &'a Path,
    pub options: &'a BuildOptions,
}

impl<'a> Builder<'a> {
    pub fn new(
        toolbox: &'a Toolbox,
        tool: &'a Tool,
        folder: &'a Path,
        options: &'a BuildOptions,
    ) -> Self {
        Self { toolbox, tool, folder, options }
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        if let Some(parent) = path.parent().filter(|parent| *parent != self.folder) {
            fs::create_dir_all(parent)?;
        }
        Ok(fs::write(path, text)?)
    }

    pub fn executable(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{EXE_SUFFIX}"))
    }

    /// Runs a compiler that makes the executable `solution` out of `file`.
    pub fn compile(&self, command: Words, file: &str) -> Result<Compiled> {
        Ok(self
            .diagnostics(command)?
            .map_or_else(|| Compiled::Built(self.recipe(file)), Compiled::Rejected))
    }

    /// The recipe of the executable `solution`, which was built from `file`.
    pub fn recipe(&self, file: &str) -> Recipe {
        Recipe::new(Launch::Words(vec![self.executable("solution").into()]), file)
    }

    /// Runs a compiler's `command`, and gives its diagnostics if it failed.
    pub fn diagnostics(&self, command: Words) -> Result<Option<String>> {
        self.diagnostics_until(command, &|| false)
    }

    /// Like [`Self::diagnostics`], but the compiler is stopped once `is_cancelled` returns true,
    /// which counts as a failed build. If the compiler runs out of time or memory, this returns an
    /// `Err`, so that the source is not given a compile error as its verdict.
    pub fn diagnostics_until(
        &self,
        command: Words,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        let tool = command[0].display().to_string();
        let job = Job {
            directory: Some(self.folder),
            confinement: Some(self.toolbox.compilers_confinement(self.folder)),
            ..Job::new(command, Limits::for_a_tool())
        };
        let output = self.toolbox.runner.run_until(&job, is_cancelled)?;
        match output.termination {
            Termination::Exit(0) => Ok(None),
            Termination::Exit(_) => blame_the_source(&output).map(Some),
            Termination::Cancelled => Ok(Some(String::new())),
            Termination::Starved => Err(errors::starved()),
            _ => {
                self.toolbox.runner.check_machine()?;
                Err(errors::compiler_did_not_finish(tool))
            }
        }
    }
}

/// The diagnostics, unless they say that the machine was at fault.
fn blame_the_source(output: &Output) -> Result<String> {
    let diagnostics = output.diagnostics();
    // Compilers quote the user's source on lines with `|`. Those lines are skipped, because the
    // source itself may contain any of the messages below.
    for line in diagnostics.lines().filter(|line| !line.contains('|')) {
        if line.contains("No space left on device") || line.contains("Disk quota exceeded") {
            return Err(errors::disk_full(line));
        }
        if line.contains("Resource temporarily unavailable") {
            return Err(errors::out_of_processes(line));
        }
        if line.contains("Killed signal terminated program") {
            return Err(errors::killed());
        }
    }
    Ok(diagnostics)
}

/// Chooses the diagnostics with the fewest errors among those of several failed builds. The
/// earliest wins a tie.
pub fn with_fewest_errors(failures: Vec<String>) -> String {
    failures.into_iter().min_by_key(|text| text.matches("error").count()).unwrap_or_default()
}

/// The numbers of the variants that the `diagnostics` find errors in. The path of a variant's file
/// starts with `variant` and its number.
pub fn blamed_variants(diagnostics: &str) -> Vec<usize> {
    let signs = ["error", "required from", "requested here"];
    let errors = diagnostics.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
    let number = |line: &str| {
        let rest = line.strip_prefix("variant")?;
        rest[..rest.find(|c: char| !c.is_ascii_digit())?].parse().ok()
    };
    errors.filter_map(number).collect()
}
