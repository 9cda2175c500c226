//! The search for a way to build what Baekjoon's GCC would have built, on older and newer compilers.

use itertools::Itertools;
use regex_lite::Regex;

use super::compiler::{Compiler, FOR_A_QUICK_BUILD, FOR_SPEED, Family, SANITIZED};
use super::{gnu, sanitizers, shortcuts, source};
use crate::Result;
use crate::language::interface::Sanitizers;
use crate::language::run::Fill;
use crate::language::tools::{
    Builder, Compiled, Leniency, Optimisation, Recipe, with_fewest_errors, words,
};
use crate::support::parallel::{cores, in_parallel};

/// Each pair has two lists of standard headers. On Baekjoon, including a header of the first list
/// happened to include those of the second list too. Some solutions rely on that.
const ACCIDENTAL_HEADERS: [(&[&str], &[&str]); 2] = [
    (
        &["queue", "deque", "stack", "vector", "map", "set", "unordered_map", "algorithm"],
        &["tuple", "array", "utility", "iterator", "cstdint"],
    ),
    (&["iostream", "sstream", "fstream", "string"], &["string", "cstdint", "cstdio", "cstdlib"]),
];

pub fn build(builder: &Builder<'_>, source: &str, family: &Family) -> Result<Compiled> {
    // If the changed source does not build, the original is tried. The change can break a source
    // that overloads a function for both `long` and `long long`, and an error should quote the
    // user's own line.
    if let Some(changed) = source::as_on_the_judge(source)
        && let built @ Compiled::Built(_) = build_text(builder, &changed, family, true)?
    {
        return Ok(built);
    }
    build_text(builder, source, family, false)
}

fn build_text(
    builder: &Builder<'_>,
    source: &str,
    family: &Family,
    changes_the_source: bool,
) -> Result<Compiled> {
    let mut search = BuildSearch {
        builder,
        family,
        source: source.to_owned(),
        compiler: Compiler { changes_the_source, ..Compiler::usual(builder, family) },
        leniencies: Vec::new(),
        untried: REMEDIES.to_vec(),
    };
    builder.write(family.file, source)?;

    // The sanitized build starts in parallel with the ordinary one, without waiting to see whether
    // the source compiles, because nearly every source compiles at the first try.
    let builds = if builder.options.is_sanitized_soon { 3 } else { 1 };
    let mut results = in_parallel(cores(), builds, |task| match task {
        0 => search.compile(),
        1 => sanitizers::sanitize(&search.compiler, builder, family.file, Fill::Pattern)
            .map(|_| None),
        _ => family.are_sound(builder).map(|_| None),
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
        Some(diagnostics) => Compiled::Rejected(without_notes_on(family.flags, &diagnostics)),
        None => Compiled::Built(Recipe {
            build_state: Some(Box::new(search.compiler)),
            leniencies: search.leniencies,
            ..builder.recipe(family.file)
        }),
    })
}

/// The `diagnostics` without GCC's notes on those of our `flags` that only clang knows, and without
/// the heading of those notes.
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
    SupplyGnuFunctions,
    RenameClashingGlobals,
    IncludeAccidentalHeaders,
}

/// Each remedy, with the words in an error that call for it.
const REMEDIES: [(Remedy, &[&str]); 9] = [
    (Remedy::SupplyAllHeaders, &["bits/stdc++.h"]),
    (Remedy::SupplyPrecompiledHeader, &["pch.h", "stdafx.h"]),
    (Remedy::SupplySecureFunctions, &["scanf_s", "printf_s", "freopen_s", "fopen_s"]),
    (Remedy::UseLockingStdio, &["_unlocked"]),
    (Remedy::ReturnIntFromMain, &["must return"]),
    (Remedy::SupplyMallocHeader, &["malloc.h"]),
    // libc++ has its own `__gcd`, which rejects signed numbers with a static assertion. That error
    // mentions `is_signed` or `is_unsigned`.
    (Remedy::SupplyGnuFunctions, &["__gcd", "__lg", "is_signed", "is_unsigned"]),
    (Remedy::RenameClashingGlobals, &["is ambiguous", "as different kind of symbol"]),
    (Remedy::IncludeAccidentalHeaders, &["error"]),
];

