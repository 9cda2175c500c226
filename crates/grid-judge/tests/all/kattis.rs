//! A Kattis package gives the verdicts that its format defines.

use std::fs;

use rstest::rstest;

use crate::support::{Finished, PYTHON, grid_judge, has, run};

type Files<'a> = &'a [(&'a str, &'a str)];

const RIGHT: &str = "print(2 * int(input()))";
const WRONG: &str = "print(input())";
const NEVER_ENDS: &str = "while True: pass";
const VALIDATOR: &str = "output_validator/v.py";

/// Judges a `solution` in Python on the package "double a number", with these files added or replaced.
fn judged(solution: &str, files: Files, flags: &[&str]) -> Option<Finished> {
    let folder = has(PYTHON).then(|| tempfile::tempdir().unwrap())?;
    let usual = [
        ("../a.py", solution),
        ("problem.yaml", "name: Double"),
        ("data/sample/1.in", "2\n"),
        ("data/sample/1.ans", "4\n"),
    ];
    fs::create_dir(folder.path().join("p")).unwrap();
    for (name, text) in usual.iter().chain(files) {
        let path = folder.path().join("p").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Some(run(grid_judge().args(["a.py", "--problem", "p"]).args(flags).current_dir(&folder)))
}

#[track_caller]
fn expect_verdict(solution: &str, files: Files, verdict: &str) {
    let Some(finished) = judged(solution, files, &["--json"]) else { return };
    assert_eq!(finished.json()["verdict"], verdict, "{finished:?}");
}

#[test]
fn a_file_for_display_is_no_case() {
    let names = ["in.statement", "ans.statement", "in.download", "ans.download"]
        .map(|end| format!("data/sample/1.{end}"));
    let files = names.each_ref().map(|name| (name.as_str(), "words\n"));
    let Some(finished) = judged(RIGHT, &files, &["--json"]) else { return };
    finished.expect(0, &["\"cases\":1,"]);
    assert!(!finished.stdout.contains("unused-file"), "{finished:?}");
}

#[rstest]
#[case("", 7, "AC")]
#[case("", 9, "OLE")]
#[case("limits: {output: 10}", 9, "AC")]
#[case("limits: {output: 1}", 1, "OLE")]
fn the_output_limit_is_the_packages(
    #[case] yaml: &str,
    #[case] megabytes: u32,
    #[case] verdict: &str,
) {
    let solution = format!("print(4, ' ' * ({megabytes} << 20))");
    expect_verdict(&solution, &[("problem.yaml", yaml)], verdict);
}

#[rstest]
#[case("4\n", "4\\n", "AC")]
#[case("4\n", "4 \\n", "WA")]
#[case("4\n", "4", "WA")]
#[case("4\n", "4\\n\\n", "WA")]
#[case("4  \n", "4  \\n", "AC")]
#[case("4  \n", "4\\n", "WA")]
#[case("4", "4", "AC")]
fn trailing_space_counts_where_all_space_does(
    #[case] answer: &str,
    #[case] printed: &str,
    #[case] verdict: &str,
) {
    let files = [
        ("problem.yaml", "validator_flags: space_change_sensitive"),
        ("data/sample/1.ans", answer),
    ];
    let solution = format!("print('{printed}', end='')");
    let Some(finished) = judged(&solution, &files, &["--json"]) else { return };
    assert_eq!(finished.json()["verdict"], verdict, "{finished:?}");
    assert_eq!(finished.stdout.contains("after the last word"), verdict == "WA", "{finished:?}");
}

#[rstest]
#[case::a_mapping(&[("data/testdata.yaml", "output_validator_flags: {name: default, flags: float_tolerance 0.1}")])]
#[case::a_constant(&[
    ("problem.yaml", "constants: {error: 0.1}"),
    ("data/sample/test_group.yaml", "output_validator_args: [float_tolerance, {{error}}]"),
])]
fn a_tolerance_is_read_in_any_form(#[case] files: Files) {
    expect_verdict("print(4.05)", files, "AC");
    expect_verdict("print(5)", files, "WA");
}

#[rstest]
#[case::prints_what_it_caught(&[(
    VALIDATOR,
    "import traceback\ntry: assert int(input()) == 4\nexcept Exception: traceback.print_exc(); exit(43)\nexit(42)",
)])]
#[case::has_a_constant(&[
    ("problem.yaml", "constants: {right: 4}"),
    (VALIDATOR, "exit(42 if open(0).read().strip() == str({{right}}) else 43)"),
])]
#[case::is_a_folder(&[
    ("output_validator/__init__.py", ""),
    ("output_validator/__main__.py", "from parts.right import RIGHT\nexit(42 if open(0).read() == RIGHT else 43)"),
    ("output_validator/parts/right.py", "RIGHT = '4\\n'"),
])]
#[case::has_relative_imports(&[
    ("output_validator/__init__.py", ""),
    ("output_validator/__main__.py", "from . import check\nexit(check.STATUS)"),
    ("output_validator/check.py", "from .right import RIGHT\nSTATUS = 42 if open(0).read() == RIGHT else 43"),
    ("output_validator/right.py", "RIGHT = '4\\n'"),
])]
fn an_output_validator_decides(#[case] files: Files) {
    expect_verdict(RIGHT, files, "AC");
    expect_verdict(WRONG, files, "WA");
}

#[test]
fn a_time_limit_follows_from_the_accepted_submissions() {
    // Any run takes less than a second, so the limit is rounded up to one `time_resolution`.
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 7}"),
        ("submissions/accepted/a.py", RIGHT),
    ];
    judged(RIGHT, &files, &[]).inspect(|judged| judged.expect(0, &["of 7 s"]));
}

#[rstest]
#[case::one_that_crashes("submissions/accepted/b.py", 2, "that limit is a guess")]
#[case::another_language("submissions/accepted/b.hs", 2, "that limit is a guess")]
#[case::all_run("submissions/wrong_answer/b.py", 1, "(TLE)")]
fn a_time_out_is_a_verdict_only_if_every_accepted_submission_ran(
    #[case] crashing: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}"),
        ("submissions/accepted/a.py", RIGHT),
        (crashing, "exit(1)"),
    ];
    judged(NEVER_ENDS, &files, &[]).inspect(|judged| judged.expect(status, &[said]));
}

#[test]
fn a_time_limit_of_the_users_is_no_guess() {
    judged(NEVER_ENDS, &[], &["--time-limit", "0.1"])
        .inspect(|judged| judged.expect(1, &["(TLE)"]));
}

#[test]
fn an_export_reads_back_with_the_limits_that_it_was_written_with() {
    let folder = tempfile::tempdir().unwrap();
    let judge = |words: &[&str]| run(grid_judge().args(words).current_dir(&folder));
    judge(&["export", "1577", "out", "--format", "kattis", "--cases", "0"]).expect(0, &[]);
    // The exported limits must fit the slowest language. Python gets 3 × 2 + 2 s and 2 × 16 + 32 MB,
    // and DOMjudge's JVM needs 256 MB more.
    judge(&["about", "--problem", "out/boj1577"]).expect(0, &["8 s", "320 MB"]);
}
