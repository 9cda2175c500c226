//! A problem that is given as data: a folder, or the programs that a user names.
//!
//! Its programs are other people's code, and may be broken. That is an error or a note, and never
//! a solution's verdict.

mod checker;
mod grammar;
mod helper;
mod inputs;
mod layout;
mod library;
mod made;
mod metadata;
mod references;
mod words;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::Duration;

pub use crate::cache::Cache;
use grammar::{Driver, Habits, Parameter};
pub use helper::Workshop;
use helper::{Fault, Helper};
use inputs::InputGenerator;
pub use layout::Parts;
use layout::{Layout, Source};
pub use library::{Library, Titled};
use metadata::Metadata;
use references::Reference;

use crate::parallel::{cores, in_parallel, locked};
use crate::problem::{
    Case, Change, Frequency, Generator, Info, Origin, Problem, Resources, Series, Shortfall,
    Validated,
};
use crate::toolchain::Optimisation;
use crate::words::Text;
use crate::{Error, Result};

const USUAL_MILLISECONDS: u64 = 2000;
const USUAL_MEGABYTES: u64 = 256;
/// A problem with no samples shows this many of its pairs.
const PAIRS_AS_SAMPLES: usize = 2;

/// Where a problem is, and what it is called.
#[derive(Clone, Default)]
pub struct Location {
    pub id: String,
    pub number: Option<u32>,
    /// Baekjoon's allowances do not apply to it.
    pub is_from_another_site: bool,
    /// `None` if it has only [`Parts`].
    pub folder: Option<PathBuf>,
    /// Where testlib may be.
    pub library: Option<PathBuf>,
    pub is_in_library: bool,
}

impl Location {
    pub fn title(&self) -> Option<String> {
        Metadata::read(self.folder.as_ref()?).ok()??.title
    }
}

pub struct Package {
    info: Info,
    is_output_only: bool,
    references: Vec<Reference>,
    generators: Vec<Generator>,
    input_generators: Vec<InputGenerator>,
    single_generators: Vec<(Source, Helper)>,
    inputs: Vec<Source>,
    validator: Option<Helper>,
    validator_hangs: Once,
    driver: Option<Driver>,
    habits: OnceLock<Result<Habits>>,
    sizes: OnceLock<Result<Vec<Parameter>>>,
    affordable: OnceLock<Result<usize>>,
    checker: Option<Helper>,
    notes: Mutex<Vec<Text>>,
}

impl Package {
    /// It reads the programs, and builds none.
    pub fn open(location: &Location, parts: &Parts, workshop: &Arc<Workshop>) -> Result<Self> {
        let folder = location.folder.as_deref();
        let metadata = folder.map(Metadata::read).transpose()?.flatten();
        let has_allowances = metadata.is_none() || !location.is_from_another_site;
        let metadata = metadata.unwrap_or_default();
        let mut layout =
            folder.map(|it| Layout::read(it, &metadata)).transpose()?.unwrap_or_default();
        layout.replace(parts);
        let info = describe(location, &metadata, &layout, has_allowances);

        let helper = |path: &Path, optimisation: Optimisation| {
            let language = layout::language_of(path, &metadata);
            Helper::new(path, language, optimisation, location.library.as_deref(), workshop)
        };
        let quickly_built = |path: &PathBuf| helper(path, Optimisation::ForQuickBuild);
        let validator = layout.validator.as_ref().map(quickly_built).transpose()?;
        let mut package = Self {
            is_output_only: metadata.is_output_only,
            references: Vec::new(),
            generators: Vec::new(),
            input_generators: Vec::new(),
            single_generators: Vec::new(),
            inputs: layout.inputs,
            driver: validator.as_ref().and_then(Driver::of),
            validator,
            habits: OnceLock::new(),
            sizes: OnceLock::new(),
            affordable: OnceLock::new(),
            validator_hangs: Once::new(),
            checker: layout.checker.as_ref().map(quickly_built).transpose()?,
            notes: Mutex::default(),
            info,
        };

        for path in &layout.references {
            let helper = helper(path, Optimisation::ForSpeed)?;
            let time = helper.language.time_allowed(package.info.resources.time);
            package.references.push(Reference::new(helper, time));
        }
        for path in &layout.generators {
            package.input_generators.push(InputGenerator::new(quickly_built(path)?));
            package.generators.push(Generator {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                about: Text::with(|_| path.display().to_string()),
                frequency: Frequency::Often,
            });
        }
        for source in layout.single_generators {
            let helper = quickly_built(&source.path)?;
            package.single_generators.push((source, helper));
        }
        Ok(package)
    }

