//! Builds the stored cases into the program, so that it needs no checkout. It also names the source
//! that builds and runs programs, so that a change to it makes the cache stale.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The files and folders whose code decides how a program is built, run and read.
const RECIPES: [&str; 5] = [
    "src/language",
    "src/process",
    "src/problem/package/built.rs",
    "src/support/encoding.rs",
    "programs/supplied",
];

fn main() -> Result<(), Box<dyn Error>> {
    // `testdata` is a link, which `cargo package` follows. A checkout without links has a small
    // file in its place, but then the workspace is there too.
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let places = [package.join("testdata"), package.join("../../testdata")];
    let testdata = places.iter().find(|place| place.is_dir()).ok_or("cannot find testdata")?;
    println!("cargo::rerun-if-changed={}", testdata.display());

    let mut recipes = DefaultHasher::new();
    for path in RECIPES.map(|path| package.join(path)) {
        println!("cargo::rerun-if-changed={}", path.display());
        for file in files(&path)? {
            fs::read(file)?.hash(&mut recipes);
        }
    }
    println!("cargo::rustc-env=GRID_JUDGE_RECIPES={:x}", recipes.finish());

    let mut table = String::from("&[\n");
    for solver in entries(testdata)?.iter().filter(|path| path.is_dir()) {
        for group in entries(solver)?.iter().filter(|path| path.is_dir() && is_for_the_judge(path))
        {
            for file in files(group)? {
                let name = file.strip_prefix(testdata)?.to_string_lossy().replace('\\', "/");
                writeln!(table, "({name:?}, include_bytes!({file:?})),")?;
            }
        }
    }
    table.push(']');
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("fixtures.rs"), table)?)
}

fn is_for_the_judge(group: &Path) -> bool {
    let name = group.file_name().unwrap_or_default().to_string_lossy();
    name == "sample" || name.starts_with("judge")
}

/// The file at `path`, or all the files under it. A path that does not exist is an error.
fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in entries(path)? {
        found.extend(files(&entry)?);
    }
    Ok(found)
}

/// In order, and without the hidden ones.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
