//! The statement and the report's sentences about boards. Rows and columns count from 0, as in the
//! pictures.

use horse_monkey::baekjoon;

use crate::problem::{Bound, Statement};
use crate::support::words::{Text, sentences};

pub const STATEMENT: Statement = Statement {
    rules: Text::new(
        "A board is W cells wide and H cells high, and each cell is free or an obstacle. A monkey goes \
         from the top left cell to the bottom right one.\n\
         A move is a step or a jump. A step goes one cell up, down, left or right. A jump is that of a \
         knight in chess: two cells along one axis and one along the other, over anything in between. \
         Every move must land on a free cell of the board, and at most K moves may be jumps.\n\
         Find the fewest moves that take the monkey to the bottom right cell.",
        "가로 W칸, 세로 H칸인 격자판이 있고, 각 칸은 빈칸이거나 장애물입니다. 원숭이가 맨 왼쪽 위 칸에서 맨 \
         오른쪽 아래 칸까지 가려고 합니다.\n\
         한 번의 이동은 걷기나 점프입니다. 걷기는 상하좌우로 한 칸 움직입니다. 점프는 체스의 나이트처럼 한 \
         축으로 두 칸, 다른 축으로 한 칸 움직이며, 사이에 있는 장애물은 뛰어넘습니다. 이동한 뒤에는 항상 격자판 \
         안의 빈칸에 있어야 하고, 점프는 K번까지만 할 수 있습니다.\n\
         맨 오른쪽 아래 칸까지 가는 최소 이동 횟수를 구하세요.",
    ),
    input: Text::new(
        "The first line has K. The second has W and H, the width first. Each of the next H lines has W \
         numbers: 0 for a free cell and 1 for an obstacle. The start and the goal are free.",
        "첫째 줄에 K가, 둘째 줄에 가로 W와 세로 H가 이 순서로 주어집니다. 다음 H개의 줄에 수가 W개씩 \
         주어지며, 0은 빈칸이고 1은 장애물입니다. 시작점과 도착점은 빈칸입니다.",
    ),
    output: Text::new(
        "Print the fewest moves, or -1 if there is no way.",
        "최소 이동 횟수를 출력합니다. 갈 수 없으면 -1을 출력합니다.",
    ),
    header: &[
        Bound { name: "K", range: baekjoon::JUMPS },
        Bound { name: "W", range: baekjoon::SIDE },
        Bound { name: "H", range: baekjoon::SIDE },
    ],
    largest_answer: None,
    performance_hint: Text::new(
        "Usual causes are a depth-first search, and marking a state as visited when it leaves the \
         queue, not when it enters.",
        "흔한 원인은 깊이 우선 탐색(DFS)을 쓰는 것, 그리고 방문 배열을 큐에 넣을 때가 아니라 꺼낼 때 표시하는 \
         것입니다.",
    ),
};

pub const END_IS_BLOCKED: Text = Text::new(
    "the start or the goal is an obstacle, and the problem promises that both are free",
    "시작점과 도착점은 빈칸이어야 하는데 장애물이 있습니다",
);

pub const TIME_FOLLOWS_ROUTES: Text = Text::new(
    "Its time follows the number of routes, not the number of cells. These small boards have no \
     obstacles and K = 0:",
    "실행 시간이 칸의 수가 아니라 경로의 수를 따라 늘어납니다. 아래는 장애물이 없고 K = 0인 작은 격자판입니다:",
);
pub const TIME_FOLLOWS_BOARD: Text = Text::new(
    "Its time follows the size of the board, even with no jumps. These boards have no obstacles and \
     K = 0:",
    "점프가 없어도 실행 시간이 격자판의 크기를 따라 늘어납니다. 아래는 장애물이 없고 K = 0인 격자판입니다:",
);
pub const TIME_FOLLOWS_JUMPS: Text = Text::new(
    "Its time follows K. This is one board of 100 × 100 with a walled-in goal:",
    "실행 시간이 K를 따라 늘어납니다. 아래는 도착점이 막힌 100 × 100 격자판 하나에서 K만 바꾼 결과입니다:",
);

pub const LEGEND: Text = Text::new(
    "S start  > v < ^ arrived by that step  1 2 ... landed by that jump  # obstacle  . free",
    "S 시작점  > v < ^ 그 방향으로 걸어서 도착  1 2 ... 점프로 도착(숫자는 점프 순서)  # 장애물  . 빈칸",
);
pub const LEGEND_WITHOUT_ROUTE: Text = Text::new(
    "S start  o can be reached  . cannot  # obstacle",
    "S 시작점  o 갈 수 있는 칸  . 갈 수 없는 칸  # 장애물",
);

