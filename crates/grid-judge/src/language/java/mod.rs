//! Java.

mod compiler;
mod source;
mod variants;
mod wide;

use std::fs;
use std::time::Duration;

use source::JavaSource;

use super::interface::{Installer, Language, Probed, Start, Toolchain, Tracer, VariantOrder};
use super::jvm;
use super::run::Run;
use super::source::tokens::{Syntax, mentions};
use super::tools::{Builder, Compiled, Launch, Recipe, Tool, Toolbox};
use super::tracing::Probing;
use super::tracing::probes::{Instrumented, instrument};
use crate::Result;
use crate::process::Limits;

pub const JAVA: Language = Language {
    name: "Java",
    flags: &["java"],
    extensions: &["java"],
    runtimes: &["java"],
    toolchain: Some(&Java),
    tool: "javac",
    installer: Installer {
        linux: "apt install default-jdk",
        macos: "brew install --cask temurin",
        windows: "winget install EclipseAdoptium.Temurin.21.JDK",
    },
    empty_program: "class Main { public static void main(String[] args) {} }\n",
    recent_program: Some(
        "class Main { public static void main(String[] a) { var b = switch (1) { default -> 2; }; } }\n",
    ),
    syntax: Some(Syntax::Java),
    widen: Some(wide::widened),
    ..jvm::LANGUAGE
};

const FIRST_JDK_WITH_ANY_MAIN: u32 = 25;

/// A source that mentions any of these names is not run in a batch. With them, a program could
/// bypass the batch runner, or leave state in the JVM that affects the next job.
const UNFIT_FOR_BATCHES: &[&str] = &[
    "FileDescriptor",
    "FileOutputStream",
    "FileWriter",
    "Files",
    "RandomAccessFile",
    "Runtime",
    "ProcessBuilder",
    "setDaemon",
    "Executors",
    "ForkJoinPool",
    "CompletableFuture",
    "Timer",
    "forName",
    "setDefault",
    "Throwable",
    "Error",
    // The class `IO` of JDK 25 keeps one reader of stdin for the whole JVM, so all the jobs of a
    // batch would share that reader.
    "IO",
];

struct Java;

impl Toolchain for Java {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        jvm::find(toolbox, "javac", "-J")
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        let source = JavaSource::new(source, &builder.options.file_stem);
        let file = &source.file_name;
        builder.write(file, &source.text)?;
        if let Some(diagnostics) = builder.diagnostics(compiler::javac(builder, &[file])?)? {
            let diagnostics = self.restore_names(&diagnostics).replace(file, "solution.java");
            return Ok(Compiled::Rejected(diagnostics));
        }

        let Some(main_class) = source.qualified_main_class() else {
            let complaint = "error: no class has `public static void main(String[] args)`";
            return Ok(Compiled::Rejected(complaint.to_owned()));
        };
        let launch = jvm::launch(builder.tool, builder.folder, main_class);
        let old_jdk =
            jvm::version(builder.tool).filter(|&version| version < FIRST_JDK_WITH_ANY_MAIN);
        Ok(Compiled::Built(jvm::recipe(builder.tool, launch, file, source.leniencies(old_jdk))))
    }

    fn run_timed(
        &self,
        launch: &Launch,
        allowed: Duration,
        limits: Limits,
        start: &Start<'_>,
    ) -> Result<Run> {
        jvm::run_timed(launch, allowed, limits, start)
    }

    fn restore_names(&self, message: &str) -> String {
        source::restore_names(message)
    }

    fn batch_runner(&self, launch: &Launch, source: &str) -> Option<Launch> {
        let Launch::Hosted { runtime, heap, .. } = launch.clone() else { return None };
        let runner = Launch::Hosted { runtime, heap, entry: "grid_judge.Batch".to_owned() };
        (!mentions(source, Syntax::Java, UNFIT_FOR_BATCHES)).then_some(runner)
    }

    fn variants_per_build(&self) -> usize {
        250
    }

    fn build_variants(
        &self,
        builder: &Builder<'_>,
        _: &Recipe,
        order: &VariantOrder<'_>,
    ) -> Result<Vec<Option<Launch>>> {
        variants::build(builder, order)
    }

    fn tracer(&self) -> Option<&dyn Tracer> {
        Some(self)
    }
}

impl Tracer for Java {
    fn build(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        probing: Probing,
    ) -> Result<Option<Probed>> {
        const TRACER: &str = "grid_judge/Tracer.java";
        let Launch::Hosted { entry, .. } = &recipe.launch else { return Ok(None) };
        let file = &recipe.file_name;
        let source = fs::read_to_string(builder.folder.join(file))?;
        let Instrumented { text, sites } = instrument(&source, Syntax::Java, probing);

        // The traced copy has the same class names as the original program. It is built in another
        // folder so that it does not overwrite the original's class files.
        let folder = builder.folder.join("grid-judge-traced");
        let builder = Builder { folder: &folder, ..*builder };
        builder.write(TRACER, program_text!("tracer/Tracer.java"))?;
        builder.write(file, &text)?;
        let is_built = builder.diagnostics(compiler::javac(&builder, &[file, TRACER])?)?.is_none();
        Ok(is_built
            .then(|| Probed { launch: jvm::launch(builder.tool, &folder, entry.clone()), sites }))
    }
}
