//! A quicker first try for the JVM, which spends most of a small case starting.
//!
//! Before JDK 19 only the G1 collector can map the archive of a started JVM's heap, which saves a
//! third of that time. But it holds more garbage than the lean heap does. So its run stands only if
//! it ended well and far within the limits, and otherwise the lean heap decides.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::Result;
use crate::process::{Limits, Termination};
use crate::solution::{Request, Run};
use crate::toolchain::Program;
use crate::toolchain::builder::Launch;

/// In bytes. On a larger input, starting is the lesser part.
const LARGEST_INPUT: usize = 8000;
const LONGEST_TRY: Duration = Duration::from_millis(500);

impl Program {
    /// `None` if the usual run must be made.
    pub(super) fn try_quick_start(&self, request: &Request<'_>) -> Result<Option<Run>> {
        let Launch::Jvm(jvm) = &self.recipe.launch else { return Ok(None) };
        if request.input.len() > LARGEST_INPUT
            || self.has_failed_quick_start.load(Ordering::Relaxed)
        {
            return Ok(None);
        }

        let limits = Limits { cpu: LONGEST_TRY.min(request.limits.cpu / 2), ..request.limits };
        let run = self.start(&Launch::Jvm(jvm.with_g1()), &Request { limits, ..*request })?;
        let is_far_within = run.usage.cpu <= limits.cpu && run.usage.memory <= limits.memory / 2;
        match run.termination {
            Termination::Exit(0) if is_far_within => Ok(Some(run)),
            Termination::Cancelled => Ok(Some(run)),
            _ => {
                self.has_failed_quick_start.store(true, Ordering::Relaxed);
                Ok(None)
            }
        }
    }
}
