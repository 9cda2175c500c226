//! Programs and settings that tempt a judge into a false verdict or a false word.

use std::fs;
use std::process::Command;

use rstest::rstest;

use crate::support::{
    BINARY, Edits, Finished, Saved, grid_judge, has, judge, kinds_of, run, source,
};

const MAIN: &str = "int main(void) {";

/// Runs the judge after a line of shell, such as a `ulimit`.
fn judge_after(prelude: &str, saved: &Saved, flags: &[&str]) -> Finished {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("{prelude}; exec \"$0\" \"$@\""), BINARY]).args(saved.words(flags));
    run(shell.env("LC_ALL", "C").env_remove("LANGUAGE"))
}

#[rstest]
#[case::c("monkey_left.c", &[], &[])]
#[case::cpp("monkey.cpp", &[], &[])]
#[case::rust("pipe.rs", &[], &[])]
#[case::python("road.py", &[], &[])]
#[case::java("Pipe.java", &[], &[])]
#[case::deep_recursion("road.js", &[("const closed", "(function deep(n) { return n && 1 + deep(n - 1); })(40000);\nconst closed")], &[])]
#[case::relative_stdin("road.js", &[("/dev/stdin", "./dev/stdin")], &[])]
#[case::leak("pipe.c", &[(MAIN, "int main(void) { volatile char *lost = __builtin_malloc(9); *lost = 1; lost = 0;")], &[])]
#[case::file_only_at_home("pipe.c", &[(MAIN, "int main(void) {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif")], &[])]
#[case::chatty_if_it_finds_its_file("road.py", &[("closed = set()", "import os\nif os.path.exists('input.txt'): print(n)\nclosed = set()")], &[])]
#[case::reads_a_file("monkey_left.c", &[(MAIN, "int main(void) { freopen(\"input.txt\", \"r\", stdin);")], &["reads-file"])]
#[case::spins_without_it("pipe.c", &[(MAIN, "int main(void) { while (!freopen(\"a.txt\", \"r\", stdin)) {}")], &["reads-file"])]
#[case::overflow_on_the_way("road.c", &[], &["caveat"])]
#[case::index_before_the_start("pipe.c", &[("return total;", "return total + (wall[r][c - 3] > 1);")], &["undefined-behaviour"])]
fn a_right_program_is_accepted(#[case] file: &str, #[case] edits: Edits, #[case] kinds: &[&str]) {
    let Some(finished) = judge(file, edits, &["--json"]) else { return };
    finished.expect_exactly("AC", kinds);
    assert_eq!(finished.stderr, "");
}

#[rstest]
#[case::thirty_layers("monkey.cpp", &[("[31]", "[30]")], "undefined-behaviour", Some(22))]
#[case::reopens_stdout("pipe.c", &[("    printf(", "    puts(\"debug\"); fflush(stdout); freopen(\"/dev/stdout\", \"w\", stdout); printf(")], "extra-output", None)]
#[case::reads_a_file_and_is_wrong("pipe.c", &[(MAIN, "int main(void) { freopen(\"input.txt\", \"r\", stdin);"), ("return 1;", "return 2;")], "reads-file", None)]
#[case::writes_a_file("pipe.c", &[(MAIN, "int main(void) { freopen(\"output.txt\", \"w\", stdout);")], "writes-file", None)]
#[case::no_break_space("pipe.c", &[("%d\\n\", count", "%d\u{a0}\\n\", count")], "extra-output", None)]
fn a_wrong_program_is_not(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] kind: &str,
    #[case] line: Option<u64>,
) {
    let Some(finished) = judge(file, edits, &["--json"]) else { return };
    assert_eq!(finished.finding("WA", kind)["line"].as_u64(), line);
}

#[test]
fn an_answer_that_happens_to_be_among_other_text_is_not_called_right() {
    let finished = run(grid_judge().args(["17070", "--cmd", "echo '[0, 0] [0, 1]'"]));
    finished.expect(1, &["It printed 4 words"]);
    assert!(!finished.stdout.contains("was the right answer"));
}

#[test]
fn a_failure_on_the_first_run_only_stands() {
    let Some(saved) = Saved::new("road.py", &[]) else { return };
    let command = "if mkdir ran 2>/dev/null; then exit 3; fi; python3 road.py";
    let finished =
        run(grid_judge().args(["1577", "--json", "--cmd", command]).current_dir(&saved.folder));
    finished.expect_exactly("RE", &["pattern", "crash"]);
}

#[test]
fn an_assignment_before_the_interpreter_keeps_its_allowance() {
    let Some(saved) =
        Saved::new("road.py", &[("closed = set()", "closed, ballast = set(), b'1' * 20_000_000")])
    else {
        return;
    };
    let words = ["1577", "--cases", "0", "--cmd", "VAR=x python3 road.py"];
    run(grid_judge().args(words).current_dir(&saved.folder)).expect(0, &["of 64 MB"]);
}

#[test]
fn forked_children_share_their_pages() {
    let fork = "int main(void) { static volatile char ballast[6 << 20]; for (int i = 0; i < 6 << 20; i += 4096) ballast[i] = 1; \
                for (int i = 0; i < 3; i++) if (!fork()) for (;;) pause(); usleep(50000);";
    let edits = [(MAIN, fork), ("long long ways", "unsigned long long ways")];
    judge("road.c", &edits, &["--json", "--cases", "0"]).inspect(|it| it.expect_exactly("AC", &[]));
}

