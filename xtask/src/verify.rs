//! `cargo xtask verify`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, value_parser};
use itertools::{Itertools, chain, iproduct};

use crate::arguments::{self, option};
use crate::examples::{self, Example};
use crate::fixtures::{self, Expected, Fixture, Fixtures};
use crate::process::{self, Run, Termination};
use crate::scratch::Scratch;
use crate::terminal::{self, plural};
use crate::workspace::{self, Profile, Solver};

/// The directory of inputs that every binary must refuse.
const COMMON: &str = "common";
const REFUSED: Termination = Termination::Exit(1);
const TOO_COSTLY: Termination = Termination::Exit(3);

pub fn command() -> clap::Command {
    let folder = |name, help| option(name, "DIR", help).value_parser(value_parser!(PathBuf));
    clap::Command::new("verify").about("Run every fixture directory against every binary").args([
        arguments::problem("Only these binaries").num_args(0..),
        folder("testdata", "The fixtures [default: the workspace's testdata]"),
        folder(
            "binaries",
            "Run the binaries that are there, such as another system's, in place of building them",
        ),
        arguments::time_limit("120", "For one run"),
    ])
}

struct Binary {
    name: String,
    path: PathBuf,
    textbook_methods: Vec<String>,
    examples: Vec<Example>,
}

/// One run of one binary on one fixture.
struct Trial<'a> {
    fixture: &'a Fixture,
    binary: &'a Binary,
    /// What runs in the binary's place.
    example: Option<&'a Example>,
    flags: Vec<&'a str>,
}

/// Tells whether all passed.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let chosen = arguments::chosen_solvers(matches)?;
    let testdata = matches.get_one("testdata").cloned().unwrap_or_else(workspace::testdata);
    ensure!(testdata.is_dir(), "{} is not a directory", testdata.display());
    let fixtures = fixtures::load(&testdata)?;

    let scratch = Scratch::new_in(&workspace::target_directory())?;
    let binaries = binaries(&chosen, matches.get_one("binaries"), scratch.path())?;
    let pairs = iproduct!(&fixtures.cases, &binaries);
    let trials = pairs.flat_map(|(fixture, binary)| trials(fixture, binary)).collect_vec();
    let outcomes = run_trials(&trials, arguments::chosen_time_limit(matches)?)?;

    let mut report = summary(&fixtures, &chosen, &trials, &outcomes);
    let mut failures = layout_faults(&fixtures, &chosen, &testdata)?;
    failures.extend(outcomes.into_iter().flatten());
    for failure in &failures {
        report += &format!("\nFAIL {}\n", terminal::safe(failure));
    }

    let verdict = if failures.is_empty() {
        "all passed".to_owned()
    } else {
        plural(failures.len(), "failure")
    };
    let (cases, runs) = (plural(fixtures.cases.len(), "case"), plural(trials.len(), "run"));
    terminal::print(&format!("{report}\n{cases}, {runs}: {verdict}\n"))?;
    Ok(failures.is_empty())
}

/// Those in the `given` folder. Or else fresh ones, in `scratch`, where no other build replaces them.
fn binaries(chosen: &[Solver], given: Option<&PathBuf>, scratch: &Path) -> Result<Vec<Binary>> {
    if given.is_none() {
        workspace::build_solvers(Profile::Dev)?;
    }

    let mut binaries = Vec::new();
    for solver in chosen {
        let name = &solver.name;
        let built = workspace::program(Profile::Dev, name);
        let mut path = scratch.join(built.file_name().unwrap_or_default());
        match given {
            Some(folder) => path = folder.join(name),
            None => drop(fs::copy(&built, &path).with_context(|| format!("cannot copy {name}"))?),
        }
        let textbook_methods = workspace::textbook_methods(&path)?;
        let examples = if given.is_none() { examples::build(solver, scratch)? } else { Vec::new() };
        binaries.push(Binary { name: name.clone(), path, textbook_methods, examples });
    }
    Ok(binaries)
}

/// For each trial, what went wrong.
fn run_trials(trials: &[Trial<'_>], time_limit: Duration) -> Result<Vec<Option<String>>> {
    let outcome_of = |trial: &Trial<'_>| {
        let mut command = Command::new(trial.example.map_or(&trial.binary.path, |it| &it.program));
        let run = process::run(command.args(&trial.flags), &trial.fixture.path, time_limit)?;
        Ok(trial.unmet_by(&run).map(|expected| trial.describe(&expected, &run)))
    };

    let mut outcomes = trials.iter().map(|_| Ok(None)).collect_vec();
    let waiting = Mutex::new(trials.iter().zip(&mut outcomes));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((trial, outcome)) = next() {
                    *outcome = outcome_of(trial);
                }
            });
        }
    });
    outcomes.into_iter().collect()
}

fn layout_faults(fixtures: &Fixtures, chosen: &[Solver], testdata: &Path) -> Result<Vec<String>> {
    let solvers = workspace::solvers()?;
    let is_known = |owner: &str| owner == COMMON || solvers.iter().any(|it| it.name == owner);
    let strays = fixtures.owners.iter().filter(|owner| !is_known(owner));
    let untested =
        chosen.iter().filter(|solver| fixtures.cases.iter().all(|case| case.owner != solver.name));
    let answered = fixtures
        .cases
        .iter()
        .filter(|it| it.owner == COMMON && matches!(it.expected, Expected::Answer(_)));
    let faults = chain!(
        fixtures.faults.iter().cloned(),
        strays.map(|owner| format!("{} belongs to no binary", testdata.join(owner).display())),
        untested.map(|solver| format!("{} has no fixtures", solver.name)),
        answered.map(|case| format!(
            "{} must be refused by all, so it needs an .err file",
            case.path.display()
        )),
        fixtures.cases.is_empty().then(|| format!("there are no cases in {}", testdata.display())),
    );
    Ok(faults.collect())
}

