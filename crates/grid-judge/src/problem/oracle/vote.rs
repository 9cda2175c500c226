//! Several solutions of one problem, checking one another.
//!
//! A family is a solution with its copies and retries. Each member runs, and the family has one vote.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::checker::PROBED_INPUTS;
use super::{Input, Oracle, Printed, Reply, Solver, words};
use crate::Result;
use crate::problem::{Case, Origin, Provenance, Review, Vote};
use crate::support::parallel::{cores, in_parallel};
use crate::support::words::Text;

/// It takes this many families to give an answer, or to put a problem's only reference in doubt.
const LEAST_FAMILIES: usize = 3;
/// The families that give an answer must also be this many times as many as the rest.
const LEAST_LEAD: usize = 3;

/// A solution that takes part in votes. Voters with the same `family` share one vote.
#[derive(Clone)]
pub struct Voter {
    pub solver: Solver,
    pub family: usize,
}

/// What one voter printed on one input.
struct Ballot<'a> {
    voter: &'a Voter,
    printed: Printed,
}

/// The ballots on one input that agree: each is acceptable if the first is taken as the answer.
struct Camp<'a>(Vec<Ballot<'a>>);

impl Camp<'_> {
    fn output(&self) -> &str {
        self.0[0].printed.stdout.trim_ascii_end()
    }

    /// The name of one file from each family in this camp.
    fn files(&self) -> Vec<String> {
        let voters = self.0.iter().map(|ballot| ballot.voter).unique_by(|voter| voter.family);
        voters.map(|voter| voter.solver.program.name().to_owned()).collect()
    }

    fn is_a_majority_of(&self, families: usize) -> bool {
        let votes = self.files().len();
        votes >= LEAST_FAMILIES && votes >= LEAST_LEAD * (families - votes)
    }
}

fn count_families<'a>(voters: impl IntoIterator<Item = &'a Voter>) -> usize {
    voters.into_iter().map(|voter| voter.family).unique().count()
}

impl Oracle {
    /// The solutions that may vote: those that build, and are right on every stored case. If only
    /// one solution is being judged, the list is empty, because no other solution can check it.
    fn voters(&self) -> Result<&[Voter]> {
        let voters = self.voters.get_or_make(|| {
            let all = &self.sources.voters;
            let count = if all.len() > 1 { all.len() } else { 0 };
            let faults = in_parallel(cores(), count, |index| self.fault_of(&all[index].solver));
            let mut voters = Vec::new();
            for (voter, fault) in all.iter().zip(faults) {
                voters.extend(fault?.is_none().then(|| voter.clone()));
            }
            Ok(voters)
        })?;
        Ok(voters)
    }

    /// Whether at least `count` families can vote. Nothing is built if their sources show that they cannot.
    pub(super) fn has_families(&self, count: usize) -> Result<bool> {
        Ok(count_families(&self.sources.voters) >= count && count_families(self.voters()?) >= count)
    }

    /// Whether an input with no stored answer can get one that stands.
    pub fn can_settle_answers(&self) -> Result<bool> {
        Ok(!self.panel()?.references.is_empty() || self.has_families(LEAST_FAMILIES)?)
    }

    /// The answers of a problem that has no reference.
    pub(super) fn answers_of_solutions(
        &self,
        inputs: &[Input],
        origin: Origin,
    ) -> Result<Vec<Reply<Case>>> {
        if !self.can_answer()? {
            return Ok(inputs.iter().map(|_| Reply::Failed(words::NO_REFERENCE)).collect());
        }
        let mut replies = Vec::new();
        for (input, camps) in inputs.iter().zip(self.camps(inputs, origin)?) {
            replies.push(if is_feasible(&camps, origin) {
                Reply::Yes(self.count(input, origin, &camps, None)?)
            } else {
                Reply::Failed(words::NO_SOLUTION_ANSWERS)
            });
        }
        Ok(replies)
    }

    /// Holds a vote on each input on which the reference has failed. `failures` gives those inputs
    /// with the reasons. An entry is `None` where the solutions have nothing to add to that
    /// failure.
    pub(super) fn stand_in_for_the_reference(
        &self,
        failures: Vec<(Input, Text)>,
        origin: Origin,
    ) -> Result<Vec<Option<Case>>> {
        // The user's own input runs even with no answer, so that the report can show what was printed.
        let is_users = origin == Origin::User;
        if failures.is_empty() || !is_users && !self.has_families(LEAST_FAMILIES)? {
            return Ok(vec![None; failures.len()]);
        }

        let (inputs, reasons): (Vec<Input>, Vec<Text>) = failures.into_iter().unzip();
        let mut cases = Vec::new();
        for ((input, reason), camps) in inputs.iter().zip(reasons).zip(self.camps(&inputs, origin)?)
        {
            let case = self.count(input, origin, &camps, Some(reason))?;
            // The vote is discarded if the judge made the input, no answer won, and no two outputs
            // disagree. In that case too few solutions gave any output. An input on which both the
            // reference and many solutions fail is probably not allowed by the statement.
            let is_telling =
                !origin.is_derived() || camps.len() > 1 || !case.provenance.is_a_failed_vote();
            cases.push((is_telling && is_feasible(&camps, origin)).then_some(case));
        }
        Ok(cases)
    }

