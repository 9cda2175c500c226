//! A problem's own programs. A file's name tells its role, as in the open collection of problems
//! (testcase-ac): `correct`, `generator`, `singlegen`, `validator` or `checker`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use super::{File, ProblemFolder, decoded, file_name, siblings, words};
use crate::Result;
use crate::language::source::Source;
use crate::language::{Companion, Language};
use crate::support::files;

const TESTLIB: &str = "testlib.h";
const HEADERS: [&str; 3] = ["h", "hpp", "hh"];
/// A file whose name starts with one of these was probably meant as one of the problem's programs.
const LOOK_ALIKES: &[&str] = &[
    "gen",
    "singlegen",
    "check",
    "chk",
    "spj",
    "valid",
    "verif",
    "correct",
    "brute",
    "naive",
    "ref",
    "jury",
    "interact",
];
/// A file with one of these extensions is not a program, whatever its name.
const NOT_PROGRAMS: &[&str] =
    &["md", "txt", "in", "out", "ans", "h", "hpp", "o", "exe", "class", "pyc", "pdf", "png"];

/// Programs that a user names, with no folder or in place of a folder's own.
#[derive(Clone, Default)]
pub struct Parts {
    pub reference: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
}

/// A problem's programs by their roles. Each list is in the order of the files' names.
#[derive(Default)]
pub struct Programs {
    pub references: Vec<ProgramFile>,
    pub generators: Vec<ProgramFile>,
    /// Generators that take no seed, and so print one input each.
    pub single_generators: Vec<SingleGenerator>,
    pub validator: Option<ProgramFile>,
    pub checker: Option<ProgramFile>,
    /// Whether the checker is a Kattis output validator, which takes other arguments than a testlib
    /// checker.
    pub has_kattis_checker: bool,
}

pub struct SingleGenerator {
    pub program: ProgramFile,
    pub answer: Option<PathBuf>,
}

#[derive(Clone)]
pub struct ProgramFile {
    pub language: &'static Language,
    /// The source, whose name is the file's name without its folder.
    pub source: Source,
    /// The headers and modules that the source includes or imports.
    pub companions: Vec<Companion>,
}

impl ProblemFolder {
    pub(super) fn read_programs(&mut self, files: &[File], library: Option<&Path>) -> Result<()> {
        let (mut validators, mut checkers) = (Vec::new(), Vec::new());
        let mut look_alikes = Vec::new();
        for file in files.iter().filter(|file| file.is_at_the_top()) {
            let tag = self.settings.codes.get(&file.name);
            let language =
                tag.and_then(|tag| Language::of_tag(tag)).or_else(|| Language::of_file(&file.path));
            let name = file.name.to_lowercase();
            let role =
                name.split(|c: char| !c.is_alphabetic()).next().filter(|_| language.is_some());

            let program = || ProgramFile::read(&file.path, language, library);
            match role {
                Some("validator") => validators.push(program()?),
                Some("checker") => checkers.push(program()?),
                Some("correct") => self.programs.references.push(program()?),
                Some("generator") => self.programs.generators.push(program()?),
                Some("singlegen") => {
                    let is_its_answer =
                        |other: &&File| other.name.to_lowercase() == format!("{name}.out");
                    let answer = files.iter().find(is_its_answer).map(|file| file.path.clone());
                    let single = SingleGenerator { program: program()?, answer };
                    self.programs.single_generators.push(single);
                }
                _ => look_alikes.extend(looks_like_a_program(&name).then(|| file.name.clone())),
            }
        }

        // Two checkers could give two different verdicts, so that is an error. A second validator
        // is only reported as unused.
        let checkers = plainest(checkers, &mut look_alikes);
        if let [one, other, ..] = &checkers[..] {
            return Err(words::two_checkers(&one.source.name, &other.source.name));
        }
        self.programs.checker = checkers.into_iter().next();
        let mut validators = plainest(validators, &mut look_alikes).into_iter();
        self.programs.validator = validators.next();
        look_alikes.extend(validators.map(|program| program.source.name));

        let companions = self.programs.all().flat_map(|program| &program.companions);
        let companions: HashSet<&String> = companions.map(|companion| &companion.name).collect();
        self.unused.extend(look_alikes.into_iter().filter(|name| !companions.contains(name)));
        Ok(())
    }
}

