//! Rust.

use super::interface::{Extra, Installer, Language, Toolchain};
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Leniency, Tool, Toolbox, Words, with_fewest_errors, words};
use crate::Result;
use crate::process::{Needs, STACK, system};

pub const RUST: Language = Language {
    name: "Rust",
    flags: &["rust", "rs"],
    extensions: &["rs"],
    extra_memory: Extra { times: 1, plus: 16 },
    tool: "rustc",
    is_native: true,
    toolchain: Some(&Rust),
    installer: Installer {
        linux: "apt install rustc",
        macos: "brew install rust",
        windows: "winget install Rustlang.Rustup",
    },
    needs: Needs { cleared: &["RUST_"], ..Needs::NONE },
    empty_program: "fn main() {}\n",
    recent_program: Some("fn main() { assert!(Some(1).is_none_or(|it| it > 0)); }\n"),
    trace_format: Some(TraceFormat::with_cause(r"panicked at .*\n(.*)")),
    ..Language::DEFAULT
};

const FILE: &str = "solution.rs";
/// The editions that a source is tried in, with the usual one first.
const EDITIONS: [&str; 3] = ["Rust 2021", "Rust 2018", "Rust 2024"];

struct Rust;

impl Toolchain for Rust {
    /// rustup chooses a toolchain by the current directory, and builds run in another directory. So
    /// this asks `rustc`, in the user's directory, where the chosen toolchain is installed.
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        let tool = toolbox.find(&["rustc"], &["--print", "sysroot", "--print", "cfg"])?;
        if let Some(tool) = &tool {
            toolbox.allow_program(tool.home().join("bin/rustc"));
            toolbox.allow_program("cc");
        }
        Ok(tool)
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        let tool = builder.tool;
        let rustc = [tool.installed_at(tool.home(), "rustc"), stack_flags(tool)].concat();
        builder.write(FILE, source)?;

        let mut failures = Vec::new();
        for edition in EDITIONS {
            let flag = edition.replace("Rust ", "--edition=");
            let command = [rustc.clone(), words(&["-O", &flag, "-Awarnings", FILE])].concat();
            match builder.diagnostics(command)? {
                // An old compiler rejects an edition that it does not know. That error says nothing
                // about the source, so it is ignored.
                Some(diagnostics)
                    if diagnostics.contains("`--edition`")
                        || diagnostics.contains("-Z unstable-options") => {}
                Some(diagnostics) => failures.push(diagnostics),
                None => {
                    let mut recipe = builder.recipe(FILE);
                    if edition != EDITIONS[0] {
                        recipe.leniencies.push(Leniency::Dialect(edition));
                    }
                    return Ok(Compiled::Built(recipe));
                }
            }
        }
        Ok(Compiled::Rejected(with_fewest_errors(failures)))
    }
}

/// The linker flags that give a program a large stack. They are needed only on systems where the
/// size of the stack is set at link time.
fn stack_flags(rustc: &Tool) -> Words {
    let is_msvc = rustc.reply.contains(r#"target_env="msvc""#);
    let flag = if is_msvc { Some(format!("/STACK:{STACK}")) } else { system::linker_stack_flag() };
    flag.iter().map(|flag| format!("-Clink-arg={flag}").into()).collect()
}
