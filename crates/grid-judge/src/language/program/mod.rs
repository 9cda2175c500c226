//! Someone's solution, built and ready to be run on one input after another.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tempfile::TempDir;

use super::builder::{BuildOptions, Builder, Companion, Launch, Leniency, Recipe, Words};
use super::running::with_users_name;
use super::{CompileError, Language, Toolbox, denial, input_files};
use crate::Result;
use crate::language::source::Source;
use crate::process::{Job, Limits, system};
use crate::support::MEGABYTE;
use crate::support::words::errors;

pub enum Built {
    Ready(Box<Program>),
    Rejected(CompileError),
}

pub struct Program {
    pub(super) toolbox: Arc<Toolbox>,
    pub language: Option<&'static Language>,
    pub(super) recipe: Recipe,
    /// A user's own command has none.
    pub(super) build: Option<Build>,
    pub(super) idle_memory: u64,
}

/// Where a program was built, and from what.
pub(super) struct Build {
    folder: TempDir,
    pub source: Source,
    pub options: BuildOptions,
    /// Each run finds its input under these names too.
    pub input_files: Vec<PathBuf>,
    /// A path that its source names, and that confinement keeps it from opening.
    pub hidden_path: Option<PathBuf>,
    /// Whether the sanitized builds worked, for each [`Fill`](crate::language::solution::Fill).
    pub sanitized: [OnceLock<Result<bool>>; 2],
    pub holds_a_screen: OnceLock<bool>,
}

impl Program {
    pub fn compile(
        toolbox: &Arc<Toolbox>,
        source: Source,
        language: &'static Language,
        options: &BuildOptions,
    ) -> Result<Built> {
        let build = language.build.ok_or_else(|| language.missing_toolchain())?;
        let folder = toolbox.runner.folder()?;
        let builder = Builder { toolbox, language, folder: folder.path(), options };
        for Companion { name, text } in options.companions.iter().chain(&options.library) {
            builder.write(name, text)?;
        }

        // Code pasted from a page may hold spaces that no compiler takes.
        let mut compiled = build(&builder, &source.text)?;
        if compiled.is_err()
            && let Some((line, plain)) = source.with_plain_spaces()
        {
            compiled = build(&builder, &plain)?.map(|mut recipe| {
                recipe.leniencies.push(Leniency::OddSpace { line });
                recipe
            });
        }
        let recipe = match compiled {
            Ok(recipe) => recipe,
            Err(diagnostics) => {
                let diagnostics = with_users_name(&diagnostics, folder.path(), &source.name);
                return CompileError::confirm(
                    &builder,
                    build,
                    diagnostics,
                    source.doubt_about_encoding(),
                )
                .map(Built::Rejected);
            }
        };
        let program = Self::assemble(toolbox, source, language, options, folder, recipe)?;
        Ok(Built::Ready(Box::new(program)))
    }

    /// A program in machine code, from the bytes that [`Self::executable`] gave.
    pub fn restore(
        toolbox: &Arc<Toolbox>,
        source: Source,
        language: &'static Language,
        options: &BuildOptions,
        executable: &[u8],
    ) -> Result<Self> {
        let folder = toolbox.runner.folder()?;
        let path =
            Builder { toolbox, language, folder: folder.path(), options }.executable("solution");
        system::write_executable(&path, executable)?;
        let recipe = Recipe::new(
            Launch::Words(vec![path.into()]),
            &format!("solution.{}", language.extensions[0]),
        );
        Self::assemble(toolbox, source, language, options, folder, recipe)
    }

    fn assemble(
        toolbox: &Arc<Toolbox>,
        source: Source,
        language: &'static Language,
        options: &BuildOptions,
        folder: TempDir,
        recipe: Recipe,
    ) -> Result<Self> {
        let idle_memory = idle_memory(toolbox, language, recipe.idle.clone())?;
        let input_files = input_files::named_in(&source.text, &options.usual_input_files);
        let hidden_path = denial::hidden_path_in(&source.text, &toolbox.confinement(folder.path()));
        let build = Some(Build {
            folder,
            source,
            options: options.clone(),
            input_files,
            hidden_path,
            holds_a_screen: OnceLock::new(),
            sanitized: Default::default(),
        });
        Ok(Self { toolbox: toolbox.clone(), language: Some(language), recipe, build, idle_memory })
    }

    /// A line for the shell, which runs in the current directory and is not confined.
    pub fn shell(toolbox: &Arc<Toolbox>, line: &str, language: Option<&'static Language>) -> Self {
        let recipe = Recipe::new(Launch::Shell(line.to_owned()), "");
        let idle_memory = language.map_or(0, |language| language.idle_megabytes * MEGABYTE);

        Self { toolbox: toolbox.clone(), language, recipe, build: None, idle_memory }
    }

    /// `None` unless it is one file of machine code.
    pub fn executable(&self) -> Option<Vec<u8>> {
        let Launch::Words(words) = &self.recipe.launch else { return None };
        fs::read(&words[0]).ok()
    }

    pub fn source(&self) -> Option<&Source> {
        self.build.as_ref().map(|build| &build.source)
    }

    /// Builds another text as this program was built.
    pub fn rebuild(&self, text: String) -> Result<Option<Box<Self>>> {
        let (Some(build), Some(language)) = (&self.build, self.language) else { return Ok(None) };
        let source = Source { text, ..build.source.clone() };
        Ok(match Self::compile(&self.toolbox, source, language, &build.options)? {
            Built::Ready(program) => Some(program),
            Built::Rejected(_) => None,
        })
    }

    /// Fails if the machine is so short of disk or of processes that a failure may be its doing.
    pub fn check_machine(&self) -> Result<()> {
        self.toolbox.runner.check_machine()
    }

    pub fn leniencies(&self) -> &[Leniency] {
        &self.recipe.leniencies
    }

    pub(super) fn builder(&self) -> Option<Builder<'_>> {
        let Build { folder, options, .. } = self.build.as_ref()?;
        Some(Builder {
            toolbox: &self.toolbox,
            language: self.language?,
            folder: folder.path(),
            options,
        })
    }
}

fn idle_memory(toolbox: &Toolbox, language: &Language, idle: Option<Words>) -> Result<u64> {
    let Some(idle) = idle else { return Ok(0) };
    let output = toolbox.runner.run(&Job::new(idle, Limits::generous(Duration::from_secs(120))))?;
    if !output.succeeded() {
        toolbox.runner.check_machine()?;
        return Err(errors::broken_runtime(language.name, output.diagnostics().trim()));
    }
    Ok(output.usage.memory)
}
