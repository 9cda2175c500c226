//! `cargo xtask verify`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use grid_io::text::plural;
use grid_io::work::in_parallel;
use itertools::{Itertools, chain, iproduct};

use super::{Check, positive};
use crate::fixtures::{self, Expected, Fixture, Fixtures};
use crate::problems::{self, Facts, Problem};
use crate::run::{self, Ending, Job, Limits, Run, Runner};
use crate::{terminal, workspace};

/// The directory of inputs that every binary must refuse.
const COMMON: &str = "common";
const REFUSED: Ending = Ending::Exit(1);
const TOO_COSTLY: Ending = Ending::Exit(3);

/// Run every fixture directory against every binary
#[derive(clap::Args)]
pub struct Arguments {
    /// Only these binaries
    #[arg(value_name = "PROBLEM", value_parser = problems::find)]
    problems: Vec<&'static dyn Problem>,
    /// The fixtures [default: the workspace's testdata]
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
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

pub fn run(arguments: &Arguments) -> Result<Check> {
    let chosen = if arguments.problems.is_empty() { problems::ALL } else { &arguments.problems };
    let chosen: Vec<Facts> = chosen.iter().map(|it| it.facts()).unique_by(|it| it.name).collect();
    let testdata = arguments.testdata.clone().unwrap_or_else(workspace::testdata);
    ensure!(testdata.is_dir(), "{} is not a directory", testdata.display());
    let fixtures = fixtures::load(&testdata)?;
    let mut failures = layout_faults(&fixtures, &chosen, &testdata);

    let binaries = workspace::build_solvers("verify")?;
    let trials: Vec<Trial<'_>> = iproduct!(&fixtures.cases, &chosen)
        .flat_map(|(fixture, facts)| trials(fixture, facts))
        .collect();
    let (runner, bar) = (Runner::new()?, terminal::progress_bar("verifying", trials.len()));
    let limits = Limits::generous(Duration::from_secs_f64(arguments.time_limit));
    let outcomes = in_parallel(run::cores(), trials.len(), |index| -> Result<Option<String>> {
        let trial = &trials[index];
        let binary = binaries
            .get(trial.binary)
            .with_context(|| format!("no binary is called {}", trial.binary))?;
        let command: Vec<OsString> =
            chain!([binary.into()], trial.flags.iter().map(Into::into)).collect();
        let run =
            runner.run(&Job { input: Some(&trial.fixture.path), ..Job::new(&command, limits) })?;
        bar.inc(1);
        Ok(trial.unmet_by(&run).map(|expected| trial.describe(&expected, &run)))
    });
    drop(bar);
    let outcomes: Vec<Option<String>> = outcomes.into_iter().try_collect()?;

    let mut report = summary(&fixtures, &chosen, &trials, &outcomes);
    failures.extend(outcomes.into_iter().flatten());
    failures.iter().for_each(|failure| report += &format!("\nFAIL {}\n", terminal::safe(failure)));
    let verdict = if failures.is_empty() {
        "all passed".to_owned()
    } else {
        plural(failures.len(), "failure")
    };
    report += &format!(
        "\n{}, {}: {verdict}\n",
        plural(fixtures.cases.len(), "case"),
        plural(trials.len(), "run")
    );
    terminal::print(&report)?;
    Ok(Check::passed_if(failures.is_empty()))
}

fn layout_faults(fixtures: &Fixtures, chosen: &[Facts], testdata: &Path) -> Vec<String> {
    let is_known =
        |owner: &str| owner == COMMON || problems::ALL.iter().any(|it| it.facts().name == owner);
    let strays = fixtures.owners.iter().filter(|owner| !is_known(owner));
    let untested =
        chosen.iter().filter(|facts| fixtures.cases.iter().all(|case| case.owner != facts.name));
    let answered = fixtures
        .cases
        .iter()
        .filter(|it| it.owner == COMMON && matches!(it.expected, Expected::Answer(_)));
    chain!(
        fixtures.faults.iter().cloned(),
        strays.map(|owner| format!("{} belongs to no binary", testdata.join(owner).display())),
        untested.map(|facts| format!("{} has no fixtures", facts.name)),
        answered.map(|case| format!(
            "{} must be refused by all, so it needs an .err file",
            case.path.display()
        )),
        fixtures.cases.is_empty().then(|| format!("there are no cases in {}", testdata.display())),
    )
    .collect()
}

fn trials<'a>(fixture: &'a Fixture, facts: &Facts) -> Vec<Trial<'a>> {
    let mut flag_sets = vec![vec![]];
    if fixture.owner == facts.name {
        flag_sets.extend(facts.textbook_methods.iter().map(|&method| vec!["--method", method]));
        flag_sets.extend(fixture.is_judge_input().then(|| vec!["--strict"]));
    }
    flag_sets.into_iter().map(|flags| Trial { fixture, binary: facts.name, flags }).collect()
}

impl Trial<'_> {
    /// What was expected, if `run` did something else.
    fn unmet_by(&self, run: &Run) -> Option<String> {
        let (stdout, stderr) =
            (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
        let declined =
            |how: Ending| run.usage.ending == how && stdout.is_empty() && !stderr.is_empty();
        let answer = stdout.strip_suffix('\n').filter(|_| run.succeeded());
        let is_own = self.fixture.owner == self.binary;
        let (met, expected) = match &self.fixture.expected {
            _ if !is_own && self.fixture.owner != COMMON => (
                answer.is_some_and(|it| !it.is_empty())
                    || declined(REFUSED)
                    || declined(TOO_COSTLY),
                "an answer or a clean refusal".to_owned(),
            ),
            Expected::Answer(right) => (
                answer == Some(right) || self.flags.contains(&"--method") && declined(TOO_COSTLY),
                right.clone(),
            ),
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
        let said = terminal::excerpt([&run.stdout[..], &run.stderr].concat(), 4, 0)
            .replace('\n', "\n            ");
        let actual = if run.succeeded() { said } else { format!("{}: {said}", run.usage.ending) };
        let command =
            chain!(["cargo run -p", self.binary, "--"], self.flags.iter().copied()).join(" ");
        format!(
            "{} on {}\n  expected  {}\n  actual    {actual}\n  repeat    {} < {}",
            self.fixture.path.display(),
            self.binary,
            terminal::excerpt(expected, 4, 0),
            command.trim_end_matches(" --"),
            terminal::quoted_path(&self.fixture.path)
        )
    }
}

/// For each directory and binary, the cases that passed, out of all.
fn summary(
    fixtures: &Fixtures,
    chosen: &[Facts],
    trials: &[Trial<'_>],
    outcomes: &[Option<String>],
) -> String {
    let heading =
        chain!(["directory"], chosen.iter().map(|facts| facts.name)).map(str::to_owned).collect();
    let rows = fixtures.owners.iter().map(|owner| {
        let cases = fixtures.cases.iter().filter(|case| case.owner == *owner).count();
        let cell = |facts: &Facts| {
            let failed = trials.iter().zip(outcomes).filter(|(trial, failure)| {
                failure.is_some() && trial.binary == facts.name && trial.fixture.owner == *owner
            });
            format!(
                "{}/{cases}",
                cases - failed.unique_by(|(trial, _)| &trial.fixture.path).count()
            )
        };
        chain!([terminal::safe(owner)], chosen.iter().map(cell)).collect()
    });
    terminal::table(&chain!([heading], rows).collect_vec())
}
