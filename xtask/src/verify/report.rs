//! What `verify` prints: a table of the cases that passed, and a block for each one that failed.

use std::fmt;

use itertools::Itertools;

use super::fixtures::{Expected, Fixtures};
use super::trial::Failure;
use crate::solver::Solver;
use crate::terminal::{self, plural};

const CLEAN_REFUSAL: &str = "a refusal: a message on stderr alone, and an exit status of 1 to 100";

pub struct Report<'a> {
    pub fixtures: &'a Fixtures,
    pub chosen: &'a [Solver],
    pub runs: usize,
    /// What is wrong with the files and folders themselves.
    pub faults: Vec<String>,
    /// The failures of one solver on one fixture are next to each other.
    pub failures: Vec<Failure<'a>>,
}

impl Report<'_> {
    pub fn has_passed(&self) -> bool {
        self.faults.is_empty() && self.failures.is_empty()
    }

    /// The failures, in one group for each fixture and solver.
    fn failed_cases(&self) -> Vec<&[Failure<'_>]> {
        let is_same_case = |a: &Failure<'_>, b: &Failure<'_>| {
            a.trial.fixture.path == b.trial.fixture.path
                && a.trial.solver().name == b.trial.solver().name
        };
        self.failures.chunk_by(is_same_case).collect()
    }

    /// Writes, for each folder and each solver, how many cases passed out of how many.
    fn write_table(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HEADING: &str = "directory";
        const NARROWEST_COLUMN: usize = "999/999".len();
        let Fixtures { owners, cases, .. } = self.fixtures;
        let first_width = owners.iter().map(String::len).fold(HEADING.len(), usize::max);
        let cell = |text: &str, solver: &Solver| {
            format!("  {text:>0$}", solver.name.len().max(NARROWEST_COLUMN))
        };

        let names: String = self.chosen.iter().map(|solver| cell(&solver.name, solver)).collect();
        writeln!(out, "{HEADING:first_width$}{names}")?;
        let failed_cases = self.failed_cases();
        for owner in owners {
            write!(out, "{:first_width$}", terminal::safe(owner))?;
            let total = cases.iter().filter(|case| case.owner == *owner).count();
            for solver in self.chosen {
                let failed =
                    failed_cases.iter().map(|failures| failures[0].trial).filter(|trial| {
                        trial.solver().name == solver.name && trial.fixture.owner == *owner
                    });
                out.write_str(&cell(&format!("{}/{total}", total - failed.count()), solver))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_table(out)?;

        let mut blocks = self.faults.clone();
        blocks.extend(self.failed_cases().into_iter().map(describe_case));
        for block in &blocks {
            writeln!(out, "\nFAIL {}", terminal::safe(block))?;
        }

        let cases = plural(self.fixtures.cases.len(), "case");
        let verdict = if blocks.is_empty() {
            "all passed".to_owned()
        } else {
            plural(blocks.len(), "failure")
        };
        writeln!(out, "\n{cases}, {}: {verdict}", plural(self.runs, "run"))
    }
}

/// Describes the failures of one solver on one fixture. Runs that failed alike are listed together.
fn describe_case(failures: &[Failure<'_>]) -> String {
    let case = failures[0].trial;
    let mut block = format!("{} on {}", case.fixture.path.display(), case.solver().name);

    let differences = failures.iter().map(Difference::of).collect_vec();
    for difference in differences.iter().unique() {
        let alike = failures.iter().zip(&differences).filter(|(_, other)| *other == difference);
        let trials = alike.map(|(failure, _)| failure.trial).collect_vec();
        let fields = [
            ("failed", &trials.iter().map(|trial| trial.label()).join(", ")),
            ("expected", &difference.expected),
            ("actual", &difference.actual),
            ("repeat", &trials[0].command_line()),
        ];
        for (name, value) in fields {
            block += &format!("\n  {name:10}{}", value.replace('\n', "\n            "));
        }
    }
    block
}

/// What a run should have done and what it did, each cut down to a few lines.
#[derive(PartialEq, Eq, Hash)]
struct Difference {
    expected: String,
    actual: String,
}

impl Difference {
    fn of(Failure { trial, run }: &Failure<'_>) -> Self {
        let expected = match (trial.expected(), trial.required_phrases()) {
            (Some(Expected::Output(output)), _) if run.succeeded() => {
                return Self::between_outputs(output, &run.stdout);
            }
            (Some(Expected::Output(output)), _) => terminal::excerpt(output),
            (Some(Expected::Refusal(_)), []) => CLEAN_REFUSAL.to_owned(),
            (Some(Expected::Refusal(_)), phrases) => {
                let mut quoted = phrases.iter().map(|phrase| format!("\"{phrase}\""));
                format!("a refusal that holds {}", quoted.join(" "))
            }
            (None, _) => format!("an answer, or {CLEAN_REFUSAL}"),
        };
        let printed = terminal::excerpt(format!("{}{}", run.stdout, run.stderr).trim_start());
        Self { expected, actual: format!("{}: {printed}", run.termination) }
    }

    /// Quotes both outputs from the first line on which they differ.
    fn between_outputs(expected: &str, actual: &str) -> Self {
        let pairs = expected.lines().zip(actual.lines());
        let equal_lines = pairs.take_while(|(a, b)| a.trim_end() == b.trim_end()).count();
        if expected.lines().count() == equal_lines
            && actual.trim_end().lines().count() == equal_lines
        {
            let actual = "the same, but for the blanks or newlines that end a line".to_owned();
            return Self { expected: terminal::excerpt(expected), actual };
        }

        let quote = |output: &str| {
            let rest = terminal::excerpt(&output.lines().skip(equal_lines).join("\n"));
            let rest = if rest.is_empty() { "(nothing)".to_owned() } else { rest };
            if equal_lines == 0 { rest } else { format!("from line {}: {rest}", equal_lines + 1) }
        };
        Self { expected: quote(expected), actual: quote(actual) }
    }
}
