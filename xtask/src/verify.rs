//! `cargo xtask verify`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_io::internal::text::plural;
use grid_io::internal::work::in_parallel;
use grid_judge::cli::{Status, positive};
use grid_judge::problems::{self, Problem};
use grid_judge::run::{Job, Limits, Output, Runner, Termination, cores};
use grid_judge::terminal;
use itertools::{Itertools, chain, iproduct};

use crate::fixtures::{self, Expected, Fixture, Fixtures};
use crate::workspace::{self, Programs};

/// The directory of inputs that every binary must refuse.
const COMMON: &str = "common";
const REFUSED: Termination = Termination::Exit(1);
const TOO_COSTLY: Termination = Termination::Exit(3);

/// Run every fixture directory against every binary
#[derive(clap::Args)]
pub struct Arguments {
    /// Only these binaries
    #[arg(value_name = "PROBLEM", value_parser = problems::find)]
    problems: Vec<&'static Problem>,
    /// The fixtures [default: the workspace's testdata]
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
    /// Run the binaries that are there, such as another system's, in place of building them
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
    /// For one run. A solver's own bound on work is worth about a minute
    #[arg(long, value_name = "SECONDS", default_value_t = 120.0, value_parser = positive)]
    time_limit: f64,
}

/// One run of one binary on one fixture.
struct Trial<'a> {
    fixture: &'a Fixture,
    binary: &'static str,
    flags: Vec<&'static str>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let chosen = workspace::solvers(&arguments.problems);
    let testdata = arguments.testdata.clone().unwrap_or_else(workspace::testdata);
    ensure!(testdata.is_dir(), "{} is not a directory", testdata.display());
    let fixtures = fixtures::load(&testdata)?;
    let pairs = iproduct!(&fixtures.cases, &chosen);
    let trials = pairs.flat_map(|(fixture, solver)| trials(fixture, solver)).collect_vec();

    let runner = Runner::new()?;
    let folder = runner.folder()?;
    let binaries = match &arguments.binaries {
        Some(given) => chosen.iter().map(|it| (it.name.to_owned(), given.join(it.name))).collect(),
        None => workspace::build_solvers_into(folder.path())?,
    };
    let limits = Limits::generous(Duration::from_secs_f64(arguments.time_limit));
    let outcomes = run_trials(&runner, &binaries, &trials, limits)?;

    let mut report = summary(&fixtures, &chosen, &trials, &outcomes);
    let mut failures = layout_faults(&fixtures, &chosen, &testdata);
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
    Ok(Status::passed_if(failures.is_empty()))
}

/// For each trial, what went wrong.
fn run_trials(
    runner: &Runner,
    binaries: &Programs,
    trials: &[Trial<'_>],
    limits: Limits,
) -> Result<Vec<Option<String>>> {
    let bar = terminal::progress_bar("verifying", trials.len());
    let outcomes = in_parallel(cores(), trials.len(), |index| {
        let trial = &trials[index];
        let binary = binaries
            .get(trial.binary)
            .with_context(|| format!("no binary is called {}", trial.binary))?;
        let command: Vec<OsString> =
            chain!([binary.into()], trial.flags.iter().map(Into::into)).collect();
        let run =
            runner.run(&Job { input: Some(&trial.fixture.path), ..Job::new(command, limits) })?;
        bar.inc(1);
        Ok(trial.unmet_by(&run).map(|expected| trial.describe(&expected, &run)))
    });
    outcomes.into_iter().collect()
}

fn layout_faults(fixtures: &Fixtures, chosen: &[&Problem], testdata: &Path) -> Vec<String> {
    let is_known = |owner: &str| owner == COMMON || problems::ALL.iter().any(|it| it.name == owner);
    let strays = fixtures.owners.iter().filter(|owner| !is_known(owner));
    let untested =
        chosen.iter().filter(|solver| fixtures.cases.iter().all(|case| case.owner != solver.name));
    let answered = fixtures
        .cases
        .iter()
        .filter(|it| it.owner == COMMON && matches!(it.expected, Expected::Answer(_)));
    chain!(
        fixtures.faults.iter().cloned(),
        strays.map(|owner| format!("{} belongs to no binary", testdata.join(owner).display())),
        untested.map(|solver| format!("{} has no fixtures", solver.name)),
        answered.map(|case| format!(
            "{} must be refused by all, so it needs an .err file",
            case.path.display()
        )),
        fixtures.cases.is_empty().then(|| format!("there are no cases in {}", testdata.display())),
    )
    .collect()
}

fn trials<'a>(fixture: &'a Fixture, solver: &Problem) -> Vec<Trial<'a>> {
    let mut flag_sets = vec![vec![]];
    if fixture.owner == solver.name {
        flag_sets.extend(solver.textbook_methods.iter().map(|&method| vec!["--method", method]));
        flag_sets.extend(fixture.is_judge_input().then(|| vec!["--strict"]));
    }
    flag_sets.into_iter().map(|flags| Trial { fixture, binary: solver.name, flags }).collect()
}

