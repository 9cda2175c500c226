//! One run of a [`Program`], in a fresh folder, and what its stderr means.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::builder::{Companion, Launch};
use super::c_family::sanitized_name;
use super::java_source::restore_names;
use super::jvm::Heap;
use super::{Built, Language, Program, heap, input_files, scripts, tells_of_a_denial, trace};
use crate::Result;
use crate::language::solution::{BatchOutput, Denial, Fault, Fill, Request, Run, Solution};
use crate::language::source::Source;
use crate::process::system::Package;
use crate::process::{Confinement, Invocation, Job, Limits, Task, Termination, system};
use crate::support::encoding::decode_output;
use crate::support::files;
use crate::support::words::errors;

/// Baekjoon ran programs from `/`, so this relative path was stdin too.
pub(super) const RELATIVE_STDIN: &str = "dev/stdin";

/// In bytes. A longer stdout is an answer, and not an error that the program caught and printed.
const LONGEST_ERROR: usize = 4096;

/// What one run is given.
#[derive(Clone, Default)]
pub struct Call<'a> {
    pub arguments: Vec<String>,
    pub input: &'a str,
    /// Paths in its working directory, with their texts. The calls of a batch share that directory.
    pub files: Vec<(String, &'a str)>,
    /// A file there in which it may leave a message, which then follows its stderr.
    pub message_file: Option<String>,
}

impl<'a> Call<'a> {
    pub fn on(input: &'a str) -> Self {
        Self { input, ..Self::default() }
    }
}

impl Program {
    fn start_sanitized(&self, request: &Request<'_>, fill: Fill) -> Result<Option<Run>> {
        let (Some(compiler), Some(build), Some(builder)) =
            (&self.recipe.compiler, &self.build, self.builder())
        else {
            return Ok(None);
        };
        let program = builder.executable(sanitized_name(fill));
        let is_built = build.sanitized[fill as usize].get_or_init(|| {
            Ok(program.exists() || compiler.sanitize(&builder, &self.recipe.file_name, fill)?)
        });
        if !is_built.clone()? || !compiler.has_sound_sanitizers(&builder)? {
            return Ok(None);
        }

        let run = self.start(
            &Launch::Words(vec![program.into()]),
            &Request { fill: Some(fill), ..*request },
        )?;
        // Under a limit on address space, for one, the sanitizers' runtime gives up before `main`.
        let stderr = &run.stderr;
        let signs =
            ["ReserveShadowMemoryRange", "Shadow memory range", "ASan runtime", "libasan.so"];
        let did_not_start = run.faults.is_empty()
            && !stderr.contains("ERROR: AddressSanitizer: ")
            && signs.iter().any(|sign| stderr.contains(sign));
        Ok((!did_not_start).then_some(run))
    }

    fn run_on_pypy(&self, request: &Request<'_>) -> Result<Option<Run>> {
        let faster = self.language.and_then(|own| Language::named(own.faster_runtime?));
        let (Some(own), Some(pypy), Some(build)) = (self.language, faster, &self.build) else {
            return Ok(None);
        };
        let built = Self::compile(&self.toolbox, build.source.clone(), pypy, &build.options);
        let Ok(Built::Ready(program)) = built else { return Ok(None) };

        // What Baekjoon allows it beyond CPython is not charged.
        let idle_memory = pypy.memory_allowed(0) - own.memory_allowed(0);
        Self { idle_memory, ..*program }.run(request).map(Some)
    }

    /// Runs `launch` as this program would be run, in a fresh folder.
    pub(super) fn start(&self, launch: &Launch, request: &Request<'_>) -> Result<Run> {
        let mut runs =
            self.start_all(launch, request, &[Call::on(request.input)], Duration::MAX)?;
        runs.pop().ok_or_else(|| errors::launcher_failed("it reported no run"))
    }

