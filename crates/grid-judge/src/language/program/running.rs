//! One run of a [`Program`], in a fresh folder, and what its stderr means.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::build::Program;
use super::denial::tells_of_a_denial;
use super::input_files;
use super::messages::with_users_name;
use crate::Result;
use crate::language::interface::Sanitizers;
use crate::language::list::ALL;
use crate::language::run::{Denial, Fault, Fill, Request, Run};
use crate::language::source::RELATIVE_STDIN;
use crate::language::tools::{Companion, Launch};
use crate::process::{Confinement, Invocation, Job, Limits, Task, Termination, system};
use crate::support::encoding::decode_output;
use crate::support::files;
use crate::support::words::errors;

/// A program may catch a permission error and print it on stdout. So stdout is searched for such an
/// error if it has at most this many bytes. A longer output is assumed to be an answer.
const LONGEST_ERROR: usize = 4096;

/// What one run is given.
#[derive(Clone, Default)]
pub struct Call<'a> {
    pub arguments: Vec<String>,
    pub input: &'a str,
    /// The files to put in the run's working directory, each as its path and its text. The calls of
    /// a batch share that directory.
    pub files: Vec<(String, &'a str)>,
    /// A file in the working directory in which the program may leave a message. The message is
    /// added to the run's stderr.
    pub message_file: Option<String>,
}

impl<'a> Call<'a> {
    pub fn on(input: &'a str) -> Self {
        Self { input, ..Self::default() }
    }
}

/// What kind of build is run, which decides how its stderr is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Plain,
    /// A build under the sanitizers, whose new memory is filled in this way.
    Sanitized(Fill),
}

impl Program {
    /// Runs `launch` as this program would be run, in a fresh folder.
    pub(super) fn start(&self, launch: &Launch, mode: Mode, request: &Request<'_>) -> Result<Run> {
        self.start_call(launch, mode, request, Call::on(request.input))
    }

    pub(super) fn start_call(
        &self,
        launch: &Launch,
        mode: Mode,
        request: &Request<'_>,
        call: Call<'_>,
    ) -> Result<Run> {
        let mut runs = self.start_all(launch, mode, request, &[call], Duration::MAX)?;
        runs.pop().ok_or_else(|| errors::launcher_failed("it reported no run"))
    }

