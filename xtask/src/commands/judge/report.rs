//! Telling the outcome, in words or as JSON, and keeping the failing case.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use grid_io::text::plural;
use itertools::Itertools;
use serde_json::json;

use super::Arguments;
use super::examiner::{Allowance, Attempt, Verdict};
use crate::files;
use crate::problems::Mistake;
use crate::run::{Ending, Language, MEGABYTE};
use crate::terminal::{self, excerpt, indented, quoted_path};

/// The most lines, and the longest line, of an input or a picture that is printed.
const READABLE: (usize, usize) = (55, 110);

pub enum Outcome {
    Accepted { cpu: Duration, memory: u64 },
    CompileError(String),
    Failed(Box<Failure>),
}

pub struct Failure {
    pub attempt: Attempt,
    /// Whether shrinking finished. `None` for the verdicts that are not shrunk.
    pub is_smallest: Option<bool>,
    pub mistake: Option<&'static Mistake>,
    pub sanitizer: Option<String>,
}

impl Outcome {
    fn code_and_name(&self) -> (&'static str, &'static str) {
        let verdict = match self {
            Self::CompileError(_) => return ("CE", "Compile error"),
            Self::Accepted { .. } => Verdict::Accepted,
            Self::Failed(failure) => failure.attempt.verdict,
        };
        match verdict {
            Verdict::Accepted => ("AC", "Accepted"),
            Verdict::WrongAnswer => ("WA", "Wrong answer"),
            Verdict::TimeLimit => ("TLE", "Time limit exceeded"),
            Verdict::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Verdict::RuntimeError => ("RE", "Runtime error"),
            Verdict::OutputLimit => ("OLE", "Output limit exceeded"),
        }
    }
}

pub fn print(arguments: &Arguments, outcome: &Outcome, cases_run: usize) -> Result<()> {
    let report = match arguments.json {
        true => as_json(arguments, outcome, cases_run).to_string(),
        false => in_words(arguments, outcome, cases_run)?,
    };
    terminal::print(&(report + "\n"))?;
    // Saving comes last, so that a directory that cannot be written does not cost the verdict.
    let Outcome::Failed(failure) = outcome else { return Ok(()) };
    let needs_a_file = !arguments.json && !is_readable(&failure.attempt.case.input);
    let directory = match &arguments.save {
        Some(directory) => directory.clone(),
        None if needs_a_file => beside_the_build()?,
        None => return Ok(()),
    };
    let saved = format!(
        "Saved the input as {}, with its answer beside it.",
        quoted_path(&save(arguments, failure, &directory)?)
    );
    if arguments.json {
        terminal::note(&saved);
        return Ok(());
    }
    terminal::print(&(saved + "\n"))
}

fn as_json(arguments: &Arguments, outcome: &Outcome, cases_run: usize) -> serde_json::Value {
    let mut object =
        json!({ "verdict": outcome.code_and_name().0, "cases": cases_run, "seed": arguments.seed });
    match outcome {
        Outcome::Accepted { .. } => {}
        Outcome::CompileError(complaint) => object["message"] = json!(complaint),
        Outcome::Failed(failure) => {
            let Attempt { case, run, .. } = &failure.attempt;
            object["input"] = json!(case.input);
            object["expected"] = json!(case.expected);
            object["actual"] = json!(String::from_utf8_lossy(&run.stdout).trim());
            object["mistake"] = json!(failure.mistake.map(|mistake| mistake.name));
        }
    }
    object
}

fn in_words(arguments: &Arguments, outcome: &Outcome, cases_run: usize) -> Result<String> {
    let (code, name) = outcome.code_and_name();
    let language = arguments.language()?;
    let allowance = arguments.allowance(language);
    let failure = match outcome {
        Outcome::CompileError(complaint) => {
            return Ok(format!("{name} ({code})\n\n{}", excerpt(complaint, 30, 5)));
        }
        Outcome::Accepted { cpu, memory } => {
            let (cases, used) = (plural(cases_run, "case"), used(*cpu, *memory, allowance));
            return Ok(format!(
                "{name} ({code}): {cases}, seed {}. At worst {used}.",
                arguments.seed
            ));
        }
        Outcome::Failed(failure) => failure,
    };
    let Attempt { case, run, .. } = &failure.attempt;
    let title = match failure.is_smallest {
        Some(true) => "Smallest failing input",
        Some(false) => "Failing input (the time for shrinking ran out; --shrink-time gives more)",
        None => "Failing input",
    };
    let actual = match excerpt(&run.stdout, 4, 2) {
        nothing if nothing.is_empty() => "(nothing)".to_owned(),
        printed => printed.replace('\n', "\n              "),
    };
    let mut paragraphs = vec![
        format!(
            "{name} ({code}) after {}, on {}",
            plural(cases_run, "case"),
            terminal::safe(&case.name)
        ),
        match is_readable(&case.input) {
            true => format!("{title}:\n{}", case.input.trim_end()),
            false => format!(
                "{title}: {}, too large to print.",
                plural(case.input.lines().count(), "line")
            ),
        },
        format!("Right answer: {}\nYour output:  {actual}", case.expected),
    ];
    paragraphs.extend(
        arguments
            .problem
            .draw(&case.input)
            .filter(|it| is_readable(it))
            .map(|it| it.trim_end().to_owned()),
    );
    paragraphs.extend(symptoms(failure, arguments, language, allowance));
    paragraphs.extend(
        failure
            .mistake
            .map(|it| wrapped(&format!("Likely mistake ({}): {}", it.name, it.explanation))),
    );
    paragraphs.extend(arguments.problem.doubt(&case.input).map(wrapped));
    paragraphs.push(format!("Repeat: {}", arguments.repeat()));
    Ok(paragraphs.join("\n\n"))
}