impl Trial<'_> {
    /// A textbook method may find an input too costly, but not one that the old judge gave it.
    fn may_decline(&self) -> bool {
        self.flags.contains(&"--method") && !self.fixture.is_judge_input()
    }

    /// What was expected, if `run` did something else.
    fn unmet_by(&self, run: &Output) -> Option<String> {
        let (stdout, stderr) =
            (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
        let declined =
            |how: Termination| run.termination == how && stdout.is_empty() && !stderr.is_empty();
        let answer = stdout.strip_suffix('\n').filter(|_| run.succeeded());
        let is_own = self.fixture.owner == self.binary;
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

    fn describe(&self, expected: &str, run: &Output) -> String {
        let said = terminal::excerpt([&run.stdout[..], &run.stderr].concat(), 4, 0)
            .replace('\n', "\n            ");
        let actual = if run.succeeded() { said } else { format!("{}: {said}", run.termination) };
        let command =
            chain!(["cargo run -p", self.binary, "--"], self.flags.iter().copied()).join(" ");
        format!(
            "{} on {}\n  expected  {}\n  actual    {actual}\n  repeat    {command} {}",
            self.fixture.path.display(),
            self.binary,
            terminal::excerpt(expected, 4, 0),
            terminal::quoted_path(&self.fixture.path)
        )
    }
}

/// For each directory and binary, the cases that passed, out of all.
fn summary(
    fixtures: &Fixtures,
    chosen: &[&Problem],
    trials: &[Trial<'_>],
    outcomes: &[Option<String>],
) -> String {
    let heading =
        chain!(["directory"], chosen.iter().map(|solver| solver.name)).map(str::to_owned).collect();
    let rows = fixtures.owners.iter().map(|owner| {
        let cases = fixtures.cases.iter().filter(|case| case.owner == *owner).count();
        let cell = |solver: &&Problem| {
            let failed = trials.iter().zip(outcomes).filter(|(trial, failure)| {
                failure.is_some() && trial.binary == solver.name && trial.fixture.owner == *owner
            });
            format!(
                "{}/{cases}",
                cases - failed.unique_by(|(trial, _)| &trial.fixture.path).count()
            )
        };
        chain!([terminal::safe(owner)], chosen.iter().map(cell)).collect()
    });
    terminal::table(&chain!([heading], rows).collect_vec(), |col| col > 0)
}

#[cfg(test)]
mod tests {
    use grid_judge::run::Usage;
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
        let trial = Trial { fixture: &fixture, binary: "a", flags: vec!["--method", "dfs"] };
        let stderr = b"too costly".into();
        let run =
            Output { termination: TOO_COSTLY, usage: Usage::default(), stdout: Vec::new(), stderr };
        assert_eq!(trial.unmet_by(&run).is_none(), may);
    }
}
