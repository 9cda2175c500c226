//! Hangul in paths and in output. CI runs these in code pages 949 and 1252.

use std::fs;

use encoding_rs::EUC_KR;
use grid_judge::run::system::legacy_encoding;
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
fn output_in_cp949_is_hangul_only_where_that_is_the_code_page() {
    let source = r"import sys; sys.stdout.buffer.write('정답\n'.encode('cp949') + '한글'.encode())";
    let Some(saved) = Saved::of_bytes("pipe.py", source.as_bytes()) else { return };

    let report = run(&mut on_one_input(&saved, &[])).json();
    let printed = report["actual"].as_str().unwrap();
    assert!(printed.ends_with("\n한글"), "{report}");
    assert_eq!(printed.starts_with("정답"), legacy_encoding() == Some(EUC_KR), "{report}");
}
