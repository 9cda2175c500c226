//! What a language must tell the judge: its facts in a [`Language`], and how its programs are built
//! and run in a [`Toolchain`].

use std::path::Path;
use std::time::Duration;

use super::run::{Fault, Fill, Run, Warning};
use super::source::tokens::Syntax;
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Launch, Recipe, Tool, Toolbox};
use super::tracing::Probing;
use super::tracing::log::Site;
use crate::process::{Limits, Needs, system};
use crate::support::MEGABYTE;
use crate::support::words::{Text, errors};
use crate::{Error, Result};

/// The file from which a [batch runner](Toolchain::batch_runner) reads its jobs.
pub const JOBS_FILE: &str = "batch.jobs";

/// The facts about one language. Those that it leaves out come from [`Language::DEFAULT`].
pub struct Language {
    pub name: &'static str,
    /// The values of `--lang` that choose it, with the usual one first.
    pub flags: &'static [&'static str],
    pub extensions: &'static [&'static str],
    /// The names of the programs that run this language, such as `node`. A `--cmd` that starts one
    /// of them is taken to be in this language.
    pub runtimes: &'static [&'static str],
    /// How Baekjoon raised a time limit for this language, in seconds.
    pub extra_time: Extra,
    /// How Baekjoon raised a memory limit for this language, in megabytes.
    pub extra_memory: Extra,
    /// The memory that its runtime holds when idle. A `--cmd` is not charged for that much.
    pub idle_megabytes: u64,
    /// Whether it compiles to machine code, which starts so quickly that it is given more cases.
    pub is_native: bool,
    /// How its programs are built and run. A language without this is judged only by `--cmd`.
    pub toolchain: Option<&'static dyn Toolchain>,
    /// The usual name of its compiler or interpreter, for the message that says it is missing.
    pub tool: &'static str,
    pub installer: Installer,
    /// The environment variables and the files that its toolchain depends on.
    pub needs: Needs,
    /// A program that does nothing. A toolchain that cannot build even this is broken.
    pub empty_program: &'static str,
    /// A program that uses a recent feature of the language, which Baekjoon supported. If this
    /// program does not build, a compile error gets a note that the compiler is old.
    pub recent_program: Option<&'static str>,
    /// How its source is cut into tokens. Without this, `--find-fix` cannot edit it.
    pub syntax: Option<Syntax>,
    /// How its runtime reports a crash on stderr, if it does.
    pub trace_format: Option<TraceFormat>,
    /// The `--lang` of a faster runtime for the same code.
    pub faster_runtime: Option<&'static str>,
    /// Rewrites a source so that it uses 64-bit integers. This is set for a language whose usual
    /// integer type can overflow.
    pub widen: Option<fn(&str) -> String>,
}

/// How a limit is raised: it is multiplied by `times`, and then `plus` is added.
#[derive(Clone, Copy)]
pub struct Extra {
    pub times: u32,
    pub plus: u64,
}

/// The command that installs a toolchain, on each system.
pub struct Installer {
    pub linux: &'static str,
    pub macos: &'static str,
    pub windows: &'static str,
}

/// A set of variants to build.
pub struct VariantOrder<'a> {
    pub sources: &'a [String],
    /// An empty folder for their files, within the folder of the original's build.
    pub folder: &'a Path,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

/// A function that runs a program once under the given limits. The function already holds the
/// input, so every call runs on the same input.
pub type Start<'a> = dyn Fn(&Launch, Limits) -> Result<Run> + 'a;

/// How the programs of one language are built and run. Only `find` and `build` are required. The
/// other methods make judging quicker or let it explain more, and do nothing special by default.
pub trait Toolchain: Sync {
    /// Looks for the compiler or interpreter, and lets confined programs read its files.
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>>;

    /// Builds the `source` in the builder's folder. An interpreter only checks its syntax.
    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled>;

    /// Notes to show with the compiler's `diagnostics`. For example, a note may say that the code
    /// uses an extension which Baekjoon's compiler had and this compiler lacks.
    fn notes_on(&self, _builder: &Builder<'_>, _diagnostics: &str) -> Result<Vec<Text>> {
        Ok(Vec::new())
    }

    /// The environment variables of one run. This method may write files in the run's `folder`, and
    /// name those files in the variables.
    fn variables(&self, _folder: &Path) -> Result<Vec<(&'static str, String)>> {
        Ok(Vec::new())
    }

    /// Runs the program when its time decides the verdict, that is, when the judge will compare its
    /// time with `allowed`. A toolchain may call `start` more than once to get a fair time.
    fn run_timed(
        &self,
        launch: &Launch,
        _allowed: Duration,
        limits: Limits,
        start: &Start<'_>,
    ) -> Result<Run> {
        start(launch, limits)
    }

