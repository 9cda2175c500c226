//! The languages, one row each.

use std::path::Path;
use std::time::Duration;

use super::builder::Build;
use super::toolbox::Find;
use super::trace::Trace;
use super::{c_family, jvm, native, scripts};
use crate::Error;
use crate::language::source::edits::wide;
use crate::language::source::tokens::Syntax;
use crate::process::system::{self, Package};
use crate::support::MEGABYTE;
use crate::support::words::errors;

pub struct Language {
    pub name: &'static str,
    /// The values of `--lang`, the usual one first.
    pub flags: &'static [&'static str],
    pub extensions: &'static [&'static str],
    /// The programs by which a `--cmd` is known to be in this language.
    pub runtimes: &'static [&'static str],
    /// Baekjoon's allowance, in seconds.
    pub extra_time: Extra,
    /// Baekjoon's allowance, in megabytes.
    pub extra_memory: Extra,
    /// What its runtime holds when idle, where we cannot measure that. It is not charged.
    pub idle_megabytes: u64,
    /// Machine code starts so quickly that it can be given more cases.
    pub is_native: bool,
    /// What its compiler or its interpreter is usually called.
    pub tool: &'static str,
    pub find: Find,
    /// `None` if it is only judged by `--cmd`.
    pub build: Option<Build>,
    /// A toolchain that cannot build this is broken.
    pub empty_program: &'static str,
    /// Baekjoon built this, and a compiler that is still in wide use does not.
    pub recent_program: Option<&'static str>,
    /// `None` if `--find-fix` cannot edit it.
    pub syntax: Option<Syntax>,
    /// How it reports a crash on stderr, if it does.
    pub trace: Option<Trace>,
    pub package: Package,
    /// The `--lang` of a faster runtime for the same code.
    pub faster_runtime: Option<&'static str>,
    /// A copy of a source with 64-bit integers, if its own can overflow.
    pub widen: Option<fn(&str) -> String>,
}

/// A limit is multiplied, and then something is added.
#[derive(Clone, Copy)]
pub struct Extra {
    times: u32,
    plus: u64,
}

const NO_EXTRA: Extra = Extra { times: 1, plus: 0 };

pub const C: Language = Language {
    name: "C",
    flags: &["c"],
    extensions: &["c"],
    runtimes: &[],
    extra_time: NO_EXTRA,
    extra_memory: NO_EXTRA,
    idle_megabytes: 0,
    is_native: true,
    tool: "gcc",
    find: c_family::find_c,
    build: Some(c_family::build_c),
    empty_program: "#include <stdio.h>\nint main(void) { return 0; }\n",
    recent_program: None,
    syntax: Some(Syntax::C),
    trace: None,
    package: Package::C,
    widen: Some(wide::c::widened),
    faster_runtime: None,
};

const CPP: Language = Language {
    name: "C++",
    flags: &["cpp", "c++", "cxx"],
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: "g++",
    find: c_family::find_cpp,
    build: Some(c_family::build_cpp),
    empty_program: "#include <cstdio>\nint main() {}\n",
    recent_program: Some("#include <cstdio>\nint pair[2];\nint main() { auto [a, b] = pair; }\n"),
    trace: Some(Trace::CPP),
    package: Package::Cpp,
    ..C
};

const JAVA: Language = Language {
    name: "Java",
    flags: &["java"],
    extensions: &["java"],
    runtimes: &["java"],
    extra_time: Extra { times: 2, plus: 1 },
    extra_memory: Extra { times: 2, plus: 16 },
    idle_megabytes: 40,
    is_native: false,
    tool: "javac",
    find: jvm::find_javac,
    build: Some(jvm::build_java),
    empty_program: "class Main { public static void main(String[] args) {} }\n",
    recent_program: Some(
        "class Main { public static void main(String[] a) { var b = switch (1) { default -> 2; }; } }\n",
    ),
    syntax: Some(Syntax::Java),
    trace: Some(Trace::JVM),
    package: Package::Jdk,
    widen: Some(wide::java::widened),
    faster_runtime: None,
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    flags: &["kotlin", "kt"],
    extensions: &["kt"],
    runtimes: &["kotlin"],
    tool: "kotlinc",
    find: jvm::find_kotlinc,
    build: Some(jvm::build_kotlin),
    empty_program: "fun main() {}\n",
    recent_program: None,
    syntax: None,
    package: Package::Kotlin,
    widen: Some(wide::kotlin::widened),
    ..JAVA
};

