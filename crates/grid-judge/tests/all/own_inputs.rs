//! `--input`.

use std::fs;

use crate::support::{Saved, grid_judge, run};

#[test]
fn a_pasted_input_is_handed_over_in_the_judges_layout_with_all_that_is_printed() {
    let echo = "import sys\ntext = sys.stdin.read()\nprint(repr(text))\nfor i in range(9000): print(i, file=sys.stderr)\n";
    let Some(saved) = Saved::of_bytes("road.py", echo.as_bytes()) else { return };
    fs::write(saved.folder.path().join("a.txt"), "예제 입력\r\n2, 1\r\n1\r\n1 0 0 0 // reversed")
        .unwrap();
    let finished = saved.judge(&["--input", "a.txt"]);
    finished.expect(
        1,
        &["'2 1\\n1\\n1 0 0 0\\n'", "Right answer: 1\n", "  4500\n", "right on 0 of your 1 input"],
    );
}

#[test]
fn every_file_of_a_folder_runs_and_so_does_stdin() {
    let Some(saved) = Saved::new("road.py", &[("range(101)", "range(3)")]) else { return };
    for (name, text) in [("10.in", "1 1 0"), ("2.in", "5 5 0"), ("2.out", "")] {
        fs::write(saved.folder.path().join(name), text).unwrap();
    }
    let report = saved.judge(&["--input", ".", "--json"]).json();
    assert_eq!(
        [&report["runs"][0]["verdict"], &report["runs"][1]["verdict"], &report["verdict"]],
        ["RE", "AC", "RE"]
    );

    let stdin = fs::File::open(saved.folder.path().join("10.in")).unwrap();
    run(saved.command(&["--input", "-"]).stdin(stdin)).expect(0, &["Right answer: 2"]);
}

#[test]
fn an_input_that_the_judge_could_not_give_is_refused() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, "101 1 0").unwrap();
    let words = ["1577", "--cmd", "echo 1", "--input", "-"];
    let finished = run(grid_judge().args(words).stdin(input.reopen().unwrap()));

    let said = "grid-judge: stdin is not an input that the judge could give: N is 101, but must be from 1 to 100\n";
    assert_eq!((finished.status, &*finished.stdout, &*finished.stderr), (Some(2), "", said));
}
