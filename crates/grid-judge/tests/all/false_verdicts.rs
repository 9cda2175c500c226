//! Programs and settings that tempt a judge into a false verdict or a false word.

use std::process::Command;

use rstest::rstest;

use crate::support::{Edits, Saved, grid_judge, kinds_of, run};

const MAIN: &str = "int main(void) {";

#[rstest]
#[case::relative_stdin("road.js", &[("/dev/stdin", "./dev/stdin")], &[])]
#[case::deep_recursion("road.js", &[("const closed", "(function deep(n) { return n && 1 + deep(n - 1); })(40000);\nconst closed")], &[])]
#[case::leak("pipe.c", &[(MAIN, "int main(void) { volatile char *lost = __builtin_malloc(9); *lost = 1; lost = 0;")], &[])]
#[case::file_only_at_home("pipe.c", &[(MAIN, "int main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif")], &[])]
#[case::chatty_if_it_finds_its_file("road.py", &[("closed = set()", "import os\nif os.path.exists('input.txt'): print(n)\nclosed = set()")], &[])]
#[case::reads_a_file("monkey_left.c", &[(MAIN, "int main(void) { freopen(\"input.txt\", \"r\", stdin);")], &["reads-file"])]
#[ignore = "slow"]
#[case::spins_without_it("pipe.c", &[(MAIN, "int main(void) { while (!freopen(\"a.txt\", \"r\", stdin)) {}")], &["reads-file"])]
#[case::index_before_the_start("pipe.c", &[("return total;", "return total + (wall[r][c - 3] > 1);")], &["undefined-behaviour"])]
fn a_right_program_is_accepted(#[case] file: &str, #[case] edits: Edits, #[case] kinds: &[&str]) {
    let Some(saved) = Saved::new(file, edits) else { return };
    let finished = run(&mut saved.on_sample());
    finished.expect_exactly("AC", kinds);
    assert_eq!(finished.stderr, "");
}

#[rstest]
#[case::reopens_stdout(&[("    printf(", "    puts(\"debug\"); fflush(stdout); freopen(\"/dev/stdout\", \"w\", stdout); printf(")], "extra-output")]
#[case::reads_a_file(&[(MAIN, "int main(void) { freopen(\"input.txt\", \"r\", stdin);"), ("return 1;", "return 2;")], "reads-file")]
#[case::writes_a_file(&[(MAIN, "int main(void) { freopen(\"output.txt\", \"w\", stdout);")], "writes-file")]
#[case::no_break_space(&[("%d\\n\", count", "%d\u{a0}\\n\", count")], "extra-output")]
fn a_wrong_program_is_not(#[case] edits: Edits, #[case] kind: &str) {
    let Some(saved) = Saved::new("pipe.c", edits) else { return };
    run(&mut saved.on_sample()).finding("WA", kind);
}

#[test]
fn a_failure_on_the_first_run_only_stands() {
    let Some(saved) = Saved::new("road.c", &[]) else { return };
    assert!(
        Command::new("gcc")
            .args(["-w", "road.c", "-o", "road"])
            .current_dir(&saved.folder)
            .status()
            .unwrap()
            .success()
    );
    let command = "if mkdir ran 2>/dev/null; then exit 3; fi; ./road";
    let finished = run(grid_judge()
        .args(["1577", "--json", "--shrink-time", "0.01", "--cmd", command])
        .current_dir(&saved.folder));
    finished.expect_exactly("RE", &["pattern", "crash"]);
}

#[test]
fn an_assignment_before_the_interpreter_keeps_its_allowance() {
    let Some(saved) =
        Saved::new("road.py", &[("closed = set()", "closed, ballast = set(), b'1' * 20_000_000")])
    else {
        return;
    };
    let words = ["1577", "--input", &saved.sample(), "--cmd", "VAR=x python3 road.py"];
    run(grid_judge().args(words).current_dir(&saved.folder)).expect(0, &["(AC)"]);
}

#[test]
fn forked_children_share_their_pages() {
    let fork = "int main(void) { static volatile char ballast[6 << 20]; for (int i = 0; i < 6 << 20; i += 4096) ballast[i] = 1; \
                for (int i = 0; i < 3; i++) if (!fork()) for (;;) pause(); usleep(50000);";
    let edits = [(MAIN, fork), ("long long ways", "unsigned long long ways")];
    Saved::new("road.c", &edits).inspect(|it| run(&mut it.on_sample()).expect_exactly("AC", &[]));
}

