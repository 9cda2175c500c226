//! The whole judge on programs that start slowly, or that need its large cases.

use rstest::rstest;

use crate::support::{Edits, Saved, is_there, judge, run};

#[rstest]
#[case::c("monkey_left.c")]
#[case::cpp("monkey.cpp")]
#[case::rust("pipe.rs")]
#[case::python("road.py")]
#[case::java("Pipe.java")]
#[case::javascript("road.js")]
#[case::go("road.go")]
#[case::kotlin("road.kt")]
#[ignore = "slow"]
fn a_right_program_is_accepted(#[case] file: &str) {
    judge(file, &[], &["--json"]).inspect(|it| it.expect_exactly("AC", &[]));
}

#[rstest]
#[case("Wrong.java", &[], "WA", "one-visited-flag")]
#[case("monkey.cpp", &[("[31]", "[30]")], "WA", "thirty-layers")]
#[case("road.py", &[("101", "100")], "RE", "array-of-100")]
#[case("road.js", &[("BigInt", "Number")], "WA", "floating-point-count")]
#[ignore = "slow"]
fn a_mistake_that_hangs_on_the_language_is_named(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] verdict: &str,
    #[case] mistake: &str,
) {
    let Some(report) = judge(file, edits, &["--json"]).map(|it| it.json()) else { return };
    assert_eq!([&report["verdict"], &report["mistake"]], [verdict, mistake], "{report}");
}

#[test]
#[ignore = "slow"]
fn a_short_array_has_its_line() {
    let Some(finished) = judge("monkey.cpp", &[("[31]", "[30]")], &["--json"]) else { return };
    assert_eq!(finished.finding("WA", "undefined-behaviour")["line"], 22);
    assert_eq!(finished.stdout.matches("undefined-behaviour").count(), 1);
}

#[test]
#[ignore = "slow"]
fn a_queue_of_all_routes_is_timed_with_a_roomy_heap() {
    let Some(saved) = Saved::new("PipeQueue.java", &[]) else { return };
    let input = std::path::absolute("../../testdata/pipe-move/judge/near-maximum.in").unwrap();
    saved.judge(&["--input", input.to_str().unwrap()]).expect(0, &["(AC)"]);
}

#[test]
#[ignore = "slow"]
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
    run(saved.on_sample().env("PATH", jdk.as_ref().unwrap()))
        .expect_exactly("AC", &["would-not-submit"]);

    let wrong = Saved::new("Pipe.java", &[edits[0], edits[1], ("] || wall", "] && wall")]).unwrap();
    let mut search = wrong.command(&["--json", "--find-fix", "--fix-time", "1000"]);
    assert_eq!(run(search.env("PATH", jdk.unwrap())).json()["fix"][0]["line"], 21);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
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

#[rstest]
#[case::its_line("road.py", &[("range(101)", "range(n)")], &["road.py\", line 12", "Line 12: It ended with IndexError", "12 | ways[x][y] += ways[x - 1][y]"])]
#[case::only_time("road.py", &[("print(", "while n == 100:\n    pass\nprint(")], &["(TLE)", "Usual causes", "15 | while n == 100"])]
#[ignore = "slow"]
fn a_report_on_python_explains(#[case] file: &str, #[case] edits: Edits, #[case] said: &[&str]) {
    judge(file, edits, &["--time-limit", "0.5"]).inspect(|finished| finished.expect(1, said));
}
