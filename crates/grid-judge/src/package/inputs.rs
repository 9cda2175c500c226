//! The authors' inputs: stored, generated and validated.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;

use super::helper::{Fault, Helper};
use super::layout::Source;
use super::{Package, words};
use crate::encoding::decode_file;
use crate::parallel::{cores, in_parallel};
use crate::problem::{Case, Origin, SMALL_INPUT, USUAL_CASES};
use crate::terminal::excerpt;
use crate::words::Text;
use crate::{Result, files};

/// If a case takes a generator and a reference more than this, only so many are made.
const FEWER_CASES: [(Duration, usize); 3] = [
    (Duration::from_millis(1000), 8),
    (Duration::from_millis(200), 20),
    (Duration::from_millis(30), 60),
];
/// That time is the mean over this many seeds of each generator.
const TRIAL_SEEDS: u64 = 3;
/// A validator that does not finish on an input of fewer bytes is at fault itself.
const SMALL_ENOUGH_TO_FINISH: usize = 10_000;
/// Test data may be larger than anything that a user types.
const LARGEST_FILE_MEGABYTES: u64 = 64;

pub struct InputGenerator {
    pub helper: Helper,
    /// After one failure it is not asked again, or a hang would cost its time for every seed.
    failure: OnceLock<Fault>,
    has_been_refused: OnceLock<()>,
}

impl InputGenerator {
    pub fn new(helper: Helper) -> Self {
        Self { helper, failure: OnceLock::new(), has_been_refused: OnceLock::new() }
    }
}