fn looks_like_a_program(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    LOOK_ALIKES.iter().any(|start| name.starts_with(start))
        && extension.is_some_and(|extension| !NOT_PROGRAMS.contains(&extension))
}

/// Keeps the `programs` whose names have only letters before the extension, and adds the names of
/// the others to `unused`. For example, `checker.py` is kept and `checker.old.py` is not. If no
/// program has such a name, all are kept.
fn plainest(programs: Vec<ProgramFile>, unused: &mut Vec<String>) -> Vec<ProgramFile> {
    let is_plain = |program: &ProgramFile| {
        let stem = program.source.name.rsplit_once('.').unwrap_or_default().0;
        stem.chars().all(char::is_alphabetic)
    };
    let (plain, others): (Vec<_>, Vec<_>) = programs.into_iter().partition(is_plain);
    if plain.is_empty() {
        return others;
    }
    unused.extend(others.into_iter().map(|program| program.source.name));
    plain
}

impl Programs {
    fn all(&self) -> impl Iterator<Item = &ProgramFile> {
        let single = self.single_generators.iter().map(|single| &single.program);
        chain!(&self.references, &self.generators, single, &self.validator, &self.checker)
    }

    pub(super) fn replace(&mut self, parts: &Parts, library: Option<&Path>) -> Result<()> {
        let read = |path: &PathBuf| ProgramFile::read(path, Language::of_file(path), library);
        if let Some(path) = &parts.reference {
            self.references = vec![read(path)?];
        }
        if let Some(path) = &parts.generator {
            self.generators = vec![read(path)?];
        }
        if let Some(path) = &parts.validator {
            self.validator = Some(read(path)?);
        }
        if let Some(path) = &parts.checker {
            (self.checker, self.has_kattis_checker) = (Some(read(path)?), false);
        }
        Ok(())
    }
}

impl ProgramFile {
    pub(super) fn read(
        path: &Path,
        language: Option<&'static Language>,
        library: Option<&Path>,
    ) -> Result<Self> {
        let source = Source::decode(file_name(path), &files::read(path)?);
        let language = language.ok_or_else(|| words::unknown_language(path.display()))?;
        Ok(Self { language, companions: companions(path, &source.text, library)?, source })
    }
}

/// The headers and modules beside a `program` that it imports, directly or through one another.
/// testlib is also looked for in the folders above it and in the `library`.
fn companions(program: &Path, source: &str, library: Option<&Path>) -> Result<Vec<Companion>> {
    let program = std::path::absolute(program)?;
    let is_a_header =
        |path: &Path| path.extension().is_some_and(|end| HEADERS.iter().any(|known| end == *known));
    let mut candidates = siblings(&program).sorted().collect_vec();
    candidates.retain(|path| {
        *path != program && (is_a_header(path) || path.extension() == program.extension())
    });

    let above = program.ancestors().skip(1).chain(library);
    candidates.extend(above.map(|folder| folder.join("third_party/testlib").join(TESTLIB)));
    candidates.extend(library.map(|folder| folder.join(TESTLIB)));
    candidates.retain(|path| path.is_file());
    let mut candidates = candidates.into_iter().unique_by(|path| file_name(path)).collect_vec();

    let mut companions = Vec::new();
    let mut imports = imports_of(source);
    while let Some(index) = candidates.iter().position(|path| is_imported(path, &imports)) {
        let path = candidates.remove(index);
        let text = decoded(&path)?;
        imports += &imports_of(&text);
        companions.push(Companion { name: file_name(&path), text });
    }
    Ok(companions)
}

/// The lines of the `source` that may include or import another file.
fn imports_of(source: &str) -> String {
    let is_an_import =
        |line: &&str| ["include", "import", "require"].iter().any(|word| line.contains(word));
    source.split_inclusive('\n').filter(is_an_import).collect()
}

fn is_imported(path: &Path, imports: &str) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_a_separator = |letter: char| !letter.is_alphanumeric() && !"_-".contains(letter);
    imports.split(is_a_separator).any(|word| word == stem)
}
