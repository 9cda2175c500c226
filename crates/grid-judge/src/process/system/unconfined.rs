//! Any system but Linux: nothing keeps a program from the user's files.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::process::Confinement;

pub struct Confiner;

impl Confiner {
    pub fn new(_confinement: &Confinement) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn apply_to(&self, _command: &mut Command) -> io::Result<()> {
        Ok(())
    }
}

pub fn can_confine() -> bool {
    false
}

pub fn hides(_confinement: &Confinement, _path: &Path) -> bool {
    false
}