/// With plain newlines, and one at the end.
pub fn text_of(bytes: &[u8]) -> String {
    let (text, _) = decode_file(bytes);
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

/// With no space at the end of a line, and no empty line at either end.
pub fn tidied(text: &str) -> String {
    text.lines().map(str::trim_end).join("\n").trim_matches('\n').to_owned() + "\n"
}

fn read_text(path: &Path) -> Result<String> {
    Ok(text_of(&files::read_up_to(path, LARGEST_FILE_MEGABYTES)?))
}

impl Package {
    /// The samples that have their answers. They are the statement's, so nothing checks them.
    pub(super) fn stored_samples(&self) -> Result<Vec<Case>> {
        let mut samples = Vec::new();
        for source in self.inputs.iter().filter(|source| source.is_sample()) {
            if let Some(answer) = &source.answer {
                samples.push(Case::new(
                    &source.name,
                    Origin::Sample,
                    &read_text(&source.path)?,
                    &read_text(answer)?,
                ));
            }
        }
        Ok(samples)
    }

    pub(super) fn has_stored_answer(&self, case: &Case) -> bool {
        let large = self.single_generators.iter().map(|(source, _)| source);
        let mut stored = self.inputs.iter().chain(large).filter(|source| source.answer.is_some());
        !case.origin.is_made() && stored.any(|source| source.name == case.name)
    }

    pub(super) fn first_pairs(&self, count: usize) -> Result<Vec<Case>> {
        let mut pairs = Vec::new();
        for source in self.inputs.iter().take(count) {
            let input = read_text(&source.path)?;
            if let Some(answer) = source.answer.as_ref().filter(|_| input.len() <= SMALL_INPUT) {
                pairs.push(Case::new(&source.name, Origin::Fixed, &input, &read_text(answer)?));
            }
        }
        Ok(pairs)
    }

    pub(super) fn authors_cases(&self) -> Result<Vec<Case>> {
        if self.is_output_only && self.inputs.is_empty() {
            let answer =
                self.answer("", Origin::Fixed, "")?.map_err(|fault| self.broken(&fault))?;
            return Ok(vec![Case::new("empty input", Origin::Fixed, "", &answer)]);
        }

        let others =
            self.inputs.iter().filter(|it| !it.is_sample() || it.answer.is_none()).collect_vec();
        let made = in_parallel(cores(), self.single_generators.len() + others.len(), |index| {
            match self.single_generators.get(index) {
                Some((source, _)) if source.answer.is_none() && self.references.is_empty() => {
                    Ok(None)
                }
                Some((source, helper)) => {
                    let reply = helper
                        .output(&[], "", Helper::limits(0))?
                        .map_err(|it| self.broken(&it))?;
                    self.fixed_case(source, Origin::Large, &reply.text)
                }
                None => {
                    let source = others[index - self.single_generators.len()];
                    self.fixed_case(source, Origin::Fixed, &read_text(&source.path)?)
                }
            }
        });

        let made: Vec<Option<Case>> = made.into_iter().collect::<Result<_>>()?;
        let by_size = made.into_iter().flatten().sorted_by_key(|case| case.input.len());
        Ok(self
            .stored_samples()?
            .into_iter()
            .chain(by_size)
            .unique_by(|it| it.input.clone())
            .collect())
    }

    fn fixed_case(&self, source: &Source, origin: Origin, input: &str) -> Result<Option<Case>> {
        if source.answer.is_none() && self.references.is_empty() {
            return Ok(None);
        }
        let input = match self.accepted_form(input)? {
            Ok(input) => input,
            Err(cause) => {
                self.note(cause.within(|cause| words::dropped_invalid(&source.name, cause)));
                return Ok(None);
            }
        };
        let answer = match &source.answer {
            Some(path) => read_text(path)?,
            None => {
                self.answer(&source.name, origin, &input)?.map_err(|fault| self.broken(&fault))?
            }
        };
        Ok(Some(Case::new(&source.name, origin, &input, &answer)))
    }

    /// The `input` as it is or tidied, whichever the validator takes; or what the validator said.
    pub(super) fn accepted_form(&self, input: &str) -> Result<std::result::Result<String, Text>> {
        let Some(refusal) = self.refusal(input)? else { return Ok(Ok(input.to_owned())) };
        let tidy = tidied(input);
        let refusal = if tidy == input { Some(refusal) } else { self.refusal(&tidy)? };
        Ok(refusal.map_or(Ok(tidy), Err))
    }

    /// `None` if there is none, or if it does not build, which is noted.
    pub(super) fn working_validator(&self) -> Option<&Helper> {
        let validator = self.validator.as_ref()?;
        validator
            .program()
            .inspect_err(|it| self.note(it.within(|it| words::not_validated(it))))
            .ok()?;
        Some(validator)
    }

    /// Why the validator does not take `input`.
    pub(super) fn refusal(&self, input: &str) -> Result<Option<Text>> {
        let Some(validator) =
            self.working_validator().filter(|_| !self.validator_hangs.is_completed())
        else {
            return Ok(None);
        };
        Ok(match validator.ask(&[], input, Helper::limits(input.len()))? {
            Ok(reply) if reply.status == 0 => None,
            Ok(reply) if !reply.text.trim().is_empty() => Some(Text::with(|_| {
                excerpt(reply.text.trim().lines().last().unwrap_or_default(), 1, 0)
            })),
            Ok(reply) => Some(validator.fault_of(&reply)),
            Err(fault)
                if fault == words::did_not_finish(validator.path.display())
                    && input.len() < SMALL_ENOUGH_TO_FINISH =>
            {
                self.validator_hangs
                    .call_once(|| self.note(fault.within(|it| words::not_validated(it))));
                None
            }
            Err(fault) => Some(fault),
        })
    }

    /// What a generator prints, and the time that it took.
    fn draw(&self, generator: &InputGenerator, seed: u64) -> Result<(String, Duration)> {
        let reply = match generator.failure.get() {
            Some(fault) => Err(fault.clone()),
            None => generator.helper.output(&[&seed.to_string()], "", Helper::limits(0))?,
        };
        let reply = reply.map_err(|fault| self.broken(generator.failure.get_or_init(|| fault)))?;
        Ok((reply.text, reply.cpu))
    }

    pub(super) fn generated_input(
        &self,
        generator: &InputGenerator,
        seed: u64,
    ) -> Result<Option<String>> {
        let (input, _) = self.draw(generator, seed)?;
        let accepted = self.accepted_form(&input)?.inspect_err(|cause| {
            generator.has_been_refused.get_or_init(|| {
                let path = generator.helper.path.display();
                self.note(cause.within(|cause| words::dropped_generated(&path, cause)));
            });
        });
        Ok(accepted.ok())
    }

    /// How many generated cases can be made in a few seconds.
    pub(super) fn affordable_cases(&self) -> Result<usize> {
        self.affordable.get_or_init(|| self.time_a_few_cases()).clone()
    }

    fn time_a_few_cases(&self) -> Result<usize> {
        let draws = self.input_generators.iter().cartesian_product(0..TRIAL_SEEDS).collect_vec();
        let times = in_parallel(cores(), draws.len(), |index| -> Result<Duration> {
            let (generator, seed) = draws[index];
            let (input, mut time) = self.draw(generator, seed)?;
            if !self.references.is_empty() && self.refusal(&input)?.is_none() {
                // This tries each reference in turn, and fails if none answers.
                let name = format!(
                    "{} (seed {seed})",
                    generator.helper.path.file_name().unwrap_or_default().display()
                );
                drop(self.answer(&name, Origin::Generated, &input)?);
                for reference in self.sound_references(1)? {
                    time += reference.answer(&input)?.map_or(Duration::ZERO, |reply| reply.cpu);
                }
            }
            Ok(time)
        });

        let mean = times.into_iter().sum::<Result<Duration>>()? / draws.len().max(1) as u32;
        Ok(FEWER_CASES
            .iter()
            .find(|(time, _)| mean > *time)
            .map_or(USUAL_CASES, |&(_, count)| count))
    }
}
