//! `verify` on the real fixtures, and on small sets that each hold one fault.

use std::fs;

use rstest::rstest;

use crate::support::{Checkout, Finished, run, xtask};

const ROOM: &str = "3\n0 0 0\n0 0 0\n0 0 0\n";
const GOOD: [(&str, &str); 2] =
    [("pipe-move/sample/1.in", ROOM), ("pipe-move/sample/1.out", "1\r\n")];

fn verify(problems: &[&str], files: &[(&str, &str)]) -> Finished {
    let testdata = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = testdata.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    run(xtask().arg("verify").args(problems).arg("--testdata").arg(testdata.path()))
}

#[test]
fn every_fixture_passes_from_any_directory() {
    run(xtask().arg("verify").current_dir("../crates/road-count/src"))
        .expect(0, &["horse-monkey", "all passed"]);
}

#[test]
fn two_files_make_a_fixture() {
    verify(&["17070"], &GOOD).expect(0, &["1/1", "1 case, 6 runs: all passed"]);
}

#[rstest]
#[case::wrong_answer(&[("pipe-move/a/b.in", ROOM), ("pipe-move/a/b.out", "7")], "expected  7\n  actual    1\n  repeat    cargo run -p pipe-move -- ")]
#[case::wrong_route(&[("pipe-move/a/b.in", ROOM), ("pipe-move/a/b.args", "--route"), ("pipe-move/a/b.out", "1\n1 2\n2 3\n3 4")], "from line 4: 3 3\n  repeat    cargo run -p pipe-move -- --route ")]
#[case::arguments_alone(&[("pipe-move/a/b.args", "--route")], "has no .in file")]
#[case::unclosed_quote(&[("pipe-move/sample/1.args", "\"--route")], "unclosed")]
#[case::arguments_for_all(&[("common/a.in", ""), ("common/a.err", ""), ("common/a.args", "--json")], "no .args")]
#[case::missing_answer(&[("pipe-move/a/b.in", ROOM)], "missing its answer file")]
#[case::missing_input(&[("pipe-move/a/b.out", "1")], "has no .in file")]
#[case::two_answers(&[("pipe-move/sample/1.err", "x")], "has both")]
#[case::misnamed_file(&[("pipe-move/a/b.txt", ROOM)], "is no .in")]
#[case::stray_directory(&[("pipe-mov/a.in", ROOM), ("pipe-mov/a.out", "1")], "belongs to no binary")]
#[case::not_refused(&[("common/a.in", ROOM), ("common/a.err", "x")], "a refusal")]
#[case::other_words(&[("pipe-move/a/b.in", ""), ("pipe-move/a/b.err", "\"empty input\"")], "holds \"empty input\"")]
#[case::illegal_for_the_judge(&[("pipe-move/judge/a.in", "2\n0 0\n0 0\n"), ("pipe-move/judge/a.out", "0")], "-- --strict")]
fn a_fault_is_a_failure(#[case] files: &[(&str, &str)], #[case] said: &str) {
    verify(&["pipe-move"], &[&GOOD, files].concat()).expect(1, &[said]);
}

#[test]
fn one_wrong_answer_is_one_block_that_names_every_method() {
    let finished = verify(&["pipe-move"], &[GOOD[0], ("pipe-move/sample/1.out", "7")]);
    let failed = "auto, dfs, dp, --strict, example pipe-move-dfs, example pipe-move-dp\n";
    finished.expect(1, &[failed, "6 runs: 1 failure"]);
    assert_eq!(finished.stdout.matches("expected").count(), 1);
}

#[test]
fn a_fixture_that_names_its_method_is_run_by_that_one_alone() {
    let files = [
        ("pipe-move/a/b.in", ROOM),
        ("pipe-move/a/b.args", "--method=dp\r\n--mod 1 --route\r\n"),
        ("pipe-move/a/b.out", "0\r\n1 2\r\n2 3\r\n3 3\r\n"),
    ];
    verify(&["pipe-move"], &files).expect(0, &["1 case, 1 run: all passed"]);
}

#[rstest]
fn only_a_stated_number_names_a_problem(#[values("10", "1", "000")] number: &str) {
    verify(&[number], &GOOD).expect(2, &["no problem is called"]);
}

/// A shell script stands in for the binary, so that the test compiles nothing.
#[cfg(unix)]
#[test]
fn any_crate_with_a_binary_and_fixtures_is_verified() {
    use std::os::unix::fs::PermissionsExt;

    let checkout = Checkout::new();
    checkout
        .write("crates/folder/Cargo.toml", "[package]\nname = \"echo\"\n[[bin]]\nname = \"say\"\n");
    checkout.write("crates/tool/Cargo.toml", "[package]\nname = \"tool\"\n");
    checkout.write("crates/tool/src/main.rs", "");
    checkout
        .write("bin/say", "#!/bin/sh\nread line || { echo nothing >&2; exit 7; }\necho $line\n");
    fs::set_permissions(checkout.path("bin/say"), fs::Permissions::from_mode(0o755)).unwrap();
    checkout.write("testdata/common/empty.in", "");
    checkout.write("testdata/common/empty.err", "\"the input is empty\"");
    checkout.write("testdata/echo/sample/1.in", "5\n");

    let verify = |answer| {
        checkout.write("testdata/echo/sample/1.out", answer);
        run(checkout.xtask().args(["verify", "--binaries"]).arg(checkout.path("bin")))
    };
    verify("5").expect(0, &["2 cases, 2 runs: all passed"]);
    verify("6").expect(1, &["cargo run -p echo -- < ", "1 failure"]);
}

#[rstest]
#[case("method = []", "method")]
#[case("problems = [\"2178\"]", "line 5")]
fn faulty_metadata_is_refused(#[case] line: &str, #[case] cause: &str) {
    let checkout = Checkout::new();
    let manifest = format!("[package]\nname = \"a\"\n\n[package.metadata.solver]\n{line}\n");
    checkout.write("crates/a/Cargo.toml", &manifest);
    checkout.write("crates/a/src/main.rs", "");
    run(checkout.xtask().arg("verify")).expect(2, &["Cargo.toml: line ", cause]);
}

#[test]
fn too_few_fixtures_are_a_failure() {
    verify(&[], &GOOD).expect(1, &["road-count has no fixtures"]);
    verify(&[], &[]).expect(1, &["there are no cases"]);
}

#[test]
fn a_run_past_the_time_limit_is_a_failure() {
    let room = format!("19\n{}", format!("{}\n", "0".repeat(19)).repeat(19));
    let files = [("pipe-move/a/b.in", room.as_str()), ("pipe-move/a/b.out", "0")];
    verify(&["17070", "--time-limit", "0.05"], &files).expect(1, &["the time limit"]);
}

#[test]
fn what_cannot_be_verified_is_exit_2() {
    verify(&["1234"], &GOOD).expect(2, &["pipe-move (17070, 17069)"]);
    run(xtask().args(["verify", "--testdata", "no-such-folder"])).expect(2, &["not a directory"]);
}
