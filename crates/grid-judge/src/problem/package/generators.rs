//! The authors' generators: those that take a seed, and those that print one large input.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::{Load, built_for, words};
use crate::Result;
use crate::language::source::Source;
use crate::language::source::tokens::Syntax;
use crate::language::{BuildOptions, Call, Companion, Optimisation};
use crate::problem::folder::{ProgramFile, Programs};
use crate::problem::maker::draws::{self, Draws};
use crate::problem::oracle::{Input, Oracle, ProblemProgram, Terms};
use crate::problem::{Batch, Change, Draw, Frequency, Generator, Random};
use crate::support::cache::Key;
use crate::support::files;
use crate::support::memo::Memo;
use crate::support::parallel::locked;
use crate::support::words::Text;

/// A Python program that runs a generator, and records or replaces its draws: the numbers that the
/// generator gets from `random`.
const WATCHER: &str = program_text!("supplied/draws.py");
/// The mark that [`WATCHER`] prints between the input and the generator's draws.
const END_OF_INPUT: &str = "\0\n";
/// Each generator is first tried on this many seeds.
const TRIAL_SEEDS: u64 = 4;
/// The time for a run whose random numbers the judge has chosen. Those may make a generator slow,
/// or keep it from ending.
const TIME_WITH_A_TAPE: Duration = Duration::from_secs(1);

pub struct Generators {
    pub listed: Vec<Generator>,
    seeded: Vec<Seeded>,
    pub single: Vec<Single>,
    trial: Memo<Trial>,
    /// The seed and the random numbers behind each input that [`WATCHER`] recorded, by a hash of
    /// the input.
    origins: Mutex<HashMap<Key, Arc<Recorded>>>,
}

struct Seeded {
    program: Arc<dyn ProblemProgram>,
    /// The name of the generator's file, if `program` is [`WATCHER`], which runs that file.
    watched_file: Option<String>,
}

pub struct Single {
    pub program: Arc<dyn ProblemProgram>,
    pub answer: Option<PathBuf>,
}

struct Recorded {
    draw: Draw,
    draws: Draws,
}

/// What running each generator on a few seeds has shown.
#[derive(Default)]
pub struct Trial {
    pub inputs: Vec<Input>,
    /// The average CPU time of one run.
    pub cost: Duration,
    /// For each generator, whether a seed gives the same input again.
    are_repeatable: Vec<bool>,
    remarks: Vec<Text>,
}

