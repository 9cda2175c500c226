//! The known languages, and the ways to tell which of them is meant.

use std::path::Path;

pub use super::c::C;
use super::interface::{Language, Toolchain};
use super::tools::{BuildOptions, Builder, Tool, Toolbox};
use super::{c, csharp, go, java, javascript, kotlin, python, rust, swift};
use crate::Result;
use crate::process::Runner;
use crate::support::cache::Cache;

pub static ALL: &[Language] = &[
    C,
    c::CPP,
    java::JAVA,
    kotlin::KOTLIN,
    python::PYTHON,
    python::PYPY,
    javascript::JAVASCRIPT,
    rust::RUST,
    go::GO,
    csharp::CSHARP,
    swift::SWIFT,
];

/// Commands that only start another command, which is given as their arguments.
const WRAPPERS: &[&str] = &["env", "exec", "time", "nice", "timeout", "command", "uv", "run"];

impl Language {
    pub fn named(flag: &str) -> Option<&'static Self> {
        ALL.iter()
            .find(|language| language.flags.iter().any(|known| known.eq_ignore_ascii_case(flag)))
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
            .find(|language| language.runtimes.contains(&name))
            .or_else(|| Self::named(name.trim_end_matches("lang")))
    }
}

impl Toolbox {
    /// A toolbox for all the known languages.
    pub fn new(runner: Runner, cache: Cache) -> Self {
        let runner = runner.serving(ALL.iter().map(|language| &language.needs));
        Self::empty(runner, cache, |path| Language::of_file(path).is_some())
    }

    /// The compiler or the interpreter of a `language`, if this machine has it.
    pub fn tool(&self, language: &Language) -> Result<Option<Tool>> {
        language.toolchain.map_or(Ok(None), |toolchain| toolchain.find(self))
    }

    /// A text that changes whenever the same source could be built or run differently. It is `None`
    /// if this machine cannot build the `language`.
    pub fn identity(&self, language: &Language) -> Result<Option<String>> {
        Ok(self
            .tool(language)?
            .map(|tool| format!("{} {}", language.name, self.identity_of(&tool))))
    }

    /// Whether the sanitizers of a `language` can be relied on here.
    pub fn has_sanitizers(&self, language: &Language) -> Result<bool> {
        let Some(sanitizers) = language.toolchain.and_then(Toolchain::sanitizers) else {
            return Ok(false);
        };
        let tool = self.tool(language)?.ok_or_else(|| language.missing_toolchain())?;
        let folder = self.runner.folder()?;
        sanitizers.are_sound(&Builder::new(self, &tool, folder.path(), &BuildOptions::default()))
    }
}

/// Splits a `command` at the spaces outside quotes, as every shell does. A backslash is kept as an
/// ordinary character, because Windows uses it in paths.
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
    use std::time::Duration;

    use rstest::rstest;

    use super::*;
    use crate::support::MEGABYTE;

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

    #[rstest]
    #[case(
        "python",
        "  File \"/x/a.py\", line 9, in <module>\n  File \"/x/a.py\", line 4, in f\n  File \"/lib/heapq.py\", line 70\nIndexError: out of range\n",
        "IndexError: out of range"
    )]
    #[case(
        "java",
        "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.Scanner.next(Scanner.java:937)\n\tat a.f(a.java:4)\n\tat a.main(a.java:9)\n",
        "java.util.NoSuchElementException"
    )]
    #[case(
        "rust",
        "thread 'main' panicked at a.rs:4:5:\nindex out of bounds\n",
        "index out of bounds"
    )]
    fn the_users_innermost_line_is_found(
        #[case] language: &str,
        #[case] stderr: &str,
        #[case] cause: &str,
    ) {
        let fault = Language::named(language)
            .unwrap()
            .trace_format
            .unwrap()
            .read(stderr, |file| file.starts_with("a."))
            .unwrap();
        assert_eq!((fault.cause.as_str(), fault.line.unwrap().number), (cause, 4));
    }

    #[rstest]
    #[case(
        "python",
        "",
        "  File \"a.py\", line 7, in walk\n",
        "  File \"a.py\", line 2, in inside\nRecursionError: too deep\n"
    )]
    #[case(
        "java",
        "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.inside(a.java:2)\n",
        "\tat Main.walk(a.java:7)\n",
        ""
    )]
    #[case(
        "node",
        "RangeError: Maximum call stack size exceeded\n    at inside (/x/a.js:2:1)\n",
        "    at walk (/x/a.js:7:3)\n",
        ""
    )]
    fn an_overflow_in_a_helper_is_put_down_to_the_recursion(
        #[case] language: &str,
        #[case] start: &str,
        #[case] frame: &str,
        #[case] end: &str,
    ) {
        let fault = Language::named(language)
            .unwrap()
            .trace_format
            .unwrap()
            .read(&format!("{start}{}{end}", frame.repeat(3)), |it| it.starts_with("a."))
            .unwrap();
        assert_eq!((fault.line.unwrap().number, fault.recursion.as_deref()), (7, Some("walk")));
    }
}
