//! Drawing again the values that a validator's checks refuse. That meets rules which no habit
//! shows, such as "never the start" or "no name twice".

use itertools::Itertools;

use super::Driver;
use super::trace::{Place, Trace};
use crate::Result;

/// All rounds together replay at most this many tokens.
const MOST_TOKENS: usize = 1_500_000;
const MOST_ROUNDS: usize = 80;
/// With fewer rounds, it is not worth starting.
const LEAST_ROUNDS: usize = 4;
/// It gives up after so many rounds with no fewer failures. A rule about the whole input ends so.
const MOST_ROUNDS_WITHOUT_GAIN: usize = 20;
/// A line of up to this many tokens is one record, and any part of it may be at fault.
const LONGEST_RECORD: usize = 8;

pub fn is_affordable(skeleton: &Trace) -> bool {
    rounds(skeleton) >= LEAST_ROUNDS
}

fn rounds(trace: &Trace) -> usize {
    let size: usize = trace.tokens().map(|it| 1 + it.text().map_or(0, |text| text.len() / 8)).sum();
    (MOST_TOKENS / size.max(1)).min(MOST_ROUNDS)
}

/// An input on which no check fails. `draw` gives one skeleton with other values for each round.
pub fn repaired(driver: &Driver, draw: impl Fn(u64) -> Trace) -> Result<Option<String>> {
    let mut trace = draw(0);
    let (mut fewest, mut last_gain) = (usize::MAX, 0);
    for round in 1..=rounds(&trace) {
        let Some(replayed) = driver.replay(&trace, None)?.filter(|it| !it.is_cut) else { break };
        trace = replayed;
        let failures = trace.places().filter(|&place| trace[place].has_failed).collect_vec();
        if failures.is_empty() {
            return Ok(Some(trace.text()));
        }

        if failures.len() < fewest {
            (fewest, last_gain) = (failures.len(), round);
        } else if round > last_gain + MOST_ROUNDS_WITHOUT_GAIN {
            break;
        }
        let fresh = draw(round as u64);
        for place in failures {
            replace(&mut trace, place, &fresh);
        }
    }
    Ok(None)
}

fn replace(trace: &mut Trace, place: Place, fresh: &Trace) {
    let line = &mut trace.lines[place.line];
    let Some(fresh_line) = fresh.lines.get(place.line).filter(|it| it.len() == line.len()) else {
        return;
    };
    if line.len() <= LONGEST_RECORD {
        line.clone_from(fresh_line);
    } else {
        line[place.index] = fresh_line[place.index].clone();
    }
}
