//! `--trace`, and the findings that rest on a trace.

use std::fs;

use itertools::Itertools;
use regex_lite::Regex;
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;
use textwrap::core::display_width;

use crate::causes::{folder, in_main, judge};
use crate::support::{Finished, grid_judge, kinds_of, run, source};

const LARGEST: &str = "input()\nbest = 0\nfor word in input().split():\n    value = int(word)\n    \
                       if value > best:\n        best = value\nprint(best)\n";
const NEGATIVES: [(&str, &str); 1] = [("3\n-41 -17 -29", "-17")];
const SUM: [(&str, &str); 1] = [("2 4", "6")];

fn in_cpp(statements: &str) -> String {
    format!(
        "#include <cstdio>\nint main() {{ int a, b; scanf(\"%d %d\", &a, &b);\n{statements}\n}}\n"
    )
}

fn as_text(folder: &TempDir, file: &str, flags: &[&str]) -> Finished {
    run(grid_judge().args([file, "--problem", "p"]).args(flags).current_dir(folder))
}

fn line_of(report: &Value, number: usize) -> &Value {
    let lines = report["trace"].as_array().unwrap_or_else(|| panic!("no trace in {report}"));
    lines.iter().find(|line| line["line"] == number).unwrap_or_else(|| panic!("no line {number}"))
}

#[rstest]
fn each_line_did_what_its_comment_says(
    #[values("idioms.py", "Idioms.java", "idioms.cpp", "idioms.c")] file: &str,
) {
    let text = source(&format!("traced/{file}"), &[]);
    let Some(folder) = folder(file, &text, &[("3\n4 1 2", "?")]) else { return };
    let report = judge(&folder, file, &["--trace", "--input", "p"]).json();
    assert_eq!(report["trace_note"], Value::Null);
    assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), text);

    let comment = Regex::new(r"  (?://|#) (\d+)(.*)").unwrap();
    let claims =
        (1..).zip(text.lines()).filter_map(|(number, it)| Some((number, comment.captures(it)?)));
    let claims = claims.collect_vec();
    assert!(claims.len() >= 7);
    for (number, claim) in claims {
        let line = line_of(&report, number);
        assert_eq!(line["count"].to_string(), claim[1], "{line}");
        assert_eq!(line["values"].get("NULL"), None);
        for (name, values) in claim[2].split_whitespace().filter_map(|it| it.split_once('=')) {
            match name {
                "printed" => assert_eq!(line[name].as_str().map(str::trim), Some(values), "{line}"),
                _ => assert_eq!(
                    line["values"][name],
                    json!(values.split(',').collect_vec()),
                    "{line}"
                ),
            }
        }
    }
}

#[rstest]
#[case(&[], &["4 3× value = int(word) value = -41, -17, -29", "6 0× best = value never ran", "printed 0; the right answer is -17"])]
#[case(&["--locale", "ko"], &["6 0× best = value 실행된 적 없음", "출력 0; 정답은 -17"])]
#[case(&["--markdown"], &["<details>", "6 0× best = value never ran"])]
fn the_listing_shows_counts_values_and_output(#[case] flags: &[&str], #[case] phrases: &[&str]) {
    let Some(folder) = folder("a.py", LARGEST, &NEGATIVES) else { return };
    as_text(&folder, "a.py", &[flags, &["--trace"]].concat()).expect(1, phrases);
}

#[rstest]
fn the_listing_fits_in_80_columns(#[values("en", "ko")] locale: &str) {
    let text = source("traced/idioms.py", &[]) + &format!("# {}\n", "긴 주석 ".repeat(20));
    let Some(folder) = folder("a.py", &text, &[("3\n4 1 2", "?")]) else { return };
    let report = as_text(&folder, "a.py", &["--trace", "--locale", locale]).stdout;
    let listing = report.split("\n\n").find(|paragraph| paragraph.contains("100000×")).unwrap();
    assert!(listing.lines().all(|line| display_width(line) <= 80), "{listing}");
    assert!(listing.lines().count() < text.lines().count() * 3 / 2, "{listing}");
    assert!(listing.contains("n = 0, ") && listing.contains(", 99999"), "{listing}");
}

#[test]
fn with_no_cause_the_next_step_is_the_trace() {
    let Some(folder) = folder("a.py", LARGEST, &NEGATIVES) else { return };
    as_text(&folder, "a.py", &[]).expect(1, &["Next: add --trace"]);
    assert_eq!(judge(&folder, "a.py", &[]).json().get("trace"), None);
}

#[rstest]
#[case::another_language("a.js", "console.log(1)", "works only on source files in Python")]
#[case::another_output("a.py", "import os\nprint(os.urandom(9))", "did not give the same result")]
fn what_cannot_be_traced_says_so(#[case] file: &str, #[case] text: &str, #[case] reason: &str) {
    let Some(folder) = folder(file, text, &SUM) else { return };
    let report = judge(&folder, file, &["--trace", "--input", "p"]).json();
    assert!(report["trace"].is_null() && report["trace_note"].as_str().unwrap().contains(reason));
}

