//! Copies of a Java program, each in a package of its own: one javac builds them all, and one JVM
//! runs them all.

use std::time::Duration;

use itertools::Itertools;

use super::{Printed, blamed};
use crate::Result;
use crate::process::Limits;
use crate::solution::Request;
use crate::toolchain::Program;
use crate::toolchain::builder::{Builder, Launch, words};
use crate::toolchain::jvm::{self, Heap, Jvm};

const SCREEN_FILE: &str = "Screen.java";
const SCREEN: &str = include_str!("../../../programs/supplied/Screen.java");
/// javac finds some errors only once there are none of other kinds.
const MOST_PASSES: usize = 4;
/// For the JVM itself, on top of the time of each copy.
const START_UP: Duration = Duration::from_secs(2);

pub fn build(
    builder: &Builder<'_>,
    jvm: &Jvm,
    sources: &[String],
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Option<Launch>>> {
    let mut members = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        if let Some(moved) = jvm::moved_to_package(source, &format!("variant{index}")) {
            builder.write(&moved.path, &moved.text)?;
            members.push((index, moved));
        }
    }
    builder.write(SCREEN_FILE, SCREEN)?;

    let mut launches = vec![None; sources.len()];
    for _ in 0..MOST_PASSES {
        builder.write("files", &members.iter().map(|(_, moved)| &moved.path).join("\n"))?;
        let flags =
            words(&["-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", SCREEN_FILE, "@files"]);
        let command = [jvm::javac(builder)?, flags].concat();
        let Some(diagnostics) = builder.diagnostics_until(command, is_cancelled)? else {
            for (index, moved) in members {
                launches[index] =
                    Some(Launch::Jvm(jvm.with_class(builder.folder, moved.main_class)));
            }
            break;
        };

        let faulty = blamed(&diagnostics, "variant");
        members.retain(|(index, _)| !faulty.contains(index));
        if faulty.is_empty() {
            break;
        }
    }
    Ok(launches)
}

pub struct Screen(Jvm);

impl Screen {
    pub fn new(jvm: &Jvm, builder: &Builder<'_>) -> Self {
        Self(jvm.with_class(builder.folder, "Screen".to_owned()))
    }

    /// The JVM prints a line of JSON for each copy. One that hangs or exits ends it, and the rest go on in
    /// a new one.
    pub fn outputs(
        &self,
        program: &Program,
        members: Vec<(usize, &Launch)>,
        request: &Request<'_>,
    ) -> Result<Vec<Printed>> {
        let mut outputs = Vec::new();
        let mut rest = &members[..];
        while !rest.is_empty() && !(request.is_cancelled)() {
            let mut command = self.0.command(Heap::Lean(request.limits.memory));
            command.extend(words(&[&request.limits.cpu.as_millis().to_string()]));
            for (_, launch) in rest {
                if let Launch::Jvm(jvm) = launch {
                    command.push(jvm.main_class.clone().into());
                }
            }

            let time = START_UP + request.limits.cpu * rest.len() as u32;
            let idle = START_UP.max(request.limits.idle);
            let limits = Limits {
                cpu: time,
                idle,
                stdout: request.limits.stdout * rest.len() as u64,
                ..request.limits
            };
            let run = program.start(&Launch::Words(command), &Request { limits, ..*request })?;
            let outcomes = run.stdout.lines().take(rest.len()).collect_vec();
            for (&(member, _), outcome) in rest.iter().zip(&outcomes) {
                outputs
                    .extend(serde_json::from_str(outcome).map(|stdout| Printed { member, stdout }));
            }
            rest = &rest[outcomes.len().max(1)..];
        }
        Ok(outputs)
    }
}
