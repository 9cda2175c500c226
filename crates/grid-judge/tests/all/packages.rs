//! Problems that are given as data, and their faults.

use std::fs;
use std::process::Command;

use rstest::rstest;
use serde_json::json;
use tempfile::TempDir;

use crate::support::{Finished, grid_judge, has, run};

/// A program in C around these statements, which have an input's number in `n` and a seed in `seed`.
fn program(statements: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {{\n\
         int n = 0, seed = count > 1 ? atoi(words[1]) : 0; scanf(\"%d\", &n);\n{statements}\nreturn 0; }}\n"
    )
}

const DOUBLE: &str = r#"printf("%d\n", 2 * n);"#;
const UP_TO_30: &str = r#"printf("%d\n", 1 + seed % 30);"#;
const WRONG_FROM_7: &str = r#"printf("%d\n", 2 * n + (n >= 7));"#;
/// It takes any output with the answer's remainder modulo 100.
const MODULO_100: &str = r#"int a, b; fscanf(fopen(words[2], "r"), "%d", &a); fscanf(fopen(words[3], "r"), "%d", &b); return (a - b) % 100 != 0;"#;

/// The problem "double a number" in `p`, with these files added or replaced, and `a.c` to judge.
fn folder(solution: &str, files: &[(&str, &str)]) -> Option<TempDir> {
    let folder = has("gcc").then(|| tempfile::tempdir().unwrap())?;
    let usual = [("correct.c", DOUBLE), ("generator.c", UP_TO_30), ("../a.c", solution)];
    for (name, text) in usual.iter().chain(files) {
        let path = folder.path().join("p").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match *text {
            "" => fs::remove_file(path).unwrap(),
            _ if name.ends_with(".c") => fs::write(path, program(text)).unwrap(),
            _ => fs::write(path, text).unwrap(),
        }
    }
    Some(folder)
}

fn judge(folder: &TempDir, words: &[&str]) -> Command {
    let mut command = grid_judge();
    command.args(words).current_dir(folder);
    command
}

fn judged(solution: &str, files: &[(&str, &str)], flags: &[&str]) -> Option<Finished> {
    Some(run(
        judge(&folder(solution, files)?, &["a.c", "--problem", "p", "--cases", "12"]).args(flags)
    ))
}

#[rstest]
#[case::reference_does_not_build(&[("correct.c", "oops")], &["correct.c does not build", "oops"])]
#[case::reference_crashes(&[("correct.c", "return 9;")], &["correct.c ended with exit status 9"])]
#[ignore = "slow"]
#[case::reference_hangs(&[("correct.c", "for (;;);"), ("metadata.yaml", "timeLimitMs: 100")], &["correct.c did not finish"])]
#[case::checker_fails(&[("checker.c", "return 3;")], &["checker.c ended with exit status 3"])]
#[case::broken_yaml(&[("metadata.yaml", "title: a\nb: c: d")], &["metadata.yaml, line 2"])]
#[ignore = "slow"]
#[case::validator_cannot_start(&[("validator.py", "import no_such_module")], &["no_such_module"])]
fn a_fault_in_the_problem_is_no_verdict(#[case] files: &[(&str, &str)], #[case] said: &[&str]) {
    let Some(finished) = judged(DOUBLE, files, &[]) else { return };
    finished.expect(2, said);
    assert_eq!(finished.stdout, "");
}

#[rstest]
#[cfg_attr(unix, ignore = "slow", case::reference_overflows(r#"printf("%d\n", n);"#, &[("correct.c", r#"printf("%d\n", (int)((volatile int){n * 100000000} / 100000000));"#)], 0, "under the sanitizers"))]
#[case::checker_accepts(r#"printf("%d", 2 * n + 100);"#, &[("checker.c", MODULO_100)], 0, "(AC)")]
#[ignore = "slow"]
#[case::checker_rejects(WRONG_FROM_7, &[("checker.c", MODULO_100)], 1, "One right answer:")]
#[case::large_input(DOUBLE, &[("singlegen.c", r#"printf("%5000d\n", 1);"#)], 0, "the largest of 5001 bytes")]
#[case::output_only("puts(\"0\");", &[("generator.c", ""), ("metadata.yaml", "outputOnly: true")], 0, "1 case")]
fn a_verdict_says_what_it_rests_on(
    #[case] solution: &str,
    #[case] files: &[(&str, &str)],
    #[case] status: i32,
    #[case] said: &str,
) {
    judged(solution, files, &[]).inspect(|it| it.expect(status, &[said]));
}

#[rstest]
#[case(["1.in", "1.out"])]
#[case(["test/sample-1.IN", "test/sample-1.OUT"])]
#[case(["data/secret/big/1.in", "data/secret/big/1.ans"])]
fn pairs_alone_are_a_problem_even_from_windows(#[case] names: [&str; 2]) {
    let files = [
        ("correct.c", ""),
        ("generator.c", ""),
        (names[0], "\u{feff}7\r\n"),
        (names[1], "\u{feff}14\r\n\r\n"),
    ];
    let Some(report) = judged(WRONG_FROM_7, &files, &["--json"]).map(|it| it.json()) else {
        return;
    };
    let values = ["problem", "input", "expected", "actual", "origin"].map(|key| &report[key]);
    assert_eq!(json!(values), json!(["p", "7\n", "14", "15", "fixed"]));
}

#[test]
#[ignore = "slow"]
fn two_programs_are_a_problem_and_the_smallest_failure_is_shown_and_fixed() {
    let Some(folder) = folder(r#"printf("%d\n", n < 7 ? 2 * n : 3 * n);"#, &[]) else { return };
    let words =
        ["a.c", "--reference", "p/correct.c", "--generator", "p/generator.c", "--cases", "30"];
    let report =
        run(judge(&folder, &words).args(["--json", "--find-fix", "--fix-time", "1000"])).json();

    assert!(["7\n", "8\n", "9\n"].contains(&report["input"].as_str().unwrap()), "{report}");
    assert!(report["origin"] == "generated" && report["fix"].is_array(), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_python_generators_draws_are_shrunk_with_no_validator() {
    let generator =
        "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(7 * random.randint(1, 10**6))\n";
    let solution = r#"printf("%d\n", 2 * n + (n > 700));"#;
    let files = [("generator.c", ""), ("generator.py", generator)];
    let Some(finished) = judged(solution, &files, &["--json", "--shrink-time", "1000"]) else {
        return;
    };
    assert_eq!(finished.json()["input"], "707\n");
}

#[test]
#[ignore = "slow"]
fn a_long_output_is_shown_around_its_first_difference_and_may_pass_a_megabyte() {
    let counting =
        |slip: &str| format!(r#"for (int i = 1; i <= 300000; i++) printf("%d\n", i{slip});"#);
    let files = [("correct.c", &*counting("")), ("generator.c", ""), ("1.in", "1")];
    let Some(finished) = judged(&counting(" + (i == 250000)"), &files, &[]) else { return };
    finished.expect(
        1,
        &["249999 250000 250001", "249999 250001 250001", "on line 250000 of your output"],
    );
    assert!(finished.stdout.len() < 1000);
}

/// Three right programs that are no copies of one another, and `a.c`, with no reference.
fn study_group(solution: &str) -> Option<TempDir> {
    let files = [
        ("correct.c", ""),
        (
            "../b.c",
            r#"long long sum = n; sum += n; char text[30]; sprintf(text, "%lld", sum); puts(text);"#,
        ),
        (
            "../c.c",
            r#"long long total = 0; for (int i = 0; i < 2; i++) total = total + n; printf("%lld", total);"#,
        ),
        (
            "../d.c",
            r#"double twice = n; twice *= 2.0; if (twice > 0) fprintf(stdout, "%.0f", twice); else puts("0");"#,
        ),
        ("1.in", "2000000000"),
    ];
    folder(solution, &files)
}

const STUDY_GROUP: [&str; 8] = ["a.c", "b.c", "c.c", "d.c", "--problem", "p", "--cases", "12"];

#[test]
#[ignore = "slow"]
fn a_majority_is_accepted_and_the_minority_gets_no_verdict() {
    let Some(folder) = study_group(r#"printf("%lld", 2LL * n + (n >= 7));"#) else { return };
    let finished = run(&mut judge(&folder, &STUDY_GROUP));
    finished
        .expect(2, &["a.c p error", "b.c p AC", "by majority, 3 of 4", "3 of 4 files accepted"]);
    finished.expect(2, &["a.c: there is no verdict", "Other solutions print:"]);

    let markdown = run(judge(&folder, &STUDY_GROUP).arg("--markdown")).stdout;
    assert!(!markdown.contains("\\n"), "{markdown}");
}

#[test]
#[ignore = "slow"]
fn an_overflow_is_evidence_of_its_own() {
    let Some(folder) = study_group(DOUBLE) else { return };
    run(&mut judge(&folder, &STUDY_GROUP))
        .expect(1, &["a.c p WA", "overflow", "3 of 4 files accepted"]);
}

#[test]
fn own_input_that_breaks_the_reference_still_shows_the_output() {
    let files = [("correct.c", "return 9;"), ("../mine.txt", "21")];
    let Some(folder) = folder(DOUBLE, &files) else { return };
    let finished = run(&mut judge(&folder, &["a.c", "--problem", "p", "--input", "mine.txt"]));
    finished.expect(2, &["correct.c ended with exit status 9", "Your program prints:\n42"]);
}

#[rstest]
#[case::checker(("checker.c", MODULO_100), r#"printf("%d", 2 * n + 100);"#)]
#[case::tolerance(("metadata.yaml", "tolerance: 0.01"), r#"printf("%d.001", 2 * n);"#)]
fn an_export_compares_as_its_problem_does_or_is_refused(
    #[case] file: (&str, &str),
    #[case] solution: &str,
) {
    let Some(folder) = folder(solution, &[file]) else { return };
    let export = |format: &str| {
        run(&mut judge(
            &folder,
            &["export", "--problem", "p", format, "--format", format, "--cases", "3"],
        ))
    };
    export("pairs").expect(0, &["Wrote 3 cases"]);
    run(&mut judge(&folder, &["a.c", "--problem", "pairs"])).expect(0, &["(AC)"]);
    for format in ["qingdao", "dmoj"] {
        export(format).expect(2, &["checker or its tolerance"]);
        assert!(!folder.path().join(format).exists());
    }
}

#[test]
fn own_inputs_are_checked_and_answered() {
    let files = [
        ("validator.c", r#"fputs("too large", stderr); return n < 1 || n > 30;"#),
        ("../ok.txt", "21\r\n"),
        ("../no.txt", "31"),
    ];
    let Some(folder) = folder(DOUBLE, &files) else { return };
    let with = |input: &str| run(&mut judge(&folder, &["a.c", "--problem", "p", "--input", input]));
    with("ok.txt").expect(0, &["Right answer: 42"]);
    with("no.txt").expect(2, &["no.txt", "too large"]);
}

#[cfg(unix)]
#[test]
fn programs_are_built_once_and_write_nothing_into_the_problem() {
    let writes = format!(r#"fopen("left-behind", "w"); {UP_TO_30}"#);
    let Some(folder) = folder(DOUBLE, &[("generator.c", &writes)]) else { return };
    let compiler = folder.path().join("cc");
    let write_compiler = |line: &str| {
        let script = format!("#!/bin/sh\ntest $1 = --version && exec echo 1.0\n{line}\n");
        fs::write(&compiler, script).unwrap()
    };
    write_compiler("exec gcc \"$@\"");
    fs::set_permissions(&compiler, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();

    let mut export = judge(&folder, &["export", "--problem", "p", "--cases", "3"]);
    export.env("CC", &compiler).env("XDG_CACHE_HOME", folder.path().join("cache"));
    run(export.arg("pairs")).expect(0, &["Wrote 3 cases"]);
    fs::remove_dir_all(folder.path().join("pairs")).unwrap();
    write_compiler("exit 1");
    run(&mut export).expect(0, &["Wrote 3 cases"]);

    let number = |name: &str| {
        fs::read_to_string(folder.path().join(name)).unwrap().trim().parse::<i32>().unwrap()
    };
    assert_eq!(number("pairs/3.out"), 2 * number("pairs/3.in"));
    assert_eq!(fs::read_dir(folder.path().join("p")).unwrap().count(), 2);
}

#[rstest]
#[case(&["about"], 0, &["1600", "The library has 5 problems"])]
#[case(&["about", "90001"], 0, &["구간의 합", "https://example.com/90001", "Time: 1 s. Memory: 128 MB.", "Sample output 1\n3\n5"])]
#[case(&["about", "바쁜정점", "--locale", "ko"], 0, &["90002 가장 바쁜 정점", "추가 시간"])]
#[case(&["about", "school/2024/walls"], 0, &["Every language has these limits"])]
#[case(&["about", "말이 되고픈 원숭이"], 0, &["0 ≤ K ≤ 30"])]
#[case(&["about", "../library/testcase/boj/90001"], 2, &["has no problem"])]
#[case(&["gen", "90001", "--list"], 0, &["generator"])]
#[case(&["export", "90001", "target/nowhere", "--format", "kattis", "--cases", "0"], 2, &["only a built-in problem"])]
fn a_library_names_its_problems(
    #[case] words: &[&str],
    #[case] status: i32,
    #[case] said: &[&str],
) {
    run(grid_judge().args(words).env("GRID_JUDGE_LIBRARY", "tests/library")).expect(status, said);
}

#[rstest]
#[case::right_on_small_inputs_only(r#"printf("%d\n", n < 5 ? n : 6);"#)]
#[case::debug_output(r#"printf("read %d\n%d\n", n, n < 5 ? n : 5);"#)]
#[ignore = "slow"]
fn derived_inputs_show_an_agreement_with_a_lone_reference(#[case] solution: &str) {
    const VALIDATOR: &str = r#"#include "testlib.h"
        int main(int count, char **words) {
            registerValidation(count, words);
            inf.readInt(1, 100, "N"); inf.readEoln(); inf.readEof();
        }"#;
    // Every input of the generator has the answer 5.
    let files = [
        ("../testcase/boj/1/correct.c", r#"printf("%d\n", n < 5 ? n : 5);"#),
        ("../testcase/boj/1/generator.c", r#"printf("%d\n", 50 + seed % 30);"#),
        ("../testcase/boj/1/validator.cpp", VALIDATOR),
        (
            "../third_party/testlib/testlib.h",
            include_str!("../library/third_party/testlib/testlib.h"),
        ),
    ];
    let Some(folder) = folder(solution, &files).filter(|_| has("g++")) else { return };

    run(&mut judge(&folder, &["1", "a.c", "--library", "."])).expect(1, &["(WA)"]);
    run(&mut judge(&folder, &["1", "a.c", "--library", ".", "--no-grow"]))
        .expect(2, &["agree on none"]);
}

#[rstest]
#[case::reference("correct.cpp", "correct.c")]
#[case::generator("generator.cpp", "generator.c")]
#[case::validator("validator.cpp", "")]
#[case::checker("checker.cpp", "")]
fn a_problem_that_needs_boost_is_not_at_fault(#[case] program: &str, #[case] replaces: &str) {
    // No release of Boost has this header, so the test holds where Boost is installed too.
    let mut files = vec![(program, "#include <boost/absent.hpp>\nint main() {}\n")];
    files.extend((!replaces.is_empty()).then_some((replaces, "")));
    let Some(folder) = folder(DOUBLE, &files).filter(|_| has("g++")) else { return };

    let finished = run(&mut judge(&folder, &["a.c", "--problem", "p"]));
    finished.expect(2, &[program, "needs the C++ library Boost"]);
    assert!(!finished.stderr.contains("at fault"), "{finished:?}");
}

#[test]
fn with_no_library_an_unknown_number_says_how_to_give_one() {
    let Some(folder) = folder(DOUBLE, &[("../BOJ_2206.c", DOUBLE)]) else { return };
    run(judge(&folder, &["BOJ_2206.c"]).env("GRID_JUDGE_LIBRARY", ""))
        .expect(2, &["`2206` is not a built-in problem", "--library DIR"]);
}

#[test]
#[ignore = "slow"]
fn inputs_are_derived_with_no_cache_too() {
    if !has("g++") {
        return;
    }
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut command = grid_judge();
    command.args(["school/2024/totals", "tests/library/testcase/school/2024/totals/correct.c"]);
    command.args(["--library", "tests/library", "--json", "--cases", "10"]);
    let report = run(command.env("XDG_CACHE_HOME", not_a_folder.path())).json();
    assert!(
        report["verdict"] == "AC" && report["evidence"]["derived"].as_u64() > Some(0),
        "{report}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_compiler_fails_a_folder_run_and_skips_nothing() {
    let files = [
        ("../library/testcase/boj/1000/correct.cpp", "int main() {}"),
        ("../library/testcase/boj/1000/1.in", "1"),
    ];
    let Some(folder) = folder(DOUBLE, &files) else { return };
    fs::create_dir(folder.path().join("study")).unwrap();
    fs::rename(folder.path().join("a.c"), folder.path().join("study/1000.c")).unwrap();

    // The PATH has what C needs, and no compiler for C++.
    let tools = tempfile::tempdir().unwrap();
    let path = std::env::var_os("PATH").unwrap();
    for tool in ["gcc", "as", "ld"] {
        let real = std::env::split_paths(&path)
            .map(|folder| folder.join(tool))
            .find(|file| file.is_file());
        std::os::unix::fs::symlink(real.unwrap(), tools.path().join(tool)).unwrap();
    }

    let mut command = judge(&folder, &["study", "--library", "library"]);
    let finished = run(command.env("PATH", tools.path()).env_remove("CXX"));
    finished.expect(2, &["1000.c 1000 error", "correct.cpp", "To install it"]);
    assert!(!finished.stderr.contains("Skipped"), "{finished:?}");
}

#[rstest]
#[case::recursion("def deep(n): return n and deep(n - 1)\ndeep(n * n)", 1, "RecursionError")]
#[case::assertion("assert n < 100", 0, "Dropped 1 input")]
fn a_validator_that_crashes_has_not_refused(
    #[case] check: &str,
    #[case] status: i32,
    #[case] said: &str,
) {
    if !has(crate::support::PYTHON) {
        return;
    }
    let validator = format!("n = int(input())\n{check}\n");
    let files = [
        ("correct.c", ""),
        ("generator.c", ""),
        ("validator.py", &validator),
        ("1.in", "1\n"),
        ("1.out", "2\n"),
        ("2.in", "2\n"),
        ("2.out", "4\n"),
        ("3.in", "30000\n"),
        ("3.out", "60000\n"),
    ];
    judged(WRONG_FROM_7, &files, &[]).inspect(|finished| finished.expect(status, &[said]));
}

/// A sixteenth has four places, so at two places some inputs are exact ties, and others are not.
#[rstest]
#[case::a_half_rounds_up("n / 16.0 + 1e-9", "AC")]
#[case::truncates("n * 100 / 16 / 100.0", "WA")]
fn only_an_exact_tie_may_be_rounded_either_way(#[case] value: &str, #[case] verdict: &str) {
    let printing = |value: &str| format!(r#"printf("%.2f", {value});"#);
    let files =
        [("correct.c", &*printing("n / 16.0")), ("generator.c", ""), ("1.in", "2"), ("2.in", "3")];
    judged(&printing(value), &files, &["--json"])
        .map(|finished| finished.finding(verdict, "near-miss"));
}

#[test]
fn the_last_failure_of_another_problem_is_not_run() {
    let Some(folder) = folder(WRONG_FROM_7, &[]) else { return };
    let words =
        ["a.c", "--reference", "p/correct.c", "--generator", "p/generator.c", "--cases", "3"];
    run(&mut judge(&folder, &words)).expect(1, &["(WA)"]);

    // The next problem has only inputs below 7, where this solution is right.
    fs::write(folder.path().join("p/generator.c"), program(r#"printf("%d", seed % 7);"#)).unwrap();
    run(&mut judge(&folder, &words)).expect(0, &["(AC)"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn the_repeat_line_of_a_verdict_that_rests_on_a_vote_works() {
    let Some(folder) = study_group(DOUBLE) else { return };
    let first = run(judge(&folder, &STUDY_GROUP).arg("--markdown"));
    let line = first.stdout.lines().find_map(|line| line.strip_prefix("Repeat: ")).unwrap();
    let words: Vec<&str> = line.split(' ').skip(1).collect();
    run(&mut judge(&folder, &words)).expect(1, &["a.c p WA"]);
}
