//! The Java virtual machine (JVM), on which Java and Kotlin run.

mod heap;

use std::path::Path;

pub use heap::run_timed;

use super::interface::{Extra, Language};
use super::stack_trace::TraceFormat;
use super::tools::{Launch, Leniency, Recipe, Tool, Toolbox, Words, words};
use crate::Result;
use crate::process::{Needs, STACK};
use crate::support::MEGABYTE;

/// The facts that the languages of the JVM share.
pub const LANGUAGE: Language = Language {
    extra_time: Extra { times: 2, plus: 1 },
    extra_memory: Extra { times: 2, plus: 16 },
    idle_megabytes: 40,
    needs: Needs {
        locations: &["JAVA_HOME", "JDK_HOME"],
        cleared: &["JAVA_TOOL_OPTIONS", "JAVA_OPTS", "_JAVA_", "JDK_"],
        kept: &["JDK_HOME"],
        settings: &["java"],
        ..Needs::NONE
    },
    trace_format: Some(TraceFormat {
        full_stack: Some("StackOverflowError"),
        full_heap: Some("OutOfMemoryError: Java heap space"),
        dump_file: Some("hs_err_"),
        ..TraceFormat::with_cause(r#"Exception in thread ".*?" (.*)"#)
    }),
    ..Language::DEFAULT
};

/// Without these flags, a JVM that is killed would leave a file behind, and one with a warning
/// would print it on stdout.
const QUIET: &[&str] = &["-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UsePerfData", "-Xlog:disable"];
const PROPERTIES: &[&str] = &[
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// How to start `main_class` on the JVM that belongs to `tool`.
pub fn launch(tool: &Tool, class_path: &Path, main_class: String) -> Launch {
    let mut runtime = runtime(tool);
    runtime.extend(["-cp".into(), class_path.into()]);
    Launch::Hosted { runtime, heap: heap::lean, entry: main_class }
}

pub fn recipe(tool: &Tool, launch: Launch, file_name: &str, leniencies: Vec<Leniency>) -> Recipe {
    let idle = [runtime(tool), heap::lean(0), words(&["-version"])].concat();
    Recipe { idle: Some(idle), leniencies, ..Recipe::new(launch, file_name) }
}

/// The command that starts `java` with the judge's flags. It uses the `java` from the same
/// installation as `tool`, because the first `java` on the `PATH` may be too old to run the classes
/// that `javac` builds.
fn runtime(tool: &Tool) -> Words {
    let on_the_path = Tool { words: words(&["java"]), reply: String::new() };
    let stack = format!("-Xss{}m", STACK / MEGABYTE);
    let flags = ["-DONLINE_JUDGE=1", "-DBOJ=1", "-Djava.io.tmpdir=.", &stack];
    [on_the_path.installed_at(home(tool), "java"), words(&[QUIET, PROPERTIES, &flags].concat())]
        .concat()
}

/// The flags for the JVM on which a compiler itself runs.
pub fn compiler_flags() -> Words {
    let flags = [QUIET, heap::QUICK_START, PROPERTIES].concat();
    flags.iter().map(|flag| format!("-J{flag}").into()).collect()
}

/// Finds a `tool` that runs on a JVM, and asks it for that JVM's settings. `prefix` is what the
/// tool wants before a flag that is meant for its JVM.
pub fn find(toolbox: &Toolbox, tool: &str, prefix: &str) -> Result<Option<Tool>> {
    let flags = [QUIET, PROPERTIES, &["-XshowSettings:properties", "-version"]].concat();
    let question: Vec<String> = flags.iter().map(|flag| format!("{prefix}{flag}")).collect();
    let tool = toolbox.find(&[tool], &question.iter().map(String::as_str).collect::<Vec<_>>())?;

    if let Some(home) = tool.as_ref().map(home) {
        // Up to JDK 8, the runtime is a folder within the JDK.
        toolbox.allow(home.parent().filter(|_| home.ends_with("jre")).unwrap_or(home));
    }
    Ok(tool)
}

/// The folder in which the JVM behind `tool` is installed. It is empty if the JVM did not say.
pub fn home(tool: &Tool) -> &Path {
    Path::new(property(tool, "java.home").unwrap_or_default())
}

/// The major version of the JVM behind `tool`. JDK 8 calls itself 1.8.
pub fn version(tool: &Tool) -> Option<u32> {
    property(tool, "java.specification.version")?.rsplit('.').next()?.parse().ok()
}

fn property<'a>(tool: &'a Tool, name: &str) -> Option<&'a str> {
    tool.reply.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
}
