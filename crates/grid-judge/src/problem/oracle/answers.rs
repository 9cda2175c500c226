//! Finding an input's answer. A stored answer comes first. Otherwise the reference solutions must
//! agree, and a [vote](super::vote) is held only where no reference answers.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{
    Failure, FailureKind, Input, Oracle, Outcome, Printed, ProblemProgram, Reply, Terms, words,
};
use crate::Result;
use crate::language::Call;
use crate::problem::{Case, Origin, Provenance, QUICK_INPUT};
use crate::support::parallel::{cores, in_parallel};
use crate::support::words::Text;

/// On the authors' inputs, a reference may run for `MARGIN` times its time limit, plus `OVERRUN`. A
/// solution gets the same amount of time.
const MARGIN: u32 = 2;
const OVERRUN: Duration = Duration::from_secs(2);
/// On a small input that the judge made, a reference gets its time limit divided by this number.
/// The time is short because the reference may loop for ever on an input that the validator allows
/// but the statement does not.
const SHARE_FOR_A_SMALL_INPUT: u32 = 5;
const MOST_SMALL_OUTPUT: u64 = 1 << 16;

/// A program that answers inputs, with the time and memory that a solution in its language gets.
#[derive(Clone)]
pub struct Solver {
    pub program: Arc<dyn ProblemProgram>,
    /// A copy of the program that prints more decimal places, if its source states a number of
    /// them.
    pub precise: Option<Arc<dyn ProblemProgram>>,
    pub time: Duration,
    pub memory: u64,
}

/// The references, sorted by whether their answers count.
pub(super) struct Panel {
    /// The references that build, and are right on every stored case.
    pub references: Vec<Solver>,
    /// Why each of the other references is not used.
    pub faults: Vec<Failure>,
}

/// What the references made of one input.
struct ReferencesAnswer {
    reply: Reply<Case>,
    /// Whether any reference crashed on the input.
    has_crashed: bool,
}

