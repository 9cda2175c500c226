//! The usual mistakes in counting the pipe's routes, each with its explanation and its variants.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use pipe_move::Point;

use super::model::Direction::{Diagonal, Down, Right};
use super::model::{ABOVE, Direction, FirstRow, HEAD, LEFT, Marks, Variant};
use crate::problem::builtin::{Catalogued, all_variants};
use crate::support::words::Text;

/// Every set of one or two of the three directions.
const SOME_DIRECTIONS: [&[Direction]; 6] =
    [&[Right], &[Diagonal], &[Down], &[Right, Diagonal], &[Right, Down], &[Diagonal, Down]];

/// All the mistakes. The last one, a 32-bit count, gives a wrong answer only in a large room, so
/// `FOR_SMALL_ROOMS` leaves it out.
pub const FOR_LARGE_ROOMS: &[Catalogued<Variant>] = &[
    Catalogued {
        name: "diagonal-checks-too-few-cells",
        explanation: Text::new(
            "It counts diagonal pushes that a wall forbids. The usual cause is to check only some \
             of three cells: the new head, the cell above it and the cell to its left. Look at the \
             branch for each direction.",
            "벽에 막힌 대각선 이동까지 셉니다. 흔한 원인은 새 머리 칸, 그 위 칸, 그 왼쪽 칸 중 \
             일부만 확인하는 것입니다. 방향마다 분기를 따로 썼다면 각각 확인하세요.",
        ),
        variants: || {
            let checks: [&[_]; 4] = [&[HEAD], &[HEAD, ABOVE], &[HEAD, LEFT], &[ABOVE, LEFT]];
            // A solution may have a separate branch for each direction that the pipe points in
            // before the push. So the checks may be missing in all of the branches, or only in
            // some.
            let branches = [&Direction::ALL[..]].into_iter().chain(SOME_DIRECTIONS);
            let ways = iproduct!(checks, branches);
            Vec::from_iter(ways.map(|(cells, after)| Variant::DiagonalChecks { cells, after }))
        },
    },
    Catalogued {
        name: "right-angle-turn",
        explanation: Text::new(
            "It counts turns of 90° in one push. The usual cause is a missing check of the \
             direction before. Between pointing right and pointing down, the pipe must point \
             diagonally.",
            "한 번에 90도 도는 이동까지 셉니다. 흔한 원인은 이전 방향을 확인하지 않는 것입니다. \
             가로와 세로 사이에는 반드시 대각선을 거쳐야 합니다.",
        ),
        variants: || {
            let turns: [&[_]; 3] =
                [&[(Right, Down), (Down, Right)], &[(Right, Down)], &[(Down, Right)]];
            let ways = iproduct!(turns, [0, 2]);
            ways.map(|(turns, first_column)| Variant::AllowsTurns { turns, first_column }).collect()
        },
    },
    Catalogued {
        name: "missing-push",
        explanation: Text::new(
            "It leaves out one of the seven ways to push. The usual cause is a missing term or \
             branch, or a wrong index for a direction. → comes after → or ↘, ↓ after ↓ or ↘, and ↘ \
             after all three.",
            "일곱 가지 이동 방법 중 하나를 빠뜨립니다. 흔한 원인은 점화식의 항이나 분기가 빠진 것, \
             또는 방향 인덱스를 잘못 쓴 것입니다. 가로는 가로나 대각선 다음에, 세로는 세로나 대각선 \
             다음에, 대각선은 세 방향 모두 다음에 올 수 있습니다.",
        ),
        variants: || {
            let turns = iproduct!(Direction::ALL, Direction::ALL);
            let allowed = turns.filter(|&(from, to)| from == to || [from, to].contains(&Diagonal));
            allowed.map(|(from, to)| Variant::NeverTurns(from, to)).collect()
        },
    },
    Catalogued {
        name: "some-directions-at-goal",
        explanation: Text::new(
            "It leaves out the sequences that arrive pointing a certain way. The usual cause is a \
             sum at the goal that lacks one of the three counts.",
            "특정 방향으로 도착하는 경우를 빠뜨립니다. 흔한 원인은 도착점에서 세 방향의 경우의 \
             수를 모두 더하지 않는 것입니다.",
        ),
        variants: || Vec::from_iter(SOME_DIRECTIONS.map(Variant::LeavesOut)),
    },
    Catalogued {
        name: "first-row-past-a-wall",
        explanation: Text::new(
            "It counts sequences that pass a wall in the first row. The usual cause is to fill \
             that row with 1s. From its first wall on, the count is 0.",
            "첫 행의 벽을 지나가는 경우까지 셉니다. 흔한 원인은 첫 행을 1로 채우는 것입니다. 벽이 \
             나온 뒤로는 모두 0이어야 합니다.",
        ),
        variants: || [FirstRow::OnesOnFreeCells, FirstRow::AllOnes].map(Variant::FirstRow).into(),
    },
    Catalogued {
        name: "wall-on-goal",
        explanation: Text::new(
            "It counts arrivals though the goal is a wall, where the answer is 0. The usual cause \
             is to count an arrival before the cells of the last push are checked.",
            "도착점이 벽이면 답이 0인데도 도착을 셉니다. 흔한 원인은 마지막 이동에 필요한 \
             칸들을 확인하기 전에 도착으로 세는 것입니다.",
        ),
        variants: || vec![Variant::IgnoresWallOnGoal, Variant::NeverChecksTheLastPush],
    },
    Catalogued {
        name: "wrong-start",
        explanation: Text::new(
            "It acts as if the pipe started in another place or direction. The usual causes are \
             the first call or entry of the table, and rows taken for columns. The head starts in \
             row 1, column 2, and points right.",
            "파이프가 다른 위치나 방향에서 시작하는 것처럼 동작합니다. 흔한 원인은 첫 호출이나 배열의 \
             초깃값, 또는 행과 열을 바꿔 쓴 것입니다. 파이프의 머리는 1행 2열에서 가로 방향으로 \
             시작합니다.",
        ),
        variants: || {
            let starts = [(0, 0, Right), (0, 1, Diagonal), (0, 1, Down), (1, 0, Down)];
            starts
                .map(|(row, col, pointing)| Variant::Starts(Point::new(row, col), pointing))
                .into()
        },
    },
    Catalogued {
        name: "walls-shifted",
        explanation: Text::new(
            "It sees each wall one row and one column away from its place. The usual cause is to \
             count from 0 in the reading and from 1 in the search, or the other way round.",
            "모든 벽을 한 행, 한 열씩 어긋난 위치에서 봅니다. 흔한 원인은 입력은 0부터, 탐색은 \
             1부터 세거나 그 반대로 세는 것입니다.",
        ),
        variants: || {
            let ways = [(-1, false), (1, false), (1, true)];
            ways.map(|(by, checks_start)| Variant::WallsShifted { by, checks_start }).into()
        },
    },
    Catalogued {
        name: "last-line-unread",
        explanation: Text::new(
            "It does not see the walls of the last row or column. The usual cause is a reading loop \
             that counts from 1 and stops before N.",
            "마지막 행이나 열의 벽을 보지 못합니다. 흔한 원인은 입력을 받는 반복문이 1부터 시작해 N \
             앞에서 멈추는 것입니다.",
        ),
        variants: || {
            let lines = [(true, false), (false, true), (true, true)];
            lines.map(|(row, column)| Variant::LeavesLastUnread { row, column }).into()
        },
    },
    Catalogued {
        name: "marks-visited",
        explanation: Text::new(
            "It counts sequences that meet only once. The usual cause is a table of visited \
             marks. Every sequence counts: drop the marks, or add up counts instead.",
            "중간에 만나는 경로들을 한 번만 셉니다. 흔한 원인은 방문 배열입니다. 모든 방법을 세야 \
             하므로 방문 배열을 없애거나 점화식으로 경우의 수를 더하세요.",
        ),
        variants: || {
            [Marks::Everywhere, Marks::ExceptGoal, Marks::AndStopsAtGoal].map(Variant::Marks).into()
        },
    },
    Catalogued {
        name: "counts-in-queue-order",
        explanation: Text::new(
            "It loses sequences that reach a cell by more pushes than others do. The usual cause is \
             to add up counts in a breadth-first search, which passes a count on before it is \
             complete. Fill the table row by row.",
            "같은 칸에 더 많은 이동으로 도착하는 경우를 놓칩니다. 흔한 원인은 BFS를 돌며 경우의 수를 \
             더하는 것으로, 다 더하기 전의 값을 다음 칸에 넘기게 됩니다. 배열을 행 순서대로 채우세요.",
        ),
        variants: || {
            let orders = Direction::ALL.into_iter().permutations(3);
            orders.map(|order| Variant::AddsInQueueOrder([order[0], order[1], order[2]])).collect()
        },
    },
    Catalogued {
        name: "32-bit-count",
        explanation: Text::new(
            "It prints only the low 32 bits of the count. The usual cause is an `int` on the way. \
             An empty room of 22 already has 4,345,413,252 ways, so use a 64-bit integer.",
            "경우의 수의 하위 32비트만 출력합니다. 흔한 원인은 계산 도중의 `int`입니다. N = 22인 \
             빈 방의 답이 이미 4,345,413,252이므로 64비트 정수(long long, long)를 쓰세요.",
        ),
        variants: || vec![Variant::Signed32, Variant::Unsigned32],
    },
];

/// Every variant of every mistake, indexed by its number.
pub static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| all_variants(FOR_LARGE_ROOMS));

pub const FOR_SMALL_ROOMS: &[Catalogued<Variant>] =
    FOR_LARGE_ROOMS.split_at(FOR_LARGE_ROOMS.len() - 1).0;
