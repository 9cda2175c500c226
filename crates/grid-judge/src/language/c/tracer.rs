//! Building a C or C++ program with probes.

use std::fs;

use super::compiler::{Compiler, FOR_SPEED, Family};
use super::shortcuts;
use crate::Result;
use crate::language::interface::{Probed, Tracer};
use crate::language::source::tokens::Syntax;
use crate::language::tools::{Builder, Companion, Launch, Recipe};
use crate::language::tracing::Probing;
use crate::language::tracing::probes::{Instrumented, instrument};

const EXECUTABLE: &str = "traced";

impl Tracer for Family {
    /// The copy is optimised as the program is, so that undefined behaviour most often does the same.
    fn build(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        probing: Probing,
    ) -> Result<Option<Probed>> {
        let Some(compiler) = Compiler::of(recipe) else { return Ok(None) };
        let source = fs::read_to_string(builder.folder.join(self.file))?;
        let Instrumented { text, sites } = instrument(&source, Syntax::C, probing);
        let file = format!("traced-{}", self.file);
        builder.write(&file, &format!("#include \"tracer.h\"\n{text}"))?;

        let sources = [
            Companion::new("tracer.c", program_text!("tracer/tracer.c")),
            Companion::new("tracer.h", program_text!("tracer/tracer.h")),
        ];
        sources.iter().try_for_each(|source| builder.write(&source.name, &source.text))?;
        let object = shortcuts::object(compiler, builder, &sources)?;
        let tracer = object.as_deref().and_then(|path| path.to_str()).unwrap_or(&sources[0].name);
        let flags = [tracer, "-pthread", "-o", EXECUTABLE];
        let is_built = shortcuts::build(compiler, builder, &file, FOR_SPEED, &flags)?.is_none();
        let launch = Launch::Words(vec![builder.executable(EXECUTABLE).into()]);
        Ok(is_built.then_some(Probed { launch, sites }))
    }
}
