//! A validator, built with `drive.h` before it.

use std::time::Duration;

use super::trace::{Site, Trace};
use crate::Result;
use crate::package::helper::Helper;
use crate::process::MEGABYTE;
use crate::toolchain::Call;

const PRELUDE: &str = include_str!("../../../programs/supplied/drive.h");
/// The most that a made input holds. The manual states both.
pub const MOST_BYTES: u64 = 16 * MEGABYTE;
const MOST_TOKENS: u64 = 2_100_000;
/// A validator may never end on values that it would have refused.
const TIME: Duration = Duration::from_secs(4);
/// A larger trace is not worth its room in the cache.
const LARGEST_CACHED: usize = 20_000;

pub struct Driver {
    pub helper: Helper,
}

impl Driver {
    /// `None` unless the validator is C++ with testlib.
    pub fn of(validator: &Helper) -> Option<Self> {
        let text = &validator.source.text;
        let uses_testlib = validator.language.name == "C++" && text.contains("testlib.h");
        uses_testlib
            .then(|| Self { helper: validator.with_text(format!("{PRELUDE}#line 1\n{text}")) })
    }

    /// A valid `input` as the validator reads it. `None` if the driver does not read it in the same way.
    pub fn trace(&self, input: &str) -> Result<Option<Trace>> {
        let trace = self.ask("trace", input, None, input.len() <= LARGEST_CACHED)?;
        Ok(trace.filter(|trace| trace.text().trim_end() == input.trim_end()))
    }

    /// The same up to the line on which `last` first reads.
    pub fn trace_start(&self, input: &str, last: Site) -> Result<Option<Trace>> {
        self.ask("trace", input, Some(last), true)
    }

    /// The `edited` trace with its counts, lists and bounds put in step. With a `last` site, it ends
    /// after the line on which that first reads.
    pub fn replay(&self, edited: &Trace, last: Option<Site>) -> Result<Option<Trace>> {
        self.ask("replay", &edited.tape(), last, false)
    }

    fn ask(
        &self,
        mode: &str,
        text: &str,
        last: Option<Site>,
        is_cached: bool,
    ) -> Result<Option<Trace>> {
        let request =
            format!("{mode} {MOST_TOKENS} {MOST_BYTES} {}\n{text}", last.map_or(-1, i32::from));
        let limits = Helper::limits_with(TIME);
        let reply = if is_cached {
            self.helper.ask(&[], &request, limits)
        } else {
            self.helper.run(Call::default(), &request, limits)
        };
        Ok(reply?
            .ok()
            .filter(|reply| reply.status == 0)
            .and_then(|reply| Trace::parse(&reply.text)))
    }
}
