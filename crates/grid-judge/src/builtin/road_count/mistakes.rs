//! Wrong solvers: the table of one count per crossing, with a wrong idea of which roads are open,
//! or a wrong kind of number.

use std::num::Wrapping;
use std::ops::{Add, Mul};
use std::sync::LazyLock;

use itertools::iproduct;

use super::city::CityInput;
use super::road::{Axis, Crossing, Road, X, Y};
use crate::builtin::{Catalogued, slips};
use crate::problem::Prediction;
use crate::words::Text;

pub const ALL: &[Catalogued<Slip>] = &[
    Catalogued {
        name: "ends-taken-as-ordered",
        explanation: Text::new(
            "It sees a closed road only when its ends come in one order. The usual cause is to \
             store the road as it is given. Sort the ends, or store both directions.",
            "끝점이 한쪽 순서로 주어진 도로만 막힌 것으로 봅니다. 흔한 원인은 도로를 주어진 \
             그대로 저장하는 것입니다. 끝점을 정렬하거나 양쪽 방향을 모두 저장하세요.",
        ),
        variants: || Vec::from_iter([End::Near, End::Far].map(Slip::SeesOnlyRoadsFrom)),
    },
    Catalogued {
        name: "closes-a-crossing",
        explanation: Text::new(
            "It acts as if a whole crossing were blocked where one road is closed. The usual \
             cause is a mark on the crossing, and not on the road. Its other roads stay open.",
            "도로 하나가 막혔을 뿐인데 교차로 전체가 막힌 것처럼 동작합니다. 흔한 원인은 도로가 \
             아니라 교차로에 표시하는 것입니다. 그 교차로의 다른 도로는 열려 있습니다.",
        ),
        variants: || {
            let marked: [&[End]; 5] =
                [&[End::Far], &[End::Near], &[End::Second], &[End::First], &[End::Near, End::Far]];
            let ways = iproduct!(marked, [End::Near, End::Far]);
            Vec::from_iter(ways.map(|(marked, checked)| Slip::ClosesCrossing { marked, checked }))
        },
    },
    Catalogued {
        name: "marks-both-ends",
        explanation: Text::new(
            "It takes an open road as closed when both of its ends belong to closed roads. The \
             usual cause is to mark the ends. Store the roads themselves.",
            "양 끝점이 모두 막힌 도로에 닿아 있으면 열린 도로도 막힌 것으로 봅니다. 흔한 원인은 \
             끝점에 표시하는 것입니다. 도로 자체를 저장하세요.",
        ),
        variants: || vec![Slip::MarksBothEnds],
    },
    Catalogued {
        name: "one-mark-a-crossing",
        explanation: Text::new(
            "Of two closed roads at one crossing, it sees only the later. The usual cause is one \
             mark per crossing, which is overwritten. Keep a flag for each direction.",
            "한 교차로의 도로 두 개가 막히면 나중 것만 봅니다. 흔한 원인은 교차로마다 표시가 \
             하나뿐이라 덮어써지는 것입니다. 방향마다 따로 표시하세요.",
        ),
        variants: || Vec::from_iter([End::Near, End::Far].map(Slip::OneMarkAt)),
    },
    Catalogued {
        name: "edge-past-a-closed-road",
        explanation: Text::new(
            "It counts routes that pass a closed road on the edge x = 0 or y = 0. The usual cause \
             is to fill that edge with 1s. From its first closed road on, the count is 0.",
            "x = 0이나 y = 0인 변의 막힌 도로를 지나가는 경로까지 셉니다. 흔한 원인은 그 변을 1로 \
             채우는 것입니다. 막힌 도로가 나온 뒤로는 모두 0이어야 합니다.",
        ),
        variants: || {
            let axes: [&[Axis]; 3] = [&[X], &[Y], &[X, Y]];
            let ways = iproduct!(axes, [false, true]);
            Vec::from_iter(
                ways.map(|(axes, looks_at_road)| Slip::EdgeOfOnes { axes, looks_at_road }),
            )
        },
    },
    Catalogued {
        name: "n-and-m-swapped",
        explanation: Text::new(
            "It acts as if N and M were swapped. The usual cause is to mix up the axes: in a road \
             `a b c d`, a and c run from 0 to N, and b and d from 0 to M.",
            "N과 M이 뒤바뀐 것처럼 동작합니다. 흔한 원인은 두 축을 혼동하는 것입니다. 도로 `a b c \
             d`에서 a와 c는 0부터 N까지, b와 d는 0부터 M까지입니다.",
        ),
        variants: || Vec::from_iter([true, false].map(|has_room| Slip::SidesSwapped { has_room })),
    },
    Catalogued {
        name: "32-bit-count",
        explanation: Text::new(
            "It prints only the low 32 bits of the count. The usual cause is an `int` on the way. \
             The answer can be as large as 2^63 - 1, so use a 64-bit integer.",
            "경로의 수의 하위 32비트만 출력합니다. 흔한 원인은 계산 도중의 `int`입니다. 답이 2^63 \
             - 1까지 커지므로 64비트 정수(long long, long)를 쓰세요.",
        ),
        variants: || vec![Slip::Signed32, Slip::Unsigned32],
    },
    Catalogued {
        name: "floating-point-count",
        explanation: Text::new(
            "Its large counts are rounded. The usual cause is floating point, which is exact only \
             up to 2^53. Use a 64-bit integer, or BigInt in JavaScript.",
            "큰 답이 반올림되어 나옵니다. 흔한 원인은 2^53까지만 정확한 실수형입니다. 64비트 \
             정수를, JavaScript에서는 BigInt를 쓰세요.",
        ),
        variants: || vec![Slip::FloatingPoint],
    },
    Catalogued {
        name: "array-of-100",
        explanation: Text::new(
            "It crashes when a side is 100. The usual cause is an array that is too short: \
             coordinates from 0 to 100 are 101 values.",
            "한 변이 100일 때 비정상 종료합니다. 흔한 원인은 배열이 작은 것입니다. 0부터 \
             100까지의 좌표는 101가지입니다.",
        ),
        variants: || vec![Slip::ArrayOf100],
    },
    Catalogued {
        name: "repeated-road",
        explanation: Text::new(
            "Its answer changes when a closed road is given again. The usual causes are to take \
             the road off twice, and a mark that adds up or toggles.",
            "막힌 도로가 한 번 더 주어지면 답이 달라집니다. 흔한 원인은 같은 도로를 두 번 빼는 \
             것, 또는 표시를 더하거나 뒤집는 것입니다.",
        ),
        variants: || {
            let adding = [X, Y].map(|axis| Slip::RepeatAddsToMark { worth_one: axis });
            Vec::from_iter(
                [Slip::RepeatSubtractsAgain, Slip::RepeatReopens].into_iter().chain(adding),
            )
        },
    },
];

/// By their numbers.
pub static SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(|| slips(ALL));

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
    SeesOnlyRoadsFrom(End),
    /// A road is shut if its `checked` end is a `marked` end of a closed road.
    ClosesCrossing {
        marked: &'static [End],
        checked: End,
    },
    MarksBothEnds,
    OneMarkAt(End),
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
            Slip::SeesOnlyRoadsFrom(end) => city.roads.retain(|&road| road.first == end.of(road)),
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
        Slip::OneMarkAt(end) => {
            let latest = closed().rfind(|&it| end.of(it) == end.of(road));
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
