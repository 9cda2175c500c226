//! Comparing outputs with their answers, where the problem has no checker.
//!
//! A tie is a value exactly halfway between two roundings, such as 0.125 printed with two decimal
//! places. It may be rounded up or down, depending on the language and on the order of the
//! arithmetic. To detect a tie, a program that gives the answer is run again, changed to print more
//! decimal places. If its output shows a tie, both roundings are accepted.

use itertools::Itertools;

use super::{Oracle, Reply, Solver, words};
use crate::Result;
use crate::problem::{Case, Origin, OtherRounding};

impl Oracle {
    pub(super) fn compare(&self, outputs: &[(&Case, &str)]) -> Result<Vec<Reply<()>>> {
        let mut replies = Vec::new();
        let mut possible_ties = Vec::new();
        for (place, &(case, output)) in outputs.iter().enumerate() {
            let comparison = self.comparison(case);
            if comparison.accepts(&case.expected, output) {
                replies.push(Reply::Yes(()));
                continue;
            }
            replies.push(Reply::No(words::DIFFERS));
            if let Some(rounding) = OtherRounding::between(&case.expected, output, comparison) {
                possible_ties.push((place, case, rounding));
            }
        }

        let references = self.sources.references.iter().map(|reference| (reference, true));
        let voters = self.sources.voters.iter().map(|voter| (&voter.solver, false));
        for (solver, is_a_reference) in references.chain(voters) {
            let Some(precise) = &solver.precise else { continue };
            // A solution can show a tie only in an answer that it printed itself.
            let vouches_for = |case: &Case| {
                is_a_reference || case.provenance.names().iter().any(|name| name == precise.name())
            };
            let mut asked = possible_ties.iter().collect_vec();
            asked.retain(|(place, case, _)| !replies[*place].is_yes() && vouches_for(case));
            let inputs = asked.iter().map(|(_, case, _)| &*case.input).collect_vec();
            let outcomes = Solver { program: precise.clone(), ..solver.clone() }
                .run(&inputs, Origin::Derived)?;
            for ((place, _, rounding), outcome) in asked.into_iter().zip(outcomes) {
                if outcome.is_ok_and(|printed| rounding.is_only_at_ties(&printed.stdout)) {
                    replies[*place] = Reply::Yes(());
                }
            }
        }
        Ok(replies)
    }
}