    /// Reviews a wrong-answer verdict where the expected output comes from a single reference, and
    /// no stored answer confirms that reference. The verdict is disputed if no voter agrees with
    /// the reference and at least `LEAST_FAMILIES` families differ from it.
    pub(super) fn ask_the_other_solutions(&self, case: &Case) -> Result<Review> {
        let mut differing = Vec::new();
        for Ballot { voter, printed } in self.ballots(&[&case.input], case.origin)?.swap_remove(0) {
            if self.check_one(case, &printed.stdout)?.is_yes() {
                let seconded = case.provenance.seconded_by(voter.solver.program.name());
                return Ok(Review::Upheld(seconded));
            }
            differing.push(voter);
        }

        let families = count_families(differing);
        if families < LEAST_FAMILIES {
            return Ok(Review::Upheld(case.provenance.clone()));
        }
        let reference = case.provenance.names().concat();
        Ok(Review::Disputed(words::all_differ_from_the_reference(families, reference)))
    }

    /// For each input, the ballots of the voters that ended well on it.
    fn ballots(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Vec<Ballot<'_>>>> {
        let mut by_input = inputs.iter().map(|_| Vec::new()).collect_vec();
        for voter in self.voters()? {
            for (ballots, outcome) in by_input.iter_mut().zip(voter.solver.run(inputs, origin)?) {
                ballots.extend(outcome.ok().map(|printed| Ballot { voter, printed }));
            }
        }
        Ok(by_input)
    }

    /// For each input, groups its ballots into camps of outputs that agree. The camp with the most
    /// families comes first.
    fn camps(&self, inputs: &[Input], origin: Origin) -> Result<Vec<Vec<Camp<'_>>>> {
        let mut unsorted =
            self.ballots(&inputs.iter().map(|input| &*input.text).collect_vec(), origin)?;
        let mut by_input = inputs.iter().map(|_| Vec::new()).collect_vec();

        // The checker is tested on every voter's output. If it saw only one voter's, and that voter
        // were wrong, the checker would seem to reject the right answer.
        let mut examples = Vec::new();
        for (input, ballots) in inputs.iter().zip(&unsorted).take(PROBED_INPUTS) {
            examples.extend(ballots.iter().map(|ballot| proposal(input, origin, ballot)));
        }
        self.probe_the_checker(examples.iter())?;

        // Each round takes the first unsorted ballot of every input as its answer, so that a checker
        // gets the calls for all the inputs in one batch.
        while unsorted.iter().any(|ballots| !ballots.is_empty()) {
            let open = unsorted.iter().positions(|ballots| !ballots.is_empty()).collect_vec();
            let first_ballot =
                |&place: &usize| proposal(&inputs[place], origin, &unsorted[place][0]);
            let proposals = open.iter().map(first_ballot).collect_vec();
            let mut pairs = Vec::new();
            for (&place, case) in open.iter().zip(&proposals) {
                pairs.extend(unsorted[place].iter().map(|ballot| (case, &*ballot.printed.stdout)));
            }

            let mut replies = self.check(&pairs)?.into_iter().map(|reply| reply.is_yes());
            for place in open {
                let ballots = &mut unsorted[place];
                let agreements = replies.by_ref().take(ballots.len()).collect_vec();
                if agreements[0] {
                    let mut agrees = agreements.into_iter();
                    let camp = ballots.extract_if(.., |_| agrees.next() == Some(true));
                    by_input[place].push(Camp(camp.collect()));
                } else {
                    // The checker refuses this output even as its own answer.
                    ballots.remove(0);
                }
            }
        }

        for camps in &mut by_input {
            camps.sort_by_cached_key(|camp: &Camp<'_>| Reverse(camp.files().len()));
        }
        Ok(by_input)
    }

    /// Counts a vote. The case expects the output of the first of the `camps`, and its provenance
    /// says whether that stands as the answer.
    fn count(
        &self,
        input: &Input,
        origin: Origin,
        camps: &[Camp<'_>],
        reference_failure: Option<Text>,
    ) -> Result<Case> {
        let voters = count_families(self.voters()?);
        let (first, second) = (camps.first(), camps.get(1));
        // The vote stands only if exactly one camp is a majority. Two camps can both be majorities,
        // because a family with a wrong attempt and a right attempt is counted in both.
        let majorities = camps.iter().filter(|camp| camp.is_a_majority_of(voters)).count();
        let vote = Vote {
            files: first.map_or(Vec::new(), Camp::files),
            voters,
            stands: majorities == 1,
            rival: second.map(|camp| camp.output().into()),
            reference_failure,
        };

        let cost = camps.iter().flat_map(|camp| &camp.0).map(|ballot| ballot.printed.cpu).min();
        Ok(Case {
            provenance: Provenance::Vote(Arc::new(vote)),
            cost: cost.unwrap_or_default(),
            ..Case::new(&input.name, origin, &input.text, first.map_or("", Camp::output))
        })
    }
}

/// The case whose answer is one `ballot`.
fn proposal(input: &Input, origin: Origin, ballot: &Ballot<'_>) -> Case {
    let name = ballot.voter.solver.program.name().into();
    Case {
        provenance: Provenance::Lone { name, is_confirmed: false },
        ..Case::new(&input.name, origin, &input.text, &ballot.printed.stdout)
    }
}

/// Whether an input can be solved within the limits. This is assumed for an input from the authors
/// or the user. For an input that the judge made, at least one voter must have answered it within
/// half of its time limit and within its memory limit.
fn is_feasible(camps: &[Camp<'_>], origin: Origin) -> bool {
    let mut ballots = camps.iter().flat_map(|camp| &camp.0);
    !origin.is_derived() || ballots.any(|ballot| ballot.voter.solver.was_quick(&ballot.printed))
}
