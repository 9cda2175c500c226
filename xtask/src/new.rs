//! `cargo xtask new`: starts a solver from the files in `xtask/template`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgMatches, value_parser};

use crate::arguments::{self, option};
use crate::new_files::{self, NewFiles};
use crate::{terminal, workspace};

/// Each file of the new crate, by its path, before its placeholders are filled in.
const CRATE: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../template/crate/Cargo.toml.in")),
    ("LICENSE", include_str!("../../LICENSE")),
    ("README.md", include_str!("../template/crate/README.md.in")),
    ("src/lib.rs", include_str!("../template/crate/src/lib.rs.in")),
    ("src/main.rs", include_str!("../template/crate/src/main.rs.in")),
    ("tests/answers.rs", include_str!("../template/crate/tests/answers.rs.in")),
];
const FIXTURES: [(&str, &str); 2] = [
    ("sample/1.in", include_str!("../template/sample/1.in")),
    ("sample/1.out", include_str!("../template/sample/1.out")),
];

const LONGEST_NAME: usize = 64;
/// Names that no solver can have. Each entry holds a phrase for the error message, which says what
/// already uses the names, and then the names, separated by spaces.
const RESERVED: [(&str, &str); 5] = [
    (
        "a keyword of Rust",
        "abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
         return self static struct super trait true try type typeof unsafe unsized use virtual \
         where while yield",
    ),
    ("a crate that comes with Rust", "alloc core proc-macro std test"),
    ("a name that Cargo uses", "build deps examples incremental target"),
    ("a name that xtask uses", "common xtask-full"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

pub fn command() -> clap::Command {
    clap::Command::new("new")
        .about("Write a working solver in crates/NAME, and its sample in testdata/NAME")
        .args([
            Arg::new("NAME").help("The crate's name, such as maze-search").required(true),
            option("problem", "NUMBER", "Its problem's BOJ number")
                .value_parser(value_parser!(u32).range(1..)),
        ])
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let name: String = arguments::value(matches, "NAME")?;
    let problem = matches.get_one::<u32>("problem").map(u32::to_string);
    check_name(&name).with_context(|| format!("a solver cannot be called `{name}`"))?;
    if let Some(number) = &problem
        && let Some(solver) = workspace::solvers()?.iter().find(|solver| solver.is_called(number))
    {
        bail!("problem {number} is taken: {} solves it", solver.name);
    }

    let title =
        problem.as_ref().map_or("a grid puzzle".to_owned(), |number| format!("Baekjoon {number}"));
    let fill_in = |(path, template): (&str, &str)| {
        let text = template
            .replace("{{name}}", &name)
            .replace("{{library}}", &name.replace('-', "_"))
            .replace("{{problems}}", problem.as_deref().unwrap_or_default())
            .replace("{{title}}", &title);
        (path.into(), text.into_bytes())
    };
    let (sources, fixtures) = (CRATE.map(fill_in).into(), FIXTURES.map(fill_in).into());
    write(&name, &sources, &fixtures).with_context(|| format!("cannot write {name}"))?;

    terminal::print(&format!(
        "Wrote crates/{name} and testdata/{name}. As it is, it counts the peaks in a grid of heights.\n\
         Put your problem in its src/lib.rs, tests/answers.rs and README.md, and in the sample. Then:\n\n  \
         cargo xtask verify {name}\n  cargo test -p {name}\n"
    ))
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.chars().all(is_allowed)
            && !["--", "__", "-_", "_-"].iter().any(|pair| name.contains(pair))
            && name.len() <= LONGEST_NAME,
        "a name is a lowercase letter and then lowercase letters, digits and single `-` or `_`, \
         up to {LONGEST_NAME} in all"
    );

    // To Rust, `a-b` and `a_b` are one crate. To Windows and macOS, `A` and `a` are one folder.
    let is_same = |other: &str| other.to_lowercase().replace('_', "-") == name.replace('_', "-");
    if let Some((owner, _)) = RESERVED.iter().find(|(_, names)| names.split(' ').any(is_same)) {
        bail!("that is {owner}");
    }
    for folder in [workspace::crates(), workspace::testdata()] {
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let entry = entry?;
            let is_taken = is_same(&entry.file_name().to_string_lossy());
            ensure!(!is_taken, "it is taken by {}", entry.path().display());
        }
    }
    let is_taken = locked_packages()?.iter().any(|package| is_same(package));
    ensure!(!is_taken, "it is taken by a package in Cargo.lock, so `cargo -p` would be ambiguous");
    Ok(())
}

/// The names of the workspace's packages and of all their dependencies.
fn locked_packages() -> Result<Vec<String>> {
    let text = fs::read_to_string(workspace::root().join("Cargo.lock"))
        .context("cannot read Cargo.lock")?;
    let lock = toml_span::parse(&text).context("cannot read Cargo.lock")?;
    let packages =
        lock.pointer("/package").and_then(toml_span::Value::as_array).into_iter().flatten();
    Ok(packages
        .filter_map(|package| package.pointer("/name")?.as_str())
        .map(str::to_owned)
        .collect())
}

/// Writes both folders, or neither. They are filled in a temporary folder and then moved into place,
/// since half a crate under `crates` would break every Cargo command.
fn write(name: &str, sources: &NewFiles, fixtures: &NewFiles) -> Result<()> {
    let staging = tempfile::tempdir_in(workspace::root())?;
    let move_in = |files: &NewFiles, destination: &Path| {
        let draft = staging.path().join(name);
        new_files::write(&draft, files)?;
        fs::rename(draft, destination)
    };

    let fixtures_folder = workspace::testdata().join(name);
    move_in(fixtures, &fixtures_folder)?;
    if let Err(cause) = move_in(sources, &workspace::crates().join(name)) {
        fs::remove_dir_all(fixtures_folder)?;
        bail!(cause);
    }
    Ok(())
}
