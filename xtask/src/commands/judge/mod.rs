//! `cargo xtask judge`.

mod arguments;
mod diagnose;
mod examiner;
mod report;
mod shrink;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
pub use arguments::Arguments;
use examiner::{Attempt, Examiner, Verdict};
use itertools::Itertools;
use report::{Failure, Outcome};

use super::Check;
use crate::problems::Problem;
use crate::run::{Built, Ending, Language, MEASURES_RESOURCES, Program, Runner};
use crate::terminal;
use crate::test_set::{self, Case};

/// An input of more bytes than this is no longer taken in at a glance.
const SMALL_INPUT: usize = 300;
/// How many small cases get a chance to show a failure that a large one has shown.
const SECOND_LOOK: usize = 100;

/// How much trying a solution gets. By default it follows how fast the solution starts.
struct Effort {
    cases: usize,
    shrinking: Duration,
}

impl Effort {
    fn new(arguments: &Arguments, language: Option<Language>) -> Self {
        let (cases, shrink_seconds) = match language.is_some_and(Language::compiles_to_machine_code)
        {
            true => (3 * test_set::USUAL_COUNT, 1.5),
            false => (test_set::USUAL_COUNT, 12.0),
        };
        Self {
            cases: arguments.cases.unwrap_or(cases),
            shrinking: Duration::from_secs_f64(arguments.shrink_time.unwrap_or(shrink_seconds)),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Check> {
    ensure!(MEASURES_RESOURCES, "judging needs Linux or another Unix; on Windows, use WSL");
    let (runner, language) = (Runner::new()?, arguments.language()?);
    let built = match (&arguments.file, language, &arguments.cmd) {
        (Some(file), Some(language), _) => Program::compile(&runner, file, language)?,
        (.., command) => Built::Ready(
            Program::shell(&runner, command.as_deref().unwrap_or_default(), language).into(),
        ),
    };
    let (outcome, cases_run, warning) = match built {
        Built::Rejected(complaint) => (Outcome::CompileError(complaint), 0, None),
        Built::Ready(program) => {
            let effort = Effort::new(arguments, language);
            let cases = test_set::all(arguments.problem, arguments.seed, effort.cases)?;
            ensure!(!cases.is_empty(), "there are no cases to run");
            let mut examiner = Examiner::new(*program, arguments.allowance(language));
            let warning = supply_input_files(&mut examiner, arguments, &cases[0])?;
            let (outcome, cases_run) = examine(&examiner, arguments.problem, cases, &effort)?;
            (outcome, cases_run, warning)
        }
    };
    warning.iter().for_each(|warning| terminal::note(warning));
    report::print(arguments, &outcome, cases_run)?;
    Ok(Check::passed_if(matches!(outcome, Outcome::Accepted { .. })))
}

/// Runs the first case with stdin alone, and then with input files if that fails. Gives a warning
/// if they made a difference.
fn supply_input_files(
    examiner: &mut Examiner<'_>,
    arguments: &Arguments,
    first: &Case,
) -> Result<Option<String>> {
    let named = std::mem::take(&mut examiner.program.input_files);
    if arguments.cmd.is_some() {
        let run = examiner.attempt(first)?.run;
        if let Ending::Exit(126 | 127) = run.usage.ending {
            bail!("the command did not start: {}", terminal::excerpt(&run.stderr, 3, 3));
        }
        return Ok(None);
    }
    let Some(bare) = examiner.attempt_until(first, Instant::now() + Duration::from_secs(2))? else {
        examiner.program.input_files = named;
        return Ok(None);
    };
    if bare.verdict == Verdict::Accepted {
        return Ok(None);
    }
    let usual = ["input.txt".into(), format!("{}.txt", arguments.problem.facts().number).into()];
    examiner.program.input_files = named.into_iter().chain(usual).unique().collect();
    let supplied = examiner.attempt(first)?;
    let ends_better =
        bare.run.usage.ending != supplied.run.usage.ending && supplied.run.succeeded();
    let helped = supplied.verdict == Verdict::Accepted
        || ends_better
        || bare.run.stdout.is_empty() != supplied.run.stdout.is_empty();
    Ok(helped.then(|| {
        format!(
            "Warning: your program reads its input from a file, such as {}. It was supplied here, but a \
             real judge would not: there the input comes only on stdin.",
            examiner.program.input_files[0].display()
        )
    }))
}

/// The outcome, and how many of the `cases` ran.
fn examine(
    examiner: &Examiner<'_>,
    problem: &'static dyn Problem,
    mut cases: Vec<Case>,
    effort: &Effort,
) -> Result<(Outcome, usize)> {
    // With these last, a failure on one of them shows that nothing else breaks the solution.
    cases.sort_by_cached_key(|case| problem.doubt(&case.input).is_some());
    let mut attempts = examiner.until_failure(&cases, "judging")?;
    let mut cases_run = attempts.len();
    let Some(mut failed) = attempts.pop_if(|last| last.verdict != Verdict::Accepted) else {
        let cpu = attempts.iter().map(|it| it.run.usage.cpu).max().unwrap_or_default();
        let memory = attempts.iter().map(|it| it.run.usage.memory).max().unwrap_or_default();
        return Ok((Outcome::Accepted { cpu, memory }, cases_run));
    };
    if failed.case.input.len() > SMALL_INPUT {
        let is_small =
            |case: &&Case| case.input.len() <= SMALL_INPUT && problem.doubt(&case.input).is_none();
        let small =
            cases[cases_run..].iter().filter(is_small).take(SECOND_LOOK).cloned().collect_vec();
        let mut more = examiner.until_failure(&small, "looking for a smaller case")?;
        cases_run += more.len();
        failed = more.pop_if(|last| last.verdict != Verdict::Accepted).unwrap_or(failed);
    }
    Ok((Outcome::Failed(explain(examiner, problem, failed, &cases, effort)?.into()), cases_run))
}

fn explain(
    examiner: &Examiner<'_>,
    problem: &'static dyn Problem,
    attempt: Attempt,
    cases: &[Case],
    effort: &Effort,
) -> Result<Failure> {
    if !matches!(attempt.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Ok(Failure { attempt, is_smallest: None, mistake: None, sanitizer: None });
    }
    let (attempt, is_smallest) =
        shrink::shrink(examiner, problem, attempt, Instant::now() + effort.shrinking)?;
    let mistake = diagnose::diagnose(examiner, problem, &attempt, cases)?;
    let sanitizer = match attempt.run.usage.ending {
        Ending::Signal(_) => examiner.program.sanitize(&attempt.case.input)?,
        _ => None,
    };
    Ok(Failure { attempt, is_smallest: Some(is_smallest), mistake, sanitizer })
}
