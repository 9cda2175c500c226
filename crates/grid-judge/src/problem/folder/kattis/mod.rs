//! A Kattis package, in the legacy format or that of 2025-09: its limits, its rules for comparing,
//! and its programs. Its input and answer files are not read here, but by the module `pairs`, as
//! for any other folder.

mod constants;
mod limits;
mod programs;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use constants::Constants;
use itertools::Itertools;
pub use limits::TimeRule;
use yaml_rust2::Yaml;

use super::yaml::{Document, scalar};
use super::{CaseRules, File, Pair, ProblemFolder, ProgramFile, decoded, words};
use crate::Result;
use crate::problem::{Comparison, Ending, Spacing, Tolerance};
use crate::support::encoding::decode_file;
use crate::support::files;
use crate::support::words::Text;

pub(super) const FILE: &str = "problem.yaml";
const USUAL_COMPARISON: Comparison = Comparison { ignores_case: true, ..Comparison::WORDS };

const ACCEPTED_SUBMISSIONS: &str = "submissions/accepted/";
/// In the legacy format this folder may hold several validators, each a file or a folder.
const LEGACY_OUTPUT_VALIDATORS: &str = "output_validators/";
const OUTPUT_VALIDATOR: &str = "output_validator/";
const VALIDATORS: [&str; 3] = [OUTPUT_VALIDATOR, LEGACY_OUTPUT_VALIDATORS, STATIC_VALIDATOR];
const STATIC_VALIDATOR: &str = "static_validator/";
/// A file with one of these endings is only shown in the statement or offered for download, and is
/// not a case.
const FOR_DISPLAY: [&str; 3] = [".statement", ".download", ".interaction"];

/// These folders are for the package's authors, and hold no case that a solution is judged on.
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

pub(super) struct KattisPackage {
    folder: PathBuf,
    document: Document,
    constants: Constants,
    /// The YAML settings of each group of cases and of each case, with that group's or case's path.
    settings_by_place: Vec<(String, Document)>,
    accepted_submissions: Vec<File>,
    /// The files of the package's validators, and those that it gives to a solution.
    files: Vec<File>,
}

impl KattisPackage {
    /// Reads the package, and removes from `files` all but its inputs and answers. `None` if there
    /// is no `problem.yaml`.
    pub fn take(folder: &Path, files: &mut Vec<File>) -> Result<Option<Self>> {
        let place = files.iter().position(|file| file.name == FILE);
        let Some(file) = place.map(|place| files.remove(place)) else { return Ok(None) };
        let document = Document::read(&file.path, FILE)?;
        let constants = Constants::of(&document.root["constants"]);

        let accepted_submissions =
            files.extract_if(.., |file| file.name.starts_with(ACCEPTED_SUBMISSIONS)).collect();
        files.retain(|File { name, .. }| {
            !AUTHORS_FOLDERS.iter().any(|start| name.starts_with(start))
                && !FOR_DISPLAY.iter().any(|end| name.ends_with(end))
        });
        let is_a_program_or_given = |file: &mut File| {
            VALIDATORS.iter().any(|start| file.name.starts_with(start))
                || is_given_to_a_solution(file)
        };
        let taken = files.extract_if(.., is_a_program_or_given).collect();

        let is_settings =
            |file: &mut File| file.name.starts_with("data/") && file.name.ends_with(".yaml");
        let mut settings_by_place = Vec::new();
        for File { name, path } in files.extract_if(.., is_settings) {
            let text = constants.fill_in(&decoded(&path)?);
            let ends = ["/testdata.yaml", "/test_group.yaml", ".yaml"];
            let place = ends.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
            settings_by_place.push((place.to_owned(), Document::parse(text, &name)?));
        }

        Ok(Some(Self {
            folder: folder.to_owned(),
            document,
            constants,
            settings_by_place,
            accepted_submissions,
            files: taken,
        }))
    }

    pub fn apply_to(&self, folder: &mut ProblemFolder) -> Result<()> {
        limits::read(&self.document, &self.folder, &mut folder.settings)?;
        let name = &self.document.root["name"];
        folder.settings.title =
            scalar(name).or_else(|| scalar(&name["en"])).or(folder.settings.title.take());
        // A sample's `.out` is only what the statement shows, so it is not reported as unused.
        folder.unused.retain(|name| !(name.starts_with("data/sample/") && name.ends_with(".out")));

        folder.settings.refusal = self.refusal();
        if folder.settings.refusal.is_some() {
            return Ok(());
        }
        if self.has_own_validator() {
            let Some(validator) = self.output_validator()? else {
                folder.settings.refusal = Some(words::NO_SINGLE_OUTPUT_VALIDATOR);
                return Ok(());
            };
            (folder.programs.checker, folder.programs.has_kattis_checker) = (Some(validator), true);
        } else {
            folder.unused.extend(self.files.iter().map(|file| file.name.clone()));
        }
        if folder.settings.time.is_none() {
            folder.settings.time_rule = Some(self.time_rule()?);
        }
        self.read_rules(folder)
    }

