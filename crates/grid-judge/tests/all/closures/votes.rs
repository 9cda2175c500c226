//! Solutions of "double a number" that are judged together. A vote may accept, and never rejects.

use grid_judge::language::solution::Run;
use grid_judge::process::Termination;
use rstest::rstest;
use serde_json::json;

use super::packages::{Setup, double, wrong_from_7};
use super::printing;

const RIGHT: &str = "double";
const WRONG: &str = "wrong-from-7";
const CRASHES: &str = "crashes-from-9";

const NO_REFERENCE: &[&str] = &["correct.c"];

/// A source for each of the `behaviours`, with enough after that first word to make it independent.
fn independent(behaviours: &[&str]) -> Vec<String> {
    let source = |(number, behaviour): (usize, &&str)| {
        format!("{behaviour}{}", format!(" {number}").repeat(20))
    };
    behaviours.iter().enumerate().map(source).collect()
}

fn together<T>(files: &[&str], sources: &[String], judge: impl FnOnce(Setup<'_>) -> T) -> T {
    let voters: Vec<&str> = sources.iter().map(String::as_str).collect();
    judge(Setup { files, voters: &voters, ..Setup::default() })
}

fn crashes_from_9(n: i64) -> Run {
    Run { termination: Termination::Exit(i32::from(n >= 9)), ..printing(double(n)) }
}

#[rstest]
#[case::three_agree(NO_REFERENCE, &[RIGHT; 3], double, &["by-majority", "3 of 3", "voter0.c, voter1.c"])]
#[case::three_against_one(NO_REFERENCE, &[WRONG, RIGHT, RIGHT, RIGHT], double, &["3 of 4", r#""cases":30"#])]
#[case::six_against_two(NO_REFERENCE, &[WRONG, CRASHES, RIGHT, RIGHT, RIGHT, RIGHT, RIGHT, RIGHT], double, &["6 of 8"])]
#[case::the_reference_crashes(&["correct.c=crashes-from-9"], &[RIGHT; 3], double, &["by-majority", r#""cases":30"#])]
#[case::the_reference_is_not_clean(&["correct.c=overflows", "1.in=1", "1.out=2"], &[RIGHT; 3], double, &["by-majority", r#""doubted":0"#])]
#[case::no_majority_overrules_a_reference(&[], &[WRONG, WRONG, WRONG, RIGHT], double, &[r#""findings":[]"#])]
#[case::two_agree_beyond_the_stored_cases(&["correct.c", "1.in=1", "1.out=2"], &[RIGHT; 2], double, &["few-cases", "needs a third", r#""cases":1,"#])]
#[case::failing_a_stored_case_loses_the_vote(&["correct.c", "1.in=1", "1.out=2"], &[RIGHT, RIGHT, RIGHT, "negate", "negate"], double, &["3 of 3"])]
fn it_is_accepted(
    #[case] files: &[&str],
    #[case] behaviours: &[&str],
    #[case] solution: fn(i64) -> String,
    #[case] said: &[&str],
) {
    together(files, &independent(behaviours), |setup| setup.expect(solution, "AC", said));
}

#[rstest]
#[case::one_solution_agrees_with_the_reference(&[], &[WRONG, WRONG, WRONG, RIGHT])]
#[case::two_are_too_few_to_doubt_it(&[], &[WRONG; 2])]
#[case::a_stored_answer_confirms_it(&["1.in=1", "1.out=2"], &[WRONG; 3])]
#[case::a_stored_answer_outranks_all(&["correct.c", "1.in=7", "1.out=14"], &[WRONG; 3])]
fn a_shared_mistake_is_rejected(#[case] files: &[&str], #[case] behaviours: &[&str]) {
    together(files, &independent(behaviours), |setup| {
        setup.expect(wrong_from_7, "WA", &[r#""expected":"14""#])
    });
}

#[test]
fn retries_have_one_vote_between_them() {
    let retries = ["", " 1", " 2"].map(|change| format!("{WRONG} ( 7 + 7 ){change}"));
    together(&[], &retries, |setup| setup.expect(wrong_from_7, "WA", &[]));
    together(NO_REFERENCE, &retries, |setup| {
        setup.expect(wrong_from_7, "error", &["no reference"])
    });
}

#[test]
fn a_retry_that_agrees_with_the_reference_confirms_it() {
    let mut sources = independent(&[WRONG; 3]);
    sources.push(sources[0].replace(WRONG, RIGHT));
    together(&[], &sources, |setup| setup.expect(wrong_from_7, "WA", &[]));
}

#[rstest]
#[case::the_minority(NO_REFERENCE, &[WRONG, WRONG, WRONG, RIGHT], double, "15")]
#[case::one_against_one(NO_REFERENCE, &[RIGHT, WRONG], double, "15")]
#[case::the_one_against_two(NO_REFERENCE, &[WRONG, WRONG, RIGHT], double, "15")]
#[case::the_two_against_one(NO_REFERENCE, &[WRONG, WRONG, RIGHT], wrong_from_7, "14")]
#[case::five_against_two(NO_REFERENCE, &[WRONG, WRONG, RIGHT, RIGHT, RIGHT, RIGHT, RIGHT], double, "15")]
#[case::with_stored_cases_too(&["correct.c", "1.in=1", "1.out=2"], &[RIGHT, WRONG], wrong_from_7, "14")]
#[case::three_against_a_lone_reference(&["correct.c=wrong-from-7"], &[RIGHT; 3], double, "15")]
fn a_difference_is_no_verdict_and_shows_the_smallest_input(
    #[case] files: &[&str],
    #[case] behaviours: &[&str],
    #[case] solution: fn(i64) -> String,
    #[case] expected: &str,
) {
    let report =
        together(files, &independent(behaviours), |setup| setup.judge(|n| printing(solution(n))));
    let values = ["verdict", "input", "expected", "actual"].map(|key| &report[key]);
    assert_eq!(json!(values), json!([null, "7\n", expected, solution(7)]), "{report}");
}

#[rstest]
fn a_crash_is_rejected_and_leaves_too_few_to_accept_the_others(
    #[values(NO_REFERENCE, &["correct.c=crashes-from-9"])] files: &[&str],
) {
    together(files, &independent(&[RIGHT, RIGHT, CRASHES, CRASHES]), |setup| {
        assert_eq!(setup.judge(crashes_from_9)["verdict"], "RE");
        setup.expect(double, "error", &["at most 2 of the 4", r#""input":"9\n""#]);
    });
}

#[test]
fn two_that_agree_are_not_accepted() {
    together(NO_REFERENCE, &independent(&[RIGHT; 2]), |setup| {
        setup.expect(double, "error", &["agree on 30 inputs"])
    });
}

#[test]
fn several_answers_need_a_checker() {
    let files = ["correct.c", "metadata.yaml=isSpecialJudge: true"];
    together(&files, &independent(&[RIGHT; 3]), |setup| {
        setup.expect(double, "error", &["has no checker"])
    });
}

#[rstest]
fn a_voter_that_is_always_wrong_does_not_discredit_the_checker(#[values(0, 3)] place: usize) {
    let mut behaviours = [RIGHT; 4];
    behaviours[place] = "negate";
    together(&["correct.c", "checker.c=same-bytes"], &independent(&behaviours), |setup| {
        setup.expect(double, "AC", &["3 of 4"]);
        setup.expect(|n| (-n).to_string(), "WA", &[]);
    });
}

#[test]
fn an_output_that_the_checker_refuses_as_its_own_answer_is_wrong() {
    let files = ["correct.c", "checker.c=same-bytes"];
    together(&files, &independent(&[RIGHT, WRONG]), |setup| setup.expect(wrong_from_7, "WA", &[]));

    let alone = Setup { files: &["checker.c=same-bytes"], is_in_library: true, ..Setup::default() };
    alone.expect(|n| (-n).to_string(), "WA", &[]);
}
