//! Making a [`Program`] out of a source, a cached executable or a command line.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tempfile::TempDir;

use super::compile_error::CompileError;
use super::messages::with_users_name;
use super::{denial, input_files};
use crate::Result;
use crate::language::interface::{Language, Toolchain};
use crate::language::source::Source;
use crate::language::tools::{
    BuildOptions, Builder, Companion, Compiled, Launch, Leniency, Recipe, Tool, Toolbox,
};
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
    /// How the program was built. This is `None` for a user's own command.
    pub(super) build: Option<Build>,
    pub(super) idle_memory: u64,
}

/// Where a program was built, and from what.
pub(super) struct Build {
    pub toolchain: &'static dyn Toolchain,
    tool: Tool,
    pub folder: TempDir,
    pub source: Source,
    pub options: BuildOptions,
    /// The files that the source seems to read its input from. Each run finds its input in them
    /// too.
    pub input_files: Vec<PathBuf>,
    /// A path that the source names, and that confinement keeps the program from opening.
    pub hidden_path: Option<PathBuf>,
    /// The builds under the sanitizers, one for each way to fill new memory. Each is made on first use.
    pub sanitized: [OnceLock<Result<Option<Launch>>>; 2],
    pub batch_runner: OnceLock<Option<Launch>>,
}

impl Build {
    /// Finds the toolchain, and makes an empty folder to build in.
    fn prepare(
        toolbox: &Toolbox,
        source: Source,
        language: &Language,
        options: &BuildOptions,
    ) -> Result<Self> {
        let found = language.toolchain.zip(toolbox.tool(language)?);
        let (toolchain, tool) = found.ok_or_else(|| language.missing_toolchain())?;
        let folder = toolbox.runner.folder()?;
        Ok(Self {
            input_files: input_files::named_in(&source.text, &options.usual_input_files),
            hidden_path: denial::hidden_path_in(&source.text, &toolbox.confinement(folder.path())),
            toolchain,
            tool,
            folder,
            source,
            options: options.clone(),
            sanitized: Default::default(),
            batch_runner: OnceLock::new(),
        })
    }

    pub fn builder<'a>(&'a self, toolbox: &'a Toolbox) -> Builder<'a> {
        Builder::new(toolbox, &self.tool, self.folder.path(), &self.options)
    }
}

impl Program {
    pub fn compile(
        toolbox: &Arc<Toolbox>,
        source: Source,
        language: &'static Language,
        options: &BuildOptions,
    ) -> Result<Built> {
        let build = Build::prepare(toolbox, source, language, options)?;
        let (builder, Build { toolchain, source, .. }) = (build.builder(toolbox), &build);
        for Companion { name, text } in options.companions.iter().chain(&options.library) {
            builder.write(name, text)?;
        }

        // Code pasted from a web page may contain non-ASCII spaces, which compilers reject. So if
        // such a source does not build, it is built again with ordinary spaces.
        let mut compiled = toolchain.build(&builder, &source.text)?;
        if let (Compiled::Rejected(_), Some((line, plain))) =
            (&compiled, source.with_plain_spaces())
        {
            compiled = toolchain.build(&builder, &plain)?;
            if let Compiled::Built(recipe) = &mut compiled {
                recipe.leniencies.push(Leniency::OddSpace { line });
            }
        }

        Ok(match compiled {
            Compiled::Built(recipe) => {
                Built::Ready(Box::new(Self::assemble(toolbox, language, build, recipe)?))
            }
            Compiled::Rejected(diagnostics) => {
                let diagnostics = with_users_name(&diagnostics, builder.folder, &source.name);
                let error = CompileError::new(diagnostics, source);
                Built::Rejected(error.confirm(language, *toolchain, &builder)?)
            }
        })
    }

    /// Makes a program again from the bytes that [`Self::executable`] gave, without compiling it.
    pub fn restore(
        toolbox: &Arc<Toolbox>,
        source: Source,
        language: &'static Language,
        options: &BuildOptions,
        executable: &[u8],
    ) -> Result<Self> {
        let build = Build::prepare(toolbox, source, language, options)?;
        let builder = build.builder(toolbox);
        system::write_executable(&builder.executable("solution"), executable)?;
        let recipe = builder.recipe(&format!("solution.{}", language.extensions[0]));
        Self::assemble(toolbox, language, build, recipe)
    }

    fn assemble(
        toolbox: &Arc<Toolbox>,
        language: &'static Language,
        build: Build,
        recipe: Recipe,
    ) -> Result<Self> {
        let idle_memory = idle_memory(toolbox, language, &recipe)?;
        let build = Some(build);
        Ok(Self { toolbox: toolbox.clone(), language: Some(language), recipe, build, idle_memory })
    }

    /// A program that is the user's own command `line`. It runs in the current directory and is not
    /// confined.
    pub fn shell(toolbox: &Arc<Toolbox>, line: &str, language: Option<&'static Language>) -> Self {
        let recipe = Recipe::new(Launch::Shell(line.to_owned()), "");
        let idle_memory = language.map_or(0, |language| language.idle_megabytes * MEGABYTE);

        Self { toolbox: toolbox.clone(), language, recipe, build: None, idle_memory }
    }

    /// The bytes of the program, if it is one file of machine code.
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

    /// Returns an error if the machine has so little disk space, or can start so few processes,
    /// that the machine and not the program may have caused a failure.
    pub fn check_machine(&self) -> Result<()> {
        self.toolbox.runner.check_machine()
    }

    pub fn leniencies(&self) -> &[Leniency] {
        &self.recipe.leniencies
    }
}

fn idle_memory(toolbox: &Toolbox, language: &Language, recipe: &Recipe) -> Result<u64> {
    let Some(idle) = recipe.idle.clone() else { return Ok(0) };
    let output = toolbox.runner.run(&Job::new(idle, Limits::generous(Duration::from_secs(120))))?;
    if !output.succeeded() {
        toolbox.runner.check_machine()?;
        return Err(errors::broken_runtime(language.name, output.diagnostics().trim()));
    }
    Ok(output.usage.memory)
}
