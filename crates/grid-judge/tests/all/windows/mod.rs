//! What differs on Windows. CI runs these under Wine, with Windows' own toolchains.

mod code_pages;
mod commands;
mod processes;
mod verdicts;

use std::fs;
use std::process::Command;

use crate::support::Saved;

/// Wine gives no CPU time, so the clock decides, and the machine may be busy.
const AMPLE_TIME: &str = "60";

/// An empty room for 17070, or a city for 1577 whose answer, C(60, 30), needs 57 bits.
fn input_for(saved: &Saved) -> &'static str {
    if saved.problem == "17070" { "3\n0 0 0\n0 0 0\n0 0 0\n" } else { "30 30\n0\n" }
}

/// The command that judges it on that one input.
fn on_one_input(saved: &Saved, flags: &[&str]) -> Command {
    fs::write(saved.folder.path().join("입력.txt"), input_for(saved)).unwrap();
    let mut command = saved.command(&[&["--input", "입력.txt", "--json"], flags].concat());
    if !flags.contains(&"--time-limit") {
        command.args(["--time-limit", AMPLE_TIME]);
    }
    command
}
