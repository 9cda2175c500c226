//! A file of settings in YAML, whose faults are told with their line.

use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::words;
use crate::support::encoding::decode_file;
use crate::support::files;
use crate::{Error, Result};

pub struct Document {
    /// A mapping, or nothing.
    pub root: Yaml,
    name: String,
    text: String,
}

impl Document {
    /// `name` is what to call it.
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        Self::parse(decode_file(&files::read(path)?).0, name)
    }

    pub fn parse(text: String, name: &str) -> Result<Self> {
        let documents = YamlLoader::load_from_str(&text)
            .map_err(|error| words::broken_yaml(name, error.marker().line(), error.info()))?;
        let root = documents.into_iter().next().unwrap_or(Yaml::Null);
        if !root.is_null() && root.as_hash().is_none() {
            return Err(words::not_a_mapping(name));
        }
        Ok(Self { root, name: name.to_owned(), text })
    }

    /// The error that a `sentence` makes of its name, the line of the `key`, and the key.
    pub fn fault(&self, key: &str, sentence: impl Fn(String, usize, String) -> Error) -> Error {
        let is_its_line = |line: &str| line.contains(key) && !line.trim_start().starts_with('#');
        let line = 1 + self.text.lines().position(is_its_line).unwrap_or(0);
        sentence(self.name.clone(), line, key.to_owned())
    }

    /// The `value` of `key`, which must be 0 or more. `None` if there is none.
    pub fn number(&self, key: &str, value: &Yaml) -> Result<Option<f64>> {
        if value.is_null() || value.is_badvalue() {
            return Ok(None);
        }
        let number = scalar(value).and_then(|text| text.parse().ok());
        let number = number.filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.map(Some).ok_or_else(|| self.fault(key, words::bad_limit))
    }
}

/// A value as it was typed, with or without quotes.
pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}
