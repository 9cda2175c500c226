//! `metadata.yaml`. Keys that we do not know are ignored.

use std::collections::HashMap;
use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::words;
use crate::encoding::decode_file;
use crate::{Result, files};

pub const FILE: &str = "metadata.yaml";
/// A day in milliseconds, or as many megabytes.
const LARGEST_LIMIT: f64 = 86_400_000.0;

#[derive(Default)]
pub struct Metadata {
    pub title: Option<String>,
    pub link: Option<String>,
    pub milliseconds: Option<u64>,
    pub megabytes: Option<u64>,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    /// A language's tag, by the file's name.
    pub codes: HashMap<String, String>,
}

impl Metadata {
    /// `None` if the folder has none.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        if !path.is_file() {
            return Ok(None);
        }
        Self::parse(&decode_file(&files::read(&path)?).0, &path).map(Some)
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let documents = YamlLoader::load_from_str(text)
            .map_err(|it| words::broken_yaml(path.display(), it.marker().line(), it.info()))?;
        let Some(root) = documents.first().filter(|root| !root.is_null()) else {
            return Ok(Self::default());
        };
        if root.as_hash().is_none() {
            return Err(words::not_a_mapping(path.display()));
        }

        let line_of = |key: &str| 1 + text.lines().position(|line| line.contains(key)).unwrap_or(0);
        let limit = |key: &str| match scalar(&root[key]).map(|value| value.parse::<f64>()) {
            // Some problems have 0 where the limit is unknown.
            None | Some(Ok(0.0)) => Ok(None),
            Some(Ok(value @ 1.0..=LARGEST_LIMIT)) => Ok(Some(value as u64)),
            Some(_) => Err(words::bad_limit(path.display(), line_of(key), key)),
        };
        let flag = |key: &str| match scalar(&root[key]).map(|it| it.to_lowercase()).as_deref() {
            None | Some("false" | "no") => Ok(false),
            Some("true" | "yes") => Ok(true),
            Some(_) => Err(words::bad_flag(path.display(), line_of(key), key)),
        };
        let codes = root["codes"].as_hash().into_iter().flatten();
        Ok(Self {
            title: scalar(&root["title"]),
            link: scalar(&root["externalLink"]),
            milliseconds: limit("timeLimitMs")?,
            megabytes: limit("memoryLimitMb")?,
            is_special_judge: flag("isSpecialJudge")?,
            is_output_only: flag("outputOnly")?,
            codes: codes.filter_map(|(file, tag)| scalar(file).zip(scalar(tag))).collect(),
        })
    }
}

/// A value as it was typed, with or without quotes.
fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn known_keys_are_read_however_they_are_quoted() {
        let text = "title: 2048\ntimeLimitMs: '500'\nmemoryLimitMb: 0\nlater: [1]\nisSpecialJudge: True\ncodes:\n  a.py: pypy3\n";
        let read = Metadata::parse(text, Path::new(FILE)).unwrap();
        assert_eq!(
            (read.title.unwrap(), read.milliseconds, read.megabytes),
            ("2048".into(), Some(500), None)
        );
        assert!(read.is_special_judge && read.codes["a.py"] == "pypy3");
    }

    #[rstest]
    #[case("title: a\ntimeLimitMs: 1: 2\n", "line 2")]
    #[case("title: a\n\ntimeLimitMs: 1 s\n", "line 3: `timeLimitMs`")]
    #[case("memoryLimitMb: -4\n", "line 1: `memoryLimitMb`")]
    #[case("outputOnly: perhaps\n", "true or false")]
    #[case("just words\n", "`key: value`")]
    fn a_fault_has_its_line(#[case] text: &str, #[case] said: &str) {
        let error = Metadata::parse(text, Path::new(FILE)).err().unwrap().to_string();
        assert!(error.contains(FILE) && error.contains(said), "{error}");
    }
}
