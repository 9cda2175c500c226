//! Running a checker, the program that decides whether an output is right. It is trusted only once
//! it has shown that it tells right from wrong.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::{Failure, FailureKind, Outcome, ProblemProgram, Reply, Terms, words};
use crate::Result;
use crate::language::Call;
use crate::problem::{Case, Origin, has_nan_for_a_number};
use crate::support::parallel::locked;
use crate::support::words::Text;

/// On how many inputs a checker is tested, before it is trusted.
pub(super) const PROBED_INPUTS: usize = 3;
/// Outputs that are used to test a checker. One of them may be right for a single input, but no
/// problem has it as the right output for several inputs. So a checker that accepts one of them on
/// every tested input is broken.
const NONSENSE: [&str; 2] = ["", "nonsense ?! -98765"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER RESULT`: 0 accepts, and 1 or 2 rejects.
    Testlib,
    /// `validator INPUT ANSWER FEEDBACK_DIR ARGUMENT... < OUTPUT`: 42 accepts, and 43 rejects.
    Kattis,
}

pub struct Checker {
    pub program: Arc<dyn ProblemProgram>,
    pub protocol: Protocol,
    /// The extra arguments of a Kattis checker, by the name of the case.
    arguments: HashMap<String, Vec<String>>,
    probed: Mutex<Option<Probed>>,
}

#[derive(Clone)]
enum Probed {
    /// The checker works, if an output and an answer are given with this `ending`.
    Sound {
        ending: &'static str,
    },
    Faulty(Text),
}

impl Checker {
    pub fn new(
        program: Arc<dyn ProblemProgram>,
        protocol: Protocol,
        arguments: HashMap<String, Vec<String>>,
    ) -> Self {
        Self { program, protocol, arguments, probed: Mutex::new(None) }
    }

    /// Why the checker cannot be relied on, if it cannot. It is tested once, on the first few
    /// inputs among the `examples`, and must accept at least one of the answers that they give for
    /// those.
    pub(super) fn probe<'a>(
        &self,
        examples: impl Iterator<Item = &'a Case>,
    ) -> Result<Option<Text>> {
        let mut probed = locked(&self.probed);
        if probed.is_none() {
            let mut cases = examples.filter(|case| !case.expected.is_empty()).collect_vec();
            let inputs =
                cases.iter().map(|case| &case.input).unique().take(PROBED_INPUTS).collect_vec();
            cases.retain(|case| inputs.contains(&&case.input));
            let cases =
                cases.into_iter().unique_by(|case| (&case.input, &case.expected)).collect_vec();
            *probed = (!cases.is_empty()).then(|| self.probe_on(&cases)).transpose()?;
        }
        Ok(match &*probed {
            Some(Probed::Faulty(reason)) => Some(reason.clone()),
            _ => None,
        })
    }

    fn probe_on(&self, cases: &[&Case]) -> Result<Probed> {
        if let Some(failure) = self.program.build()? {
            return Ok(Probed::Faulty(failure.unless_the_machine_lacks_a_tool()?.reason));
        }
        let answers = cases.iter().map(|case| (*case, &*case.expected)).collect_vec();

        // The checkers in the problem library expect no newline at the end of an output or an
        // answer, but other checkers may need one. So the answers are tried without a final newline
        // first, and with one only if the checker accepts none of them.
        let mut ending = "";
        if self.takes_an_answer_as_an_output() {
            let replies = self.run(&answers, ending)?;
            if !replies.iter().any(Reply::is_yes) {
                ending = "\n";
                if !self.run(&answers, ending)?.iter().any(Reply::is_yes)
                    && let Reply::No(said) | Reply::Failed(said) = &replies[0]
                {
                    return Ok(Probed::Faulty(words::rejects_the_answer(&cases[0].name, said)));
                }
            }
        }

        for nonsense in NONSENSE {
            let outputs = cases.iter().map(|case| (*case, nonsense)).collect_vec();
            let outcomes = self.outcomes(&outputs, ending)?;
            let said = match &outcomes[0] {
                Ok(printed) => printed.stdout.trim().to_owned(),
                Err(_) => String::new(),
            };
            if outcomes.into_iter().all(|outcome| self.reply(outcome).is_yes()) {
                let fault = words::checker_takes_nonsense(self.program.name(), nonsense, said);
                return Ok(Probed::Faulty(fault));
            }
        }
        Ok(Probed::Sound { ending })
    }

    pub(super) fn check(&self, outputs: &[(&Case, &str)]) -> Result<Vec<Reply<()>>> {
        // There are thousands of small inputs, so there an output that equals the answer passes
        // with no run of the checker.
        let needs_a_run = |&(case, output): &(&Case, &str)| {
            case.origin != Origin::Small || output.trim_ascii_end() != &*case.expected
        };
        let to_run = outputs.iter().copied().filter(needs_a_run).collect_vec();
        let mut replies = self.run(&to_run, self.ending())?.into_iter();
        let reply = |pair| if needs_a_run(pair) { replies.next() } else { Some(Reply::Yes(())) };
        Ok(outputs.iter().filter_map(reply).collect())
    }

    /// Whether the checker should accept an answer file as an output. A Kattis answer file need not
    /// be an output at all.
    pub(super) fn takes_an_answer_as_an_output(&self) -> bool {
        self.protocol == Protocol::Testlib
    }

    /// Whether the checker refuses an `output` even when that is also given as the answer.
    pub(super) fn refuses_as_its_own_answer(&self, case: &Case, output: &str) -> Result<bool> {
        if !self.takes_an_answer_as_an_output() {
            return Ok(false);
        }
        let own = Case { expected: output.trim_ascii_end().into(), ..case.clone() };
        let outcome = self.outcomes(&[(&own, output)], self.ending())?.swap_remove(0);
        // Statuses 1 and 2 reject the output. Status 3 also counts as a refusal here. The answer
        // file holds the same text as the output, so a checker that reads the answer first finds
        // the mistake in that file, and testlib then exits with status 3.
        Ok(matches!(outcome, Err(Failure { kind: FailureKind::Status(1..=3), .. })))
    }

    /// What the checker needs at the end of an output and of an answer: a newline, or nothing.
    fn ending(&self) -> &'static str {
        match &*locked(&self.probed) {
            Some(Probed::Sound { ending }) => ending,
            _ => "",
        }
    }

    fn run(&self, outputs: &[(&Case, &str)], ending: &str) -> Result<Vec<Reply<()>>> {
        let mut replies = Vec::new();
        for ((case, output), outcome) in outputs.iter().zip(self.outcomes(outputs, ending)?) {
            replies.push(match self.reply(outcome) {
                // The judge itself rejects NaN where the answer has a number. Every comparison with
                // NaN is false, so a checker that tests `error > tolerance` accepts NaN.
                Reply::Yes(()) if has_nan_for_a_number(&case.expected, output) => {
                    Reply::No(words::NOT_A_NUMBER)
                }
                reply => reply,
            });
        }
        Ok(replies)
    }

    fn outcomes(&self, outputs: &[(&Case, &str)], ending: &str) -> Result<Vec<Outcome>> {
        let trimmed =
            |text: &str| text.trim_ascii_end().lines().map(str::trim_ascii_end).join("\n") + ending;
        let texts = outputs.iter().map(|&(case, output)| match self.protocol {
            Protocol::Testlib => [trimmed(output), trimmed(&case.expected)],
            Protocol::Kattis => [output.to_owned(), case.answer_file()],
        });
        let texts = texts.collect_vec();

        let mut calls = Vec::new();
        for (number, ((case, _), [output, answer])) in outputs.iter().zip(&texts).enumerate() {
            let path = |name: &str| format!("{number}/{name}");
            let mut call = Call {
                files: vec![(path("input"), &*case.input), (path("answer"), answer)],
                ..Call::default()
            };
            if self.protocol == Protocol::Testlib {
                call.files.push((path("output"), output));
                call.arguments = ["input", "output", "answer", "result"].map(path).into();
                call.message_file = Some(path("result"));
            } else {
                call.input = output;
                call.arguments = ["input", "answer", ""].map(path).into();
                call.arguments
                    .extend(self.arguments.get(&case.name).into_iter().flatten().cloned());
                call.message_file = Some(path("judgemessage.txt"));
            }
            calls.push(call);
        }

        let longest =
            outputs.iter().map(|(case, output)| case.size() + output.len()).max().unwrap_or(0);
        self.program.run_all(&calls, Terms::for_reading(longest).uncached())
    }

    fn reply(&self, outcome: Outcome) -> Reply<()> {
        use FailureKind::Status;
        match (self.protocol, outcome) {
            (Protocol::Testlib, Ok(_))
            | (Protocol::Kattis, Err(Failure { kind: Status(42), .. })) => Reply::Yes(()),
            (Protocol::Testlib, Err(Failure { kind: Status(1 | 2), reason }))
            | (Protocol::Kattis, Err(Failure { kind: Status(43), reason })) => Reply::No(reason),
            (Protocol::Kattis, Ok(_)) => {
                Reply::Failed(words::neither_42_nor_43(self.program.name()))
            }
            (_, Err(failure)) => Reply::Failed(failure.reason),
        }
    }
}
