//! The `constants` of `problem.yaml`, which a package's other files use as `{{name}}`.

use std::collections::HashMap;

use regex_lite::{Captures, Regex};
use yaml_rust2::Yaml;

use crate::problem::folder::ProgramFile;
use crate::problem::folder::yaml::{entries, scalar};

/// The constants' values, each under the key that other files use: `name` or `name.variant`.
pub struct Constants(HashMap<String, String>);

impl Constants {
    pub fn of(constants: &Yaml) -> Self {
        let mut values = HashMap::new();
        for (name, constant) in entries(constants) {
            if let Some(value) = scalar(constant).or_else(|| scalar(&constant["value"])) {
                values.insert(format!("{name}.value"), value.clone());
                values.insert(name.clone(), value);
            }
            for (variant, value) in entries(constant) {
                values.extend(scalar(value).map(|value| (format!("{name}.{variant}"), value)));
            }
        }
        Self(values)
    }

    /// Replaces each `{{name}}` in the `text` with the value of that constant. If there is no
    /// constant of that name, the text is left as it is, because `{{x}}` is also valid C++.
    pub fn fill_in(&self, text: &str) -> String {
        let sequence = Regex::new(r"\{\{([\w.]+)\}\}").expect("the pattern is valid");
        let value = |found: &Captures<'_>| {
            self.0.get(&found[1]).cloned().unwrap_or_else(|| found[0].to_owned())
        };
        sequence.replace_all(text, value).into_owned()
    }

    pub fn fill_in_program(&self, program: &mut ProgramFile) {
        program.source.text = self.fill_in(&program.source.text);
        for companion in &mut program.companions {
            companion.text = self.fill_in(&companion.text);
        }
    }
}
