//! `cmd.exe`, and finding programs on the path.

use std::os::windows::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use rstest::rstest;

use super::{AMPLE_TIME, on_one_input};
use crate::support::{BINARY, Saved, grid_judge, has, run};

#[rstest]
#[case::not_found("missing.exe 1", 2, "did not start")]
#[case::own_failure("echo '%OS%' is bad>&2 & exit 1", 1, "(RE)")]
fn a_missing_command_gets_no_verdict(#[case] line: &str, #[case] status: i32, #[case] said: &str) {
    let words = ["17070", "--cases", "0", "--shrink-time", "0.1", "--cmd", line];
    run(grid_judge().args(words)).expect(status, &[said]);
}

#[test]
fn the_repeat_line_gives_cmd_the_same_command() {
    if !has("python") {
        return;
    }
    let line = r#"python -c "print(len('a & b\\'))" 한글\"#;
    let words = ["17070", "--cases", "0", "--shrink-time", "0.1", "--time-limit", AMPLE_TIME];
    let first = run(grid_judge().args(words).args(["--cmd", line]));
    first.expect(1, &["Your output:  6"]);

    let repeat_of = |report: &str| {
        let line = report.lines().find_map(|line| line.strip_prefix("Repeat: "));
        line.unwrap_or_else(|| panic!("{report}")).split_once(" 17070 ").unwrap().1.to_owned()
    };
    let repeat = repeat_of(&first.stdout);
    let mut cmd = Command::new("cmd");
    cmd.raw_arg(format!(r#"/S /C ""{BINARY}" 17070 {repeat} --locale en""#));
    assert_eq!(repeat_of(&run(&mut cmd).stdout), repeat);
}

#[test]
fn a_stub_that_comes_first_on_the_path_is_skipped() {
    let Some(saved) = Saved::new("road.py", &[]) else { return };
    let stubs = tempfile::tempdir().unwrap();
    for name in ["py.bat", "python.bat", "python3.bat"] {
        fs::write(stubs.path().join(name), "@exit 9009\r\n").unwrap();
    }
    let path = env::var_os("PATH").unwrap();
    let folders = [stubs.path().to_owned()].into_iter().chain(env::split_paths(&path));

    let mut judge = on_one_input(&saved, &[]);
    run(judge.env("PATH", env::join_paths(folders).unwrap())).expect_exactly("AC", &[]);
    run(judge.env("PATH", stubs.path())).expect(2, &["winget install Python"]);
}
