//! A problem's limits, for one language.

use crate::judging::examiner::Allowance;
use crate::language::Language;
use crate::problem::Resources;
use crate::support::MEGABYTE;

/// The least memory that a language with a runtime, such as Java, gets when the memory limit is in
/// doubt. A problem in a library may state a limit so low that it was probably meant only for C and
/// C++.
const LIFTED_MEMORY: u64 = 512 * MEGABYTE;

/// The time and memory that a solution in this `language` gets, if no flag overrides them.
pub fn usual_allowance(resources: Resources, language: &Language) -> Allowance {
    let Resources { time, megabytes, has_extra_time, has_extra_memory, is_memory_in_doubt, .. } =
        resources;
    let stated = megabytes * MEGABYTE;
    let memory = if has_extra_memory { language.memory_allowed(stated) } else { stated };
    let is_lifted = is_memory_in_doubt && !language.is_native;
    Allowance {
        time: if has_extra_time { language.time_allowed(time) } else { time },
        has_margin: true,
        memory: if is_lifted { memory.max(LIFTED_MEMORY) } else { memory },
        stated_memory: is_lifted.then_some(memory),
        output: resources.output_megabytes.map(|megabytes| megabytes * MEGABYTE),
    }
}
