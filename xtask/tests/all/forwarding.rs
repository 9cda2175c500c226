//! `judge`, `gen` and `export` are grid-judge's, and are tested there. These tests check only that
//! under xtask they call themselves `cargo xtask`, and read the fixtures from `testdata`.

use std::fs;

use crate::support::{run, xtask};

#[test]
fn a_report_names_the_command_that_was_typed() {
    run(xtask().args(["judge", "pipe-move", "--cmd", "echo 7"]))
        .expect(1, &["Repeat: cargo xtask judge 17070 --cmd "]);
    run(xtask().args(["gen", "1577", "--shape", "maze"]))
        .expect(2, &["cargo xtask gen 1577 --list"]);
}

#[test]
fn a_new_fixture_counts_at_once() {
    let checkout = tempfile::tempdir().unwrap();
    let group = checkout.path().join("testdata/road-count/judge");
    fs::create_dir_all(&group).unwrap();
    fs::write(group.join("mine.in"), "1 2\n0\n").unwrap();
    let mut judge = xtask();
    judge.args(["judge", "1577", "--cases", "0", "--cmd", "echo 3"]);
    judge.env("CARGO_MANIFEST_DIR", checkout.path().join("xtask"));

    run(&mut judge).expect(2, &["mine.in", "no .out file"]);
    fs::write(group.join("mine.out"), "3\n").unwrap();
    run(&mut judge).expect(0, &["Accepted (AC): 1 case,"]);
}
