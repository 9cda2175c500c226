//! A run ends with all its children. Windows will not remove a file that one still holds open.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::on_one_input;
use crate::support::{Saved, run};

/// Far more than anything here needs, so that load cannot end a test.
const PATIENCE: Duration = Duration::from_secs(100);

/// It starts a child that holds a file open, waits to see that, and then does its `last_step`.
/// The file's path comes in `HOME`, one of the few variables that a solution gets.
fn parent(last_step: &str) -> Option<Saved> {
    let source = format!(
        "import os, subprocess, sys, time
child = 'import os, time; held = open(os.environ[\"HOME\"], \"w\"); time.sleep(600)'
subprocess.Popen([sys.executable, '-c', child])
while not os.path.exists(os.environ['HOME']):
    time.sleep(0.01)
{last_step}"
    );
    Saved::of_bytes("pipe.py", source.as_bytes())
}

fn held_file(saved: &Saved) -> PathBuf {
    saved.folder.path().join("held")
}

fn wait_until(is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_child_ends_with_its_parent() {
    let Some(saved) = parent("print(1)") else { return };
    run(on_one_input(&saved, &[]).env("HOME", held_file(&saved))).expect_exactly("AC", &[]);
    wait_until(|| fs::remove_file(held_file(&saved)).is_ok());
}

#[test]
fn an_endless_run_is_stopped_with_its_child() {
    let Some(saved) = parent("while True: pass") else { return };
    let mut judge = on_one_input(&saved, &["--time-limit", "4"]);
    run(judge.env("HOME", held_file(&saved))).expect(1, &["\"TLE\""]);
    wait_until(|| fs::remove_file(held_file(&saved)).is_ok());
}

#[test]
fn a_run_does_not_outlive_a_judge_that_is_killed() {
    let Some(saved) = parent("time.sleep(600)") else { return };
    let held = held_file(&saved);
    let mut command = on_one_input(&saved, &["--time-limit", "600"]);
    // A judge that is killed cannot remove its scratch folder, so that goes with ours.
    command.env("HOME", &held).env("TMP", saved.folder.path()).stdout(Stdio::null());
    let mut judge = command.spawn().unwrap();

    wait_until(|| held.exists());
    assert!(fs::remove_file(&held).is_err());
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| fs::remove_file(&held).is_ok());
}
