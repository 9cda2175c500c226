//! The compilers and runtimes of this machine, and what a confined program may read of them.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{env, fs};

use walkdir::WalkDir;

use super::installation;
use super::recipe::{Words, words};
use crate::Result;
use crate::process::{self, Confinement, Job, Limits, Role, Runner, Termination, system};
use crate::support::cache::{Cache, Key};
use crate::support::parallel::locked;
use crate::support::words::errors;

/// The most files that are checked for changes under one folder of a search path.
const MOST_SEARCHED_FILES: usize = 50_000;

/// Finds compilers and runtimes, each only once, and collects the paths that they need to read.
pub struct Toolbox {
    pub runner: Runner,
    pub cache: Cache,
    found: Mutex<HashMap<String, Option<Tool>>>,
    reach: Mutex<Reach>,
    search_paths: OnceLock<String>,
    /// For each file that is built once for all programs: a lock, and whether it failed to build.
    pub(crate) products: Mutex<HashMap<Key, Arc<Mutex<bool>>>>,
    /// The answer of each check of the machine that has been made, by the check's name.
    checks: Mutex<HashMap<String, Check>>,
    /// Whether a file is source code in some language.
    is_source: fn(&Path) -> bool,
}

/// The files of the toolchains that have been found.
#[derive(Default)]
struct Reach {
    /// The programs whose installations are already among the readable paths.
    programs: BTreeSet<PathBuf>,
    readable: BTreeSet<PathBuf>,
    compilers_caches: BTreeSet<PathBuf>,
}

#[derive(Clone)]
pub struct Tool {
    pub words: Words,
    /// What the tool printed when it was run to check that it is installed. This includes its
    /// version.
    pub reply: String,
}

type Check = Arc<OnceLock<Result<bool>>>;

impl Tool {
    /// The `program` in the `bin` folder of the installation at `root`, or else the tool itself. The
    /// name on the path may be a version manager's script, which a confined build cannot run.
    pub(crate) fn installed_at(&self, root: &Path, program: &str) -> Words {
        let path = root.join("bin").join(program).with_extension(env::consts::EXE_EXTENSION);
        if path.is_absolute() && path.is_file() { vec![path.into()] } else { self.words.clone() }
    }

    /// The first line of the reply, for a tool that was asked where it is installed.
    pub(crate) fn home(&self) -> &Path {
        Path::new(self.reply.lines().next().unwrap_or_default())
    }
}

impl Toolbox {
    /// A toolbox that has found no tool yet.
    pub(crate) fn empty(runner: Runner, cache: Cache, is_source: fn(&Path) -> bool) -> Self {
        let readable = runner.environment().readable_paths().collect();
        let reach = Reach { readable, ..Reach::default() };
        Self {
            runner,
            cache,
            found: Mutex::default(),
            products: Mutex::default(),
            search_paths: OnceLock::new(),
            reach: Mutex::new(reach),
            checks: Mutex::default(),
            is_source,
        }
    }

    /// Makes the `check` with this `name` once, and from then on gives the same answer.
    pub(crate) fn check_once(
        &self,
        name: &str,
        check: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        let answer = Arc::clone(locked(&self.checks).entry(name.to_owned()).or_default());
        answer.get_or_init(check).clone()
    }

    /// A text that changes whenever this tool could build or run the same source differently.
    pub(crate) fn identity_of(&self, Tool { words, reply }: &Tool) -> String {
        let files = self.search_paths.get_or_init(|| self.state_of_search_paths());
        let (judge, system, machine) =
            (env!("GRID_JUDGE_RECIPES"), env::consts::OS, env::consts::ARCH);
        // A JVM's reply includes `user.dir`, the directory in which the JVM was started. That does
        // not affect a build, so the `user.` properties are left out of the identity.
        let reply: String = reply.lines().filter(|line| !line.contains("user.")).collect();
        format!("{judge} {system} {machine} {words:?} {reply} {files}")
    }

    /// A digest that changes when a header or a module is edited in a folder that a search path,
    /// such as `CPATH`, names.
    fn state_of_search_paths(&self) -> String {
        let mut state = String::new();
        for folder in self.runner.environment().search_paths() {
            let walk = WalkDir::new(folder)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .take(MOST_SEARCHED_FILES);
            for entry in walk.filter(|entry| !entry.file_type().is_dir()) {
                let is_source = (self.is_source)(entry.path())
                    || entry.path().extension().is_none_or(|end| end == "h" || end == "hpp");
                if let (true, Ok(file)) = (is_source, fs::metadata(entry.path())) {
                    state +=
                        &format!("{:?} {} {:?}\n", entry.path(), file.len(), file.modified().ok());
                }
            }
        }
        Key::of(&[state.as_bytes()]).file_name()
    }

