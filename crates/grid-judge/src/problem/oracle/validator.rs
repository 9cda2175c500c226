//! Running a validator, the program that decides whether an input is valid. It is trusted only once
//! it has refused some nonsense.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::{Failure, FailureKind, ProblemProgram, Reply, Terms, words};
use crate::Result;
use crate::language::Call;
use crate::problem::Origin;
use crate::support::words::Text;

/// Inputs of which a sound validator refuses at least one. A problem may allow one of them, but
/// none allows all.
const NONSENSE: [&str; 5] =
    ["", "nonsense ?! \u{7f}\u{1}\n\n\n~\n", "2000000000\n", "-2000000000\n", "1 1 1 1 1 1 1\n0\n"];

pub struct Validator {
    pub program: Arc<dyn ProblemProgram>,
    fault: OnceLock<Result<Option<Text>>>,
}

impl Validator {
    pub fn new(program: Arc<dyn ProblemProgram>) -> Self {
        Self { program, fault: OnceLock::new() }
    }

    /// Why the validator cannot be relied on: it does not build, or accepts nonsense. One that
    /// refuses everything is caught later, on the authors' inputs.
    pub(super) fn fault(&self) -> Result<Option<Text>> {
        let probe = || {
            if let Some(failure) = self.program.build()? {
                return Ok(Some(failure.unless_the_machine_lacks_a_tool()?.reason));
            }
            for nonsense in NONSENSE {
                let terms = Terms::for_reading(0).uncached();
                if self.program.run_all(&[Call::on(nonsense)], terms)?[0].is_err() {
                    return Ok(None);
                }
            }
            Ok(Some(words::validator_takes_nonsense(self.program.name())))
        };
        self.fault.get_or_init(probe).clone()
    }

    /// Validates each input. What a person wrote may have stray spaces, so if it is refused, it is
    /// tried again without them.
    pub(super) fn valid_forms(
        &self,
        inputs: &[&str],
        origin: Origin,
    ) -> Result<Vec<Reply<String>>> {
        let mut replies = self.replies(inputs, origin)?;
        if origin.is_derived() {
            return Ok(replies);
        }

        let refused = replies.iter().positions(|reply| matches!(reply, Reply::No(_)));
        let (places, tidy): (Vec<usize>, Vec<String>) = refused
            .map(|place| (place, tidied(inputs[place])))
            .filter(|(place, tidy)| tidy != inputs[*place])
            .unzip();
        let again = self.replies(&tidy.iter().map(String::as_str).collect_vec(), origin)?;
        for (place, reply) in places.into_iter().zip(again) {
            replies[place] = reply;
        }
        Ok(replies)
    }

    fn replies(&self, inputs: &[&str], origin: Origin) -> Result<Vec<Reply<String>>> {
        let longest = inputs.iter().map(|input| input.len()).max().unwrap_or(0);
        let terms = Terms { is_cached: origin.is_worth_caching(), ..Terms::for_reading(longest) };
        let calls = inputs.iter().map(|input| Call::on(input)).collect_vec();
        let outcomes = self.program.run_all(&calls, terms)?;

        let replies = inputs.iter().zip(outcomes).map(|(input, outcome)| match outcome {
            Ok(_) => Reply::Yes((*input).to_owned()),
            Err(Failure { kind: FailureKind::Status(_) | FailureKind::Threw, reason }) => {
                Reply::No(reason)
            }
            Err(failure) => Reply::Failed(failure.reason),
        });
        Ok(replies.collect())
    }
}

/// The `text` with no space at the end of a line, and no empty line at either end.
fn tidied(text: &str) -> String {
    text.lines().map(str::trim_end).join("\n").trim_matches('\n').to_owned() + "\n"
}