const PYTHON: Language = Language {
    name: "Python",
    flags: &["python", "py", "python3"],
    extensions: &["py"],
    runtimes: &["python", "py"],
    extra_time: Extra { times: 3, plus: 2 },
    extra_memory: Extra { times: 2, plus: 32 },
    idle_megabytes: 0,
    is_native: false,
    tool: system::PYTHONS[0],
    find: scripts::find_python,
    build: Some(scripts::build_python),
    empty_program: "",
    recent_program: Some("match 1:\n    case _:\n        pass\n"),
    syntax: Some(Syntax::Python),
    trace: Some(Trace::PYTHON),
    package: Package::Python,
    widen: None,
    faster_runtime: Some("pypy"),
};

const PYPY: Language = Language {
    name: "PyPy",
    flags: &["pypy", "pypy3"],
    extensions: &[],
    runtimes: &["pypy"],
    extra_memory: Extra { times: 2, plus: 128 },
    tool: "pypy3",
    find: scripts::find_pypy,
    package: Package::PyPy,
    faster_runtime: None,
    ..PYTHON
};

const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    flags: &["javascript", "js", "node"],
    extensions: &["js", "cjs", "mjs"],
    runtimes: &["node", "nodejs"],
    extra_time: Extra { times: 3, plus: 2 },
    extra_memory: Extra { times: 2, plus: 0 },
    idle_megabytes: 40,
    is_native: false,
    tool: "node",
    find: scripts::find_node,
    build: Some(scripts::build_javascript),
    empty_program: "",
    recent_program: None,
    syntax: Some(Syntax::JavaScript),
    trace: Some(Trace::NODE),
    package: Package::Node,
    widen: None,
    faster_runtime: None,
};

const RUST: Language = Language {
    name: "Rust",
    flags: &["rust", "rs"],
    extensions: &["rs"],
    extra_memory: Extra { times: 1, plus: 16 },
    tool: "rustc",
    find: native::find_rustc,
    build: Some(native::build_rust),
    empty_program: "fn main() {}\n",
    recent_program: Some("fn main() { assert!(Some(1).is_none_or(|it| it > 0)); }\n"),
    syntax: None,
    trace: Some(Trace::RUST),
    package: Package::Rust,
    widen: None,
    ..C
};

const GO: Language = Language {
    name: "Go",
    flags: &["go"],
    extensions: &["go"],
    runtimes: &["go"],
    extra_time: Extra { times: 1, plus: 2 },
    extra_memory: Extra { times: 1, plus: 512 },
    tool: "go",
    find: native::find_go,
    build: Some(native::build_go),
    empty_program: "package main\nfunc main() {}\n",
    syntax: None,
    trace: Some(Trace::GO),
    package: Package::Go,
    widen: None,
    ..C
};

const CSHARP: Language = Language {
    name: "C#",
    flags: &["csharp", "cs", "c#"],
    extensions: &["cs"],
    runtimes: &["dotnet", "mono"],
    find: |_| Ok(None),
    build: None,
    syntax: None,
    trace: Some(Trace::DOTNET),
    ..JAVA
};

const SWIFT: Language = Language {
    name: "Swift",
    flags: &["swift"],
    extensions: &["swift"],
    runtimes: &["swift"],
    extra_memory: Extra { times: 1, plus: 512 },
    is_native: false,
    find: |_| Ok(None),
    build: None,
    syntax: None,
    ..C
};

pub static ALL: [Language; 11] =
    [C, CPP, JAVA, KOTLIN, PYTHON, PYPY, JAVASCRIPT, RUST, GO, CSHARP, SWIFT];

