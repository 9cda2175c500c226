//! JavaScript, on Node.

use std::path::Path;
use std::{fs, io};

use itertools::Itertools;

use super::interface::{Extra, Installer, Language, Toolchain, VariantOrder};
use super::source::tokens::{Syntax, mentions, tokens};
use super::source::with_portable_stdin;
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Launch, Leniency, Recipe, Tool, Toolbox, words};
use crate::Result;
use crate::process::{Needs, system};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    flags: &["javascript", "js", "node"],
    extensions: &["js", "cjs", "mjs"],
    runtimes: &["node", "nodejs"],
    extra_time: Extra { times: 3, plus: 2 },
    extra_memory: Extra { times: 2, plus: 0 },
    idle_megabytes: 40,
    toolchain: Some(&Node),
    tool: "node",
    installer: Installer {
        linux: "apt install nodejs",
        macos: "brew install node",
        windows: "winget install OpenJS.NodeJS.LTS",
    },
    needs: Needs {
        search_paths: &["NODE_PATH"],
        cleared: &["NODE_"],
        kept: &["NODE_PATH", "NODE_VERSION"],
        installed_parts: &["share/nodejs"],
        ..Needs::NONE
    },
    syntax: Some(Syntax::JavaScript),
    trace_format: Some(TraceFormat {
        full_stack: Some("Maximum call stack"),
        ..TraceFormat::with_cause(r"(?m)^(\w*Error\b.*)")
    }),
    ..Language::DEFAULT
};

const COMMON_JS: &str = "solution.cjs";
const ES_MODULE: &str = "solution.mjs";
const PRELOADED: &str = "line-ends.cjs";

/// The modules that the batch runner replaces with its own versions. A program that requires any
/// other module is not run in a batch.
const BATCHED_MODULES: &[&str] = &["fs", "readline", "node:fs", "node:readline"];
#[rustfmt::skip]
const UNFIT_FOR_BATCHES: &[&str] = &[
    // With these a program can leave work for later, or reach the runner's own objects.
    "async", "await", "import", "export", "Promise", "then", "eval", "Function", "globalThis",
    "__proto__", "getPrototypeOf",
    // The runner would give up on every job that uses these, so a batch would only lose time.
    "module", "exports", "global", "Buffer", "setTimeout", "readSync", "writeSync", "question",
    "setEncoding", "resume", "'data'", "\"data\"",
];

struct Node;

impl Toolchain for Node {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        const QUESTION: &str = "[process.execPath, process.version, ...require('module').globalPaths].join(String.fromCharCode(10))";
        toolbox.find_interpreter(&["node", "nodejs"], &["-p", QUESTION])
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        let node = builder.tool.home().to_string_lossy();
        let text = clean_copy(source);
        let check = |file: &str| {
            builder.write(file, &text)?;
            builder.diagnostics(words(&[&node, "--check", file]))
        };

        let mut file = COMMON_JS;
        if let Some(as_script) = check(COMMON_JS)? {
            if let Some(as_module) = check(ES_MODULE)? {
                let is_module = as_script.contains("outside a module");
                return Ok(Compiled::Rejected(if is_module { as_module } else { as_script }));
            }
            file = ES_MODULE;
        }

        let mut interpreter = words(&[&node]);
        if let Some(bytes) = system::interpreter_stack(builder.tool.home()) {
            // `--stack-size` is in kilobytes. It is set to three quarters of the real stack, so
            // that Node reports a stack overflow before the real stack runs out.
            interpreter.push(format!("--stack-size={}", bytes / 1024 * 3 / 4).into());
        }
        if !system::IS_LINUX && text.contains("EOL") {
            // The input's lines always end in `\n`, but on Windows `os.EOL` is `\r\n`. A script may
            // split its input at `os.EOL`, so a preloaded script sets `os.EOL` to `\n`.
            builder.write(
                PRELOADED,
                r"Object.defineProperty(require('os'), 'EOL', { value: '\n' });",
            )?;
            interpreter.extend(["--require".into(), builder.folder.join(PRELOADED).into()]);
        }
        Ok(Compiled::Built(Recipe {
            idle: Some([interpreter.clone(), words(&["-e", "console.log(0)"])].concat()),
            leniencies: (file == ES_MODULE).then_some(Leniency::EsModule).into_iter().collect(),
            ..Recipe::new(Launch::Script { interpreter, text }, file)
        }))
    }

    /// On Unix, Node writes to a pipe asynchronously, so `process.exit()` loses any output that is
    /// not yet written. `NODE_OPTIONS` makes Node preload a script that makes the writes blocking.
    /// An environment variable works even when the user's own command starts Node.
    fn variables(&self, folder: &Path) -> Result<Vec<(&'static str, String)>> {
        if cfg!(windows) {
            return Ok(Vec::new());
        }
        let preloaded = folder.join("blocking-output.cjs");
        fs::write(&preloaded, program_text!("supplied/blocking-output.cjs"))?;
        // In `NODE_OPTIONS`, Node reads quotes and backslashes as JSON does, so the path is quoted
        // as a JSON string.
        let quoted =
            serde_json::to_string(&preloaded.to_string_lossy()).map_err(io::Error::from)?;
        Ok(vec![("NODE_OPTIONS", format!("--require {quoted}"))])
    }

    fn batch_runner(&self, launch: &Launch, source: &str) -> Option<Launch> {
        let Launch::Script { interpreter, .. } = launch.clone() else { return None };
        let text = program_text!("supplied/batch.cjs").to_owned();
        is_fit_for_batches(source).then_some(Launch::Script { interpreter, text })
    }

    fn build_variants(
        &self,
        _: &Builder<'_>,
        recipe: &Recipe,
        order: &VariantOrder<'_>,
    ) -> Result<Vec<Option<Launch>>> {
        let Launch::Script { interpreter, .. } = &recipe.launch else { return Ok(Vec::new()) };
        let script =
            |source| Launch::Script { interpreter: interpreter.clone(), text: clean_copy(source) };
        Ok(order.sources.iter().map(|source| Some(script(source))).collect())
    }
}

fn is_fit_for_batches(source: &str) -> bool {
    let tokens = tokens(source, Syntax::JavaScript);
    let imports = tokens.iter().tuple_windows().filter(|(call, _, _)| call.text == "require");
    let mut modules = imports.map(|(_, _, name)| name.text.trim_matches(['"', '\'', '`']));
    modules.all(|name| BATCHED_MODULES.contains(&name))
        && !mentions(source, Syntax::JavaScript, UNFIT_FOR_BATCHES)
}

/// The text to run for a `source`, which then reads its input as it would on a judge that runs Linux.
fn clean_copy(source: &str) -> String {
    let text = with_portable_stdin(source.to_owned());
    if system::IS_LINUX { text } else { text.replace("process.platform", "'linux'") }
}
