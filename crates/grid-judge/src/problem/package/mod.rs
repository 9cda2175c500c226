//! A problem that is given as data. It joins three parts: its [folder](crate::problem::folder), the
//! [oracle](crate::problem::oracle) that answers, and the [maker](crate::problem::maker) of inputs.

mod built;
mod derived;
mod generators;
mod inputs;
mod time_limit;
mod words;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use built::BuiltProgram;
use derived::Derived;
use generators::Generators;
use itertools::{Itertools, chain};

use crate::language::source::tokens::Syntax;
use crate::language::source::{Source, likeness, precision};
use crate::language::{BuildOptions, Optimisation, Toolbox};
use crate::problem::folder::{
    CaseRules, Location, Pair, Parts, ProblemFolder, ProgramFile, Programs, read_text,
};
use crate::problem::oracle::{
    Checker, FailureKind, Input, Oracle, ProblemProgram, Protocol, Reply, Solver, Sources,
    Validator, Voter,
};
use crate::problem::{
    Batch, Case, Comparison, DropKind, Dropped, Info, Inputs, Origin, Problem, Provenance,
    RawInput, Resources, Review, Spacing, Tolerance, Validated,
};
use crate::support::cache::Key;
use crate::support::files::NewFile;
use crate::support::parallel::{cores, in_parallel};
use crate::support::words::{Text, Unjudgeable};
use crate::support::{MEGABYTE, files};
use crate::{Error, Result};

const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MEGABYTES: u64 = 256;
/// A memory limit of at most this many megabytes may not apply to every language. For problems with
/// such low limits, Baekjoon often gave a higher limit to languages that need a runtime, such as
/// Java and Python.
const DOUBTFUL_MEGABYTES: u64 = 32;
/// A problem with no samples shows this many of its pairs.
const PAIRS_AS_SAMPLES: usize = 2;

/// What the command line adds to a folder.
#[derive(Clone, Default)]
pub struct Options {
    pub parts: Parts,
    pub tolerance: Option<f64>,
    /// The solutions of this problem that are being judged together.
    pub voters: Vec<ProgramFile>,
}

/// A function that makes a program of a source file. Tests pass one that starts no process.
type Load<'a> = &'a dyn Fn(&ProgramFile, BuildOptions) -> Arc<dyn ProblemProgram>;

pub struct Package {
    info: Info,
    oracle: Oracle,
    /// The stored inputs with no answer.
    unanswered: Vec<Pair>,
    is_output_only: bool,
    generators: Generators,
    /// The driver that makes more inputs, if the validator is C++ with testlib.
    derived: Option<Derived>,
}

impl Package {
    /// Opens a problem's folder. It reads the programs, and builds only those that it must time to
    /// find a Kattis package's time limit.
    pub fn open(location: &Location, options: &Options, toolbox: &Arc<Toolbox>) -> Result<Self> {
        Self::load(location, options, &|file, build| {
            Arc::new(BuiltProgram::new(file, build, toolbox))
        })
    }

    pub fn load(location: &Location, options: &Options, load: Load<'_>) -> Result<Self> {
        let folder = ProblemFolder::read(location, &options.parts)?;
        let mut info = describe(location, &folder, options)?;
        let (answered, unanswered): (Vec<Pair>, Vec<Pair>) =
            folder.pairs.iter().cloned().partition(|pair| pair.answer.is_some());
        let stored = stored_cases(&answered)?;
        if let Some(rule) = &folder.settings.time_rule {
            info.resources = time_limit::derive(rule, &stored, info.resources, load)?;
        }
        let sources = Sources { stored, ..sources_of_answers(&info, &folder, options, load) };

        let derived = Derived::of(&folder.programs, load);
        Ok(Self {
            oracle: Oracle::new(sources)?,
            unanswered,
            is_output_only: folder.settings.is_output_only,
            generators: Generators::of(&folder.programs, derived.is_none(), load),
            derived,
            info,
        })
    }

    /// Builds, in parallel, the programs that are needed to judge the cases that follow the
    /// samples.
    fn build_all(&self) -> Result<()> {
        let Sources { references, voters, validator, checker, .. } = &self.oracle.sources;
        let mut programs = Vec::from_iter(validator.as_ref().map(|validator| &validator.program));
        programs.extend(checker.as_ref().map(|checker| &checker.program));
        if !references.is_empty() || voters.len() > 1 {
            programs.extend(self.generators.programs());
            programs.extend(references.iter().map(|reference| &reference.program));
            programs.extend(self.derived.as_ref().map(Derived::driver));
        }
        // A program that does not build is reported later, by the step that needs it.
        let builds = in_parallel(cores(), programs.len(), |index| programs[index].build());
        builds.into_iter().try_for_each(|build| build.map(drop))
    }