fn trials<'a>(fixture: &'a Fixture, binary: &'a Binary) -> Vec<Trial<'a>> {
    let mut flag_sets = vec![vec![]];
    if fixture.owner == binary.name {
        flag_sets
            .extend(binary.textbook_methods.iter().map(|method| vec!["--method", method.as_str()]));
        flag_sets.extend(fixture.is_judge_input().then(|| vec!["--strict"]));
    }

    let trial = |example, flags| Trial { fixture, binary, example, flags };
    let mut trials = flag_sets.into_iter().map(|flags| trial(None, flags)).collect_vec();
    let has_answer = matches!(fixture.expected, Expected::Answer(_));
    if fixture.owner == binary.name && fixture.is_judge_input() && has_answer {
        trials.extend(binary.examples.iter().map(|example| trial(Some(example), Vec::new())));
    }
    trials
}

impl Trial<'_> {
    /// A textbook method may find an input too costly, but not one that Baekjoon gave it.
    fn may_decline(&self) -> bool {
        self.flags.contains(&"--method") && !self.fixture.is_judge_input()
    }

    /// What was expected, if `run` did something else.
    fn unmet_by(&self, run: &Run) -> Option<String> {
        let Run { stdout, stderr, .. } = run;
        let declined =
            |how: Termination| run.termination == how && stdout.is_empty() && !stderr.is_empty();
        let answer = stdout.strip_suffix('\n').filter(|_| run.succeeded());
        let is_own = self.fixture.owner == self.binary.name;
        let (met, expected) = match &self.fixture.expected {
            _ if !is_own && self.fixture.owner != COMMON => (
                answer.is_some_and(|it| !it.is_empty())
                    || declined(REFUSED)
                    || declined(TOO_COSTLY),
                "an answer or a clean refusal".to_owned(),
            ),
            Expected::Answer(right) => {
                (answer == Some(right) || self.may_decline() && declined(TOO_COSTLY), right.clone())
            }
            Expected::Refusal(phrases) => (
                (declined(REFUSED) || is_own && declined(TOO_COSTLY))
                    && phrases
                        .iter()
                        .all(|phrase| stderr.to_lowercase().contains(&phrase.to_lowercase())),
                format!(
                    "a refusal that holds {}",
                    phrases.iter().map(|it| format!("\"{it}\"")).join(" ")
                ),
            ),
        };
        (!met).then_some(expected)
    }

    fn describe(&self, expected: &str, run: &Run) -> String {
        let said = terminal::excerpt(&format!("{}{}", run.stdout, run.stderr))
            .replace('\n', "\n            ");
        let actual = if run.succeeded() { said } else { format!("{}: {said}", run.termination) };
        let arguments = match self.example {
            Some(example) => format!("--example {} <", example.name),
            None => chain!(["--"], self.flags.iter().copied()).join(" "),
        };
        let command = format!("cargo run -p {} {arguments}", self.binary.name);
        format!(
            "{} on {}\n  expected  {}\n  actual    {actual}\n  repeat    {command} {}",
            self.fixture.path.display(),
            self.example.map_or(&self.binary.name, |example| &example.name),
            terminal::excerpt(expected),
            terminal::quoted(&self.fixture.path)
        )
    }
}

/// For each directory and binary, the cases that passed, out of all.
fn summary(
    fixtures: &Fixtures,
    chosen: &[Solver],
    trials: &[Trial<'_>],
    outcomes: &[Option<String>],
) -> String {
    const HEADING: &str = "directory";
    let width = fixtures.owners.iter().map(String::len).fold(HEADING.len(), usize::max);
    let mut table = format!("{HEADING:width$}  {}\n", chosen.iter().map(|it| &it.name).join("  "));

    for owner in &fixtures.owners {
        table += &format!("{:width$}", terminal::safe(owner));
        let cases = fixtures.cases.iter().filter(|case| case.owner == *owner).count();
        for Solver { name, .. } in chosen {
            let failed = trials.iter().zip(outcomes).filter(|(trial, failure)| {
                failure.is_some() && trial.binary.name == *name && trial.fixture.owner == *owner
            });
            let passed = cases - failed.unique_by(|(trial, _)| &trial.fixture.path).count();
            table += &format!("  {:>1$}", format!("{passed}/{cases}"), name.len());
        }
        table += "\n";
    }
    table
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("sample", false)]
    #[case("judge", false)]
    #[case("beyond", true)]
    fn a_textbook_method_may_decline_only_past_the_judges_limits(
        #[case] group: &str,
        #[case] may: bool,
    ) {
        let expected = Expected::Answer("1".into());
        let fixture =
            Fixture { path: PathBuf::new(), owner: "a".into(), group: group.into(), expected };
        let binary = Binary {
            name: "a".into(),
            path: PathBuf::new(),
            textbook_methods: Vec::new(),
            examples: Vec::new(),
        };
        let trial = Trial {
            fixture: &fixture,
            binary: &binary,
            example: None,
            flags: vec!["--method", "dfs"],
        };
        let stderr = "too costly".into();
        let run =
            Run { termination: TOO_COSTLY, wall: Duration::ZERO, stdout: String::new(), stderr };
        assert_eq!(trial.unmet_by(&run).is_none(), may);
    }
}
