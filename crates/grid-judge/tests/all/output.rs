//! All that a program prints reaches the judge, up to the output limit.

use std::fs;

use rstest::rstest;

use crate::support::{grid_judge, has, run};

/// Far more than a pipe holds.
const LINES: usize = 200_000;
const EXITS_AT_ONCE: &str = "console.log('1 3\\n'.repeat(200000)); process.exit();";
#[cfg(unix)]
const WRITES_TO_THE_DEVICE: &str = "for (const half of [1, 2]) require('fs').writeFileSync('/dev/stdout', '1 3\\n'.repeat(100000));";
const EXITS_AT_ONCE_AS_A_MODULE: &str =
    "import { stdout, exit } from 'process'; stdout.write('1 3\\n'.repeat(200000)); exit();";
const NEVER_STOPS: &str = "for (;;) console.log('1 3\\n'.repeat(1000));";

#[rstest]
#[case::a_file(EXITS_AT_ONCE, &["a.js"], 0, "(AC)")]
#[case::a_command(EXITS_AT_ONCE, &["--cmd", "node a.js"], 0, "(AC)")]
#[cfg_attr(unix, case::the_device(WRITES_TO_THE_DEVICE, &["a.js"], 0, "(AC)"))]
#[cfg_attr(unix, case::an_unknown_command(EXITS_AT_ONCE, &["--cmd", "sh -c 'node a.js'"], 0, "(AC)"))]
#[case::a_module(EXITS_AT_ONCE_AS_A_MODULE, &["a.js"], 0, "(AC)")]
#[case::too_much(NEVER_STOPS, &["a.js"], 1, "(OLE)")]
fn a_long_output_of_node_is_whole(
    #[case] script: &str,
    #[case] target: &[&str],
    #[case] status: i32,
    #[case] said: &str,
) {
    let Some(folder) = has("node").then(|| tempfile::tempdir().unwrap()) else { return };
    fs::write(folder.path().join("a.js"), script).unwrap();
    fs::write(folder.path().join("1.in"), "1\n").unwrap();
    fs::write(folder.path().join("1.out"), "1 3\n".repeat(LINES)).unwrap();
    run(grid_judge().args(target).args(["--problem", "."]).current_dir(&folder))
        .expect(status, &[said]);
}

#[test]
fn a_long_answer_of_a_reference_in_node_is_whole() {
    let Some(folder) = has("node").then(|| tempfile::tempdir().unwrap()) else { return };
    fs::write(folder.path().join("correct.js"), EXITS_AT_ONCE).unwrap();
    fs::write(folder.path().join("a.js"), EXITS_AT_ONCE.replace("process.exit();", "")).unwrap();
    fs::write(folder.path().join("1.in"), "1\n").unwrap();
    run(grid_judge().args(["a.js", "--problem", "."]).current_dir(&folder)).expect(0, &["(AC)"]);
}
