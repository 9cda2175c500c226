//! Whole verdicts on "double a number", with closures in place of the problem's programs.

use std::fs;

use rstest::rstest;
use serde_json::Value;

use super::{plain, printing, settings};
use grid_judge::Result;
use grid_judge::judging::examiner::{Effort, Settings};
use grid_judge::language::solution::Run;
use grid_judge::language::source::Source;
use grid_judge::language::{BuildOptions, Call, list};
use grid_judge::problem::folder::{Location, ProgramFile};
use grid_judge::problem::oracle::{Failure, FailureKind, Outcome, Printed, ProblemProgram, Terms};
use grid_judge::problem::package::{Options, Package};
use grid_judge::problem::{Count, Problem, TestSet};
use grid_judge::report::json::{Asked, of_error, of_report};
use grid_judge::support::words::{Locale, Text};
use std::sync::Arc;

/// A stand-in for one of a problem's programs. The first word of its file says how it behaves.
struct Mock {
    name: String,
    behaviour: String,
    sanitized: Option<Box<Self>>,
}

impl Mock {
    fn load(file: &ProgramFile, _: BuildOptions) -> Arc<dyn ProblemProgram> {
        let behaviour = file.source.text.split_whitespace().next().unwrap().to_owned();
        let new =
            |behaviour, sanitized| Self { name: file.source.name.clone(), behaviour, sanitized };
        let sanitized = new(format!("sanitized {behaviour}"), None);
        Arc::new(new(behaviour, Some(Box::new(sanitized))))
    }

    fn run(&self, call: &Call<'_>) -> std::result::Result<String, FailureKind> {
        static CLOCK: std::sync::atomic::AtomicI64 = std::sync::atomic::AtomicI64::new(0);
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let file = |name: &str| call.files.iter().find(|(path, _)| path.ends_with(name)).unwrap().1;
        let seed = || number(&call.arguments[0]).unwrap();
        let status =
            |is_right: bool| if is_right { Ok(String::new()) } else { Err(FailureKind::Status(1)) };
        let n = number(call.input).unwrap_or(-1);

        match &*self.behaviour {
            "sanitized overflows" if n >= 7 => Err(FailureKind::Crashed),
            behaviour => match behaviour.trim_start_matches("sanitized ") {
                "double" => Ok(double(n)),
                "wrong-from-7" | "overflows" => Ok(wrong_from_7(n)),
                "negate" => Ok((-n).to_string()),
                "crashes-from-9" if n >= 9 => Err(FailureKind::Crashed),
                "crashes-from-9" => Ok(double(n)),
                "silent" => Ok(String::new()),
                "crashes" => Err(FailureKind::Crashed),
                "hangs" => Err(FailureKind::RanOut),
                "unbuilt" => Err(FailureKind::DoesNotBuild),

                "up-to-30" => Ok((1 + seed() % 30).to_string()),
                "up-to-3" => Ok((1 + seed() % 3).to_string()),
                "always-5" => Ok("5".to_owned()),
                "by-the-clock" => {
                    Ok(CLOCK.fetch_add(1, std::sync::atomic::Ordering::Relaxed).to_string())
                }

                "accepts" => status(true),
                "refuses" => status(false),
                "at-most-25" => status((1..=25).contains(&n)),
                "breaks-past-25" if n > 25 => Err(FailureKind::Crashed),
                "breaks-past-25" => status(n >= 1),
                "at-most-3" => status((1..=3).contains(&n)),

                "partial-points" => Err(FailureKind::Status(7)),
                "modulo-100" => {
                    status(number(file("output")).map(|it| it % 100) == number(file("answer")))
                }
                "within-a-half" => {
                    let value = |name: &str| file(name).trim().parse::<f64>().unwrap_or(-1.0);
                    let is_far = (value("output") - value("answer")).abs() > 0.5;
                    status(!is_far)
                }
                "crashes-from-7" if number(file("input")) >= Some(7) => Err(FailureKind::Crashed),
                "crashes-from-7" | "same-bytes" => {
                    status(file("output") == double(number(file("input")).unwrap()))
                }
                unknown => panic!("{unknown}"),
            },
        }
    }
}

