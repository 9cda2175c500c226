//! The experiments that need a problem's [`Insight`](crate::problem::Insight).

mod equivalent;
mod features;
mod known_mistake;
mod lone_route;
mod nearby;
mod split;

use std::ops::Deref;
use std::sync::Arc;

use super::{Experiment, Finding};
use crate::Result;
use crate::judging::examiner::{Attempt, ProbeBudget};
use crate::problem::{Answer, AnyInstance, Case, Instance, Typed};

/// An attempt, with its case as values.
#[derive(Clone)]
struct TypedAttempt {
    attempt: Arc<Attempt>,
    instance: AnyInstance,
    expected: Answer,
}

impl TypedAttempt {
    fn of(attempt: &Arc<Attempt>) -> Option<Self> {
        let Typed { instance, answer } = attempt.case.typed.clone()?;
        Some(Self { attempt: attempt.clone(), instance, expected: answer })
    }

    /// The number that the solution printed, if that could be the answer to some input.
    fn answer(&self) -> Option<Answer> {
        self.expected.reading(self.number()?)
    }
}

impl Deref for TypedAttempt {
    type Target = Arc<Attempt>;

    fn deref(&self) -> &Arc<Attempt> {
        &self.attempt
    }
}

type TypedExperiment<'a> = Experiment<'a, TypedAttempt>;

impl TypedExperiment<'_> {
    fn evidence(&self) -> Vec<TypedAttempt> {
        self.examiner.evidence().iter().filter_map(TypedAttempt::of).collect()
    }

    fn probe(&self, cases: &[&Case], budget: &ProbeBudget) -> Result<Vec<TypedAttempt>> {
        Ok(self.examiner.probe(cases, budget)?.iter().filter_map(TypedAttempt::of).collect())
    }

    /// The cases to choose from, each with its values.
    fn pool(&self) -> Result<impl Iterator<Item = (&Case, &Typed)>> {
        Ok(self.tests.pool()?.iter().filter_map(|case| Some((case, case.typed.as_ref()?))))
    }

    fn derive(&self, from: &Case, instance: &dyn Instance) -> Result<Option<Case>> {
        from.derive(self.examiner.problem, &instance.to_string())
    }
}

pub(super) fn experiments(
    &Experiment { examiner, tests, failure, findings }: &Experiment<'_>,
) -> Result<Vec<Finding>> {
    let (Some(insight), Some(failure)) = (tests.problem.insight(), TypedAttempt::of(failure))
    else {
        return Ok(Vec::new());
    };
    let experiment = TypedExperiment { examiner, tests, failure, findings };

    let mut findings = Vec::new();
    split::probe_like_answers(&experiment)?;
    let mistake = known_mistake::find(&experiment, &insight.mistakes)?;
    let is_named = mistake.is_some();
    findings.extend(mistake);
    findings.extend(lone_route::find(&experiment)?);
    // Most mistakes also make the output depend on how the input is ordered. If a known mistake has
    // been found, reporting that effect would suggest a second fault, so this experiment is
    // skipped.
    if !is_named {
        findings.extend(equivalent::find(&experiment)?);
    }

    // These two experiments come last, so that their counts cover every run.
    findings.extend(split::find(&experiment, insight.statement.header)?);
    findings.extend(nearby::find(&experiment.failure, &experiment.evidence()));

    Ok(findings)
}

/// Whether the solution missed the shortest route, so that a picture of that route shows what went
/// wrong. A problem that counts routes has no one route to draw.
pub fn has_missed_the_shortest_route(attempt: &Arc<Attempt>) -> bool {
    TypedAttempt::of(attempt).is_some_and(|typed| {
        matches!(typed.expected, Answer::Moves(_))
            && typed.answer().is_some_and(|answer| answer.misses_routes_of(typed.expected))
    })
}
