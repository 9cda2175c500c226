//! A value that is made on first use, by a step that may fail.

use std::sync::OnceLock;

use crate::Result;

/// A cell that remembers the result of its first initialisation. An error is remembered too, so
/// that a failed build, for example, is not tried again for every case.
pub struct Memo<T>(OnceLock<Result<T>>);

impl<T> Memo<T> {
    /// Returns the value. Only the first call runs `make`, and later calls return the same value or
    /// the same error. If the cell was created from a value, `make` is never run.
    pub fn get_or_make(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        self.0.get_or_init(make).as_ref().map_err(Clone::clone)
    }
}

impl<T> From<T> for Memo<T> {
    fn from(value: T) -> Self {
        Self(OnceLock::from(Ok(value)))
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}
