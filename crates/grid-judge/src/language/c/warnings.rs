//! The few warnings of GCC and clang that usually mean a bug.

use itertools::Itertools;
use regex_lite::Regex;

use super::compiler::{Compiler, FOR_SPEED};
use super::shortcuts;
use crate::Result;
use crate::language::run::Warning;
use crate::language::tools::Builder;

/// Each warning's name, with words of which its message must hold one. The other messages of the same
/// name are about style.
const SHORT_LIST: [(&str, &[&str]); 11] = [
    ("parentheses", &["assignment", "comparisons like", "around comparison"]),
    ("format", &["expects", "specifies type", "conversions than"]),
    ("return-type", &["no return statement", "does not return a value"]),
    ("unused-value", &["has no effect", "result unused"]),
    ("empty-body", &["'if'", "if statement", "loop has empty"]),
    ("misleading-indentation", &["does not guard", "misleading"]),
    ("logical-not-parentheses", &["logical not"]),
    ("tautological-compare", &["self-comparison"]),
    ("sequence-point", &["undefined", "unsequenced"]),
    ("overflow", &["overflow"]),
    ("div-by-zero", &["by zero"]),
];
/// A size that is printed with `%d` is harmless on every system that a learner uses.
const HARMLESS: &[&str] = &["size_type", "size_t"];

pub fn find(
    compiler: &Compiler,
    builder: &Builder<'_>,
    file: &str,
    memory: u64,
) -> Result<Vec<Warning>> {
    // A compiler's words are kept only if it fails, so these warnings are made errors.
    let mut command = compiler.command(file, &[FOR_SPEED, &["-fsyntax-only"]].concat());
    command.retain(|word| word != "-w");
    command.extend(SHORT_LIST.map(|(name, _)| format!("-Werror={name}").into()));
    command.push(format!("-Werror=larger-than={memory}").into());
    if compiler.takes_shortcuts {
        command.extend(shortcuts::flags(compiler, builder, file, FOR_SPEED)?);
    }
    Ok(read(&builder.diagnostics(command)?.unwrap_or_default(), file))
}

fn read(diagnostics: &str, file: &str) -> Vec<Warning> {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let error = pattern(r"^([^:]+):(\d+):\d+: error: (.*) \[-Werror\S*\]$");
    let size = pattern(r"^size of '(\w+)' (?:is )?(\d+) bytes");

    let mut warnings = Vec::new();
    for line in diagnostics.replace(['‘', '’'], "'").lines() {
        let Some((_, [path, number, message])) = error.captures(line).map(|found| found.extract())
        else {
            continue;
        };
        let huge_variable = size
            .captures(message)
            .and_then(|found| Some((found[1].to_owned(), found[2].parse().ok()?)));
        let holds_any = |words: &[&str]| words.iter().any(|word| message.contains(word));
        let is_listed =
            SHORT_LIST.iter().any(|(_, words)| holds_any(words)) && !holds_any(HARMLESS);
        if path == file
            && (is_listed || huge_variable.is_some())
            && let Ok(line) = number.parse()
        {
            warnings.push(Warning { line, message: message.to_owned(), huge_variable });
        }
    }
    warnings.into_iter().unique_by(|warning| warning.line).collect()
}
