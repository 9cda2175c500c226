//! The list of problems.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Host, naming};
use crate::Result;
use crate::builtin::{self, Builtin, Definition, Testdata};
use crate::problem::Problem;
use crate::words::errors;

pub struct Catalogue {
    testdata: Testdata,
}

impl Catalogue {
    pub fn new(host: &Host) -> Self {
        Self { testdata: host.testdata.clone() }
    }

    pub fn built_in(&self) -> Vec<Arc<dyn Problem>> {
        builtin::ALL.iter().map(|definition| self.open(definition)).collect()
    }

    /// The problem that a user calls `name`.
    pub fn find(&self, name: &str) -> Result<Arc<dyn Problem>> {
        builtin::find(name).map(|definition| self.open(definition)).ok_or_else(|| {
            let mut known = builtin::ALL.iter().map(|it| format!("{} ({})", it.name, it.number));
            errors::unknown_problem(name, known.join(", "))
        })
    }

    pub fn named_by(&self, path: &Path) -> Option<Arc<dyn Problem>> {
        naming::in_path(path).map(|definition| self.open(definition))
    }

    fn open(&self, definition: &'static Definition) -> Arc<dyn Problem> {
        Arc::new(Builtin::new(definition, self.testdata.clone()))
    }
}
