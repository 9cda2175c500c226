//! Calling javac.

use crate::Result;
use crate::language::jvm;
use crate::language::tools::{Builder, Words, words};

const BATCH_RUNNER_FILE: &str = "grid_judge/Batch.java";

/// The command that compiles the batch runner and the `arguments`, in the builder's folder.
pub fn javac(builder: &Builder<'_>, arguments: &[&str]) -> Result<Words> {
    builder.write(BATCH_RUNNER_FILE, program_text!("supplied/Batch.java"))?;
    let javac = builder.tool.installed_at(jvm::home(builder.tool), "javac");
    let flags = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", "."];
    Ok([javac, jvm::compiler_flags(), words(&flags), words(arguments), words(&[BATCH_RUNNER_FILE])]
        .concat())
}
