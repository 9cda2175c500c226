//! Shortcuts that make a program quicker to build and to start: a precompiled header, a library that
//! is built once, static linking, and a batch runner linked in.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;

use super::compiler::{Compiler, FOR_A_QUICK_BUILD, FOR_SPEED, SANITIZED};
use crate::Result;
use crate::language::tools::{Builder, Companion, Words, words};
use crate::process::system;
use crate::support::cache::Key;
use crate::support::parallel::locked;

const BATCH_RUNNER: &str = program_text!("supplied/batch.c");
const TESTLIB: &str = "testlib.h";
const ALL_HEADERS: &str = "bits/stdc++.h";

/// Builds `file` with the flags of an optimisation `level` and the `others`, and gives the diagnostics
/// if that fails. A build that fails with the shortcuts is tried again without them.
pub fn build(
    compiler: &Compiler,
    builder: &Builder<'_>,
    file: &str,
    level: &[&str],
    others: &[&str],
) -> Result<Option<String>> {
    let command = compiler.command(file, &[level, others].concat());
    if compiler.takes_shortcuts {
        let shortcuts = flags(compiler, builder, file, level)?;
        if !shortcuts.is_empty()
            && builder.diagnostics([command.clone(), shortcuts].concat())?.is_none()
        {
            return Ok(None);
        }
    }
    // `-fwhole-program` would hide each source's functions from the other, so it is turned off when
    // a library is compiled in.
    let library =
        builder.options.library.first().map(|source| words(&[&source.name, "-fno-whole-program"]));
    builder.diagnostics([command, library.unwrap_or_default()].concat())
}

/// The object file of the first of these `sources`, which is built once for all programs. `None` if it
/// does not build, or there is no cache.
pub fn object(
    compiler: &Compiler,
    builder: &Builder<'_>,
    sources: &[Companion],
) -> Result<Option<PathBuf>> {
    Product { name: "object.o", sources, flags: &[FOR_SPEED, &["-c"]].concat() }
        .path(compiler, builder)
}

/// The flags that add the shortcuts to a build of `file` at this optimisation `level`.
pub fn flags(
    compiler: &Compiler,
    builder: &Builder<'_>,
    file: &str,
    level: &[&str],
) -> Result<Words> {
    let mut flags = Words::new();
    // The program is linked statically, because loading the C++ library takes half the time of a
    // tiny run.
    if system::IS_LINUX && level != SANITIZED {
        flags.extend(["-static".into(), "-s".into(), "-Wl,--gc-sections".into()]);
        let sources = &[Companion::new("batch.c", BATCH_RUNNER)];
        let runner = Product { name: "batch.o", sources, flags: &["-O1", "-c"] };
        flags.extend(runner.path(compiler, builder)?.map(Into::into));
    }
    if !compiler.is_cpp {
        return Ok(flags);
    }

    if let Some(header) =
        large_header(builder, &fs::read_to_string(builder.folder.join(file))?, level)
    {
        let product = Product {
            name: "large.h.gch",
            sources: &[header],
            flags: &[level, &["-x", "c++-header"]].concat(),
        };
        if let Some(path) = product.path(compiler, builder)? {
            flags.extend(["-include".into(), path.with_extension("").into()]);
        }
    }
    if !builder.options.library.is_empty() {
        flags.extend(object(compiler, builder, &builder.options.library)?.map(Into::into));
    }
    Ok(flags)
}

/// The header to precompile. Each takes about 100 MB of the cache, so there is one for each level.
fn large_header(builder: &Builder<'_>, source: &str, level: &[&str]) -> Option<Companion> {
    let (wanted, text) = if level == FOR_A_QUICK_BUILD {
        let testlib =
            builder.options.companions.iter().find(|companion| companion.name == TESTLIB)?;
        (TESTLIB, testlib.text.clone())
    } else {
        (ALL_HEADERS, format!("#include <{ALL_HEADERS}>\n"))
    };

    // Only the leading includes count, because a macro or a pragma before the header could change
    // its meaning.
    let directives = source.lines().map(str::trim_start).filter(|line| line.starts_with('#'));
    let mut includes = directives.take_while(|line| line.contains("include"));
    includes.any(|line| line.contains(wanted)).then(|| Companion::new("large.h", &text))
}

/// A file that is built once for all programs, and kept in the cache.
struct Product<'a> {
    name: &'a str,
    /// The source file to compile, and then the headers that it needs.
    sources: &'a [Companion],
    flags: &'a [&'a str],
}

impl Product<'_> {
    /// Builds the file unless it is in the cache, and gives its path there. The result is `None` if
    /// it does not build, or if there is no cache.
    fn path(&self, compiler: &Compiler, builder: &Builder<'_>) -> Result<Option<PathBuf>> {
        let toolbox = builder.toolbox;
        let command = compiler
            .partial_command(&self.sources[0].name, &[self.flags, &["-o", self.name]].concat());
        let recipe = format!("{command:?} {}", toolbox.identity_of(builder.tool));
        let texts = self.sources.iter().map(|source| source.text.as_bytes());
        let key = Key::of(&texts.chain([recipe.as_bytes()]).collect::<Vec<_>>());

        // The cache is checked each time, because a long run may have trimmed the file from it.
        let lock = Arc::clone(locked(&toolbox.products).entry(key).or_default());
        let mut has_failed = locked(&lock);
        let (cache, first) = (&toolbox.cache, &self.sources[0]);
        if cache.file(key, self.name).is_none() && !*has_failed {
            cache.put_file(key, &first.name, first.text.as_bytes());
            if cache.file(key, &first.name).is_some() {
                self.build(builder, command, key)?;
            }
        }
        cache.mark_as_used(key);

        let path = cache.file(key, self.name);
        *has_failed = path.is_none();
        path.iter().flat_map(|path| path.parent()).for_each(|folder| toolbox.allow(folder));
        Ok(path)
    }

    /// Builds the file, and puts it in the cache if that works.
    fn build(&self, builder: &Builder<'_>, command: Words, key: Key) -> Result<()> {
        let folder = builder.toolbox.runner.folder()?;
        let builder = Builder { folder: folder.path(), ..*builder };
        self.sources.iter().try_for_each(|source| builder.write(&source.name, &source.text))?;
        if builder.diagnostics(command)?.is_none() {
            builder.toolbox.cache.put_file(
                key,
                self.name,
                File::open(folder.path().join(self.name))?,
            );
        }
        Ok(())
    }
}
