//! C and C++: building what Baekjoon's GCC would have built, on older and newer compilers.

use std::env;
use std::ffi::OsString;
use std::time::Duration;

use itertools::Itertools;
use regex_lite::Regex;

use super::builder::{
    BuildOptions, Builder, Compiled, Launch, Leniency, Optimisation, Recipe, Words,
    with_fewest_errors, words,
};
use super::toolbox::{Tool, Toolbox};
use super::{Language, c_shortcuts, c_source};
use crate::Result;
use crate::language::solution::Fill;
use crate::process::{Job, Limits, system};
use crate::support::parallel::{cores, in_parallel};

struct Family {
    file: &'static str,
    /// The variable that names another compiler, perhaps with flags.
    variable: &'static str,
    compilers: [&'static str; 2],
    /// The usual one first.
    dialects: &'static [Dialect],
    flags: &'static [&'static str],
}

struct Dialect {
    name: &'static str,
    flag: &'static str,
}

const C: Family = Family {
    file: "solution.c",
    variable: "CC",
    compilers: ["gcc", "clang"],
    dialects: &[
        Dialect { name: "C11", flag: "-std=gnu11" },
        Dialect { name: "C2x", flag: "-std=gnu2x" },
        Dialect { name: "C90", flag: "-std=gnu90" },
    ],
    // GCC 14 and clang refuse old-style C that Baekjoon took.
    flags: &[
        "-fpermissive",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=int-conversion",
        "-Wno-error=return-type",
    ],
};

const CPP: Family = Family {
    file: "solution.cpp",
    variable: "CXX",
    compilers: ["g++", "clang++"],
    // Later standards took names, such as `visit` and `size`, that older solutions use.
    dialects: &[
        Dialect { name: "C++17", flag: "-std=gnu++17" },
        Dialect { name: "C++20", flag: "-std=gnu++2a" },
        Dialect { name: "C++14", flag: "-std=gnu++14" },
        Dialect { name: "C++23", flag: "-std=gnu++2b" },
        Dialect { name: "C++11", flag: "-std=gnu++11" },
    ],
    // These are errors for clang, and only warnings for GCC.
    flags: &["-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal"],
};

/// Without `FOR_LINUX`, testlib wants CRLF on Windows.
const COMMON_FLAGS: &[&str] =
    &["-w", "-DONLINE_JUDGE", "-DBOJ", "-DFOR_LINUX", "-fsigned-char", "-Isupplied"];

pub const FOR_SPEED: &[&str] = &["-O2"];
/// Most of testlib is never called, and so GCC makes no code for it: half the time of -O0.
pub const FOR_A_QUICK_BUILD: &[&str] = &["-Og", "-fwhole-program"];
pub const SANITIZED: &[&str] =
    &["-Og", "-g1", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];

/// The headers that Baekjoon's library brought in by accident, and which headers brought them.
const ACCIDENTAL_HEADERS: [(&[&str], &[&str]); 2] = [
    (
        &["queue", "deque", "stack", "vector", "map", "set", "unordered_map", "algorithm"],
        &["tuple", "array", "utility", "iterator", "cstdint"],
    ),
    (&["iostream", "sstream", "fstream", "string"], &["string", "cstdint", "cstdio", "cstdlib"]),
];

/// A compiler, with the flags under which one source builds.
#[derive(Clone)]
pub struct Compiler {
    tool: Words,
    command: Words,
    dialect: &'static str,
    pub is_cpp: bool,
    changes_the_source: bool,
    /// Globals that clash with names that only this library brings in.
    renamed: Vec<&'static str>,
    /// See [`BuildOptions::takes_shortcuts`].
    takes_shortcuts: bool,
}

impl Compiler {
    fn usual(builder: &Builder<'_>, family: &Family) -> Result<Self> {
        let tool = builder.tool()?.words;
        Ok(Self {
            command: [tool.clone(), words(COMMON_FLAGS), words(family.flags)].concat(),
            tool,
            dialect: family.dialects[0].flag,
            is_cpp: family.file == CPP.file,
            changes_the_source: false,
            renamed: Vec::new(),
            takes_shortcuts: builder.options.takes_shortcuts,
        })
    }

    /// The text to build for an edited copy of the source.
    pub fn clean_copy(&self, source: &str) -> String {
        let changed = self.changes_the_source.then(|| c_source::as_on_the_judge(source));
        c_source::renamed(changed.flatten().as_deref().unwrap_or(source), &self.renamed)
    }

    pub fn command(&self, file: &str, flags: &[&str]) -> Words {
        let mut command =
            [self.command.clone(), words(&[self.dialect, file]), words(flags)].concat();
        command.extend(system::c_flags().into_iter().map(OsString::from));
        command
    }

