//! A line of progress on stderr, which appears only on a terminal and only once a solve is slow.
//!
//! This module does not use a crate for progress bars, because compiling such a crate would take
//! about one ninth of the time of a solver's first build.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::Progress;

/// No progress is shown for a solve that ends within this time.
const DELAY: Duration = Duration::from_millis(500);
/// Each line is padded to this width, so that it covers the one before.
const WIDTH: usize = 24;

pub(super) struct ProgressLine {
    started: Instant,
    is_on_a_terminal: bool,
    /// What the terminal shows now.
    shown: Mutex<String>,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            is_on_a_terminal: io::stderr().is_terminal(),
            shown: Mutex::default(),
        }
    }

    pub fn update(&self, progress: Progress) {
        let elapsed = self.started.elapsed();
        if self.is_on_a_terminal && elapsed >= DELAY {
            self.show(describe(progress, elapsed));
        }
    }

    /// Prints `line` over the previous one, and returns the cursor to its start.
    fn show(&self, line: String) {
        if let Ok(mut shown) = self.shown.lock()
            && *shown != line
        {
            let _ = write!(io::stderr(), "{line:WIDTH$}\r");
            *shown = line;
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.show(String::new());
    }
}

fn describe(Progress { done, total }: Progress, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    match total.and_then(|total| done.saturating_mul(100).checked_div(total)) {
        Some(percent) => format!("solving: {percent}%, {seconds} s"),
        None => format!("solving: {seconds} s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_shown_only_for_a_known_total() {
        let line = |total| describe(Progress { done: 30, total }, Duration::from_millis(2500));
        assert_eq!(line(Some(120)), "solving: 25%, 2 s");
        assert_eq!(line(None), "solving: 2 s");
        assert_eq!(line(Some(0)), "solving: 2 s");
    }
}
