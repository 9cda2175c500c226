//! A YAML file of settings, with errors that name the line of the key at fault.

use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::{decoded, words};
use crate::{Error, Result};

pub struct Document {
    /// The top level of the file: a mapping, or null if the file is empty.
    pub root: Yaml,
    name: String,
    text: String,
}

impl Document {
    /// Reads the file at `path`, which errors will call `name`.
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        Self::parse(decoded(path)?, name)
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

    /// An error about the `key`. The `sentence` is given the file's name, the key's line and the
    /// key.
    pub fn fault(&self, key: &str, sentence: impl Fn(String, usize, String) -> Error) -> Error {
        let is_its_line = |line: &str| line.contains(key) && !line.trim_start().starts_with('#');
        let line = 1 + self.text.lines().position(is_its_line).unwrap_or(0);
        sentence(self.name.clone(), line, key.to_owned())
    }

    /// The `value` of `key` as a number, which must be 0 or more. `None` if the value is missing.
    pub fn number(&self, key: &str, value: &Yaml) -> Result<Option<f64>> {
        if value.is_null() || value.is_badvalue() {
            return Ok(None);
        }
        let number = scalar(value).and_then(|text| text.parse().ok());
        let number = number.filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.map(Some).ok_or_else(|| self.fault(key, words::bad_limit))
    }
}

/// The keys and values of a `mapping`. Any other kind of value has none.
pub fn entries(mapping: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    let entries = mapping.as_hash().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((scalar(key)?, value)))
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
