//! Judging solutions, perhaps several at once, with the tools and the cases that they share.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use itertools::Itertools;

use super::Arguments;
use super::last_failure::LastFailure;
use super::own_inputs::{self, OwnInput};
use super::targets::{Entry, Target, Targets};
use crate::Result;
use crate::cli::{Catalogue, Listing};
use crate::judging::examiner::{Progress, Scope, Settings, Stage, Verdict};
use crate::judging::pipeline::{Report, Submission, judge_submission};
use crate::language::source::Source;
use crate::language::{BuildOptions, Built, Language, Program};
use crate::problem::folder::ProgramFile;
use crate::problem::{Count, Problem, TestSet};
use crate::support::cache::Key;
use crate::support::memo::Memo;
use crate::support::parallel::{cores, locked};
use crate::support::words::{Unjudgeable, errors};
use crate::support::{files, terminal};

/// How many problems stay open, beyond one for each core. An older one is closed, and opened again
/// from the cache if it is needed.
const SPARE_OPEN_PROBLEMS: usize = 2;

/// What all the solutions of one command share.
pub struct Session<'a> {
    arguments: &'a Arguments,
    catalogue: &'a Catalogue<'a>,
    targets: &'a Targets,
    own_inputs: Option<Vec<OwnInput>>,
    added_inputs: Vec<OwnInput>,
    /// The problems that are open, the most recently used first.
    open_problems: Mutex<VecDeque<Arc<OpenProblem>>>,
    machine: RwLock<()>,
}

struct OpenProblem {
    id: String,
    problem: Memo<Arc<dyn Problem>>,
    test_sets: Mutex<HashMap<Count, Result<Arc<TestSet>>>>,
}

impl<'a> Session<'a> {
    pub fn new(
        arguments: &'a Arguments,
        catalogue: &'a Catalogue<'a>,
        targets: &'a Targets,
    ) -> Result<Self> {
        let read = |path: &Path| own_inputs::read(path, arguments.locale.get());
        let own_inputs = arguments.input.as_deref().map(read).transpose()?;
        let added_inputs =
            arguments.add_cases.as_deref().map(read).transpose()?.unwrap_or_default();
        catalogue.toolbox()?;
        Ok(Self {
            arguments,
            catalogue,
            targets,
            own_inputs,
            added_inputs,
            open_problems: Mutex::default(),
            machine: RwLock::new(()),
        })
    }

    fn open(&self, listing: &Listing) -> Arc<OpenProblem> {
        let (id, mut open) = (listing.id(), locked(&self.open_problems));
        let known = open.iter().position(|it| it.id == id).and_then(|index| open.remove(index));
        let problem = known.unwrap_or_else(|| {
            Arc::new(OpenProblem { id, problem: Memo::default(), test_sets: Mutex::default() })
        });
        open.push_front(problem.clone());
        open.truncate(cores() + SPARE_OPEN_PROBLEMS);
        problem
    }

    /// All the files of this run that solve a problem, including those that `--since` does not
    /// judge.
    pub fn solutions_of(&self, listing: &Listing) -> Vec<Target> {
        let entries = self.targets.entries.iter().chain(&self.targets.unchanged);
        let solutions = entries.filter(|entry| entry.problem_id() == listing.id());
        solutions
            .map(|entry| entry.target.clone())
            .sorted_by_cached_key(Target::file_name)
            .collect()
    }

    fn voters(&self, listing: &Listing) -> Vec<ProgramFile> {
        let mut voters = Vec::new();
        for target in self.solutions_of(listing) {
            if let (Some(path), Some(language)) =
                (target.path(), self.arguments.language_of(&target))
                && let Ok(source) = source_of(path)
            {
                voters.push(ProgramFile { language, source, companions: Vec::new() });
            }
        }
        voters
    }