    /// Why nothing answers a new input.
    fn lack_of_answers(&self) -> Result<Error> {
        let faults = self.oracle.faults_of_references()?;
        let reasons =
            Text::joined(&faults.iter().map(|fault| fault.reason.clone()).collect_vec(), "\n");
        let error = if faults.is_empty() {
            Error::from(words::no_reference(&self.info.id)).because_it_is(Unjudgeable::NoAnswers)
        } else if faults.iter().any(|fault| fault.kind == FailureKind::NoToolchain) {
            // The machine is at fault, so a folder run must fail, and not skip the problem.
            Error::from(reasons)
        } else if faults.iter().all(|fault| fault.kind == FailureKind::DoesNotBuild) {
            self.oracle.at_fault(&reasons).because_it_is(Unjudgeable::ReferenceDoesNotBuild)
        } else {
            self.oracle.at_fault(&reasons)
        };
        Ok(error)
    }

    /// The authors' `inputs` as cases. It is a fault of the problem if a valid one gets no answer.
    fn authors_cases(&self, inputs: &[Input], origin: Origin) -> Result<Batch> {
        let batch = self.oracle.cases(inputs, origin)?;
        match batch.dropped.iter().find(|dropped| dropped.kind == DropKind::Unanswered) {
            Some(Dropped { name, reason, .. }) => Err(self.oracle.at_fault_on(name, reason)),
            None => Ok(batch),
        }
    }
}

/// The stored `pairs` as cases: the samples first, and then from small to large.
fn stored_cases(pairs: &[Pair]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for pair in pairs {
        let origin = if pair.is_sample() { Origin::Sample } else { Origin::Fixed };
        let answer = pair.answer.as_deref().map(read_text).transpose()?.unwrap_or_default();
        cases.push(Case {
            provenance: Provenance::Stored,
            ..Case::new(&pair.name, origin, &read_text(&pair.input)?, &answer)
        });
    }
    cases.sort_by_cached_key(|case| (case.origin != Origin::Sample).then_some(case.input.len()));
    Ok(cases)
}

fn built_for(optimisation: Optimisation) -> BuildOptions {
    BuildOptions { optimisation, ..BuildOptions::default() }
}

fn with_more_places(file: &ProgramFile) -> Option<ProgramFile> {
    let text =
        precision::with_more_places(&file.source.text, file.language.syntax.unwrap_or(Syntax::C))?;
    Some(ProgramFile { source: Source { text, ..file.source.clone() }, ..file.clone() })
}

/// The programs and the rules of the problem's oracle. The caller adds the stored cases.
fn sources_of_answers(
    info: &Info,
    folder: &ProblemFolder,
    options: &Options,
    load: Load<'_>,
) -> Sources {
    let solver = |file: &ProgramFile| Solver {
        program: load(file, built_for(Optimisation::ForSpeed)),
        precise: with_more_places(file).map(|copy| load(&copy, built_for(Optimisation::ForSpeed))),
        time: file.language.time_allowed(info.resources.time),
        memory: file.language.memory_allowed(info.resources.megabytes * MEGABYTE),
    };
    let sources =
        options.voters.iter().map(|file| (&*file.source.text, file.language.syntax)).collect_vec();
    let voters = options.voters.iter().zip(likeness::families(&sources));

    let (mut comparisons_by_case, mut arguments) = (HashMap::new(), HashMap::new());
    for (name, rules) in folder.settings.rules_by_case.clone() {
        match rules {
            CaseRules::Compared(_) if options.tolerance.is_some() => {}
            CaseRules::Compared(comparison) => drop(comparisons_by_case.insert(name, comparison)),
            CaseRules::CheckerArguments(words) => drop(arguments.insert(name, words)),
        }
    }

    let programs = &folder.programs;
    let quickly_built = |file: &ProgramFile| load(file, built_for(Optimisation::ForQuickBuild));
    let protocol = if programs.has_kattis_checker { Protocol::Kattis } else { Protocol::Testlib };
    let checker = |file| Checker::new(quickly_built(file), protocol, arguments);
    Sources {
        id: info.id.clone(),
        stored: Vec::new(),
        references: programs.references.iter().map(solver).collect(),
        voters: voters.map(|(file, family)| Voter { solver: solver(file), family }).collect(),
        validator: programs.validator.as_ref().map(|file| Validator::new(quickly_built(file))),
        checker: programs.checker.as_ref().map(checker),
        comparison: comparison(folder, options),
        comparisons_by_case,
    }
}

