use std::fs;

use rstest::rstest;

use crate::support::{Finished, run, xtask};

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
#[case::an_example_too(&[("pipe-move/judge/b.in", ROOM), ("pipe-move/judge/b.out", "7")], "cargo run -p pipe-move --example pipe-move-dp < ")]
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
    verify(&["1234"], &GOOD).expect(2, &["pipe-move (17070)"]);
    run(xtask().args(["verify", "--testdata", "no-such-folder"])).expect(2, &["not a directory"]);
}
