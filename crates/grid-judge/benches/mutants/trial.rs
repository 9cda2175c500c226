//! Judging one problem's right solutions, and mutants of one of them.

use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use grid_judge::Result;
use grid_judge::cli::usual_allowance;
use grid_judge::judging::examiner::{Effort, Scope, Settings, Verdict};
use grid_judge::judging::explain::Finding;
use grid_judge::judging::pipeline::{Report, judge};
use grid_judge::language::source::Source;
use grid_judge::language::{BuildOptions, Built, Language, Program, Toolbox};
use grid_judge::problem::folder::{Location, Parts, ProblemFolder, ProgramFile};
use grid_judge::problem::package::{Options, Package};
use grid_judge::problem::{Count, Origin, Problem, Random, TestSet, USUAL_CASES};
use itertools::Itertools;

use crate::mutations::{MUTATIONS, Mutation};

/// How many mutants are tried for each one that is wanted, since some do not build.
const BUILDS_PER_MUTANT: usize = 2;

#[derive(Default)]
pub struct Trial {
    /// The verdict on each right solution that builds.
    pub right: Vec<Verdict>,
    /// Whether each size came to half its bound. `None` if the problem has no validator.
    pub reaches_bounds: Option<bool>,
    pub mutants: Vec<Mutant>,
    /// For a program that prints nothing, and one that prints the first stored answer: whether it
    /// was accepted with no warning.
    pub are_bare_acceptances: Vec<bool>,
}

pub struct Mutant {
    pub mutation: Mutation,
    /// The first line that differs, before and after.
    pub change: String,
    pub fate: Fate,
}

pub enum Fate {
    Caught {
        cases: usize,
        time: Duration,
        origin: Origin,
    },
    /// The usual search passed the mutant, but a search with another seed found this failing case.
    Missed(String),
    /// The judge gave exit status 2, as it does when a lone reference never agrees.
    NoVerdict,
    /// No search found an input that the mutant fails, so it may be right.
    Unbroken,
}

pub struct Bench<'a> {
    pub toolbox: &'a Arc<Toolbox>,
    pub mutants_per_problem: usize,
    /// How many searches with other seeds a mutant gets if it passes the first.
    pub longer: u64,
    pub machine: RwLock<()>,
}

