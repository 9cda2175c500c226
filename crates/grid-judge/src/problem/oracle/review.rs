//! Checking the problem's own answer to an input, before a solution is rejected on it.

use std::time::Duration;

use itertools::Itertools;

use super::{Failure, FailureKind, Input, Oracle, Reply, Terms, words};
use crate::Result;
use crate::language::Call;
use crate::problem::{Case, Origin, Provenance, Review, Vote, differs_only_past_a_double};
use crate::support::cache::Key;
use crate::support::parallel::locked;
use crate::support::words::Text;

const SANITIZED_TIME: Duration = Duration::from_secs(15);

impl Oracle {
    /// See [`Problem::review`](crate::problem::Problem::review).
    pub fn review(&self, case: &Case, output: Option<&str>) -> Result<Review> {
        // A statement that asks for decimals assumes that the answer fits in a double. A validator
        // seldom checks that, so an input that the judge made may have an answer with more digits.
        // A difference only in those extra digits is not counted against the solution.
        if case.origin.is_derived()
            && output.is_some_and(|output| differs_only_past_a_double(&case.expected, output))
        {
            return Ok(Review::Void(words::PAST_A_DOUBLE));
        }
        if let Some(vote) = case.provenance.vote() {
            return self.review_against_a_vote(case, vote, output);
        }
        if let Some(output) = output {
            if let Some(fault) = self.checkers_fault(case, output)? {
                return Ok(Review::Void(fault));
            }
            if let Provenance::Lone { name, .. } = &case.provenance
                && self.is_wrong_whatever_the_answer(case, output)?
            {
                let confirmed = Provenance::Lone { name: name.clone(), is_confirmed: true };
                return Ok(Review::Upheld(confirmed));
            }
        }

        // With no `output`, the solution crashed or ran out of time. On one of the authors' inputs,
        // that is a failure whatever the answer is, so the reference need not be checked.
        let needs_the_answer = output.is_some() || case.origin.is_derived();
        if needs_the_answer && let Some(fault) = self.remembered_unclean_reference(case)? {
            return self.replace_the_answer(case, fault);
        }
        match &case.provenance {
            Provenance::Lone { is_confirmed: false, .. } if output.is_some() => {
                self.ask_the_other_solutions(case)
            }
            provenance => Ok(Review::Upheld(provenance.clone())),
        }
    }

    /// Reviews a failure on a case whose answer is a `vote`. To differ from the other solutions is
    /// not enough: the failure stands only if there is evidence that does not depend on the vote.
    fn review_against_a_vote(
        &self,
        case: &Case,
        vote: &Vote,
        output: Option<&str>,
    ) -> Result<Review> {
        let has_own_evidence = match output {
            Some(output) => {
                !vote.files.is_empty()
                    && self.checkers_fault(case, output)?.is_none()
                    && self.is_wrong_whatever_the_answer(case, output)?
            }
            // The solution crashed or ran out of time. That failure stands, unless the reference
            // also failed and the input came from the judge or the user. The statement may not
            // allow such an input.
            None => {
                vote.reference_failure.is_none()
                    || !(case.origin.is_derived() || case.origin == Origin::User)
            }
        };
        Ok(if has_own_evidence {
            Review::Upheld(case.provenance.clone())
        } else {
            Review::Disputed(vote.why_no_verdict())
        })
    }

    /// Lets the solutions answer an input on which the reference has shown this `fault`.
    fn replace_the_answer(&self, case: &Case, fault: Text) -> Result<Review> {
        let input = Input { name: case.name.clone(), text: case.input.to_string() };
        let failures = vec![(input, fault.clone())];
        Ok(match self.stand_in_for_the_reference(failures, case.origin)?.swap_remove(0) {
            Some(Case { expected, provenance, .. }) => {
                Review::Replaced(Box::new(Case { expected, provenance, ..case.clone() }))
            }
            None => Review::Void(fault),
        })
    }

    /// Why the checker's rejection of an `output` proves nothing: it crashed, or it rejects the answer too.
    fn checkers_fault(&self, case: &Case, output: &str) -> Result<Option<Text>> {
        let Some(checker) = &self.sources.checker else { return Ok(None) };
        if let Reply::Failed(reason) = self.check_one(case, output)? {
            return Ok(Some(reason));
        }
        if !checker.takes_an_answer_as_an_output() {
            return Ok(None);
        }

        let (Reply::No(reason) | Reply::Failed(reason)) = self.check_one(case, &case.expected)?
        else {
            return Ok(None);
        };
        let fault = words::rejects_the_answer(&case.name, &reason);
        match case.provenance {
            Provenance::Stored => Err(self.at_fault(&fault)),
            _ => Ok(Some(fault)),
        }
    }

    /// Whether the checker refuses an `output` even when that output is the answer file too. Then no
    /// doubt about the answer can excuse it.
    fn is_wrong_whatever_the_answer(&self, case: &Case, output: &str) -> Result<bool> {
        match &self.sources.checker {
            Some(checker) => checker.refuses_as_its_own_answer(case, output),
            None => Ok(false),
        }
    }

    /// The result of [`Self::unclean_reference`], with a fault kept for later. Many solutions fail
    /// on the same inputs of a faulty reference, and a sanitized run is slow.
    fn remembered_unclean_reference(&self, case: &Case) -> Result<Option<Text>> {
        let key = Key::of(&[case.input.as_bytes(), &[case.origin.is_derived().into()]]);
        if let Some(fault) = locked(&self.unclean_inputs).get(&key) {
            return Ok(Some(fault.clone()));
        }
        let fault = self.unclean_reference(case)?;
        locked(&self.unclean_inputs).extend(fault.clone().map(|fault| (key, fault)));
        Ok(fault)
    }

    /// Runs a reference under the sanitizers, and returns the reason if its answer to the `case`
    /// cannot be trusted. A reference may itself have an overflow, or an array that is too short.
    /// An answer from a single reference is checked on any input. An answer on which several
    /// references agree is checked only on a large input that the judge made. None of them was
    /// written for such an input, so they may all have the same bug.
    fn unclean_reference(&self, case: &Case) -> Result<Option<Text>> {
        let is_large_and_ours = case.origin.is_derived() && !case.is_quick();
        let names = match &case.provenance {
            Provenance::Lone { .. } => case.provenance.names(),
            Provenance::Agreed(names) if is_large_and_ours => names.clone(),
            _ => return Ok(None),
        };
        let references = self.panel()?.references.iter();
        let mut programs = references.map(|reference| &reference.program).collect_vec();
        programs.retain(|program| names.iter().any(|name| name == program.name()));
        let Some(program) =
            programs.first().filter(|_| programs.iter().all(|it| it.may_be_undefined()))
        else {
            return Ok(None);
        };

        let Some(sanitized) = program.sanitized()? else {
            return Ok(is_large_and_ours.then(|| words::cannot_be_sanitized(program.name())));
        };
        let terms = Terms { time: SANITIZED_TIME, ..Terms::for_reading(0).uncached() };
        Ok(match sanitized.run_all(&[Call::on(&case.input)], terms)?.swap_remove(0) {
            Ok(printed) if self.check_one(case, &printed.stdout)?.is_yes() => None,
            Ok(_) => Some(words::changes_under_the_sanitizers(program.name())),
            Err(Failure { kind: FailureKind::RanOut | FailureKind::DoesNotBuild, .. })
                if !is_large_and_ours =>
            {
                None
            }
            Err(failure) => Some(words::not_clean(&failure.reason)),
        })
    }
}
