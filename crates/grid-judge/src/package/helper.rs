//! One of a problem's own programs. It is built when it is first needed, confined like a solution,
//! and asked nothing twice.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;

use super::words;
use crate::cache::{Cache, Key};
use crate::encoding::decode_file;
use crate::process::{Limits, MEGABYTE, Termination, Usage};
use crate::solution::{Fill, Mode};
use crate::source::Source;
use crate::terminal::excerpt;
use crate::toolchain::{BuildOptions, Built, Call, Language, Optimisation, Program, Toolbox};
use crate::words::{Text, errors};
use crate::{Result, files};

/// It changes with the layout of entries, and with how programs are built.
const CACHE_VERSION: &[u8] = b"2";
const TESTLIB: &str = "testlib.h";
/// For a generator, a validator or a checker; and on top of that, for each megabyte that it reads.
const TIME: Duration = Duration::from_secs(10);
const TIME_PER_MEGABYTE: Duration = Duration::from_secs(2);
const MEMORY: u64 = 2048 * MEGABYTE;
const MOST_OUTPUT: u64 = 64 * MEGABYTE;

/// What all problems' programs share.
pub struct Workshop {
    pub toolbox: Arc<Toolbox>,
    pub cache: Cache,
}

/// Why a program of the problem gave no result. It names the file.
pub type Fault = Text;

pub struct Helper {
    pub path: PathBuf,
    pub language: &'static Language,
    pub source: Source,
    options: BuildOptions,
    key: Key,
    workshop: Arc<Workshop>,
    program: OnceLock<std::result::Result<Program, Fault>>,
}

/// A run that came to its own end.
pub struct Reply {
    pub status: i32,
    pub cpu: Duration,
    pub memory: u64,
    /// Its stdout with plain newlines; or its stderr, if the status is not 0.
    pub text: String,
    /// An uncaught exception ends many languages with the status that a checker rejects with.
    pub has_thrown: bool,
}

impl Helper {
    pub fn new(
        path: &Path,
        language: Option<&'static Language>,
        optimisation: Optimisation,
        library: Option<&Path>,
        workshop: &Arc<Workshop>,
    ) -> Result<Self> {
        let source = Source::decode(path.display().to_string(), &files::read(path)?);
        let language = language.ok_or_else(|| words::unknown_language(path.display()))?;
        let headers = headers(path, &source.text, library)?;
        let options = BuildOptions {
            companions: headers
                .iter()
                .map(|(n, t)| crate::toolchain::Companion::new(n, t))
                .collect(),
            optimisation,
            ..BuildOptions::default()
        };
        Ok(Self::of_source(path, language, source, options, workshop))
    }

    fn of_source(
        path: &Path,
        language: &'static Language,
        source: Source,
        options: BuildOptions,
        workshop: &Arc<Workshop>,
    ) -> Self {
        let compilers = ["CC", "CXX"].map(|name| env::var(name).unwrap_or_default());
        let build = format!(
            "{} {} {:?} {compilers:?} {:?}",
            env::consts::OS,
            env::consts::ARCH,
            options.optimisation,
            language.name
        );
        let mut parts = vec![CACHE_VERSION, build.as_bytes(), source.text.as_bytes()];
        parts.extend(
            options.companions.iter().flat_map(|it| [it.name.as_bytes(), it.text.as_bytes()]),
        );

        let key = Key::of(&parts);
        workshop.cache.mark_as_used(key);
        Self {
            path: path.to_owned(),
            language,
            source,
            options,
            key,
            workshop: workshop.clone(),
            program: OnceLock::new(),
        }
    }

    /// Another source, which is built as this one is.
    pub fn with_text(&self, text: String) -> Self {
        let source = Source { text, ..self.source.clone() };
        Self::of_source(&self.path, self.language, source, self.options.clone(), &self.workshop)
    }

    /// The same source, built in another way.
    pub fn built(&self, optimisation: Optimisation) -> Self {
        let options = BuildOptions { optimisation, ..self.options.clone() };
        Self::of_source(&self.path, self.language, self.source.clone(), options, &self.workshop)
    }