    fn note(&self, note: Text) {
        let mut notes = locked(&self.notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    fn broken(&self, fault: &Fault) -> Error {
        Error::because(fault, |fault| words::broken(&self.info.id, fault))
    }
}

fn describe(
    location: &Location,
    metadata: &Metadata,
    layout: &Layout,
    has_allowances: bool,
) -> Info {
    let id = &location.id;
    let has_answers =
        layout.inputs.iter().chain(&layout.single_generators).any(|it| it.answer.is_some());
    let refusal = if layout.references.is_empty() && !has_answers {
        Some(words::nothing_to_compare_with(id))
    } else if metadata.is_special_judge && layout.checker.is_none() {
        Some(words::no_checker(id))
    } else {
        None
    };

    Info {
        id: id.clone(),
        number: location.number,
        name: id.replace(|c: char| !c.is_alphanumeric(), "-"),
        title: Text::with(|_| metadata.title.clone().unwrap_or_default()),
        link: metadata.link.clone(),
        resources: Resources {
            time: Duration::from_millis(metadata.milliseconds.unwrap_or(USUAL_MILLISECONDS)),
            megabytes: metadata.megabytes.unwrap_or(USUAL_MEGABYTES),
            has_extra_time: has_allowances,
            has_extra_memory: has_allowances,
        },
        has_checker: layout.checker.is_some(),
        refusal,
    }
}

impl Problem for Package {
    fn info(&self) -> &Info {
        &self.info
    }

    fn prepare(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Option<usize>> {
        // Only machine code is slow to build. The rest may never be needed, if the cache has its replies.
        let mut helpers: Vec<&Helper> = self.validator.iter().chain(&self.checker).collect();
        if let Some(reference) = self.references.first() {
            helpers.extend(self.input_generators.iter().map(|generator| &generator.helper));
            helpers.extend(self.single_generators.iter().map(|(_, helper)| helper));
            helpers.extend(self.driver_to_build());
            helpers.push(&reference.helper);
        }
        helpers.retain(|helper| helper.language.is_native);
        in_parallel(cores(), helpers.len(), |index| {
            progress(index, helpers.len());
            drop(helpers[index].program());
        });

        if let Some(checker) = &self.checker {
            checker.program().map_err(|fault| self.broken(&fault))?;
        }
        if self.references.is_empty() {
            self.note(words::ONLY_STORED_ANSWERS);
            return Ok(Some(0));
        }
        self.affordable_cases().map(Some)
    }

    fn samples(&self) -> Result<Vec<Case>> {
        let samples = self.stored_samples()?;
        if samples.is_empty() { self.first_pairs(PAIRS_AS_SAMPLES) } else { Ok(samples) }
    }

    fn fixed_cases(&self) -> Result<Vec<Case>> {
        self.authors_cases()
    }

    fn generators(&self) -> &[Generator] {
        &self.generators
    }

    fn generate(&self, generator: usize, seed: u64) -> Result<Option<String>> {
        self.generated_input(&self.input_generators[generator], seed)
    }

    fn validate(&self, name: &str, origin: Origin, input: &[u8]) -> Result<Validated> {
        let mut input = inputs::text_of(input);
        if origin.is_made() {
            if let Some(refusal) = self.refusal(&input)? {
                return Ok(Err(refusal));
            }
        } else {
            match self.accepted_form(&input)? {
                Ok(accepted) => input = accepted,
                Err(refusal) => return Ok(Err(refusal)),
            }
        }

        if self.references.is_empty()
            && let Some(stored) = self.authors_cases()?.into_iter().find(|it| *it.input == input)
        {
            return Ok(Ok(Case::new(name, origin, &input, &stored.expected)));
        }
        if self.references.is_empty() && origin != Origin::User {
            return Ok(Err(words::ONLY_STORED_ANSWERS));
        }
        Ok(self
            .answer(name, origin, &input)?
            .map(|answer| Case::new(name, origin, &input, &answer)))
    }

    fn check(&self, case: &Case, output: &str) -> Result<Option<bool>> {
        let Some(checker) = &self.checker else { return Ok(None) };
        match checker::accepts(checker, case, output)? {
            Ok(is_accepted) => Ok(Some(is_accepted)),
            // An input that we made, and that the checker cannot cope with, shows nothing.
            Err(_) if case.origin.is_made() => Ok(Some(true)),
            Err(fault) => Err(self.broken(&fault.within(|it| words::on_input(it, &case.name)))),
        }
    }

    fn doubt(&self, case: &Case) -> Result<Option<Text>> {
        if let Some(checker) = &self.checker
            && self.check(case, &case.expected)? == Some(false)
        {
            let fault = words::rejects_the_answer(checker.path.display(), &case.name);
            return if case.origin.is_made() { Ok(Some(fault)) } else { Err(self.broken(&fault)) };
        }
        if case.origin == Origin::Grown {
            self.doubt_about_grown(case)
        } else {
            self.second_opinion(case)
        }
    }

    fn unchecked_answer(&self, case: &Case) -> Result<Option<Text>> {
        if self.has_stored_answer(case) {
            return Ok(None);
        }
        Ok(match self.sound_references(2)?[..] {
            [only] => Some(words::only_one_reference(only.helper.path.display())),
            _ => None,
        })
    }

    fn notes(&self) -> Vec<Text> {
        locked(&self.notes).clone()
    }

    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Vec<Change<'a>>> {
        self.smaller_inputs(case)
    }

    fn series(&self, case: &Case) -> Result<Vec<Series>> {
        self.smaller_grown_inputs(case).map(Vec::from_iter)
    }

    fn grow(&self, seed: u64) -> Result<Vec<Case>> {
        self.grown_cases(seed)
    }

    fn shortfall(&self, cases: &[&Case]) -> Result<Option<Shortfall>> {
        self.furthest_from_bounds(cases)
    }
}