impl ProblemProgram for Mock {
    fn name(&self) -> &str {
        &self.name
    }

    fn build(&self) -> Result<Option<Failure>> {
        let reason = Text::plain(format!("{}: DoesNotBuild", self.name));
        let failure = Failure { kind: FailureKind::DoesNotBuild, reason };
        Ok((self.behaviour == "unbuilt").then_some(failure))
    }

    fn run_all(&self, calls: &[Call<'_>], _: Terms) -> Result<Vec<Outcome>> {
        let outcome = |call| match self.run(call) {
            Ok(stdout) => Ok(Printed { stdout, ..Printed::default() }),
            Err(kind) => {
                Err(Failure { kind, reason: Text::plain(format!("{}: {kind:?}", self.name)) })
            }
        };
        Ok(calls.iter().map(outcome).collect())
    }

    fn sanitized(&self) -> Result<Option<&dyn ProblemProgram>> {
        Ok(self.sanitized.as_deref().map(|mock| mock as _))
    }

    fn may_be_undefined(&self) -> bool {
        true
    }
}

pub fn double(n: i64) -> String {
    (2 * n).to_string()
}

pub fn wrong_from_7(n: i64) -> String {
    (2 * n + i64::from(n >= 7)).to_string()
}

#[derive(Default)]
pub struct Setup<'a> {
    /// Changes to the problem's folder. `name=text` adds or replaces a file, and a bare name takes
    /// one away.
    pub files: &'a [&'a str],
    pub voters: &'a [&'a str],
    pub tolerance: Option<f64>,
    pub is_in_library: bool,
}

impl Setup<'_> {
    /// The report or the error, as JSON.
    pub fn judge(&self, solution: impl Fn(i64) -> Run + Sync) -> Value {
        let scratch = tempfile::tempdir().unwrap();
        for file in ["correct.c=double", "generator.c=up-to-30"].iter().chain(self.files) {
            match file.split_once('=') {
                Some((name, text)) => fs::write(scratch.path().join(name), text).unwrap(),
                None => fs::remove_file(scratch.path().join(file)).unwrap(),
            }
        }
        let voter = |(number, text): (usize, &&str)| ProgramFile {
            language: &list::C,
            source: Source::decode(format!("voter{number}.c"), text.as_bytes()),
            companions: Vec::new(),
        };
        let voters = self.voters.iter().enumerate().map(voter).collect();
        let options = Options { voters, tolerance: self.tolerance, ..Options::default() };

        let judged = || {
            let location = Location {
                is_in_library: self.is_in_library,
                ..Location::of_folder(scratch.path())?
            };
            let package = Package::load(&location, &options, &Mock::load)?;
            package.info().refusal.clone().map_or(Ok(()), Err)?;
            let tests = TestSet::new(Arc::new(package), 1, Count::AtMost(100))?;
            let settings = Settings { effort: Effort::for_a_package(true), ..settings(&tests) };
            grid_judge::judging::pipeline::judge(
                &tests,
                &plain(|request| solution(request.input.trim().parse().unwrap())),
                &settings,
            )
        };
        match judged() {
            Ok(report) => of_report(
                &report,
                None,
                Asked { fix: false, own_inputs: false, trace: false },
                Locale::En,
            ),
            Err(error) => of_error(&error, None, None, Locale::En),
        }
    }

    /// Asserts that the `solution` gets this `verdict`, or "error" for none, and that the JSON
    /// holds all the `phrases`.
    #[track_caller]
    pub fn expect(&self, solution: fn(i64) -> String, verdict: &str, phrases: &[&str]) {
        let report = self.judge(|n| printing(solution(n)));
        let (given, said) = (report["verdict"].as_str().unwrap_or("error"), report.to_string());
        assert_eq!(given, verdict, "{said}");
        for phrase in phrases {
            assert!(said.contains(phrase), "no `{phrase}` in {said}");
        }
    }
}

