//! Running the driver. That is the problem's testlib validator, built a second time with our own
//! reading calls, so that it can report what it reads, or make up an input by a plan.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Load, built_for, words};
use crate::Result;
use crate::language::source::Source;
use crate::language::source::tokens::{Kind, Syntax, tokens};
use crate::language::{BuildOptions, Call, Companion, Optimisation};
use crate::problem::folder::{ProgramFile, Programs};
use crate::problem::maker::{Bounds, Distribution, Drawn, Grammar, Plan, Summary, Trace};
use crate::problem::oracle::{ProblemProgram, Terms};
use crate::support::memo::Memo;
use crate::support::words::OrReason;

macro_rules! driver_file {
    ($name:literal) => {
        Companion::new($name, program_text!("driver/", $name))
    };
}

/// The time for one call of the driver. A validator may loop for ever on values that it would have
/// refused.
const TIME: Duration = Duration::from_secs(4);
/// The grammar is learned from the authors' smallest inputs, up to this many bytes in all.
const MOST_EXAMPLE_BYTES: usize = 120_000;
const SMALLEST_CONSTANT: i64 = 3;

/// The driver of a problem, and what has been learned through it.
pub struct Derived {
    driver: Arc<dyn ProblemProgram>,
    has_test_cases: bool,
    /// The numbers in the references' source, which are often those of the statement.
    pub constants: Vec<i64>,
    model: Memo<OrReason<Model>>,
}

/// What the authors' inputs show about the format of an input, and about its usual values.
pub struct Model {
    pub grammar: Grammar,
    pub distribution: Distribution,
    preamble: String,
    bounds: Memo<Bounds>,
}

impl Derived {
    /// The driver of these `programs`, or `None` unless their validator is C++ with testlib.
    pub fn of(programs: &Programs, load: Load<'_>) -> Option<Self> {
        let validator = programs.validator.as_ref()?;
        validator.companions.iter().find(|companion| companion.name == "testlib.h")?;

        let text = format!(
            "#include \"testlib.h\"\n#include \"drive.h\"\n#line 1\n{}",
            validator.source.text
        );
        let driven = ProgramFile {
            source: Source { text, ..validator.source.clone() },
            ..validator.clone()
        };
        let library = vec![
            driver_file!("driver.cpp"),
            driver_file!("driver.h"),
            driver_file!("drawer.h"),
            driver_file!("field.h"),
            driver_file!("pass.h"),
            driver_file!("summary.h"),
            driver_file!("tracer.h"),
        ];
        let options = BuildOptions {
            companions: vec![driver_file!("drive.h")],
            library,
            ..built_for(Optimisation::ForQuickBuild)
        };

        let mut constants = Vec::new();
        for file in &programs.references {
            let tokens = tokens(&file.source.text, file.language.syntax.unwrap_or(Syntax::C));
            let numbers = tokens.iter().filter(|token| token.kind == Kind::Number);
            constants.extend(numbers.flat_map(|token| token.text.parse::<i32>()).map(i64::from));
        }
        constants.retain(|&number| number >= SMALLEST_CONSTANT);
        Some(Self {
            driver: load(&driven, options),
            has_test_cases: validator.source.text.contains("setTestCase"),
            constants: constants.into_iter().unique().collect(),
            model: Memo::default(),
        })
    }

    pub fn driver(&self) -> &Arc<dyn ProblemProgram> {
        &self.driver
    }

    /// The model of the input, which is learned once from the authors' `examples`, or the reason
    /// why the driver cannot learn one.
    pub fn model(
        &self,
        examples: impl FnOnce() -> Result<Vec<String>>,
    ) -> Result<&OrReason<Model>> {
        self.model.get_or_make(|| self.learn(examples()?))
    }

