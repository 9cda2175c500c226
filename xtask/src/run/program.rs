//! Someone's solution, ready to be run on one input after another.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::toolchain::{Recipe, STACK, Toolchain, words};
use super::{Job, Language, Limits, MEGABYTE, Run, Runner, java, source};

const LARGEST_SOURCE: u64 = 16 * MEGABYTE;
/// An empty JVM or Node, where we did not build the program and cannot measure one.
const TYPICAL_IDLE_MEMORY: u64 = 40 * MEGABYTE;
const ENVIRONMENT: [(&str, &str); 3] =
    [("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("RUST_BACKTRACE", "0")];

pub enum Built<'a> {
    Ready(Box<Program<'a>>),
    /// The compiler's words.
    Rejected(String),
}

pub struct Program<'a> {
    runner: &'a Runner,
    recipe: Recipe,
    /// Where it was built, and from what. A user's own command has neither.
    build: Option<(TempDir, String)>,
    /// Each run finds its input under these names too.
    pub input_files: Vec<PathBuf>,
    idle_memory: u64,
}

impl<'a> Program<'a> {
    pub fn compile(runner: &'a Runner, path: &Path, language: Language) -> Result<Built<'a>> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            bytes.len() as u64 <= LARGEST_SOURCE,
            "{} is over 16 MB: is it a source file?",
            path.display()
        );
        let (source, folder) = (source::decode(&bytes), runner.folder()?);
        let recipe =
            match (Toolchain { runner, language, folder: folder.path() }).compile(&source)? {
                Ok(recipe) => recipe,
                Err(complaint) => return Ok(Built::Rejected(complaint)),
            };
        let limits = Limits { stack: Some(STACK), ..Limits::generous(Duration::from_secs(60)) };
        let idle = recipe
            .idle_command
            .as_ref()
            .map(|idle| runner.run(&Job::new(idle, limits)))
            .transpose()?;
        if let Some(idle) = idle.as_ref().filter(|idle| !idle.succeeded()) {
            let cause =
                String::from_utf8_lossy(&[&idle.stdout[..], &idle.stderr].concat()).into_owned();
            anyhow::bail!("even an empty {} program does not run here: {cause}", language.name());
        }
        let idle_memory = idle.map_or(0, |idle| idle.usage.memory);
        let (input_files, build) = (source::input_files(&source), Some((folder, source)));
        Ok(Built::Ready(Box::new(Self { runner, recipe, build, input_files, idle_memory })))
    }

    /// A shell command, which runs in the current directory.
    pub fn shell(runner: &'a Runner, command: &str, language: Option<Language>) -> Self {
        let idle_memory = match language {
            Some(Language::Java | Language::Kotlin | Language::JavaScript) => TYPICAL_IDLE_MEMORY,
            _ => 0,
        };
        let recipe = Recipe { command: words(&["/bin/sh", "-c", command]), ..Recipe::default() };
        Self { runner, recipe, build: None, input_files: Vec::new(), idle_memory }
    }

    /// Runs it on `input`. Memory, in the limits and in the result, leaves out an idle runtime's.
    pub fn run(&self, input: &str, limits: Limits, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let memory = limits.memory.saturating_add(self.idle_memory);
        let limits = Limits { memory, stack: Some(STACK), ..limits };
        let mut run = self.run_job(Job::new(&self.recipe.command, limits), input, cancelled)?;
        run.usage.memory = run.usage.memory.saturating_sub(self.idle_memory);
        if run.stderr.windows(2).any(|pair| pair == b"_U") {
            run.stderr = java::restore_names(&String::from_utf8_lossy(&run.stderr)).into();
        }
        Ok(run)
    }

    fn run_job(&self, job: Job<'_>, input: &str, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let folder = self.runner.folder()?;
        let stdin = folder.path().join("stdin");
        fs::write(&stdin, input)?;
        let depth = if self.input_files.is_empty() { 1 } else { source::DEEPEST_CLIMB };
        let directory = folder.path().join("run/".repeat(depth));
        fs::create_dir_all(&directory)?;
        if let Some((name, script)) = &self.recipe.script {
            fs::write(directory.join(name), script)?;
        }
        // A string that only looks like a file's name may be no usable one, and is not missed.
        for path in self.input_files.iter().map(|name| directory.join(name)) {
            let _ = path.parent().map(fs::create_dir_all);
            let _ = fs::write(path, input);
        }
        let directory = self.build.as_ref().map(|_| directory.as_path());
        let environment = [&ENVIRONMENT[..], job.environment].concat();
        self.runner.run_until(
            &Job { directory, input: Some(&stdin), environment: &environment, ..job },
            cancelled,
        )
    }

    /// For C and C++: what the sanitizers find on `input`, with the source line.
    pub fn sanitize(&self, input: &str) -> Result<Option<String>> {
        let (Some(build), Some((folder, source))) = (&self.recipe.sanitize, &self.build) else {
            return Ok(None);
        };
        let limits = Limits::generous(Duration::from_secs(30));
        if !self
            .runner
            .run(&Job { directory: Some(folder.path()), ..Job::new(build, limits) })?
            .succeeded()
        {
            return Ok(None);
        }
        let command = [folder.path().join("sanitized").into()];
        let environment = &[("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1")];
        let limits = Limits { stack: Some(STACK), ..Limits::generous(Duration::from_secs(10)) };
        let run =
            self.run_job(Job { environment, ..Job::new(&command, limits) }, input, &|| false)?;
        Ok(first_finding(&String::from_utf8_lossy(&run.stderr), source))
    }
}

fn first_finding(report: &str, source: &str) -> Option<String> {
    let finding =
        Regex::new(r"runtime error: (.*)|AddressSanitizer: ([\w-]+)").ok()?.captures(report)?;
    let cause = finding.get(1).or(finding.get(2))?.as_str();
    let from_its_line = &report[report[..finding.get(0)?.start()].rfind('\n').unwrap_or(0)..];
    let place = Regex::new(r"solution\.c(?:pp)?:(\d+)").ok()?.captures(from_its_line)?;
    let number: usize = place[1].parse().ok()?;
    Some(format!(
        "line {number}: {cause}\n{number} | {}",
        source.lines().nth(number.checked_sub(1)?)?.trim()
    ))
}
