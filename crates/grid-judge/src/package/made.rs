//! The inputs that the judge makes from the validator, and what it takes to trust one.

use std::time::Duration;

use itertools::Itertools;

use super::grammar::{self, Driver, Grower, Habits, Parameter, Shift, Trace, Values};
use super::helper::{Fault, Helper};
use super::{Package, words};
use crate::Result;
use crate::cache::Key;
use crate::examiner::is_acceptable;
use crate::parallel::{cores, in_parallel};
use crate::problem::{Case, Change, Origin, Resources, Series, Shortfall, Step};
use crate::process::MEGABYTE;
use crate::toolchain::Optimisation;

/// How many generated inputs the authors' habits are learned from, and the largest that is of use.
const EXAMPLES: usize = 48;
const LARGEST_EXAMPLE: usize = 20_000;
/// Each kind of grown input, with the name of its case.
const KINDS: [(Values, &str); 4] = [
    (Values::Authors, "grown/authors-values"),
    (Values::Uniform, "grown/uniform-values"),
    (Values::Highest, "grown/highest-values"),
    (Values::Lowest, "grown/lowest-values"),
];
const REPEATED: (Values, &str) = (Values::Repeated, "grown/repeated-pieces");
const SHIFTED: &str = "grown/shifted-copies";
const REPAIRED: &str = "grown/redrawn-values";
/// The sizes that are tried, as shares of the bounds, until an input is valid and gets its answer.
const SHARES: [f64; 3] = [1.0, 1.0 / 3.0, 1.0 / 30.0];
/// The sizes at which a slow solution is timed.
const SERIES_SHARES: [f64; 4] = [1.0 / 64.0, 1.0 / 16.0, 1.0 / 4.0, 1.0 / 2.0];
const SANITIZED_TIME: Duration = Duration::from_secs(30);

/// The cache has an entry of this name for a validator that cannot be driven.
const UNDRIVABLE: &str = "undrivable";

/// A grown input that has no answer yet.
struct NamedInput {
    /// Its case's.
    name: String,
    text: String,
}

impl Package {
    /// `None` if the validator cannot be driven. That is found out once, and kept in the cache.
    fn working_driver(&self) -> Option<&Driver> {
        self.driver.as_ref().filter(|driver| driver.helper.recall(UNDRIVABLE).is_none())
    }

    pub(super) fn driver_to_build(&self) -> Option<&Helper> {
        self.working_driver().map(|driver| &driver.helper)
    }

    /// They come from seeds of their own, so that they are the same for every run.
    fn habits(&self) -> Result<&Habits> {
        let learn = || {
            let mut inputs =
                self.stored_samples()?.iter().map(|it| it.input.to_string()).collect_vec();
            let count = if self.input_generators.is_empty() {
                0
            } else {
                EXAMPLES.min(self.affordable_cases()?)
            };
            let generators = &self.input_generators;
            for input in in_parallel(cores(), count, |it| {
                self.generated_input(&generators[it % generators.len()], it as u64)
            }) {
                inputs.extend(input?);
            }
            if count == 0 {
                inputs.extend(self.authors_cases()?.iter().map(|case| case.input.to_string()));
            }
            let inputs = inputs
                .into_iter()
                .filter(|it| it.len() <= LARGEST_EXAMPLE)
                .unique()
                .take(2 * EXAMPLES)
                .collect_vec();

            let has_test_cases =
                self.validator.as_ref().is_some_and(|it| it.source.text.contains("setTestCase"));
            Ok(Habits::of(self.traces(&inputs)?, has_test_cases))
        };
        self.habits.get_or_init(learn).as_ref().map_err(Clone::clone)
    }

    fn traces(&self, inputs: &[String]) -> Result<Vec<Trace>> {
        let Some(driver) = self.working_driver().filter(|_| !inputs.is_empty()) else {
            return Ok(Vec::new());
        };
        // A sample may be laid out more loosely than the validator allows, so the last goes first.
        if driver.trace(&inputs[inputs.len() - 1])?.is_none() {
            driver.helper.remember(UNDRIVABLE, b"");
            return Ok(Vec::new());
        }
        in_parallel(cores(), inputs.len(), |index| driver.trace(&inputs[index]))
            .into_iter()
            .flatten_ok()
            .collect()
    }

