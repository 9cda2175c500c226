//! Programs that misbehave are stopped, measured truly, and leave nothing behind.

use std::ffi::OsString;
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rstest::rstest;
use xtask::run::{Job, Limits, MEGABYTE, Runner};

use crate::support::{Finished, run, xtask};

fn all_have_ended(ids: &Path) -> bool {
    let ids = fs::read_to_string(ids).unwrap();
    !ids.is_empty() && ids.lines().all(|id| !Path::new("/proc").join(id).exists())
}

#[test]
fn a_large_parent_is_not_charged_to_its_child() {
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    let runner = Runner::with_launcher(env!("CARGO_BIN_EXE_xtask").into()).unwrap();
    let memory = |script: &str| {
        let command = ["/bin/sh", "-c", script].map(OsString::from);
        runner
            .run(&Job::new(&command, Limits::generous(Duration::from_secs(60))))
            .unwrap()
            .usage
            .memory
            / MEGABYTE
    };
    assert!(memory("true") < 5);
    assert!((30..40).contains(&memory("dd if=/dev/zero of=/dev/null bs=30M count=1")));
    drop(ballast);
}

#[rstest]
#[case::loops("while :; do :; done", "(TLE)")]
#[case::sleeps("sleep 100", "sleeping or waiting")]
#[case::floods("yes", "(OLE)")]
#[case::floods_stderr("yes >&2", "(TLE)")]
#[case::eats_memory("tail /dev/zero", "(MLE)")]
#[case::never_reads("echo 7", "(WA)")]
#[case::exits_badly("echo 252; echo oops >&2; exit 3", "exit status 3")]
#[case::dies("kill -SEGV $$", "SIGSEGV")]
#[case::writes_escape_codes("printf '\\033[2J'", "\\u{1b}[2J")]
fn a_misbehaving_program_is_stopped_with_all_that_it_started(
    #[case] script: &str,
    #[case] said: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let command =
        format!("sleep 100 & echo $! >> ids; setsid sleep 100 & echo $! >> ids; {script}");
    let arguments = ["judge", "1577", "--time-limit", "0.5", "--cmd", &command];
    run(xtask().args(arguments).current_dir(&folder)).expect(1, &[said]);
    assert!(all_have_ended(&folder.path().join("ids")));
}

#[rstest]
fn an_interrupt_leaves_no_process_and_no_file(
    #[values(Signal::SIGINT, Signal::SIGTERM)] signal: Signal,
) {
    let (folder, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let judge = xtask()
        .args(["judge", "1600", "--time-limit", "100", "--cmd", "sleep 100 & echo $! >> ids; wait"])
        .current_dir(&folder)
        .env("TMPDIR", temporary.path())
        .process_group(0)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let ids = folder.path().join("ids");
    for _ in (0..6000).take_while(|_| fs::read(&ids).unwrap_or_default().is_empty()) {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill(Pid::from_raw(-(judge.id() as i32)), signal).unwrap();
    Finished::from(judge.wait_with_output().unwrap()).expect(2, &["interrupted"]);
    assert!(all_have_ended(&ids));
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}
