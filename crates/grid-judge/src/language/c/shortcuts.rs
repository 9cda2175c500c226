//! What makes a build of C++ quicker to make and to start: a precompiled header, a library that is
//! built once, static linking, and a [screen](super::screen) within. A build that fails with them is tried again without.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;

use super::builder::{Builder, Companion, Words};
use super::c_family::{Compiler, FOR_A_QUICK_BUILD, FOR_SPEED, SANITIZED};
use crate::Result;
use crate::process::system;
use crate::support::cache::Key;
use crate::support::parallel::locked;

const SCREEN: &str = program_text!("supplied/batch.c");
const TESTLIB: &str = "testlib.h";
const ALL_HEADERS: &str = "bits/stdc++.h";

/// For the source in `file`, built with the flags of this `level`.
pub fn flags(
    compiler: &Compiler,
    builder: &Builder<'_>,
    file: &str,
    level: &[&str],
) -> Result<Words> {
    let mut flags = Words::new();
    // Loading the C++ library takes half of a tiny run.
    if system::IS_LINUX && level != SANITIZED {
        flags.extend(["-static".into(), "-s".into(), "-Wl,--gc-sections".into()]);
        let sources = &[Companion::new("batch.c", SCREEN)];
        let screen = Product { name: "batch.o", sources, flags: &["-O1", "-c"] };
        flags.extend(screen.path(compiler, builder)?.map(Into::into));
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
        let product = Product {
            name: "library.o",
            sources: &builder.options.library,
            flags: &[FOR_SPEED, &["-c"]].concat(),
        };
        flags.extend(product.path(compiler, builder)?.map(Into::into));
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

    // A macro or a pragma before it could change what it means.
    let directives = source.lines().map(str::trim_start).filter(|line| line.starts_with('#'));
    let mut includes = directives.take_while(|line| line.contains("include"));
    includes.any(|line| line.contains(wanted)).then(|| Companion::new("large.h", &text))
}

/// A file that is built once for all programs, and kept in the cache.
struct Product<'a> {
    name: &'a str,
    /// The first is compiled.
    sources: &'a [Companion],
    flags: &'a [&'a str],
}

impl Product<'_> {
    /// `None` if it does not build, or there is no cache.
    fn path(&self, compiler: &Compiler, builder: &Builder<'_>) -> Result<Option<PathBuf>> {
        let toolbox = builder.toolbox;
        let command = compiler
            .partial_command(&self.sources[0].name, &[self.flags, &["-o", self.name]].concat());
        let recipe =
            format!("{command:?} {}", toolbox.identity(builder.language)?.unwrap_or_default());
        let texts = self.sources.iter().map(|source| source.text.as_bytes());
        let key = Key::of(&texts.chain([recipe.as_bytes()]).collect::<Vec<_>>());

        // A long run may have trimmed it from the cache since it was last wanted.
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

    /// Puts it in the cache, if it builds.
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
