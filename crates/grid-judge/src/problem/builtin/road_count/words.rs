//! The statement and the report's sentences about cities.

use road_count::baekjoon;

use crate::problem::{Bound, Caveat, Statement};
use crate::support::words::{Text, sentences};

pub const STATEMENT: Statement = Statement {
    rules: Text::new(
        "A city has a crossing at every point (x, y) with whole numbers x from 0 to N and y from 0 to \
         M. A road joins every two crossings that are one apart. Some roads are closed.\n\
         Count the routes from (0, 0) to (N, M) that use exactly N + M roads, none of them closed.",
        "x가 0 이상 N 이하, y가 0 이상 M 이하인 모든 정수 좌표 (x, y)에 교차로가 있는 도시가 있습니다. \
         거리가 1인 두 교차로는 도로로 이어져 있고, 일부 도로는 막혀 있습니다.\n\
         막힌 도로를 지나지 않고 도로를 정확히 N + M개 지나서 (0, 0)에서 (N, M)까지 가는 경로의 수를 \
         구하세요.",
    ),
    input: Text::new(
        "The first line has N and M. The second has K. Each of the next K lines has a b c d: the road \
         between (a, b) and (c, d) is closed. Both ends are in the city and one apart. They come in \
         either order, and the same road may be given more than once.",
        "첫째 줄에 N과 M이, 둘째 줄에 K가 주어집니다. 다음 K개의 줄에 a b c d가 주어지며, (a, b)와 \
         (c, d)를 잇는 도로가 막혔다는 뜻입니다. 두 끝점은 도시 안에 있고 거리가 1입니다. 끝점의 순서는 \
         정해져 있지 않고, 같은 도로가 여러 번 나올 수도 있습니다.",
    ),
    output: Text::new(
        "Print the number of routes, which is 0 if there is none.",
        "경로의 수를 출력합니다. 경로가 없으면 0을 출력합니다.",
    ),
    header: &[
        Bound { name: "N", range: baekjoon::SIDE },
        Bound { name: "M", range: baekjoon::SIDE },
        Bound { name: "K", range: baekjoon::CLOSED_ROADS },
    ],
    largest_answer: Some(baekjoon::LARGEST_ANSWER),
    performance_hint: Text::new(
        "Usual causes are recursion with no memo, a memo in which 0 means \"not yet known\", and a \
         table that is indexed by both ends of a road.",
        "흔한 원인은 메모이제이션 없는 재귀, 0을 \"아직 계산하지 않음\"으로 쓰는 메모 배열, 도로의 양 \
         끝점을 모두 인덱스로 쓰는 4차원 배열입니다.",
    ),
};

pub static REPEATED_ROAD: Caveat = Caveat {
    name: Text::new("a repeated road", "같은 도로가 반복됨"),
    explanation: Text::new(
        "This input gives the same road twice. The statement allows that, but Baekjoon may not have \
     tried it.",
        "이 입력에는 같은 도로가 두 번 나옵니다. 문제 조건에는 맞지만, 백준 데이터에는 없었을 수도 있습니다.",
    ),
    excuse: |_| None,
};
/// The caveat for a city in which some crossing's count, from the start or from the goal, passes 63
/// bits.
pub static COUNTS_PASS_63_BITS: Caveat = Caveat {
    name: Text::new("counts past 63 bits on the way", "중간 값이 63비트를 넘음"),
    explanation: Text::new(
        "On this input some counts on the way, from the start or from the goal, pass 63 bits, though the \
     answer does not. The statement allows that, but Baekjoon may not have tried it.",
        "이 입력은 답이 63비트 안에 들지만, 시작점이나 도착점에서부터 세는 중간 값은 63비트를 넘습니다. 문제 \
     조건에는 맞지만, 백준 데이터에는 없었을 수도 있습니다.",
    ),
    excuse: |cause| {
        let is_wide_overflow =
            cause.starts_with("signed integer overflow") && cause.contains("long");
        is_wide_overflow.then_some(HARMLESS_OVERFLOW)
    },
};
const HARMLESS_OVERFLOW: Text = Text::new(
    "A 64-bit sum overflowed, but only on inputs whose counts pass 63 bits on the way. The statement \
     allows such inputs, but Baekjoon may not have tried them. An unsigned type avoids it.",
    "64비트 덧셈에서 오버플로가 났지만, 중간 값이 63비트를 넘는 입력에서만 그랬습니다. 문제 조건에는 맞는 \
     입력이지만, 백준 데이터에는 없었을 수도 있습니다. unsigned 타입을 쓰면 피할 수 있습니다.",
);

pub const TIME_FOLLOWS_ROUTES: Text = Text::new(
    "Its time follows the number of routes, not the number of crossings. These cities have no closed \
     road, and each has about four times the routes of the one before:",
    "실행 시간이 교차로의 수가 아니라 경로의 수를 따라 늘어납니다. 아래는 막힌 도로가 없는 도시이며, 한 \
     단계마다 경로는 약 4배가 됩니다:",
);
pub const TIME_FOLLOWS_DEAD_ENDS: Text = Text::new(
    "Its time follows the number of routes that lead nowhere. In these cities a line of closed roads \
     cuts the goal off, so that every count of routes to it is 0:",
    "실행 시간이 도착하지 못하는 경로의 수를 따라 늘어납니다. 아래 도시들은 막힌 도로가 한 줄로 도착점을 \
     가로막아서, 도착점까지 가는 경로의 수가 0입니다:",
);