/// Commands that only run the rest of their words.
const WRAPPERS: &[&str] = &["env", "exec", "time", "nice", "timeout", "command", "uv", "run"];

impl Language {
    pub fn named(flag: &str) -> Option<&'static Self> {
        ALL.iter().find(|language| language.flags.iter().any(|it| it.eq_ignore_ascii_case(flag)))
    }

    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        ALL.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The language of the first known runtime that a line of shell starts.
    pub fn of_command(line: &str) -> Option<&'static Self> {
        line.split([';', '&', '|', '(', '\n']).find_map(|command| {
            let program = shell_words(command).into_iter().find(|word| !is_prelude(word))?;
            let name = program.rsplit(['/', '\\']).next()?.to_lowercase();
            let name = name.trim_end_matches(".exe");
            let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            ALL.iter().find(|language| language.runtimes.contains(&name))
        })
    }

    /// The language that a problem's metadata means by a tag such as `cpp14` or `rust2021`.
    pub fn of_tag(tag: &str) -> Option<&'static Self> {
        let name = tag.trim_end_matches(|c: char| c.is_ascii_digit());
        ALL.iter()
            .find(|it| it.runtimes.contains(&name))
            .or_else(|| Self::named(name.trim_end_matches("lang")))
    }

    /// C and C++ have them.
    pub fn has_sanitizers(&self) -> bool {
        matches!(self.package, Package::C | Package::Cpp) && self.build.is_some()
    }

    /// Why nothing in it can be built, where its tool is not found.
    pub fn missing_toolchain(&self) -> Error {
        match self.build {
            Some(_) => {
                errors::missing_toolchain(self.name, self.tool, system::installer(self.package))
            }
            None => errors::build_it_yourself(self.name),
        }
    }

    pub fn time_allowed(&self, limit: Duration) -> Duration {
        limit * self.extra_time.times + Duration::from_secs(self.extra_time.plus)
    }

    pub fn memory_allowed(&self, limit: u64) -> u64 {
        limit * u64::from(self.extra_memory.times) + self.extra_memory.plus * MEGABYTE
    }
}

/// Splits at spaces outside quotes, as every shell does. A backslash stays, for Windows' paths.
fn shell_words(command: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut open_quote = None;
    for character in command.chars() {
        match (open_quote, character) {
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            (None, ' ' | '\t') => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(character)),
        }
    }
    words
}

/// Whether a word may stand before the program: an assignment, a wrapper, or a wrapper's option.
fn is_prelude(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word);
    word.is_empty()
        || word.contains('=')
        || word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !word.contains('/')
        || WRAPPERS.contains(&name)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("python3 a.py", Some("Python"))]
    #[case("VAR=x OTHER='a b' python3.11 a.py", Some("Python"))]
    #[case("cd out && /usr/bin/env -i timeout 5 java Main", Some("Java"))]
    #[case(r#""C:\Program Files\nodejs\node.exe" a.js"#, Some("JavaScript"))]
    #[case("dotnet bin/a.dll", Some("C#"))]
    #[case("./a.out python3", None)]
    fn a_command_is_known_by_its_runtime(#[case] line: &str, #[case] name: Option<&str>) {
        assert_eq!(Language::of_command(line).map(|language| language.name), name);
    }

    #[rstest]
    #[case("cpp", 2, 256)]
    #[case("python", 8, 544)]
    #[case("pypy", 8, 640)]
    #[case("java", 5, 528)]
    #[case("kotlin", 5, 528)]
    #[case("c#", 5, 528)]
    #[case("node", 8, 512)]
    #[case("go", 4, 768)]
    #[case("rust", 2, 272)]
    #[case("swift", 2, 768)]
    fn allowances_are_baekjoons(#[case] flag: &str, #[case] seconds: u64, #[case] mb: u64) {
        let language = Language::named(flag).unwrap();
        assert_eq!(language.time_allowed(Duration::from_secs(2)).as_secs(), seconds);
        assert_eq!(language.memory_allowed(256 * MEGABYTE), mb * MEGABYTE);
    }
}
