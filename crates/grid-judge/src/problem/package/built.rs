//! One of a problem's own programs, run as a real process. It is built when it is first needed, and
//! is confined like a solution. What it printed when it succeeded is kept in the cache.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use itertools::Itertools;

use super::words;
use crate::Result;
use crate::language::solution::{Denial, Fault, Fill, Run};
use crate::language::{BuildOptions, Built, Call, Optimisation, Program, Toolbox};
use crate::problem::folder::ProgramFile;
use crate::problem::oracle::{Failure, FailureKind, Outcome, Printed, ProblemProgram, Terms};
use crate::process::system::{self, CrashKind};
use crate::process::{Limits, MOST_TIME_OUTS, Termination};
use crate::support::cache::Key;
use crate::support::memo::Memo;
use crate::support::parallel::{cores, in_parallel};
use crate::support::terminal::{excerpt, in_one_line};
use crate::support::words::{Text, errors};
use crate::support::{MEGABYTE, files};

const MEMORY: u64 = 2048 * MEGABYTE;
/// The exit statuses with which a Kattis output validator accepts and rejects.
const KATTIS_VERDICTS: [i32; 2] = [42, 43];
/// One launcher process, which starts and watches the runs, gets up to this many calls, with up to
/// `LARGEST_BATCH` bytes of input in all.
const LONGEST_BATCH: usize = 256;
const LARGEST_BATCH: usize = 1 << 18;
/// Calls are not split into batches smaller than this just to use more cores. For so few calls,
/// starting another launcher, or another JVM, costs more time than it saves.
const SHORTEST_BATCH: usize = 16;
/// Time-outs may take this long in all, before the rest of the calls are given up.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_millis(1500);

/// If an exception has one of these in its name or message, the cause is a bug in the program or a
/// limit of its runtime. Such an exception does not mean that the input is invalid. In contrast, a
/// `ValueError` or a failed assertion may be the program's way to refuse an input.
const SIGNS_OF_A_BUG: [&str; 16] = [
    "RecursionError",
    "StackOverflow",
    "Maximum call stack",
    "MemoryError",
    "bad_alloc",
    "integer string conversion",
    "OverflowError",
    "ZeroDivisionError",
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "TypeError",
    "ReferenceError",
    "ImportError",
    "ModuleNotFoundError",
    "PermissionError",
];

/// A program that is ready to run, or its own failure to build.
type Build = std::result::Result<Box<Program>, Failure>;

pub struct BuiltProgram {
    file: ProgramFile,
    options: BuildOptions,
    toolbox: Arc<Toolbox>,
    program: Memo<Build>,
    key: Memo<Option<Key>>,
    sanitized: OnceLock<Box<Self>>,
}

impl BuiltProgram {
    pub fn new(file: &ProgramFile, options: BuildOptions, toolbox: &Arc<Toolbox>) -> Self {
        let options = BuildOptions {
            companions: [file.companions.clone(), options.companions].concat(),
            file_stem: files::stem(&file.source.name),
            usual_input_files: vec!["input.txt".to_owned()],
            takes_shortcuts: true,
            ..options
        };
        Self {
            file: file.clone(),
            options,
            toolbox: toolbox.clone(),
            program: Memo::default(),
            key: Memo::default(),
            sanitized: OnceLock::new(),
        }
    }

    /// A hash of all that can change what the program prints, or `None` if its toolchain is
    /// missing.
    fn key(&self) -> Result<Option<Key>> {
        let make = || {
            let Some(toolchain) = self.toolbox.identity(self.file.language)? else {
                return Ok(None);
            };
            let recipe =
                format!("{toolchain} {:?} {}", self.options.optimisation, self.options.file_stem);
            let mut parts = vec![recipe.as_bytes(), self.file.source.text.as_bytes()];
            for companion in self.options.companions.iter().chain(&self.options.library) {
                parts.extend([companion.name.as_bytes(), companion.text.as_bytes()]);
            }
            let key = Key::of(&parts);
            self.toolbox.cache.mark_as_used(key);
            Ok(Some(key))
        };
        self.key.get_or_make(make).copied()
    }

    fn program(&self) -> Result<&Build> {
        self.program.get_or_make(|| self.compile())
    }

