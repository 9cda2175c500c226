//! A package's programs. Each is one file, or a folder of files.

use itertools::Itertools;

use super::constants::Constants;
use crate::Result;
use crate::language::{Companion, Language};
use crate::problem::folder::{File, ProgramFile, decoded};

/// Where a program of several Python files starts.
const ENTRY_POINTS: [&str; 2] = ["__main__.py", "main.py"];
/// A program with a file of one of these names is built or started by that script, which the judge
/// does not run.
const SCRIPTS: [&str; 2] = ["build", "run"];

/// The files of each of the programs in the `folder`, whose name ends with a slash.
pub fn within<'a>(folder: &str, files: &'a [File]) -> Vec<Vec<&'a File>> {
    let programs_name = |file: &&'a File| file.name[folder.len()..].split('/').next();
    let inside = files.iter().filter(|file| file.name.starts_with(folder));
    inside.chunk_by(programs_name).into_iter().map(|(_, files)| files.collect()).collect()
}

pub fn is_a_source(file: &File) -> bool {
    Language::of_file(&file.path).is_some()
}

/// The program that is made of these `files`. `None` if the judge cannot build it.
pub fn read(files: &[&File], constants: &Constants) -> Result<Option<ProgramFile>> {
    let named = |name: &&str| files.iter().copied().find(|file| file.path.ends_with(name));
    let sources = || files.iter().copied().filter(|file| is_a_source(file));
    let main = ENTRY_POINTS.iter().find_map(named).or_else(|| sources().exactly_one().ok());
    let Some(main) = main.filter(|_| SCRIPTS.iter().find_map(named).is_none()) else {
        return Ok(None);
    };

    let mut program = ProgramFile::read(&main.path, Language::of_file(&main.path), None)?;
    let folder = main.name.rsplit_once('/').unwrap_or_default().0;
    for module in sources().filter(|file| file.name != main.name) {
        let Some(name) = module.name.strip_prefix(&format!("{folder}/")) else { return Ok(None) };
        if program.companions.iter().all(|companion| companion.name != name) {
            program.companions.push(Companion::new(name, &decoded(&module.path)?));
        }
    }
    if ENTRY_POINTS.contains(&&*program.source.name) {
        program.source.text = with_absolute_imports(&program.source.text);
        for module in program.companions.iter_mut().filter(|module| !module.name.contains('/')) {
            module.text = with_absolute_imports(&module.text);
        }
    }
    constants.fill_in_program(&mut program);
    Ok(Some(program))
}

/// Rewrites relative imports as absolute ones. The judge starts a Python folder as a script, in
/// which a relative import would fail.
fn with_absolute_imports(source: &str) -> String {
    source.replace("from . import ", "import ").replace("from .", "from ")
}
