//! A Kattis package, in the legacy format or that of 2025-09: its limits, its rules for comparing,
//! and its output validator. Its pairs are read as any others are.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use yaml_rust2::Yaml;

use super::metadata::{MEGABYTES, MILLISECONDS};
use super::yaml::{Document, scalar};
use super::{CaseRules, File, ProblemFolder, ProgramFile, Settings, words};
use crate::problem::{Comparison, Spacing, Tolerance};
use crate::toolchain::Language;
use crate::words::Text;
use crate::{Result, files};

pub(super) const FILE: &str = "problem.yaml";
const TIME_LIMIT_FILE: &str = ".timelimit";
const USUAL_MEGABYTES: u64 = 2048;
const USUAL_COMPARISON: Comparison = Comparison { ignores_case: true, ..Comparison::WORDS };

/// These are for the package's authors, and decide no verdict.
const AUTHORS_FOLDERS: &[&str] = &[
    "submissions/",
    "input_validators/",
    "input_format_validators/",
    "generators/",
    "attachments/",
    "statement/",
    "problem_statement/",
    "solution/",
    "data/invalid_input",
    "data/invalid_output",
    "data/valid_output",
];

pub(super) struct Package {
    document: Document,
    seconds: Option<f64>,
    /// The settings of its groups and cases, its output validator, and all else that is no pair.
    files: Vec<File>,
}

impl Package {
    /// Takes all but the pairs out of the `files`. `None` if they are no package.
    pub fn take(folder: &Path, files: &mut Vec<File>) -> Result<Option<Self>> {
        let place = files.iter().position(|file| file.name == FILE);
        let Some(file) = place.map(|place| files.remove(place)) else { return Ok(None) };
        let document = Document::read(&file.path, FILE)?;

        let mut seconds = document.number("time_limit", &document.root["limits"]["time_limit"])?;
        if seconds.is_none() && folder.join(TIME_LIMIT_FILE).is_file() {
            let text = files::as_input(&files::read(&folder.join(TIME_LIMIT_FILE))?);
            seconds = Some(
                text.trim()
                    .parse()
                    .map_err(|_| words::bad_limit(TIME_LIMIT_FILE, 1, "time_limit"))?,
            );
        }

        files.retain(|file| !AUTHORS_FOLDERS.iter().any(|start| file.name.starts_with(start)));
        let is_no_pair = |file: &mut File| {
            let is_settings = file.name.starts_with("data/") && file.name.ends_with(".yaml");
            is_settings
                || ["output_validator", "include/"].iter().any(|start| file.name.starts_with(start))
                || file.name.contains(".files/")
        };
        Ok(Some(Self { document, seconds, files: files.extract_if(.., is_no_pair).collect() }))
    }

    pub fn apply_to(&self, folder: &mut ProblemFolder) -> Result<()> {
        self.read_limits(&mut folder.settings)?;
        let name = &self.document.root["name"];
        folder.settings.title =
            scalar(name).or_else(|| scalar(&name["en"])).or(folder.settings.title.take());
        // An `.out` is what the statement shows.
        folder.unused.retain(|name| !(name.starts_with("data/sample/") && name.ends_with(".out")));

        folder.settings.refusal = self.refusal();
        if folder.settings.refusal.is_some() {
            return Ok(());
        }
        if self.has_own_validator() {
            let sources =
                self.files.iter().filter(|file| file.name.starts_with("output_validator"));
            let Ok(file) =
                sources.filter(|file| Language::of_file(&file.path).is_some()).exactly_one()
            else {
                folder.settings.refusal = Some(words::NO_SINGLE_OUTPUT_VALIDATOR);
                return Ok(());
            };
            folder.programs.checker =
                Some(ProgramFile::read(&file.path, Language::of_file(&file.path), None)?);
            folder.programs.has_kattis_checker = true;
        } else {
            folder.unused.extend(
                self.files
                    .iter()
                    .map(|file| file.name.clone())
                    .filter(|name| name.starts_with("output_validator")),
            );
        }
        self.read_rules(folder)
    }