    fn compile(&self) -> Result<Build> {
        let (language, source, cache) =
            (self.file.language, self.file.source.clone(), &self.toolbox.cache);
        let unbuilt = |kind: FailureKind, cause: &Text| Failure {
            kind,
            reason: words::does_not_build(self.name(), cause),
        };
        let Some(key) = self.key()? else {
            return Ok(Err(unbuilt(FailureKind::NoToolchain, language.missing_toolchain().text())));
        };

        let entry = Key::of(&[]);
        if let Some(executable) = cache.get(key, entry) {
            let program =
                Program::restore(&self.toolbox, source, language, &self.options, &executable)?;
            return Ok(Ok(Box::new(program)));
        }
        Ok(match Program::compile(&self.toolbox, source, language, &self.options)? {
            Built::Ready(program) => {
                program.executable().inspect(|executable| cache.put(key, entry, executable));
                Ok(program)
            }
            Built::Rejected(error) if lacks_boost(&error.diagnostics) => Err(Failure {
                kind: FailureKind::NoToolchain,
                reason: words::needs_boost(self.name()),
            }),
            Built::Rejected(error) => {
                let errors = Text::plain(first_errors(&error.diagnostics));
                Err(unbuilt(FailureKind::DoesNotBuild, &errors))
            }
        })
    }

    fn run_afresh(&self, calls: &[Call<'_>], terms: Terms) -> Result<Vec<Outcome>> {
        let program = match self.program()? {
            Ok(program) => program,
            Err(failure) => return Ok(vec![Err(failure.clone()); calls.len()]),
        };
        let is_sanitized = matches!(self.options.optimisation, Optimisation::Sanitized);
        let fill = is_sanitized.then_some(Fill::Pattern);
        let Terms { time, most_output, .. } = terms;
        let limits = Limits {
            cpu: time,
            idle: time.max(TIME_FOR_TIME_OUTS),
            memory: MEMORY,
            stdout: most_output,
            stderr: Limits::USUAL_STDERR,
            ..Limits::generous(Duration::from_secs(1 << 30))
        };

        let time_outs = AtomicUsize::new(0);
        let most_time_outs = MOST_TIME_OUTS.max(TIME_FOR_TIME_OUTS.div_duration_f64(time) as usize);
        let batches = batches(calls);
        let outcomes = in_parallel(cores(), batches.len(), |index| -> Result<Vec<Outcome>> {
            let mut outcomes = Vec::new();
            while outcomes.len() < batches[index].len()
                && time_outs.load(Ordering::Relaxed) < most_time_outs
            {
                for run in program.call_all(&batches[index][outcomes.len()..], fill, limits)? {
                    time_outs.fetch_add(run.termination.is_a_time_out().into(), Ordering::Relaxed);
                    outcomes.push(self.outcome(run, limits)?);
                }
            }
            let given_up =
                Failure { kind: FailureKind::RanOut, reason: words::did_not_finish(self.name()) };
            outcomes.resize(batches[index].len(), Err(given_up));
            Ok(outcomes)
        });
        outcomes.into_iter().flatten_ok().collect()
    }

    fn outcome(&self, run: Run, limits: Limits) -> Result<Outcome> {
        let name = self.name();
        let said = match (run.faults.first(), run.stderr.trim()) {
            (Some(fault), _) => format!(": {}", in_one_line(&fault.cause)),
            (None, "") if run.stdout.trim().is_empty() => String::new(),
            (None, "") => format!(": {}", in_one_line(&run.stdout)),
            (None, stderr) => format!(": {}", excerpt(stderr, 0, 2).trim_start_matches("…\n")),
        };

        let (kind, reason) = match run.termination {
            Termination::Exit(0) => {
                let stdout = if run.stdout.contains('\r') {
                    run.stdout.replace("\r\n", "\n")
                } else {
                    run.stdout
                };
                return Ok(Ok(Printed { stdout, cpu: run.usage.cpu, memory: run.usage.memory }));
            }
            Termination::Starved => return Err(errors::starved()),
            Termination::Killed if run.usage.cpu < limits.cpu => return Err(errors::killed()),
            // A Kattis checker's status is deliberate, even after the stack trace of an exception
            // that was caught.
            Termination::Exit(status)
                if run.faults.is_empty() || KATTIS_VERDICTS.contains(&status) =>
            {
                (FailureKind::Status(status), words::exited(name, status, said))
            }
            Termination::Exit(status) => (kind_of_error(&run), words::exited(name, status, said)),
            ending @ Termination::Crash(_) => {
                (kind_of_error(&run), words::crashed(name, ending, said))
            }
            Termination::OutOfMemory => (FailureKind::RanOut, words::out_of_memory(name)),
            Termination::TooMuchOutput => {
                (FailureKind::RanOut, words::too_much_output(name, limits.stdout >> 10))
            }
            _ => (FailureKind::RanOut, words::did_not_finish(name)),
        };
        let was_denied = run.denial == Some(Denial::Reported);
        let reason = if was_denied { words::was_denied(&reason) } else { reason };
        Ok(Err(Failure { kind, reason }))
    }
}

impl ProblemProgram for BuiltProgram {
    fn name(&self) -> &str {
        &self.file.source.name
    }

