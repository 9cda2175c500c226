//! The experiments that name a cause. A closure stands for a source, and for each edited copy of it.

use grid_judge::Result;
use grid_judge::judging::examiner::Examiner;
use grid_judge::judging::explain::{Experiment, Finding, Pattern, causes};
use grid_judge::language::Language;
use grid_judge::language::source::Source;
use grid_judge::problem::{
    Batch, Case, Draw, Generator, Info, Inputs, Origin, Problem, RawInput, Reductions, Series,
    Validated,
};
use grid_judge::support::words::OrReason;
use itertools::Itertools;
use rstest::rstest;

use super::*;

/// A problem in which each line is a test case, whose answer is the sum of its numbers.
struct Sums;

fn sums(input: &str) -> impl Iterator<Item = usize> {
    input.lines().map(|line| numbers(line).iter().sum())
}

fn case_of(input: &str) -> Case {
    Case::new("case", Origin::Sample, input, &sums(input).join("\n"))
}

impl Problem for Sums {
    fn info(&self) -> &Info {
        tests("1577").problem.info()
    }

    fn samples(&self) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    fn stored_cases(&self) -> Result<Batch> {
        Ok(Batch::default())
    }

    fn validate(&self, inputs: &[RawInput<'_>], _: Origin) -> Result<Vec<Validated>> {
        Ok(inputs.iter().map(|input| Ok(case_of(str::from_utf8(input.bytes).unwrap()))).collect())
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }
}

impl Inputs for Sums {
    fn test_cases(&self, case: &Case) -> Result<Vec<String>> {
        Ok(case.input.lines().map(str::to_owned).collect())
    }

    fn generators(&self) -> &[Generator] {
        &[]
    }

    fn generate(&self, _: Draw) -> Result<OrReason<String>> {
        unreachable!("it has no generator")
    }

    fn generated_cases(&self, _: &[Draw]) -> Result<Batch> {
        Ok(Batch::default())
    }

    fn reductions<'a>(&'a self, _: &'a Case) -> Result<Reductions<'a>> {
        Ok(Reductions::default())
    }

    fn series(&self, _: &Case) -> Result<Vec<Series>> {
        Ok(Vec::new())
    }
}

/// A source, with a closure that gives what any text of it prints for an input.
#[derive(Clone)]
struct Edited {
    source: Source,
    behave: fn(&str, &str) -> String,
}

impl Solution for Edited {
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        Ok(printing((self.behave)(&self.source.text, request.input)))
    }

    fn code(&self) -> Option<(&Source, &'static Language)> {
        Some((&self.source, Language::of_file(self.source.name.as_ref())?))
    }

    fn with_text(&self, text: String) -> Result<Option<Box<dyn Solution>>> {
        Ok(Some(Box::new(Self { source: Source { text, ..self.source.clone() }, ..*self })))
    }
}

/// The causes of a failure on `input`, where `behave` gives what a source prints for an input.
fn causes_of(
    file: &str,
    text: &str,
    input: &str,
    behave: fn(&str, &str) -> String,
) -> Vec<Finding> {
    experiment(&Edited { source: Source::decode(file.into(), text.as_bytes()), behave }, input)
}

fn experiment(solution: &dyn Solution, input: &str) -> Vec<Finding> {
    let tests = &TestSet::of(Arc::new(Sums), 1, vec![case_of("1 2")]);
    let settings = settings(tests);
    let examiner = &Examiner::new(&Sums, solution, &settings);
    let failure = &examiner.judge_until(&[case_of(input)], |_| true).unwrap().remove(0);
    assert!(!failure.passed());
    causes(&Experiment { examiner, tests, failure, findings: &[] }).unwrap()
}

fn right_if(is_right: bool, input: &str) -> String {
    sums(input).map(|sum| sum + usize::from(!is_right)).join("\n")
}

fn kinds(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(Finding::kind).collect()
}

#[rstest]
#[case::the_second(|text: &str, input: &str| right_if(!text.contains("[[0] * 5] * 5"), input), &[2])]
#[case::both(|text: &str, input: &str| right_if(!text.contains("]] * 2") && !text.contains("5] * 5"), input), &[1])]
#[case::neither(|_: &str, input: &str| right_if(false, input), &[])]
fn aliased_rows_are_blamed_only_where_they_do_harm(
    #[case] behave: fn(&str, &str) -> String,
    #[case] first_lines: &[usize],
) {
    let findings =
        causes_of("a.py", "spare = [[0, 0]] * 2\ntable = [[0] * 5] * 5\n", "3 4", behave);
    assert_eq!(findings.iter().filter_map(Finding::line).collect_vec(), first_lines);
}

#[rstest]
#[case::wide_is_right(|text: &str, input: &str| right_if(text.contains("long"), input), &["integer-overflow"])]
#[case::wide_is_wrong_too(|_: &str, input: &str| right_if(false, input), &[])]
#[case::wide_fails_a_sample(|text: &str, input: &str| right_if(text.contains("long") && !input.starts_with('1'), input), &[])]
fn an_overflow_is_named_only_if_the_wide_copy_passes_all(
    #[case] behave: fn(&str, &str) -> String,
    #[case] named: &[&str],
    #[values("a.c", "Main.java")] file: &str,
) {
    assert_eq!(kinds(&causes_of(file, "int main() { int sum = 0; }", "3 4", behave)), named);
}

#[rstest]
#[case::not_reset(|_: &str, input: &str| right_if(input.lines().count() == 1, input), &["leftover-state"])]
#[case::wrong_alone_too(|_: &str, input: &str| right_if(!input.contains('6'), input), &[])]
fn state_is_left_over_only_if_each_test_case_is_right_alone(
    #[case] behave: fn(&str, &str) -> String,
    #[case] named: &[&str],
) {
    assert_eq!(kinds(&causes_of("a.py", "pass", "3 4\n5 6", behave)), named);
}

struct SlowButOnPyPy {
    seconds_on_pypy: f64,
}

impl Solution for SlowButOnPyPy {
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        Ok(taking(1000.0, printing(right_if(true, request.input)), request))
    }

    fn run_on_faster_runtime(&self, request: &Request<'_>) -> Result<Option<Run>> {
        Ok(Some(taking(self.seconds_on_pypy, printing(right_if(true, request.input)), request)))
    }
}

#[rstest]
#[case::in_time(0.1, true)]
#[case::too_slow_as_well(1000.0, false)]
fn pypy_is_advised_only_if_it_was_in_time(#[case] seconds_on_pypy: f64, #[case] is_advised: bool) {
    let findings = experiment(&SlowButOnPyPy { seconds_on_pypy }, "3 4");
    let advises =
        |finding: &Finding| matches!(finding, Finding::Pattern(Pattern::InTimeOnPyPy { .. }));
    assert_eq!(findings.iter().any(advises), is_advised);
}
