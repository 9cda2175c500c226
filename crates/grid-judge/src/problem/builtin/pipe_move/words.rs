//! The statement and the report's sentences about rooms. Rows and columns count from 1, as in the
//! statement.

use crate::problem::{Bound, Statement};
use crate::support::words::{Text, sentences};

pub const fn statement(header: &'static [Bound], largest_answer: Option<u64>) -> Statement {
    Statement {
        header,
        largest_answer,
        rules: Text::new(
            "A room has N rows of N cells, and each cell is free or a wall. Cells are written (row, \
             column), from 1. A pipe that is two cells long lies across (1, 1) and (1, 2), with its \
             head at (1, 2), so it points right.\n\
             A push moves the head one cell right, down, or diagonally down and right. The pipe then \
             points the way it was pushed. It turns by at most 45 degrees per push, so a pipe that \
             points right cannot go down, and one that points down cannot go right.\n\
             The cell that the head moves to must be free. For a diagonal push, the cell above it and \
             the cell to its left must be free too.\n\
             Count the sequences of pushes that bring the head to (N, N), pointing any way.",
            "N행 N열의 방이 있고, 각 칸은 빈칸이거나 벽입니다. 칸은 1부터 세어 (행, 열)로 나타냅니다. 길이가 \
             두 칸인 파이프가 (1, 1)과 (1, 2)에 걸쳐 놓여 있습니다. 머리는 (1, 2)에 있으므로 오른쪽을 \
             향합니다.\n\
             파이프를 한 번 밀면 머리가 오른쪽, 아래, 오른쪽 아래 대각선 중 한 방향으로 한 칸 움직이고, \
             파이프는 민 방향을 향하게 됩니다. 한 번에 45도까지만 돌 수 있으므로, 오른쪽을 향한 파이프는 \
             아래로 밀 수 없고 아래를 향한 파이프는 오른쪽으로 밀 수 없습니다.\n\
             머리가 옮겨 갈 칸은 빈칸이어야 합니다. 대각선으로 밀 때는 그 칸의 위 칸과 왼쪽 칸도 빈칸이어야 \
             합니다.\n\
             방향에 상관없이 머리를 (N, N)까지 옮기는 방법의 수를 구하세요.",
        ),
        input: Text::new(
            "The first line has N. Each of the next N lines has N numbers: 0 for a free cell and 1 for \
             a wall. The cells (1, 1) and (1, 2) are free.",
            "첫째 줄에 N이 주어집니다. 다음 N개의 줄에 수가 N개씩 주어지며, 0은 빈칸이고 1은 벽입니다. \
             (1, 1)과 (1, 2)는 빈칸입니다.",
        ),
        output: Text::new(
            "Print the number of sequences, which is 0 if there is none.",
            "방법의 수를 출력합니다. 방법이 없으면 0을 출력합니다.",
        ),
        performance_hint: Text::new(
            "A usual cause is a search that follows every route, by recursion or with a queue. A table \
             of three counts per cell needs only a few thousand steps.",
            "흔한 원인은 재귀나 큐로 모든 경로를 하나씩 따라가는 탐색입니다. 칸마다 방향별 경우의 수 세 \
             개를 점화식으로 구하면 수천 번의 계산으로 끝납니다.",
        ),
    }
}

pub const START_IS_BLOCKED: Text = Text::new(
    "there is a wall under the starting pipe, and the problem promises that there is none",
    "(1, 1)과 (1, 2)는 빈칸이어야 하는데 벽이 있습니다",
);

pub const TIME_FOLLOWS_ROUTES: Text = Text::new(
    "Its time follows the number of routes, not the number of cells. These rooms are empty but for \
     a walled-in goal, and each has about three times the routes of the one before:",
    "실행 시간이 칸의 수가 아니라 경로의 수를 따라 늘어납니다. 아래는 도착점만 벽으로 막은 빈 방이며, N이 \
     1 커질 때마다 경로는 약 3배가 됩니다:",
);

pub const LEGEND: Text = Text::new(
    "> \\ v the head, and the way it points  = the tail at the start  # wall  . free",
    "> \\ v 머리의 위치와 방향  = 처음의 꼬리  # 벽  . 빈칸",
);
pub const LEGEND_WITHOUT_ROUTE: Text = Text::new(
    "o the head can get here  = the tail at the start  # wall  . free",
    "o 머리가 갈 수 있는 칸  = 처음의 꼬리  # 벽  . 빈칸",
);

pub const RIGHT_WITHOUT_WALLS: Text = Text::new(
    "Your answer would be right if the room had no walls.",
    "벽이 하나도 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_TRANSPOSED: Text = Text::new(
    "Your answer would be right if the rows and the columns were swapped.",
    "행과 열을 서로 바꾼 방이라면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_SMALLER: Text = Text::new(
    "Your answer would be right without the last row and the last column.",
    "마지막 행과 마지막 열이 없다면 출력한 값이 정답입니다.",
);
pub const RIGHT_IF_LARGER: Text = Text::new(
    "Your answer would be right with one more free row and column.",
    "빈 행과 빈 열이 하나씩 더 있다면 출력한 값이 정답입니다.",
);

pub const WITH_WALLS: Text = Text::new("Rooms with a wall", "벽이 있는 방");
pub const WALL_IN_FIRST_ROW: Text =
    Text::new("Rooms with a wall in the first row", "첫 행에 벽이 있는 방");
pub const WALL_IN_FIRST_COLUMN: Text =
    Text::new("Rooms with a wall in the first column", "첫 열에 벽이 있는 방");
pub const WALL_IN_LAST_ROW: Text =
    Text::new("Rooms with a wall in the last row", "마지막 행에 벽이 있는 방");
pub const WALL_IN_LAST_COLUMN: Text =
    Text::new("Rooms with a wall in the last column", "마지막 열에 벽이 있는 방");
pub const WALL_ON_GOAL: Text = Text::new("Rooms with a wall on the goal", "도착점이 벽인 방");
pub const WALL_STOPS_DIAGONAL: Text = Text::new(
    "Rooms where a wall beside a diagonal push changes the answer",
    "대각선 이동 옆의 벽 때문에 답이 달라지는 방",
);
pub const ARRIVES_RIGHT: Text =
    Text::new("Rooms where the pipe can arrive pointing right", "가로 방향으로 도착할 수 있는 방");
pub const ARRIVES_DIAGONALLY: Text =
    Text::new("Rooms where the pipe can arrive diagonally", "대각선 방향으로 도착할 수 있는 방");
pub const ARRIVES_DOWN: Text =
    Text::new("Rooms where the pipe can arrive pointing down", "세로 방향으로 도착할 수 있는 방");

sentences! { Text:
    summary(side, walls) { "{side} × {side}, {walls}", "{side} × {side}, 벽 {walls:#}개" }
    right_if_free(row, col) {
        "Your answer would be right if the wall at row {row}, column {col} were free.",
        "{row}행 {col}열의 벽이 빈칸이라면 출력한 값이 정답입니다."
    }
    right_if_walled(row, col) {
        "Your answer would be right if row {row}, column {col} were a wall.",
        "{row}행 {col}열이 벽이라면 출력한 값이 정답입니다."
    }
    wall_decides(row, col) {
        "The wall at row {row}, column {col} decides: your program prints the same without it.",
        "{row}행 {col}열의 벽 때문에 정답이 달라지는데, 프로그램은 이 벽이 없어도 같은 값을 출력합니다."
    }
}