    /// Finds an interpreter. The arguments in `question` must make it print its own path, its
    /// version and then the folders of its packages, one on each line. The printed path is used
    /// from then on, because the name on the `PATH` may be a version manager's script, which is
    /// slow to start.
    pub(crate) fn find_interpreter(
        &self,
        candidates: &[&str],
        question: &[&str],
    ) -> Result<Option<Tool>> {
        let Some(tool) = self.find(candidates, question)? else { return Ok(None) };
        self.allow_program(tool.home());
        tool.reply.lines().skip(2).for_each(|folder| self.allow(folder));
        Ok(Some(Tool { words: vec![tool.home().into()], ..tool }))
    }

    /// Finds the first of the `candidates` that succeeds when it is run with the arguments in
    /// `question`. Each candidate runs in the user's current directory, because version managers
    /// choose a version according to the directory.
    pub(crate) fn find(&self, candidates: &[&str], question: &[&str]) -> Result<Option<Tool>> {
        let key = [candidates, question].concat().join("\n");
        let mut found = locked(&self.found);
        if let Some(tool) = found.get(&key) {
            return Ok(tool.clone());
        }

        for tool in candidates.iter().flat_map(|candidate| meanings_of(candidate)) {
            let job = Job::new([tool.clone(), words(question)].concat(), Limits::for_a_tool());
            let output = self.runner.run(&job)?;
            if output.termination == Termination::Starved {
                return Err(errors::starved());
            }
            if output.succeeded() {
                tool.iter().for_each(|word| self.allow_program(word));
                let printed = if output.stdout.is_empty() { output.stderr } else { output.stdout };
                let tool = Tool { words: tool, reply: printed.trim().to_owned() };
                return Ok(found.entry(key).or_insert(Some(tool)).clone());
            }
        }
        self.runner.check_machine()?;
        found.insert(key, None);
        Ok(None)
    }

    /// Lets confined programs read a `path` that a toolchain has named as its own.
    pub(crate) fn allow(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let holds_the_home = dirs::home_dir().is_some_and(|home| home.starts_with(path));
        if path.is_absolute() && !holds_the_home {
            locked(&self.reach).readable.insert(path.to_owned());
        }
    }

    /// Lets confined programs read and run the program with this `name` or path, and the
    /// installation around it.
    pub(crate) fn allow_program(&self, name: impl AsRef<OsStr>) {
        let folders = process::absolute_entries("PATH");
        let mut places = folders.iter().map(|folder| folder.join(name.as_ref()));
        let Some(program) = places.find(|path| path.is_file()) else { return };

        if locked(&self.reach).programs.contains(&program) {
            return;
        }
        for part in installation::parts_around(&program, &self.runner) {
            self.allow(part);
        }
        locked(&self.reach).programs.insert(program);
    }

    pub(crate) fn allow_compilers_cache(&self, folder: &Path) {
        if folder.is_absolute() && fs::create_dir_all(folder).is_ok() {
            locked(&self.reach).compilers_caches.insert(folder.to_owned());
        }
    }

    /// What a program that runs in `folder` may reach: that folder, and the toolchains found so
    /// far.
    pub(crate) fn confinement(&self, folder: &Path) -> Confinement {
        let readable = locked(&self.reach).readable.iter().cloned().collect();
        Confinement {
            role: Role::Program,
            folder: folder.to_owned(),
            also_writable: Vec::new(),
            readable,
        }
    }

    pub(crate) fn compilers_confinement(&self, folder: &Path) -> Confinement {
        let also_writable = locked(&self.reach).compilers_caches.iter().cloned().collect();
        Confinement { role: Role::Compiler, also_writable, ..self.confinement(folder) }
    }
}

/// The command lines that `command` may mean. If all of `command` is the absolute path of a file,
/// it is one program, even if it has spaces. Otherwise it is a program's name followed by flags.
fn meanings_of(command: &str) -> Vec<Words> {
    let path = Path::new(command);
    if path.is_absolute() && path.is_file() {
        return vec![words(&[command])];
    }

    let mut parts = command.split_whitespace().map(OsString::from);
    let name = parts.next().unwrap_or_default();
    let flags: Words = parts.collect();
    let with_flags = |program| [vec![program], flags.clone()].concat();
    system::programs_named(&name).into_iter().map(with_flags).collect()
}