fn describe(location: &Location, folder: &ProblemFolder, options: &Options) -> Result<Info> {
    let (id, settings) = (&location.id, &folder.settings);
    let megabytes = settings.megabytes.unwrap_or(USUAL_MEGABYTES);
    let is_from_a_library = location.is_in_library || location.number.is_some();
    Ok(Info {
        id: id.clone(),
        identity: identity(id, folder)?,
        number: location.number,
        name: id.replace(|c: char| !c.is_alphanumeric(), "-"),
        title: Text::plain(settings.title.clone().unwrap_or_default()),
        link: settings.link.clone(),
        resources: Resources {
            time: settings.time.unwrap_or(USUAL_TIME),
            megabytes,
            output_megabytes: settings.output_megabytes,
            is_time_a_guess: false,
            has_extra_time: !settings.has_no_allowances,
            has_extra_memory: !settings.has_no_allowances,
            is_memory_in_doubt: is_from_a_library && megabytes <= DOUBTFUL_MEGABYTES,
        },
        has_checker: folder.programs.checker.is_some(),
        is_from_a_library,
        has_one_input: settings.is_output_only,
        unused_files: folder.unused.clone(),
        files_for_comparing: files_for_comparing(folder, comparison(folder, options)),
        allows_other_words: folder.programs.checker.is_some()
            || comparison(folder, options).tolerance.is_some(),
        refusal: refusal(id, folder, options),
    })
}

/// A hash of the problem's id, programs and stored inputs. It tells this problem from any other,
/// so that an input that failed on one is never replayed on another.
fn identity(id: &str, folder: &ProblemFolder) -> Result<Key> {
    let Programs { references, generators, single_generators, validator, checker, .. } =
        &folder.programs;
    let singles = single_generators.iter().map(|single| &single.program);
    let programs = chain!(references, generators, singles, validator, checker);

    let mut keys = programs.map(|program| Key::of(&[program.source.text.as_bytes()])).collect_vec();
    for pair in &folder.pairs {
        keys.push(Key::of(&[&files::read_data(&pair.input)?]));
    }
    Ok(Key::of(&chain([id.as_bytes()], keys.iter().map(Key::bytes)).collect_vec()))
}

fn comparison(folder: &ProblemFolder, options: &Options) -> Comparison {
    let by_flag = options.tolerance.map(Comparison::within);
    by_flag.or(folder.settings.comparison).unwrap_or(Comparison::BAEKJOON)
}

/// The files to add to an exported folder of inputs and answers, so that outputs are compared there
/// as they are in this problem. Such a folder can hold only one comparison rule for all its cases,
/// or a testlib checker. The result is `None` if the problem needs anything else.
fn files_for_comparing(folder: &ProblemFolder, comparison: Comparison) -> Option<Vec<NewFile>> {
    let has_own_rules = |rules: &CaseRules| !matches!(rules, CaseRules::Compared(own) if own.tolerance == comparison.tolerance);
    let Tolerance { absolute, relative } = comparison.tolerance.unwrap_or_default();
    if folder.programs.has_kattis_checker
        || absolute != relative
        || folder.settings.rules_by_case.iter().any(|(_, rules)| has_own_rules(rules))
    {
        return None;
    }

    let mut files = Vec::new();
    if let Some(ProgramFile { language, source, companions }) = &folder.programs.checker {
        let extension = language.extensions.first().unwrap_or(&"py");
        files.push(NewFile::new(format!("checker.{extension}"), &*source.text));
        for companion in companions {
            files.push(NewFile::new(&companion.name, &*companion.text));
        }
    } else if comparison.spacing == Spacing::Any {
        files.push(NewFile::new("metadata.yaml", format!("tolerance: {absolute}\n")));
    }
    Some(files)
}

/// Why no solution of this problem can be judged, if its files alone show that.
fn refusal(id: &str, folder: &ProblemFolder, options: &Options) -> Option<Error> {
    let (settings, programs) = (&folder.settings, &folder.programs);
    let has_answers = folder.pairs.iter().any(|pair| pair.answer.is_some())
        || programs.single_generators.iter().any(|single| single.answer.is_some());
    let has_tolerance = comparison(folder, options).tolerance.is_some();

    let (reason, kind) = if let Some(reason) = &settings.refusal {
        (reason.clone(), Unjudgeable::Unsupported)
    } else if folder.is_empty() {
        (folder.forms_that_are_read(id), Unjudgeable::NoInputs)
    } else if settings.is_special_judge && programs.checker.is_none() && !has_tolerance {
        (words::no_checker(id), Unjudgeable::NoChecker)
    } else if programs.references.is_empty() && !has_answers && options.voters.len() < 2 {
        (words::no_reference(id), Unjudgeable::NoAnswers)
    } else {
        return None;
    };
    Some(Error::from(reason).because_it_is(kind))
}