    /// Names its source and how it is built.
    pub fn identity(&self) -> String {
        self.key.file_name()
    }

    /// What was worked out with this program's help, and kept under that `name`.
    pub fn recall(&self, name: &str) -> Option<Vec<u8>> {
        self.workshop.cache.get(self.key, Key::of(&[name.as_bytes()]))
    }

    pub fn remember(&self, name: &str, content: &[u8]) {
        self.workshop.cache.put(self.key, Key::of(&[name.as_bytes()]), content);
    }

    pub fn program(&self) -> std::result::Result<&Program, Fault> {
        let built = self.program.get_or_init(|| {
            let failed =
                |cause: &Text| cause.within(|it| words::does_not_build(self.path.display(), it));
            match self.build() {
                Ok(Built::Ready(program)) => Ok(*program),
                Ok(Built::Rejected(error)) => {
                    Err(failed(&Text::with(|_| first_errors(&error.diagnostics))))
                }
                Err(error) => Err(failed(error.text())),
            }
        });
        built.as_ref().map_err(Clone::clone)
    }

    fn build(&self) -> Result<Built> {
        let Workshop { toolbox, cache } = &*self.workshop;
        let (source, entry) = (self.source.clone(), Key::of(&[]));
        if let Some(executable) = cache.get(self.key, entry) {
            let program =
                Program::restore(toolbox, source, self.language, &self.options, &executable)?;
            return Ok(Built::Ready(Box::new(program)));
        }

        let built = Program::compile(toolbox, source, self.language, &self.options)?;
        if let Built::Ready(program) = &built
            && let Some(executable) = program.executable()
        {
            cache.put(self.key, entry, &executable);
        }
        Ok(built)
    }

    /// For a program that is no solution, and reads this many bytes.
    pub fn limits(bytes: usize) -> Limits {
        Self::limits_with(TIME + TIME_PER_MEGABYTE * (bytes as u64 / MEGABYTE) as u32)
    }

    pub fn limits_with(time: Duration) -> Limits {
        let stderr = Limits::USUAL_STDERR;
        Limits {
            cpu: time,
            idle: time,
            memory: MEMORY,
            stdout: MOST_OUTPUT,
            stderr,
            ..Limits::generous(100 * time)
        }
    }

    /// Its reply to the `arguments` and the `input`, from the cache if it is there.
    pub fn ask(
        &self,
        arguments: &[&str],
        input: &str,
        limits: Limits,
    ) -> Result<std::result::Result<Reply, Fault>> {
        let cache = &self.workshop.cache;
        let entry = Key::of(&[arguments.join("\n").as_bytes(), input.as_bytes()]);
        if let Some(reply) = cache.get(self.key, entry).and_then(Reply::of_entry) {
            return Ok(Ok(reply));
        }

        let reply = self.run(
            Call {
                arguments: arguments.iter().map(|it| it.to_string()).collect(),
                ..Call::default()
            },
            input,
            limits,
        )?;
        // Another status may be the machine's doing, so it is not kept.
        if let Ok(reply @ Reply { status: 0, .. }) = &reply {
            cache.put(
                self.key,
                entry,
                format!("{}\n{}\n{}", reply.cpu.as_micros(), reply.memory, reply.text).as_bytes(),
            );
        }
        Ok(reply)
    }

    /// [`Self::ask`], where any status but 0 is a fault.
    pub fn output(
        &self,
        arguments: &[&str],
        input: &str,
        limits: Limits,
    ) -> Result<std::result::Result<Reply, Fault>> {
        Ok(self.ask(arguments, input, limits)?.and_then(|reply| match reply.status {
            0 => Ok(reply),
            _ => Err(self.fault_of(&reply)),
        }))
    }

    /// Its reply to an input that we made, if it ends well. That it does not is remembered too.
    pub fn ask_once(&self, input: &str, limits: Limits) -> Result<Option<Reply>> {
        let failure = format!("failed within {:?} on {input}", limits.cpu);
        if self.recall(&failure).is_some() {
            return Ok(None);
        }
        let reply = self.output(&[], input, limits)?.ok();
        if reply.is_none() {
            self.remember(&failure, b"");
        }
        Ok(reply)
    }