/// What can be said from the failing run alone.
fn symptoms(
    failure: &Failure,
    arguments: &Arguments,
    language: Option<Language>,
    allowance: Allowance,
) -> Vec<String> {
    let Attempt { case, verdict, run } = &failure.attempt;
    let (facts, used) =
        (arguments.problem.facts(), used(run.usage.cpu, run.usage.memory, allowance));
    let mut said = Vec::new();
    match verdict {
        Verdict::Accepted => {}
        Verdict::WrongAnswer => {
            let answer = failure.attempt.answer();
            if answer
                .split(|c: char| !c.is_ascii_digit() && !"-.".contains(c))
                .any(|it| it.trim_end_matches('.') == case.expected)
            {
                said.push(wrapped("The right answer is in your output, among other text. Print nothing else: remove debug output and prompts."));
            }
        }
        Verdict::RuntimeError => {
            said.push(format!("It ended with {}.", run.usage.ending));
            said.extend(
                (!run.stderr.is_empty()).then(|| {
                    format!("From its stderr:\n{}", indented(&excerpt(&run.stderr, 7, 8)))
                }),
            );
            said.extend(
                failure
                    .sanitizer
                    .iter()
                    .map(|it| format!("Under the sanitizers:\n{}", indented(&excerpt(it, 2, 0)))),
            );
        }
        Verdict::TimeLimit
            if run.usage.ending == Ending::OutOfWallTime && run.usage.cpu < allowance.time =>
        {
            said.push(wrapped(&format!(
                "It was stopped after {:.1} s on the clock, with little CPU time used: it is sleeping or waiting.",
                run.usage.wall.as_secs_f64()
            )));
        }
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            let resource = if *verdict == Verdict::TimeLimit { "time" } else { "memory" };
            said.push(format!("It had used {used}."));
            let so_far = match case.name.starts_with("sample/") {
                true => {
                    "That was on a sample, so look first for a loop or a recursion that never ends."
                        .to_owned()
                }
                false => format!(
                    "Every answer that it gave was right; only {resource} ran out. {}",
                    facts.usual_waste
                ),
            };
            said.push(wrapped(&so_far));
            if (*verdict, language) == (Verdict::TimeLimit, Some(Language::Python)) {
                said.push(
                    "The same code is often fast enough under PyPy: try --lang pypy.".to_owned(),
                );
            }
        }
        Verdict::OutputLimit => {
            said.push("It printed more than 1 MB, where one number is wanted.".to_owned())
        }
    }
    said
}

fn used(cpu: Duration, memory: u64, allowance: Allowance) -> String {
    let megabytes = |bytes: u64| bytes as f64 / MEGABYTE as f64;
    format!(
        "{:.2} s of {} s, and {:.1} MB of {:.0} MB",
        cpu.as_secs_f64(),
        allowance.time.as_secs_f64(),
        megabytes(memory),
        megabytes(allowance.memory)
    )
}

fn wrapped(text: &str) -> String {
    let words = text.split(' ').map(str::to_owned);
    words
        .coalesce(|line, word| {
            if line.len() + word.len() < 88 { Ok(line + " " + &word) } else { Err((line, word)) }
        })
        .join("\n")
}

fn is_readable(text: &str) -> bool {
    text.lines().count() <= READABLE.0 && text.lines().all(|line| line.len() <= READABLE.1)
}

/// A folder in Cargo's target directory, where this program is.
fn beside_the_build() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program
        .ancestors()
        .nth(2)
        .context("xtask is not in a target directory")?
        .join("counterexamples"))
}

/// Under the first number that is free, or that already holds this very case.
fn save(arguments: &Arguments, failure: &Failure, directory: &Path) -> Result<PathBuf> {
    let (case, facts) = (&failure.attempt.case, arguments.problem.facts());
    let stem = failure.mistake.map_or("counterexample", |mistake| mistake.name);
    let pair = [("in", case.input.clone()), ("out", format!("{}\n", case.expected))];
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    let is_usable = |path: &PathBuf| {
        let holds = |(extension, text): &(&str, String)| {
            fs::read(path.with_extension(extension)).is_ok_and(|old| old == text.as_bytes())
        };
        let is_taken = ["in", "out", "err"]
            .iter()
            .any(|it| path.with_extension(it).symlink_metadata().is_ok());
        !is_taken || pair.iter().all(holds)
    };
    let mut paths =
        (1_u32..).map(|number| directory.join(format!("{}-{stem}-{number}.in", facts.name)));
    let path = paths.find(is_usable).context("no file name is free")?;
    pair.iter().try_for_each(|(extension, text)| {
        files::write_new(&path.with_extension(extension), text.as_bytes())
    })?;
    Ok(path)
}
