//! Many edited copies of one program, built together and run on the same input.
//!
//! This only screens them. A copy that cannot be built or run here is simply lost, and one that
//! looks good is then built and judged like any program.

#[path = "../c/variants.rs"]
mod cpp;
#[path = "../java/variants.rs"]
mod java;
#[path = "../c/shared_types.rs"]
mod shared_types;

use tempfile::TempDir;

use crate::Result;
use crate::language::solution::Request;
use crate::language::toolchain::builder::{Builder, Launch};
use crate::language::toolchain::{Program, screen, scripts};
use crate::process::Termination;

pub struct Variants<'a> {
    program: &'a Program,
    /// How to start each, if it compiled.
    launches: Vec<Option<Launch>>,
    _folder: TempDir,
}

impl Program {
    /// How many copies are best built at once: enough to pay for starting the compiler.
    pub fn batch_size(&self) -> usize {
        match (&self.recipe.launch, &self.recipe.compiler) {
            (Launch::Jvm(_), _) => 250,
            (_, Some(compiler)) if compiler.is_cpp => 120,
            _ => 20,
        }
    }

    pub fn variants(
        &self,
        sources: &[String],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Variants<'_>> {
        // Only within the build's own folder may a compiler write, and a copy be read.
        let folder = match self.builder() {
            Some(builder) => tempfile::tempdir_in(builder.folder)?,
            None => self.toolbox.runner.folder()?,
        };

        let launches = match (&self.recipe.launch, &self.recipe.compiler, self.builder()) {
            (Launch::Script { interpreter, .. }, ..) => {
                let script = |source: &String| Launch::Script {
                    interpreter: interpreter.clone(),
                    text: scripts::as_on_the_judge(source),
                };
                sources.iter().map(script).map(Some).collect()
            }
            (Launch::Jvm(jvm), _, Some(builder)) => {
                let builder = Builder { folder: folder.path(), ..builder };

                java::build(&builder, jvm, sources, is_cancelled)?
            }
            (_, Some(compiler), Some(builder)) => {
                cpp::Batch { builder: &builder, compiler, folder: folder.path(), is_cancelled }
                    .build(sources)?
            }
            _ => vec![None; sources.len()],
        };
        Ok(Variants { program: self, launches, _folder: folder })
    }
}

impl Variants<'_> {
    /// The indices of those that compiled.
    pub fn built(&self) -> Vec<usize> {
        (0..self.launches.len()).filter(|&index| self.launches[index].is_some()).collect()
    }

    /// What those of the `members` printed that ended well.
    pub fn outputs(&self, members: &[usize], request: &Request<'_>) -> Result<Vec<Printed>> {
        let launches =
            members.iter().filter_map(|&index| Some((index, self.launches[index].as_ref()?)));
        if members.len() > 1 && self.program.can_be_screened() {
            let job = |(member, launch)| (member, screen::Job { launch, input: request.input });
            let (members, jobs): (Vec<usize>, Vec<_>) = launches.map(job).unzip();
            let outputs = self.program.screen(&jobs, request, jobs.len())?;
            let printed = members.into_iter().zip(outputs);
            return Ok(printed
                .filter_map(|(member, output)| Some(Printed { member, stdout: output?.stdout }))
                .collect());
        }

        let mut outputs = Vec::new();
        for (member, launch) in launches.take_while(|_| !(request.is_cancelled)()) {
            let run = self.program.start(launch, request)?;
            if run.termination == Termination::Exit(0) {
                outputs.push(Printed { member, stdout: run.stdout });
            }
        }
        Ok(outputs)
    }
}

pub struct Printed {
    pub member: usize,
    pub stdout: String,
}

/// The numbers that follow `marker` on the lines of `diagnostics` that report an error.
fn blamed(diagnostics: &str, marker: &str) -> Vec<usize> {
    let signs = ["error", "required from", "requested here"];
    let errors = diagnostics.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
    let number = |line: &str| {
        let rest = line.strip_prefix(marker)?;
        rest[..rest.find(|c: char| !c.is_ascii_digit())?].parse().ok()
    };
    errors.filter_map(number).collect()
}