    /// Puts back into a runtime's `message` any of the user's names that `build` had to change.
    fn restore_names(&self, message: &str) -> String {
        message.to_owned()
    }

    /// A program that runs `launch` on many inputs with one start of the runtime. There is none for
    /// a `source` that could behave differently there than in a process of its own.
    fn batch_runner(&self, _launch: &Launch, _source: &str) -> Option<Launch> {
        None
    }

    /// How many variants to build with one start of the compiler. The number should be large enough
    /// that starting the compiler is a small part of the time of the build.
    fn variants_per_build(&self) -> usize {
        20
    }

    /// Builds variants, which are edited copies of the program that has this `recipe`. A variant
    /// that does not build gets `None`.
    fn build_variants(
        &self,
        _builder: &Builder<'_>,
        _recipe: &Recipe,
        order: &VariantOrder<'_>,
    ) -> Result<Vec<Option<Launch>>> {
        Ok(vec![None; order.sources.len()])
    }

    /// The compiler's warnings that usually mean a bug, for the program that has this `recipe`. They
    /// include any variable that alone takes more than `memory` bytes.
    fn warnings(&self, _: &Builder<'_>, _: &Recipe, _memory: u64) -> Result<Vec<Warning>> {
        Ok(Vec::new())
    }

    fn tracer(&self) -> Option<&dyn Tracer> {
        None
    }

    fn sanitizers(&self) -> Option<&dyn Sanitizers> {
        None
    }
}

/// Makes the copy of a program that records what each line does.
pub trait Tracer {
    /// Builds the program that has this `recipe` again, with probes. `None` if that fails.
    fn build(
        &self,
        builder: &Builder<'_>,
        recipe: &Recipe,
        probing: Probing,
    ) -> Result<Option<Probed>>;
}

/// A copy of a program with probes.
pub struct Probed {
    pub launch: Launch,
    /// The places of its probes, unless the tracer lists them in its log.
    pub sites: Vec<Site>,
}

/// Checks that a compiler can build into a program, to catch undefined behaviour as it happens.
pub trait Sanitizers {
    /// Whether they can be relied on here. On some systems they crash even an empty program.
    fn are_sound(&self, builder: &Builder<'_>) -> Result<bool>;

    /// Builds the program that has this `recipe` again, with the checks. `None` if that fails.
    fn build(&self, builder: &Builder<'_>, recipe: &Recipe, fill: Fill) -> Result<Option<Launch>>;

    /// The environment variables that set the checks up for one run.
    fn options(&self, fill: Fill) -> Vec<(&'static str, String)>;

    /// Reads from `stderr` the faults that the checks found in the user's `file`. `thrown` is the
    /// program's uncaught exception, if it had one, and comes after those faults.
    fn faults(&self, stderr: &str, file: &str, thrown: Option<Fault>) -> Vec<Fault>;

    /// Whether the checks gave up before the program began, so that the `run` shows nothing.
    fn did_not_start(&self, run: &Run) -> bool;
}

impl Language {
    /// A language with no toolchain, and with the limits that a problem states.
    pub const DEFAULT: Self = Self {
        name: "",
        flags: &[],
        extensions: &[],
        runtimes: &[],
        extra_time: Extra { times: 1, plus: 0 },
        extra_memory: Extra { times: 1, plus: 0 },
        idle_megabytes: 0,
        is_native: false,
        toolchain: None,
        tool: "",
        installer: Installer { linux: "", macos: "", windows: "" },
        needs: Needs::NONE,
        empty_program: "",
        recent_program: None,
        syntax: None,
        trace_format: None,
        faster_runtime: None,
        widen: None,
    };

    pub fn can_be_traced(&self) -> bool {
        self.toolchain.and_then(Toolchain::tracer).is_some()
    }

    pub fn has_sanitizers(&self) -> bool {
        self.toolchain.and_then(Toolchain::sanitizers).is_some()
    }

    /// The error that says why no program in this language can be built on this machine.
    pub fn missing_toolchain(&self) -> Error {
        match self.toolchain {
            Some(_) => errors::missing_toolchain(self.name, self.tool, self.install_command()),
            None => errors::build_it_yourself(self.name),
        }
    }

    pub(super) fn install_command(&self) -> &'static str {
        let Installer { linux, macos, windows } = self.installer;
        let on_unix = if system::IS_LINUX { linux } else { macos };
        if cfg!(windows) { windows } else { on_unix }
    }

    pub fn time_allowed(&self, limit: Duration) -> Duration {
        limit * self.extra_time.times + Duration::from_secs(self.extra_time.plus)
    }

    pub fn memory_allowed(&self, limit: u64) -> u64 {
        limit * u64::from(self.extra_memory.times) + self.extra_memory.plus * MEGABYTE
    }
}
