//! Linux on a processor that seccompiler does not know, where no filter can be made.

use std::io;

use super::Gaps;
use crate::process::Role;

#[derive(Clone)]
pub struct Filter;

impl Filter {
    pub fn new(_role: Role, _gaps: Gaps) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn apply(&mut self) -> io::Result<bool> {
        Ok(false)
    }

    pub fn is_enforced(&self) -> bool {
        false
    }
}