    /// Runs each of the `calls` in its own process, all in one fresh folder. It stops early, and
    /// returns fewer runs than calls, once the runs have used `most_cpu` in total or several of
    /// them have run out of time.
    pub(super) fn start_all(
        &self,
        launch: &Launch,
        mode: Mode,
        request: &Request<'_>,
        calls: &[Call<'_>],
        most_cpu: Duration,
    ) -> Result<Vec<Run>> {
        let folder = self.toolbox.runner.folder()?;
        let directory = self.furnish(folder.path(), launch, request)?;
        let within = |name: &str| directory.as_deref().unwrap_or(folder.path()).join(name);
        let mut tasks = Vec::new();
        for (number, call) in calls.iter().enumerate() {
            let stdin = folder.path().join(format!("stdin{number}"));
            fs::write(&stdin, call.input)?;
            for (name, text) in &call.files {
                within(name).parent().map(fs::create_dir_all).transpose()?;
                fs::write(within(name), text)?;
            }
            tasks.push(Task {
                arguments: call.arguments.iter().map(Into::into).collect(),
                input: Some(stdin),
            });
        }

        let variables = self.variables(folder.path(), mode)?;
        let environment: Vec<_> =
            variables.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let memory = request.limits.memory.saturating_add(self.idle_memory);
        let job = Job {
            invocation: self.invocation(launch, request),
            directory: directory.as_deref(),
            environment: &environment,
            confinement: self.confinement(folder.path()),
            limits: Limits { memory, ..request.limits },
        };
        let outputs = self.toolbox.runner.run_batch(&job, tasks, most_cpu, request.is_cancelled)?;

        let written_file = self.written_file(&folder.path().join("run"), request.input, &calls[0]);
        let mut runs = Vec::new();
        for (output, call) in outputs.into_iter().zip(calls) {
            let mut run = Run { written_file: written_file.clone(), ..Run::from(output) };
            run.usage.memory = run.usage.memory.saturating_sub(self.idle_memory);
            self.interpret(&mut run, mode, directory.as_deref())?;
            run.denial = self.denial(&run);

            // The message file is read only if it really lies inside the run's folder. The program
            // could have made it a symbolic link to a file that the program is not allowed to read.
            let message = call.message_file.as_deref().map(within);
            let is_its_own = |path: &PathBuf| {
                let own = fs::canonicalize(folder.path());
                path.is_file()
                    && fs::canonicalize(path)
                        .is_ok_and(|path| own.is_ok_and(|own| path.starts_with(own)))
            };
            if let Some(message) =
                message.filter(is_its_own).and_then(|path| files::read(&path).ok())
            {
                run.stderr += &decode_output(&message);
            }
            runs.push(run);
        }
        Ok(runs)
    }

    /// The environment variables of a run in `folder`. A user's own command may start any runtime, so
    /// it gets the variables of them all.
    fn variables(&self, folder: &Path, mode: Mode) -> Result<Vec<(&'static str, String)>> {
        let toolchains = match &self.build {
            Some(build) => vec![build.toolchain],
            None => ALL.iter().filter_map(|language| language.toolchain).collect(),
        };
        let mut variables = Vec::new();
        for toolchain in toolchains {
            variables.extend(toolchain.variables(folder)?);
        }
        if let (Mode::Sanitized(fill), Some(sanitizers)) = (mode, self.sanitizers()) {
            variables.extend(sanitizers.options(fill));
        }
        Ok(variables)
    }

    fn sanitizers(&self) -> Option<&dyn Sanitizers> {
        self.build.as_ref()?.toolchain.sanitizers()
    }

    /// What a run in `folder` may reach, which includes the folder of its build. A user's own
    /// command is not confined.
    fn confinement(&self, folder: &Path) -> Option<Confinement> {
        let mut confinement = self.toolbox.confinement(folder);
        confinement.readable.push(self.build.as_ref()?.folder.path().to_owned());
        Some(confinement)
    }

    fn denial(&self, run: &Run) -> Option<Denial> {
        let build = self.build.as_ref()?;
        let is_on_stdout = run.stdout.len() <= LONGEST_ERROR && tells_of_a_denial(&run.stdout);
        if is_on_stdout || tells_of_a_denial(&run.stderr) {
            return Some(Denial::Reported);
        }
        build.hidden_path.clone().map(Denial::HiddenPath)
    }

    /// Makes the working directory, and writes the script and the input files into it. Returns
    /// `None` for a user's own command, which runs in the current directory.
    fn furnish(
        &self,
        folder: &Path,
        launch: &Launch,
        request: &Request<'_>,
    ) -> Result<Option<PathBuf>> {
        let Some(build) = &self.build else { return Ok(None) };
        let mut files: Vec<&Path> = Vec::new();
        if request.gives_files {
            files.extend(build.input_files.iter().map(PathBuf::as_path));
        }
        let depth = if files.is_empty() { 1 } else { 1 + input_files::DEEPEST_CLIMB };
        let directory: PathBuf =
            [folder].into_iter().chain(vec![Path::new("run"); depth]).collect();
        fs::create_dir_all(&directory)?;

        if build.source.text.contains(RELATIVE_STDIN) {
            files.push(Path::new(RELATIVE_STDIN));
        }
        // These names were guessed from the source's strings. One that cannot be written was no
        // real file name, so the error is ignored.
        for path in files.iter().map(|name| directory.join(name)) {
            let _ = path.parent().map(fs::create_dir_all);
            let _ = fs::write(path, request.input);
        }
        if let Launch::Script { text, .. } = launch {
            fs::write(directory.join(&self.recipe.file_name), text)?;
            for Companion { name, text } in &build.options.companions {
                let path = directory.join(name);
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(path, text)?;
            }
        }
        Ok(Some(directory))
    }

    fn invocation(&self, launch: &Launch, request: &Request<'_>) -> Invocation {
        let command = match launch {
            Launch::Shell(line) => return Invocation::Shell(line.into()),
            Launch::Words(words) => words.clone(),
            Launch::Hosted { runtime, heap, entry } => {
                [runtime.clone(), heap(request.limits.memory), vec![entry.into()]].concat()
            }
            Launch::Script { interpreter, .. } => {
                [&interpreter[..], &[self.recipe.file_name.clone().into()]].concat()
            }
        };
        Invocation::Words(command)
    }

    /// The name of a file under `directory` that the program has made or changed, if there is one.
    fn written_file(&self, directory: &Path, input: &str, call: &Call<'_>) -> Option<String> {
        let files = WalkDir::new(directory)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let dump_file = self.language.and_then(|language| language.trace_format?.dump_file);
        for file in files {
            let name = file.file_name().to_string_lossy();
            let is_ours = name == self.recipe.file_name
                || call.files.iter().any(|(given, _)| name == *given)
                || file.metadata().is_ok_and(|metadata| metadata.len() == input.len() as u64)
                    && fs::read(file.path()).is_ok_and(|bytes| bytes == input.as_bytes());
            let is_the_runtimes = dump_file.is_some_and(|start| name.starts_with(start));
            if !is_ours && !is_the_runtimes {
                return Some(name.into_owned());
            }
        }
        None
    }

    /// Reads the faults from a run's stderr, and rewrites that stderr with the user's own file name
    /// and identifiers.
    fn interpret(&self, run: &mut Run, mode: Mode, directory: Option<&Path>) -> Result<()> {
        let stderr = run.stderr.clone();
        let full_heap = self.language.and_then(|language| language.trace_format?.full_heap);
        if let (Launch::Shell(line), Termination::Exit(code)) =
            (&self.recipe.launch, run.termination)
            && system::shell_could_not_start(line, code, &stderr)
        {
            return Err(errors::did_not_start(stderr.trim()));
        }
        match run.termination {
            Termination::NotStarted => return Err(errors::did_not_start(stderr)),
            // The judge caps the runtime's heap at the memory limit, so a full heap means that the
            // program exceeded the memory limit.
            Termination::Exit(_)
                if self.build.is_some() && full_heap.is_some_and(|sign| stderr.contains(sign)) =>
            {
                run.termination = Termination::OutOfMemory;
            }
            _ => {}
        }
        if stderr.is_empty() {
            return Ok(());
        }

        run.faults = self.faults(&stderr, mode);
        if let (Some(build), Some(directory)) = (&self.build, directory) {
            for fault in &mut run.faults {
                fault.cause = build.toolchain.restore_names(&fault.cause);
                if let Some(line) = &mut fault.line {
                    line.text = build.source.trimmed_line(line.number);
                }
            }
            let mut message = stderr.replace(&self.recipe.file_name, "solution.src");
            for folder in [directory, build.folder.path()] {
                message = with_users_name(&message, folder, &build.source.name);
            }
            run.stderr = build.toolchain.restore_names(&message);
        }
        Ok(())
    }

    fn faults(&self, stderr: &str, mode: Mode) -> Vec<Fault> {
        let file = self.recipe.file_name.as_str();
        let is_users = |name: &str| match &self.recipe.launch {
            Launch::Shell(line) => name.split('.').next().is_some_and(|stem| has_word(line, stem)),
            _ => name == file,
        };
        let thrown =
            self.language.and_then(|language| language.trace_format?.read(stderr, is_users));
        match (mode, self.sanitizers()) {
            (Mode::Sanitized(_), Some(sanitizers)) => sanitizers.faults(stderr, file, thrown),
            _ => thrown.into_iter().collect(),
        }
    }
}

fn has_word(line: &str, word: &str) -> bool {
    line.split([' ', '/', '\\', '.', '"', '\'']).any(|part| part == word)
}
