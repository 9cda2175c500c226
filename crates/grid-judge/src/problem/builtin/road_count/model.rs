//! Wrong solvers: the table of one count per crossing, with a wrong idea of which roads are open,
//! or a wrong kind of number.

use std::num::Wrapping;
use std::ops::{Add, Mul};

use itertools::iproduct;

use super::city::CityInput;
use super::road::{Axis, Crossing, Road, X, Y};
use crate::problem::Prediction;

#[derive(Clone, Copy)]
pub enum End {
    Near,
    Far,
    First,
    Second,
}

impl End {
    fn of(self, road: Road) -> Crossing {
        match self {
            Self::Near => road.near(),
            Self::Far => road.far(),
            Self::First => road.first,
            Self::Second => road.second,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Slip {
    /// Along these axes, it loses a road whose first end is not this one.
    SeesOnlyRoadsFrom {
        end: End,
        axes: &'static [Axis],
    },
    /// It closes the road that has the `given` end for its near end, or for its far end.
    Misplaces {
        given: End,
        is_taken_as_near: bool,
    },
    /// A road is shut if its `checked` end is a `marked` end of a closed road.
    ClosesCrossing {
        marked: &'static [End],
        checked: End,
    },
    MarksBothEnds,
    /// A road along one of these axes overwrites the other's mark at that `end`.
    OneMark {
        end: End,
        axes: &'static [Axis],
    },
    /// With `looks_at_road`, the crossing just behind a closed road gets 0.
    EdgeOfOnes {
        axes: &'static [Axis],
        looks_at_road: bool,
    },
    /// Without room to spare in its tables, a road outside them crashes it.
    SidesSwapped {
        has_room: bool,
    },
    Signed32,
    Unsigned32,
    FloatingPoint,
    ArrayOf100,
    RepeatSubtractsAgain,
    RepeatReopens,
    /// Each road adds 1 or 2 to a mark at its near end, where 1 + 1 is then read as the other road.
    RepeatAddsToMark {
        worth_one: Axis,
    },
}

pub fn predict(city: &CityInput, slips: &[Slip]) -> Prediction {
    let mut city = city.clone();
    for &slip in slips {
        match slip {
            Slip::SeesOnlyRoadsFrom { end, axes } => {
                city.roads
                    .retain(|&road| road.first == end.of(road) || !axes.contains(&road.axis()));
            }
            Slip::Misplaces { given, is_taken_as_near } => {
                let moved = |road: &Road| road_at(given.of(*road), road.axis(), is_taken_as_near);
                city.roads = city.roads.iter().filter_map(moved).collect();
            }
            Slip::SidesSwapped { has_room } => {
                city.goal.reverse();
                if !has_room && !city.roads.iter().all(|road| road.is_within(city.goal)) {
                    return Prediction::Crashes;
                }
            }
            Slip::ArrayOf100 if city.goal.contains(&100) => return Prediction::Crashes,
            _ => {}
        }
    }

    // Wrapping 64-bit arithmetic is exact for every legal answer.
    let count = || last(table(&city, slips, |weight| Wrapping(i64::from(weight)))).0;
    let in_other_numbers = slips.iter().find_map(|slip| match slip {
        Slip::Signed32 => Some(Prediction::Prints((count() as i32).into())),
        Slip::Unsigned32 => Some(Prediction::Prints((count() as u32).into())),
        Slip::FloatingPoint => Some(Prediction::PrintsDouble(last(table(&city, slips, f64::from)))),
        _ => None,
    });
    in_other_numbers.unwrap_or_else(|| Prediction::Prints(count()))
}

/// The road along `axis` that starts or ends at the `crossing`.
fn road_at(mut crossing: Crossing, axis: Axis, starts_there: bool) -> Option<Road> {
    if !starts_there {
        crossing[axis] = crossing[axis].checked_sub(1)?;
    }
    Some(Road::along(axis, crossing))
}

/// Whether the right table holds a count that a signed 64-bit integer does not.
pub fn passes_63_bits(city: &CityInput) -> bool {
    // The first such count is below 2⁶⁴, so it shows as negative.
    table(city, &[], |weight| Wrapping(i64::from(weight))).iter().flatten().any(|count| count.0 < 0)
}

fn last<N: Copy>(table: Vec<Vec<N>>) -> N {
    let row = &table[table.len() - 1];
    row[row.len() - 1]
}

/// A route counts for the product of its roads' weights.
fn table<N>(city: &CityInput, slips: &[Slip], number: impl Fn(i32) -> N) -> Vec<Vec<N>>
where
    N: Copy + Add<Output = N> + Mul<Output = N>,
{
    let [n, m] = city.goal;

    // Far from every closed road, no mistake changes a weight.
    let mut is_touched = vec![vec![false; m + 1]; n + 1];
    for [x, y] in city.roads.iter().flat_map(|road| [road.first, road.second]) {
        if x <= n && y <= m {
            is_touched[x][y] = true;
        }
    }
    let weight = |road: Road| {
        let is_near = [road.first, road.second].iter().any(|&[x, y]| is_touched[x][y]);
        number(if is_near { weight(city, slips, road) } else { 1 })
    };

    let mut ways = vec![vec![number(0); m + 1]; n + 1];
    ways[0][0] = number(1);
    for (x, y, axis) in iproduct!(0..=n, 0..=m, [X, Y]) {
        let mut from = [x, y];
        let Some(before) = from[axis].checked_sub(1) else { continue };
        from[axis] = before;
        let road = Road::along(axis, from);

        let filling = slips.iter().find_map(|slip| match *slip {
            Slip::EdgeOfOnes { axes, looks_at_road } if axes.contains(&axis) => Some(looks_at_road),
            _ => None,
        });
        ways[x][y] = match filling.filter(|_| from[1 - axis] == 0) {
            Some(true) => weight(road),
            Some(false) => number(1),
            None => ways[x][y] + ways[from[X]][from[Y]] * weight(road),
        };
    }
    ways
}

/// 1 for a `road` that the solution takes as open, and 0 for one that it takes as closed.
fn weight(city: &CityInput, slips: &[Slip], road: Road) -> i32 {
    let closed = || city.roads.iter().copied();
    let times = |road: Road| closed().filter(|it| it.ordered() == road).count() as i32;
    let is_marked = |ends: &[End], crossing: Crossing| {
        iproduct!(closed(), ends).any(|(it, end)| end.of(it) == crossing)
    };
    let open_unless = |is_closed: bool| Some(i32::from(!is_closed));

    let mistaken = slips.iter().find_map(|slip| match *slip {
        Slip::ClosesCrossing { marked, checked } => {
            open_unless(is_marked(marked, checked.of(road)))
        }
        Slip::MarksBothEnds => {
            let both = [End::Near, End::Far];
            open_unless(is_marked(&both, road.near()) && is_marked(&both, road.far()))
        }
        Slip::OneMark { end, axes } => {
            let overwrites = |it: Road| end.of(it) == end.of(road) && axes.contains(&it.axis());
            let latest = closed().rfind(|&it| overwrites(it) || it.ordered() == road);
            open_unless(latest.is_some_and(|it| it.ordered() == road))
        }
        Slip::RepeatSubtractsAgain => Some(1 - times(road)),
        Slip::RepeatReopens => Some(1 - times(road) % 2),
        Slip::RepeatAddsToMark { worth_one } => {
            let worth = |axis: Axis| if axis == worth_one { 1 } else { 2 };
            let added = |axis: Axis| worth(axis) * times(Road::along(axis, road.near()));
            open_unless((added(X) + added(Y)) & worth(road.axis()) != 0)
        }
        _ => None,
    });
    mistaken.unwrap_or_else(|| i32::from(times(road) == 0))
}
