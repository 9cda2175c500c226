//! A problem's reference solutions: which one answers, and whether another agrees.

use std::sync::OnceLock;
use std::time::Duration;

use super::helper::{Fault, Helper, Reply};
use super::{Package, words};
use crate::Result;
use crate::examiner::is_acceptable;
use crate::problem::{Case, Origin};
use crate::words::Text;

/// A reference gets as much over its limit as a solution does.
const MARGIN: u32 = 2;
const OVERRUN: Duration = Duration::from_secs(2);

pub struct Reference {
    pub helper: Helper,
    /// What a solution in its language is allowed.
    pub time: Duration,
    pub sanitized: OnceLock<Helper>,
    /// Whether it builds, and is accepted on the samples.
    check: OnceLock<Result<Option<Fault>>>,
    /// How it failed on one of the authors' inputs. After that it is not asked again.
    failure: OnceLock<Fault>,
}

impl Reference {
    pub fn new(helper: Helper, time: Duration) -> Self {
        Self {
            helper,
            time,
            sanitized: OnceLock::new(),
            check: OnceLock::new(),
            failure: OnceLock::new(),
        }
    }

    pub fn answer(&self, input: &str) -> Result<std::result::Result<Reply, Fault>> {
        self.helper.output(&[], input, Helper::limits_with(MARGIN * self.time + OVERRUN))
    }
}

impl Package {
    /// Why this reference is not to be used.
    pub(super) fn fault_of(&self, reference: &Reference) -> Result<Option<Fault>> {
        let check = || {
            if reference.helper.language.is_native
                && let Err(fault) = reference.helper.program()
            {
                return Ok(Some(fault));
            }
            for sample in self.stored_samples()? {
                if let Some(fault) = self.objection(reference, &sample)? {
                    return Ok(Some(fault));
                }
            }
            Ok(None)
        };
        let fault = reference.check.get_or_init(check).clone()?;
        Ok(fault.or_else(|| reference.failure.get().cloned()))
    }

    /// Why the reference is not accepted on `case`.
    pub(super) fn objection(&self, reference: &Reference, case: &Case) -> Result<Option<Fault>> {
        Ok(match reference.answer(&case.input)? {
            Ok(reply) if is_acceptable(self, case, &reply.text)? => None,
            Ok(_) => Some(words::gives_another_answer(reference.helper.path.display(), &case.name)),
            Err(fault) => Some(fault.within(|fault| words::on_input(fault, &case.name))),
        })
    }

    /// The first `count` references that are to be used.
    pub(super) fn sound_references(&self, count: usize) -> Result<Vec<&Reference>> {
        let mut sound = Vec::new();
        for reference in &self.references {
            if sound.len() < count && self.fault_of(reference)?.is_none() {
                sound.push(reference);
            }
        }
        Ok(sound)
    }

    /// The right output. A failure on an input that we made only rules that input out.
    pub(super) fn answer(
        &self,
        name: &str,
        origin: Origin,
        input: &str,
    ) -> Result<std::result::Result<String, Fault>> {
        let mut faults: Vec<Fault> = Vec::new();
        for reference in &self.references {
            if let Some(fault) = self.fault_of(reference)? {
                faults.push(fault);
                continue;
            }
            match reference.answer(input)? {
                Ok(reply) => {
                    faults
                        .iter()
                        .for_each(|fault| self.note(fault.within(|it| words::passed_over(it))));
                    return Ok(Ok(reply.text));
                }
                Err(fault) if origin.is_made() => return Ok(Err(fault)),
                Err(fault) => {
                    let fault = fault.within(|fault| words::on_input(fault, name));
                    faults.push(reference.failure.get_or_init(|| fault).clone());
                }
            }
        }

        let all = Text::joined(&faults, "\n");
        Err(if faults.is_empty() { words::no_reference(&self.info.id) } else { self.broken(&all) })
    }

    /// What speaks against the right output of `case`: one of the first two sound references
    /// that is not accepted on it.
    pub(super) fn second_opinion(&self, case: &Case) -> Result<Option<Fault>> {
        let is_stored = case.origin == Origin::Sample
            && self.stored_samples()?.iter().any(|it| it.input == case.input);
        if is_stored {
            return Ok(None);
        }
        for reference in self.sound_references(2)? {
            if let Some(objection) = self.objection(reference, case)? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }
}