    /// The package's output validator. `None` unless there is exactly one and the judge can build
    /// it.
    fn output_validator(&self) -> Result<Option<ProgramFile>> {
        let mut validators = programs::within(LEGACY_OUTPUT_VALIDATORS, &self.files);
        validators.push(programs::within(OUTPUT_VALIDATOR, &self.files).concat());
        validators.retain(|files| files.iter().any(|file| programs::is_a_source(file)));
        let [files] = &validators[..] else { return Ok(None) };
        programs::read(files, &self.constants)
    }

    fn time_rule(&self) -> Result<TimeRule> {
        let submissions = programs::within(ACCEPTED_SUBMISSIONS, &self.accepted_submissions);
        let accepted = submissions.iter().map(|files| programs::read(files, &self.constants));
        TimeRule::read(&self.document, accepted.try_collect()?)
    }

    /// The words under `type` and `validation`, such as `interactive` or `custom`.
    fn kinds(&self) -> Vec<String> {
        ["type", "validation"].iter().flat_map(|key| words_of(&self.document.root[*key])).collect()
    }

    fn has_own_validator(&self) -> bool {
        self.kinds().iter().any(|kind| kind == "custom")
            || self.files.iter().any(|file| file.name.starts_with(OUTPUT_VALIDATOR))
    }

    fn refusal(&self) -> Option<Text> {
        let kinds = self.kinds();
        let is = |kind: &str| kinds.iter().any(|it| it == kind);
        let has_arguments =
            |(_, settings): &&(String, Document)| !words_of(&settings.root["args"]).is_empty();

        if is("interactive") {
            Some(words::IS_INTERACTIVE)
        } else if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind))
        {
            Some(words::unsupported_type(kind))
        } else if is("score") || is("scoring") && self.has_own_validator() {
            Some(words::GIVES_SCORES)
        } else if self.files.iter().any(|file| file.name.starts_with(STATIC_VALIDATOR)) {
            Some(words::JUDGES_THE_SOURCE)
        } else if let Some((place, _)) = self.settings_by_place.iter().find(has_arguments) {
            Some(words::gives_arguments(place))
        } else {
            let given = self.files.iter().find(|file| is_given_to_a_solution(file));
            given.map(|file| words::gives_a_file(&file.name))
        }
    }

    /// Finds how each case's output is judged. A case takes its flags from the nearest file that
    /// sets any: its own, or that of a group above it.
    fn read_rules(&self, folder: &mut ProblemFolder) -> Result<()> {
        let mut flags_by_place = HashMap::new();
        for (place, Document { root, .. }) in &self.settings_by_place {
            let legacy = &root["output_validator_flags"];
            // In the legacy format, the flags may be in a mapping with their validator's name.
            let legacy = if legacy.is_hash() { &legacy["flags"] } else { legacy };
            let flags = [&root["output_validator_args"], legacy]
                .into_iter()
                .find(|flags| !flags.is_badvalue());
            flags_by_place.extend(flags.map(|flags| (place.as_str(), words_of(flags))));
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
                CaseRules::Compared(with_the_ending_of(pair, comparison(&flags)?)?)
            };
            folder.settings.rules_by_case.insert(pair.name.clone(), rules);
        }
        Ok(())
    }
}

fn is_given_to_a_solution(file: &File) -> bool {
    file.name.starts_with("include/") || file.name.contains(".files/")
}

/// If the `comparison` requires exact white space, this makes it also require that an output ends
/// with the same white space as the `pair`'s answer file. Any other comparison is returned
/// unchanged.
fn with_the_ending_of(pair: &Pair, comparison: Comparison) -> Result<Comparison> {
    let (Spacing::Exact, Some(answer)) = (comparison.spacing, &pair.answer) else {
        return Ok(comparison);
    };
    let ending = Ending::of(&decode_file(&files::read_data(answer)?).0);
    let ending = ending.ok_or_else(|| words::odd_ending(&pair.name))?;
    Ok(Comparison { ending: Some(ending), ..comparison })
}

/// The items of a list, or the words of one string.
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
            let error = flags.next().and_then(|word| word.parse::<f64>().ok());
            error.filter(|&error| error >= 0.0).ok_or_else(|| words::bad_validator_flag(flag))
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
