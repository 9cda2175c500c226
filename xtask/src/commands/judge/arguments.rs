//! The flags of `judge`, and the limits that follow from them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use itertools::{Itertools, chain};

use super::examiner::Allowance;
use crate::commands::{case_count, positive};
use crate::problems::{self, Problem};
use crate::run::{Language, MEGABYTE};
use crate::terminal::{quoted, quoted_path};

/// Give a verdict on a solution, with the smallest input that breaks it and the likely mistake
#[derive(clap::Args)]
#[command(
    after_help = "This is no sandbox: the solution runs with your rights. Judge only code that you trust."
)]
pub struct Arguments {
    #[arg(value_parser = problems::find)]
    pub problem: &'static dyn Problem,
    /// A source file in C, C++, Java, Python, JavaScript or Rust
    #[arg(required_unless_present = "cmd")]
    pub file: Option<PathBuf>,
    /// A shell command to judge instead. It runs in the current directory
    #[arg(long, value_name = "COMMAND", conflicts_with = "file", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub cmd: Option<String>,
    /// The language [default: by the file's extension, or the command's first word]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub lang: Option<Language>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many generated cases follow the stored ones [default: 600 for C, C++ and Rust, else 200]
    #[arg(long, value_name = "N", value_parser = case_count())]
    pub cases: Option<usize>,
    /// CPU time for a case, in place of the judge's limit and allowance
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    pub time_limit: Option<f64>,
    /// Memory for a case, in place of the judge's limit and allowance
    #[arg(long, value_name = "MB", value_parser = positive)]
    pub memory_limit: Option<f64>,
    /// Time for shrinking a failing input [default: 1.5 for C, C++ and Rust, else 12]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    pub shrink_time: Option<f64>,
    /// Keep the failing case there, as an .in and an .out file
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Arguments {
    /// A file always has one; a command may not.
    pub fn language(&self) -> Result<Option<Language>> {
        match (self.lang, &self.file) {
            (Some(language), _) => Ok(Some(language)),
            (None, None) => Ok(self.cmd.as_deref().and_then(Language::of_command)),
            (None, Some(file)) => Language::of_file(file).map(Some).with_context(|| {
                format!(
                    "cannot tell the language of {} from its extension; name it with --lang, or build \
                     the program yourself and give its command with --cmd",
                    file.display()
                )
            }),
        }
    }

    pub fn allowance(&self, language: Option<Language>) -> Allowance {
        let (facts, language) = (self.problem.facts(), language.unwrap_or(Language::C));
        let time = Duration::from_secs(facts.seconds);
        let time = if facts.extra_time { language.time_allowed(time) } else { time };
        let memory = language.memory_allowed(facts.megabytes * MEGABYTE);
        Allowance {
            time: self.time_limit.map_or(time, Duration::from_secs_f64),
            memory: self
                .memory_limit
                .map_or(memory, |megabytes| (megabytes * MEGABYTE as f64) as u64),
        }
    }

    /// The command line that runs the same cases again.
    pub fn repeat(&self) -> String {
        let flag = |name: &str, value: Option<String>| {
            value.map(|value| format!("--{name} {}", quoted(&value)))
        };
        let number =
            |name: &str, value: Option<f64>| flag(name, value.map(|value| value.to_string()));
        chain!(
            [format!("cargo xtask judge {}", self.problem.facts().number)],
            self.file.as_deref().map(quoted_path),
            flag("cmd", self.cmd.clone()),
            flag(
                "lang",
                self.lang.and_then(|it| Some(it.to_possible_value()?.get_name().to_owned()))
            ),
            flag("seed", Some(self.seed.to_string())),
            flag("cases", self.cases.map(|cases| cases.to_string())),
            number("time-limit", self.time_limit),
            number("memory-limit", self.memory_limit),
            number("shrink-time", self.shrink_time),
        )
        .join(" ")
    }
}
