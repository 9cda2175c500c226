//! From a source to a way of starting it. All of it happens on a clean copy in a scratch folder.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::toolbox::{Tool, Toolbox};
use super::{c_family, jvm};
use crate::Result;
use crate::language::toolchain::Language;
use crate::process::{Job, Limits, Output, Termination};
use crate::support::words::errors;

/// Kotlin takes a quarter of a minute on a quiet machine.
const COMPILE_CPU_TIME: Duration = Duration::from_secs(180);

/// A program and its arguments.
pub type Words = Vec<OsString>;

pub fn words(words: &[&str]) -> Words {
    words.iter().map(OsString::from).collect()
}

pub type Build = fn(&Builder<'_>, source: &str) -> Result<Compiled>;

/// The recipe, or the compiler's diagnostics.
pub type Compiled = std::result::Result<Recipe, String>;

/// How to run what was built.
pub struct Recipe {
    pub launch: Launch,
    /// The name of the clean copy, which is what messages will hold.
    pub file_name: String,
    /// An empty program, where the runtime's own memory is not charged.
    pub idle: Option<Words>,
    /// For C and C++, which are built again for sanitizers and for fixes.
    pub compiler: Option<c_family::Compiler>,
    pub leniencies: Vec<Leniency>,
}

impl Recipe {
    pub fn new(launch: Launch, file_name: &str) -> Self {
        let file_name = file_name.to_owned();
        Self { launch, file_name, idle: None, compiler: None, leniencies: Vec::new() }
    }
}

#[derive(Clone)]
pub enum Launch {
    Words(Words),
    Jvm(jvm::Jvm),
    /// The text is put in the working directory of each run, beside any input file.
    Script {
        interpreter: Words,
        text: String,
    },
    Shell(String),
}

/// Something that we took, and that a real judge would refuse as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leniency {
    Package,
    ClassName(String),
    NewKindOfMain {
        /// The version of the JDK here, if that cannot run it either.
        old_jdk: Option<u32>,
    },
    EsModule,
    /// It builds only in this dialect, which is not the usual one.
    Dialect(&'static str),
    PrecompiledHeader,
    SecureFunctions,
    VoidMain,
    OddSpace {
        line: usize,
    },
}

#[derive(Clone, Default)]
pub struct BuildOptions {
    /// The names that people give their input files for this problem.
    pub usual_input_files: Vec<String>,
    /// Of the user's file. Where several classes have a `main`, it tells which is meant.
    pub file_stem: String,
    /// Whether it will be run under the sanitizers too, so that both builds are best made at once.
    pub is_sanitized_soon: bool,
    pub companions: Vec<Companion>,
    /// For C++: a source and then its headers, which many programs are linked with.
    pub library: Vec<Companion>,
    pub optimisation: Optimisation,
    /// For C and C++: whether it is one of several builds with the same large headers, and will be
    /// started thousands of times.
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
    /// For a program that takes far longer to build than to run.
    ForQuickBuild,
    /// It ends with an error at the first undefined behaviour.
    Sanitized,
}

/// Builds one source, in one folder.
pub struct Builder<'a> {
    pub toolbox: &'a Toolbox,
    pub language: &'static Language,
    pub folder: &'a Path,
    pub options: &'a BuildOptions,
}

impl Builder<'_> {
    /// The compiler or the interpreter of its language.
    pub fn tool(&self) -> Result<Tool> {
        self.toolbox.tool(self.language)?.ok_or_else(|| self.language.missing_toolchain())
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

    /// What a compiler said against the source, if it failed.
    pub fn diagnostics(&self, command: Words) -> Result<Option<String>> {
        self.diagnostics_until(command, &|| false)
    }

    /// A compiler that could not finish gives no verdict. One that is cancelled has failed.
    pub fn diagnostics_until(
        &self,
        command: Words,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        let tool = command[0].display().to_string();
        let job = Job {
            directory: Some(self.folder),
            confinement: Some(self.toolbox.compilers_confinement(self.folder)),
            ..Job::new(command, limits())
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

/// Waiting for a core is not limited, but by the share of one that any run must get.
pub(super) fn limits() -> Limits {
    Limits {
        cpu: COMPILE_CPU_TIME,
        idle: COMPILE_CPU_TIME,
        ..Limits::generous(20 * COMPILE_CPU_TIME)
    }
}

/// The diagnostics, unless they say that the machine was at fault.
fn blame_the_source(output: &Output) -> Result<String> {
    let diagnostics = output.diagnostics();
    // A line with `|` quotes the source, which may say anything.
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

/// Of several failed builds, the one that came nearest. The earliest wins a tie.
pub fn with_fewest_errors(failures: Vec<String>) -> String {
    failures.into_iter().min_by_key(|text| text.matches("error").count()).unwrap_or_default()
}