#[rstest]
#[case::reference_does_not_build(&["correct.c=unbuilt"], "correct.c: DoesNotBuild")]
#[case::reference_crashes(&["correct.c=crashes"], "correct.c: Crashed")]
#[case::reference_hangs(&["correct.c=hangs"], "correct.c: RanOut")]
#[case::reference_prints_nothing(&["correct.c=silent"], "correct.c")]
#[case::no_answer_to_anything(&["correct.c"], "no reference solution and no stored answers")]
#[case::two_answers(&["1.in=3", "1.out=6", "2.in=3", "2.out=7"], "1.in and 2.in are the same input")]
#[case::generator_crashes(&["generator.c=crashes"], "generator.c: Crashed")]
#[case::generator_prints_nothing(&["generator.c=silent"], "generator.c prints nothing")]
#[case::validator_does_not_build(&["validator.c=unbuilt"], "validator.c: DoesNotBuild")]
#[case::validator_cannot_start(&["validator.c=crashes"], "validator.c: Crashed")]
#[case::validator_crashes_on_some(&["validator.c=breaks-past-25"], "validator.c: Crashed")]
#[case::validator_refuses_all(&["validator.c=refuses"], "validator.c: Status(1)")]
#[case::validator_refuses_most(&["validator.c=at-most-3"], "validator.c: Status(1)")]
#[case::validator_accepts_nonsense(&["validator.c=accepts"], "validator.c accepts nonsense")]
#[case::checker_accepts_nonsense(&["checker.c=accepts"], "checker.c accepts nonsense")]
#[case::checker_refuses_all(&["checker.c=refuses"], "rejects the right answer itself")]
#[case::checker_gives_points(&["checker.c=partial-points"], "checker.c: Status(7)")]
#[case::checker_crashes_on_some(&["checker.c=crashes-from-7", "1.in=1", "1.out=2"], "checker.c: Crashed")]
#[case::special_judge_with_no_checker(&["metadata.yaml=isSpecialJudge: true"], "has no checker")]
fn a_fault_of_the_problem_is_no_verdict_on_any_solution(
    #[case] files: &[&str],
    #[case] said: &str,
) {
    for solution in [double, wrong_from_7] {
        Setup { files, ..Setup::default() }.expect(solution, "error", &[said]);
    }
}