    /// The command that builds `file` into an object or a precompiled header.
    pub fn partial_command(&self, file: &str, flags: &[&str]) -> Words {
        let mut command = [self.command.clone(), words(&[self.dialect]), words(flags)].concat();
        // It defines a macro, and GCC passes over a precompiled header that was built without.
        command.extend(
            system::c_flags().into_iter().filter(|flag| flag == "-pthread").map(OsString::from),
        );
        [command, words(&[file])].concat()
    }

    /// What it said, if `file` does not build with the flags of this `level` and the `others`.
    fn build(
        &self,
        builder: &Builder<'_>,
        file: &str,
        level: &[&str],
        others: &[&str],
    ) -> Result<Option<String>> {
        let command = self.command(file, &[level, others].concat());
        if self.takes_shortcuts {
            let shortcuts = c_shortcuts::flags(self, builder, file, level)?;
            if !shortcuts.is_empty()
                && builder.diagnostics([command.clone(), shortcuts].concat())?.is_none()
            {
                return Ok(None);
            }
        }
        // With a second source, neither is the whole program.
        let library = builder
            .options
            .library
            .first()
            .map(|source| words(&[&source.name, "-fno-whole-program"]));
        builder.diagnostics([command, library.unwrap_or_default()].concat())
    }

    /// Builds `file` under the sanitizers, and tells whether that worked.
    pub fn sanitize(&self, builder: &Builder<'_>, file: &str, fill: Fill) -> Result<bool> {
        let filling = match fill {
            Fill::Pattern => "-ftrivial-auto-var-init=pattern",
            Fill::Zero => "-ftrivial-auto-var-init=zero",
        };

        // A compiler older than GCC 12 or clang 16 cannot fill the stack, but can do the rest.
        for optional in [&[filling][..], &[]] {
            let flags = [optional, &["-o", sanitized_name(fill)]].concat();
            match self.build(builder, file, SANITIZED, &flags)? {
                None => return Ok(true),
                Some(diagnostics) if diagnostics.contains("trivial-auto-var-init") => {}
                Some(_) => break,
            }
        }
        Ok(false)
    }

