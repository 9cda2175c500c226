//! `compiler-warning`, and the `crash` of a program whose array is too large to start with.

use super::{Experiment, Finding};
use crate::Result;
use crate::judging::examiner::Verdict;
use crate::language::solution::Warning;

/// More would crowd out the findings that runs have shown.
const MOST_WARNINGS: usize = 2;

pub fn compiler_warnings(experiment: &Experiment<'_>) -> Result<Vec<Finding>> {
    let Experiment { examiner, failure, findings, .. } = *experiment;
    let warnings = examiner.share(|solution| solution.warnings(examiner.allowance().memory))?;

    // A huge array does no harm until it is used, or unless the system refuses to start the program.
    let has_a_line =
        |finding: &Finding| matches!(finding, Finding::Crash { .. }) && finding.line().is_some();
    let has_crashed = failure.verdict == Verdict::RuntimeError && !findings.iter().any(has_a_line);
    let may_lack_memory = has_crashed || failure.verdict == Verdict::MemoryLimit;
    let finding = |Warning { line, message, huge_variable }| {
        let line = experiment.line(line);
        let Some((name, bytes)) = huge_variable else {
            return Some(Finding::CompilerWarning { line, message });
        };
        let crash = has_crashed.then_some(failure.run.termination);
        may_lack_memory.then_some(Finding::HugeArray { line, name, bytes, crash })
    };
    Ok(warnings.into_iter().filter_map(finding).take(MOST_WARNINGS).collect())
}
