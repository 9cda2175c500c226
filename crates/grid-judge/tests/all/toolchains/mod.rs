//! Building what Baekjoon would have built, and saying where we were more lenient. A test builds a
//! program and runs one sample.

mod c_family;
mod faulty;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use grid_judge::language::Leniency;
use grid_judge::language::solution::Fill;
use rstest::rstest;

use crate::support::{Edits, Saved, Tried, build_and_run, has, run, source};

fn tried(file: &str, edits: Edits, fill: Option<Fill>) -> Option<Result<Tried, String>> {
    build_and_run(file, source(file, edits).as_bytes(), fill)
}

#[track_caller]
fn expect_right(tried: Option<Result<Tried, String>>, leniencies: &[Leniency]) {
    if let Some(tried) = tried.map(Result::unwrap) {
        assert!(tried.is_right, "{:?}", tried.run);
        assert_eq!(tried.leniencies, leniencies);
    }
}

#[rstest]
#[case::rust("pipe.rs", &[], &[])]
#[case::pasted_python("road.py", &[("    a, b", "\u{a0}\u{a0}\u{a0}\u{a0}a, b")], &[Leniency::OddSpace { line: 4 }])]
#[case::rust_2018("pipe.rs", &[("let n =", "let 1...99 = numbers[0] else { return }; let n =")], &[Leniency::Dialect("Rust 2018")])]
#[case::rust_2024("pipe.rs", &[("if r > 1", "if let 2.. = r && c > 0")], &[Leniency::Dialect("Rust 2024")])]
#[ignore = "slow"]
#[case::class_name("Pipe.java", &[("class Main", "public class 파이프")], &[Leniency::ClassName("파이프".into())])]
#[case::es_module("road.js", &[("const [n", "import fs from \"fs\";\nconst [n"), ("require(\"fs\")", "fs")], &[Leniency::EsModule])]
fn a_program_is_built_and_any_leniency_admitted(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] leniencies: &[Leniency],
) {
    expect_right(tried(file, edits, None), leniencies);
}

#[rstest]
#[case::java("Monkey.java", &[("r < h && c >= 0", "r <= h && c >= 0")], 29, "ArrayIndexOutOfBounds")]
#[case::python("road.py", &[("range(101)", "range(n)")], 12, "IndexError")]
#[case::javascript("road.js", &[("length: n + 1", "length: n")], 11, "TypeError")]
#[ignore = "slow"]
#[case::rust("pipe.rs", &[("; n + 1]; n + 1]", "; n + 1]; n]")], 10, "index out of bounds")]
fn a_crash_has_the_users_line(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] line: usize,
    #[case] cause: &str,
) {
    expect_fault(tried(file, edits, None), line, cause);
}

#[track_caller]
fn expect_fault(tried: Option<Result<Tried, String>>, line: usize, cause: &str) {
    if let Some(Tried { run, .. }) = tried.map(Result::unwrap) {
        assert_eq!(run.faults[0].line.as_ref().unwrap().number, line, "{run:?}");
        assert!(
            run.faults[0].cause.contains(cause) && !run.stderr.contains("solution."),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_compile_error_has_the_users_names() {
    let Some(failed) = tried("Wrong.java", &[("int k =", "정수 k =")], None) else {
        return;
    };
    assert!(failed.is_err_and(|said| said.contains("정수") && said.contains("Wrong.java:10")));
}

#[test]
fn java_is_taken_with_a_package_a_hangul_name_and_cp949_comments() {
    let edits = [
        ("import java.io", "package 백준.골드; // 주석\nimport java.io"),
        ("class Main", "class 말_1600"),
    ];
    let bytes = encoding_rs::EUC_KR.encode(&source("Monkey.java", &edits)).0.into_owned();
    let leniencies = [Leniency::Package, Leniency::ClassName("말_1600".into())];
    expect_right(build_and_run("풀이 1.JAVA", &bytes, None), &leniencies);
}

#[test]
fn a_utf16_source_that_reads_a_file_is_given_one() {
    let text = format!(
        "\u{feff}# coding: cp949\nimport sys\nsys.stdin = open('../입력/예제.txt')\n{}",
        source("road.py", &[])
    );
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    expect_right(build_and_run("road.Py", &bytes, None), &[]);
}

#[test]
fn another_encoding_is_named_only_if_the_build_fails() {
    let with = |line: &[u8]| {
        build_and_run("road.py", &[line, source("road.py", &[]).as_bytes()].concat(), None)
    };
    expect_right(with(b"# caf\xe9\n"), &[]);
    let Some(failed) = with(b"a = \x93b\x94 \xe9\n") else { return };
    assert!(failed.is_err_and(|said| said.contains("neither UTF-8 nor CP949")));
}

#[test]
#[ignore = "slow"]
fn a_leniency_is_a_warning_and_pypy_has_its_own_allowance() {
    let Some(saved) =
        Saved::new("road.py", &[("    a, b", "\u{a0}   a, b")]).filter(|_| has("pypy3"))
    else {
        return;
    };
    saved
        .judge(&["--lang", "pypy", "--cases", "0"])
        .expect(0, &["of 8 s", "of 160 MB", "Warning:", "line 4"]);
}

fn write_script(path: &Path, line: &str) {
    fs::write(path, format!("#!/bin/sh\n{line}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_version_manager_is_asked_from_the_users_directory() {
    let Some(saved) = Saved::new("road.py", &[]) else { return };
    let shims = tempfile::tempdir().unwrap();
    let path = std::env::var("PATH").unwrap();
    for name in ["python3", "python"] {
        let line = format!("test -f road.py && PATH='{path}' exec python3 \"$@\"");
        write_script(&shims.path().join(name), &line);
    }
    run(saved.on_sample().env("PATH", shims.path())).expect_exactly("AC", &[]);
}