#[rstest]
#[case("a.py", "a, b = map(int, input().split())\nprint('here')\nprint(a + b)\n", 2)]
#[case::after_the_answer("a.cpp", &in_cpp("printf(\"%d\\n\", a + b);\nputs(\"here\");"), 4)]
#[case::through_a_buffer("Main.java", &in_main("StringBuilder text = new StringBuilder();\ntext.append(\"here\\n\");\ntext.append(6);\nSystem.out.println(text);"), 4)]
#[case::from_the_same_line("a.py", "for it in ['here', 6]:\n    print(it)\n", 2)]
fn extra_output_has_its_line(#[case] file: &str, #[case] text: &str, #[case] line: u64) {
    let Some(folder) = folder(file, text, &SUM) else { return };
    let finding = judge(&folder, file, &[]).finding("WA", "extra-output");
    assert!(
        finding["line"] == line && finding["message"].as_str().unwrap().contains("`here`"),
        "{finding}"
    );
}

#[rstest]
#[case("a.py", "a, b = map(int, input().split())\nrows = [[0] * a] * 3\nprint(rows[a][b - 1])\n", &["b - 1 = 3", "the length of rows[a] = 2"])]
#[case("Main.java", &in_main("int[] row = new int[3];\nfor (int i = 0; ; i++)\nrow[i] = 1;"), &["i = 3", "the length of row = 3"])]
#[cfg_attr(target_arch = "x86_64", case("a.cpp", &in_cpp("int gap = b - 2 * a;\nprintf(\"%d\", a / gap);"), &["a = 2, gap = 0"]))]
#[cfg_attr(target_os = "linux", case::huge_array("a.cpp", "int table[100001][100001];\nint main() { table[1][1] = 1; }", &["Line 1", "`table` alone takes 38,147 MB"]))]
fn a_crash_has_its_values(#[case] file: &str, #[case] text: &str, #[case] phrases: &[&str]) {
    let Some(folder) = folder(file, text, &SUM) else { return };
    let finding = judge(&folder, file, &[]).finding("RE", "crash");
    assert!(
        phrases.iter().all(|it| finding["message"].as_str().unwrap().contains(it)),
        "{finding}"
    );
}

#[rstest]
#[case(
    "a.py",
    "for _ in range(3):\n    pass\nwhile True:\n    for _ in range(3):\n        pass\n",
    "TLE",
    3
)]
#[case("a.cpp", &in_cpp("while (a < b)\nputs(\"again\");"), "OLE", 3)]
#[case("Main.java", &in_main("Deque<int[]> queue = new ArrayDeque<>();\nwhile (queue.size() >= 0) {\nqueue.add(new int[9]);\n}"), "MLE", 4)]
#[ignore = "slow"]
fn an_endless_loop_is_named_and_traced_so_far(
    #[case] file: &str,
    #[case] text: &str,
    #[case] verdict: &str,
    #[case] line: usize,
) {
    let Some(folder) = folder(file, text, &SUM) else { return };
    let finished = judge(&folder, file, &["--trace", "--time-limit", "1", "--memory-limit", "64"]);
    assert_eq!(finished.finding(verdict, "slow-line")["line"], line);
    let report = finished.json();
    assert!(line_of(&report, line)["count"].as_u64() > Some(1000));
    assert!(report["trace_note"].as_str().unwrap().contains("so far"));
}

#[test]
#[ignore = "slow"]
fn one_long_operation_of_python_is_named() {
    let text = "a, b = map(int, input().split())\nprint(sum(range(10**12)))\n";
    let Some(folder) = folder("a.py", text, &SUM) else { return };
    let finished = judge(&folder, "a.py", &["--trace", "--time-limit", "0.3"]);
    assert_eq!(finished.finding("TLE", "slow-line")["line"], 2);
    assert_eq!(line_of(&finished.json(), 1)["values"]["b"], json!(["4"]));
}

#[rstest]
#[case::assignment("if (a = b) printf(\"%d\", a + b);", "WA", true)]
#[case::wrong_format("printf(\"%f\", a + b);", "WA", true)]
#[case::only_style("if (a && b || b) printf(\"%d\", a);", "WA", false)]
#[case::only_on_a_failure("if (a = 2) printf(\"%d\", a + b);", "AC", false)]
fn a_warning_that_means_a_bug_is_shown(
    #[case] code: &str,
    #[case] verdict: &str,
    #[case] is_shown: bool,
) {
    let Some(folder) = folder("a.cpp", &in_cpp(code), &SUM) else { return };
    let finished = judge(&folder, "a.cpp", &[]);
    assert_eq!(finished.json()["verdict"], verdict);
    assert_eq!(kinds_of(&finished.json()).contains(&"compiler-warning"), is_shown);
    assert!(!is_shown || finished.finding(verdict, "compiler-warning")["line"] == 3);
}
