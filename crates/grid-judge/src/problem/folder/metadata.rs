//! Reading a problem's settings from `metadata.yaml`. An unknown key is ignored, unless it looks
//! like a misspelt setting.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use yaml_rust2::Yaml;

use super::yaml::{Document, entries, scalar};
use super::{File, Settings, words};
use crate::Result;
use crate::problem::Comparison;

/// The names that the file may have, the usual one first.
const NAMES: [&str; 2] = ["metadata.yaml", "metadata.yml"];
/// A limit outside these ranges was probably written in another unit.
pub(super) const MILLISECONDS: RangeInclusive<f64> = 10.0..=86_400_000.0;
pub(super) const MEGABYTES: RangeInclusive<f64> = 1.0..=32_768.0;
/// A `timeLimit` up to this value is in seconds, and a larger one is in milliseconds.
const MOST_SECONDS: f64 = 60.0;
const SIGNS_OF_A_SETTING: &[&str] =
    &["time", "mem", "limit", "toler", "special", "interact", "epsilon"];
const SETTINGS_EXTENSIONS: &[&str] = &[".yaml", ".yml", ".json", ".toml", ".xml"];
const SETTINGS_NAMES: &[&str] = &["meta", "problem", "config", "init", "limit"];

/// Reads the metadata file, and removes it from the `files`. `None` if there is none.
pub(super) fn read(files: &mut Vec<File>) -> Result<Option<Settings>> {
    let place_of = |name: &&str| files.iter().position(|file| file.name.eq_ignore_ascii_case(name));
    let Some(place) = NAMES.iter().find_map(place_of) else { return Ok(None) };
    let file = files.remove(place);
    parse(&Document::read(&file.path, &file.name)?).map(Some)
}

/// The title of the problem in `folder`. Other settings are not checked, so that listing a library
/// is quick.
pub(super) fn title_in(folder: &Path) -> Option<String> {
    let names = fs::read_dir(folder).ok()?.flatten().flat_map(|it| it.file_name().into_string());
    let name = names.filter(|name| is_metadata(name)).min()?;
    let document = Document::read(&folder.join(&name), &name).ok()?;
    scalar(&document.root["title"])
}

pub(super) fn is_metadata(name: &str) -> bool {
    NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The names of the `files` that look like files of settings, which are reported as unused.
pub(super) fn look_alikes(files: &[File]) -> impl Iterator<Item = String> {
    let looks_alike = |file: &&File| {
        let name = file.name.to_lowercase();
        let is_settings = SETTINGS_EXTENSIONS.iter().any(|end| name.ends_with(end));
        let is_ours = SETTINGS_NAMES.iter().any(|start| name.starts_with(start));
        file.is_at_the_top()
            && (is_settings && is_ours || name.starts_with("metadata") || name.ends_with(".prob"))
    };
    files.iter().filter(looks_alike).map(|file| file.name.clone())
}

fn parse(document: &Document) -> Result<Settings> {
    let mut settings = Settings::default();
    for (key, value) in entries(&document.root) {
        let plain_key = key.to_lowercase().replace(['_', '-', ' '], "");
        let number = || document.number(&key, value);
        // Some problems have 0 where the limit is unknown.
        let limit = |scale: f64, sensible: RangeInclusive<f64>| match number()? {
            None | Some(0.0) => Ok(None),
            Some(limit) if sensible.contains(&(limit * scale)) => Ok(Some((limit * scale) as u64)),
            Some(_) => Err(document.fault(&key, words::absurd_limit)),
        };
        let flag = || match scalar(value).map(|text| text.to_lowercase()).as_deref() {
            None | Some("false" | "no") => Ok(false),
            Some("true" | "yes") => Ok(true),
            Some(_) => Err(document.fault(&key, words::bad_flag)),
        };

        match plain_key.as_str() {
            "title" => settings.title = scalar(value),
            "externallink" => settings.link = scalar(value),
            "timelimitms" | "timelimit" => {
                let is_in_seconds = plain_key == "timelimit" && number()? <= Some(MOST_SECONDS);
                let scale = if is_in_seconds { 1000.0 } else { 1.0 };
                settings.time = limit(scale, MILLISECONDS)?.map(Duration::from_millis);
            }
            "memorylimitmb" | "memorylimit" => settings.megabytes = limit(1.0, MEGABYTES)?,
            "tolerance" => settings.comparison = number()?.map(Comparison::within),
            "isspecialjudge" | "specialjudge" => settings.is_special_judge = flag()?,
            "outputonly" => settings.is_output_only = flag()?,
            "codes" => {
                let tags = entries(value).filter_map(|(file, tag)| Some((file, scalar(tag)?)));
                settings.codes = tags.collect();
            }
            _ if looks_like_a_setting(&plain_key, value) => {
                return Err(document.fault(&key, words::unknown_setting));
            }
            _ => {}
        }
    }
    Ok(settings)
}

fn looks_like_a_setting(key: &str, value: &Yaml) -> bool {
    // Keys such as `timestamp` and `members` contain `time` or `mem`, but are not settings. So the
    // value must look like a setting too: `true`, a mapping, or a short text that starts with a
    // digit.
    let is_an_amount =
        |text: String| text.starts_with(|first: char| first.is_ascii_digit()) && text.len() <= 8;
    let could_set = value.as_bool() == Some(true)
        || value.as_hash().is_some()
        || scalar(value).is_some_and(is_an_amount);
    could_set && SIGNS_OF_A_SETTING.iter().any(|sign| key.contains(sign))
}
