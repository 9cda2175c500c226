//! Python, PyPy and JavaScript.

use std::path::Path;
use std::{fs, io};

use super::builder::{Builder, Compiled, Launch, Leniency, Recipe, words};
use super::toolbox::{Tool, Toolbox};
use crate::Result;
use crate::process::system;

pub fn find_python(toolbox: &Toolbox) -> Result<Option<Tool>> {
    find_one_of(toolbox, system::PYTHONS)
}

pub fn find_pypy(toolbox: &Toolbox) -> Result<Option<Tool>> {
    find_one_of(toolbox, &["pypy3", "pypy"])
}

fn find_one_of(toolbox: &Toolbox, pythons: &[&str]) -> Result<Option<Tool>> {
    const QUESTION: &str = "import sys; assert sys.version_info[0] >= 3; \
        print(sys.executable, sys.hexversion, *sys.path, sep=chr(10))";
    Ok(toolbox.find(pythons, &["-c", QUESTION])?.map(|tool| as_interpreter(toolbox, tool)))
}

pub fn find_node(toolbox: &Toolbox) -> Result<Option<Tool>> {
    const QUESTION: &str = "[process.execPath, process.version, ...require('module').globalPaths].join(String.fromCharCode(10))";
    Ok(toolbox
        .find(&["node", "nodejs"], &["-p", QUESTION])?
        .map(|tool| as_interpreter(toolbox, tool)))
}

/// The name on the path may be a version manager's script, which is slow to start. So its reply has
/// the interpreter's own path, its version, and then the folders of its packages.
fn as_interpreter(toolbox: &Toolbox, tool: Tool) -> Tool {
    let mut lines = tool.reply.lines();
    let interpreter = lines.next().unwrap_or_default();
    toolbox.allow_program(interpreter);
    lines.skip(1).for_each(|folder| toolbox.allow(folder));
    Tool { words: words(&[interpreter]), ..tool }
}

pub fn build_python(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "solution.py";
    let python = builder.tool()?.words[0].to_string_lossy().into_owned();

    let text = as_on_the_judge(source);
    builder.write(FILE, &text)?;
    if let Some(diagnostics) = builder.diagnostics(words(&[&python, "-m", "py_compile", FILE]))? {
        return Ok(Err(diagnostics));
    }
    let interpreter = words(&[&python, "-W", "ignore"]);
    Ok(Ok(Recipe::new(Launch::Script { interpreter, text }, FILE)))
}

pub fn build_javascript(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const COMMON_JS: &str = "solution.cjs";
    const ES_MODULE: &str = "solution.mjs";
    const PRELOADED: &str = "line-ends.cjs";
    let node = builder.tool()?.words[0].to_string_lossy().into_owned();
    let text = as_on_the_judge(source);
    let check = |file: &str| {
        builder.write(file, &text)?;
        builder.diagnostics(words(&[&node, "--check", file]))
    };

    let mut file = COMMON_JS;
    if let Some(as_script) = check(COMMON_JS)? {
        if let Some(as_module) = check(ES_MODULE)? {
            let is_module = as_script.contains("outside a module");
            return Ok(Err(if is_module { as_module } else { as_script }));
        }
        file = ES_MODULE;
    }

    let mut interpreter = words(&[&node]);
    if let Some(bytes) = system::interpreter_stack(Path::new(&node)) {
        // In kilobytes, and well inside the real stack, so that Node reports an overflow.
        interpreter.push(format!("--stack-size={}", bytes / 1024 * 3 / 4).into());
    }
    if !system::IS_LINUX && text.contains("EOL") {
        // The input's lines end as on Linux, and a script may split it at `os.EOL`.
        builder
            .write(PRELOADED, r"Object.defineProperty(require('os'), 'EOL', { value: '\n' });")?;
        interpreter.extend(["--require".into(), builder.folder.join(PRELOADED).into()]);
    }
    Ok(Ok(Recipe {
        idle: Some([interpreter.clone(), words(&["-e", "console.log(0)"])].concat()),
        leniencies: (file == ES_MODULE).then_some(Leniency::EsModule).into_iter().collect(),
        ..Recipe::new(Launch::Script { interpreter, text }, file)
    }))
}

/// The `NODE_OPTIONS` with which Node loses none of its output. They name a file that this puts in
/// the run's `folder`. A variable also reaches a Node that the user's own command starts.
pub(super) fn node_options(folder: &Path) -> io::Result<String> {
    let preloaded = folder.join("blocking-output.cjs");
    fs::write(&preloaded, program_text!("supplied/blocking-output.cjs"))?;
    // Node reads quotes and backslashes there as JSON does.
    Ok(format!("--require {}", serde_json::to_string(&preloaded.to_string_lossy())?))
}

/// A script's clean copy, which reads its input here as it would on a judge that runs Linux.
pub fn as_on_the_judge(source: &str) -> String {
    // Python would read the clean copy in the encoding that the original declared.
    let mut lines: Vec<&str> = source.split('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "#";
        }
    }
    let mut text = lines.join("\n");

    if !system::IS_LINUX {
        text = text.replace("process.platform", "'linux'");
    }
    if !system::HAS_DEV_STDIN {
        // Each run finds its input at that relative path.
        for quote in ['"', '\'', '`'] {
            text = text.replace(&format!("{quote}/dev/stdin"), &format!("{quote}dev/stdin"));
        }
    }
    text
}