impl Generators {
    /// The generators among the `programs`. With `watches_draws`, the random numbers of a Python
    /// generator are recorded, so that its inputs can be shrunk and varied.
    pub fn of(programs: &Programs, watches_draws: bool, load: Load<'_>) -> Self {
        let quick = || built_for(Optimisation::ForQuickBuild);
        let seeded = |file: &ProgramFile| {
            if !watches_draws || file.language.syntax != Some(Syntax::Python) {
                return Seeded { program: load(file, quick()), watched_file: None };
            }
            let name = format!("watched-{}", file.source.name);
            let watcher = ProgramFile {
                source: Source { text: WATCHER.to_owned(), ..file.source.clone() },
                ..file.clone()
            };
            let companions = vec![Companion::new(&name, &file.source.text)];
            Seeded {
                program: load(&watcher, BuildOptions { companions, ..quick() }),
                watched_file: Some(name),
            }
        };
        let listed = |file: &ProgramFile| Generator {
            name: files::stem(&file.source.name),
            about: Text::plain(file.source.name.clone()),
            frequency: Frequency::Often,
        };

        let single = programs.single_generators.iter().map(|single| Single {
            program: load(&single.program, quick()),
            answer: single.answer.clone(),
        });
        Self {
            listed: programs.generators.iter().map(listed).collect(),
            seeded: programs.generators.iter().map(seeded).collect(),
            single: single.collect(),
            trial: Memo::default(),
            origins: Mutex::default(),
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Arc<dyn ProblemProgram>> {
        self.seeded.iter().map(|seeded| &seeded.program)
    }

    pub fn has_stored_answers(&self) -> bool {
        self.single.iter().any(|single| single.answer.is_some())
    }

    /// A batch with no cases, which holds the report's notes about the generators.
    pub fn remarks(&self, oracle: &Oracle) -> Result<Batch> {
        let limitation = self.seeded.is_empty().then_some(words::NO_GENERATOR);
        Ok(Batch { remarks: self.trial(oracle)?.remarks.clone(), limitation, ..Batch::default() })
    }

    pub fn trial(&self, oracle: &Oracle) -> Result<&Trial> {
        self.trial.get_or_make(|| {
            let mut trial = Trial::default();
            for (generator, Seeded { program, .. }) in self.seeded.iter().enumerate() {
                let draws = (1..=TRIAL_SEEDS).map(|seed| Draw { generator, seed }).collect_vec();
                let (inputs, cost) = self.run(oracle, &draws, true)?;
                if inputs.iter().all(|input| input.text.trim_ascii().is_empty()) {
                    return Err(oracle.at_fault(&words::prints_nothing(program.name())));
                }

                let is_repeatable =
                    self.run(oracle, &draws[..1], false)?.0[0].text == inputs[0].text;
                if !is_repeatable {
                    trial.remarks.push(words::is_not_repeatable(program.name()));
                } else if inputs.iter().map(|input| &input.text).all_equal() {
                    trial.remarks.push(words::ignores_the_seed(program.name(), TRIAL_SEEDS));
                }
                trial.are_repeatable.push(is_repeatable);
                trial.cost += cost / (draws.len() * self.seeded.len()) as u32;
                trial.inputs.extend(inputs);
            }
            Ok(trial)
        })
    }

    /// What the generators print, which may not be valid.
    pub fn inputs(&self, oracle: &Oracle, draws: &[Draw]) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for (generator, &is_repeatable) in self.trial(oracle)?.are_repeatable.iter().enumerate() {
            let places = draws.iter().positions(|draw| draw.generator == generator).collect_vec();
            let own = places.iter().map(|&place| draws[place]).collect_vec();
            inputs.extend(places.into_iter().zip(self.run(oracle, &own, is_repeatable)?.0));
        }
        inputs.sort_by_key(|(place, _)| *place);
        Ok(inputs.into_iter().map(|(_, input)| input).collect())
    }

    /// The inputs of one generator's `draws`, and the CPU time that they took. A run that fails is
    /// a fault of the problem.
    fn run(
        &self,
        oracle: &Oracle,
        draws: &[Draw],
        is_cached: bool,
    ) -> Result<(Vec<Input>, Duration)> {
        let (mut inputs, mut cost) = (Vec::new(), Default::default());
        let Some(first) = draws.first() else { return Ok((inputs, cost)) };
        let calls = draws.iter().map(|&draw| self.call(draw, "")).collect_vec();
        let terms = Terms { is_cached, ..Terms::for_reading(0) };
        let outcomes = self.seeded[first.generator].program.run_all(&calls, terms)?;

        for (&draw, outcome) in draws.iter().zip(outcomes) {
            let printed = oracle.require_success(outcome)?;
            cost += printed.cpu;
            let name = format!("{} (seed {})", self.listed[draw.generator].name, draw.seed);
            inputs.push(Input { name, text: self.record(draw, &printed.stdout).0 });
        }
        Ok((inputs, cost))
    }

    fn call<'a>(&self, draw: Draw, tape: &'a str) -> Call<'a> {
        let file = self.seeded[draw.generator].watched_file.clone();
        Call {
            arguments: file.into_iter().chain([draw.seed.to_string()]).collect(),
            ..Call::on(tape)
        }
    }

    /// Splits what a generator `printed` into the input and, if they were recorded, its random
    /// numbers. Those are kept for shrinking.
    fn record(&self, draw: Draw, printed: &str) -> (String, Option<Arc<Recorded>>) {
        let (text, draws) = printed.rsplit_once(END_OF_INPUT).unwrap_or((printed, ""));
        let text = files::as_input(text.as_bytes());
        let recorded =
            serde_json::from_str(draws).ok().map(|draws| Arc::new(Recorded { draw, draws }));
        if let Some(recorded) = &recorded {
            locked(&self.origins).insert(Key::of(&[text.as_bytes()]), recorded.clone());
        }
        (text, recorded)
    }

    fn origin_of(&self, input: &str) -> Option<Arc<Recorded>> {
        locked(&self.origins).get(&Key::of(&[input.as_bytes()])).cloned()
    }

    /// Smaller inputs that the same generator prints with simpler random numbers than those behind
    /// `input`, if those were recorded.
    pub fn smaller<'a>(&'a self, input: &'a str) -> Vec<Change<'a>> {
        let Some(origin) = self.origin_of(input) else { return Vec::new() };
        let size = (input.len(), draws::weight(&origin.draws));
        let draw = origin.draw;
        let change = |draws: Draws| -> Change<'a> {
            Box::new(move || {
                let tape = serde_json::to_string(&draws).unwrap_or_default();
                let terms = Terms { time: TIME_WITH_A_TAPE, ..Terms::for_reading(0).uncached() };
                let program = &self.seeded[draw.generator].program;
                let outcome = program.run_all(&[self.call(draw, &tape)], terms)?.swap_remove(0);
                let Ok((text, Some(recorded))) =
                    outcome.map(|printed| self.record(draw, &printed.stdout))
                else {
                    return Ok(None);
                };
                Ok(((text.len(), draws::weight(&recorded.draws)) < size).then_some(text))
            })
        };
        draws::smaller(&origin.draws).into_iter().map(change).collect()
    }

    /// `count` inputs from each recorded generator, with its random numbers pushed toward the ends
    /// of their ranges.
    pub fn varied(&self, oracle: &Oracle, seed: u64, count: usize) -> Result<Vec<Input>> {
        let trial = self.trial(oracle)?;
        let origins =
            trial.inputs.iter().filter_map(|input| self.origin_of(&input.text)).collect_vec();
        let mut random = Random::new(seed);
        let mut inputs = Vec::new();
        for origins in origins.chunk_by(|a, b| a.draw.generator == b.draw.generator) {
            let generator = origins[0].draw.generator;
            let examples = origins.iter().map(|origin| &origin.draws).collect_vec();
            let tape = |_| serde_json::to_string(&draws::varied(&examples, &mut random));
            let tapes = (0..count).map(tape).map(|tape| tape.unwrap_or_default()).collect_vec();
            let draw = |_| Draw { generator, seed: random.between(0..=999_999) as u64 };
            let draws = (0..count).map(draw).collect_vec();

            let calls =
                draws.iter().zip(&tapes).map(|(&draw, tape)| self.call(draw, tape)).collect_vec();
            let terms = Terms {
                time: TIME_WITH_A_TAPE,
                is_cached: trial.are_repeatable[generator],
                ..Terms::for_reading(0)
            };
            let outcomes = self.seeded[generator].program.run_all(&calls, terms)?;
            for (draw, outcome) in draws.into_iter().zip(outcomes) {
                let Ok(printed) = outcome else { continue };
                let name = format!("{} (varied draws)", self.listed[generator].name);
                inputs.push(Input { name, text: self.record(draw, &printed.stdout).0 });
            }
        }
        Ok(inputs)
    }
}