pub const RIGHT_WITHOUT_OBSTACLES: Text = Text::new(
    "Your answer would be right if the board had no obstacles.",
    "장애물이 하나도 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_JUMPS: Text = Text::new(
    "Your answer would be right with K = 0, as if it never jumped.",
    "점프를 전혀 할 수 없는 K = 0이라면 출력한 값이 정답입니다.",
);
pub const RIGHT_WITHOUT_LIMIT: Text = Text::new(
    "Your answer would be right if there were no limit on the jumps.",
    "점프 횟수에 제한이 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_A_ROW_SHORT: Text = Text::new(
    "Your answer would be right without the last row.",
    "마지막 행이 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_A_COLUMN_SHORT: Text = Text::new(
    "Your answer would be right without the last column.",
    "마지막 열이 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_SIDES_SWAPPED: Text = Text::new(
    "Your answer would be right if W and H were swapped, with the cells in the same order.",
    "칸의 순서는 그대로 두고 W와 H만 서로 바꾼다면 출력한 값이 정답입니다.",
);

pub const TRANSPOSING_MATTERS: Text = Text::new(
    "Your answer changes when the board's rows and columns are swapped, which changes no route's length.",
    "격자판의 행과 열을 서로 바꾸면 정답은 그대로인데 출력은 달라집니다.",
);

pub const WITH_OBSTACLES: Text = Text::new("Boards with an obstacle", "장애물이 있는 격자판");
pub const NOT_SQUARE: Text = Text::new("Boards with W ≠ H", "W ≠ H인 격자판");
pub const WIDE: Text = Text::new("Boards with W > H", "W > H인 격자판");
pub const TALL: Text = Text::new("Boards with W < H", "W < H인 격자판");
pub const ONE_CELL: Text = Text::new("Boards of a single cell", "한 칸뿐인 격자판");
pub const ONE_LINE: Text =
    Text::new("Boards of one row or one column", "한 행이나 한 열뿐인 격자판");
pub const JUMP_HELPS: Text = Text::new("Boards where a jump helps", "점프가 도움이 되는 격자판");
pub const NEEDS_ALL_JUMPS: Text =
    Text::new("Boards that need all K jumps", "점프 K번이 모두 필요한 격자판");
pub const HAS_SPARE_JUMPS: Text = Text::new("Boards with jumps to spare", "점프가 남는 격자판");
pub const MORE_JUMPS_HELP: Text = Text::new(
    "Boards where more than K jumps would help",
    "점프를 K번보다 많이 하면 답이 달라지는 격자판",
);
pub const OBSTACLES_MATTER: Text =
    Text::new("Boards where the obstacles change the answer", "장애물 때문에 답이 달라지는 격자판");
pub const NEEDS_FIRST_ROW: Text = Text::new(
    "Boards where every shortest route lands in the first row",
    "어느 최단 경로든 첫 행의 칸으로 이동해야 하는 격자판",
);
pub const NEEDS_FIRST_COLUMN: Text = Text::new(
    "Boards where every shortest route lands in the first column",
    "어느 최단 경로든 첫 열의 칸으로 이동해야 하는 격자판",
);

sentences! { Text:
    summary(width, height, obstacles, jumps) {
        "{width} × {height}, {obstacles}, K = {jumps}",
        "{width} × {height}, 장애물 {obstacles:#}개, K = {jumps}"
    }
    summary_of_open_board(width, height, jumps) {
        "{width} × {height}, no obstacles, K = {jumps}",
        "{width} × {height}, 장애물 없음, K = {jumps}"
    }
    right_with_one_jump_more(jumps) {
        "Your answer would be right with one jump more: K = {jumps}.",
        "점프를 한 번 더 할 수 있는 K = {jumps}일 때는 출력한 값이 정답입니다."
    }
    right_with_one_jump_less(jumps) {
        "Your answer would be right with one jump less: K = {jumps}.",
        "점프가 한 번 적은 K = {jumps}일 때는 출력한 값이 정답입니다."
    }
    right_if_free(row, col) {
        "Your answer would be right if the obstacle at row {row}, column {col} (from 0) were free.",
        "0부터 세어 {row}행 {col}열의 장애물이 빈칸이라면 출력한 값이 정답입니다."
    }
    right_if_blocked(row, col) {
        "Your answer would be right if row {row}, column {col} (from 0) were an obstacle.",
        "0부터 세어 {row}행 {col}열이 장애물이라면 출력한 값이 정답입니다."
    }
    obstacle_decides(row, col) {
        "The obstacle at row {row}, column {col} decides: your program prints the same without it.",
        "{row}행 {col}열의 장애물 때문에 정답이 달라지는데, 프로그램은 이 장애물이 없어도 같은 값을 출력합니다."
    }
}
