//! Python, on CPython and on PyPy.

use super::interface::{Extra, Installer, Language, Probed, Toolchain, Tracer, VariantOrder};
use super::source::tokens::{Syntax, mentions};
use super::source::with_portable_stdin;
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Launch, Recipe, Tool, Toolbox, words};
use super::tracing::{Detail, Probing};
use crate::Result;
use crate::process::{Needs, system};

/// On Windows the launcher `py` comes first, since it knows the Pythons that are not on the path.
const CPYTHON_COMMANDS: &[&str] =
    if cfg!(windows) { &["py -3", "python", "python3"] } else { &["python3", "python"] };

pub const PYTHON: Language = Language {
    name: "Python",
    flags: &["python", "py", "python3"],
    extensions: &["py"],
    runtimes: &["python", "py"],
    extra_time: Extra { times: 3, plus: 2 },
    extra_memory: Extra { times: 2, plus: 32 },
    toolchain: Some(&Python { commands: CPYTHON_COMMANDS }),
    tool: CPYTHON_COMMANDS[0],
    installer: Installer {
        linux: "apt install python3",
        macos: "brew install python",
        windows: "winget install Python.Python.3.12",
    },
    needs: Needs {
        search_paths: &["PYTHONPATH"],
        locations: &["PYTHONHOME", "PYTHONUSERBASE"],
        cleared: &["PYTHON", "PYPY"],
        kept: &["PYTHONHOME", "PYTHONPATH"],
        // With a fixed seed for hashes, a run that depends on the order of a set can be repeated.
        set: &[("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONHASHSEED", "0")],
        settings: &["python", "pypy"],
        installed_parts: &["pyvenv.cfg"],
        ..Needs::NONE
    },
    recent_program: Some("match 1:\n    case _:\n        pass\n"),
    syntax: Some(Syntax::Python),
    trace_format: Some(TraceFormat {
        is_innermost_last: true,
        full_stack: Some("RecursionError"),
        ..TraceFormat::with_cause(r"(?m)^([\w.]*(?:Error|Exception|Iteration)\b.*)")
    }),
    faster_runtime: Some("pypy"),
    ..Language::DEFAULT
};

pub const PYPY: Language = Language {
    name: "PyPy",
    flags: &["pypy", "pypy3"],
    extensions: &[],
    runtimes: &["pypy"],
    extra_memory: Extra { times: 2, plus: 128 },
    toolchain: Some(&Python { commands: &["pypy3", "pypy"] }),
    tool: "pypy3",
    installer: Installer {
        linux: "apt install pypy3",
        macos: "brew install pypy3",
        windows: "scoop install pypy3",
    },
    faster_runtime: None,
    ..PYTHON
};

const FILE: &str = "solution.py";

/// A source that mentions any of these names is not run in a batch. The batch runner runs each job
/// in a forked process. With these names, a program could behave differently in that process, or
/// leave something running after the job ends.
const UNFIT_FOR_BATCHES: &[&str] =
    &["signal", "__file__", "fork", "multiprocessing", "daemon", "setDaemon", "_thread"];

struct Python {
    /// The commands that may start this interpreter, in the order in which they are tried.
    commands: &'static [&'static str],
}

impl Toolchain for Python {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        const QUESTION: &str = "import sys; assert sys.version_info[0] >= 3; \
        print(sys.executable, sys.hexversion, *sys.path, sep=chr(10))";
        toolbox.find_interpreter(self.commands, &["-c", QUESTION])
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        builder.write(FILE, &clean_copy(source))?;
        let check = [builder.tool.words.clone(), words(&["-m", "py_compile", FILE])].concat();
        Ok(match builder.diagnostics(check)? {
            Some(diagnostics) => Compiled::Rejected(diagnostics),
            None => Compiled::Built(Recipe::new(script(builder, source), FILE)),
        })
    }

    fn batch_runner(&self, launch: &Launch, source: &str) -> Option<Launch> {
        let Launch::Script { interpreter, .. } = launch.clone() else { return None };
        let runner =
            Launch::Script { interpreter, text: program_text!("supplied/batch.py").to_owned() };
        (system::CAN_FORK && !mentions(source, Syntax::Python, UNFIT_FOR_BATCHES)).then_some(runner)
    }

    fn build_variants(
        &self,
        builder: &Builder<'_>,
        _: &Recipe,
        order: &VariantOrder<'_>,
    ) -> Result<Vec<Option<Launch>>> {
        Ok(order.sources.iter().map(|source| Some(script(builder, source))).collect())
    }

    fn tracer(&self) -> Option<&dyn Tracer> {
        Some(self)
    }
}

impl Tracer for Python {
    /// The source is not edited here. `tracer.py` adds the probes when it runs, because it can use
    /// Python's own parser.
    fn build(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        probing: Probing,
    ) -> Result<Option<Probed>> {
        const TRACER: &str = "grid_judge_tracer.py";
        let Launch::Script { mut interpreter, text } = recipe.launch.clone() else {
            return Ok(None);
        };
        builder.write(TRACER, program_text!("tracer/tracer.py"))?;
        let detail = if probing.detail == Detail::Values { "values" } else { "counts" };
        interpreter.extend([builder.folder.join(TRACER).into(), detail.into()]);
        Ok(Some(Probed { launch: Launch::Script { interpreter, text }, sites: Vec::new() }))
    }
}

fn script(builder: &Builder<'_>, source: &str) -> Launch {
    let interpreter = [builder.tool.words.clone(), words(&["-W", "ignore"])].concat();
    Launch::Script { interpreter, text: clean_copy(source) }
}

/// The text to run for a `source`. It is saved as UTF-8, so it must not declare another encoding.
fn clean_copy(source: &str) -> String {
    let mut lines: Vec<&str> = source.split('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "#";
        }
    }
    with_portable_stdin(lines.join("\n"))
}