impl Solver {
    /// Runs the program on the `inputs`, with as much time as a solution would get.
    pub(super) fn run(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Outcome>> {
        self.run_within(MARGIN * self.time + OVERRUN, inputs, origin)
    }

    fn run_within(&self, time: Duration, inputs: &[&str], origin: Origin) -> Result<Vec<Outcome>> {
        let most_output =
            if origin == Origin::Small { MOST_SMALL_OUTPUT } else { Terms::MOST_OUTPUT };
        let calls = inputs.iter().map(|input| Call::on(input)).collect_vec();
        self.program
            .run_all(&calls, Terms { time, most_output, is_cached: origin.is_worth_caching() })
    }

    /// Whether a run kept within half of the time and all of the memory.
    pub(super) fn was_quick(&self, printed: &Printed) -> bool {
        printed.cpu <= self.time / 2 && printed.memory <= self.memory
    }

    /// Runs the program as a reference. On an input that the judge made, it must keep well within
    /// its limits.
    fn answer(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Outcome>> {
        if !origin.is_derived() {
            return self.run(inputs, origin);
        }
        let is_small =
            origin != Origin::Grown && inputs.iter().all(|input| input.len() <= 10 * QUICK_INPUT);
        let time = if is_small { self.time / SHARE_FOR_A_SMALL_INPUT } else { self.time / 2 };
        let outcomes = self.run_within(time, inputs, origin)?;

        let within_limits = |outcome: Outcome| match outcome {
            Ok(printed) if origin == Origin::Grown && !self.was_quick(&printed) => Err(Failure {
                kind: FailureKind::RanOut,
                reason: words::not_quick(self.program.name()),
            }),
            outcome => outcome,
        };
        Ok(outcomes.into_iter().map(within_limits).collect())
    }
}

impl Oracle {
    pub(super) fn panel(&self) -> Result<&Panel> {
        self.panel.get_or_make(|| {
            let references = &self.sources.references;
            let faults =
                in_parallel(cores(), references.len(), |index| self.fault_of(&references[index]));
            let mut panel = Panel { references: Vec::new(), faults: Vec::new() };
            for (reference, fault) in references.iter().zip(faults) {
                match fault? {
                    Some(fault) => panel.faults.push(fault),
                    None => panel.references.push(reference.clone()),
                }
            }
            Ok(panel)
        })
    }

    /// Why the `solver` is not to be used: it does not build, or fails a stored case.
    pub(super) fn fault_of(&self, solver: &Solver) -> Result<Option<Failure>> {
        if let Some(failure) = solver.program.build()? {
            return Ok(Some(failure));
        }
        let stored = &self.stored_cases()?.cases;
        let outcomes =
            solver.answer(&stored.iter().map(|case| &*case.input).collect_vec(), Origin::Fixed)?;

        for (case, outcome) in stored.iter().zip(outcomes) {
            let failure = match outcome {
                Ok(printed) if self.check_one(case, &printed.stdout)?.is_yes() => continue,
                // The solver may be a brute force, which is still useful on small inputs. So
                // running out of time or memory on a large input is not counted as a fault.
                Err(Failure { kind: FailureKind::RanOut, .. }) if !case.is_quick() => continue,
                Ok(_) => Failure {
                    kind: FailureKind::Status(0),
                    reason: words::disagrees(solver.program.name(), &case.name),
                },
                Err(Failure { kind, reason }) => {
                    Failure { kind, reason: words::on_input(&reason, &case.name) }
                }
            };
            return Ok(Some(failure));
        }
        Ok(None)
    }

    /// The reason for each reference that is not used.
    pub fn faults_of_references(&self) -> Result<&[Failure]> {
        Ok(&self.panel()?.faults)
    }

    /// Whether an input with no stored answer can get one.
    pub fn can_answer(&self) -> Result<bool> {
        Ok(!self.panel()?.references.is_empty() || self.has_families(2)?)
    }

    /// The case for each of the `inputs`, or `No` if the references disagree on it. If one
    /// reference fails where another answers, that is added to the `remarks`.
    pub(super) fn answers(
        &self,
        inputs: &[Input],
        origin: Origin,
        remarks: &mut Vec<Text>,
    ) -> Result<Vec<Reply<Case>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        if self.panel()?.references.is_empty() {
            return self.answers_of_solutions(inputs, origin);
        }

        let mut replies = Vec::new();
        let mut unanswered = Vec::new();
        for (place, answer) in
            self.answers_of_references(inputs, origin, remarks)?.into_iter().enumerate()
        {
            replies.push(match answer.reply {
                // If a reference crashes on an input that the judge made, the statement probably
                // does not allow that input. So another reference's answer is not used.
                Reply::Yes(_) if answer.has_crashed && origin.is_derived() => {
                    Reply::Failed(words::A_REFERENCE_CRASHED)
                }
                Reply::Failed(reason) if answer.has_crashed || !origin.is_derived() => {
                    unanswered.push((place, (inputs[place].clone(), reason.clone())));
                    Reply::Failed(reason)
                }
                reply => reply,
            });
        }

        let (places, failures): (Vec<usize>, Vec<_>) = unanswered.into_iter().unzip();
        for (place, case) in
            places.into_iter().zip(self.stand_in_for_the_reference(failures, origin)?)
        {
            if let Some(case) = case {
                replies[place] = Reply::Yes(case);
            }
        }
        Ok(replies)
    }

    fn answers_of_references(
        &self,
        inputs: &[Input],
        origin: Origin,
        remarks: &mut Vec<Text>,
    ) -> Result<Vec<ReferencesAnswer>> {
        let texts = inputs.iter().map(|input| &*input.text).collect_vec();
        let is_confirmed = !self.stored_cases()?.cases.is_empty();
        let mut replies = inputs.iter().map(|_| Reply::Failed(words::NO_REFERENCE)).collect_vec();
        let mut has_crashed = vec![false; inputs.len()];

        let references = &self.panel()?.references;
        for reference in references {
            let name = reference.program.name();
            let outcomes = reference.answer(&texts, origin)?;
            if !origin.is_derived() && references.len() > 1 {
                let failure = outcomes.iter().find_map(|outcome| outcome.as_ref().err());
                remarks.extend(failure.map(|failure| words::another_was_used(&failure.reason)));
            }

            let second_opinions = replies.iter().zip(&outcomes).filter_map(|pair| match pair {
                (Reply::Yes(case), Ok(printed)) => Some((case, &*printed.stdout)),
                _ => None,
            });
            let mut checks = self.check(&second_opinions.collect_vec())?.into_iter();

            for (index, outcome) in outcomes.into_iter().enumerate() {
                let (input, reply) = (&inputs[index], &mut replies[index]);
                match (&mut *reply, outcome) {
                    (Reply::No(_), _) => {}
                    (Reply::Failed(_), Ok(printed)) => {
                        let provenance = Provenance::Lone { name: name.into(), is_confirmed };
                        *reply = Reply::Yes(Case {
                            provenance,
                            cost: printed.cpu,
                            ..Case::new(&input.name, origin, &input.text, &printed.stdout)
                        });
                    }
                    (Reply::Yes(case), Ok(printed)) => {
                        if checks.next().is_some_and(|check| check.is_yes()) {
                            case.provenance = case.provenance.seconded_by(name);
                            case.cost += printed.cpu;
                        } else {
                            let others = case.provenance.names().join(", ");
                            *reply = Reply::No(words::references_disagree(others, name));
                        }
                    }
                    (_, Err(failure)) => {
                        has_crashed[index] |= failure.kind != FailureKind::RanOut;
                        if matches!(reply, Reply::Failed(_)) {
                            *reply = Reply::Failed(failure.reason);
                        }
                    }
                }
            }
        }

        let answers = replies.into_iter().zip(has_crashed);
        Ok(answers.map(|(reply, has_crashed)| ReferencesAnswer { reply, has_crashed }).collect())
    }
}
