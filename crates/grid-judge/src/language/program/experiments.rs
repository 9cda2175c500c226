//! A [`Program`] as a [`Solution`]: the plain run, and the runs that experiments ask for.

use super::build::{Built, Program};
use super::running::{Call, Mode};
use crate::Result;
use crate::language::interface::{Language, Probed};
use crate::language::run::{BatchOutput, Fill, Request, Run, Warning};
use crate::language::solution::Solution;
use crate::language::source::Source;
use crate::language::tools::Launch;
use crate::language::tracing::{Detail, Probing, Tracing, log};
use crate::process::Limits;

impl Solution for Program {
    fn run(&self, request: &Request<'_>) -> Result<Run> {
        let start = |launch: &Launch, limits| {
            self.start(launch, Mode::Plain, &Request { limits, ..*request })
        };
        match (&self.build, request.timed_against) {
            (Some(build), Some(allowed)) => {
                build.toolchain.run_timed(&self.recipe.launch, allowed, request.limits, &start)
            }
            _ => start(&self.recipe.launch, request.limits),
        }
    }

    fn names_input_files(&self) -> bool {
        self.build.as_ref().is_some_and(|build| !build.input_files.is_empty())
    }

    fn run_on_faster_runtime(&self, request: &Request<'_>) -> Result<Option<Run>> {
        let faster = self.language.and_then(|own| Language::named(own.faster_runtime?));
        let (Some(own), Some(faster), Some(build)) = (self.language, faster, &self.build) else {
            return Ok(None);
        };
        let built = Self::compile(&self.toolbox, build.source.clone(), faster, &build.options);
        let Ok(Built::Ready(program)) = built else { return Ok(None) };

        // Baekjoon allowed the faster runtime more memory than the usual runtime. The difference is
        // treated as idle memory, so that it does not count against the memory limit.
        let idle_memory = faster.memory_allowed(0) - own.memory_allowed(0);
        Self { idle_memory, ..*program }.run(request).map(Some)
    }

    fn can_be_sanitized(&self) -> bool {
        self.recipe.build_state.is_some() && self.language.is_some_and(Language::has_sanitizers)
    }

    fn run_sanitized(&self, request: &Request<'_>, fill: Fill) -> Result<Option<Run>> {
        let Some(build) = &self.build else { return Ok(None) };
        let Some(sanitizers) = build.toolchain.sanitizers() else { return Ok(None) };
        let builder = build.builder(&self.toolbox);
        let built = build.sanitized[fill as usize]
            .get_or_init(|| sanitizers.build(&builder, &self.recipe, fill));
        let Some(launch) = built.clone()? else { return Ok(None) };
        if !sanitizers.are_sound(&builder)? {
            return Ok(None);
        }
        let run = self.start(&launch, Mode::Sanitized(fill), request)?;
        Ok((!sanitizers.did_not_start(&run)).then_some(run))
    }

    fn run_in_a_batch(&self, inputs: &[&str], limits: Limits) -> Result<Vec<Option<BatchOutput>>> {
        self.outputs_on(inputs, limits)
    }

    fn trace(&self, request: &Request<'_>, probing: Probing, plain: &Run) -> Result<Tracing> {
        let Some(build) = &self.build else { return Ok(Tracing::Unsupported) };
        let Some(tracer) = build.toolchain.tracer() else { return Ok(Tracing::Unsupported) };
        let probed = tracer.build(&build.builder(&self.toolbox), &self.recipe, probing)?;
        let Some(Probed { launch, sites }) = probed.filter(|it| it.sites.len() <= log::MOST_SITES)
        else {
            return Ok(Tracing::Failed);
        };

        let call = Call { message_file: Some(log::FILE.to_owned()), ..Call::on(request.input) };
        let run = self.start_call(&launch, Mode::Plain, request, call)?;
        let Some(mut trace) = log::read(&run.stderr, sites) else { return Ok(Tracing::Failed) };
        trace.has_values = probing.detail == Detail::Values;
        Ok(Tracing::checked(trace, &run, plain))
    }

    fn warnings(&self, memory: u64) -> Result<Vec<Warning>> {
        let Some(build) = &self.build else { return Ok(Vec::new()) };
        build.toolchain.warnings(&build.builder(&self.toolbox), &self.recipe, memory)
    }

    fn code(&self) -> Option<(&Source, &'static Language)> {
        self.source().zip(self.language)
    }

    fn with_text(&self, text: String) -> Result<Option<Box<dyn Solution>>> {
        Ok(self.rebuild(text)?.map(|copy| copy as Box<dyn Solution>))
    }
}
