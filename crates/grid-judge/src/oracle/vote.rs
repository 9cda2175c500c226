//! Several solutions of one problem, checking one another.

use std::sync::Arc;

use itertools::Itertools;

use super::{Input, Oracle, Printed, Reply, Solver, words};
use crate::Result;
use crate::parallel::{cores, in_parallel};
use crate::problem::{Case, Origin, Outvoted, Vote, Voucher};
use crate::terminal::in_one_line;
use crate::words::Text;

/// One against one is no verdict.
const LEAST_VOTERS: usize = 3;

pub struct Voter {
    pub solver: Solver,
    /// Copies and near copies share it, and have one vote between them.
    pub family: usize,
}

impl Oracle {
    /// Of each family, the first that is right on every stored case.
    pub(super) fn independent_voters(&self) -> Result<Vec<Solver>> {
        let by_family = self.sources.voters.iter().into_group_map_by(|voter| voter.family);
        let families =
            by_family.into_iter().sorted_by_cached_key(|(family, _)| *family).collect_vec();
        if families.len() < 2 {
            return Ok(Vec::new());
        }

        let chosen = in_parallel(cores(), families.len(), |index| {
            for voter in &families[index].1 {
                if self.fault_of(&voter.solver)?.is_none() {
                    return Ok(Some(voter.solver.clone()));
                }
            }
            Ok(None)
        });
        chosen.into_iter().flatten_ok().collect()
    }

    pub(super) fn can_vote(&self) -> Result<bool> {
        Ok(self.panel()?.voters.len() >= LEAST_VOTERS)
    }

    /// For each voter, its output on each input. One that fails or prints nothing has none.
    fn ballots(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Vec<Option<Printed>>>> {
        let mut ballots = Vec::new();
        for voter in &self.panel()?.voters {
            let outputs = voter.answer(inputs, origin)?.into_iter().map(|outcome| outcome.ok());
            ballots.push(
                outputs
                    .map(|output| output.filter(|printed| !printed.stdout.trim_ascii().is_empty()))
                    .collect(),
            );
        }
        Ok(ballots)
    }

    /// An answer stands if more than half of all the voters printed it.
    pub(super) fn vote(&self, inputs: &[Input], origin: Origin) -> Result<Vec<Reply<Case>>> {
        let voters = &self.panel()?.voters;
        let ballots =
            self.ballots(&inputs.iter().map(|input| &*input.text).collect_vec(), origin)?;
        let mut replies =
            inputs.iter().map(|_| Reply::No(words::no_majority(voters.len()))).collect_vec();

        // Any majority holds one of the first half.
        for (leader, proposals) in ballots.iter().enumerate().take(voters.len().div_ceil(2)) {
            let mut proposed = Vec::new();
            for (index, proposal) in proposals.iter().enumerate() {
                if let (Reply::No(_), Some(output)) = (&replies[index], proposal) {
                    let cost = ballots
                        .iter()
                        .filter_map(|ballot| ballot[index].as_ref())
                        .map(|printed| printed.cpu)
                        .min();
                    let case =
                        Case::new(&inputs[index].name, origin, &inputs[index].text, &output.stdout);
                    proposed.push((index, Case { cost: cost.unwrap_or_default(), ..case }));
                }
            }
            let outputs_on = |index: usize| {
                ballots.iter().enumerate().filter_map(move |(voter, it)| {
                    Some((voter, it[index].as_ref()?.stdout.as_str()))
                })
            };
            let pairs = proposed.iter().flat_map(|(index, case)| {
                outputs_on(*index).map(move |(_, output)| (case, output))
            });
            let mut checks = self.check(&pairs.collect_vec())?.into_iter();

            for (index, case) in proposed {
                let agrees = |_: &usize| matches!(checks.next(), Some(Reply::Yes(())));
                let agreeing =
                    outputs_on(index).map(|(voter, _)| voter).filter(agrees).collect_vec();
                if 2 * agreeing.len() > voters.len() && agreeing.contains(&leader) {
                    let files = agreeing
                        .iter()
                        .map(|&voter| voters[voter].program.name().to_owned())
                        .collect();
                    let vote = Vote { files, voters: voters.len(), outvoted: None };
                    replies[index] =
                        Reply::Yes(Case { voucher: Voucher::Majority(Arc::new(vote)), ..case });
                }
            }
        }
        Ok(replies)
    }

    /// A majority confirms a lone reference, or outvotes it.
    pub(super) fn reconcile(
        &self,
        reference: Reply<Case>,
        vote: Reply<Case>,
    ) -> Result<Reply<Case>> {
        let has_reference = !self.panel()?.references.is_empty();
        Ok(match (reference, vote) {
            (Reply::Yes(own), Reply::Yes(voted)) => {
                let Voucher::Majority(vote) = &voted.voucher else { return Ok(Reply::Yes(own)) };
                let voucher = if matches!(self.check_one(&voted, &own.expected)?, Reply::Yes(())) {
                    Voucher::Agreed([own.voucher.names(), vote.files.clone()].concat())
                } else {
                    let outvoted =
                        Outvoted { name: own.voucher.names().concat(), output: own.expected };
                    Voucher::Majority(Arc::new(Vote {
                        outvoted: Some(outvoted),
                        ..Vote::clone(vote)
                    }))
                };
                Reply::Yes(Case { voucher, ..voted })
            }
            // The reference may have failed because the statement rules out this input of ours.
            (reference, Reply::Yes(voted)) if has_reference && voted.origin.is_derived() => {
                reference
            }
            (reference, Reply::No(_)) if has_reference => reference,
            (_, vote) => vote,
        })
    }

    /// Whether there are just two independent programs, and nothing else to answer an input.
    pub fn is_one_against_one(&self) -> Result<bool> {
        Ok(self.panel()?.references.is_empty() && self.panel()?.voters.len() == 2)
    }

    /// For each of the `inputs`, how those two differ on it, if they do.
    pub fn differences(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Option<Text>>> {
        let ballots = self.ballots(inputs, origin)?;
        let ([one, other], [first, second]) = (&self.panel()?.voters[..], &ballots[..]) else {
            return Ok(Vec::new());
        };

        let mut differences = Vec::new();
        for (input, outputs) in inputs.iter().zip(first.iter().zip(second)) {
            let are_alike = match outputs {
                (Some(answer), Some(output)) => matches!(
                    self.check_one(&Case::new("", origin, input, &answer.stdout), &output.stdout)?,
                    Reply::Yes(())
                ),
                (answer, output) => answer.is_none() && output.is_none(),
            };
            let shown = |output: &Option<Printed>| {
                output
                    .as_ref()
                    .map_or(words::NO_ANSWER, |printed| Text::plain(in_one_line(&printed.stdout)))
            };
            differences.push((!are_alike).then(|| {
                Text::with(|locale| {
                    let [left, right] =
                        [outputs.0, outputs.1].map(|output| shown(output).get(locale).to_owned());
                    let sentence = words::they_differ(
                        one.program.name(),
                        other.program.name(),
                        in_one_line(input),
                        left,
                        right,
                    );
                    sentence.get(locale).to_owned()
                })
            }));
        }
        Ok(differences)
    }
}
