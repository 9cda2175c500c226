//! The cause of a failure, by experiment, and the learner's second run.

use std::fs;
use std::path::Path;

use rstest::rstest;
use tempfile::TempDir;

use crate::support::{Finished, grid_judge, has_tool_for, kinds_of, run};

/// A solution, beside a problem `p` of these pairs.
pub fn folder(file: &str, text: &str, pairs: &[(&str, &str)]) -> Option<TempDir> {
    let folder = has_tool_for(file).then(|| tempfile::tempdir().unwrap())?;
    fs::write(folder.path().join(file), text).unwrap();
    fs::create_dir(folder.path().join("p")).unwrap();
    for (number, (input, answer)) in pairs.iter().enumerate() {
        fs::write(folder.path().join(format!("p/{number}.in")), input).unwrap();
        fs::write(folder.path().join(format!("p/{number}.out")), answer).unwrap();
    }
    Some(folder)
}

pub fn judge(folder: &TempDir, file: &str, flags: &[&str]) -> Finished {
    run(grid_judge().args([file, "--problem", "p", "--json"]).args(flags).current_dir(folder))
}

pub fn in_main(statements: &str) -> String {
    format!(
        "import java.util.*;\npublic class Main {{ public static void main(String[] args) {{\n{statements}\n}} }}\n"
    )
}

const MIDPOINTS: [(&str, &str); 2] = [("2 4", "3"), ("2000000000 2000000002", "2000000001")];
const JAVA_MIDPOINT: &str = "Scanner in = new Scanner(System.in);\nint[] ends = {in.nextInt(), in.nextInt()};\n\
                             int last = 1;\nint middle = (ends[0] + ends[last]) / 2;\nSystem.out.println(middle);";
const C_MIDPOINT: &str = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b);\nint middle = (a + b) / 2;\nprintf(\"%d\", middle); }";
const KOTLIN_MIDPOINT: &str = "fun main() {\nval ends = readln().split(\" \").map { it.toInt() }\nprintln((ends[0] + ends[1]) / 2)\n}";

#[rstest]
#[ignore = "slow"]
#[case("Main.java", &in_main(JAVA_MIDPOINT), Some(6))]
#[case("a.c", C_MIDPOINT, cfg!(unix).then_some(3))]
#[ignore = "slow"]
#[case("a.kt", KOTLIN_MIDPOINT, None)]
fn an_overflow_is_named_with_its_line(
    #[case] file: &str,
    #[case] text: &str,
    #[case] line: Option<u64>,
) {
    let Some(folder) = folder(file, text, &MIDPOINTS) else { return };
    assert_eq!(judge(&folder, file, &[]).finding("WA", "integer-overflow")["line"].as_u64(), line);
}

#[test]
fn an_overflow_is_not_named_if_the_wide_copy_is_wrong_too() {
    let Some(folder) = folder("a.c", &C_MIDPOINT.replace("/ 2", "/ 2 + (a > 9)"), &MIDPOINTS)
    else {
        return;
    };
    let report = judge(&folder, "a.c", &[]).json();
    assert!(
        report["verdict"] == "WA" && !kinds_of(&report).contains(&"integer-overflow"),
        "{report}"
    );
}

#[rstest]
#[case(
    "a.py",
    "items = list(range(300000))\nwhile True:\n    items.pop(0)\n    items.append(1)\n",
    3
)]
#[case("Main.java", &in_main("List<Integer> items = new ArrayList<>(Collections.nCopies(300000, 1));\nwhile (true) {\nitems.indexOf(2);\n}"), 5)]
#[cfg_attr(
    target_os = "linux",
    case(
        "a.cpp",
        "#include <algorithm>\nint items[300000], found;\nint main() { for (int i = 0; found >= 0; i++) {\nitems[i % 9] = i;\nfound = std::count(items, items + 300000, i);\n} }",
        5
    )
)]
#[ignore = "slow"]
fn a_time_out_names_the_slow_line(#[case] file: &str, #[case] text: &str, #[case] line: u64) {
    let Some(folder) = folder(file, text, &MIDPOINTS[..1]) else { return };
    assert_eq!(
        judge(&folder, file, &["--time-limit", "0.3"]).finding("TLE", "slow-line")["line"],
        line
    );
}

#[rstest]
#[case::uncalled(
    "a.py",
    "def solution(a, b):\n    return (a + b) // 2\n",
    "WA",
    "would-not-submit",
    "nothing calls"
)]
#[ignore = "slow"]
#[case::thread("Main.java", &in_main("System.out.println(1);\nnew Thread(() -> new ArrayList<>().get(0)).start();"), "WA", "crash", "Line 4")]
fn a_program_that_ends_well_is_told_why_it_is_wrong(
    #[case] file: &str,
    #[case] text: &str,
    #[case] verdict: &str,
    #[case] kind: &str,
    #[case] said: &str,
) {
    let Some(folder) = folder(file, text, &MIDPOINTS[..1]) else { return };
    let finding = judge(&folder, file, &[]).finding(verdict, kind);
    assert!(finding["message"].as_str().unwrap().contains(said), "{finding}");
}

