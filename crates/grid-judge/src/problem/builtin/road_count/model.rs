//! A model of wrong solutions. It fills the usual table, which has one count for each crossing, but
//! it may be wrong about which roads are open, or count in an unsuitable number type.

use std::num::Wrapping;
use std::ops::{Add, Mul};

use itertools::iproduct;

use super::city::CityInput;
use super::road::{Axis, Crossing, Road, X, Y};
use crate::problem::Prediction;

/// One end of a road, by its distance from (0, 0) or by its order in the input.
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

/// One way in which a solution is wrong.
#[derive(Clone, Copy)]
pub enum Variant {
    /// Along these `axes`, it misses a closed road unless this `end` comes first in the input.
    SeesOnlyRoadsFrom { end: End, axes: &'static [Axis] },
    /// It always takes the `given` end for the road's near end, or always for its far end.
    Misplaces { given: End, is_taken_as_near: bool },
    /// It takes a road for closed if the road's `checked` end is a `marked` end of a closed road.
    ClosesCrossing { marked: &'static [End], checked: End },
    /// It takes a road for closed if both of its ends belong to closed roads.
    MarksBothEnds,
    /// The solution stores a closed road as a mark on the crossing at this `end` of the road, and
    /// each crossing holds only one mark. A later road along these `axes` overwrites the mark, so
    /// the earlier road seems open.
    OneMark { end: End, axes: &'static [Axis] },
    /// The solution sets the counts to 1 on the edges that run from (0, 0) along these `axes`. With
    /// `looks_at_road`, the crossing just after a closed road gets 0, but the later crossings still
    /// get 1.
    EdgeOfOnes { axes: &'static [Axis], looks_at_road: bool },
    /// The solution swaps N and M, so a closed road may lie outside its city. Such a road crashes
    /// the solution, unless `has_room` says that its arrays are large enough anyway.
    SidesSwapped { has_room: bool },
    /// It counts in a signed 32-bit integer.
    Signed32,
    /// It counts in an unsigned 32-bit integer.
    Unsigned32,
    /// It counts in a double.
    FloatingPoint,
    /// Its arrays have 100 entries, one too few for a side of 100.
    ArrayOf100,
    /// It subtracts a closed road's routes each time that the road is given.
    RepeatSubtractsAgain,
    /// It toggles a road's mark each time that the road is given.
    RepeatReopens,
    /// The solution adds 1 to a crossing's mark for a closed road along the axis `worth_one`, and 2
    /// for a closed road along the other axis. If a road that adds 1 is given twice, the mark is 2,
    /// so the road along the other axis seems closed instead.
    RepeatAddsToMark { worth_one: Axis },
}

/// What a solution with all these `variants` does on the `city`.
pub fn predict(city: &CityInput, variants: &[Variant]) -> Prediction {
    let mut city = city.clone();
    for &variant in variants {
        match variant {
            Variant::SeesOnlyRoadsFrom { end, axes } => {
                city.roads
                    .retain(|&road| road.first == end.of(road) || !axes.contains(&road.axis()));
            }
            Variant::Misplaces { given, is_taken_as_near } => {
                let moved = |road: &Road| road_at(given.of(*road), road.axis(), is_taken_as_near);
                city.roads = city.roads.iter().filter_map(moved).collect();
            }
            Variant::SidesSwapped { has_room } => {
                city.goal.reverse();
                if !has_room && !city.roads.iter().all(|road| road.is_within(city.goal)) {
                    return Prediction::Crashes;
                }
            }
            Variant::ArrayOf100 if city.goal.contains(&100) => return Prediction::Crashes,
            _ => {}
        }
    }

    // Wrapping 64-bit arithmetic is exact for every legal answer.
    let count = || last(table(&city, variants, |weight| Wrapping(i64::from(weight)))).0;
    let in_other_numbers = variants.iter().find_map(|variant| match variant {
        Variant::Signed32 => Some(Prediction::Prints((count() as i32).into())),
        Variant::Unsigned32 => Some(Prediction::Prints((count() as u32).into())),
        Variant::FloatingPoint => {
            Some(Prediction::PrintsDouble(last(table(&city, variants, f64::from))))
        }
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

/// Whether the count of routes to some crossing is too large for a signed 64-bit integer.
pub fn passes_63_bits(city: &CityInput) -> bool {
    // The first count that is too large is the sum of two counts below 2⁶³, so it is below 2⁶⁴. It
    // therefore wraps to a negative `i64`.
    table(city, &[], |weight| Wrapping(i64::from(weight))).iter().flatten().any(|count| count.0 < 0)
}

fn last<N: Copy>(table: Vec<Vec<N>>) -> N {
    let row = &table[table.len() - 1];
    row[row.len() - 1]
}

/// The counts of routes to each crossing, in the type that `number` makes. Each route adds the
/// product of its roads' [weights](weight).
fn table<N>(city: &CityInput, variants: &[Variant], number: impl Fn(i32) -> N) -> Vec<Vec<N>>
where
    N: Copy + Add<Output = N> + Mul<Output = N>,
{
    let [n, m] = city.goal;

    // A road that shares no crossing with a closed road has the weight 1 under every mistake. To
    // save time, the weight is computed only for the other roads.
    let mut is_touched = vec![vec![false; m + 1]; n + 1];
    for [x, y] in city.roads.iter().flat_map(|road| [road.first, road.second]) {
        if x <= n && y <= m {
            is_touched[x][y] = true;
        }
    }
    let weight = |road: Road| {
        let is_near = [road.first, road.second].iter().any(|&[x, y]| is_touched[x][y]);
        number(if is_near { weight(city, variants, road) } else { 1 })
    };

    let mut ways = vec![vec![number(0); m + 1]; n + 1];
    ways[0][0] = number(1);
    for (x, y, axis) in iproduct!(0..=n, 0..=m, [X, Y]) {
        let mut from = [x, y];
        let Some(before) = from[axis].checked_sub(1) else { continue };
        from[axis] = before;
        let road = Road::along(axis, from);

        let filling = variants.iter().find_map(|variant| match *variant {
            Variant::EdgeOfOnes { axes, looks_at_road } if axes.contains(&axis) => {
                Some(looks_at_road)
            }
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
fn weight(city: &CityInput, variants: &[Variant], road: Road) -> i32 {
    let closed = || city.roads.iter().copied();
    let times = |road: Road| closed().filter(|given| given.ordered() == road).count() as i32;
    let is_marked = |ends: &[End], crossing: Crossing| {
        iproduct!(closed(), ends).any(|(given, end)| end.of(given) == crossing)
    };
    let open_unless = |is_closed: bool| Some(i32::from(!is_closed));

    let mistaken = variants.iter().find_map(|variant| match *variant {
        Variant::ClosesCrossing { marked, checked } => {
            open_unless(is_marked(marked, checked.of(road)))
        }
        Variant::MarksBothEnds => {
            let both = [End::Near, End::Far];
            open_unless(is_marked(&both, road.near()) && is_marked(&both, road.far()))
        }
        Variant::OneMark { end, axes } => {
            let overwrites =
                |other: Road| end.of(other) == end.of(road) && axes.contains(&other.axis());
            let latest = closed().rfind(|&other| overwrites(other) || other.ordered() == road);
            open_unless(latest.is_some_and(|latest| latest.ordered() == road))
        }
        Variant::RepeatSubtractsAgain => Some(1 - times(road)),
        Variant::RepeatReopens => Some(1 - times(road) % 2),
        Variant::RepeatAddsToMark { worth_one } => {
            let worth = |axis: Axis| if axis == worth_one { 1 } else { 2 };
            let added = |axis: Axis| worth(axis) * times(Road::along(axis, road.near()));
            open_unless((added(X) + added(Y)) & worth(road.axis()) != 0)
        }
        _ => None,
    });
    mistaken.unwrap_or_else(|| i32::from(times(road) == 0))
}
