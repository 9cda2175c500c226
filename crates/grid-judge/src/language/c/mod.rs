//! C and C++.

mod compiler;
mod gnu;
mod sanitizers;
mod search;
mod shared_types;
mod shortcuts;
mod source;
mod tracer;
mod variants;
mod warnings;
mod wide;
mod words;

use std::{env, fs};

use compiler::{Compiler, Family};
use itertools::Itertools;
use variants::VariantBuilder;

use super::interface::{
    Installer, JOBS_FILE, Language, Sanitizers, Toolchain, Tracer, VariantOrder,
};
use super::run::Warning;
use super::source::tokens::Syntax;
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Launch, Recipe, Tool, Toolbox};
use crate::Result;
use crate::process::Needs;
use crate::support::words::Text;

pub const C: Language = Language {
    name: "C",
    flags: &["c"],
    extensions: &["c"],
    is_native: true,
    toolchain: Some(&compiler::C),
    tool: "gcc",
    installer: Installer {
        linux: "apt install gcc",
        macos: "xcode-select --install",
        // MinGW's linker fails under a path with a space or Hangul, which a user's profile often has.
        windows: r"winget install BrechtSanders.WinLibs.POSIX.UCRT --location C:\winlibs",
    },
    needs: Needs {
        search_paths: &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"],
        locations: &["SDKROOT", "DEVELOPER_DIR"],
        cleared: &["GCC_COLORS", "CCC_OVERRIDE_OPTIONS", "ASAN_", "LSAN_", "UBSAN_"],
        // The cache of ccache lies outside the one folder that a build may write to.
        set_when_confined: &[("CCACHE_DISABLE", "1")],
        settings: &["clang"],
        ..Needs::NONE
    },
    empty_program: "#include <stdio.h>\nint main(void) { return 0; }\n",
    syntax: Some(Syntax::C),
    widen: Some(wide::widened),
    ..Language::DEFAULT
};

pub const CPP: Language = Language {
    name: "C++",
    flags: &["cpp", "c++", "cxx"],
    extensions: &["cpp", "cc", "cxx", "c++"],
    toolchain: Some(&compiler::CPP),
    tool: "g++",
    installer: Installer { linux: "apt install g++", ..C.installer },
    empty_program: "#include <cstdio>\nint main() {}\n",
    recent_program: Some("#include <cstdio>\nint pair[2];\nint main() { auto [a, b] = pair; }\n"),
    trace_format: Some(TraceFormat::with_cause(r"(?:instance of '|exception of type )([\w:]*\w)")),
    ..C
};

impl Toolchain for Family {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        let chosen = env::var(self.variable).ok().filter(|name| !name.trim().is_empty());
        let candidates = chosen.as_deref().into_iter().chain(self.compilers).collect_vec();
        // `$CC` may be a script that starts one of the usual compilers.
        self.compilers.iter().chain(&["as", "ld"]).for_each(|name| toolbox.allow_program(name));
        toolbox.find(&candidates, &["--version"])
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        search::build(builder, source, self)
    }

    fn notes_on(&self, builder: &Builder<'_>, diagnostics: &str) -> Result<Vec<Text>> {
        if self.is_cpp() { gnu::notes_on(builder, diagnostics) } else { Ok(Vec::new()) }
    }

    /// An executable is its own batch runner if `batch.c` was linked in, as one of the [`shortcuts`].
    fn batch_runner(&self, launch: &Launch, source: &str) -> Option<Launch> {
        let Launch::Words(command) = launch else { return None };
        let executable = fs::read(&command[0]).ok()?;
        let names_the_jobs =
            executable.windows(JOBS_FILE.len()).any(|bytes| bytes == JOBS_FILE.as_bytes());
        (names_the_jobs && !source.contains(JOBS_FILE)).then(|| launch.clone())
    }

    fn variants_per_build(&self) -> usize {
        if self.is_cpp() { 120 } else { 20 }
    }

    fn build_variants(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        order: &VariantOrder<'_>,
    ) -> Result<Vec<Option<Launch>>> {
        let Some(compiler) = Compiler::of(recipe) else {
            return Ok(vec![None; order.sources.len()]);
        };
        VariantBuilder { builder, compiler, order }.build()
    }

    fn warnings(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        memory: u64,
    ) -> Result<Vec<Warning>> {
        let Some(compiler) = Compiler::of(recipe) else { return Ok(Vec::new()) };
        warnings::find(compiler, builder, &recipe.file_name, memory)
    }

    fn tracer(&self) -> Option<&dyn Tracer> {
        Some(self)
    }

    fn sanitizers(&self) -> Option<&dyn Sanitizers> {
        Some(self)
    }
}
