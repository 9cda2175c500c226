//! Java and Kotlin.

use std::env;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use super::builder::{Builder, Compiled, Launch, Leniency, Recipe, Words, words};
use super::java_source::{JavaSource, restore_names};
use super::toolbox::{Tool, Toolbox};
use super::{sampler, screen};
use crate::Result;
use crate::process::STACK;
use crate::support::MEGABYTE;

/// A JVM that is killed would leave a file behind, and one with a warning would print it on stdout.
const QUIET: &[&str] = &["-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UsePerfData", "-Xlog:disable"];
/// Short runs spend most of their time starting, which the optimising compiler only slows.
const QUICK_START: &[&str] = &["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
const PROPERTIES: &[&str] = &[
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// Baekjoon's.
const ROOMY_HEAP: &[&str] = &["-XX:+UseSerialGC", "-Xms1024m", "-Xmx1920m"];
const FIRST_JDK_WITH_ANY_MAIN: u32 = 25;
const LEAST_HEAP_MEGABYTES: u64 = 8;

#[derive(Clone, Copy)]
pub enum Heap {
    /// It holds little garbage, so that resident memory is what the program needs, and it grows up
    /// to this many bytes whatever the size of the machine.
    Lean(u64),
    Roomy,
}

/// A class to run.
#[derive(Clone)]
pub struct Jvm {
    java: PathBuf,
    class_path: PathBuf,
    pub main_class: String,
}

impl Jvm {
    /// The same JVM, for a class in another folder.
    pub fn with_class(&self, class_path: &Path, main_class: String) -> Self {
        Self { java: self.java.clone(), class_path: class_path.to_owned(), main_class }
    }

    pub fn with_main_class(&self, main_class: &str) -> Self {
        self.with_class(&self.class_path, main_class.to_owned())
    }

    pub fn command(&self, heap: Heap) -> Words {
        let mut command = self.runtime(heap);
        command.extend([
            "-cp".into(),
            self.class_path.clone().into(),
            self.main_class.clone().into(),
        ]);
        command
    }

    fn runtime(&self, heap: Heap) -> Words {
        let mut command = vec![self.java.clone().into()];
        command.extend(words(&[QUIET, PROPERTIES].concat()));
        command.extend(words(&["-DONLINE_JUDGE=1", "-DBOJ=1", "-Djava.io.tmpdir=."]));
        command.push(format!("-Xss{}m", STACK / MEGABYTE).into());
        match heap {
            Heap::Roomy => command.extend(words(ROOMY_HEAP)),
            Heap::Lean(most) => {
                let most = (most / MEGABYTE).max(LEAST_HEAP_MEGABYTES);
                command.extend(words(QUICK_START));
                command.extend(words(&["-Xms8m", "-Xmn2m", &format!("-Xmx{most}m")]));
            }
        }
        command
    }

    fn into_recipe(self, file_name: &str, leniencies: Vec<Leniency>) -> Recipe {
        let idle = [self.runtime(Heap::Lean(0)), words(&["-version"])].concat();
        Recipe { idle: Some(idle), leniencies, ..Recipe::new(Launch::Jvm(self), file_name) }
    }
}

/// Asks a JVM's `tool` for its settings. `prefix` is what the tool wants before a flag for its JVM.
fn find_jvm(toolbox: &Toolbox, tool: &str, prefix: &str) -> Result<Option<Tool>> {
    let flags = [QUIET, PROPERTIES, &["-XshowSettings:properties", "-version"]].concat();
    let question: Vec<String> = flags.iter().map(|flag| format!("{prefix}{flag}")).collect();
    let tool = toolbox.find(&[tool], &question.iter().map(String::as_str).collect::<Vec<_>>())?;

    if let Some(home) = tool.as_ref().and_then(java_home) {
        // Up to JDK 8, the runtime is a folder within the JDK.
        toolbox.allow(home.parent().filter(|_| home.ends_with("jre")).unwrap_or(home));
    }
    Ok(tool)
}

fn java_home(tool: &Tool) -> Option<&Path> {
    tool.reply.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(Path::new)
}

/// JDK 8 calls itself 1.8.
fn version_of(tool: &Tool) -> Option<u32> {
    let version = tool
        .reply
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.specification.version = "))?;
    version.rsplit('.').next()?.parse().ok()
}

/// The `java` of the installation that the user's directory chose for the `tool`, with no version
/// manager's script before it. The first `java` on the path may be too old for what `javac` builds.
fn java_behind(tool: &Tool) -> PathBuf {
    let java =
        java_home(tool).map(|home| home.join("bin").join("java").with_extension(EXE_EXTENSION));
    java.filter(|java| java.is_file()).unwrap_or_else(|| "java".into())
}

pub fn find_javac(toolbox: &Toolbox) -> Result<Option<Tool>> {
    find_jvm(toolbox, "javac", "-J")
}

pub fn find_kotlinc(toolbox: &Toolbox) -> Result<Option<Tool>> {
    // Asking for help is the one question that does not start the whole compiler.
    let kotlinc = toolbox.find(&["kotlinc"], &["-help"])?;
    // Its script prefers the JVM in `JAVA_HOME` to the one on the path.
    let preferred = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/java"));
    if let Some(java) = preferred.filter(|java| java.is_absolute() && java.is_file()) {
        find_jvm(toolbox, &java.to_string_lossy(), "")?;
    }
    Ok(find_jvm(toolbox, "java", "")?.and(kotlinc))
}

/// The compiler, with our flags.
pub fn javac(builder: &Builder<'_>) -> Result<Words> {
    let tool = builder.tool()?;
    let beside = java_behind(&tool).with_file_name("javac").with_extension(EXE_EXTENSION);
    let mut command =
        if beside.is_absolute() && beside.is_file() { vec![beside.into()] } else { tool.words };
    for flag in [QUIET, QUICK_START, PROPERTIES].concat() {
        command.push(format!("-J{flag}").into());
    }
    command.extend(words(&["-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", "."]));
    Ok(command)
}

pub fn build_java(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    let java = java_behind(&builder.tool()?);
    let source = JavaSource::new(source, &builder.options.file_stem);
    builder.write(&source.file_name, &source.text)?;
    builder.write(screen::JAVA_FILE, screen::JAVA)?;
    builder.write(sampler::JAVA_FILE, sampler::JAVA)?;
    let command =
        [javac(builder)?, words(&[&source.file_name, screen::JAVA_FILE, sampler::JAVA_FILE])]
            .concat();
    if let Some(diagnostics) = builder.diagnostics(command)? {
        return Ok(Err(restore_names(&diagnostics).replace(&source.file_name, "solution.java")));
    }

    let Some(main_class) = source.qualified_main_class() else {
        return Ok(Err("error: no class has `public static void main(String[] args)`".to_owned()));
    };
    let jvm = Jvm { java, class_path: builder.folder.to_owned(), main_class };
    let too_old = version_of(&builder.tool()?).filter(|&version| version < FIRST_JDK_WITH_ANY_MAIN);
    Ok(Ok(jvm.into_recipe(&source.file_name, source.leniencies(too_old))))
}

/// A source, as a file of another package.
pub struct Moved {
    pub path: String,
    pub text: String,
    pub main_class: String,
}

pub fn moved_to_package(source: &str, file_stem: &str, package: &str) -> Option<Moved> {
    let source = JavaSource::new(source, file_stem);
    if source.is_compact {
        return Some(Moved {
            path: format!("{package}.java"),
            text: source.text,
            main_class: package.to_owned(),
        });
    }
    Some(Moved {
        path: format!("{package}/{}", source.file_name),
        text: source.in_package(package),
        main_class: format!("{package}.{}", source.main_class.as_ref()?),
    })
}

pub fn build_kotlin(builder: &Builder<'_>, source: &str) -> Result<Compiled> {
    const FILE: &str = "Main.kt";
    let kotlinc = builder.tool()?.words;
    let java = find_jvm(builder.toolbox, "java", "")?;
    let java = java_behind(&java.ok_or_else(|| builder.language.missing_toolchain())?);
    builder.write(FILE, source)?;
    let flags =
        words(&["-J-XX:-UsePerfData", "-nowarn", FILE, "-include-runtime", "-d", "Main.jar"]);
    if let Some(diagnostics) = builder.diagnostics([kotlinc, flags].concat())? {
        return Ok(Err(diagnostics.replace(FILE, "solution.kt")));
    }

    let package = source.lines().find_map(|line| line.trim().strip_prefix("package "));
    let package = package.and_then(|rest| rest.split([';', '/']).next());
    let main_class = match package {
        Some(package) => format!("{}.MainKt", package.trim().replace('`', "")),
        None => "MainKt".to_owned(),
    };
    let jvm = Jvm { java, class_path: builder.folder.join("Main.jar"), main_class };
    Ok(Ok(jvm.into_recipe(FILE, package.map(|_| Leniency::Package).into_iter().collect())))
}