    /// Whether an empty program starts under the sanitizers, every time. On some systems their
    /// runtime spins, or dies now and then, and that would look like the solution's doing.
    pub fn has_sound_sanitizers(&self, builder: &Builder<'_>) -> Result<bool> {
        const STARTS: usize = 8;
        let Builder { toolbox, .. } = *builder;
        let try_them = || {
            let folder = toolbox.runner.folder()?;
            let builder =
                Builder { folder: folder.path(), options: &BuildOptions::default(), ..*builder };
            builder.write(C.file, "int main(void) { return 0; }\n")?;
            let plain = Self {
                command: self.tool.clone(),
                dialect: "-w",
                takes_shortcuts: false,
                ..self.clone()
            };
            if !plain.sanitize(&builder, C.file, Fill::Pattern)? {
                return Ok(false);
            }

            let program = vec![builder.executable(sanitized_name(Fill::Pattern)).into()];
            let limits =
                Limits { cpu: Duration::from_secs(1), ..Limits::generous(Duration::from_secs(20)) };
            let job = Job {
                environment: &[("ASAN_OPTIONS", "detect_leaks=0")],
                confinement: Some(toolbox.confinement(folder.path())),
                ..Job::new(program, limits)
            };
            for _ in 0..STARTS {
                if !toolbox.runner.run(&job)?.succeeded() {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        toolbox.sanitizers[usize::from(self.is_cpp)].get_or_init(try_them).clone()
    }
}

pub fn has_sanitizers(toolbox: &Toolbox, language: &'static Language) -> Result<bool> {
    let folder = toolbox.runner.folder()?;
    let builder =
        Builder { toolbox, language, folder: folder.path(), options: &BuildOptions::default() };
    let family = if matches!(language.package, system::Package::Cpp) { &CPP } else { &C };
    Compiler::usual(&builder, family)?.has_sound_sanitizers(&builder)
}

pub fn sanitized_name(fill: Fill) -> &'static str {
    match fill {
        Fill::Pattern => "sanitized",
        Fill::Zero => "zeroed",
    }
}

pub fn find_c(toolbox: &Toolbox) -> Result<Option<Tool>> {
    find(toolbox, &C)
}

pub fn find_cpp(toolbox: &Toolbox) -> Result<Option<Tool>> {
    find(toolbox, &CPP)
}

fn find(toolbox: &Toolbox, family: &Family) -> Result<Option<Tool>> {
    let chosen = env::var(family.variable).ok().filter(|name| !name.trim().is_empty());
    let candidates = chosen.as_deref().into_iter().chain(family.compilers).collect_vec();
    // `$CC` may be a script that starts one of the usual compilers.
    family.compilers.iter().chain(&["as", "ld"]).for_each(|name| toolbox.allow_program(name));
    toolbox.find(&candidates, &["--version"])
}

pub fn build_c(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    build(builder, source, &C)
}

pub fn build_cpp(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    build(builder, source, &CPP)
}

fn build(builder: &Builder<'_>, source: &str, family: &Family) -> Result<Compiled> {
    // The change can break a source, such as one with a function for each width. And an error
    // should quote the user's own line.
    if let Some(changed) = c_source::as_on_the_judge(source)
        && let Ok(mut recipe) = build_as_it_is(builder, &changed, family)?
    {
        if let Some(compiler) = &mut recipe.compiler {
            compiler.changes_the_source = true;
        }
        return Ok(Ok(recipe));
    }
    build_as_it_is(builder, source, family)
}

fn build_as_it_is(builder: &Builder<'_>, source: &str, family: &Family) -> Result<Compiled> {
    let mut search = BuildSearch {
        builder,
        family,
        source: source.to_owned(),
        compiler: Compiler::usual(builder, family)?,
        leniencies: Vec::new(),
        untried: REMEDIES.to_vec(),
    };
    builder.write(family.file, source)?;

    // Nearly every source builds at once, so the sanitized build need not wait to see that.
    let builds = if builder.options.is_sanitized_soon { 3 } else { 1 };
    let mut results = in_parallel(cores(), builds, |task| match task {
        0 => search.compile(),
        1 => search.compiler.sanitize(builder, family.file, Fill::Pattern).map(|_| None),
        _ => search.compiler.has_sound_sanitizers(builder).map(|_| None),
    });
    let mut failure = results.swap_remove(0)?;
    search.compiler.takes_shortcuts &= failure.is_none();

    while let Some(diagnostics) = &failure
        && search.apply_a_remedy(diagnostics)?
    {
        failure = search.compile()?;
    }
    if let Some(diagnostics) = failure {
        failure = search.try_other_dialects(diagnostics)?;
    }

    Ok(match failure {
        Some(diagnostics) => Err(without_notes_on(family.flags, &diagnostics)),
        None => Ok(Recipe {
            compiler: Some(search.compiler),
            leniencies: search.leniencies,
            ..Recipe::new(Launch::Words(vec![builder.executable("solution").into()]), family.file)
        }),
    })
}

/// After some errors GCC adds a heading, and a note on each of our `flags` that only clang knows.
fn without_notes_on(flags: &[&str], diagnostics: &str) -> String {
    let is_ours =
        |line: &&str| flags.iter().any(|flag| line.contains(flag)) || *line == "At global scope:";
    diagnostics.lines().filter(|line| !is_ours(line)).join("\n")
}

#[derive(Clone, Copy)]
enum Remedy {
    SupplyAllHeaders,
    SupplyPrecompiledHeader,
    SupplySecureFunctions,
    UseLockingStdio,
    ReturnIntFromMain,
    SupplyMallocHeader,
    RenameClashingGlobals,
    IncludeAccidentalHeaders,
}

/// Each remedy, with the words in an error that call for it.
const REMEDIES: [(Remedy, &[&str]); 8] = [
    (Remedy::SupplyAllHeaders, &["bits/stdc++.h"]),
    (Remedy::SupplyPrecompiledHeader, &["pch.h", "stdafx.h"]),
    (Remedy::SupplySecureFunctions, &["scanf_s", "printf_s", "freopen_s", "fopen_s"]),
    (Remedy::UseLockingStdio, &["_unlocked"]),
    (Remedy::ReturnIntFromMain, &["must return"]),
    (Remedy::SupplyMallocHeader, &["malloc.h"]),
    (Remedy::RenameClashingGlobals, &["is ambiguous", "as different kind of symbol"]),
    (Remedy::IncludeAccidentalHeaders, &["error"]),
];

/// libc++'s headers include more than GCC's do.
fn is_from_libcxx(diagnostics: &str) -> bool {
    diagnostics.contains("c++/v1") || diagnostics.contains("math")
}

/// The state of the search for a way to build one source.
struct BuildSearch<'a> {
    builder: &'a Builder<'a>,
    family: &'a Family,
    source: String,
    compiler: Compiler,
    leniencies: Vec<Leniency>,
    untried: Vec<(Remedy, &'static [&'static str])>,
}

