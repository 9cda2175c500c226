//! From a source to a command, in each language. All of it happens on a clean copy in a scratch folder.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{Ending, Job, Language, Limits, MEGABYTE, Run, Runner, java, source};

/// Enough for recursion as deep as a judge's board has cells, in any language.
pub const STACK: u64 = 256 * MEGABYTE;
const COMPILE_TIME: Duration = Duration::from_secs(120);

/// How to run what was built.
#[derive(Default)]
pub struct Recipe {
    pub command: Vec<OsString>,
    /// A script, to be put in the working directory of each run.
    pub script: Option<(&'static str, String)>,
    /// An empty program, where the runtime's own memory is not charged.
    pub idle_command: Option<Vec<OsString>>,
    /// What builds it again under the sanitizers, into `./sanitized`.
    pub sanitize: Option<Vec<OsString>>,
}

/// The recipe, or the compiler's complaint.
pub type Compiled = Result<Recipe, String>;

pub struct Toolchain<'a> {
    pub runner: &'a Runner,
    pub language: Language,
    pub folder: &'a Path,
}

impl Toolchain<'_> {
    pub fn compile(&self, source: &str) -> Result<Compiled> {
        match self.language {
            Language::C => self.c_family(source, "solution.c", ["gcc", "clang"], &["gnu11"]),
            // Later standards took names, such as `visit` and `size`, that older solutions use.
            Language::Cpp => self.c_family(
                source,
                "solution.cpp",
                ["g++", "clang++"],
                &["gnu++17", "gnu++20", "gnu++14"],
            ),
            Language::Rust => self.rust(source),
            Language::Java => self.java(source),
            Language::Python => self.python(source, ["python3", "python"]),
            Language::Pypy => self.python(source, ["pypy3", "pypy"]),
            Language::JavaScript => self.javascript(source),
            Language::Kotlin | Language::Go => {
                bail!("build {} yourself, and give the command with --cmd", self.language.name())
            }
        }
    }

    fn c_family(
        &self,
        source: &str,
        file: &str,
        compilers: [&str; 2],
        standards: &[&str],
    ) -> Result<Compiled> {
        let (compiler, _) = self.find(&compilers, &["--version"])?;
        fs::write(self.folder.join(file), source)?;
        let mut first_complaint = None;
        for standard in standards {
            let standard = format!("-std={standard}");
            let build = |flags: &[&str]| {
                words(
                    &[
                        &[
                            compiler,
                            &standard,
                            "-w",
                            "-DONLINE_JUDGE",
                            "-DBOJ",
                            file,
                            "-lm",
                            "-pthread",
                        ],
                        flags,
                    ]
                    .concat(),
                )
            };
            match self.complaint(&build(&["-O2", "-o", "solution"]))? {
                Some(complaint) => drop(first_complaint.get_or_insert(complaint)),
                None => {
                    let sanitize =
                        build(&["-g", "-fsanitize=address,undefined", "-o", "sanitized"]);
                    return Ok(Ok(Recipe { sanitize: Some(sanitize), ..self.native() }));
                }
            }
        }
        Ok(Err(first_complaint.unwrap_or_default()))
    }

    fn rust(&self, source: &str) -> Result<Compiled> {
        let (rustc, _) = self.find(&["rustc"], &["--version"])?;
        fs::write(self.folder.join("solution.rs"), source)?;
        let build = words(&[rustc, "-O", "--edition=2021", "-Awarnings", "solution.rs"]);
        Ok(self.complaint(&build)?.map_or_else(|| Ok(self.native()), Err))
    }

    fn native(&self) -> Recipe {
        Recipe { command: vec![self.folder.join("solution").into()], ..Recipe::default() }
    }

    fn java(&self, source: &str) -> Result<Compiled> {
        const IDLE: &str = "class XtaskIdle { public static void main(String[] arguments) {} }";
        // Without this, a JVM that is killed leaves a file in /tmp.
        const NO_FILES: &str = "-XX:-UsePerfData";
        let quiet_javac = format!("-J{NO_FILES}");
        let (javac, _) = self.find(&["javac"], &[&quiet_javac, "-version"])?;
        let (runtime, _) = self.find(&["java"], &[NO_FILES, "-version"])?;
        let prepared = java::prepare(source);
        fs::write(self.folder.join(&prepared.file_name), &prepared.text)?;
        fs::write(self.folder.join("XtaskIdle.java"), IDLE)?;
        let build = [
            javac,
            &quiet_javac,
            "-J-Dfile.encoding=UTF-8",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-d",
            ".",
        ];
        let files = [prepared.file_name.as_str(), "XtaskIdle.java"];
        if let Some(complaint) = self.complaint(&words(&[&build[..], &files].concat()))? {
            return Ok(Err(java::restore_names(&complaint)));
        }
        let Some(main_class) = prepared.main_class else {
            return Ok(Err("no class has a `public static void main(String[] args)`".to_owned()));
        };
        // A small young generation keeps garbage from counting as memory.
        let heap = ["-XX:+UseSerialGC", "-Xms8m", "-Xmn2m"];
        let stack = format!("-Xss{}m", STACK / MEGABYTE);
        let run = |class: &str| {
            let flags =
                [&stack, NO_FILES, "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp"];
            let mut command = words(&[&[runtime][..], &heap, &flags].concat());
            command.extend([self.folder.into(), class.into()]);
            command
        };
        Ok(Ok(Recipe {
            command: run(&main_class),
            idle_command: Some(run("XtaskIdle")),
            ..Recipe::default()
        }))
    }

    fn python(&self, source: &str, interpreters: [&str; 2]) -> Result<Compiled> {
        const FILE: &str = "solution.py";
        // The name on the path may be a version manager's script, which is slow to start.
        let ask = "import sys; assert sys.version_info[0] >= 3; print(sys.executable)";
        let (_, python) = self.find(&interpreters, &["-c", ask])?;
        let source = source::without_coding_line(source);
        fs::write(self.folder.join(FILE), &source)?;
        let recipe = Recipe {
            command: words(&[&python, "-B", "-W", "ignore", FILE]),
            script: Some((FILE, source)),
            ..Recipe::default()
        };
        Ok(self.complaint(&words(&[&python, "-m", "py_compile", FILE]))?.map_or(Ok(recipe), Err))
    }

    fn javascript(&self, source: &str) -> Result<Compiled> {
        let (_, node) = self.find(&["node", "nodejs"], &["-p", "process.execPath"])?;
        let mut complaints = Vec::new();
        for file in ["solution.cjs", "solution.mjs"] {
            fs::write(self.folder.join(file), source)?;
            match self.complaint(&words(&[&node, "--check", file]))? {
                Some(complaint) => complaints.push(complaint),
                None => {
                    // In kilobytes, and well inside the real stack, so that Node reports an overflow.
                    let stack = format!("--stack-size={}", STACK / 1024 * 3 / 4);
                    return Ok(Ok(Recipe {
                        command: words(&[&node, &stack, file]),
                        script: Some((file, source.to_owned())),
                        idle_command: Some(words(&[&node, &stack, "-e", "console.log(0)"])),
                        sanitize: None,
                    }));
                }
            }
        }
        let is_module = complaints[0].contains("outside a module");
        Ok(Err(complaints.swap_remove(usize::from(is_module))))
    }

    /// The first of the `names` that works, and what it printed for `arguments`.
    fn find<'n>(&self, names: &[&'n str], arguments: &[&str]) -> Result<(&'n str, String)> {
        for &name in names {
            let run = self.run(&words(&[&[name], arguments].concat()))?;
            if run.succeeded() {
                return Ok((name, String::from_utf8_lossy(&run.stdout).trim().to_owned()));
            }
        }
        let package = match self.language {
            Language::C => "gcc",
            Language::Cpp => "g++",
            Language::Java => "default-jdk",
            Language::Python => "python3",
            Language::Pypy => "pypy3",
            Language::JavaScript => "nodejs",
            Language::Rust => "rustc",
            Language::Kotlin => "kotlin",
            Language::Go => "golang",
        };
        bail!(
            "{} needs `{}`, which is missing or does not start; install it (Debian or Ubuntu: apt install {package})",
            self.language.name(),
            names[0]
        )
    }

    /// What a compiler said against the source. If it could not finish, that is no verdict.
    fn complaint(&self, command: &[OsString]) -> Result<Option<String>> {
        let run = self.run(command)?;
        let ending = &run.usage.ending;
        ensure!(
            matches!(ending, Ending::Exit(_)),
            "{} did not finish: {ending}",
            command[0].display()
        );
        Ok((!run.succeeded())
            .then(|| String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into()))
    }

    fn run(&self, command: &[OsString]) -> Result<Run> {
        let job = Job::new(command, Limits::generous(COMPILE_TIME));
        self.runner.run(&Job { directory: Some(self.folder), ..job })
    }
}

pub fn words(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}
