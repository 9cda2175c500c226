//! Building what Baekjoon would have built, and saying where we were more lenient.

mod c_family;
mod faulty_compilers;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rstest::rstest;

use crate::support::{Edits, Saved, has, is_there, judge, run, source};

const FLAGS: &[&str] = &["--json", "--cases", "0"];

#[rstest]
#[case::go("road.go", &[])]
#[case::kotlin("road.kt", &[])]
fn what_baekjoon_built_is_built_with_no_remark(#[case] file: &str, #[case] edits: Edits) {
    judge(file, edits, FLAGS).inspect(|it| it.expect_exactly("AC", &[]));
}

#[rstest]
#[case::pasted_python("road.py", &[("    a, b", "\u{a0}\u{a0}\u{a0}\u{a0}a, b")], "line 4")]
#[case::rust_2018("pipe.rs", &[("let n =", "let 1...99 = numbers[0] else { return }; let n =")], "Rust 2018")]
#[case::rust_2024("pipe.rs", &[("if r > 1", "if let 2.. = r && c > 0")], "Rust 2024")]
#[case::package("Pipe.java", &[("import java.io", "package a.b; import java.io")], "`package`")]
#[case::class_name("Pipe.java", &[("class Main", "public class 파이프")], "not 파이프")]
#[case::es_module("road.js", &[("const [n", "import fs from \"fs\";\nconst [n"), ("require(\"fs\")", "fs")], "ES module")]
fn a_leniency_is_admitted(#[case] file: &str, #[case] edits: Edits, #[case] said: &str) {
    expect_leniency(file, edits, said);
}

fn expect_leniency(file: &str, edits: Edits, said: &str) {
    let Some(finished) = judge(file, edits, FLAGS) else { return };
    finished.expect_exactly("AC", &["would-not-submit"]);
    finished.expect(0, &[said]);
}

fn write_script(path: &Path, line: &str) {
    fs::write(path, format!("#!/bin/sh\n{line}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn java_is_taken_with_a_package_a_hangul_name_and_cp949_comments() {
    let edits = [
        ("import java.io", "package 백준.골드; // 주석\nimport java.io"),
        ("class Main", "class 말_1600"),
    ];
    let bytes = encoding_rs::EUC_KR.encode(&source("Monkey.java", &edits)).0.into_owned();
    let Some(saved) = Saved::of_bytes("풀이 1.JAVA", &bytes) else { return };
    saved.judge(&["--cases", "0"]).expect(0, &["of 5 s", "of 528 MB"]);
}

#[test]
fn a_main_with_no_class_runs_on_a_new_jdk() {
    let jdk = std::env::var_os("GRID_JUDGE_JDK_25");
    let edits = [
        ("class Main {\n    public static void main(String[] args)", "void main()"),
        ("    }\n}\n", "}\n"),
    ];
    let Some(saved) =
        Saved::new("Pipe.java", &edits).filter(|_| is_there(jdk.is_some(), "GRID_JUDGE_JDK_25"))
    else {
        return;
    };
    run(saved.command(FLAGS).env("PATH", jdk.unwrap())).expect_exactly("AC", &["would-not-submit"]);
}

#[test]
fn a_utf16_source_that_reads_a_file_is_given_one() {
    let text = format!(
        "\u{feff}# coding: cp949\nimport sys\nsys.stdin = open('../입력/예제.txt')\n{}",
        source("road.py", &[])
    );
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Saved::of_bytes("road.Py", &bytes)
        .inspect(|it| it.judge(FLAGS).expect_exactly("AC", &["reads-file"]));
}

#[test]
fn another_encoding_is_named_only_if_the_build_fails() {
    let with = |line: &[u8]| {
        Saved::of_bytes("road.py", &[line, source("road.py", &[]).as_bytes()].concat())
    };
    with(b"# caf\xe9\n").inspect(|it| it.judge(FLAGS).expect_exactly("AC", &[]));
    with(b"a = \x93b\x94 \xe9\n")
        .inspect(|it| it.judge(&[]).expect(1, &["(CE)", "neither UTF-8 nor CP949"]));
}

#[test]
fn pypy_gets_its_own_allowance() {
    let finished =
        has("pypy3").then(|| judge("road.py", &[], &["--lang", "pypy", "--cases", "0"])).flatten();
    finished.inspect(|it| it.expect(0, &["of 8 s", "of 160 MB"]));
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
    run(saved.command(FLAGS).env("PATH", shims.path())).expect_exactly("AC", &[]);
}