#[rstest]
#[case("road.js", &[("String(ways[n][m])", "ways[n][m] < 1e9 ? Number(ways[n][m]) : String(ways[n][m])")], "FORCE_COLOR", "1")]
#[case("road.py", &[], "PYTHONINSPECT", "1")]
#[case("Pipe.java", &[], "JAVA_TOOL_OPTIONS", "-verbose:gc -verbose:class")]
// The JVM takes a quarter of the machine's memory unless it is told otherwise.
#[case("Pipe.java", &[("long[][][] ways", "byte[] ballast = new byte[n == 3 ? 300 << 20 : 0]; long[][][] ways")], "_JAVA_OPTIONS", "-XX:MaxRAM=1g")]
fn the_environment_changes_nothing(
    #[case] file: &str,
    #[case] edits: Edits,
    #[case] name: &str,
    #[case] value: &str,
) {
    let Some(saved) = Saved::new(file, edits) else { return };
    run(saved.command(&["--json", "--cases", "0"]).env(name, value)).expect_exactly("AC", &[]);
}

#[test]
fn java_runs_in_a_hangul_temporary_folder_under_the_c_locale() {
    let Some(saved) = Saved::new("Pipe.java", &[]) else { return };
    run(saved.command(&["--json", "--cases", "0"]).env("TMPDIR", saved.folder.path()))
        .expect_exactly("AC", &[]);
}

#[test]
fn a_queue_of_all_routes_is_timed_with_a_roomy_heap() {
    let Some(saved) = Saved::new("PipeQueue.java", &[]) else { return };
    let input = std::path::absolute("../../testdata/pipe-move/judge/near-maximum.in").unwrap();
    saved.judge(&["--input", input.to_str().unwrap()]).expect(0, &["(AC)"]);
}

#[test]
fn node_reports_endless_recursion_under_a_small_stack() {
    let Some(saved) = Saved::of_bytes("a.js", b"function f(n) { return 1 + f(n + 1); }\nf(0);\n")
    else {
        return;
    };
    let input = std::path::absolute("../../testdata/horse-monkey/sample/1.in").unwrap();
    judge_after("ulimit -s 8192; ulimit -Hs 65520", &saved, &["--input", input.to_str().unwrap()])
        .expect(1, &["(RE)", "RangeError"]);
}

#[test]
fn missing_sanitizers_are_admitted() {
    let Some(saved) = Saved::new("pipe.c", &[]) else { return };
    judge_after("ulimit -v 8000000", &saved, &[]).expect(0, &["(AC)", "sanitizers are missing"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_waits_for_a_core_is_not_sleeping() {
    // Beside five busy loops its 0.6 s take longer than a sleeper is given.
    let spin = "int main(void) { while (clock() < CLOCKS_PER_SEC * 6 / 10) {}";
    let Some(saved) = Saved::new("pipe.c", &[(MAIN, &format!("#include <time.h>\n{spin}"))]) else {
        return;
    };
    let input = std::path::absolute("../../testdata/pipe-move/sample/1.in").unwrap();
    let load = "taskset -cp 0 $$ >/dev/null; for i in 1 2 3 4 5; do (while kill -0 $$; do :; done) >/dev/null 2>&1 & done";
    judge_after(load, &saved, &["--time-limit", "0.7", "--input", input.to_str().unwrap()])
        .expect(0, &["(AC)"]);
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_machine_that_is_out_of_processes_gives_no_verdict(
    #[values(1, 3, 6, 10)] more_processes: usize,
) {
    // Root has no such limit, so it becomes a user that owns nothing else.
    let is_root = nix::unistd::getuid().is_root();
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("grid-judge");
    assert!(Command::new("cp").arg(BINARY).arg(&program).status().unwrap().success());
    fs::write(folder.path().join("a.c"), source("pipe.c", &[])).unwrap();
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();

    let mut shell = Command::new("bash");
    let limit = if is_root { more_processes } else { 1 };
    shell
        .args(["-c", &format!("ulimit -u {limit}; exec \"$0\" 17070 a.c --locale en")])
        .arg(program);
    if is_root {
        std::os::unix::process::CommandExt::uid(&mut shell, 60_100 + more_processes as u32);
    }
    let finished = run(shell.current_dir(&folder).env("TMPDIR", "/tmp").env_remove("LC_ALL"));
    finished.expect(2, &["out of processes"]);
    assert_eq!(finished.stdout, "");
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_full_temporary_folder_gives_no_verdict(#[values("4k", "16k", "200k")] size: &str) {
    let Some(saved) = Saved::new("monkey.cpp", &[]).filter(|_| has("unshare")) else { return };
    let in_namespace = |line: &str| {
        let mut shell = Command::new("unshare");
        shell
            .args(["--map-root-user", "--mount", "sh", "-c", line, BINARY])
            .args(saved.words(&["--locale", "en"]));
        run(shell.current_dir(&saved.folder))
    };
    let mount = format!("mkdir -p full && mount -t tmpfs -o size={size} none full");
    if in_namespace(&mount).status == Some(0) {
        in_namespace(&format!("{mount} && TMPDIR=full exec \"$0\" \"$@\"")).expect(2, &["is full"]);
    }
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
    let words = ["1577", "--json", "--cases", "0", "--lang", "csharp", "--cmd", "python3 road.py"];
    let report = run(grid_judge().args(words).current_dir(&saved.folder)).json();
    assert!(report["verdict"] == "AC" && kinds_of(&report).is_empty(), "{report}");
}
