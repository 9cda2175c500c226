//! A machine that is short of cores, processes or disk gives no false verdict.

use std::fs;
use std::process::Command;

use rstest::rstest;

use crate::support::{BINARY, Saved, has, is_there, run, source};

const MAIN: &str = "int main(void) {";

#[test]
#[ignore = "slow"]
fn a_program_that_waits_for_a_core_is_not_sleeping() {
    // Beside five busy loops its 0.6 s take longer than a sleeper is given.
    let spin = "int main(void) { while (clock() < CLOCKS_PER_SEC * 6 / 10) {}";
    let Some(saved) = Saved::new("pipe.c", &[(MAIN, &format!("#include <time.h>\n{spin}"))]) else {
        return;
    };
    let input = std::path::absolute("../../testdata/pipe-move/sample/1.in").unwrap();
    let load = "taskset -cp 0 $$ >/dev/null; for i in 1 2 3 4 5; do (while kill -0 $$; do :; done) >/dev/null 2>&1 & done";
    saved
        .judge_after(load, &["--time-limit", "0.7", "--input", input.to_str().unwrap()])
        .expect(0, &["(AC)"]);
}

#[rstest]
#[ignore = "slow"]
fn a_machine_that_is_out_of_processes_gives_no_verdict(
    #[values(1, 3, 6, 10)] more_processes: usize,
) {
    // The limit counts all of a user's processes, so root becomes a user that owns nothing else.
    // Anyone else is past any of these limits already, and one is enough to try.
    let is_root = nix::unistd::getuid().is_root();
    if more_processes > 1 && !is_there(is_root, "root") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("grid-judge");
    assert!(Command::new("cp").arg(BINARY).arg(&program).status().unwrap().success());
    fs::write(folder.path().join("a.c"), source("pipe.c", &[])).unwrap();
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();

    let mut shell = Command::new("bash");
    shell
        .args(["-c", &format!("ulimit -u {more_processes}; exec \"$0\" 17070 a.c --locale en")])
        .arg(program);
    if is_root {
        std::os::unix::process::CommandExt::uid(&mut shell, 60_100 + more_processes as u32);
    }
    let finished = run(shell.current_dir(&folder).env("TMPDIR", "/tmp").env_remove("LC_ALL"));
    finished.expect(2, &["out of processes"]);
    assert_eq!(finished.stdout, "");
}

#[rstest]
#[ignore = "slow"]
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
    if is_there(in_namespace(&mount).status == Some(0), "a mount namespace") {
        in_namespace(&format!("{mount} && TMPDIR=full exec \"$0\" \"$@\"")).expect(2, &["is full"]);
    }
}