    /// Gives each of the `calls` a process of its own, in one fresh folder. There are fewer runs if
    /// they took `most_cpu` in all, or if several were out of time.
    pub(super) fn start_all(
        &self,
        launch: &Launch,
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

        let node_options =
            self.may_lose_output().then(|| scripts::node_options(folder.path())).transpose()?;
        let mut environment = sanitizer_options(request.fill);
        environment.extend(node_options.as_deref().map(|options| ("NODE_OPTIONS", options)));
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
            self.interpret(&mut run, request, directory.as_deref())?;
            run.denial = self.denial(&run);

            // A link could lead to a file that the program itself may not read.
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

    /// Whether it may run on a Node that writes to a pipe in the background, as Node does on Unix.
    fn may_lose_output(&self) -> bool {
        let is_javascript = self.language.is_some_and(|it| matches!(it.package, Package::Node));
        cfg!(unix) && (is_javascript || matches!(self.recipe.launch, Launch::Shell(_)))
    }

    /// It may read what was built for it. A user's own command is not confined.
    fn confinement(&self, folder: &Path) -> Option<Confinement> {
        let mut confinement = self.toolbox.confinement(folder);
        confinement.readable.push(self.builder()?.folder.to_owned());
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

    /// Makes the working directory, with the script and the input files. A command has none.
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
        // A string that only looks like a file's name may be no usable one, and is not missed.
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
            Launch::Jvm(jvm) => jvm.command(Heap::Lean(request.limits.memory)),
            Launch::Script { interpreter, .. } => {
                [&interpreter[..], &[self.recipe.file_name.clone().into()]].concat()
            }
        };
        Invocation::Words(command)
    }

    /// A file under `directory` that is not as we left it.
    fn written_file(&self, directory: &Path, input: &str, call: &Call<'_>) -> Option<String> {
        let files =
            WalkDir::new(directory).into_iter().flatten().filter(|it| it.file_type().is_file());
        for file in files {
            let name = file.file_name().to_string_lossy();
            let is_ours = name == self.recipe.file_name
                || call.files.iter().any(|(given, _)| name == *given)
                || file.metadata().is_ok_and(|it| it.len() == input.len() as u64)
                    && fs::read(file.path()).is_ok_and(|bytes| bytes == input.as_bytes());
            let is_the_runtimes = name.starts_with("hs_err_");
            if !is_ours && !is_the_runtimes {
                return Some(name.into_owned());
            }
        }
        None
    }

    /// Reads the faults from stderr, and puts it in the user's terms.
    fn interpret(
        &self,
        run: &mut Run,
        request: &Request<'_>,
        directory: Option<&Path>,
    ) -> Result<()> {
        let stderr = run.stderr.clone();
        let is_shell = matches!(self.recipe.launch, Launch::Shell(_));
        if let (Launch::Shell(line), Termination::Exit(code)) =
            (&self.recipe.launch, run.termination)
            && system::shell_could_not_start(line, code, &stderr)
        {
            return Err(errors::did_not_start(stderr.trim()));
        }
        match run.termination {
            Termination::NotStarted => return Err(errors::did_not_start(stderr)),
            // Our flag caps the heap at the memory limit.
            Termination::Exit(_)
                if !is_shell && stderr.contains("OutOfMemoryError: Java heap space") =>
            {
                run.termination = Termination::OutOfMemory;
            }
            _ => {}
        }
        if stderr.is_empty() || request.keeps_stderr {
            return Ok(());
        }

        run.faults = self.faults(&stderr, request.fill.is_some());
        if let (Some(source), Some(directory)) = (self.source(), directory) {
            for line in run.faults.iter_mut().filter_map(|fault| fault.line.as_mut()) {
                line.text = source.trimmed_line(line.number);
            }
            let named = stderr.replace(&self.recipe.file_name, "solution.src");
            let named = with_users_name(&named, directory, &source.name);
            let build_folder = self.builder().map_or(directory, |builder| builder.folder);
            run.stderr = restore_names(&with_users_name(&named, build_folder, &source.name));
        }
        Ok(())
    }

