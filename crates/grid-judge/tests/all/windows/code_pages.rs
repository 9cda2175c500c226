//! Hangul in paths and in output. CI runs these in code pages 949 and 1252.

use std::fs;

use rstest::rstest;

use super::on_one_input;
use crate::support::{Saved, run};

#[rstest]
fn a_hangul_user_name_stops_no_toolchain(
    #[values("pipe.c", "Pipe.java", "road.py", "road.js")] file: &str,
) {
    let Some(saved) = Saved::new(file, &[]) else { return };
    let temporary = saved.folder.path().join("홍길동");
    fs::create_dir(&temporary).unwrap();

    run(on_one_input(&saved, &[]).env("TMP", &temporary)).expect_exactly("AC", &[]);
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[test]
fn output_in_cp949_is_hangul_in_any_code_page() {
    let source = r"import sys; sys.stdout.buffer.write('정답\n'.encode('cp949'))";
    let Some(saved) = Saved::of_bytes("pipe.py", source.as_bytes()) else { return };

    let report = run(&mut on_one_input(&saved, &[])).json();
    assert_eq!(report["actual"], "정답", "{report}");
}
