//! A source that did not build, once it is known that the source is at fault.

use super::toolchain::{Build, Builder, Toolbox};
use super::{Language, system};
use crate::Result;
use crate::source::OddEncoding;
use crate::terminal::excerpt;
use crate::words::errors;

#[derive(Clone, Debug)]
pub struct CompileError {
    /// The compiler's words.
    pub diagnostics: String,
    pub odd_encoding: Option<OddEncoding>,
    /// How to install a newer compiler, if this one refuses code that the old judge took.
    pub upgrade: Option<&'static str>,
}

impl CompileError {
    /// Fails if the toolchain cannot build even an empty program, as when it has no linker.
    pub(super) fn confirm(
        toolbox: &Toolbox,
        language: &'static Language,
        build: Build,
        diagnostics: String,
        odd_encoding: Option<OddEncoding>,
    ) -> Result<Self> {
        toolbox.runner.check_machine()?;
        let failure = |source: &str| -> Result<Option<String>> {
            let folder = toolbox.runner.folder()?;
            Ok(build(&Builder { toolbox, language, folder: folder.path() }, source)?.err())
        };

        if let Some(recent) = language.recent_program
            && failure(recent)?.is_none()
        {
            return Ok(Self { diagnostics, odd_encoding, upgrade: None });
        }
        if let Some(cause) = failure(language.empty_program)? {
            return Err(errors::broken_toolchain(language.name, excerpt(cause, 10, 2)));
        }
        let upgrade = language.recent_program.map(|_| system::installer(language.package));
        Ok(Self { diagnostics, odd_encoding, upgrade })
    }
}
