//! Right and wrong programs in each language, through the whole command. A wrong one is a right
//! one from `solutions/` with an edit.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};
use xtask::problems;

use crate::support::{Finished, has, run, xtask};

type Edits<'a> = &'a [(&'a str, &'a str)];

const JAVA_MENDED: Edits = &[
    ("boolean[][] seen = new boolean[h][w]", "boolean[][][] seen = new boolean[h][w][k + 1]"),
    ("seen[0][0]", "seen[0][0][0]"),
    ("seen[r][c]", "seen[r][c][used]"),
];

fn problem_and_tool(file: &str) -> (&'static str, &'static str) {
    match file {
        "monkey.cpp" => ("1600", "g++"),
        "Wrong.java" => ("1600", "javac"),
        "pipe.c" => ("17070", "gcc"),
        "pipe.rs" => ("17070", "rustc"),
        "road.py" => ("1577", "python3"),
        _ => ("1577", "node"),
    }
}

fn source(file: &str, edits: Edits) -> String {
    edits.iter().fold(
        fs::read_to_string(format!("tests/solutions/{file}")).unwrap(),
        |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        },
    )
}

/// `None` if the toolchain is missing. It also checks that nothing is left beside the source.
fn judge_bytes(file: &str, saved_as: &str, bytes: &[u8], flags: &[&str]) -> Option<Finished> {
    let (problem, tool) = problem_and_tool(file);
    let folder =
        has(tool).then(|| tempfile::Builder::new().prefix("내 풀이 ").tempdir().unwrap())?;
    fs::write(folder.path().join(saved_as), bytes).unwrap();
    let mut command = xtask();
    command
        .args(["judge", problem])
        .arg(folder.path().join(saved_as))
        .current_dir(&folder)
        .env("LC_ALL", "C");
    let finished = run(command.args(["--cases", "20", "--shrink-time", "120"]).args(flags));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    Some(finished)
}

fn judge(file: &str, edits: Edits, flags: &[&str]) -> Option<Finished> {
    judge_bytes(file, file, source(file, edits).as_bytes(), flags)
}

#[rstest]
#[case("monkey.cpp", &[])]
#[case("pipe.c", &[("int main(void) {", "int main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif")])]
#[case("pipe.rs", &[])]
#[case("road.py", &[])]
#[case("road.js", &[("const closed", "(function deep(n) { return n && 1 + deep(n - 1); })(40000);\nconst closed")])]
fn a_right_program_is_accepted(#[case] file: &str, #[case] edits: Edits) {
    let Some(finished) = judge(file, edits, &[]) else { return };
    finished.expect(0, &["Accepted", "cases", " MB of "]);
    assert_eq!(finished.stderr, "");
}

#[test]
fn pypy_gets_its_own_allowance() {
    has("pypy3")
        .then(|| judge("road.py", &[], &["--lang", "pypy"]))
        .flatten()
        .inspect(|it| it.expect(0, &["of 8 s", "of 160 MB"]));
}

#[test]
fn java_is_taken_with_a_package_a_hangul_name_and_cp949_comments() {
    let edits = [
        JAVA_MENDED,
        &[
            ("import java.util.*;", "package 백준.골드; // 주석\nimport java.util.*;"),
            ("class Wrong", "class 말_1600"),
        ],
    ];
    let saved = encoding_rs::EUC_KR.encode(&source("Wrong.java", &edits.concat())).0.into_owned();
    judge_bytes("Wrong.java", "풀이 1.JAVA", &saved, &[])
        .inspect(|it| it.expect(0, &["of 5 s", "of 528 MB"]));
}

#[test]
fn a_utf16_source_that_reads_a_file_is_given_one_with_a_warning() {
    let text = format!(
        "\u{feff}# coding: cp949\nimport sys\nsys.stdin = open('../입력/예제.txt')\n{}",
        source("road.py", &[])
    );
    let saved: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    judge_bytes("road.py", "a.Py", &saved, &[])
        .inspect(|it| it.expect(0, &["a real judge would not"]));
}