impl BuildSearch<'_> {
    fn compile(&self) -> Result<Option<String>> {
        let (level, others): (_, &[&str]) = match self.builder.options.optimisation {
            Optimisation::ForSpeed => (FOR_SPEED, &[]),
            Optimisation::ForQuickBuild => (FOR_A_QUICK_BUILD, &[]),
            Optimisation::Sanitized => (SANITIZED, &["-fno-sanitize-recover=all"]),
        };
        self.compiler.build(
            self.builder,
            self.family.file,
            level,
            &[others, &["-o", "solution"]].concat(),
        )
    }

    /// Tells whether any was left that the `diagnostics` call for.
    fn apply_a_remedy(&mut self, diagnostics: &str) -> Result<bool> {
        let is_error = |line: &&str| line.contains("error") || line.contains("undefined");
        let errors = diagnostics.lines().filter(is_error).join("\n");
        let is_called_for = |signs: &[&str]| signs.iter().any(|sign| errors.contains(sign));
        let Some(index) = self.untried.iter().position(|(_, signs)| is_called_for(signs)) else {
            return Ok(false);
        };

        match self.untried.remove(index).0 {
            Remedy::SupplyAllHeaders => {
                let header = program_text!("supplied/all_headers.h");
                self.builder.write("supplied/bits/stdc++.h", header)?;
            }
            Remedy::SupplyPrecompiledHeader => {
                for name in ["supplied/pch.h", "supplied/stdafx.h"] {
                    self.builder.write(name, "#include <stdio.h>\n")?;
                }
                self.leniencies.push(Leniency::PrecompiledHeader);
            }
            Remedy::SupplySecureFunctions => {
                let header = program_text!("supplied/secure_functions.h");
                self.builder.write("supplied/secure_functions.h", header)?;
                self.include("secure_functions.h");
                self.leniencies.push(Leniency::SecureFunctions);
            }
            Remedy::UseLockingStdio => {
                let header = program_text!("supplied/unlocked_stdio.h");
                self.builder.write("supplied/unlocked_stdio.h", header)?;
                self.include("unlocked_stdio.h");
            }
            Remedy::ReturnIntFromMain => {
                let void_main = Regex::new(r"\bvoid(\s+main\b)").expect("the pattern is valid");
                self.source = void_main.replace(&self.source, "int$1").into_owned();
                self.builder.write(self.family.file, &self.source)?;
                self.leniencies.push(Leniency::VoidMain);
            }
            Remedy::SupplyMallocHeader => {
                self.builder.write("supplied/malloc.h", "#include <stdlib.h>\n")?
            }
            Remedy::RenameClashingGlobals if is_from_libcxx(diagnostics) => {
                self.compiler.renamed = c_source::names_free_in_gcc(&self.source);
                self.source = c_source::renamed(&self.source, &self.compiler.renamed);
                self.builder.write(self.family.file, &self.source)?;
            }
            Remedy::RenameClashingGlobals => return self.apply_a_remedy(diagnostics),
            Remedy::IncludeAccidentalHeaders => return Ok(self.include_accidental_headers()),
        }
        Ok(true)
    }

    fn include(&mut self, header: &str) {
        self.compiler.command.extend(words(&["-include", header]));
    }

    /// Tells whether there were any.
    fn include_accidental_headers(&mut self) -> bool {
        let known = self.compiler.command.len();
        for (bringers, brought) in ACCIDENTAL_HEADERS {
            if bringers.iter().any(|header| self.source.contains(&format!("<{header}>"))) {
                brought.iter().for_each(|header| self.include(header));
            }
        }
        self.compiler.command.len() > known
    }

    /// Builds in the first dialect that takes the source, or gives the nearest miss.
    fn try_other_dialects(&mut self, usual_failure: String) -> Result<Option<String>> {
        let others = &self.family.dialects[1..];
        let checks = in_parallel(cores(), others.len(), |index| {
            let compiler = Compiler { dialect: others[index].flag, ..self.compiler.clone() };
            self.builder.diagnostics(compiler.command(self.family.file, &["-fsyntax-only"]))
        });

        // An old compiler may not know the usual dialect, or may fail in its own headers.
        let blames_the_source = usual_failure.lines().any(|it| it.starts_with(self.family.file));
        let mut failures = vec![usual_failure];
        for (dialect, check) in others.iter().zip(checks) {
            self.compiler.dialect = dialect.flag;
            let failure = match check? {
                None => self.compile()?,
                failure => failure,
            };
            let Some(diagnostics) = failure else {
                self.leniencies
                    .extend(blames_the_source.then_some(Leniency::Dialect(dialect.name)));
                return Ok(None);
            };
            failures.push(diagnostics);
        }

        // An old compiler's one error about a dialect itself says nothing of the source.
        let is_about_a_dialect = |failure: &String| {
            self.family
                .dialects
                .iter()
                .any(|it| failure.contains(it.flag) && !failure.contains(self.family.file))
        };
        if !failures.iter().all(is_about_a_dialect) {
            failures.retain(|failure| !is_about_a_dialect(failure));
        }
        Ok(Some(with_fewest_errors(failures)))
    }
}
