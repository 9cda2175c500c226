//! A run whose stack is sampled, to see on which of the user's lines it spends its time.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;

use super::Program;
use super::builder::{self, Builder, Launch, words};
use super::c_family::{Compiler, FOR_SPEED};
use super::jvm::Heap;
use super::running::Call;
use super::trace::users_lines;
use crate::Result;
use crate::language::solution::Request;
use crate::language::source::tokens::Syntax;
use crate::process::{Job, Limits, system};
use crate::support::MEGABYTE;

pub const JAVA_FILE: &str = "grid_judge/Sampler.java";
pub const JAVA: &str = program_text!("supplied/Sampler.java");
const PYTHON: &str = program_text!("supplied/sampler.py");
const C: &str = program_text!("supplied/sampler.c");
const EXECUTABLE: &str = "sampled";
/// Python's `faulthandler` starts each sample so, and our other samplers follow it.
const START_OF_A_SAMPLE: &str = "Timeout (";

impl Program {
    pub(super) fn run_sampled(&self, request: &Request<'_>) -> Result<Vec<Option<usize>>> {
        let Some(builder) = self.builder() else { return Ok(Vec::new()) };
        let mut call = Call::on(request.input);
        let launch = match (builder.language.syntax, &self.recipe.launch, &self.recipe.compiler) {
            (Some(Syntax::Python), Launch::Script { interpreter, text }, _) => Launch::Script {
                interpreter: [interpreter.clone(), words(&["-c", PYTHON])].concat(),
                text: text.clone(),
            },
            (Some(Syntax::Java), Launch::Jvm(jvm), _) => {
                call.arguments.push(jvm.main_class.clone());
                Launch::Words(
                    jvm.with_main_class("grid_judge.Sampler")
                        .command(Heap::Lean(request.limits.memory)),
                )
            }
            (.., Some(compiler))
                if build_with_a_sampler(compiler, &builder, &self.recipe.file_name)? =>
            {
                Launch::Words(vec![builder.executable(EXECUTABLE).into()])
            }
            _ => return Ok(Vec::new()),
        };

        let limits = Limits { stderr: 16 * MEGABYTE, ..request.limits };
        let runs = self.start_all(
            &launch,
            &Request { limits, keeps_stderr: true, ..*request },
            &[call],
            Duration::MAX,
        )?;
        let stderr = runs.first().map_or("", |run| &run.stderr);
        let samples = stderr.split(START_OF_A_SAMPLE).skip(1);

        let file = &*self.recipe.file_name;
        let first_line =
            |text: &str| users_lines(text, |name| name == file).next().map(|line| line.number);
        if self.recipe.compiler.is_none() {
            return Ok(samples.map(first_line).collect());
        }
        let places = places_of(stderr, &builder)?;
        let innermost =
            |sample: &str| sample.lines().find_map(|address| first_line(places.get(address)?));
        Ok(samples.map(innermost).collect())
    }
}

/// It is optimised as the program itself is. A static one has the addresses that its file says.
/// With less than `-g`, GCC puts inlined library code on the wrong line.
fn build_with_a_sampler(compiler: &Compiler, builder: &Builder<'_>, file: &str) -> Result<bool> {
    if !system::IS_LINUX {
        return Ok(false);
    }
    builder.write("sampler.c", C)?;
    let flags = [FOR_SPEED, &["-g", "-static", "sampler.c", "-o", EXECUTABLE]].concat();
    Ok(builder.diagnostics(compiler.command(file, &flags))?.is_none())
}

/// For each address in the `samples`, its files and lines: the innermost first, if it was inlined.
fn places_of<'a>(samples: &'a str, builder: &Builder<'_>) -> Result<HashMap<&'a str, String>> {
    let is_an_address = |line: &&str| {
        line.strip_prefix("0x").is_some_and(|digits| u64::from_str_radix(digits, 16).is_ok())
    };
    let addresses = samples.lines().filter(is_an_address).unique().collect_vec();

    builder.toolbox.allow_program("addr2line");
    let job = Job {
        directory: Some(builder.folder),
        confinement: Some(builder.toolbox.confinement(builder.folder)),
        ..Job::new(
            words(&[&["addr2line", "-a", "-i", "-e", EXECUTABLE], &addresses[..]].concat()),
            builder::limits(),
        )
    };
    let reply = format!("\n{}", builder.toolbox.runner.run(&job)?.stdout);
    Ok(addresses.into_iter().zip(reply.split("\n0x").skip(1).map(String::from)).collect())
}
