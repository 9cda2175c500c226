//! What the tests share. A wrong program is a right one from `solutions/` with an edit.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::Duration;

use grid_judge::language::solution::{Fill, Request, Run, Solution};
use grid_judge::language::source::Source;
use grid_judge::language::{BuildOptions, Built, Language, Leniency, Toolbox};
use grid_judge::process::{Limits, Runner};
use grid_judge::support::cache::Cache;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_grid-judge");

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Each text is replaced wherever it stands.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

/// In English, with cache and data folders that are not the user's.
pub fn grid_judge() -> Command {
    let mut command = Command::new(BINARY);
    command
        .env("LC_ALL", "C")
        .env_remove("LANGUAGE")
        .env_remove("GRID_JUDGE_LIBRARY")
        .env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A finished command, as text.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Finished {
    /// Checks the exit status, and that stdout or stderr holds each of the `phrases`, however wrapped.
    #[track_caller]
    pub fn expect(&self, status: i32, phrases: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{said}");
        let unwrapped = said.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in phrases {
            assert!(
                said.contains(phrase) || unwrapped.contains(phrase),
                "no `{phrase}` in:\n{said}"
            );
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Checks the verdict, and that the findings are of just these kinds.
    #[track_caller]
    pub fn expect_exactly(&self, verdict: &str, kinds: &[&str]) {
        let report = self.json();
        assert_eq!(
            (report["verdict"].as_str(), kinds_of(&report)),
            (Some(verdict), kinds.to_vec()),
            "{report}"
        );
        assert_eq!(self.status, Some(i32::from(verdict != "AC")));
    }

    /// Checks the verdict, and gives the first finding of this kind.
    #[track_caller]
    pub fn finding(&self, verdict: &str, kind: &str) -> Value {
        let report = self.json();
        assert_eq!(report["verdict"], verdict, "{report}");
        let place = kinds_of(&report).iter().position(|it| *it == kind);
        report["findings"][place.unwrap_or_else(|| panic!("no {kind} in {report}"))].clone()
    }
}

pub fn kinds_of(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect()
}

pub fn run(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

/// Says that the test is skipped if something is not there, or fails in CI.
pub fn is_there(is_there: bool, what: &str) -> bool {
    if !is_there {
        assert!(std::env::var_os("GRID_JUDGE_SKIP_NOTHING").is_none(), "{what} is missing");
        // The test harness captures `eprintln!`, but not this.
        let notice =
            format!("skipped {}: it needs {what}\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

pub fn has(tool: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let file = format!("{tool}{}", std::env::consts::EXE_SUFFIX);
    is_there(std::env::split_paths(&path).any(|folder| folder.join(&file).is_file()), tool)
}

pub fn has_tool_for(file: &str) -> bool {
    has(match Path::new(file).extension().unwrap().to_str().unwrap().to_lowercase().as_str() {
        "c" => "gcc",
        "cpp" => "g++",
        "java" => "javac",
        "kt" => "kotlinc",
        "py" => PYTHON,
        "rs" => "rustc",
        "go" => "go",
        _ => "node",
    })
}

pub fn problem_of(file: &str) -> &'static str {
    match file.to_lowercase() {
        name if name.starts_with("pipe") => "17070",
        name if name.starts_with("road") => "1577",
        _ => "1600",
    }
}

pub fn source(file: &str, edits: Edits) -> String {
    let mut text = fs::read_to_string(format!("tests/solutions/{file}")).unwrap();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    text
}

/// A source in a folder of its own, whose name needs quoting.
pub struct Saved {
    pub folder: TempDir,
    pub path: PathBuf,
    pub problem: &'static str,
}

impl Saved {
    /// `None` if its toolchain is missing.
    pub fn new(file: &str, edits: Edits) -> Option<Self> {
        Self::of_bytes(file, source(file, edits).as_bytes())
    }

    pub fn of_bytes(file: &str, bytes: &[u8]) -> Option<Self> {
        let folder = has_tool_for(file)
            .then(|| tempfile::Builder::new().prefix("내 풀이 ").tempdir().unwrap())?;
        let path = folder.path().join(file);
        fs::write(&path, bytes).unwrap();
        Some(Self { folder, path, problem: problem_of(file) })
    }

    /// The words that judge it, on few generated cases.
    pub fn words(&self, flags: &[&str]) -> Vec<String> {
        let few: &[&str] = if flags.contains(&"--cases") || flags.contains(&"--input") {
            &[]
        } else {
            &["--cases", "10"]
        };
        [&[self.problem, self.path.to_str().unwrap()], few, flags]
            .concat()
            .into_iter()
            .map(String::from)
            .collect()
    }

    /// Runs the judge after a line of shell, such as a `ulimit`.
    #[cfg(unix)]
    pub fn judge_after(&self, prelude: &str, flags: &[&str]) -> Finished {
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &format!("{prelude}; exec \"$0\" \"$@\""), BINARY])
            .args(self.words(flags));
        run(shell.env("LC_ALL", "C").env_remove("LANGUAGE"))
    }

    /// The path of its problem's first sample.
    #[cfg_attr(windows, allow(dead_code, reason = "the toolchains' tests are for Unix"))]
    pub fn sample(&self) -> String {
        sample_of(self.problem).display().to_string()
    }

    /// The command that judges it on that alone.
    #[cfg_attr(windows, allow(dead_code, reason = "the toolchains' tests are for Unix"))]
    pub fn on_sample(&self) -> Command {
        self.command(&["--json", "--input", &self.sample()])
    }

    pub fn command(&self, flags: &[&str]) -> Command {
        let mut command = grid_judge();
        command.args(self.words(flags)).current_dir(&self.folder);
        command
    }

    /// It also checks that the source is as it was, and that nothing is left beside it.
    pub fn judge(&self, flags: &[&str]) -> Finished {
        let state = || (fs::read(&self.path).unwrap(), fs::read_dir(&self.folder).unwrap().count());
        let before = state();
        let finished = run(&mut self.command(flags));
        assert_eq!(state(), before);
        finished
    }
}

pub fn judge(file: &str, edits: Edits, flags: &[&str]) -> Option<Finished> {
    Some(Saved::new(file, edits)?.judge(flags))
}

#[cfg_attr(windows, allow(dead_code, reason = "the toolchains' tests are for Unix"))]
fn sample_of(problem: &str) -> PathBuf {
    let solver = grid_judge::problem::builtin::find(problem).unwrap().name;
    std::path::absolute(format!("../../testdata/{solver}/sample/1.in")).unwrap()
}

pub fn toolbox() -> Arc<Toolbox> {
    let cache =
        Cache::new(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("grid-judge/problems")));
    Arc::new(Toolbox::new(Runner::with_launcher(BINARY.into()).unwrap(), cache))
}

#[cfg_attr(windows, allow(dead_code, reason = "the toolchains' tests are for Unix"))]
/// A program that was built, and run on its problem's first sample, with no judge around it.
pub struct Tried {
    pub run: Run,
    pub is_right: bool,
    pub leniencies: Vec<Leniency>,
}

/// `None` if the toolchain is missing. The error holds the compiler's words.
#[cfg_attr(windows, allow(dead_code, reason = "the toolchains' tests are for Unix"))]
pub fn build_and_run(
    file: &str,
    saved: &[u8],
    fill: Option<Fill>,
) -> Option<Result<Tried, String>> {
    let toolbox = has_tool_for(file).then(toolbox)?;
    let (source, language) = (Source::decode(file.into(), saved), Language::of_file(file.as_ref()));
    let built = grid_judge::language::Program::compile(
        &toolbox,
        source,
        language?,
        &BuildOptions::default(),
    );
    let program = match built.unwrap() {
        Built::Ready(program) => program,
        Built::Rejected(error) => {
            return Some(Err(format!("{}{:?}", error.diagnostics, error.notes)));
        }
    };

    let sample = sample_of(problem_of(file));
    let [input, answer] =
        ["in", "out"].map(|end| fs::read_to_string(sample.with_extension(end)).unwrap());
    let request = Request::new(&input, Limits::generous(Duration::from_secs(60)));
    let run = match fill {
        Some(fill) => program.run_sanitized(&request, fill).unwrap(),
        None => Some(program.run(&request).unwrap()),
    };
    let Some(run) = run else {
        is_there(false, "the sanitizers");
        return None;
    };
    Some(Ok(Tried {
        is_right: run.stdout == answer,
        run,
        leniencies: program.leniencies().to_vec(),
    }))
}
