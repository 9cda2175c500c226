//! Wrong solvers: the table of a count a crossing, with a wrong idea of which roads are open, or a
//! wrong kind of number.

use std::collections::HashMap;
use std::num::Wrapping;
use std::ops::{Add, Mul};

use itertools::iproduct;

use super::{Crossing, Plan, Road, ordered, road};
use crate::problems::{Mistake, Prediction};

pub const ALL: &[Mistake] = &[
    Mistake {
        name: "ends-taken-as-ordered",
        explanation: "A road's two ends come in either order, and your solution sees a closed road in \
                      only one of them. Sort the ends, or store both directions.",
        variants: 2,
        model: |input, variant| {
            open_unless(input, |plan, [start, end]| {
                plan.roads.contains(&[[start, end], [end, start]][variant])
            })
        },
    },
    Mistake {
        name: "closes-a-crossing",
        explanation: "Your solution blocks a crossing where only one road is closed. The crossing can \
                      still be reached and left by its other roads.",
        variants: 10,
        model: |input, variant| {
            let marked = |&[one, other]: &Road| {
                let (near, far) = (one.min(other), one.max(other));
                [[far; 2], [near; 2], [other; 2], [one; 2], [one, other]][variant / 2]
            };
            // It is either never entered, or never left.
            open_unless(input, |plan, way| {
                plan.roads.iter().any(|road| marked(road).contains(&way[variant % 2]))
            })
        },
    },
    Mistake {
        name: "marks-both-ends",
        explanation: "Your solution marks the ends of closed roads, and treats any road between two \
                      marked crossings as closed. Store the roads themselves.",
        variants: 1,
        model: |input, _| {
            open_unless(input, |plan, way| {
                way.iter().all(|end| plan.roads.as_flattened().contains(end))
            })
        },
    },
    Mistake {
        name: "one-mark-a-crossing",
        explanation: "Your solution keeps one mark a crossing, so when two of its roads are closed, \
                      one overwrites the other. Keep a flag for each direction.",
        variants: 2,
        model: |input, end| {
            open_unless(input, |plan, way| {
                plan.roads.iter().map(|&road| ordered(road)).rfind(|road| road[end] == way[end])
                    == Some(way)
            })
        },
    },
    Mistake {
        name: "edge-past-a-closed-road",
        explanation: "The first row or column is filled with 1s even past a closed road. From the \
                      first closed road along that edge on, the count is 0.",
        variants: 6,
        model: edge_of_ones,
    },
    Mistake {
        name: "n-and-m-swapped",
        explanation: "Your solution mixes up the two axes. In a road `a b c d`, a and c run from 0 to N, \
                      and b and d from 0 to M.",
        variants: 2,
        model: |input, variant| {
            let mut plan = Plan::of(input);
            plan.size.reverse();
            // Whether a road outside the table crashes depends on how much room the table has.
            match variant == 0 || plan.roads.iter().all(|road| plan.holds(road)) {
                true => open_unless(&plan.to_string(), is_closed),
                false => Prediction::Crashes,
            }
        },
    },
    Mistake {
        name: "32-bit-count",
        explanation: "The count overflows 32 bits. The answer can be as large as 2^63 - 1, so use a \
                      64-bit integer.",
        variants: 2,
        model: |input, variant| {
            let plan = Plan::of(input);
            let count = weighted(&plan, |way| (!is_closed(&plan, way)).into());
            Prediction::number([i64::from(count as i32), i64::from(count as u32)][variant])
        },
    },
    Mistake {
        name: "floating-point-count",
        explanation: "The count is kept in floating point, which is exact only up to 2^53. Use a 64-bit \
                      integer, or BigInt in JavaScript.",
        variants: 1,
        model: |input, _| {
            let plan = Plan::of(input);
            let weight = |way| f64::from(!is_closed(&plan, way));
            Prediction::PrintsDouble(table(plan.size, 1.0, weight, |_| None))
        },
    },
    Mistake {
        name: "array-of-100",
        explanation: "Coordinates run from 0 to 100, which is 101 values, and your arrays are too \
                      short for a side of 100.",
        variants: 1,
        model: |input, _| match Plan::of(input).size.contains(&100) {
            true => Prediction::Crashes,
            false => open_unless(input, is_closed),
        },
    },
    Mistake {
        name: "repeated-road",
        explanation: "The same road may be given twice, and your solution takes it off twice or mixes up \
                      its mark. Closing a closed road must change nothing.",
        variants: 4,
        model: repeats_add_up,
    },
];

