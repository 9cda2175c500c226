//! A Kattis package's limits. If it states no time limit, one is worked out from its accepted
//! submissions.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use yaml_rust2::Yaml;

use crate::Result;
use crate::problem::folder::metadata::{MEGABYTES, MILLISECONDS};
use crate::problem::folder::yaml::{Document, scalar};
use crate::problem::folder::{ProgramFile, Settings, words};
use crate::support::files;

const USUAL_MEGABYTES: u64 = 2048;
const USUAL_OUTPUT_MEGABYTES: u64 = 8;
const TIME_LIMIT_FILE: &str = ".timelimit";
const DOMJUDGE_FILE: &str = "domjudge-problem.ini";

/// The format's default ratios of the time limit to the slowest accepted run, in the legacy version
/// and in later ones.
const LEGACY_MULTIPLIER: f64 = 5.0;
const MULTIPLIER: f64 = 2.0;
const RESOLUTION_SECONDS: f64 = 1.0;
const MULTIPLIERS: RangeInclusive<f64> = 1.0..=1000.0;

/// How the time limit follows from the accepted submissions.
pub struct TimeRule {
    /// Those of the accepted submissions that the judge can build.
    pub accepted: Vec<ProgramFile>,
    /// Whether the judge can build all of them.
    pub is_complete: bool,
    multiplier: f64,
    resolution_seconds: f64,
}

impl TimeRule {
    /// Reads the rule from `problem.yaml`. Each of the `accepted` submissions is `None` if the
    /// judge cannot build it.
    pub(super) fn read(document: &Document, accepted: Vec<Option<ProgramFile>>) -> Result<Self> {
        let limits = &document.root["limits"];
        let version = scalar(&document.root["problem_format_version"]);
        let multiplier = if version.is_none_or(|version| version.starts_with("legacy")) {
            limit(document, limits, "time_multiplier", MULTIPLIERS)?.unwrap_or(LEGACY_MULTIPLIER)
        } else {
            limit(document, &limits["time_multipliers"], "ac_to_time_limit", MULTIPLIERS)?
                .unwrap_or(MULTIPLIER)
        };
        let resolution = limit(document, limits, "time_resolution", sensible_seconds())?;
        Ok(Self {
            is_complete: accepted.iter().all(Option::is_some),
            accepted: accepted.into_iter().flatten().collect(),
            multiplier,
            resolution_seconds: resolution.unwrap_or(RESOLUTION_SECONDS),
        })
    }

    /// The time limit, given the `slowest` run of any accepted submission.
    pub fn limit(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution_seconds).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.resolution_seconds)
    }
}

/// Puts the limits that the package in `folder` states into the `settings`.
pub(super) fn read(document: &Document, folder: &Path, settings: &mut Settings) -> Result<()> {
    let limits = &document.root["limits"];
    let megabytes = |key: &str| -> Result<Option<u64>> {
        Ok(limit(document, limits, key, MEGABYTES)?.map(|megabytes| megabytes as u64))
    };
    settings.megabytes = megabytes("memory")?.or(settings.megabytes).or(Some(USUAL_MEGABYTES));
    settings.output_megabytes = megabytes("output")?.or(Some(USUAL_OUTPUT_MEGABYTES));

    let seconds = match limit(document, limits, "time_limit", sensible_seconds())? {
        Some(seconds) => Some(seconds),
        None => seconds_in_other_files(folder)?,
    };
    settings.time = seconds.map(Duration::from_secs_f64).or(settings.time);
    settings.has_no_allowances |= seconds.is_some();
    Ok(())
}

fn sensible_seconds() -> RangeInclusive<f64> {
    MILLISECONDS.start() / 1000.0..=MILLISECONDS.end() / 1000.0
}

/// The number under `key` in the `mapping`, which is a part of the `document`.
fn limit(
    document: &Document,
    mapping: &Yaml,
    key: &str,
    sensible: RangeInclusive<f64>,
) -> Result<Option<f64>> {
    match document.number(key, &mapping[key])? {
        Some(number) if !sensible.contains(&number) => {
            Err(document.fault(key, words::absurd_limit))
        }
        number => Ok(number),
    }
}

/// The time limit in `.timelimit` or `domjudge-problem.ini`. The legacy format has no key for it,
/// so judges keep it in such files.
fn seconds_in_other_files(folder: &Path) -> Result<Option<f64>> {
    let text_of = |name: &str| -> Result<Option<String>> {
        let path = folder.join(name);
        path.is_file().then(|| Ok(files::as_input(&files::read(&path)?))).transpose()
    };
    if let Some(text) = text_of(TIME_LIMIT_FILE)? {
        return parse_seconds(&text, TIME_LIMIT_FILE, 1).map(Some);
    }
    for (number, line) in (1..).zip(text_of(DOMJUDGE_FILE)?.unwrap_or_default().lines()) {
        let setting = line.split(';').next().and_then(|setting| setting.split_once('='));
        if let Some((key, value)) = setting
            && key.trim().eq_ignore_ascii_case("timelimit")
        {
            return parse_seconds(value, DOMJUDGE_FILE, number).map(Some);
        }
    }
    Ok(None)
}

fn parse_seconds(text: &str, file: &str, line: usize) -> Result<f64> {
    match text.trim().trim_matches(['"', '\'']).parse() {
        Ok(seconds) if sensible_seconds().contains(&seconds) => Ok(seconds),
        Ok(_) => Err(words::absurd_limit(file, line, "timelimit")),
        Err(_) => Err(words::bad_limit(file, line, "timelimit")),
    }
}
