//! What xtask knows about each problem, behind one trait and one list. Nothing here starts a process.

pub mod boards;
mod horse_monkey;
mod pipe_move;
mod random;
mod road_count;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use itertools::Itertools;
pub use random::Random;

/// Every problem.
pub static ALL: &[&dyn Problem] =
    &[&pipe_move::PipeMove, &road_count::RoadCount, &horse_monkey::HorseMonkey];

/// The problem with this crate name or BOJ number.
pub fn find(name: &str) -> Result<&'static dyn Problem> {
    let is_named = |facts: Facts| facts.name == name || facts.number.to_string() == name;
    ALL.iter().copied().find(|problem| is_named(problem.facts())).ok_or_else(|| {
        let mut known = ALL.iter().map(|it| format!("{} ({})", it.facts().name, it.facts().number));
        anyhow!("the problems are {}", known.join(", "))
    })
}

/// A problem. Inputs are text, exactly as the judge lays it out.
pub trait Problem: Sync {
    fn facts(&self) -> Facts;

    /// The right answer, or `None` unless the judge could have given `input`.
    fn answer(&self, input: &str) -> Option<String>;

    /// The kinds of generated case, those that catch most for their cost first.
    fn shapes(&self) -> &'static [Shape];

    /// Smaller inputs to try in place of `input`, the boldest first. They need not be legal.
    fn reductions(&self, input: &str) -> Vec<Reduction>;

    /// The mistakes that can be recognised.
    fn mistakes(&self) -> &'static [Mistake] {
        &[]
    }

    /// The input as a picture in text, with the right route.
    fn draw(&self, _input: &str) -> Option<String> {
        None
    }

    /// Why the old judge may never have tried an input like this, legal though it is.
    fn doubt(&self, _input: &str) -> Option<&'static str> {
        None
    }

    /// What `cargo xtask bench` runs.
    fn workloads(&self) -> &'static [Workload] {
        &[]
    }
}

#[derive(Clone, Copy)]
pub struct Facts {
    /// The crate's and the binary's name.
    pub name: &'static str,
    pub number: u32,
    pub seconds: u64,
    /// Whether slow languages got their extra time.
    pub extra_time: bool,
    pub megabytes: u64,
    /// The values of `--method` besides `auto`.
    pub textbook_methods: &'static [&'static str],
    /// What usually makes a solution too slow or too large.
    pub usual_waste: &'static str,
}

/// A kind of generated case.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// It comes once in this many rounds through the shapes.
    pub every: usize,
    /// What it makes is drawn again if the judge could not have given it.
    pub make: fn(&mut Random) -> String,
}

impl Shape {
    /// For a shape that costs a solution next to nothing.
    pub const OFTEN: usize = 1;
    pub const SOMETIMES: usize = 4;
    /// For one that takes a slow language seconds.
    pub const RARELY: usize = 50;

    pub const fn new(
        name: &'static str,
        every: usize,
        about: &'static str,
        make: fn(&mut Random) -> String,
    ) -> Self {
        Self { name, about, every, make }
    }
}

/// A smaller input, made only when its turn comes.
pub type Reduction = Box<dyn Fn() -> String + Sync>;

/// One [`Reduction`] for each of `edits`, applied to a shared `original`.
pub fn reductions<T: Send + Sync + 'static, E: Sync + 'static>(
    original: T,
    edits: impl IntoIterator<Item = E>,
    apply: fn(&T, &E) -> String,
) -> Vec<Reduction> {
    let original = Arc::new(original);
    let reduction = |edit: E| -> Reduction {
        let original = Arc::clone(&original);
        Box::new(move || apply(&original, &edit))
    };
    edits.into_iter().map(reduction).collect()
}

/// A known mistake, as a small wrong solver. It has variants, as people make it in several ways.
pub struct Mistake {
    pub name: &'static str,
    pub explanation: &'static str,
    pub variants: usize,
    pub model: fn(input: &str, variant: usize) -> Prediction,
}

/// What a solution with some mistake does on an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Prediction {
    Prints(String),
    /// A double, in any spelling.
    PrintsDouble(f64),
    Crashes,
    /// It depends on details that the model leaves open.
    Unknown,
}

impl Prediction {
    pub fn number(number: impl ToString) -> Self {
        Self::Prints(number.to_string())
    }

    /// Whether this is surely not the right answer.
    pub fn is_wrong(&self, expected: &str) -> bool {
        match self {
            Self::Prints(answer) => answer != expected,
            Self::PrintsDouble(answer) => format!("{answer:.0}") != expected,
            Self::Crashes => true,
            Self::Unknown => false,
        }
    }
}

/// One row of the benchmark.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub make: fn(&mut Random) -> String,
    pub modulus: Option<&'static str>,
    /// A C++ program in `xtask/baselines`.
    pub baseline: &'static str,
    /// A Rust program there, if there is one.
    pub rival: Option<&'static str>,
    /// The least speed-up over the C++ program that we hold ourselves to.
    pub target: f64,
}

impl Workload {
    pub const fn new(
        name: &'static str,
        baseline: &'static str,
        target: f64,
        make: fn(&mut Random) -> String,
    ) -> Self {
        Self { name, make, modulus: None, baseline, rival: None, target }
    }
}

/// The numbers of an input.
pub fn numbers(input: &str) -> Vec<usize> {
    input.split_ascii_whitespace().flat_map(str::parse).collect()
}