#[rstest]
#[case("road.js", &[("String(ways[n][m])", "ways[n][m] < 1e9 ? Number(ways[n][m]) : String(ways[n][m])")], "FORCE_COLOR", "1")]
#[case("road.py", &[], "PYTHONINSPECT", "1")]
#[case("Pipe.java", &[], "JAVA_TOOL_OPTIONS", "-verbose:gc -verbose:class")]
// The JVM takes a quarter of the machine's memory unless it is told otherwise.
#[case("Pipe.java", &[("long[][][] ways", "byte[] ballast = new byte[n == 3 ? 300 << 20 : 0]; long[][][] ways")], "_JAVA_OPTIONS", "-XX:MaxRAM=1g")]
#[ignore = "slow"]
fn the_environment_changes_nothing(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] name: &str,
    #[case] value: &str,
) {
    let Some(saved) = Saved::new(file, edits) else { return };
    run(saved.on_sample().env(name, value)).expect_exactly("AC", &[]);
}

#[test]
#[ignore = "slow"]
fn java_runs_in_a_hangul_temporary_folder_under_the_c_locale() {
    let Some(saved) = Saved::new("Pipe.java", &[]) else { return };
    run(saved.on_sample().env("TMPDIR", saved.folder.path())).expect_exactly("AC", &[]);
}

#[test]
fn node_reports_endless_recursion_under_a_small_stack() {
    let Some(saved) = Saved::of_bytes("a.js", b"function f(n) { return 1 + f(n + 1); }\nf(0);\n")
    else {
        return;
    };
    saved
        .judge_after("ulimit -s 8192; ulimit -Hs 65520", &["--input", &saved.sample()])
        .expect(1, &["(RE)", "RangeError"]);
}

#[test]
fn missing_sanitizers_are_admitted() {
    let Some(saved) = Saved::new("pipe.c", &[]) else { return };
    saved
        .judge_after("ulimit -v 8000000", &["--input", &saved.sample()])
        .expect(0, &["(AC)", "sanitizers are missing"]);
}

#[rstest]
#[case(&["tests/solutions/monkey.cpp"], "needs `g++`")]
#[case(&["tests/solutions/Wrong.java"], "To install it")]
#[case(&["no-such-file.py"], "cannot read")]
#[case(&["Cargo.toml"], "--lang")]
#[case(&["tests/solutions/pipe.c", "--lang", "swift"], "--cmd")]
#[case(&["--cmd", "./no-such-program"], "did not start")]
#[case(&["--cmd", "kill -KILL $$"], "killed the program")]
#[case(&["--cmd", "true", "--time-limit", "nan"], "expected a number")]
fn what_cannot_be_judged_gets_no_verdict(#[case] arguments: &[&str], #[case] said: &str) {
    let mut command = grid_judge();
    let finished =
        run(command.arg("1600").args(arguments).env("PATH", "/no-such-folder").env_remove("CXX"));
    finished.expect(2, &[said]);
    assert_eq!(finished.stdout, "");
}

#[test]
fn a_command_may_make_a_huge_sparse_file_as_dotnet_does() {
    let Some(saved) = Saved::new(
        "road.py",
        &[("closed = set()", "open('sparse', 'w').truncate(1 << 40)\nclosed = set()")],
    ) else {
        return;
    };
    let words = [
        "1577",
        "--json",
        "--input",
        &saved.sample(),
        "--lang",
        "csharp",
        "--cmd",
        "python3 road.py",
    ];
    let report = run(grid_judge().args(words).current_dir(&saved.folder)).json();
    assert!(report["verdict"] == "AC" && kinds_of(&report).is_empty(), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_colon_in_the_temporary_folder_does_not_split_the_class_path() {
    let Some(saved) = Saved::new("Pipe.java", &[]) else { return };
    let folder = tempfile::Builder::new().prefix("a:b").tempdir().unwrap();
    run(saved.on_sample().env("TMPDIR", folder.path())).expect_exactly("AC", &[]);
}

#[rstest]
#[case("road.py", "import util\n", "util.py")]
#[case("pipe.c", "#include \"util.h\"\n", "util.h")]
#[case("Pipe.java", "class Main { Node node; }\n", "Node.java")]
#[ignore = "slow"]
fn a_file_that_it_needs_beside_it_is_named(
    #[case] file: &str,
    #[case] text: &str,
    #[case] needed: &str,
) {
    let Some(saved) = Saved::of_bytes(file, text.as_bytes()) else { return };
    std::fs::write(saved.folder.path().join(needed), "").unwrap();
    run(&mut saved.on_sample()).expect(1, &[&format!("names {needed}"), "takes one file"]);
}

#[test]
fn a_folder_that_a_program_has_locked_is_unlocked_for_removal() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let locked = folder.path().join("a/b");
    std::fs::create_dir_all(&locked).unwrap();
    std::fs::set_permissions(&locked, PermissionsExt::from_mode(0o000)).unwrap();

    grid_judge::process::system::unlock(folder.path());
    assert_eq!(locked.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