impl Problem for Package {
    fn info(&self) -> &Info {
        &self.info
    }

    fn samples(&self) -> Result<Vec<Case>> {
        let stored = &self.oracle.sources.stored;
        let samples = stored.iter().filter(|case| case.origin == Origin::Sample);
        let samples = samples.unique_by(|case| &case.input).cloned().collect_vec();
        let small = stored.iter().take(PAIRS_AS_SAMPLES).filter(|case| case.is_small());
        Ok(if samples.is_empty() { small.cloned().collect() } else { samples })
    }

    fn stored_cases(&self) -> Result<Batch> {
        self.build_all()?;
        let mut batch = self.oracle.stored_cases()?.clone();
        let faults = self.oracle.faults_of_references()?;
        for fault in faults {
            batch.remarks.push(words::reference_is_not_used(&fault.reason));
        }

        if !self.oracle.can_settle_answers()? {
            batch.limitation = Some(if faults.is_empty() {
                words::ONLY_STORED_ANSWERS
            } else {
                words::NO_SOUND_REFERENCE
            });
        }
        if !self.oracle.can_answer()? {
            if self.oracle.sources.stored.is_empty() && !self.generators.has_stored_answers() {
                return Err(self.lack_of_answers()?);
            }
            batch.unused_files = self.unanswered.iter().map(|pair| pair.name.clone()).collect();
            return Ok(batch);
        }

        let mut inputs = Vec::new();
        for pair in &self.unanswered {
            inputs.push(Input { name: pair.name.clone(), text: read_text(&pair.input)? });
        }
        if self.is_output_only && inputs.is_empty() && batch.cases.is_empty() {
            inputs.push(Input { name: "empty input".to_owned(), text: String::new() });
        }
        inputs.sort_by_cached_key(|input| input.text.len());
        batch.append(self.authors_cases(&inputs, Origin::Fixed)?);
        batch.append(self.generators.remarks(&self.oracle)?);
        Ok(batch)
    }

    fn validate(&self, inputs: &[RawInput<'_>], origin: Origin) -> Result<Vec<Validated>> {
        // Two inputs may have one name, so the oracle knows each by its place among the `inputs`.
        let mut by_place: HashMap<String, Validated> = HashMap::new();
        let mut new = Vec::new();
        for (place, input) in inputs.iter().enumerate() {
            let text = files::as_input(input.bytes);
            match self.oracle.sources.stored.iter().rfind(|case| *case.input == text) {
                Some(stored) => drop(by_place.insert(place.to_string(), Ok(stored.clone()))),
                None => new.push(Input { name: place.to_string(), text }),
            }
        }
        let Batch { cases, dropped, .. } = self.oracle.cases(&new, origin)?;
        by_place.extend(cases.into_iter().map(|case| (case.name.clone(), Ok(case))));
        by_place.extend(dropped.into_iter().map(|input| (input.name.clone(), Err(input))));

        let mut all = Vec::new();
        for (place, input) in inputs.iter().enumerate() {
            let name = input.name.to_owned();
            all.extend(by_place.remove(&place.to_string()).map(|validated| match validated {
                Ok(case) => Ok(Case { name, origin, ..case }),
                Err(dropped) => Err(Dropped { name, ..dropped }),
            }));
        }
        Ok(all)
    }

    fn comparison(&self, case: &Case) -> Option<Comparison> {
        (!self.info.has_checker).then(|| self.oracle.comparison(case))
    }

    fn accepts(&self, outputs: &[(&Case, &str)]) -> Result<Vec<bool>> {
        let mut verdicts = Vec::new();
        for ((case, _), reply) in outputs.iter().zip(self.oracle.check(outputs)?) {
            verdicts.push(match reply {
                Reply::Yes(()) => true,
                Reply::Failed(reason) if !case.origin.is_derived() => {
                    return Err(self.oracle.at_fault_on(&case.name, &reason));
                }
                // If the checker fails on an input that the judge made, the output counts as
                // rejected for now. `review` later finds the checker's failure and cancels that
                // rejection.
                Reply::No(_) | Reply::Failed(_) => false,
            });
        }
        Ok(verdicts)
    }

    fn review(&self, case: &Case, output: Option<&str>) -> Result<Review> {
        self.oracle.review(case, output)
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }
}