fn is_closed(plan: &Plan, way: Road) -> bool {
    plan.roads.iter().any(|&road| ordered(road) == way)
}

fn open_unless(input: &str, is_closed: impl Fn(&Plan, Road) -> bool) -> Prediction {
    let plan = Plan::of(input);
    Prediction::number(weighted(&plan, |way| (!is_closed(&plan, way)).into()))
}

/// In wrapping 64-bit arithmetic, which is exact for every legal answer.
fn weighted(plan: &Plan, weight: impl Fn(Road) -> i64) -> i64 {
    table(plan.size, Wrapping(1), |way| Wrapping(weight(way)), |_| None).0
}

/// The count at the goal, where a route counts for the product of its roads' weights, and `preset`
/// may overrule a crossing.
fn table<N: Copy + Default + Add<Output = N> + Mul<Output = N>>(
    [n, m]: Crossing,
    one: N,
    weight: impl Fn(Road) -> N,
    preset: impl Fn(Crossing) -> Option<N>,
) -> N {
    let mut ways = vec![vec![one; m + 1]; n + 1];
    for (x, y) in iproduct!(0..=n, 0..=m).skip(1) {
        let from =
            |start: Crossing, axis: usize| ways[start[0]][start[1]] * weight(road(start, axis));
        let along_x = if x > 0 { from([x - 1, y], 0) } else { N::default() };
        let along_y = if y > 0 { from([x, y - 1], 1) } else { N::default() };
        ways[x][y] = preset([x, y]).unwrap_or(along_x + along_y);
    }
    ways[n][m]
}

/// Both edges or one; with 0 just behind the closed road, or not even there.
fn edge_of_ones(input: &str, variant: usize) -> Prediction {
    let plan = Plan::of(input);
    let preset = |crossing: Crossing| {
        let axis = usize::from(crossing[0] == 0);
        let mut start = crossing;
        start[axis] -= 1;
        let is_filled = crossing[1 - axis] == 0 && variant / 2 != axis;
        is_filled
            .then(|| Wrapping(i64::from(variant % 2 == 1 || !is_closed(&plan, [start, crossing]))))
    };
    Prediction::number(table(
        plan.size,
        Wrapping(1),
        |way| Wrapping((!is_closed(&plan, way)).into()),
        preset,
    ))
}

/// A repeat is subtracted again; or opens the road again; or adds 1 or 2 to a mark at the crossing,
/// where 1 + 1 is then read as the other road, or as both.
fn repeats_add_up(input: &str, variant: usize) -> Prediction {
    let plan = Plan::of(input);
    let mut repeats: HashMap<Road, i64> = HashMap::new();
    plan.roads.iter().for_each(|&road| *repeats.entry(ordered(road)).or_default() += 1);
    let times = |way: Road| repeats.get(&way).copied().unwrap_or(0);
    Prediction::number(weighted(&plan, |way @ [start, end]| match variant {
        0 => 1 - times(way),
        1 => 1 - times(way) % 2,
        _ => {
            let value = |axis: usize| if axis == variant % 2 { 1 } else { 2 };
            let mark: i64 = (0..2).map(|axis| value(axis) * times(road(start, axis))).sum();
            (mark & value(usize::from(start[0] == end[0])) == 0).into()
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_rule_bent_the_model_is_right() {
        for case in crate::test_set::generated(&super::super::RoadCount, 1, 200) {
            assert_eq!(open_unless(&case.input, is_closed), Prediction::Prints(case.expected));
        }
    }
}