    fn learn(&self, mut inputs: Vec<String>) -> Result<OrReason<Model>> {
        if let Some(failure) = self.driver.build()? {
            return Ok(Err(failure.reason));
        }
        inputs.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        inputs.dedup();
        let mut bytes = 0;
        let affordable = inputs.iter().take_while_inclusive(|input| {
            bytes += input.len();
            bytes <= MOST_EXAMPLE_BYTES
        });
        let examples =
            self.traces(&affordable.map(String::as_str).collect_vec(), true)?.into_iter().flatten();
        let examples = examples.filter(|example| example.tokens().next().is_some()).collect_vec();
        if examples.is_empty() {
            return Ok(Err(words::NO_EXAMPLE));
        }

        let grammar = Grammar::of(&examples);
        let probes = grammar.probes();
        let replies = self.draw(&grammar.preamble(), &probes.chunks(1).collect_vec())?;
        let grammar = grammar.with_sizes(&replies, self.has_test_cases);
        let (distribution, preamble) = (grammar.distribution(examples), grammar.preamble());
        Ok(Ok(Model { grammar, distribution, preamble, bounds: Memo::default() }))
    }

    pub fn bounds<'a>(&self, model: &'a Model) -> Result<&'a Bounds> {
        let probe =
            |plan: &Plan| Ok(self.draw_each(model, std::slice::from_ref(plan))?.swap_remove(0));
        model.bounds.get_or_make(|| Bounds::find(&model.grammar, &probe))
    }

    /// Draws an input for each plan. Each gets a process of its own, and an entry in the cache.
    pub fn draw_each(&self, model: &Model, plans: &[Plan]) -> Result<Vec<Drawn>> {
        self.draw(&model.preamble, &plans.chunks(1).collect_vec())
    }

    /// Draws an input for each plan, with `count` plans sharing a process. This is for small
    /// inputs.
    pub fn draw_together(&self, model: &Model, plans: &[Plan], count: usize) -> Result<Vec<Drawn>> {
        self.draw(&model.preamble, &plans.chunks(count).collect_vec())
    }

    /// Draws an input for each plan, with one process for each group. A plan that the driver did
    /// not reach counts as refused.
    fn draw(&self, preamble: &str, groups: &[&[Plan]]) -> Result<Vec<Drawn>> {
        let request = |plans: &&[Plan]| format!("draw\n{preamble}{}", plans.iter().join(""));
        let requests = groups.iter().map(request).collect_vec();
        let mut all = Vec::new();
        for (plans, reply) in groups.iter().zip(self.ask(&requests, true)?) {
            let drawn = Drawn::parse(&reply).into_iter();
            all.extend(drawn.pad_using(plans.len(), |_| Drawn::default()));
        }
        Ok(all)
    }

    /// The trace of each valid input: what the validator read, call by call. It is `None` where the
    /// driver does not reproduce the input.
    pub fn traces(&self, inputs: &[&str], is_cached: bool) -> Result<Vec<Option<Trace>>> {
        let requests = inputs.iter().map(|input| format!("trace\n{input}")).collect_vec();
        let replies = self.ask(&requests, is_cached)?;
        let traces = inputs.iter().zip(replies).map(|(input, reply)| {
            Trace::parse(&reply).filter(|trace| trace.text().trim_end() == input.trim_end())
        });
        Ok(traces.collect())
    }

    /// The `edited` trace, with its counts, lists and bounds corrected to match the edit. It is
    /// `None` if one of the validator's checks then fails.
    pub fn replay(&self, edited: &Trace) -> Result<Option<Trace>> {
        Ok(Trace::parse(&self.ask(&[format!("replay\n{}", edited.tape())], false)?[0]))
    }

    pub fn measure(&self, inputs: &[&str]) -> Result<Vec<Summary>> {
        let replies =
            self.ask(&inputs.iter().map(|input| format!("measure\n{input}")).collect_vec(), true)?;
        Ok(replies.iter().map(|reply| Summary::parse(&mut reply.as_str())).collect())
    }

    /// The driver's reply to each request, which is empty if the driver failed. That is no error,
    /// since the driver only proposes inputs.
    fn ask(&self, requests: &[String], is_cached: bool) -> Result<Vec<String>> {
        // Each call gets an empty argument only to affect how the calls are batched. Calls that
        // have arguments are assumed to be slow, so even a few of them are spread over the cores.
        let call = |request| Call { arguments: vec![String::new()], ..Call::on(request) };
        let calls = requests.iter().map(String::as_str).map(call).collect_vec();
        let terms = Terms { time: TIME, is_cached, ..Terms::for_reading(0) };
        let outcomes = self.driver.run_all(&calls, terms)?.into_iter();
        Ok(outcomes.map(|outcome| outcome.unwrap_or_default().stdout).collect())
    }
}
