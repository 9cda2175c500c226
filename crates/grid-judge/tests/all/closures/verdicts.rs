//! Which verdict a run gets, the order of runs that go on side by side, and shrinking.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};

use grid_judge::language::solution::Fill;
use rstest::rstest;

use super::*;
use grid_judge::judging::examiner::{Examiner, Verdict};
use grid_judge::judging::pipeline::Counterexample;
use grid_judge::judging::shrink::Shrinking;
use grid_judge::language::solution::Run;
use grid_judge::problem::{Case, Origin};
use grid_judge::process::{Termination, Usage};
use grid_judge::support::MEGABYTE;

#[rstest]
#[case(Termination::Exit(0), " 7\r\n", 0.0, 1, Verdict::Accepted)]
#[case(Termination::Exit(0), "7", 1.9, 16, Verdict::Accepted)]
#[case(Termination::Exit(0), "7", 2.1, 1, Verdict::TimeLimit)]
#[case(Termination::Exit(0), "7", 0.0, 17, Verdict::MemoryLimit)]
#[case(Termination::Exit(0), "8", 1.9, 1, Verdict::WrongAnswer)]
#[case(Termination::Exit(0), "07", 0.0, 1, Verdict::WrongAnswer)]
#[case(Termination::Exit(0), "7 7", 0.0, 1, Verdict::WrongAnswer)]
#[case(Termination::Exit(0), "7\u{3000}", 0.0, 1, Verdict::WrongAnswer)]
#[case(Termination::Exit(1), "7", 0.0, 1, Verdict::RuntimeError)]
#[case(Termination::Crash(11), "7", 0.0, 1, Verdict::RuntimeError)]
#[case(Termination::Idle, "7", 0.0, 1, Verdict::TimeLimit)]
#[case(Termination::OutOfMemory, "", 3.0, 1, Verdict::MemoryLimit)]
#[case(Termination::TooMuchOutput, "7", 3.0, 17, Verdict::OutputLimit)]
fn a_run_gets_its_verdict(
    #[case] termination: Termination,
    #[case] stdout: &str,
    #[case] seconds: f64,
    #[case] megabytes: u64,
    #[case] verdict: Verdict,
) {
    let usage = Usage {
        cpu: Duration::from_secs_f64(seconds),
        memory: megabytes * MEGABYTE,
        ..Usage::default()
    };
    let run = Run { termination, usage, ..printing(stdout) };
    let allowance = Allowance {
        time: Duration::from_secs(1),
        has_margin: true,
        stated_memory: None,
        output: None,
        memory: 16 * MEGABYTE,
    };
    let (tests, solution) = (tests("1577"), plain(|_| printing("")));
    let settings = Settings { allowance, ..settings(tests) };
    let examiner = Examiner::new(&*tests.problem, &solution, &settings);
    assert_eq!(examiner.rate(Case::new("", Origin::User, "", "7"), run).unwrap().verdict, verdict);
}

#[rstest]
#[case(true, Verdict::Accepted)]
#[case(false, Verdict::TimeLimit)]
fn only_the_usual_limit_has_a_margin(#[case] has_margin: bool, #[case] verdict: Verdict) {
    let tests = tests("17070");
    let mut settings = settings(tests);
    settings.allowance.has_margin = has_margin;
    let slow = plain(|request| taking(1.2, printing(right("17070", request.input)), request));

    let report = judge(tests, &slow, &settings).unwrap();
    assert_eq!(report.verdict, verdict);
    assert_eq!(said(&report, "near-time-limit").contains("took 1.20 s"), has_margin);
    assert_eq!(report.attempts.len(), if has_margin { tests.cases().unwrap().len() } else { 1 });
}

#[test]
fn a_case_near_the_limit_is_no_news_beside_one_past_it() {
    let solution = plain(|request| {
        let seconds = if numbers(request.input)[0] < 16 { 1.2 } else { 5.0 };
        taking(seconds, printing(right("17070", request.input)), request)
    });

    let report = report("17070", &solution);
    assert_eq!(report.verdict, Verdict::TimeLimit);
    assert_eq!(said(&report, "near-time-limit"), "");
}

#[test]
fn an_earlier_case_wins_the_race_though_a_later_one_fails_first() {
    let tests = tests("17070");
    let both_have_started = Barrier::new(2);
    let later_has_ended = AtomicBool::new(false);
    let solution = plain(|request| {
        both_have_started.wait();
        if request.input == &*tests.cases().unwrap()[1].input {
            later_has_ended.store(true, Ordering::SeqCst);
            return Run { termination: Termination::Exit(1), ..printing("") };
        }
        while !later_has_ended.load(Ordering::SeqCst) {
            std::thread::yield_now();
        }
        printing(-5)
    });

    let report =
        judge(tests, &solution, &Settings { scope: Scope::Verdict, ..settings(tests) }).unwrap();
    assert_eq!((report.verdict, report.attempts.len()), (Verdict::WrongAnswer, 1));
}

#[test]
fn a_near_miss_is_timed_again_but_keeps_its_answer() {
    for (first_answer_is_right, verdict) in
        [(true, Verdict::Accepted), (false, Verdict::WrongAnswer)]
    {
        let is_first = AtomicBool::new(true);
        let solution = plain(|request| {
            let answer = right("17070", request.input);
            if is_first.swap(false, Ordering::SeqCst) {
                return taking(2.2, printing(answer + i128::from(!first_answer_is_right)), request);
            }
            printing(answer)
        });
        assert_eq!(report("17070", &solution).verdict, verdict);
    }
}

