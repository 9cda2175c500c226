//! Copies of one of the authors' lists, each moved past the one before. Intervals, boxes and times
//! that must not overlap, or must rise, stay so.

use itertools::Itertools;

use super::trace::{Site, Token, Trace, Value};

/// Which numbers of a record are places, and move. The others may be lengths or weights.
#[derive(Clone, Copy, PartialEq)]
pub enum Shift {
    All,
    FirstOfEachLine,
}

/// The `skeleton` repeats the `base`. The `fixed` sites keep their values.
pub fn shifted(skeleton: &Trace, base: &Trace, fixed: &[Site], shift: Shift) -> Trace {
    let is_listed = |token: &&Token| token.number().is_some() && !fixed.contains(&token.site);
    let periods = base.tokens().filter(is_listed).counts_by(|token| token.site);

    // A place plus a length stays below twice the largest number.
    let sizes = base.tokens().filter(is_listed).map(|token| token.size().saturating_abs());
    let stride = sizes.max().unwrap_or(0).saturating_mul(2).saturating_add(1);

    let mut trace = skeleton.clone();
    for (site, places) in skeleton.places_by_site() {
        let Some(&period) = periods.get(&site) else { continue };
        if shift == Shift::FirstOfEachLine && places[0].index > 0 {
            continue;
        }
        for (copy, places) in (0_i64..).zip(places.chunks(period)) {
            for &place in places {
                let moved = trace[place].size().saturating_add(copy.saturating_mul(stride));
                trace[place].value = Value::Number(moved.min(trace[place].high));
            }
        }
    }
    trace
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_copy_lies_past_the_one_before() {
        let intervals = |count: usize| {
            let records = ["t 0 1\nt 1 3\nn\n", "t 0 2\nt 1 4\nn\n"].repeat(count).concat();
            Trace::parse(&format!("b 0 0 100 x\nb 1 0 20 y\n{records}.")).unwrap()
        };
        let text = |shift: Shift| shifted(&intervals(3), &intervals(1), &[], shift).text();
        assert_eq!(text(Shift::All), "1 3\n2 4\n10 12\n11 13\n19 20\n20 20\n");
        assert_eq!(text(Shift::FirstOfEachLine), "1 3\n2 4\n10 3\n11 4\n19 3\n20 4\n");
    }
}
