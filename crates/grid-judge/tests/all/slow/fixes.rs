//! `--find-fix`.

use rstest::rstest;
use serde_json::json;

use crate::support::{Edits, judge, source};

/// The time is far more than any search needs, so that load cannot end one.
const FLAGS: &[&str] = &["--json", "--find-fix", "--fix-time", "1000"];

#[rstest]
#[case::cpp("monkey.cpp", &[("[31]", "[30]")], &[6])]
#[case::c("road.c", &[("x <= n; x++) {", "x < n; x++) {")], &[17])]
#[case::java("Pipe.java", &[("] || wall", "] && wall")], &[22])]
#[case::python("road.py", &[("range(m + 1)", "range(m)")], &[10])]
#[case::javascript("road.js", &[("y <= m", "y < m")], &[10])]
#[case::written_twice("monkey.py", &[("0 <= nx", "0 < nx")], &[17, 23])]
#[ignore = "slow"]
fn one_slip_is_repaired(#[case] file: &str, #[case] edits: Edits, #[case] lines: &[usize]) {
    let Some(finished) = judge(file, edits, FLAGS) else { return };
    finished.expect(1, &[]);
    let (wrong, right) = (source(file, edits), source(file, &[]));
    let line = |text: &str, number: usize| text.lines().nth(number - 1).unwrap().to_owned();
    let expected = lines
        .iter()
        .map(|&it| json!({ "line": it, "before": line(&wrong, it), "after": line(&right, it) }));
    let expected: serde_json::Value = expected.collect();
    assert_eq!(finished.json()["fix"], expected);
}

#[test]
#[ignore = "slow"]
fn a_fix_is_offered_though_a_repeated_road_still_fails() {
    let edits = [("x <= n; x++) {", "x < n; x++) {"), ("[b + d] = 1", "[b + d] ^= 1")];
    let Some(report) = judge("road.c", &edits, FLAGS).map(|it| it.json()) else { return };
    assert_eq!(report["fix"][0]["line"], 17, "{report}");
    assert!(report["fix_caveat"].as_str().unwrap().contains("a repeated road"));
}