#[rstest]
#[case::not_reset("", true)]
#[case::wrong_alone_too("total = n > 2;", false)]
#[ignore = "slow"]
fn state_is_left_over_only_if_each_test_case_is_right_alone(
    #[case] reset: &str,
    #[case] is_named: bool,
) {
    let problem = Path::new("tests/library/testcase/school/2024/totals");
    let text = fs::read_to_string(problem.join("correct.c")).unwrap().replace("total = 0;", reset);
    let Some(folder) = folder("a.c", &text, &[]) else { return };

    let mut command = grid_judge();
    command.args(["school/2024/totals", "--library", "tests/library", "--json", "--cases", "10"]);
    let report = run(command.arg(folder.path().join("a.c"))).json();
    assert_eq!(
        (&report["verdict"], kinds_of(&report).contains(&"leftover-state")),
        (&"WA".into(), is_named),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn the_last_failure_runs_first_after_an_edit_until_it_passes() {
    let Some(folder) = folder("a.c", C_MIDPOINT, &MIDPOINTS) else { return };
    let state = || {
        let report = judge(&folder, "a.c", &[]).json();
        (report["cases"].as_u64().unwrap(), report["evidence"]["passes_last_failure"].as_bool())
    };
    assert_eq!([state(), state()], [(2, None), (2, Some(false))]);
    fs::write(folder.path().join("a.c"), format!("{C_MIDPOINT} // Still wrong.")).unwrap();
    assert_eq!([state(), state()], [(1, Some(false)); 2]);
    fs::write(folder.path().join("a.c"), C_MIDPOINT.replace("(a + b) / 2", "a + (b - a) / 2"))
        .unwrap();
    assert_eq!([state(), state()], [(2, Some(true)), (2, None)]);
}

#[test]
fn added_cases_run_first_and_both_answers_are_shown() {
    let Some(folder) = folder("a.c", C_MIDPOINT, &MIDPOINTS[..1]) else { return };
    fs::copy(folder.path().join("a.c"), folder.path().join("p/correct.c")).unwrap();
    fs::write(folder.path().join("mine.in"), "10 20").unwrap();
    assert_eq!(judge(&folder, "a.c", &["--add-cases", "mine.in"]).json()["cases"], 2);

    fs::write(folder.path().join("mine.out"), "16").unwrap();
    let finished = judge(&folder, "a.c", &["--add-cases", "mine.in"]);
    finished.expect(1, &[r#""cases":1"#, "it is `16`", "reference gives `15`"]);
}

#[test]
#[ignore = "slow"]
fn a_report_on_a_huge_input_is_short_and_says_how_to_get_the_whole() {
    let huge = "1 ".repeat(1_000_000);
    let Some(folder) = folder("a.c", C_MIDPOINT, &[(&huge, &huge)]) else { return };
    for (flags, said) in [(&[][..], "Saved the input"), (&["--input", "p"], "--json gives")] {
        let finished =
            run(grid_judge().args(["a.c", "--problem", "p"]).args(flags).current_dir(&folder));
        finished.expect(1, &[said]);
        assert!(finished.stdout.len() < 2000, "{}", finished.stdout.len());
    }
}

#[test]
fn a_script_for_python_2_gets_no_verdict() {
    let Some(folder) = folder("a.py", "#!/usr/bin/env python2\nprint 3\n", &MIDPOINTS[..1]) else {
        return;
    };
    let finished = run(grid_judge().args(["a.py", "--problem", "p"]).current_dir(&folder));
    finished.expect(2, &["asks for Python 2"]);
}

/// Pairs of `a b` for 30 values of a, with this `answer`.
fn judged_on_pairs(text: &str, answer: fn(i64, i64) -> String) -> Option<Finished> {
    let pairs: Vec<_> = (1..=30).map(|a| (format!("{a} 7"), answer(a, 7))).collect();
    let pairs: Vec<_> = pairs.iter().map(|(input, answer)| (&**input, &**answer)).collect();
    let folder = folder("a.py", &format!("a, b = map(int, input().split())\n{text}\n"), &pairs)?;
    Some(judge(&folder, "a.py", &[]))
}

#[test]
#[ignore = "slow"]
fn a_small_edit_is_named_only_if_the_copy_is_right_on_all() {
    let at_most = |a: i64, b: i64| i64::from(a <= b).to_string();
    let Some(finished) = judged_on_pairs("print(1 if a < b else 0)", at_most) else { return };
    let finding = finished.finding("WA", "small-edit");
    assert!(
        finding["line"] == 2 && finding["message"].as_str().unwrap().contains("a <= b"),
        "{finding}"
    );

    let report = judged_on_pairs("print(1 if a < b else a // 30)", at_most).unwrap().json();
    assert!(!kinds_of(&report).contains(&"small-edit"), "{report}");
}

#[test]
fn a_negative_remainder_is_named() {
    let remainder = |a: i64, b: i64| (a - b).rem_euclid(10_007).to_string();
    let Some(finished) = judged_on_pairs("print(a - b)", remainder) else { return };
    finished.expect(1, &["right modulo 10,007"]);
}

#[test]
#[ignore = "slow"]
fn an_overflow_is_named_though_the_first_failure_is_past_64_bits_too() {
    let powers = |modulus: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); int power = 1;\nwhile (n--) power = power * 2{modulus};\nprintf(\"%d\", power % 1000); }}"
        )
    };
    // The last digits of 2 to the power of 3, and of 100.
    let Some(folder) = folder("a.c", &powers(""), &[("3", "8"), ("100", "376")]) else { return };
    fs::write(folder.path().join("p/correct.c"), powers(" % 1000")).unwrap();
    let validator =
        "#include <stdio.h>\nint main() { int n = 0; scanf(\"%d\", &n); return n < 1 || n > 100; }";
    fs::write(folder.path().join("p/validator.c"), validator).unwrap();
    judge(&folder, "a.c", &[]).finding("WA", "integer-overflow");
}
