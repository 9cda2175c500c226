//! Copies of a Java program, each in a package of its own: one javac builds them all.

use itertools::Itertools;

use super::blamed;
use crate::Result;
use crate::language::toolchain::builder::{Builder, Launch, words};
use crate::language::toolchain::jvm::{self, Jvm};
use crate::language::toolchain::screen;

/// javac finds some errors only once there are none of other kinds.
const MOST_PASSES: usize = 4;
pub fn build(
    builder: &Builder<'_>,
    jvm: &Jvm,
    sources: &[String],
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Option<Launch>>> {
    let mut members = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        if let Some(moved) =
            jvm::moved_to_package(source, &builder.options.file_stem, &format!("variant{index}"))
        {
            builder.write(&moved.path, &moved.text)?;
            members.push((index, moved));
        }
    }
    builder.write(screen::JAVA_FILE, screen::JAVA)?;

    let mut launches = vec![None; sources.len()];
    for _ in 0..MOST_PASSES {
        builder.write("files", &members.iter().map(|(_, moved)| &moved.path).join("\n"))?;
        let flags = words(&[
            "-Xmaxerrs",
            "100000",
            "-XDshould-stop.ifError=FLOW",
            screen::JAVA_FILE,
            "@files",
        ]);
        let command = [jvm::javac(builder)?, flags].concat();
        let Some(diagnostics) = builder.diagnostics_until(command, is_cancelled)? else {
            for (index, moved) in members {
                launches[index] =
                    Some(Launch::Jvm(jvm.with_class(builder.folder, moved.main_class)));
            }
            break;
        };

        let faulty = blamed(&diagnostics, "variant");
        members.retain(|(index, _)| !faulty.contains(index));
        if faulty.is_empty() {
            break;
        }
    }
    Ok(launches)
}