pub const LEGEND: Text = Text::new(
    "o > v the route  + crossing  - | open road  X closed road",
    "o > v 경로  + 교차로  - | 열린 도로  X 막힌 도로",
);
pub const LEGEND_WITHOUT_ROUTE: Text = Text::new(
    "o can be reached  + cannot  - | open road  X closed road",
    "o 갈 수 있는 교차로  + 갈 수 없는 교차로  - | 열린 도로  X 막힌 도로",
);

pub const RIGHT_WITH_NONE_CLOSED: Text = Text::new(
    "Your answer would be right if no road were closed.",
    "막힌 도로가 하나도 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITH_ONLY_LAST: Text = Text::new(
    "Your answer would be right if only the last road in the input were closed.",
    "입력의 마지막 도로 하나만 막혀 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITH_ONLY_FIRST: Text = Text::new(
    "Your answer would be right if only the first road in the input were closed.",
    "입력의 첫 도로 하나만 막혀 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_LAST: Text = Text::new(
    "Your answer would be right if the last road in the input were open.",
    "입력의 마지막 도로가 열려 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_FIRST: Text = Text::new(
    "Your answer would be right if the first road in the input were open.",
    "입력의 첫 도로가 열려 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_ALONG_X: Text = Text::new(
    "Your answer would be right if all closed roads with b = d were open.",
    "막힌 도로 중 b = d인 것이 모두 열려 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_ALONG_Y: Text = Text::new(
    "Your answer would be right if all closed roads with a = c were open.",
    "막힌 도로 중 a = c인 것이 모두 열려 있다면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_ROADS_TURNED: Text = Text::new(
    "Your answer would be right if each closed road ran along the other axis.",
    "막힌 도로의 가로와 세로 방향이 모두 반대라면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_SIDES_SWAPPED: Text = Text::new(
    "Your answer would be right if N and M were swapped.",
    "N과 M을 서로 바꾼다면 출력한 값이 정답입니다.",
);

pub const ORDER_MATTERS: Text = Text::new(
    "Your answer changes when the roads are listed in another order.",
    "도로를 나열하는 순서만 바꿔도 출력이 달라집니다.",
);
pub const ENDS_MATTER: Text = Text::new(
    "Your answer changes when each road is written with its two ends swapped.",
    "각 도로의 두 끝점을 바꿔 적기만 해도 출력이 달라집니다.",
);

pub const WITH_CLOSED: Text = Text::new("Cities with a closed road", "막힌 도로가 있는 도시");
pub const NOT_SQUARE: Text = Text::new("Cities with N ≠ M", "N ≠ M인 도시");
pub const N_IS_LONGER: Text = Text::new("Cities with N > M", "N > M인 도시");
pub const M_IS_LONGER: Text = Text::new("Cities with N < M", "N < M인 도시");
pub const ALONG_X_MATTERS: Text = Text::new(
    "Cities where a closed road with b = d changes the answer",
    "b = d인 막힌 도로 때문에 답이 달라지는 도시",
);
pub const ALONG_Y_MATTERS: Text = Text::new(
    "Cities where a closed road with a = c changes the answer",
    "a = c인 막힌 도로 때문에 답이 달라지는 도시",
);
pub const REVERSED_MATTERS: Text = Text::new(
    "Cities where a closed road that is given from its far end changes the answer",
    "먼 끝점부터 주어진 도로 때문에 답이 달라지는 도시",
);
pub const FORWARD_MATTERS: Text = Text::new(
    "Cities where a closed road that is given from its near end changes the answer",
    "가까운 끝점부터 주어진 도로 때문에 답이 달라지는 도시",
);
pub const ON_EDGE_X: Text =
    Text::new("Cities with a closed road on the edge x = 0", "x = 0인 변에 막힌 도로가 있는 도시");
pub const ON_EDGE_Y: Text =
    Text::new("Cities with a closed road on the edge y = 0", "y = 0인 변에 막힌 도로가 있는 도시");
pub const ON_NEAR_EDGE: Text = Text::new(
    "Cities with a closed road on the edge x = 0 or y = 0",
    "x = 0이나 y = 0인 변에 막힌 도로가 있는 도시",
);
pub const ON_FAR_EDGE: Text = Text::new(
    "Cities with a closed road that touches the edge x = N or y = M",
    "x = N이나 y = M인 변에 닿는 막힌 도로가 있는 도시",
);
pub const ROADS_MEET: Text =
    Text::new("Cities where two closed roads meet", "막힌 도로 두 개가 한 교차로에서 만나는 도시");
pub const ROAD_REPEATS: Text =
    Text::new("Cities that give a road twice", "같은 도로가 두 번 주어지는 도시");

sentences! { Text:
    summary(n, m, roads) { "N = {n}, M = {m}, {roads}", "N = {n}, M = {m}, 막힌 도로 {roads:#}개" }
    right_if_open(road) {
        "Your answer would be right if the road `{road}` were open.",
        "`{road}` 도로가 열려 있다면 출력한 값이 정답입니다."
    }
    right_if_closed(road) {
        "Your answer would be right if the road `{road}` were closed too.",
        "`{road}` 도로도 막혀 있다면 출력한 값이 정답입니다."
    }
    right_with_size(n, m) {
        "Your answer would be right with N = {n} and M = {m}.",
        "N = {n}, M = {m}인 도시라면 출력한 값이 정답입니다."
    }
    road_decides(road) {
        "The closed road `{road}` decides: your program prints the same without it.",
        "막힌 도로 `{road}` 때문에 정답이 달라지는데, 프로그램은 이 도로가 열려 있어도 같은 값을 출력합니다."
    }
}
