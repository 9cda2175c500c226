//! Programs that misbehave are stopped, measured truly, and leave nothing behind.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use grid_judge::process::{Job, Limits, Runner, Task};
use grid_judge::support::MEGABYTE;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rstest::rstest;

use crate::support::{BINARY, grid_judge, run};

fn all_have_ended(ids: &Path) -> bool {
    let ids = fs::read_to_string(ids).unwrap();
    !ids.is_empty() && ids.lines().all(|id| !Path::new("/proc").join(id).exists())
}

#[test]
fn a_large_parent_is_not_charged_to_its_child() {
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    let runner = Runner::with_launcher(BINARY.into()).unwrap();
    let memory = |script: &str| {
        let command = ["/bin/sh", "-c", script].map(OsString::from);
        runner
            .run(&Job::new(command.into(), Limits::generous(Duration::from_secs(60))))
            .unwrap()
            .usage
            .memory
            / MEGABYTE
    };
    assert!(memory("true") < 5);
    assert!((30..40).contains(&memory("dd if=/dev/zero of=/dev/null bs=30M count=1")));
    drop(ballast);
}

#[test]
fn a_batch_times_each_run_alone_and_ends_at_its_second_time_out() {
    let runner = Runner::with_launcher(BINARY.into()).unwrap();
    let script = ["/bin/sh", "-c", "while [ $0 = loop ]; do :; done; echo $0"].map(OsString::from);
    let limits =
        Limits { cpu: Duration::from_millis(100), ..Limits::generous(Duration::from_secs(60)) };
    let tasks = ["a", "loop", "b", "loop", "c"]
        .map(|word| Task { arguments: vec![word.into()], input: None });

    let job = Job::new(script.into(), limits);
    let outputs = runner.run_batch(&job, tasks.into(), Duration::MAX, &|| false).unwrap();
    let printed: Vec<&str> = outputs.iter().map(|output| output.stdout.as_str()).collect();
    assert_eq!(printed, ["a\n", "", "b\n", ""]);
    assert!(outputs[2].usage.cpu < outputs[1].usage.cpu);
}

#[rstest]
#[case::loops("while :; do :; done", "(TLE)")]
#[ignore = "slow"]
#[case::sleeps("sleep 100", "sleeping or waiting")]
#[case::floods("yes", "(OLE)")]
#[ignore = "slow"]
#[case::floods_stderr("yes >&2", "(TLE)")]
#[case::eats_memory("tail /dev/zero", "(MLE)")]
#[case::never_reads("echo 7", "(WA)")]
#[case::exits_badly("echo 2; echo oops >&2; exit 3", "exit status 3")]
#[case::dies("kill -SEGV $$", "SIGSEGV")]
#[case::writes_escape_codes("printf '\\033[2J'", "\\u{1b}[2J")]
fn a_misbehaving_program_is_stopped_with_all_that_it_started(
    #[case] script: &str,
    #[case] said: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let command =
        format!("sleep 100 & echo $! >> ids; setsid sleep 100 & echo $! >> ids; {script}");
    fs::write(folder.path().join("a.in"), "1 1 0").unwrap();
    let arguments = ["1577", "--time-limit", "0.2", "--input", "a.in", "--cmd", &command];
    run(grid_judge().args(arguments).current_dir(&folder)).expect(1, &[said]);
    assert!(all_have_ended(&folder.path().join("ids")));
}

fn wait_until(is_so: impl Fn() -> bool) {
    for _ in (0..12_000).take_while(|_| !is_so()) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(is_so());
}

fn signal_group(leader: &Child, signal: Signal) {
    kill(Pid::from_raw(-leader.id().cast_signed()), signal).unwrap();
}

/// It has started a run that never ends, and `ids` holds what that run started.
fn stuck_judge(mut command: Command, folder: &Path) -> Child {
    fs::create_dir(folder.join("tmp")).unwrap();
    command.args(["1600", "--time-limit", "1000", "--cmd", "sleep 1000 & echo $! >> ids; wait"]);
    command.current_dir(folder).env("TMPDIR", folder.join("tmp")).process_group(0);
    let judge =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::read(folder.join("ids")).is_ok_and(|ids| !ids.is_empty()));
    judge
}

#[rstest]
fn an_interrupt_leaves_nothing_and_kills_by_its_signal(
    #[values(Signal::SIGTERM, Signal::SIGINT)] signal: Signal,
) {
    let folder = tempfile::tempdir().unwrap();
    // A test that was started in the background inherits an ignored SIGINT.
    let mut command = Command::new("env");
    command.args(["--default-signal", BINARY]);
    let mut judge = stuck_judge(command, folder.path());
    let scratch = fs::read_dir(folder.path().join("tmp")).unwrap().next().unwrap().unwrap();
    assert_eq!(scratch.metadata().unwrap().permissions().mode() & 0o077, 0);

    signal_group(&judge, signal);
    assert_eq!(judge.wait().unwrap().signal(), Some(signal as i32));
    assert!(all_have_ended(&folder.path().join("ids")));
    assert!(!scratch.path().exists());
}

#[test]
fn nohup_is_respected() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("nohup");
    command.arg(BINARY);
    let mut judge = stuck_judge(command, folder.path());
    signal_group(&judge, Signal::SIGHUP);
    signal_group(&judge, Signal::SIGTERM);
    assert_eq!(judge.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
}

#[rstest]
#[case::reading_a_pipe(&["1600", "/dev/stdin", "--lang", "c"])]
#[case::generating(&["1600", "--cmd", "true", "--cases", "100000"])]
fn an_interrupt_is_heard_while_nothing_runs(#[case] words: &[&str]) {
    let temporary = tempfile::tempdir().unwrap();
    let mut command = grid_judge();
    command.args(words).env("TMPDIR", temporary.path()).process_group(0).stdin(Stdio::piped());
    let mut judge = command.spawn().unwrap();
    let _open = judge.stdin.take();
    wait_until(|| fs::read_dir(&temporary).unwrap().count() > 0);

    signal_group(&judge, Signal::SIGTERM);
    assert_eq!(judge.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}
