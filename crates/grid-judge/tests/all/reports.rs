//! Whole reports on real programs. What each kind of finding says is tested on closures.

use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::support::{Edits, Saved, grid_judge, judge, run};

#[test]
fn a_right_program_is_accepted_with_what_the_sanitizers_saw() {
    let Some(saved) = Saved::new("road.c", &[]) else { return };
    let finished = saved.judge(&["--json"]);
    // MinGW has no sanitizers.
    finished.expect_exactly("AC", if cfg!(unix) { &["caveat"] } else { &[] });
    assert_eq!(finished.stderr, "");
}

#[test]
#[ignore = "slow"]
fn json_has_the_minimal_input_and_the_mistake() {
    let Some(saved) = Saved::new("road.c", &[("[b + d] = 1", "[b + d] ^= 1")]) else { return };
    let finished = saved.judge(&["--json", "--seed", "3"]);
    assert_eq!((finished.status, &*finished.stderr), (Some(1), ""));

    let report = finished.json();
    let values =
        ["problem", "verdict", "seed", "expected", "actual", "mistake"].map(|key| &report[key]);
    assert_eq!(json!(values), json!([1577, "WA", 3, "1", "2", "repeated-road"]), "{report}");
    assert!(report["input"].as_str().unwrap().starts_with("1 1\n2\n"), "{report}");
}

const ALIASED: (&str, &str) = ("[[0] * 101 for _ in range(101)]", "[[0] * 101] * 101");

#[rstest]
#[case::alone(&[ALIASED], Some(7))]
#[case::after_a_harmless_one(&[ALIASED, ("closed = set()", "closed = ([set()] * 2)[0]")], Some(7))]
#[case::harmless(&[("closed = set()", "closed = ([set()] * 2)[0]"), ("[0][0] = 1", "[0][0] = 2")], None)]
#[ignore = "slow"]
fn aliased_rows_are_blamed_only_where_they_do_harm(
    #[case] edits: Edits,
    #[case] line: Option<u64>,
) {
    let Some(report) = judge("road.py", edits, &["--json"]).map(|it| it.json()) else { return };
    let findings = report["findings"].as_array().unwrap();
    let blamed: Vec<_> = findings.iter().filter_map(|it| it["line"].as_u64()).collect();
    assert_eq!(blamed, Vec::from_iter(line), "{report}");
    assert_eq!(report["mistake"], json!(line.map(|_| "aliased-rows")));
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn an_array_that_is_never_initialised_is_found() {
    let edits = [
        ("long long ways[101][101];\n", ""),
        ("int n, m, k;", "int n, m, k; long long ways[101][101];"),
    ];
    let Some(finished) = Saved::new("road.c", &edits).map(|it| run(&mut it.on_sample())) else {
        return;
    };
    assert!(finished.stdout.contains("never initialised"), "{finished:?}");
}

const QUOTED_PATH: &str = if cfg!(windows) { " 1600 \"" } else { " 1600 '" };

#[rstest]
#[case::compile_error("road.py", &[("print(", "print((")], "Compile error (CE)", &["SyntaxError", "road.py\", line 15"])]
#[ignore = "slow"]
#[case::stderr("pipe.c", &[("return 1;", "return fputs(\"arrived\\n\", stderr), 2;")], "Wrong answer (WA) after ", &["  arrived\n", "exactly 2 times"])]
#[ignore = "slow"]
#[case::minimal("monkey_left.c", &[("printf(\"%d\\n\", ", "printf(\"%d\\n\", 1 + ")], "Wrong answer (WA) after ", &["Minimal failing input:\n0\n1 1\n0\n", "add --trace", QUOTED_PATH])]
#[ignore = "slow"]
#[case::memory_past_the_runtimes("road.js", &[("const closed", "globalThis.all = Buffer.alloc(50e6, 1);\nconst closed")], "Memory limit exceeded (MLE) after ", &["of 32 MB"])]
#[ignore = "slow"]
#[case::memory_refused("Pipe.java", &[("new long[n + 1]", "new long[1 << 30]")], "Memory limit exceeded (MLE) after ", &["Then it asked for", "an array"])]
fn a_report_explains_and_ends_with_the_verdict(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] verdict: &str,
    #[case] said: &[&str],
) {
    let Some(finished) = judge(file, edits, &["--time-limit", "0.5"]) else { return };
    finished.expect(1, said);
    let last_line = finished.stdout.lines().last().unwrap();
    assert!(last_line.starts_with(verdict), "{}", finished.stdout);
    assert!(
        !finished.stdout.contains("solution.") && !finished.stdout.contains("/job"),
        "{}",
        finished.stdout
    );
}

#[test]
fn a_saved_case_is_a_fixture_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(format!("pipe-move-counterexample-{name}"));
    fs::write(path("1.out"), "mine").unwrap();
    run(grid_judge().args(["17070", "--cmd", "echo 99", "--save"]).arg(folder.path()))
        .expect(1, &["-2.in"]);
    let files = ["1.out", "2.in", "2.out"].map(|name| fs::read_to_string(path(name)).unwrap());
    assert_eq!(files, ["mine", "3\n0 0 0\n0 0 0\n0 0 0\n", "1\n"]);
}

#[test]
#[ignore = "slow"]
fn a_search_that_runs_out_says_how_much_it_tried() {
    let edits = [("%lld", "no")];
    judge("road.c", &edits, &["--find-fix", "--fix-time", "0.01", "--shrink-time", "0.01"])
        .inspect(|finished| finished.expect(1, &["0 of ", "--fix-time gives more"]));
}

#[test]
fn a_command_cannot_be_edited() {
    run(grid_judge().args(["1577", "--cmd", "echo 1", "--find-fix"]))
        .expect(1, &["edits only short source files"]);
}
