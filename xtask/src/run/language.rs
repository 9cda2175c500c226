//! The languages, and what the judge allowed each.

use std::path::Path;
use std::time::Duration;

use super::MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    C,
    #[value(aliases = ["c++", "cxx"])]
    Cpp,
    Java,
    #[value(aliases = ["py", "python3"])]
    Python,
    #[value(alias = "pypy3")]
    Pypy,
    #[value(name = "javascript", aliases = ["js", "node"])]
    JavaScript,
    #[value(alias = "rs")]
    Rust,
    /// Only with --cmd, for its allowance
    Kotlin,
    /// Only with --cmd, for its allowance
    Go,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// The language whose runtime a shell command starts with.
    pub fn of_command(command: &str) -> Option<Self> {
        let words = shlex::split(command)?;
        let program = Path::new(words.first()?).file_name()?.to_str()?;
        Some(match program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" => Self::Python,
            "pypy" => Self::Pypy,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "node" | "nodejs" => Self::JavaScript,
            "go" => Self::Go,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Pypy => "PyPy",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Kotlin => "Kotlin",
            Self::Go => "Go",
        }
    }

    pub fn compiles_to_machine_code(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust)
    }

    /// A problem's time limit, with the language's extra time.
    pub fn time_allowed(self, limit: Duration) -> Duration {
        let (times, more_seconds) = match self {
            Self::Python | Self::Pypy | Self::JavaScript => (3, 2),
            Self::Java | Self::Kotlin => (2, 1),
            Self::Go => (1, 2),
            Self::C | Self::Cpp | Self::Rust => (1, 0),
        };
        limit * times + Duration::from_secs(more_seconds)
    }

    /// A problem's memory limit, with the language's extra memory.
    pub fn memory_allowed(self, limit: u64) -> u64 {
        let (times, more_megabytes) = match self {
            Self::Python => (2, 32),
            Self::Pypy => (2, 128),
            Self::Java | Self::Kotlin => (2, 16),
            Self::JavaScript => (2, 0),
            Self::Go => (1, 512),
            Self::Rust => (1, 16),
            Self::C | Self::Cpp => (1, 0),
        };
        limit * times + more_megabytes * MEGABYTE
    }
}
