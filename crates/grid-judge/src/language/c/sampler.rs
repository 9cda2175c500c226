//! A run whose stack is sampled, to see on which of the user's lines it spends its time.

use std::collections::HashMap;

use itertools::Itertools;

use super::compiler::{Compiler, FOR_SPEED};
use crate::Result;
use crate::language::interface::Observe;
use crate::language::stack_trace::{START_OF_A_SAMPLE, users_lines};
use crate::language::tools::{Builder, Launch, Recipe, words};
use crate::process::{Job, Limits, system};

const C: &str = program_text!("supplied/sampler.c");
const EXECUTABLE: &str = "sampled";

pub fn sample(
    builder: &Builder<'_>,
    recipe: &Recipe,
    observe: &Observe<'_>,
) -> Result<Vec<Option<usize>>> {
    let Some(compiler) = Compiler::of(recipe) else { return Ok(Vec::new()) };
    let file = &*recipe.file_name;
    if !build_with_a_sampler(compiler, builder, file)? {
        return Ok(Vec::new());
    }
    let stderr = observe(&Launch::Words(vec![builder.executable(EXECUTABLE).into()]), &[])?;
    let places = places_of(&stderr, builder)?;
    let line_at =
        |address| Some(users_lines(places.get(address)?, |name| name == file).next()?.number);
    let samples = stderr.split(START_OF_A_SAMPLE).skip(1);
    Ok(samples.map(|sample| sample.lines().find_map(line_at)).collect())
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
            Limits::for_a_tool(),
        )
    };
    let reply = format!("\n{}", builder.toolbox.runner.run(&job)?.stdout);
    Ok(addresses.into_iter().zip(reply.split("\n0x").skip(1).map(String::from)).collect())
}