    fn build(&self) -> Result<Option<Failure>> {
        Ok(self.program()?.as_ref().err().cloned())
    }

    /// Runs the `calls` whose results are not cached. The cache has one entry for all of them, with
    /// a gap for each call that failed.
    fn run_all(&self, calls: &[Call<'_>], terms: Terms) -> Result<Vec<Outcome>> {
        if calls.is_empty() {
            return Ok(Vec::new());
        }
        let Some(key) = self.key()?.filter(|_| terms.is_cached) else {
            return self.run_afresh(calls, terms);
        };
        let arguments = calls.iter().map(|call| call.arguments.join("\n")).collect_vec();
        let mut parts = Vec::new();
        for (call, arguments) in calls.iter().zip(&arguments) {
            parts.extend([arguments.as_bytes(), call.input.as_bytes()]);
        }
        let (cache, entry) = (&self.toolbox.cache, Key::of(&parts));
        let saved = cache.get(key, entry).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let known: Vec<Option<Printed>> = saved.unwrap_or_else(|| vec![None; calls.len()]);

        let gaps = known.iter().positions(Option::is_none);
        let missing = gaps.map(|index| calls[index].clone()).collect_vec();
        if missing.is_empty() {
            return Ok(known.into_iter().flatten().map(Ok).collect());
        }

        let fresh = self.run_afresh(&missing, terms)?;
        let has_news = fresh.iter().any(Outcome::is_ok);
        let mut fresh = fresh.into_iter();
        let known_or_fresh = |printed: Option<Printed>| printed.map(Ok).or_else(|| fresh.next());
        let outcomes = known.into_iter().filter_map(known_or_fresh).collect_vec();
        if has_news {
            let successes = outcomes.iter().map(|outcome| outcome.as_ref().ok()).collect_vec();
            cache.put(key, entry, &serde_json::to_vec(&successes).map_err(std::io::Error::from)?);
        }
        Ok(outcomes)
    }

    fn sanitized(&self) -> Result<Option<&dyn ProblemProgram>> {
        if !self.may_be_undefined() || !self.toolbox.has_sanitizers(self.file.language)? {
            return Ok(None);
        }
        let options = super::built_for(Optimisation::Sanitized);
        let new = || Box::new(Self::new(&self.file, options, &self.toolbox));
        Ok(Some(&**self.sanitized.get_or_init(new)))
    }

    fn may_be_undefined(&self) -> bool {
        self.file.language.has_sanitizers()
    }
}

/// Whether a `run` that ended in an exception or a signal may have done so on purpose, to refuse
/// its input.
fn kind_of_error(run: &Run) -> FailureKind {
    let is_a_bug = |fault: &Fault| SIGNS_OF_A_BUG.iter().any(|sign| fault.cause.contains(sign));
    let is_a_bad_signal = matches!(
        run.termination,
        Termination::Crash(code) if !matches!(system::describe_crash(code).kind, CrashKind::Abort)
    );
    if is_a_bad_signal || run.faults.iter().any(is_a_bug) {
        FailureKind::Crashed
    } else {
        FailureKind::Threw
    }
}

/// Splits the `calls` into batches, each of which one launcher process runs.
fn batches<'a>(calls: &'a [Call<'a>]) -> Vec<&'a [Call<'a>]> {
    // A call with arguments, such as a generator's seed or a checker's files, may be slow. So such
    // calls are spread over the cores even if there are only a few of them.
    let shortest =
        if calls.iter().all(|call| call.arguments.is_empty()) { SHORTEST_BATCH } else { 1 };
    let longest = calls.len().div_ceil(cores()).clamp(shortest, LONGEST_BATCH);

    let mut batches = Vec::new();
    let (mut start, mut bytes) = (0, 0);
    for (index, call) in calls.iter().enumerate() {
        let size = call.input.len() + call.files.iter().map(|(_, text)| text.len()).sum::<usize>();
        if index > start && (index - start == longest || bytes + size > LARGEST_BATCH) {
            batches.push(&calls[start..index]);
            (start, bytes) = (index, 0);
        }
        bytes += size;
    }
    batches.push(&calls[start..]);
    batches
}

/// Whether the compiler has stopped at a header of Boost that it cannot find.
fn lacks_boost(diagnostics: &str) -> bool {
    diagnostics.lines().any(|line| line.contains("fatal error") && line.contains("boost/"))
}

fn first_errors(diagnostics: &str) -> String {
    let errors =
        diagnostics.lines().filter(|line| line.to_lowercase().contains("error")).take(3).join("\n");
    excerpt(if errors.is_empty() { diagnostics } else { &errors }, 3, 1)
}
