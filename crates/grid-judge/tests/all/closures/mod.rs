//! Judging a closure, with no compiler and no clock.

mod causes;
mod diagnoses;
mod packages;
mod reports;
mod verdicts;
mod votes;
mod wrong_programs;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use grid_judge::judging::examiner::{Allowance, Effort, Scope, Settings};
use grid_judge::judging::pipeline::{Report, judge};
use grid_judge::language::solution::{Request, Run, Solution};
use grid_judge::problem::builtin::{self, Builtin, Testdata};
use grid_judge::problem::{AnyInstance, Count, TestSet};
use grid_judge::process::Termination;
use grid_judge::support::MEGABYTE;
use grid_judge::support::words::Locale;

pub fn tests(problem: &str) -> &'static TestSet {
    static ALL: LazyLock<Vec<TestSet>> = LazyLock::new(|| {
        let tests = |definition| {
            TestSet::new(
                Arc::new(Builtin::new(definition, Testdata::BuiltIn)),
                1,
                Count::Exactly(200),
            )
            .unwrap()
        };
        builtin::ALL.iter().copied().map(tests).collect()
    });
    ALL.iter().find(|tests| tests.problem.info().id == problem).unwrap()
}

pub fn settings(tests: &TestSet) -> Settings<'static> {
    let resources = tests.problem.info().resources;
    Settings {
        allowance: Allowance {
            time: resources.time,
            has_margin: true,
            stated_memory: None,
            output: None,
            memory: resources.megabytes * MEGABYTE,
        },
        effort: Effort::NATIVE,
        scope: Scope::Explain,
        workers: 2,
        batches: 2,
        machine: Box::leak(Box::default()),
        progress: &|_, _, _| {},
    }
}

pub fn instance(problem: &str, input: &str) -> AnyInstance {
    (builtin::find(problem).unwrap().read)(input.as_bytes()).unwrap()
}

pub fn right(problem: &str, input: &str) -> i128 {
    instance(problem, input).solve().number()
}

pub fn numbers(input: &str) -> Vec<usize> {
    input.split_whitespace().flat_map(str::parse).collect()
}

pub fn printing(answer: impl ToString) -> Run {
    Run::printing(answer.to_string())
}

/// The `run` with this much CPU time, or a run that was stopped if the `request` allows less.
pub fn taking(seconds: f64, mut run: Run, request: &Request<'_>) -> Run {
    run.usage.cpu = Duration::from_secs_f64(seconds);
    if run.usage.cpu > request.limits.cpu {
        run = Run { termination: Termination::OutOfCpuTime, stdout: String::new(), ..run };
        run.usage.cpu = request.limits.cpu;
    }
    run
}

/// Returns the closure unchanged. It only tells the compiler that the closure takes a request of
/// any lifetime.
pub fn plain(run: impl Fn(&Request<'_>) -> Run + Sync) -> impl Solution {
    run
}

pub fn report(problem: &str, solution: &dyn Solution) -> Report {
    let tests = tests(problem);
    judge(tests, solution, &settings(tests)).unwrap()
}

/// The report on a program that prints `answer(input)`.
pub fn report_on<T: ToString>(problem: &str, answer: impl Fn(&str) -> T + Sync) -> Report {
    report(problem, &plain(|request| printing(answer(request.input))))
}

/// The English messages of the findings of one kind.
pub fn said(report: &Report, kind: &str) -> String {
    let asked = grid_judge::report::json::Asked { fix: false, own_inputs: false, trace: false };
    let json = grid_judge::report::json::of_report(report, None, asked, Locale::En);
    let findings = json["findings"].as_array().unwrap().iter().filter(|it| it["kind"] == kind);
    findings.map(|finding| finding["message"].as_str().unwrap()).collect()
}
