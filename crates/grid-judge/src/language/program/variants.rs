//! Variants: many edited copies of one program, built together and run on the same input.
//!
//! This only picks out the promising ones. A variant that cannot be built or run here is dropped,
//! and one that looks good is then built and judged like any program.

use tempfile::TempDir;

use super::batches::Job;
use super::build::Program;
use super::running::Mode;
use crate::Result;
use crate::language::interface::VariantOrder;
use crate::language::run::Request;
use crate::language::tools::Launch;
use crate::process::Termination;

pub struct Variants<'a> {
    program: &'a Program,
    /// How to start each variant, or `None` for one that did not compile.
    launches: Vec<Option<Launch>>,
    _folder: Option<TempDir>,
}

impl Program {
    /// How many variants to build with one start of the compiler. The number is large enough that
    /// starting the compiler is a small part of the time of the build.
    pub fn batch_size(&self) -> usize {
        self.build.as_ref().map_or(1, |build| build.toolchain.variants_per_build())
    }

    pub fn variants(
        &self,
        sources: &[String],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Variants<'_>> {
        let Some(build) = &self.build else {
            return Ok(Variants { program: self, launches: Vec::new(), _folder: None });
        };
        // The variants' folder is made inside the folder of the original build, because confinement
        // lets the compiler write only there, and lets a running variant read its files only there.
        let folder = tempfile::tempdir_in(&build.folder)?;
        let order = VariantOrder { sources, folder: folder.path(), is_cancelled };
        let launches =
            build.toolchain.build_variants(&build.builder(&self.toolbox), &self.recipe, &order)?;
        Ok(Variants { program: self, launches, _folder: Some(folder) })
    }
}

impl Variants<'_> {
    /// The indices of the variants that compiled.
    pub fn built(&self) -> Vec<usize> {
        (0..self.launches.len()).filter(|&index| self.launches[index].is_some()).collect()
    }

    /// Runs the variants with the indices in `members`, and gives the output of each that ended
    /// well.
    pub fn outputs(&self, members: &[usize], request: &Request<'_>) -> Result<Vec<Printed>> {
        let launches =
            members.iter().filter_map(|&index| Some((index, self.launches[index].as_ref()?)));
        if members.len() > 1
            && let (Some(build), Some((_, first))) = (&self.program.build, launches.clone().next())
            && let Some(runner) = build.toolchain.batch_runner(first, &build.source.text)
        {
            let job = |(member, launch)| (member, Job { launch, input: request.input });
            let (members, jobs): (Vec<usize>, Vec<_>) = launches.map(job).unzip();
            let outputs = self.program.run_jobs(&runner, &jobs, request, jobs.len())?;
            let printed = members.into_iter().zip(outputs);
            return Ok(printed
                .filter_map(|(member, output)| Some(Printed { member, stdout: output?.stdout }))
                .collect());
        }

        let mut outputs = Vec::new();
        for (member, launch) in launches.take_while(|_| !(request.is_cancelled)()) {
            let run = self.program.start(launch, Mode::Plain, request)?;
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
