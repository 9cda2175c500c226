//! A progress bar on stderr, which appears only on a terminal and only once the work drags on.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;

use crate::Progress;

const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct ProgressBar {
    started: Instant,
    bar: OnceLock<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn new() -> Self {
        Self { started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn update(&self, progress: Progress) {
        if self.started.elapsed() < PATIENCE {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = match progress.total {
                Some(_) => "solving [{bar:30}] {percent}% {elapsed}",
                None => "solving {spinner} {elapsed}",
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            indicatif::ProgressBar::no_length()
                .with_style(style.progress_chars("=> "))
                .with_elapsed(self.started.elapsed())
        });
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(u64::MAX));
            state.set_pos(progress.done);
        });
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
