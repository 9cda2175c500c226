//! Judging solutions, perhaps several at once, with the tools and the cases that they share.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use std::time::Duration;

use super::own_inputs::{self, OwnInput};
use super::targets::{Entry, Target};
use super::{Arguments, neighbours};
use crate::cli::{Catalogue, Listing, case_count_for};
use crate::examiner::{Progress, Scope, Settings, Stage, Verdict};
use crate::explain::Finding;
use crate::parallel::{cores, locked};
use crate::pipeline::{Report, check_aliased_rows, find_fix, judge, may_solve_another_problem};
use crate::problem::{Info, Problem, TestSet};
use crate::source::Source;
use crate::toolchain::{BuildOptions, Built, Language, Program};
use crate::words::errors;
use crate::{Result, files};

/// Beyond one for each core. An older problem is opened again from the cache.
const SPARE_OPEN_PROBLEMS: usize = 4;

pub struct Session<'a> {
    arguments: &'a Arguments,
    catalogue: &'a Catalogue<'a>,
    own_inputs: Option<Vec<OwnInput>>,
    /// The most recently used first.
    open_problems: Mutex<VecDeque<Arc<OpenProblem>>>,
    machine: RwLock<()>,
}

struct OpenProblem {
    id: String,
    problem: OnceLock<Result<Arc<dyn Problem>>>,
    /// By the number of generated cases.
    test_sets: Mutex<HashMap<usize, Result<Arc<TestSet>>>>,
}

impl<'a> Session<'a> {
    pub fn new(arguments: &'a Arguments, catalogue: &'a Catalogue<'a>) -> Result<Self> {
        let own_inputs = arguments.input.as_deref().map(own_inputs::read).transpose()?;
        catalogue.workshop()?;
        Ok(Self {
            arguments,
            catalogue,
            own_inputs,
            open_problems: Mutex::default(),
            machine: RwLock::new(()),
        })
    }

    pub fn problem(&self, listing: &Listing) -> Result<Arc<dyn Problem>> {
        self.open(listing).problem.get_or_init(|| self.catalogue.open(listing)).clone()
    }

    fn open(&self, listing: &Listing) -> Arc<OpenProblem> {
        let (id, mut open) = (listing.id(), locked(&self.open_problems));
        let known = open.iter().position(|it| it.id == id).and_then(|index| open.remove(index));
        let problem = known.unwrap_or_else(|| {
            Arc::new(OpenProblem { id, problem: OnceLock::new(), test_sets: Mutex::default() })
        });
        open.push_front(problem.clone());
        open.truncate(cores() + SPARE_OPEN_PROBLEMS);
        problem
    }

    /// `workers` is how many of its runs may go on at once.
    pub fn judge(&self, entry: &Entry, workers: usize, progress: Progress<'_>) -> Result<Report> {
        let mut report = self.build_and_judge(entry, workers, progress)?;
        if let Target::File(path) = &entry.target {
            report.add_findings(neighbours::needed_file(path, &report));
        }
        Ok(report)
    }

    fn build_and_judge(
        &self,
        entry: &Entry,
        workers: usize,
        progress: Progress<'_>,
    ) -> Result<Report> {
        let (arguments, listing) = (self.arguments, entry.problem.as_ref().map_err(Clone::clone)?);
        let problem = self.problem(listing)?;
        problem.info().refusal.clone().map_or(Ok(()), Err)?;
        let language = arguments.language_of(&entry.target);
        let settings = Settings {
            allowance: arguments.allowance(problem.info().resources, language),
            effort: arguments.effort(language, problem.insight().is_some()),
            scope: if self.own_inputs.is_some() { Scope::EveryCase } else { Scope::Explain },
            workers,
            machine: &self.machine,
            progress,
        };

        progress(Stage::Compiling, 0, 0);
        let program = match self.build(&entry.target, language, problem.info())? {
            Built::Ready(program) => program,
            Built::Rejected(error) => {
                let no_tests = TestSet::of(problem, arguments.seed, Vec::new());
                return Ok(Report::of_compile_error(&no_tests, settings.allowance, error));
            }
        };

        let tests = self.tests(listing, &problem, &settings)?;
        let mut report = judge(&tests, &*program, &settings)?;
        report.add_findings(program.leniencies().iter().cloned().map(Finding::WouldNotSubmit));
        if report.verdict == Verdict::Accepted {
            return Ok(report);
        }

        self.catalogue.workshop()?.toolbox.runner.check_machine()?;
        if settings.scope == Scope::Explain {
            check_aliased_rows(&program, &tests, &settings, &mut report)?;
        }
        if entry.is_guess && may_solve_another_problem(&tests, &*program, &settings, &report)? {
            report.add_findings([Finding::MayBeAnotherProblem]);
        }
        if arguments.find_fix {
            let time = Duration::from_secs_f64(arguments.fix_time);
            report.fix_search = Some(find_fix(&program, &tests, &settings, &report, time)?);
        }
        Ok(report)
    }

    fn tests(
        &self,
        listing: &Listing,
        problem: &Arc<dyn Problem>,
        settings: &Settings<'_>,
    ) -> Result<Arc<TestSet>> {
        let Arguments { seed, cases, .. } = *self.arguments;
        if let Some(inputs) = &self.own_inputs {
            let cases =
                inputs.iter().map(|input| input.to_case(&**problem)).collect::<Result<_>>()?;
            return Ok(Arc::new(TestSet::of(problem.clone(), seed, cases)));
        }

        let open = self.open(listing);
        let mut test_sets = locked(&open.test_sets);
        let affordable =
            problem.prepare(&|done, total| (settings.progress)(Stage::Preparing, done, total))?;
        let count = case_count_for(cases, settings.effort.generated_cases, affordable);
        let new = || {
            let mut tests = TestSet::new(problem.clone(), seed, count)?;
            tests.grows = !self.arguments.no_grow;
            Ok(Arc::new(tests))
        };
        test_sets.entry(count).or_insert_with(new).clone()
    }

    fn build(
        &self,
        target: &Target,
        language: Option<&'static Language>,
        problem: &Info,
    ) -> Result<Built> {
        let toolbox = &self.catalogue.workshop()?.toolbox;
        let path = match target {
            Target::Command(line) => {
                return Ok(Built::Ready(Box::new(Program::shell(toolbox, line, language))));
            }
            Target::File(path) => path,
        };

        let bytes = files::read(path)?;
        let language = language.ok_or_else(|| errors::unknown_language(path.display()))?;
        let source = Source::decode(path.to_string_lossy().into_owned(), &bytes);
        let options = BuildOptions {
            usual_input_files: vec!["input.txt".to_owned(), format!("{}.txt", problem.id)],
            file_stem: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            is_sanitized_soon: true,
            ..BuildOptions::default()
        };
        Program::compile(toolbox, source, language, &options)
    }
}
