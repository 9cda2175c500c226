//! Running jobs, each through a [`launcher`].

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;
use std::{env, thread};

use tempfile::TempDir;

use super::launcher::{self, Order};
use super::{Environment, Invocation, Job, MEGABYTE, Needs, Output, Task, interrupt, system};
use crate::Result;
use crate::support::words::errors;

/// How soon a cancellation or an interrupt is noticed.
const POLL: Duration = Duration::from_millis(10);
/// How many threads one run may need, its launcher's too, with some to spare.
const THREADS_FOR_A_RUN: usize = 32;
/// More than a compiler writes for one solution.
const BYTES_FOR_A_BUILD: u64 = 8 * MEGABYTE;

/// Runs jobs. It owns a scratch folder that only the user can read, and removes that when it is
/// dropped.
pub struct Runner {
    launcher: PathBuf,
    scratch: TempDir,
    environment: Environment,
}

impl Drop for Runner {
    fn drop(&mut self) {
        system::unlock(self.scratch.path());
    }
}

impl Runner {
    /// A runner that uses this very executable as its launcher. Its `main` must call
    /// [`launcher::serve_if_asked`].
    pub fn new() -> Result<Self> {
        Self::with_launcher(env::current_exe()?)
    }

    pub fn with_launcher(launcher: PathBuf) -> Result<Self> {
        let _delay = interrupt::Delay::start();
        let mut builder = tempfile::Builder::new();
        system::keep_private(builder.prefix("grid-judge-"));
        let scratch =
            builder.tempdir_in(system::temporary_folder()?).map_err(errors::no_temporary_folder)?;
        interrupt::remove_on_interrupt(scratch.path());
        Ok(Self { launcher, scratch, environment: Environment::new([]) })
    }

    /// This runner, for the toolchains that have these `needs`.
    pub fn serving(mut self, needs: impl IntoIterator<Item = &'static Needs>) -> Self {
        self.environment = Environment::new(needs);
        self
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// A fresh folder within the scratch folder.
    pub fn folder(&self) -> Result<TempDir> {
        Ok(tempfile::Builder::new().prefix("job").tempdir_in(&self.scratch)?)
    }

    pub fn run(&self, job: &Job<'_>) -> Result<Output> {
        self.run_until(job, &|| false)
    }

    /// Stops the job early, as cancelled, once `is_cancelled` says so.
    pub fn run_until(&self, job: &Job<'_>, is_cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let mut outputs =
            self.run_batch(job, vec![Task::default()], Duration::MAX, is_cancelled)?;
        outputs.pop().ok_or_else(|| errors::launcher_failed("it reported no run"))
    }

    /// Runs the job for each of the `tasks`, with one launcher for all. There are fewer outputs if
    /// they took `most_cpu` in all, or if several were out of time. A run's peak memory may be that
    /// of an earlier one.
    pub fn run_batch(
        &self,
        job: &Job<'_>,
        tasks: Vec<Task>,
        most_cpu: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<Output>> {
        let order = Order {
            invocation: job.invocation.clone(),
            tasks,
            most_cpu,
            confinement: job.confinement.clone(),
            limits: job.limits,
        };
        let order = serde_json::to_string(&order).map_err(io::Error::from)? + "\n";

        let mut command = Command::new(&self.launcher);
        command.arg(launcher::FLAG);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = job.directory {
            command.current_dir(directory);
        }
        let (environment, scratch) = (&self.environment, self.scratch.path());
        match (&job.confinement, &job.invocation) {
            (Some(confinement), _) => environment.set_fixed(&mut command, &confinement.folder),
            (None, Invocation::Words(_)) => environment.set_for_a_question(&mut command, scratch),
            (None, Invocation::Shell(_)) => environment.set_users(&mut command, scratch),
        }
        command.envs(job.environment.iter().copied());
        system::start_own_group(&mut command);

        let _delay = interrupt::Delay::start();
        let mut launcher = command.spawn()?;
        let report = await_report(&mut launcher, &order, is_cancelled);
        let finished = launcher.wait_with_output()?;

        let cause = String::from_utf8_lossy(&finished.stderr);
        if finished.status.code() == Some(launcher::OUT_OF_PROCESSES.into()) {
            return Err(errors::out_of_processes(cause));
        }
        serde_json::from_slice(&report?)
            .map_err(|_| errors::launcher_failed(format!("{cause} ({})", finished.status)))
    }

    /// Returns an error if the machine has too little disk space, or cannot start enough threads.
    /// On such a machine, a build or a run may fail through no fault of the program.
    pub fn check_machine(&self) -> Result<()> {
        let mut file = tempfile::tempfile_in(&self.scratch)?;
        file.write_all(&vec![1; BYTES_FOR_A_BUILD as usize])?;

        // The lock keeps all the threads alive at once.
        let barrier = RwLock::new(());
        thread::scope(|scope| {
            let _shut = barrier.write().unwrap_or_else(PoisonError::into_inner);
            for _ in 0..THREADS_FOR_A_RUN {
                thread::Builder::new()
                    .spawn_scoped(scope, || drop(barrier.read()))
                    .map_err(errors::out_of_processes)?;
            }
            Ok(())
        })
    }
}

/// Gives the launcher its `order`, and reads all that it prints. Closing its stdin is what tells it to stop early.
fn await_report(
    launcher: &mut Child,
    order: &str,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Vec<u8>> {
    let mut stdin = launcher.stdin.take();
    // A write error is ignored here. It means that the launcher has died, and the caller reports
    // the cause from the launcher's stderr.
    let _ = stdin.as_mut().map(|stdin| stdin.write_all(order.as_bytes()));
    let stdout = launcher.stdout.take();
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut report = Vec::new();
        stdout?.read_to_end(&mut report).ok()?;
        sender.send(report).ok()
    })?;

    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {
                if interrupt::is_pending() || is_cancelled() {
                    drop(stdin.take());
                }
            }
            report => return Ok(report.unwrap_or_default()),
        }
    }
}