    pub(super) fn smaller_inputs(&self, case: &Case) -> Result<Vec<Change<'_>>> {
        if self.working_validator().is_none() || self.references.is_empty() {
            return Ok(Vec::new());
        }
        let habits = self.habits()?;
        if let Some(driver) = self.working_driver()
            && let Some(trace) = driver.trace(&case.input)?
        {
            return Ok(grammar::reductions(trace, Some(driver), habits));
        }

        // Without bounds, only the authors' first lines tell which corners they never show.
        let firsts = self.authors_first_lines()?;
        Ok(grammar::reductions(Trace::guess(&case.input), None, &Habits::of_guesses(firsts)))
    }

    fn authors_first_lines(&self) -> Result<Vec<Trace>> {
        let mut inputs = self.stored_samples()?.iter().map(|it| it.input.to_string()).collect_vec();
        for generator in &self.input_generators {
            for seed in 0..EXAMPLES.min(self.affordable_cases()?) / self.input_generators.len() {
                inputs.extend(self.generated_input(generator, seed as u64)?);
            }
        }
        Ok(inputs
            .iter()
            .map(|input| Trace::guess(input.lines().next().unwrap_or_default()))
            .collect())
    }

    fn grower(&self) -> Result<Option<Grower<'_>>> {
        if self.working_validator().is_none() || self.references.is_empty() || self.is_output_only {
            return Ok(None);
        }
        let habits = self.habits()?;
        self.working_driver().map_or(Ok(None), |driver| Grower::new(driver, habits))
    }

    /// All besides the validator that decides what is grown, for the names of the cache's entries.
    fn basis_of_growing(&self) -> Result<String> {
        let references = self.references.iter().map(|it| it.helper.identity()).join(" ");
        let examples: String = self.habits()?.examples.iter().map(Trace::text).collect();
        let Resources { time, megabytes, .. } = self.info.resources;
        Ok(format!("{references} {time:?} {megabytes} {examples}"))
    }

    pub(super) fn grown_cases(&self, seed: u64) -> Result<Vec<Case>> {
        let Some(driver) = self.working_driver() else { return Ok(Vec::new()) };
        let basis = self.basis_of_growing()?;
        let entry = |name: &str| format!("{name} {seed} {basis}");

        // The entry with no name lists the others.
        let recall = |name: &str| String::from_utf8(driver.helper.recall(&entry(name))?).ok();
        let recalled: Option<Vec<NamedInput>> = recall("").and_then(|names| {
            let named =
                |name: &str| Some(NamedInput { name: name.to_owned(), text: recall(name)? });
            names.lines().map(named).collect()
        });
        if let Some(inputs) = recalled {
            return self.answered(&inputs);
        }

        let inputs = self.grow_inputs(seed)?;
        for NamedInput { name, text } in &inputs {
            driver.helper.remember(&entry(name), text.as_bytes());
        }
        let names = inputs.iter().map(|input| &input.name).join("\n");
        driver.helper.remember(&entry(""), names.as_bytes());
        self.answered(&inputs)
    }

    /// The cases among these `inputs`: those that the reference answers.
    fn answered(&self, inputs: &[NamedInput]) -> Result<Vec<Case>> {
        let cases = in_parallel(cores(), inputs.len(), |index| self.grown_case(&inputs[index]));
        cases.into_iter().flatten_ok().collect()
    }

    /// The largest that the validator takes and the reference answers.
    fn grow_inputs(&self, seed: u64) -> Result<Vec<NamedInput>> {
        let Some(grower) = self.grower()? else { return Ok(Vec::new()) };
        for share in SHARES {
            let Some(skeleton) = grower.skeleton(share)? else { continue };
            let mut inputs = self.drawn_inputs(&grower, &skeleton, seed)?;
            if inputs.is_empty() {
                inputs.extend(self.constrained_input(&grower, &skeleton, share, seed)?);
            }

            if !self.answered(&inputs)?.is_empty() {
                return Ok(inputs);
            }
        }
        Ok(Vec::new())
    }

    /// One of each kind, if it is valid.
    fn drawn_inputs(
        &self,
        grower: &Grower<'_>,
        skeleton: &Trace,
        seed: u64,
    ) -> Result<Vec<NamedInput>> {
        let has_negatives = skeleton.tokens().any(|token| token.low < -1);
        let kinds = KINDS
            .iter()
            .filter(|(values, _)| *values != Values::Lowest || has_negatives)
            .collect_vec();
        let valid = |&(values, name): &(Values, &str)| {
            self.if_valid(name, grower.filled(skeleton, values, seed))
        };

        let tried = in_parallel(cores(), kinds.len(), |index| valid(kinds[index]));
        let mut inputs: Vec<NamedInput> = tried.into_iter().flatten_ok().collect::<Result<_>>()?;
        if inputs.len() < 2 {
            inputs.extend(valid(&REPEATED)?);
        }
        Ok(inputs
            .into_iter()
            .unique_by(|input| Key::of(&[input.text.as_bytes()]).bytes().to_vec())
            .collect())
    }

    /// For a validator whose checks refuse every kind.
    fn constrained_input(
        &self,
        grower: &Grower<'_>,
        skeleton: &Trace,
        share: f64,
        seed: u64,
    ) -> Result<Option<NamedInput>> {
        for shift in [Shift::All, Shift::FirstOfEachLine] {
            if let Some(input) = self.if_valid(SHIFTED, grower.shifted(skeleton, shift))? {
                return Ok(Some(input));
            }
        }
        grower
            .repaired(skeleton, share, seed)?
            .map_or(Ok(None), |input| self.if_valid(REPAIRED, input))
    }

    fn if_valid(&self, name: &str, input: String) -> Result<Option<NamedInput>> {
        let is_valid = input.len() as u64 <= grammar::MOST_BYTES && self.refusal(&input)?.is_none();
        Ok(is_valid.then(|| NamedInput { name: name.to_owned(), text: input }))
    }

    /// `None` unless the reference answers well within the limits.
    fn grown_case(&self, NamedInput { name, text }: &NamedInput) -> Result<Option<Case>> {
        let Some(reference) = self.sound_references(1)?.pop() else { return Ok(None) };
        let Some(reply) = self.quick_answer(reference, text)? else { return Ok(None) };
        Ok(Some(Case::new(name, Origin::Grown, text, &reply)))
    }

    /// A reference's output, if it takes at most half of its time and keeps to its memory.
    fn quick_answer(&self, reference: &super::Reference, input: &str) -> Result<Option<String>> {
        let most_memory =
            reference.helper.language.memory_allowed(self.info.resources.megabytes * MEGABYTE);
        let reply = reference.helper.ask_once(input, Helper::limits_with(reference.time / 2))?;
        Ok(reply
            .filter(|it| it.cpu <= reference.time / 2 && it.memory <= most_memory)
            .map(|it| it.text))
    }

    /// Why a grown input is not to be trusted. A reference was written for the authors' inputs, and
    /// may have an overflow or a short array of its own.
    pub(super) fn doubt_about_grown(&self, case: &Case) -> Result<Option<Fault>> {
        let references = self.sound_references(2)?;
        for reference in &references {
            let path = reference.helper.path.display();
            match self.quick_answer(reference, &case.input)? {
                None => return Ok(Some(words::not_quick(path, &case.name))),
                Some(output) if !is_acceptable(self, case, &output)? => {
                    return Ok(Some(words::gives_another_answer(path, &case.name)));
                }
                Some(_) => {}
            }
        }

        let Some(reference) = references.iter().find(|it| it.helper.language.name.starts_with('C'))
        else {
            return Ok(None);
        };
        let sanitized =
            reference.sanitized.get_or_init(|| reference.helper.built(Optimisation::Sanitized));
        Ok(match sanitized.output(&[], &case.input, Helper::limits_with(SANITIZED_TIME))? {
            Ok(reply) if is_acceptable(self, case, &reply.text)? => None,
            _ => Some(words::not_clean(reference.helper.path.display(), &case.name)),
        })
    }

    /// Inputs like this grown one, from small to large.
    pub(super) fn smaller_grown_inputs(&self, case: &Case) -> Result<Option<Series>> {
        let kind = KINDS.iter().chain([&REPEATED]).find(|(_, name)| *name == case.name);
        let (Some(&(values, _)), Some(grower)) = (kind, self.grower()?) else { return Ok(None) };

        let mut steps: Vec<Step> = Vec::new();
        for share in SERIES_SHARES {
            let Some(skeleton) = grower.skeleton(share)? else { continue };
            let step = Step {
                label: grower.describe(&skeleton),
                input: grower.filled(&skeleton, values, 0),
            };
            let is_new = steps.iter().all(|other| other.label != step.label);
            steps.extend((is_new && step.input.len() <= case.input.len()).then_some(step));
        }
        Ok(Some(Series { conclusion: words::TIMES_AT_SMALLER_SIZES, steps }))
    }

    /// The size that stayed furthest below half of its bound, in all the `cases`.
    pub(super) fn furthest_from_bounds(&self, cases: &[&Case]) -> Result<Option<Shortfall>> {
        let mut sizes = self.sizes()?.iter().map(|size| (size, 0)).collect_vec();
        let (Some(driver), Some((last, _))) = (self.working_driver(), sizes.last()) else {
            return Ok(None);
        };
        let (last, has_test_cases) = (last.site, self.habits()?.test_count.is_some());

        let is_short = |(size, reached): &(&Parameter, i64)| *reached < size.bound / 2;
        for batch in cases
            .iter()
            .sorted_by_key(|case| (case.origin == Origin::Grown, case.input.len()))
            .rev()
            .collect_vec()
            .chunks(cores())
        {
            let traces = in_parallel(cores(), batch.len(), |index| match &batch[index].input {
                input
                    if input.len() <= LARGEST_EXAMPLE
                        || has_test_cases && batch[index].origin != Origin::Grown =>
                {
                    driver.trace(input)
                }
                input => driver.trace_start(input, last),
            });
            for trace in traces {
                // Of an input that the driver cannot read, nothing is known.
                let Some(trace) = trace? else { continue };
                for (size, reached) in &mut sizes {
                    *reached = trace
                        .tokens()
                        .filter(|it| it.site == size.site)
                        .map(|it| it.size())
                        .fold(*reached, i64::max);
                }
            }
            if !sizes.iter().any(is_short) {
                return Ok(None);
            }
        }

        let share = |(size, reached): &(&Parameter, i64)| *reached as f64 / size.bound as f64;
        let furthest =
            sizes.into_iter().filter(is_short).min_by(|a, b| share(a).total_cmp(&share(b)));
        Ok(furthest.map(|(size, reached)| Shortfall {
            name: words::name_of(&size.name, size.is_length),
            reached,
            bound: size.bound,
        }))
    }

    /// The search for the bounds takes many runs, so the cache keeps what it found.
    fn sizes(&self) -> Result<&[Parameter]> {
        let find = || {
            let Some(driver) = self.working_driver() else { return Ok(Vec::new()) };
            let entry = format!("sizes {}", self.basis_of_growing()?);
            if let Some(sizes) =
                driver.helper.recall(&entry).and_then(|it| serde_json::from_slice(&it).ok())
            {
                return Ok(sizes);
            }
            let sizes = self
                .grower()?
                .map_or(Vec::new(), |grower| grower.sizes().into_iter().cloned().collect());
            driver.helper.remember(&entry, &serde_json::to_vec(&sizes).unwrap_or_default());
            Ok(sizes)
        };
        self.sizes.get_or_init(find).as_deref().map_err(Clone::clone)
    }
}