/// Whether the `diagnostics` involve a header of libc++, whose headers declare more names than
/// GCC's do.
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
        shortcuts::build(
            &self.compiler,
            self.builder,
            self.family.file,
            level,
            &[others, &["-o", "solution"]].concat(),
        )
    }

    /// Applies the first untried remedy that the `diagnostics` call for, and tells whether there
    /// was one.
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
                self.supply("secure_functions.h", program_text!("supplied/secure_functions.h"))?;
                self.leniencies.push(Leniency::SecureFunctions);
            }
            Remedy::UseLockingStdio => {
                self.supply("unlocked_stdio.h", program_text!("supplied/unlocked_stdio.h"))?;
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
            Remedy::SupplyGnuFunctions
                if self.family.is_cpp() && gnu::uses_libcxx(self.builder)? =>
            {
                self.supply("gnu_functions.h", program_text!("supplied/gnu_functions.h"))?;
                self.rename(&gnu::SUPPLIED_FUNCTIONS)?;
            }
            Remedy::RenameClashingGlobals if is_from_libcxx(diagnostics) => {
                self.rename(&source::names_free_in_gcc(&self.source))?;
            }
            Remedy::SupplyGnuFunctions | Remedy::RenameClashingGlobals => {
                return self.apply_a_remedy(diagnostics);
            }
            Remedy::IncludeAccidentalHeaders => return Ok(self.include_accidental_headers()),
        }
        Ok(true)
    }

    /// Puts an underscore after each use of these `names` in the source.
    fn rename(&mut self, names: &[&'static str]) -> Result<()> {
        self.compiler.renamed.extend(names);
        self.source = source::renamed(&self.source, names);
        self.builder.write(self.family.file, &self.source)
    }

    /// Has the compiler read a header of ours, with this `name` and `text`, before the source.
    fn supply(&mut self, name: &str, text: &str) -> Result<()> {
        self.include(name);
        self.builder.write(&format!("supplied/{name}"), text)
    }

    fn include(&mut self, header: &str) {
        self.compiler.command.extend(words(&["-include", header]));
    }

    /// Includes the headers that the source would have got by accident on Baekjoon, and tells
    /// whether there were any.
    fn include_accidental_headers(&mut self) -> bool {
        let known = self.compiler.command.len();
        for (bringers, brought) in ACCIDENTAL_HEADERS {
            if bringers.iter().any(|header| self.source.contains(&format!("<{header}>"))) {
                brought.iter().for_each(|header| self.include(header));
            }
        }
        self.compiler.command.len() > known
    }

    /// Builds in the first dialect that accepts the source. If none does, this gives the
    /// diagnostics with the fewest errors.
    fn try_other_dialects(&mut self, usual_failure: String) -> Result<Option<String>> {
        let others = &self.family.dialects[1..];
        let checks = in_parallel(cores(), others.len(), |index| {
            let compiler = Compiler { dialect: others[index].flag, ..self.compiler.clone() };
            self.builder.diagnostics(compiler.command(self.family.file, &["-fsyntax-only"]))
        });

        // The user is warned about the dialect only if the usual one failed on a line of the
        // source. An old compiler may instead fail because it does not know that dialect, or in its
        // own headers.
        let blames_the_source =
            usual_failure.lines().any(|line| line.starts_with(self.family.file));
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

        // An old compiler rejects an unknown dialect with a single error, which would win as the
        // fewest errors but says nothing about the source. Such failures are dropped if there are
        // others.
        let is_about_a_dialect = |failure: &String| {
            self.family.dialects.iter().any(|dialect| {
                failure.contains(dialect.flag) && !failure.contains(self.family.file)
            })
        };
        if !failures.iter().all(is_about_a_dialect) {
            failures.retain(|failure| !is_about_a_dialect(failure));
        }
        Ok(Some(with_fewest_errors(failures)))
    }
}