    /// Builds and judges one solution, with up to `workers` of its runs going on at once.
    pub fn judge(&self, entry: &Entry, workers: usize, progress: Progress<'_>) -> Result<Report> {
        let (arguments, listing) = (self.arguments, entry.listing()?);
        let open = self.open(listing);
        let with_voters = || self.catalogue.open_with_voters(listing, self.voters(listing));
        let problem = open.problem.get_or_make(with_voters)?.clone();
        // A problem that has no source of answers, such as a reference solution, is normally
        // refused. It can still be judged if the user gave answers along with `--input`.
        let has_own_answers = self.own_inputs.iter().flatten().any(OwnInput::has_answer);
        if let Some(refusal) = &problem.info().refusal
            && !(has_own_answers && refusal.unjudgeable() == Some(Unjudgeable::NoAnswers))
        {
            return Err(refusal.clone());
        }

        let language = arguments.language_of(&entry.target);
        let settings = Settings {
            allowance: arguments.allowance(problem.info().resources, language),
            effort: arguments.effort(language, problem.insight().is_some()),
            scope: if self.own_inputs.is_some() { Scope::EveryCase } else { Scope::Explain },
            workers,
            batches: (cores() / self.targets.entries.len()).max(1),
            machine: &self.machine,
            progress,
        };
        progress(Stage::Compiling, 0, 0);
        let source = entry.target.path().map(source_of).transpose()?;
        let built = self.build(&entry.target, source.clone(), language, &*problem)?;

        // The input on which a file last failed is run first only if the file is judged alone. With
        // many files it is not, because the table of results must not depend on earlier commands.
        let is_alone =
            !self.targets.are_many && self.targets.entries.len() == 1 && self.own_inputs.is_none();
        let cache = &self.catalogue.toolbox()?.cache;
        let last_failure = match (entry.target.path(), &source) {
            (Some(path), Some(source)) if is_alone => {
                let command = arguments.repeat("", listing, std::slice::from_ref(&entry.target));
                let run = Key::of(&[source.text.as_bytes(), command.as_bytes()]);
                Some(LastFailure::of(path, &*problem, run, cache)?)
            }
            _ => None,
        };

        let first_case =
            last_failure.as_ref().and_then(|last| last.case(&*problem, !arguments.no_grow));
        let submission = Submission {
            built: &built,
            path: entry.target.path(),
            source: source.as_ref().zip(language.and_then(|language| language.syntax)),
            is_guess: entry.is_guess,
            last_failure: first_case,
            added_cases: &own_inputs::to_cases(&self.added_inputs, &*problem)?,
            wants_trace: arguments.trace,
            fix_time: arguments.find_fix.then(|| Duration::from_secs_f64(arguments.fix_time)),
        };
        let mut report =
            judge_submission(&*self.tests(&open, &problem, &settings)?, &submission, &settings)?;
        let is_time_a_guess =
            problem.info().resources.is_time_a_guess && arguments.time_limit.is_none();
        if report.verdict == Verdict::TimeLimit && is_time_a_guess {
            return Err(errors::unknown_time_limit(settings.allowance.time.as_secs_f64()));
        }
        if let Some(last) = last_failure {
            report.evidence.passes_the_last_failure = last.passes_in(&report);
            last.update(&report);
        }
        Ok(report)
    }

    fn tests(
        &self,
        open: &OpenProblem,
        problem: &Arc<dyn Problem>,
        settings: &Settings<'_>,
    ) -> Result<Arc<TestSet>> {
        let Arguments { seed, cases, .. } = *self.arguments;
        if let Some(inputs) = &self.own_inputs {
            let cases = own_inputs::to_cases(inputs, &**problem)?;
            return Ok(Arc::new(TestSet::of(problem.clone(), seed, cases)));
        }

        let count = cases.map_or(Count::AtMost(settings.effort.generated_cases), Count::Exactly);
        let new = || {
            let mut tests = TestSet::new(problem.clone(), seed, count)?;
            tests.grows = !self.arguments.no_grow;
            Ok(Arc::new(tests))
        };
        locked(&open.test_sets).entry(count).or_insert_with(new).clone()
    }

    fn build(
        &self,
        target: &Target,
        source: Option<Source>,
        language: Option<&'static Language>,
        problem: &dyn Problem,
    ) -> Result<Built> {
        let toolbox = self.catalogue.toolbox()?;
        let path = match target {
            Target::Command(line) => {
                return Ok(Built::Ready(Box::new(Program::shell(toolbox, line, language))));
            }
            Target::File(path) => path,
        };

        let (source, language) = source
            .zip(language)
            .ok_or_else(|| errors::unknown_language(terminal::path_name(path)))?;
        let options = BuildOptions {
            usual_input_files: vec!["input.txt".to_owned(), format!("{}.txt", problem.info().id)],
            file_stem: files::stem(path),
            is_sanitized_soon: true,
            // Precompiling a header takes time, which is regained only over many builds. Only
            // problems from a library need that many builds.
            takes_shortcuts: problem.info().is_from_a_library,
            ..BuildOptions::default()
        };
        let first_line = source.text.lines().next().unwrap_or_default();
        let asks_for_python_2 = first_line.starts_with("#!") && first_line.contains("python2");
        match Program::compile(toolbox, source, language, &options)? {
            Built::Rejected(_) if asks_for_python_2 => {
                Err(errors::is_python_2(terminal::path_name(path)))
            }
            built => Ok(built),
        }
    }
}

fn source_of(path: &Path) -> Result<Source> {
    Ok(Source::decode(terminal::path_name(path), &files::read(path)?))
}
