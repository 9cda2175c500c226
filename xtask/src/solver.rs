//! The solvers of the workspace, and what their manifests say about them.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use toml_span::de_helpers::TableHelper;
use toml_span::{DeserError, Value};

use crate::workspace;

/// A crate under `crates` that has a binary, and either a folder of fixtures or [`Metadata`].
#[derive(Clone, Default)]
pub struct Solver {
    /// The package's name, which is also the name of its folder of fixtures.
    pub name: String,
    /// The folder that holds its manifest.
    pub folder: PathBuf,
    /// The name of its binary, with no `.exe`.
    pub binary: String,
    pub metadata: Metadata,
}

/// The table `[package.metadata.solver]`. xtask's README describes each key.
#[derive(Clone, Default)]
pub struct Metadata {
    pub problems: Vec<u32>,
    /// The values of `--method`, with the default first.
    pub methods: Vec<String>,
    /// Whether the binary is built on `grid_io::cli`.
    pub has_shared_cli: bool,
    /// Whether the input starts with a grid, and not with a header of numbers.
    pub is_headerless: bool,
    /// Whether each of the crate's examples is a whole solution that needs only `std`.
    pub has_standalone_examples: bool,
}

impl Solver {
    /// Whether `word` is its name or the number of one of its problems.
    pub fn is_called(&self, word: &str) -> bool {
        self.name == word || self.metadata.problems.iter().any(|number| number.to_string() == word)
    }

    /// Its values of `--method` other than the default.
    pub fn other_methods(&self) -> &[String] {
        self.metadata.methods.get(1..).unwrap_or_default()
    }
}

/// Prints the name and the problems, as in `pipe-move (17070, 17069)`.
impl fmt::Display for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.metadata.problems[..] {
            [] => out.write_str(&self.name),
            problems => write!(out, "{} ({})", self.name, problems.iter().join(", ")),
        }
    }
}

/// Finds the solvers, in the order of their names. `testdata` holds the folders of fixtures.
pub fn find_all(testdata: &Path) -> Result<Vec<Solver>> {
    let mut solvers = Vec::new();
    for entry in fs::read_dir(workspace::crates()).context("cannot read the crates")? {
        let folder = entry?.path();
        let manifest = folder.join("Cargo.toml");
        if manifest.is_file() {
            let solver = read(folder, testdata);
            solvers.extend(solver.with_context(|| format!("cannot read {}", manifest.display()))?);
        }
    }
    solvers.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(solvers)
}

/// Picks from `all` the solver that each of the `names` stands for. None is picked twice.
pub fn choose(all: &[Solver], names: impl Iterator<Item: AsRef<str>>) -> Result<Vec<Solver>> {
    let mut chosen = Vec::new();
    for name in names {
        let name = name.as_ref();
        chosen.push(all.iter().find(|solver| solver.is_called(name)).with_context(|| {
            format!("no problem is called `{name}`; the problems are {}", all.iter().join(", "))
        })?);
    }
    Ok(chosen.into_iter().unique_by(|solver| &solver.name).cloned().collect())
}

/// Reads the crate in `folder`, and returns `None` if it is not a solver.
fn read(folder: PathBuf, testdata: &Path) -> Result<Option<Solver>> {
    let text = fs::read_to_string(folder.join("Cargo.toml"))?;
    let located = |error: &toml_span::Error| {
        let before = &text.as_bytes()[..error.span.start.min(text.len())];
        anyhow!("line {}: {error}", before.split(|&byte| byte == b'\n').count())
    };
    let mut manifest = toml_span::parse(&text).map_err(|error| located(&error))?;

    let name = manifest.pointer("/package/name").and_then(Value::as_str);
    let name = name.context("it names no package")?.to_owned();
    let Some(binary) = binary_name(&manifest, &folder, &name) else { return Ok(None) };
    let metadata = match manifest.pointer_mut("/package/metadata/solver") {
        Some(table) => read_metadata(table).map_err(|faults| located(&faults.errors[0]))?,
        None if testdata.join(&name).is_dir() => Metadata::default(),
        None => return Ok(None),
    };
    Ok(Some(Solver { name, folder, binary, metadata }))
}

fn read_metadata(table: &mut Value<'_>) -> Result<Metadata, DeserError> {
    let mut keys = TableHelper::new(table)?;
    let metadata = Metadata {
        problems: keys.optional("problems").unwrap_or_default(),
        methods: keys.optional("methods").unwrap_or_default(),
        has_shared_cli: keys.optional("shared-cli").unwrap_or_default(),
        is_headerless: keys.optional("headerless").unwrap_or_default(),
        has_standalone_examples: keys.optional("standalone-examples").unwrap_or_default(),
    };
    keys.finalize(None)?;
    Ok(metadata)
}

/// The name of the binary that `cargo run` would start, if the package has one.
fn binary_name(manifest: &Value<'_>, folder: &Path, package: &str) -> Option<String> {
    let declared = ["/package/default-run", "/bin/0/name"];
    if let Some(name) = declared.iter().find_map(|key| manifest.pointer(key)?.as_str()) {
        return Some(name.to_owned());
    }
    if folder.join("src/main.rs").is_file() {
        return Some(package.to_owned());
    }
    let source = fs::read_dir(folder.join("src/bin")).ok()?.exactly_one().ok()?.ok()?.path();
    Some(source.file_stem()?.to_string_lossy().into_owned())
}
