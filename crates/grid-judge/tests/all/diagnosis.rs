//! Wrong programs get a legal counterexample, and a true reason.

use std::fs;

use grid_judge::problems;
use rstest::rstest;
use serde_json::json;

use crate::support::{Edits, Saved, grid_judge, judge, problem_of, run};

fn right_answer(file: &str, input: &serde_json::Value) -> String {
    let problem = problems::find(problem_of(file)).unwrap();
    (problem.read)(input.as_str().unwrap().as_bytes()).unwrap().solve().to_string()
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
#[case("monkey.cpp", &[("[31]", "[30]")], "WA", Some("thirty-layers"))]
#[case("pipe.c", &[("wall[r - 1][c] || ", "")], "WA", Some("diagonal-checks-too-few-cells"))]
#[case("pipe.c", &[("if (way != 2) ", "")], "WA", Some("right-angle-turn"))]
#[case("pipe.c", &[("c > n || wall[r][c])", "c > n || (wall[r][c] && r + c < 2 * n))")], "WA", Some("wall-on-goal"))]
#[case("pipe.rs", &[("ways[n][n].iter()", "ways[n][n][1..].iter()")], "WA", Some("some-directions-at-goal"))]
#[case("road.py", &[("    closed.add((c, d, a, b))\n", "")], "WA", Some("ends-taken-as-ordered"))]
#[case("road.py", &[("101", "100")], "RE", Some("array-of-100"))]
#[case("road.js", &[("BigInt", "Number")], "WA", Some("floating-point-count"))]
#[case::no_known_mistake("pipe.c", &[("return total;", "return total % 10007;")], "WA", None)]
#[case::one_jump_is_free("monkey.cpp", &[("(d >= 4)", "(d >= 4 && d != 8)")], "WA", None)]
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
    let report = finished.json();
    assert_eq!(
        [&report["verdict"], &report["mistake"], &report["seed"]],
        [&json!(verdict), &json!(mistake), &json!(3)],
        "{report}"
    );
    assert_eq!(report["expected"], right_answer(file, &report["input"]));
    assert_ne!(report["expected"], report["actual"]);
}

#[test]
fn the_32_bit_mistake_passes_17070_and_is_named_in_17069() {
    let Some(saved) = Saved::new("pipe.rs", &[("u64", "u32")]) else { return };
    let judged_as = |problem: &str| {
        run(grid_judge().args([problem, "--json", "--cases", "30"]).arg(&saved.path)).json()
    };
    assert_eq!(judged_as("pipe-move")["verdict"], "AC");
    assert_eq!(judged_as("17069")["mistake"], "32-bit-count");
}

/// In C and C++ only the sanitizers know the line, and MinGW has none.
#[rstest]
#[cfg_attr(unix, case::c("pipe.c", &[("    return 0;\n}", "    return wall[n << 20][0];\n}")], 21, "SIGSEGV"))]
#[cfg_attr(unix, case::cpp("monkey.cpp", &[("    queue.push({0, 0, 0, 0});", "    queue.push({std::array<int, 1>{}.at(w), 0, 0, 0});")], 15, "out_of_range"))]
#[case::java("Monkey.java", &[("r < h && c >= 0", "r <= h && c >= 0")], 29, "ArrayIndexOutOfBounds")]
#[case::python("road.py", &[("range(101)", "range(n)")], 12, "IndexError")]
#[case::javascript("road.js", &[("length: n + 1", "length: n")], 11, "TypeError")]
#[case::rust("pipe.rs", &[("; n + 1]; n + 1]", "; n + 1]; n]")], 10, "index out of bounds")]
fn a_crash_starts_with_the_users_line(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] line: usize,
    #[case] cause: &str,
) {
    let Some(finished) = judge(file, edits, &["--json", "--shrink-time", "0.1"]) else { return };
    let crash = finished.finding("RE", "crash");
    let message = crash["message"].as_str().unwrap();
    assert!(
        crash["line"] == line
            && message.starts_with(&format!("Line {line}:"))
            && message.contains(cause),
        "{crash}"
    );
}

