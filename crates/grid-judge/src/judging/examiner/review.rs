//! Whether an attempt counts toward the verdict, given where its case's answer came from.

use std::sync::Arc;

use super::{Attempt, Examiner, Scope, Verdict};
use crate::Result;
use crate::problem::{Case, Review};
use crate::support::words::{Text, evidence as words};

/// What a review makes of an attempt.
pub enum Standing {
    /// The attempt counts, in this form. The review may have changed its case's answer or
    /// provenance.
    Firm(Arc<Attempt>),
    /// The problem has only two independent solutions, and they agree. That is too few for a pass,
    /// but raises no doubt either.
    Unconfirmed,
    /// The attempt does not count, since the problem's own programs cannot be trusted on its input.
    /// The text says why.
    Void(Text),
    /// Programs differ on the input, and nothing shows which is right.
    Disputed(Dispute),
}

/// An input on which nothing shows whether the solution is right. It rules out an acceptance.
#[derive(Clone)]
pub struct Dispute {
    pub reason: Text,
    /// The solution's attempt. If other programs printed something else, its verdict is a wrong
    /// answer, and its case expects their output.
    pub attempt: Arc<Attempt>,
}

impl Examiner<'_> {
    /// Checks that the answer that an `attempt` was judged by can be trusted.
    pub fn review(&self, attempt: &Arc<Attempt>) -> Result<Standing> {
        if attempt.passed() {
            return Ok(review_a_pass(attempt));
        }
        let Attempt { case, verdict, run } = &**attempt;
        // The output limit is usually calculated from the length of the expected answer. If a vote
        // chose that answer, the limit may be wrong too, so exceeding it is reviewed like a wrong
        // answer.
        let is_about_the_output = *verdict == Verdict::WrongAnswer
            || *verdict == Verdict::OutputLimit && case.provenance.vote().is_some();

        let disputed = |reason| Standing::Disputed(Dispute { reason, attempt: attempt.clone() });
        Ok(match self.problem.review(case, is_about_the_output.then_some(&run.stdout))? {
            Review::Upheld(provenance) => {
                let case = Case { provenance, ..case.clone() };
                Standing::Firm(Arc::new(Attempt { case, verdict: *verdict, run: run.clone() }))
            }
            Review::Replaced(case) => self.review(&Arc::new(self.rate(*case, run.clone())?))?,
            Review::Void(reason) if self.settings.scope != Scope::EveryCase => {
                Standing::Void(reason)
            }
            // With `--input` the user has asked to see this very input run, so it is not dropped.
            Review::Void(fault) => disputed(words::answer_is_in_doubt(&fault)),
            Review::Disputed(reason) => disputed(reason),
        })
    }

    /// Whether a `failure` stands up to a review.
    pub fn is_firm(&self, failure: &Arc<Attempt>) -> Result<bool> {
        Ok(matches!(self.review(failure)?, Standing::Firm(reviewed) if !reviewed.passed()))
    }
}

/// Reviews an attempt that printed the expected output. The attempt does not count as a pass if
/// that output came from a vote in which too few programs agreed on it.
fn review_a_pass(attempt: &Arc<Attempt>) -> Standing {
    let Some(vote) = attempt.case.provenance.vote().filter(|vote| !vote.stands) else {
        return Standing::Firm(attempt.clone());
    };
    let attempt = match &vote.rival {
        Some(rival) => Arc::new(Attempt {
            case: Case { expected: rival.clone(), ..attempt.case.clone() },
            verdict: Verdict::WrongAnswer,
            run: attempt.run.clone(),
        }),
        None if vote.files.len() == vote.voters && vote.reference_failure.is_none() => {
            return Standing::Unconfirmed;
        }
        None => attempt.clone(),
    };
    Standing::Disputed(Dispute { reason: vote.why_no_verdict(), attempt })
}