#[rstest]
#[case("Wrong.java", &[], "WA", Some("one-visited-flag"))]
#[case("monkey.cpp", &[("seen[y][x][jumps]", "seen[y][x][jumps > 0]")], "WA", Some("has-jumped-flag"))]
#[case("monkey.cpp", &[("&w, &h", "&h, &w")], "WA", Some("w-and-h-swapped"))]
#[case("monkey.cpp", &[("used < k", "used <= k"), ("[31]", "[32]")], "WA", Some("k-off-by-one"))]
#[case("monkey.cpp", &[("c == w - 1)", "c == w - 1 && used == k)")], "WA", Some("exactly-k-jumps"))]
#[case("monkey.cpp", &[("-2, -2, -1, 1, 2}", "-2, -2, 1, 1, 2}")], "WA", Some("jump-table-slip"))]
#[case("monkey.cpp", &[("wall[y][x] ||", "wall[y][x] || y < r || x < c ||")], "WA", Some("only-right-and-down"))]
#[case("monkey.cpp", &[("c == w - 1)", "c == w - 1 && moves)")], "WA", Some("start-is-goal"))]
#[case("monkey.cpp", &[("\", moves)", "\", moves < 200 ? moves : -1)")], "WA", Some("small-infinity"))]
#[case("monkey.cpp", &[("used < k", "used < k && used < 29")], "WA", Some("thirty-layers"))]
#[case("pipe.c", &[("wall[r - 1][c] || ", "")], "WA", Some("diagonal-checks-too-few-cells"))]
#[case("pipe.c", &[("if (way != 2) ", "")], "WA", Some("right-angle-turn"))]
#[case("pipe.c", &[("c > n || wall[r][c])", "c > n || (wall[r][c] && r + c < 2 * n))")], "WA", Some("wall-on-goal"))]
#[case("pipe.rs", &[("ways[n][n].iter()", "ways[n][n][1..].iter()")], "WA", Some("some-directions-at-goal"))]
#[case("road.py", &[("    closed.add((c, d, a, b))\n", "")], "WA", Some("ends-taken-as-ordered"))]
#[case("road.py", &[("101", "100")], "RE", Some("array-of-100"))]
#[case("road.js", &[("BigInt", "Number")], "WA", Some("floating-point-count"))]
#[case::no_known_mistake("pipe.c", &[("return total;", "return total % 10007;")], "WA", None)]
#[case::gives_up_on_all("monkey.cpp", &[("\", moves)", "\", -1)")], "WA", None)]
#[case::two_bugs_at_once("pipe.c", &[("wall[r - 1][c] || ", ""), ("if (way != 2) ", "")], "WA", None)]
fn a_wrong_program_gets_a_legal_counterexample_and_its_mistake(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] verdict: &str,
    #[case] mistake: Option<&str>,
) {
    let Some(finished) = judge(file, edits, &["--json", "--seed", "3"]) else { return };
    finished.expect(1, &[]);
    let report: Value = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!(
        [&report["verdict"], &report["mistake"], &report["seed"]],
        [&json!(verdict), &json!(mistake), &json!(3)],
        "{report}"
    );
    let problem = problems::find(problem_and_tool(file).0).unwrap();
    assert_eq!(json!(problem.answer(report["input"].as_str().unwrap())), report["expected"]);
    assert_ne!(report["expected"], report["actual"]);
}

#[rstest]
#[case::compile_error("monkey.cpp", &[("puts(", "putz(")], &["(CE)", "putz"])]
#[case::java_compile_error("Wrong.java", &[("int k =", "정수 k =")], &["(CE)", "정수"])]
#[case::python_syntax("road.py", &[("print(", "print((")], &["(CE)", "SyntaxError"])]
#[case::debug_output("pipe.c", &[("printf(\"", "printf(\"count = ")], &["(WA)", "The right answer is in your output"])]
#[case::crash("pipe.c", &[("    return 0;\n}", "    return wall[n << 20][0];\n}")], &["(RE)", "SIGSEGV", "line 21", "return wall[n << 20][0];"])]
#[case::smallest_with_its_picture("monkey.cpp", &[("c == w - 1)", "c == w - 1 && moves)")], &["input:\n0\n1 1\n0\n", "  0\n0 S\n", "Repeat: cargo xtask judge 1600 '"])]
#[case::only_repeats("road.py", &[("closed.add((a, b, c, d))\n    closed.add((c, d, a, b))", "closed ^= {(a, b, c, d), (c, d, a, b)}")], &["input:\n1 1\n2\n", "may not have tried it"])]
#[case::only_time("road.py", &[("print(", "while n == 100:\n    pass\nprint(")], &["(TLE)", "only time ran out", "PyPy"])]
#[case::memory_past_the_runtimes("road.js", &[("const closed", "globalThis.all = Buffer.alloc(50e6, 1);\nconst closed")], &["(MLE)", "of 32 MB"])]
fn a_failure_is_explained(#[case] file: &str, #[case] edits: Edits, #[case] said: &[&str]) {
    judge(file, edits, &["--time-limit", "1"]).inspect(|it| it.expect(1, said));
}

#[test]
fn a_saved_case_is_a_fixture_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(format!("pipe-move-counterexample-{name}"));
    fs::write(path("1.out"), "mine").unwrap();
    run(xtask().args(["judge", "17070", "--cmd", "echo 99", "--save"]).arg(folder.path()))
        .expect(1, &["-2.in"]);
    let files = ["1.out", "2.in", "2.out"].map(|name| fs::read_to_string(path(name)).unwrap());
    assert_eq!(files, ["mine", "3\n0 0 0\n0 0 0\n0 0 0\n", "1\n"]);
}

#[test]
fn a_large_input_is_saved_and_shrinking_admits_that_time_ran_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cpp");
    fs::write(&path, source("monkey.cpp", &[("\", moves)", "\", moves % 9999)")])).unwrap();
    if has("g++") {
        let finished = run(xtask()
            .args(["judge", "1600", "--shrink-time", "0.001", "--cases", "0"])
            .arg(path));
        finished.expect(
            1,
            &["time for shrinking ran out", "too large to print", "counterexamples/horse-monkey-"],
        );
    }
}

#[rstest]
#[case(&["tests/solutions/monkey.cpp"], "apt install g++")]
#[case(&["tests/solutions/Wrong.java"], "default-jdk")]
#[case(&["no-such-file.py"], "cannot read")]
#[case(&["Cargo.toml"], "--lang")]
#[case(&["--cmd", "./no-such-program"], "did not start")]
#[case(&["--cmd", "true", "--time-limit", "nan"], "expected a number")]
fn what_cannot_be_judged_gets_no_verdict(#[case] arguments: &[&str], #[case] said: &str) {
    let finished =
        run(xtask().args(["judge", "1600"]).args(arguments).env("PATH", "/no-such-folder"));
    finished.expect(2, &[said]);
    assert_eq!(finished.stdout, "");
}