    fn faults(&self, stderr: &str, is_sanitized: bool) -> Vec<Fault> {
        let file = self.recipe.file_name.as_str();
        let is_users = |name: &str| match &self.recipe.launch {
            Launch::Shell(line) => name.split('.').next().is_some_and(|stem| has_word(line, stem)),
            _ => name == file,
        };
        let trace = self.language.and_then(|language| language.trace);
        let mut thrown = trace.and_then(|trace| trace.read(stderr, is_users));
        thrown.iter_mut().for_each(|fault| fault.cause = restore_names(&fault.cause));
        if !is_sanitized {
            return thrown.into_iter().collect();
        }

        let mut faults = trace::sanitizer_faults(stderr, file);
        if let Some(thrown) = thrown {
            let line = trace::line_of_abort(stderr, file);
            faults.push(Fault { line, ..thrown });
        }
        faults
    }
}

impl Solution for Program {
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        match (&self.recipe.launch, request.timed_against) {
            (Launch::Jvm(jvm), Some(allowed)) => {
                heap::run_fairly(allowed, request.limits, |heap, limits| {
                    self.start(&Launch::Words(jvm.command(heap)), &Request { limits, ..*request })
                })
            }
            (launch, _) => self.start(launch, request),
        }
    }

    fn names_input_files(&self) -> bool {
        self.build.as_ref().is_some_and(|build| !build.input_files.is_empty())
    }

    fn run_on_faster_runtime(&self, request: &Request<'_>) -> Result<Option<Run>> {
        self.run_on_pypy(request)
    }

    fn can_be_sanitized(&self) -> bool {
        self.recipe.compiler.is_some()
    }

    fn run_sanitized(&self, request: &Request<'_>, fill: Fill) -> Result<Option<Run>> {
        self.start_sanitized(request, fill)
    }

    fn run_in_a_batch(&self, inputs: &[&str], limits: Limits) -> Result<Vec<Option<BatchOutput>>> {
        self.run_screened(inputs, limits)
    }

    fn sample_stack(&self, request: &Request<'_>) -> Result<Vec<Option<usize>>> {
        self.run_sampled(request)
    }

    fn code(&self) -> Option<(&Source, &'static Language)> {
        self.source().zip(self.language)
    }

    fn with_text(&self, text: String) -> Result<Option<Box<dyn Solution>>> {
        Ok(self.rebuild(text)?.map(|copy| copy as Box<dyn Solution>))
    }
}

fn has_word(line: &str, word: &str) -> bool {
    line.split([' ', '/', '\\', '.', '"', '\'']).any(|part| part == word)
}

/// Leaks are no finding. New memory on the heap is filled as that on the stack is.
fn sanitizer_options(fill: Option<Fill>) -> Vec<(&'static str, &'static str)> {
    macro_rules! asan {
        ($fill:literal) => {
            concat!(
                "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:handle_sigill=1:",
                "max_malloc_fill_size=268435456:malloc_fill_byte=",
                $fill
            )
        };
    }
    let asan = match fill {
        Some(Fill::Pattern) => asan!("190"),
        Some(Fill::Zero) => asan!("0"),
        _ => return Vec::new(),
    };
    vec![("ASAN_OPTIONS", asan), ("UBSAN_OPTIONS", "print_stacktrace=1")]
}

/// A message about our clean copy, `solution.*` in `folder`, as one about the user's own file.
pub(super) fn with_users_name(message: &str, folder: &Path, name: &str) -> String {
    let mut message = message.to_owned();
    // A tool may have followed a link on the way to the folder, so the longer form goes first.
    for folder in fs::canonicalize(folder).iter().map(PathBuf::as_path).chain([folder]) {
        message =
            message.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
    }
    let copy = regex_lite::Regex::new(
        r"(?:file://|\./)?\bsolution\.(?:src|cpp|c|java|kt|py|[cm]js|rs|go)\b",
    );
    let copy = copy.expect("the pattern is valid");
    copy.replace_all(&message, regex_lite::NoExpand(name)).into_owned()
}