#[test]
fn a_wrong_answer_is_not_given_up_for_a_later_hang() {
    let has_failed = AtomicBool::new(false);
    let solution = plain(|request| {
        let answer = right("1600", request.input);
        if request.input.len() > 50_000 {
            has_failed.store(true, Ordering::SeqCst);
            return printing(answer + 2);
        }
        taking(if has_failed.load(Ordering::SeqCst) { 1e6 } else { 0.0 }, printing(answer), request)
    });
    let tests = tests("1600");
    let report = judge(tests, &solution, &Settings { workers: 1, ..settings(tests) }).unwrap();
    assert_eq!(report.verdict, Verdict::WrongAnswer);
}

#[rstest]
fn a_machine_that_gives_no_time_gives_no_verdict(
    #[values(Termination::Starved, Termination::Killed)] termination: Termination,
) {
    let tests = tests("1577");
    let solution = plain(|_| Run { termination, ..printing("") });
    assert!(
        judge(tests, &solution, &settings(tests))
            .is_err_and(|error| error.to_string().contains("no verdict"))
    );
}

#[test]
fn shrinking_goes_on_until_nothing_can_go() {
    let report =
        report_on("1577", |input| right("1577", input) + i128::from(numbers(input)[0] >= 37));
    let Counterexample { attempt, shrinking, .. } = report.counterexample.unwrap();
    assert_eq!((&*attempt.case.input, shrinking), ("37 1\n0\n", Shrinking::Minimal));
}

#[test]
fn shrinking_admits_that_its_time_ran_out() {
    let tests = tests("1577");
    let mut settings = settings(tests);
    settings.effort.shrinking = Duration::ZERO;
    let report = judge(tests, &plain(|_| printing(-1)), &settings).unwrap();
    assert_eq!(report.counterexample.unwrap().shrinking, Shrinking::RanOut);
}

#[test]
fn shrinking_keeps_output_that_is_not_one_number() {
    // A table of N × M numbers is a single one on the smallest city.
    let report = report_on("1577", |input| "1 ".repeat(numbers(input)[0] * numbers(input)[1]));
    assert!(said(&report, "extra-output").contains("It printed 2 words"));
}

#[rstest]
#[case::quick(0.2, None)]
#[case::slow(0.5, None)]
#[case::wrong_on_the_smallest(0.5, Some(0))]
#[case::wrong_on_the_largest(0.5, Some(1))]
fn a_slow_solution_is_spared_only_cases_of_a_size_that_it_has_passed(
    #[case] seconds: f64,
    #[case] wrong_end: Option<usize>,
) {
    let tests = tests("1600");
    let generated = tests.cases().unwrap().iter().filter(|case| case.origin == Origin::Generated);
    let ends = [generated.clone().min_by_key(|it| it.size()), generated.max_by_key(|it| it.size())];
    let wrong_on = wrong_end.map(|end| &*ends[end].unwrap().input);
    let solution = plain(|request| {
        let error = i128::from(Some(request.input) == wrong_on);
        taking(seconds, printing(right("1600", request.input) + error), request)
    });

    let mut settings = Settings { scope: Scope::Verdict, ..settings(tests) };
    settings.effort.slow_cases = Some(Duration::from_secs(2));
    let report = judge(tests, &solution, &settings).unwrap();
    assert_eq!(report.verdict == Verdict::Accepted, wrong_on.is_none());

    if wrong_on.is_none() {
        let left_out = tests.cases().unwrap().len() - report.attempts.len();
        let is_slow = seconds > 0.3;
        assert_eq!(left_out > 150, is_slow);
        assert_eq!(report.evidence.left_out, left_out);
    }
}

/// A wrong solution, with a closure for its runs under the sanitizers.
struct Sanitized<F>(F);

impl<F: Fn() -> grid_judge::Result<Run> + Sync> Solution for Sanitized<F> {
    fn run(&self, _: &Request<'_>) -> grid_judge::Result<Run> {
        Ok(printing(-1))
    }

    fn can_be_sanitized(&self) -> bool {
        true
    }

    fn run_sanitized(&self, _: &Request<'_>, _: Fill) -> grid_judge::Result<Option<Run>> {
        self.0().map(Some)
    }
}

/// Process ids count up, so a program that prints its id's remainder repeats itself with a period.
#[rstest]
fn an_answer_that_follows_the_process_id_is_not_blamed_on_uninitialised_memory(
    #[values(2, 3, 4)] period: usize,
) {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let next_id = AtomicUsize::new(0);
    let solution = Sanitized(|| Ok(printing(next_id.fetch_add(1, Ordering::Relaxed) % period)));
    assert_eq!(said(&report("1577", &solution), "undefined-behaviour"), "");
}

#[test]
fn an_error_while_explaining_leaves_the_verdict_and_is_noted() {
    let report = report("1577", &Sanitized(|| Err(grid_judge::support::words::errors::starved())));
    assert_eq!(report.verdict, Verdict::WrongAnswer);
    let notes = grid_judge::report::evidence::notes(&report);
    assert!(notes[0].get(Locale::En).contains("too busy"), "{notes:?}");
}