#[test]
fn a_nearby_input_has_the_programs_answer() {
    let Some(finished) = judge("road.c", &[("i < k", "i < k - 1")], &["--json"]) else { return };
    let nearby = finished.finding("WA", "nearby-input");
    assert!(nearby["message"].as_str().unwrap().contains("last road"), "{nearby}");
    assert_eq!(finished.json()["actual"], right_answer("road.c", &nearby["input"]));
}

#[cfg(unix)]
#[test]
fn an_array_that_is_never_initialised_is_found() {
    let edits = [
        ("long long ways[101][101];\n", ""),
        ("int n, m, k;", "int n, m, k; long long ways[101][101];"),
    ];
    let Some(finished) = judge("road.c", &edits, &["--json"]) else { return };
    assert!(finished.stdout.contains("never initialised"), "{finished:?}");
}

const QUOTED_PATH: &str = if cfg!(windows) { " 1600 \"" } else { " 1600 '" };

#[rstest]
#[case::compile_error("monkey.cpp", &[("puts(", "putz(")], &["(CE)", "putz", "monkey.cpp:27"])]
#[case::java_compile_error("Wrong.java", &[("int k =", "정수 k =")], &["(CE)", "정수", "Wrong.java:10"])]
#[case::python_syntax("road.py", &[("print(", "print((")], &["(CE)", "SyntaxError", "road.py\", line 15"])]
#[case::debug_output("pipe.c", &[("printf(\"", "printf(\"count = ")], &["(WA)", "The last word was the right answer"])]
#[case::stderr("pipe.c", &[("return 1;", "return fputs(\"arrived\\n\", stderr), 2;")], &["  arrived\n", "exactly 2 times"])]
#[case::its_line("road.py", &[("range(101)", "range(n)")], &["road.py\", line 12", "12 | ways[x][y] += ways[x - 1][y]"])]
#[case::minimal("monkey.cpp", &[("c == w - 1)", "c == w - 1 && moves)")], &["Minimal failing input:\n0\n1 1\n0\n", "--find-fix", QUOTED_PATH])]
#[case::only_repeats("road.c", &[("[b + d] = 1", "[b + d] ^= 1")], &["input:\n1 1\n2\n", "may not have tried it", "Every case without"])]
#[case::only_time("road.py", &[("print(", "while n == 100:\n    pass\nprint(")], &["(TLE)", "Usual causes", "PyPy"])]
#[case::memory_past_the_runtimes("road.js", &[("const closed", "globalThis.all = Buffer.alloc(50e6, 1);\nconst closed")], &["(MLE)", "of 32 MB"])]
fn a_report_explains_and_ends_with_the_verdict(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] said: &[&str],
) {
    let Some(finished) = judge(file, edits, &["--time-limit", "1"]) else { return };
    finished.expect(1, said);
    assert!(finished.stdout.lines().last().unwrap().contains(" ("), "{}", finished.stdout);
    assert!(
        !finished.stdout.contains("solution.") && !finished.stdout.contains("/job"),
        "{}",
        finished.stdout
    );
}

#[test]
fn a_saved_case_is_a_fixture_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(format!("pipe-move-counterexample-{name}"));
    fs::write(path("1.out"), "mine").unwrap();
    run(grid_judge().args(["17070", "--cmd", "echo 99", "--save"]).arg(folder.path()))
        .expect(1, &["-2.in"]);
    let files = ["1.out", "2.in", "2.out"].map(|name| fs::read_to_string(path(name)).unwrap());
    assert_eq!(files, ["mine", "3\n0 0 0\n0 0 0\n0 0 0\n", "1\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_input_is_summed_up_and_saved_in_the_cache() {
    let edits = [("\", moves)", "\", moves % 9999)")];
    let Some(finished) = judge("monkey.cpp", &edits, &["--shrink-time", "0.001", "--cases", "0"])
    else {
        return;
    };
    finished.expect(
        1,
        &[
            "shrinking ran out",
            "too large to print: 200 × 200",
            "grid-judge/counterexamples/horse-monkey-",
        ],
    );
}
