//! A source that did not build, once it is known that the source is at fault.

use crate::Result;
use crate::language::toolchain::builder::{Build, BuildOptions, Builder};
use crate::language::toolchain::tells_of_a_denial;
use crate::process::system;
use crate::support::terminal::excerpt;
use crate::support::words::{Text, errors, report as words};

#[derive(Clone, Debug)]
pub struct CompileError {
    /// The compiler's words.
    pub diagnostics: String,
    /// What else, beside the code itself, may be behind it.
    pub notes: Vec<Text>,
}

impl CompileError {
    /// Fails if the toolchain cannot build even an empty program, as when it has no linker.
    pub(super) fn confirm(
        builder: &Builder<'_>,
        build: Build,
        diagnostics: String,
        doubt_about_encoding: Option<Text>,
    ) -> Result<Self> {
        let Builder { toolbox, language, .. } = *builder;
        toolbox.runner.check_machine()?;
        let failure = |source: &str| -> Result<Option<String>> {
            let folder = toolbox.runner.folder()?;
            Ok(build(
                &Builder { folder: folder.path(), options: &BuildOptions::default(), ..*builder },
                source,
            )?
            .err())
        };

        let mut notes = Vec::from_iter(doubt_about_encoding);
        // A line with `|` quotes the source, which may say anything.
        if diagnostics.lines().any(|line| !line.contains('|') && tells_of_a_denial(line)) {
            notes.push(words::COMPILER_IS_CONFINED);
        }
        if let Some(recent) = language.recent_program
            && failure(recent)?.is_none()
        {
            return Ok(Self { diagnostics, notes });
        }
        if let Some(cause) = failure(language.empty_program)? {
            let advice = system::installer(language.package);
            return Err(errors::broken_toolchain(language.name, excerpt(&cause, 10, 2), advice));
        }
        if language.recent_program.is_some() {
            notes.push(words::old_compiler(system::installer(language.package)));
        }
        Ok(Self { diagnostics, notes })
    }
}
