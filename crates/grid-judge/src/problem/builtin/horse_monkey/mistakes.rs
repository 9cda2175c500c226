//! The usual mistakes in the monkey's search, each with its explanation and its variants.

use std::sync::LazyLock;

use itertools::{chain, iproduct};

use super::model::{Infinity, Overflow, Swapped, Variant};
use super::search::{Flags, OldLayer, Passed, Restriction};
use super::{JUMPS, Move};
use crate::problem::Prediction;
use crate::problem::builtin::{Catalogued, all_variants};
use crate::support::words::Text;

const INFINITIES: [i64; 10] = [100, 127, 200, 255, 400, 999, 1000, 5000, 9999, 10_000];
/// The values that people give the answer before the search.
const UNSET_ANSWERS: [i64; 4] = [0, 987_654_321, 1_000_000_000, i32::MAX as i64];

pub const ALL: &[Catalogued<Variant>] = &[
    Catalogued {
        name: "one-visited-flag",
        explanation: Text::new(
            "It loses routes that reach a cell later, but with more jumps left. The usual cause \
             is a visited or distance table with one entry per cell. Keep one for each (row, \
             column, jumps used).",
            "어떤 칸에 더 늦게 도착하지만 점프가 더 많이 남은 경로를 놓칩니다. 흔한 원인은 방문 \
             배열이나 거리 배열을 칸마다 하나만 두는 것입니다. (행, 열, 사용한 점프 수)의 \
             3차원으로 만드세요.",
        ),
        variants: || too_few_flags(Flags::TooFew(1)),
    },
    Catalogued {
        name: "has-jumped-flag",
        explanation: Text::new(
            "It takes some arrivals at a cell for the same, though they have different numbers of \
             jumps left. The usual cause is a table that holds only whether it has jumped, or came \
             by a jump. Keep an entry for each number of jumps, from 0 to K.",
            "남은 점프 수가 서로 다른데도 같은 상태로 보는 경우가 있습니다. 흔한 원인은 점프한 적이 \
             있는지, 또는 점프로 왔는지만 기록하는 방문 배열입니다. \
             점프 수 0부터 K까지 각각 기록하세요.",
        ),
        variants: || [Flags::TooFew(2), Flags::ByLastMove].map(too_few_flags).concat(),
    },
    Catalogued {
        name: "w-and-h-swapped",
        explanation: Text::new(
            "It acts as if the board had W rows and H columns. The usual cause is to mix up the \
             two in the reading, the bounds or the goal: the second line is W then H, the width \
             first.",
            "격자판이 W행 H열인 것처럼 동작합니다. 흔한 원인은 입력, 범위 검사, 도착점에서 둘을 \
             바꿔 쓰는 것입니다. 둘째 줄은 가로 W, 세로 H 순서입니다.",
        ),
        variants: || {
            use Swapped::{AtTheGoal, InReadingLines, InReadingWords, InTheSearch};
            let places = [InReadingWords, InReadingLines, InTheSearch, AtTheGoal];
            Vec::from_iter(places.map(Variant::SidesSwapped))
        },
    },
    Catalogued {
        name: "k-off-by-one",
        explanation: Text::new(
            "It acts as if K were one more or one less. The usual cause is the comparison with K: \
             a jump is allowed while fewer than K have been used.",
            "K가 1 크거나 1 작은 것처럼 동작합니다. 흔한 원인은 K와 비교하는 조건입니다. 사용한 \
             점프가 K번보다 적을 때만 점프할 수 있습니다.",
        ),
        variants: || Vec::from_iter([-1, 1].map(Variant::MoreJumps)),
    },
    Catalogued {
        name: "exactly-k-jumps",
        explanation: Text::new(
            "It finds only routes with exactly K jumps. The usual cause is to read the answer \
             from the last layer alone. Any number from 0 to K will do.",
            "점프를 정확히 K번 하는 경로만 찾습니다. 흔한 원인은 마지막 층에서만 답을 읽는 \
             것입니다. 0번부터 K번까지 몇 번이든 괜찮습니다.",
        ),
        variants: || vec![Variant::ExactlyK],
    },
    Catalogued {
        name: "jumps-first",
        explanation: Text::new(
            "It misses routes that step before a jump. The usual causes are an `else` between the \
             jumps and the steps, and a search that spends its jumps first. Try both kinds of move \
             from every cell.",
            "걷다가 점프하는 경로를 놓칩니다. 흔한 원인은 점프와 걷기 사이의 `else`, 또는 점프부터 \
             다 쓰고 시작하는 탐색입니다. 모든 칸에서 두 가지 이동을 다 시도하세요.",
        ),
        variants: || {
            use Restriction::{NoJumpAfterAStep, StepsOnlyWithoutJumpsLeft};
            Vec::from_iter([StepsOnlyWithoutJumpsLeft, NoJumpAfterAStep].map(Variant::Restricted))
        },
    },
    Catalogued {
        name: "steps-need-a-jump-left",
        explanation: Text::new(
            "It stops moving once no jump is left. The usual cause is that the steps are inside \
             the check of the jumps left. A step is always allowed.",
            "남은 점프가 없으면 더 움직이지 않습니다. 흔한 원인은 걷는 이동까지 남은 점프 수를 \
             확인하는 조건문 안에 넣는 것입니다. 걷기는 언제나 할 수 있습니다.",
        ),
        variants: || vec![Variant::Restricted(Restriction::StepsOnlyWithJumpsLeft)],
    },
    Catalogued {
        name: "shared-jump-count",
        explanation: Text::new(
            "It acts as if all routes shared the K jumps. The usual cause is one variable that \
             counts down for the whole search. Keep the jumps used in each queue entry, and in the \
             visited table.",
            "모든 경로가 점프 K번을 나눠 쓰는 것처럼 동작합니다. 흔한 원인은 탐색 전체에서 변수 \
             하나로 점프 수를 세는 것입니다. 사용한 점프 수를 큐의 원소와 방문 배열에 각각 넣으세요.",
        ),
        variants: || {
            let counts = [Restriction::JumpsFromTheFirstCells, Restriction::OnlyTheFirstJumps];
            let shared = |(restriction, tries_jumps_first)| Variant::SharedCount {
                restriction,
                tries_jumps_first,
            };
            iproduct!(counts, [false, true]).map(shared).collect()
        },
    },
    Catalogued {
        name: "jump-table-slip",
        explanation: Text::new(
            "It acts as if one or more of the knight's jumps were missing or wrong. The usual \
             cause is the table of jumps, or the loop over it. It must have every (±1, ±2) and \
             (±2, ±1).",
            "나이트의 이동 중 하나 이상이 빠졌거나 잘못된 것처럼 동작합니다. 흔한 원인은 방향 \
             배열이나 그 배열을 도는 반복문입니다. (±1, ±2)와 (±2, ±1) 여덟 가지가 모두 있어야 \
             합니다.",
        ),
        variants: || {
            // A wrong sign only repeats another jump, but a wrong digit makes a new move.
            let mistyped = iproduct!(JUMPS, [1, 2]).map(|(meant, size)| {
                let typed = (size * meant.0.signum(), size * meant.1.signum());
                Variant::MistypedJump { meant, typed }
            });
            // Half of the table is lost with a loop up to 4, or with one sign or one order left
            // out.
            let halves: [fn(Move) -> bool; 6] = [
                |(down, _)| down < 0,
                |(down, _)| down > 0,
                |(_, right)| right < 0,
                |(_, right)| right > 0,
                |(down, _)| down.abs() == 1,
                |(down, _)| down.abs() == 2,
            ];
            chain!(JUMPS.map(Variant::MissingJump), mistyped, halves.map(Variant::OnlyJumps))
                .collect()
        },
    },
    Catalogued {
        name: "only-right-and-down",
        explanation: Text::new(
            "It misses routes that go up or left. The usual cause is a list of moves that has \
             only those to the right and down.",
            "위나 왼쪽으로 가야 하는 경로를 놓칩니다. 흔한 원인은 오른쪽과 아래 방향만 있는 방향 \
             배열입니다.",
        ),
        variants: || {
            let kinds = [(true, true), (true, false), (false, true)];
            Vec::from_iter(kinds.map(|(steps, jumps)| Variant::OnlyForwards { steps, jumps }))
        },
    },
    Catalogued {
        name: "jumps-stopped-by-obstacles",
        explanation: Text::new(
            "It misses jumps that pass over an obstacle. The usual cause is a check of the cells \
             on the way. Only the cell that a jump lands on must be free.",
            "장애물을 뛰어넘는 점프를 놓칩니다. 흔한 원인은 지나가는 칸까지 검사하는 것입니다. \
             점프는 도착하는 칸만 빈칸이면 됩니다.",
        ),
        variants: || {
            let paths: [&[Passed]; 4] =
                [&[(1, 0)], &[(1, 0), (1, 1)], &[(1, 0), (2, 0)], &[(1, 1)]];
            Vec::from_iter(paths.map(Variant::StoppedBy))
        },
    },
    Catalogued {
        name: "start-is-goal",
        explanation: Text::new(
            "It does not print 0 on a 1×1 board. The usual causes are to look for the goal only \
             after a move, to take an answer of 0 for \"no route\", and to mark the start with 1.",
            "1×1 격자판에서 0을 출력하지 않습니다. 흔한 원인은 한 번 움직인 뒤에만 도착을 확인하는 \
             것, 답 0을 \"경로 없음\"으로 보는 것, 또는 시작점을 1로 표시하는 것입니다.",
        ),
        variants: || Vec::from_iter([-1, 1].map(Variant::OnOneCell)),
    },
    Catalogued {
        name: "no-minus-one",
        explanation: Text::new(
            "It does not print -1 where there is no route. The usual cause is to print the first \
             value of the answer, or the least of an empty list. Check that the goal was reached.",
            "경로가 없을 때 -1을 출력하지 않습니다. 흔한 원인은 답의 초깃값을 그대로 출력하거나 빈 \
             리스트에서 최솟값을 찾는 것입니다. 도착했는지 먼저 확인하세요.",
        ),
        variants: || {
            let ends = chain(UNSET_ANSWERS.map(Prediction::Prints), [Prediction::Crashes]);
            ends.map(Variant::WithoutRoute).collect()
        },
    },
    Catalogued {
        name: "small-infinity",
        explanation: Text::new(
            "It is wrong once the answer passes some size. The usual cause is too small a value \
             for \"infinity\", such as W + H. A winding route can be 20,000 moves long.",
            "답이 어느 크기를 넘으면 틀립니다. 흔한 원인은 무한대(INF)로 쓰는 값이 W + H처럼 너무 \
             작은 것입니다. 구불구불한 경로는 20,000번까지 이동할 수 있습니다.",
        ),
        variants: || {
            let values = chain(INFINITIES.map(Infinity::Constant), [Infinity::WidthPlusHeight]);
            let ways = iproduct!(values, [false, true]);
            ways.map(|(infinity, prints_it)| Variant::SmallInfinity { infinity, prints_it })
                .collect()
        },
    },
    Catalogued {
        name: "thirty-layers",
        explanation: Text::new(
            "It goes wrong at K = 30. The usual cause is a table with room for 30 numbers of \
             jumps: 0 to 30 are 31 values.",
            "K = 30일 때 틀립니다. 흔한 원인은 점프 수 차원의 배열 크기를 30으로 잡는 것입니다. \
             0부터 30까지는 31가지입니다.",
        ),
        variants: || {
            use Overflow::{Avoided, CrashesAtOnce, CrashesOnLastJump, SpillsOver};
            let spills = [false, true].map(|counts_jumps_left| SpillsOver { counts_jumps_left });
            let all = [Avoided, CrashesAtOnce, CrashesOnLastJump].into_iter().chain(spills);
            Vec::from_iter(all.map(Variant::ThirtyLayers))
        },
    },
    Catalogued {
        name: "old-layer",
        explanation: Text::new(
            "It acts as if a jump stayed in the layer that it came from. The usual cause is an \
             index or a queue entry with the old number of jumps. After a jump, check, mark and \
             push with the new number.",
            "점프한 뒤에도 점프하기 전의 층에 있는 것처럼 동작합니다. 흔한 원인은 배열의 인덱스나 \
             큐에 넣는 값에 이전 점프 수를 쓰는 것입니다. 점프한 뒤에는 확인, 표시, 큐 삽입에 \
             모두 새 점프 수를 쓰세요.",
        ),
        variants: || OldLayer::all().into_iter().map(Variant::OldLayer).collect(),
    },
    Catalogued {
        name: "lands-on-an-obstacle",
        explanation: Text::new(
            "It finds routes whose jumps land on an obstacle. The usual cause is a jump with no \
             check of its landing cell. A jump clears obstacles, but must land on a free cell.",
            "점프로 장애물 위에 내리는 경로를 찾습니다. 흔한 원인은 점프의 도착 칸을 검사하지 \
             않는 것입니다. 장애물을 뛰어넘을 수는 있지만 도착하는 칸은 빈칸이어야 합니다.",
        ),
        variants: || vec![Variant::LandsOnObstacles],
    },
    Catalogued {
        name: "leaves-the-board",
        explanation: Text::new(
            "It finds routes that pass outside the last row or column. The usual cause is `>` for \
             `>=` in the check of the bounds. Counted from 0, the last row is H - 1.",
            "마지막 행이나 열의 바깥을 지나는 경로를 찾습니다. 흔한 원인은 범위 검사에서 `>=` 대신 \
             `>`를 쓰는 것입니다. 0부터 세면 마지막 행은 H - 1입니다.",
        ),
        variants: || {
            let further = [(1, 1), (1, 0), (0, 1)];
            Vec::from_iter(further.map(|(rows, cols)| Variant::Overruns { rows, cols }))
        },
    },
    Catalogued {
        name: "aliased-rows",
        explanation: Text::new(
            "It acts as if a visit to one cell marked others too. The usual cause is Python's \
             `[[False] * k] * w`, which makes one list and not w of them. Write `[[False] * k for \
             _ in range(w)]`.",
            "한 칸을 방문하면 다른 칸도 함께 표시되는 것처럼 동작합니다. 흔한 원인은 파이썬의 \
             `[[False] * k] * w`로, 리스트 w개가 아니라 같은 리스트 하나가 만들어집니다. \
             `[[False] * k for _ in range(w)]`로 쓰세요.",
        ),
        variants: || {
            let shared = [(true, false), (false, true), (true, true)];
            Vec::from_iter(shared.map(|(rows, cols)| Variant::Aliased { rows, cols }))
        },
    },
];

/// Every variant of every mistake, indexed by its number.
pub static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| all_variants(ALL));

fn too_few_flags(flags: Flags) -> Vec<Variant> {
    [false, true].map(|tries_jumps_first| Variant::TooFewFlags { flags, tries_jumps_first }).into()
}
