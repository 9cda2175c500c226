//! Judging one solution after another, with the tools and the cases that they share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use super::Arguments;
use super::own_inputs::{self, OwnInput};
use super::targets::Target;
use crate::examiner::{Scope, Settings, Stage, Verdict};
use crate::explain::Finding;
use crate::parallel::cores;
use crate::pipeline::{Report, find_fix, judge};
use crate::problem::{Info, Problem, TestSet};
use crate::process::Runner;
use crate::source::Source;
use crate::toolchain::{BuildOptions, Built, Language, Program, Toolbox};
use crate::words::errors;
use crate::{Result, files};

pub struct Session<'a> {
    arguments: &'a Arguments,
    toolbox: Toolbox,
    own_inputs: Option<Vec<OwnInput>>,
    /// By the problem's id, and the number of generated cases.
    test_sets: HashMap<(String, usize), TestSet>,
}

impl<'a> Session<'a> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let own_inputs = arguments.input.as_deref().map(own_inputs::read).transpose()?;
        Ok(Self {
            arguments,
            toolbox: Toolbox::new(Runner::new()?),
            own_inputs,
            test_sets: HashMap::new(),
        })
    }

    pub fn judge(
        &mut self,
        target: &Target,
        problem: &Arc<dyn Problem>,
        progress: &(dyn Fn(Stage, usize, usize) + Sync),
    ) -> Result<Report> {
        let arguments = self.arguments;
        let language = arguments.language_of(target);
        let settings = Settings {
            allowance: arguments.allowance(problem.info().resources, language),
            effort: arguments.effort(language),
            scope: if self.own_inputs.is_some() { Scope::EveryCase } else { Scope::Explain },
            workers: cores(),
            progress,
        };

        let count = arguments.cases.unwrap_or(settings.effort.generated_cases);
        let tests = match self.test_sets.entry((problem.info().id.clone(), count)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(match &self.own_inputs {
                Some(inputs) => {
                    let cases = inputs
                        .iter()
                        .map(|input| input.to_case(&**problem))
                        .collect::<Result<_>>()?;
                    TestSet::of(problem.clone(), arguments.seed, cases)
                }
                None => TestSet::new(problem.clone(), arguments.seed, count)?,
            }),
        };

        progress(Stage::Compiling, 0, 0);
        let program = match build(&self.toolbox, target, language, problem.info())? {
            Built::Ready(program) => program,
            Built::Rejected(error) => {
                return Ok(Report::of_compile_error(tests, settings.allowance, error));
            }
        };

        let mut report = judge(tests, &*program, &settings)?;
        report.add_findings(program.leniencies().iter().cloned().map(Finding::WouldNotSubmit));
        if report.verdict != Verdict::Accepted {
            self.toolbox.runner.check_machine()?;
            if arguments.find_fix {
                let time = Duration::from_secs_f64(arguments.fix_time);
                report.fix_search = Some(find_fix(&program, tests, &settings, &report, time)?);
            }
        }
        Ok(report)
    }
}

fn build<'t>(
    toolbox: &'t Toolbox,
    target: &Target,
    language: Option<&'static Language>,
    problem: &Info,
) -> Result<Built<'t>> {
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
        is_sanitized_soon: true,
    };
    Program::compile(toolbox, source, language, &options)
}