impl Bench<'_> {
    /// Judges one problem's right solutions and mutants. `None` if it has no reference or no input.
    pub fn run(&self, location: &Location, mut random: Random) -> Result<Option<Trial>> {
        let folder = ProblemFolder::read(location, &Parts::default())?;
        let problem: Arc<dyn Problem> =
            Arc::new(Package::open(location, &Options::default(), self.toolbox)?);
        let (programs, references) = (&folder.programs, &folder.programs.references);
        let has_inputs = !folder.pairs.is_empty()
            || !programs.generators.is_empty()
            || problem.info().has_one_input;
        if references.is_empty() || !has_inputs {
            return Ok(None);
        }
        problem.info().refusal.clone().map_or(Ok(()), Err)?;

        let mut searches = Vec::new();
        for seed in 1..=1 + self.longer {
            let mut tests = TestSet::new(problem.clone(), seed, Count::AtMost(USUAL_CASES))?;
            tests.grows = true;
            searches.push(tests);
        }

        let mut trial = Trial::default();
        let mut accepted = Vec::new();
        for file in references {
            let Some(report) = self.judge(&searches[0], file)? else { continue };
            trial.right.push(report.verdict);
            if report.verdict == Verdict::Accepted {
                let cases = report.attempts.iter().map(|attempt| &attempt.case).collect_vec();
                let shortfall = problem.inputs().shortfall(&cases)?;
                trial.reaches_bounds = programs.validator.as_ref().map(|_| shortfall.is_none());
                accepted.extend(
                    (!report
                        .findings
                        .iter()
                        .any(|finding| matches!(finding, Finding::NeedsFasterRuntime { .. })))
                    .then_some(file),
                );
            }
        }

        let first_answer = problem.samples()?.first().map(|sample| sample.expected.to_string());
        for output in [String::new()]
            .into_iter()
            .chain(first_answer.filter(|_| !problem.info().has_one_input))
        {
            let report = self.judge(&searches[0], &printing(&output)).ok().flatten();
            let is_bare =
                |report: Report| report.verdict == Verdict::Accepted && report.findings.is_empty();
            trial.are_bare_acceptances.push(report.is_some_and(is_bare));
        }

        random.shuffle(&mut accepted);
        if let Some(file) = accepted.first() {
            let original =
                self.build(file, &file.source.text)?.and_then(|program| program.executable());
            for (mutation, text) in choose_mutants(file, &mut random)
                .into_iter()
                .take(BUILDS_PER_MUTANT * self.mutants_per_problem)
            {
                // A mutant that builds to the same machine code is right.
                let is_new =
                    |program: &Program| original.is_none() || program.executable() != original;
                if let Some(program) = self.build(file, &text)?.filter(|program| is_new(program)) {
                    trial.mutants.push(Mutant {
                        mutation,
                        change: change(file, &text),
                        fate: self.fate(&searches, file, &program),
                    });
                }
                if trial.mutants.len() == self.mutants_per_problem {
                    break;
                }
            }
        }
        Ok(Some(trial))
    }

    fn fate(&self, searches: &[TestSet], file: &ProgramFile, program: &Program) -> Fate {
        for (index, tests) in searches.iter().enumerate() {
            let started = Instant::now();
            let Ok(report) = judge(tests, program, &self.settings(tests, file)) else {
                return Fate::NoVerdict;
            };
            match report.counterexample.map(|found| found.attempt.case.clone()) {
                Some(case) if index == 0 => {
                    return Fate::Caught {
                        cases: report.attempts.len(),
                        time: started.elapsed(),
                        origin: case.origin,
                    };
                }
                Some(case) => return Fate::Missed(format!("{} of seed {}", case.name, tests.seed)),
                None => {}
            }
        }
        Fate::Unbroken
    }

    fn judge(&self, tests: &TestSet, file: &ProgramFile) -> Result<Option<Report>> {
        let program = self.build(file, &file.source.text)?;
        program.map(|program| judge(tests, &*program, &self.settings(tests, file))).transpose()
    }

    fn build(&self, file: &ProgramFile, text: &str) -> Result<Option<Box<Program>>> {
        let source = Source { text: text.to_owned(), ..file.source.clone() };
        let options = BuildOptions {
            companions: file.companions.clone(),
            takes_shortcuts: true,
            ..BuildOptions::default()
        };
        Ok(match Program::compile(self.toolbox, source, file.language, &options)? {
            Built::Ready(program) => Some(program),
            Built::Rejected(_) => None,
        })
    }

    /// The command line's defaults, with no shrinking.
    fn settings(&self, tests: &TestSet, file: &ProgramFile) -> Settings<'_> {
        Settings {
            allowance: usual_allowance(tests.problem.info().resources, file.language),
            effort: Effort::for_a_package(file.language.is_native),
            scope: Scope::Verdict,
            workers: 1,
            batches: 1,
            machine: &self.machine,
            progress: &|_, _, _| {},
        }
    }
}

/// A program that prints this `output`, whatever its input.
fn printing(output: &str) -> ProgramFile {
    let bytes = output.bytes().map(|byte| format!("{byte},")).join("");
    let text = format!(
        "#include <stdio.h>\nchar text[] = {{{bytes} 0}};\nint main() {{ fputs(text, stdout); }}\n"
    );
    ProgramFile {
        language: Language::named("c").expect("it is in the list"),
        source: Source::decode("constant.c".to_owned(), text.as_bytes()),
        companions: Vec::new(),
    }
}

/// The `file`'s mutants in a random order. The kinds of mutation take turns, so that the common
/// ones do not crowd out the rest.
fn choose_mutants(file: &ProgramFile, random: &mut Random) -> Vec<(Mutation, String)> {
    let Some(syntax) = file.language.syntax else { return Vec::new() };
    let mut ranked = Vec::new();
    for mutation in MUTATIONS {
        let mut mutants = mutation.mutants(&file.source.text, syntax);
        random.shuffle(&mut mutants);
        ranked.extend(mutants.into_iter().enumerate().map(|(rank, text)| (rank, mutation, text)));
    }
    random.shuffle(&mut ranked);
    ranked.sort_by_key(|(rank, ..)| *rank);
    ranked.into_iter().map(|(_, mutation, text)| (mutation, text)).collect()
}

fn change(file: &ProgramFile, mutant: &str) -> String {
    let mut lines = (1..).zip(file.source.text.lines().zip(mutant.lines()));
    let (number, (old, new)) = lines.find(|(_, (old, new))| old != new).unwrap_or_default();
    format!("{}:{number}: `{}` to `{}`", file.source.name, old.trim(), new.trim())
}
