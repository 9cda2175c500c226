//! The flags of the judge, and the settings that follow from them.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};

use super::targets::Target;
use crate::cli::{
    EXIT_STATUSES, Listing, LocaleFlag, ProblemFlags, case_count, positive, usual_allowance,
};
use crate::judging::examiner::{Allowance, Effort};
use crate::language::{Language, list};
use crate::problem::Resources;
use crate::process::system;
use crate::support::MEGABYTE;

/// Give a verdict on a solution, with a minimal input that breaks it and the reason
#[derive(clap::Args)]
#[group(id = "judging")]
#[command(after_help = format!(
    "{EXIT_STATUSES}\nThis is no sandbox. Except on Linux with Landlock, a solution can read your files."
))]
pub struct Arguments {
    /// Source files, or folders to search. A Baekjoon number, a solver's name or an id in the
    /// library may come first; otherwise each path must name its problem
    #[arg(value_name = "[PROBLEM] PATH")]
    pub words: Vec<PathBuf>,
    /// A shell command to judge instead. It runs in the current directory
    #[arg(long, value_name = "COMMAND", value_parser = NonEmptyStringValueParser::new())]
    pub cmd: Option<String>,
    /// The language [default: by the file's extension, or the command's program]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = languages())]
    pub lang: Option<&'static Language>,
    /// Run only your own input: a file, a folder of .in files, or - for stdin
    #[arg(long, value_name = "PATH", conflicts_with_all = ["find_fix", "cases", "shrink_time"])]
    pub input: Option<PathBuf>,
    /// Run your own inputs before the problem's: a file or a folder. An answer beside one is used
    #[arg(long, value_name = "PATH", conflicts_with = "input")]
    pub add_cases: Option<PathBuf>,
    /// Show what each line did on the failing input, or on --input: Python, Java, C++ and C
    #[arg(long)]
    pub trace: bool,
    /// Also search for a small edit that makes it pass. Your file is never written
    #[arg(long)]
    pub find_fix: bool,
    /// How long to search for that edit
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = positive)]
    pub fix_time: f64,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many generated cases follow the stored ones [default: up to 200; 600 for machine code on a built-in problem]
    #[arg(long, value_name = "N", value_parser = case_count())]
    pub cases: Option<usize>,
    /// CPU time for a case, exactly, in place of the judge's limit and allowance
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    pub time_limit: Option<f64>,
    /// Memory for a case, in place of the judge's limit and allowance
    #[arg(long, value_name = "MB", value_parser = positive)]
    pub memory_limit: Option<f64>,
    /// Time for shrinking a failing input [default: 4; 1.2 for machine code on a built-in problem]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    pub shrink_time: Option<f64>,
    /// Use only the inputs that the problem's authors wrote or generate
    #[arg(long)]
    pub no_grow: bool,
    /// Keep the failing case there, as an .in and an .out file
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print one JSON object per solution, each on a line
    #[arg(long)]
    pub json: bool,
    /// Print the table and each failure's report as Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    /// Judge only the files that have changed since the merge base with REV, untracked ones too
    #[arg(long, value_name = "REV", conflicts_with = "cmd", value_parser = NonEmptyStringValueParser::new())]
    pub since: Option<String>,
    #[command(flatten)]
    pub locale: LocaleFlag,
    #[command(flatten)]
    pub problems: ProblemFlags,
}

fn languages() -> impl TypedValueParser<Value = &'static Language> {
    let names = list::ALL
        .iter()
        .map(|language| PossibleValue::new(language.flags[0]).aliases(&language.flags[1..]));
    PossibleValuesParser::new(names)
        .try_map(|name| Language::named(&name).ok_or("no such language"))
}

impl Arguments {
    pub(super) fn language_of(&self, target: &Target) -> Option<&'static Language> {
        self.lang.or_else(|| match target {
            Target::File(path) => Language::of_file(path),
            Target::Command(line) => Language::of_command(line),
        })
    }

    /// The time and memory that a solution gets, after `--time-limit` and `--memory-limit`. A
    /// command in no known language gets the same as C.
    pub fn allowance(&self, resources: Resources, language: Option<&Language>) -> Allowance {
        let mut allowance = usual_allowance(resources, language.unwrap_or(&list::C));
        if let Some(seconds) = self.time_limit {
            (allowance.time, allowance.has_margin) = (Duration::from_secs_f64(seconds), false);
        }
        if let Some(megabytes) = self.memory_limit {
            (allowance.memory, allowance.stated_memory) =
                ((megabytes * MEGABYTE as f64) as u64, None);
        }
        allowance
    }

    pub fn effort(&self, language: Option<&Language>, is_built_in: bool) -> Effort {
        let is_native = language.is_some_and(|language| language.is_native);
        let usual = if is_built_in {
            Effort::of_runtime(is_native)
        } else {
            Effort::for_a_package(is_native)
        };
        Effort {
            shrinking: self.shrink_time.map_or(usual.shrinking, Duration::from_secs_f64),
            slow_cases: usual.slow_cases.filter(|_| self.cases.is_none()),
            ..usual
        }
    }

    /// The command line that runs the same cases again.
    pub(super) fn repeat(&self, command: &str, problem: &Listing, targets: &[Target]) -> String {
        let mut words = Vec::from_iter(problem.name_to_type());
        for target in targets {
            match target {
                // A name that starts with a dash would be read as a flag.
                Target::File(path) if path.to_string_lossy().starts_with('-') => {
                    words.push(format!("./{}", path.display()))
                }
                Target::File(path) => words.push(path.to_string_lossy().into_owned()),
                Target::Command(line) => words.extend(["--cmd".to_owned(), line.clone()]),
            }
        }

        let number = |value: Option<f64>| value.map(|value| value.to_string());
        let flags = [
            ("--lang", self.lang.map(|language| language.flags[0].to_owned())),
            ("--add-cases", self.add_cases.as_ref().map(|path| path.display().to_string())),
            ("--seed", Some(self.seed.to_string())),
            ("--cases", self.cases.map(|cases| cases.to_string())),
            ("--time-limit", number(self.time_limit)),
            ("--memory-limit", number(self.memory_limit)),
            ("--shrink-time", number(self.shrink_time)),
        ];
        for (flag, value) in flags {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        if matches!(problem, Listing::Package(_)) {
            words.extend(self.problems.words());
            words.extend(self.no_grow.then(|| "--no-grow".to_owned()));
        }
        words.iter().fold(command.to_owned(), |line, word| line + " " + &system::quote(word))
    }
}