    fn read_limits(&self, settings: &mut Settings) -> Result<()> {
        let megabytes = self.document.number("memory", &self.document.root["limits"]["memory"])?;
        if megabytes.is_some_and(|limit| !MEGABYTES.contains(&limit)) {
            return Err(self.document.fault("memory", words::absurd_limit));
        }
        if self.seconds.is_some_and(|limit| !MILLISECONDS.contains(&(1000.0 * limit))) {
            return Err(self.document.fault("time_limit", words::absurd_limit));
        }

        settings.megabytes =
            megabytes.map(|limit| limit as u64).or(settings.megabytes).or(Some(USUAL_MEGABYTES));
        settings.time = self.seconds.map(Duration::from_secs_f64).or(settings.time);
        settings.has_no_allowances |= self.seconds.is_some();
        Ok(())
    }

    /// The words of `type` and `validation`.
    fn kinds(&self) -> Vec<String> {
        ["type", "validation"].iter().flat_map(|key| words_of(&self.document.root[*key])).collect()
    }

    fn has_own_validator(&self) -> bool {
        self.kinds().iter().any(|kind| kind == "custom")
            || self.files.iter().any(|file| file.name.starts_with("output_validator/"))
    }

    fn refusal(&self) -> Option<Text> {
        let kinds = self.kinds();
        let is = |kind: &str| kinds.iter().any(|it| it == kind);
        let extra_file = self
            .files
            .iter()
            .find(|file| file.name.starts_with("include/") || file.name.contains(".files/"));

        if is("interactive") {
            Some(words::IS_INTERACTIVE)
        } else if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind))
        {
            Some(words::unsupported_type(kind))
        } else if is("score") || is("scoring") && self.has_own_validator() {
            Some(words::GIVES_SCORES)
        } else {
            extra_file.map(|file| words::gives_a_file(&file.name))
        }
    }

    /// A case has the flags of the nearest file that sets any: its own, or a group's above it.
    fn read_rules(&self, folder: &mut ProblemFolder) -> Result<()> {
        let mut flags_by_place = HashMap::new();
        for file in self.files.iter().filter(|file| file.name.ends_with(".yaml")) {
            let root = Document::read(&file.path, &file.name)?.root;
            let group = ["/testdata.yaml", "/test_group.yaml", ".yaml"]
                .iter()
                .find_map(|end| file.name.strip_suffix(end));
            let flags = [&root["output_validator_args"], &root["output_validator_flags"]]
                .into_iter()
                .find(|it| !it.is_badvalue());
            flags_by_place.extend(group.zip(flags.map(words_of)));
        }

        let common = words_of(&self.document.root["validator_flags"]);
        if !self.has_own_validator() {
            folder.settings.comparison = Some(comparison(&common)?);
        }
        for pair in &folder.pairs {
            let mut places =
                Path::new(pair.name.trim_end_matches(".in")).ancestors().filter_map(Path::to_str);
            let own = places.find_map(|place| flags_by_place.get(place));
            let flags = common.iter().chain(own.into_iter().flatten()).cloned().collect_vec();
            let rules = if self.has_own_validator() {
                CaseRules::CheckerArguments(flags)
            } else {
                CaseRules::Compared(comparison(&flags)?)
            };
            folder.settings.rules_by_case.insert(pair.name.clone(), rules);
        }
        Ok(())
    }
}

/// Of a list, or of one string.
fn words_of(value: &Yaml) -> Vec<String> {
    match value.as_vec() {
        Some(items) => items.iter().filter_map(scalar).collect(),
        None => scalar(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

/// What the default output validator does with these `flags`.
fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison = USUAL_COMPARISON;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            let number = flags.next().and_then(|word| word.parse().ok());
            number
                .filter(|error: &f64| *error >= 0.0)
                .ok_or_else(|| words::bad_validator_flag(flag))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_absolute_tolerance" => {
                comparison.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                comparison.tolerance.get_or_insert_default().relative = error()?
            }
            "float_tolerance" => {
                let error = error()?;
                comparison.tolerance = Some(Tolerance { absolute: error, relative: error });
            }
            _ => return Err(words::bad_validator_flag(flag)),
        }
    }
    Ok(comparison)
}
