//! The usual mistakes in counting a city's routes, each with its explanation and its variants.

use std::sync::LazyLock;

use itertools::iproduct;

use super::model::{End, Variant};
use super::road::{Axis, X, Y};
use crate::problem::builtin::{Catalogued, all_variants};
use crate::support::words::Text;

/// A solution has separate code for each axis, so a mistake may be on either or on both.
const AXES: [&[Axis]; 3] = [&[X], &[Y], &[X, Y]];

pub const ALL: &[Catalogued<Variant>] = &[
    Catalogued {
        name: "ends-taken-as-ordered",
        explanation: Text::new(
            "It sees a closed road only when its ends come in one order. The usual cause is to \
             store the road as it is given. Sort the ends, or store both directions.",
            "끝점이 한쪽 순서로 주어진 도로만 막힌 것으로 봅니다. 흔한 원인은 도로를 주어진 \
             그대로 저장하는 것입니다. 끝점을 정렬하거나 양쪽 방향을 모두 저장하세요.",
        ),
        variants: || {
            let losing = iproduct!([End::Near, End::Far], AXES)
                .map(|(end, axes)| Variant::SeesOnlyRoadsFrom { end, axes });
            let misplacing = iproduct!([End::First, End::Second], [true, false])
                .map(|(given, is_taken_as_near)| Variant::Misplaces { given, is_taken_as_near });
            losing.chain(misplacing).collect()
        },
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
            Vec::from_iter(
                ways.map(|(marked, checked)| Variant::ClosesCrossing { marked, checked }),
            )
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
        variants: || vec![Variant::MarksBothEnds],
    },
    Catalogued {
        name: "one-mark-a-crossing",
        explanation: Text::new(
            "Of two closed roads at one crossing, it can see only the later. The usual cause is one \
             mark per crossing, which is overwritten. Keep a flag for each direction.",
            "한 교차로의 도로 두 개가 막히면 나중 것만 볼 때가 있습니다. 흔한 원인은 교차로마다 표시가 \
             하나뿐이라 덮어써지는 것입니다. 방향마다 따로 표시하세요.",
        ),
        variants: || {
            let ways = iproduct!([End::Near, End::Far], AXES);
            Vec::from_iter(ways.map(|(end, axes)| Variant::OneMark { end, axes }))
        },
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
            let ways = iproduct!(AXES, [false, true]);
            ways.map(|(axes, looks_at_road)| Variant::EdgeOfOnes { axes, looks_at_road }).collect()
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
        variants: || {
            Vec::from_iter([true, false].map(|has_room| Variant::SidesSwapped { has_room }))
        },
    },
    Catalogued {
        name: "32-bit-count",
        explanation: Text::new(
            "It prints only the low 32 bits of the count. The usual cause is an `int` on the way. \
             The answer can be as large as 2^63 - 1, so use a 64-bit integer.",
            "경로의 수의 하위 32비트만 출력합니다. 흔한 원인은 계산 도중의 `int`입니다. 답이 2^63 \
             - 1까지 커지므로 64비트 정수(long long, long)를 쓰세요.",
        ),
        variants: || vec![Variant::Signed32, Variant::Unsigned32],
    },
    Catalogued {
        name: "floating-point-count",
        explanation: Text::new(
            "Its large counts are rounded. The usual cause is floating point, which is exact only \
             up to 2^53. Use a 64-bit integer, or BigInt in JavaScript.",
            "큰 답이 반올림되어 나옵니다. 흔한 원인은 2^53까지만 정확한 실수형입니다. 64비트 \
             정수를, JavaScript에서는 BigInt를 쓰세요.",
        ),
        variants: || vec![Variant::FloatingPoint],
    },
    Catalogued {
        name: "array-of-100",
        explanation: Text::new(
            "It crashes when a side is 100. The usual cause is an array that is too short: \
             coordinates from 0 to 100 are 101 values.",
            "한 변이 100일 때 비정상 종료합니다. 흔한 원인은 배열이 작은 것입니다. 0부터 \
             100까지의 좌표는 101가지입니다.",
        ),
        variants: || vec![Variant::ArrayOf100],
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
            let adding = [X, Y].map(|axis| Variant::RepeatAddsToMark { worth_one: axis });
            [[Variant::RepeatSubtractsAgain, Variant::RepeatReopens], adding].concat()
        },
    },
];

/// Every variant of every mistake, indexed by its number.
pub static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| all_variants(ALL));