    pub fn fault_of(&self, reply: &Reply) -> Fault {
        self.ended(Termination::Exit(reply.status), &reply.text)
    }

    pub fn run(
        &self,
        call: Call<'_>,
        input: &str,
        limits: Limits,
    ) -> Result<std::result::Result<Reply, Fault>> {
        let program = match self.program() {
            Ok(program) => program,
            Err(fault) => return Ok(Err(fault)),
        };
        let is_sanitized = matches!(self.options.optimisation, Optimisation::Sanitized);
        let mode = if is_sanitized { Mode::Sanitized(Fill::Pattern) } else { Mode::Normal };
        let run = program.call_all(&[Call { input, ..call }], mode, limits)?.remove(0);
        let Usage { cpu, memory, .. } = run.usage;
        Ok(match run.termination {
            Termination::Exit(0) => Ok(Reply {
                status: 0,
                cpu,
                memory,
                has_thrown: false,
                text: run.stdout.replace("\r\n", "\n"),
            }),
            Termination::Exit(status) => Ok(Reply {
                status,
                cpu,
                memory,
                has_thrown: !run.faults.is_empty(),
                text: run.stderr,
            }),
            Termination::Starved => return Err(errors::starved()),
            ending => Err(self.ended(ending, &run.stderr)),
        })
    }

    fn ended(&self, ending: Termination, stderr: &str) -> Fault {
        let said = if stderr.trim().is_empty() {
            String::new()
        } else {
            format!(": {}", excerpt(stderr, 0, 2).trim_start_matches("…\n"))
        };
        match ending {
            Termination::Exit(status) => words::exited(self.path.display(), status, said),
            Termination::Crash(_) => words::crashed(self.path.display(), ending, said),
            Termination::OutOfMemory => words::out_of_memory(self.path.display()),
            Termination::TooMuchOutput => {
                words::too_much_output(self.path.display(), MOST_OUTPUT / MEGABYTE)
            }
            _ => words::did_not_finish(self.path.display()),
        }
    }
}

impl Reply {
    fn of_entry(entry: Vec<u8>) -> Option<Self> {
        let entry = String::from_utf8(entry).ok()?;
        let [microseconds, memory, text] = entry.splitn(3, '\n').collect_array()?;
        Some(Self {
            status: 0,
            has_thrown: false,
            cpu: Duration::from_micros(microseconds.parse().ok()?),
            memory: memory.parse().ok()?,
            text: text.to_owned(),
        })
    }
}

fn first_errors(diagnostics: &str) -> String {
    let errors =
        diagnostics.lines().filter(|line| line.to_lowercase().contains("error")).take(3).join("\n");
    excerpt(if errors.is_empty() { diagnostics } else { &errors }, 3, 1)
}

/// The headers that a program may include: those beside it, and testlib.
fn headers(program: &Path, source: &str, library: Option<&Path>) -> Result<Vec<(String, String)>> {
    if !source.contains("include") {
        return Ok(Vec::new());
    }
    let program = std::path::absolute(program)?;
    let beside = program
        .parent()
        .and_then(|folder| fs::read_dir(folder).ok())
        .into_iter()
        .flatten()
        .flatten();
    let is_header = |path: &PathBuf| path.extension().is_some_and(|end| end == "h" || end == "hpp");
    let above = program
        .ancestors()
        .skip(1)
        .chain(library)
        .map(|it| it.join("third_party/testlib").join(TESTLIB));
    let candidates = beside
        .map(|entry| entry.path())
        .filter(is_header)
        .sorted()
        .chain(above)
        .chain(library.map(|it| it.join(TESTLIB)));

    let mut headers = Vec::new();
    for path in candidates.filter(|path| path.is_file()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if headers.iter().all(|(known, _)| *known != name) {
            headers.push((name, decode_file(&files::read(&path)?).0));
        }
    }
    Ok(headers)
}
