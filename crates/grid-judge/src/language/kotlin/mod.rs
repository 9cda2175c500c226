//! Kotlin.

mod wide;

use std::env;
use std::path::Path;
use std::time::Duration;

use super::interface::{Installer, Language, Start, Toolchain};
use super::jvm;
use super::run::Run;
use super::tools::{Builder, Compiled, Launch, Leniency, Tool, Toolbox, words};
use crate::Result;
use crate::process::{Limits, Needs};

pub const KOTLIN: Language = Language {
    name: "Kotlin",
    flags: &["kotlin", "kt"],
    extensions: &["kt"],
    runtimes: &["kotlin"],
    toolchain: Some(&Kotlin),
    tool: "kotlinc",
    installer: Installer {
        linux: "sdk install kotlin",
        macos: "brew install kotlin",
        windows: "scoop install kotlin",
    },
    needs: Needs { installed_parts: &["build.txt"], ..jvm::LANGUAGE.needs },
    empty_program: "fun main() {}\n",
    widen: Some(wide::widened),
    ..jvm::LANGUAGE
};

const FILE: &str = "Main.kt";

struct Kotlin;

impl Toolchain for Kotlin {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        // `kotlinc` is tested with `-help`, because any other argument starts the whole compiler,
        // which is slow.
        let kotlinc = toolbox.find(&["kotlinc"], &["-help"])?;
        // The `kotlinc` script prefers the JVM in `JAVA_HOME` to the one on the `PATH`. So that JVM
        // is looked up too, which allows a confined build to read its files.
        let preferred = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/java"));
        if let Some(java) = preferred.filter(|java| java.is_absolute() && java.is_file()) {
            jvm::find(toolbox, &java.to_string_lossy(), "")?;
        }
        Ok(jvm::find(toolbox, "java", "")?.and(kotlinc))
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        builder.write(FILE, source)?;
        let flags =
            words(&["-J-XX:-UsePerfData", "-nowarn", FILE, "-include-runtime", "-d", "Main.jar"]);
        if let Some(diagnostics) =
            builder.diagnostics([builder.tool.words.clone(), flags].concat())?
        {
            return Ok(Compiled::Rejected(diagnostics.replace(FILE, "solution.kt")));
        }

        let package = source.lines().find_map(|line| line.trim().strip_prefix("package "));
        let package = package.and_then(|rest| rest.split([';', '/']).next());
        let main_class = match package {
            Some(package) => format!("{}.MainKt", package.trim().replace('`', "")),
            None => "MainKt".to_owned(),
        };
        let java =
            jvm::find(builder.toolbox, "java", "")?.ok_or_else(|| KOTLIN.missing_toolchain())?;
        let launch = jvm::launch(&java, &builder.folder.join("Main.jar"), main_class);
        let leniencies = package.map(|_| Leniency::Package).into_iter().collect();
        Ok(Compiled::Built(jvm::recipe(&java, launch, FILE, leniencies)))
    }

    fn run_timed(
        &self,
        launch: &Launch,
        allowed: Duration,
        limits: Limits,
        start: &Start<'_>,
    ) -> Result<Run> {
        jvm::run_timed(launch, allowed, limits, start)
    }
}