#[rstest]
#[case::sound(&[], double, "AC", &[r#""findings":[]"#, r#""answers":["one-reference"]"#, r#""generated":30"#])]
#[case::lone_reference_is_named(&[], wrong_from_7, "WA", &["correct.c printed, and no second", r#""input":"7\n""#])]
#[case::stored_answer_outranks(&["correct.c=wrong-from-7", "1.in=8", "1.out=16"], double, "AC", &["correct.c disagrees", "few-cases"])]
#[case::stored_answer_rejects(&["correct.c=wrong-from-7", "1.in=8", "1.out=16"], wrong_from_7, "WA", &[r#""expected":"16""#])]
#[case::reference_crashes_on_a_pair(&["correct.c=crashes", "1.in=8", "1.out=16"], double, "AC", &["correct.c: Crashed", "few-cases"])]
#[case::another_reference(&["correct.c=crashes", "correct_b.c=double"], wrong_from_7, "WA", &["Another reference was used"])]
#[case::disputed_inputs(&["correct.c=wrong-from-7", "correct_b.c=double", "correct_c.c=double"], wrong_from_7, "AC", &["in dispute", r#""cases":6"#, "few-cases"])]
#[case::reference_is_not_clean(&["correct.c=overflows"], double, "AC", &["under the sanitizers", "few-cases"])]
#[case::some_inputs_are_invalid(&["validator.c=at-most-25"], double, "AC", &[r#""generated":25"#, "validator refuses"])]
#[case::checker_accepts(&["checker.c=modulo-100"], |n| double(n + 50), "AC", &[])]
#[case::checker_rejects(&["checker.c=modulo-100"], wrong_from_7, "WA", &[])]
#[case::checker_lets_nan_by(&["checker.c=within-a-half"], |_| "nan".into(), "WA", &[])]
#[case::such_a_checker_still_accepts(&["checker.c=within-a-half"], |n| double(n) + ".1", "AC", &[])]
#[case::checker_gets_no_added_newline(&["checker.c=same-bytes"], |n| double(n) + "\n", "AC", &[])]
#[case::stored_only(&["correct.c", "1.in=1", "1.out=2"], wrong_from_7, "AC", &["few-cases", "only its stored answers"])]
#[case::input_with_no_answer(&["correct.c", "1.in=1", "1.out=2", "2.in=9"], wrong_from_7, "AC", &["unused-file", "2.in"])]
#[case::few_distinct_inputs(&["generator.c=up-to-3"], wrong_from_7, "AC", &["few-cases", "3 distinct inputs"])]
#[case::seed_is_ignored(&["generator.c=always-5"], wrong_from_7, "AC", &["few-cases", "may ignore its seed"])]
#[case::seeded_by_the_clock(&["generator.c=by-the-clock"], double, "AC", &["does not repeat", r#""generated":100"#])]
#[case::leading_space(&[], |n| format!(" {}", double(n)), "WA", &["near-miss"])]
#[case::trailing_space(&[], |n| format!("{} \n\n", double(n)), "AC", &[])]
fn a_verdict_says_what_it_rests_on(
    #[case] files: &[&str],
    #[case] solution: fn(i64) -> String,
    #[case] verdict: &str,
    #[case] said: &[&str],
) {
    Setup { files, ..Setup::default() }.expect(solution, verdict, said);
}

#[rstest]
#[case(0.0, |n| format!("  {}", double(n)), "AC")]
#[case(0.0, |n| format!("{}.0", double(n)), "WA")]
#[case(1e-3, |n| format!("{}.0001", double(n)), "AC")]
#[case(1e-3, wrong_from_7, "WA")]
fn a_tolerance_compares_words(
    #[case] tolerance: f64,
    #[case] solution: fn(i64) -> String,
    #[case] verdict: &str,
) {
    Setup { tolerance: Some(tolerance), ..Setup::default() }.expect(solution, verdict, &[]);
}

#[test]
fn a_lone_reference_that_never_agrees_may_solve_another_problem() {
    let library = Setup { files: &["correct.c=negate"], is_in_library: true, ..Setup::default() };
    library.expect(double, "error", &["correct.c", "The reference prints:\\n-", "either program"]);
    Setup { is_in_library: false, ..library }.expect(double, "WA", &[]);
    Setup { files: &["correct.c=negate", "1.in=1", "1.out=-1"], ..library }.expect(
        double,
        "WA",
        &[],
    );

    let crash = |_| Run { termination: grid_judge::process::Termination::Exit(1), ..printing("") };
    assert_eq!(library.judge(crash)["verdict"], "RE");
}

#[test]
fn a_program_that_never_prints_is_wrong_whatever_a_lone_reference_solves() {
    let library = Setup { is_in_library: true, ..Setup::default() };
    assert_eq!(library.judge(|_| printing(""))["verdict"], "WA");
}

#[rstest]
#[case::before_the_answer(|n| format!("0 1 0\n1 1 0\n{}", double(n)), "WA")]
#[case::after_the_answer(|n| format!("{}\ndone", double(n)), "WA")]
#[case::as_a_prompt(|n| format!("answer: {}", double(n)), "WA")]
#[case::only_by_chance(|_| "2\n4\n6\n8".into(), "error")]
fn debug_output_does_not_hide_an_agreement_with_a_lone_reference(
    #[case] solution: fn(i64) -> String,
    #[case] verdict: &str,
) {
    Setup { is_in_library: true, ..Setup::default() }.expect(solution, verdict, &[]);
}
