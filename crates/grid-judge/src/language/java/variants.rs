//! Building the variants (edited copies) of a Java program. Each variant is put in its own package
//! so that the class names do not clash, and one run of javac builds them all.

use itertools::Itertools;

use super::compiler::javac;
use super::source::JavaSource;
use crate::Result;
use crate::language::interface::VariantOrder;
use crate::language::jvm;
use crate::language::tools::{Builder, Launch, blamed_variants};

/// The most times that javac is run on one set of variants. After a failed run, the variants with
/// errors are dropped and the rest are built again. Two runs may not be enough, because javac
/// reports some kinds of error only after all errors of other kinds are gone.
const MOST_PASSES: usize = 4;

pub fn build(builder: &Builder<'_>, order: &VariantOrder<'_>) -> Result<Vec<Option<Launch>>> {
    let VariantOrder { sources, folder, is_cancelled } = *order;
    let builder = &Builder { folder, ..*builder };
    let mut members = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        if let Some(moved) =
            moved_to_package(source, &builder.options.file_stem, &format!("variant{index}"))
        {
            builder.write(&moved.path, &moved.text)?;
            members.push((index, moved));
        }
    }

    let mut launches = vec![None; sources.len()];
    for _ in 0..MOST_PASSES {
        builder.write("files", &members.iter().map(|(_, moved)| &moved.path).join("\n"))?;
        let command =
            javac(builder, &["-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "@files"])?;
        let Some(diagnostics) = builder.diagnostics_until(command, is_cancelled)? else {
            for (index, moved) in members {
                launches[index] = Some(jvm::launch(builder.tool, folder, moved.main_class));
            }
            break;
        };

        let faulty = blamed_variants(&diagnostics);
        members.retain(|(index, _)| !faulty.contains(index));
        if faulty.is_empty() {
            break;
        }
    }
    Ok(launches)
}

/// A variant's source after it has been moved into its own package.
struct Moved {
    path: String,
    text: String,
    main_class: String,
}

fn moved_to_package(source: &str, file_stem: &str, package: &str) -> Option<Moved> {
    let source = JavaSource::new(source, file_stem);
    if source.is_compact {
        return Some(Moved {
            path: format!("{package}.java"),
            text: source.text,
            main_class: package.to_owned(),
        });
    }
    Some(Moved {
        path: format!("{package}/{}", source.file_name),
        text: source.in_package(package),
        main_class: format!("{package}.{}", source.main_class.as_ref()?),
    })
}
