//! A source that did not build, once it is known that the source is at fault.

use super::denial::tells_of_a_denial;
use crate::Result;
use crate::language::interface::{Language, Toolchain};
use crate::language::source::Source;
use crate::language::tools::{BuildOptions, Builder, Compiled};
use crate::support::terminal::excerpt;
use crate::support::words::{Text, errors, report as words};

#[derive(Clone, Debug)]
pub struct CompileError {
    /// What the compiler printed.
    pub diagnostics: String,
    /// Possible causes of the error other than the code itself, such as an old compiler.
    pub notes: Vec<Text>,
}

impl CompileError {
    pub(super) fn new(diagnostics: String, source: &Source) -> Self {
        let mut notes = Vec::from_iter(source.doubt_about_encoding());
        // Compilers quote the user's source on lines with `|`. Those lines are skipped, because the
        // source itself may contain text such as "Permission denied".
        if diagnostics.lines().any(|line| !line.contains('|') && tells_of_a_denial(line)) {
            notes.push(words::COMPILER_IS_CONFINED);
        }
        Self { diagnostics, notes }
    }

    /// Makes sure that the source is at fault, by building programs that are known to be good. This
    /// fails if the toolchain cannot build even an empty one, as when it has no linker.
    pub(super) fn confirm(
        mut self,
        language: &Language,
        toolchain: &dyn Toolchain,
        builder: &Builder<'_>,
    ) -> Result<Self> {
        let runner = &builder.toolbox.runner;
        runner.check_machine()?;
        self.notes.extend(toolchain.notes_on(builder, &self.diagnostics)?);
        let build = |source: &str| {
            let (folder, options) = (runner.folder()?, &BuildOptions::default());
            toolchain.build(&Builder { folder: folder.path(), options, ..*builder }, source)
        };

        let advice = language.install_command();
        if let Some(recent) = language.recent_program {
            if let Compiled::Built(_) = build(recent)? {
                return Ok(self);
            }
            self.notes.push(words::old_compiler(advice));
        }
        match build(language.empty_program)? {
            Compiled::Built(_) => Ok(self),
            Compiled::Rejected(cause) => {
                Err(errors::broken_toolchain(language.name, excerpt(&cause, 10, 2), advice))
            }
        }
    }
}
