//! The kinds of generated board.

use std::ops::RangeInclusive;

use horse_monkey::{Grid, Point};
use itertools::{Itertools, chain, iproduct};

use super::board::BoardInput;
use super::{JUMPS, MOST_JUMPS, STEPS};
use crate::problem::Frequency::{Often, Rarely, Sometimes};
use crate::problem::builtin::TypedGenerator;
use crate::problem::builtin::boards::{build_walls, clear_walls, grid, maze, scattered};
use crate::problem::builtin::definition::step;
use crate::problem::{AnyInstance, Random, Step};
use crate::support::words::Text;

/// Numbers that people use for "not visited" or for infinity, and their neighbours. A solution may
/// go wrong when the true answer is one of them.
const SENTINELS: [usize; 20] = [
    99, 100, 101, 127, 128, 200, 201, 202, 255, 256, 300, 400, 401, 500, 999, 1000, 1001, 9999,
    10_000, 10_001,
];

pub const ALL: &[TypedGenerator] = &[
    TypedGenerator {
        name: "small",
        about: Text::new("3 to 8 per side, with K from 1 to 4", "한 변이 3~8칸, K는 1~4"),
        frequency: Often,
        make: |random| any(random, 1..=4, [3..=8, 3..=8], 15..=55),
    },
    TypedGenerator {
        name: "save-the-jumps",
        about: Text::new(
            "jumps tempt early, and are needed late",
            "점프를 일찍 쓰기 쉽지만 나중에 필요함",
        ),
        frequency: Often,
        make: save_the_jumps,
    },
    TypedGenerator {
        name: "stepping-stones",
        about: Text::new(
            "one route, which needs each of its jumps",
            "경로가 하나뿐이고 그 점프가 모두 필요함",
        ),
        frequency: Often,
        make: stepping_stones,
    },
    TypedGenerator {
        name: "particular-jump",
        about: Text::new(
            "any of the eight jumps, even a backward one, is needed",
            "뒤로 가는 점프를 포함해 여덟 가지 중 하나가 꼭 필요함",
        ),
        frequency: Often,
        make: particular_jump,
    },
    TypedGenerator {
        name: "tiny",
        about: Text::new("1 to 4 per side", "한 변이 1~4칸"),
        frequency: Often,
        make: |random| any(random, 0..=3, [1..=3, 2..=4], 0..=30),
    },
    TypedGenerator {
        name: "exact-jumps",
        about: Text::new(
            "as many walls to clear as there are jumps, or one more",
            "넘어야 할 벽이 점프 수와 같거나 하나 더 많음",
        ),
        frequency: Often,
        make: |random| {
            let walls = random.between(1..=5);
            hurdles(random, walls)
        },
    },
    TypedGenerator {
        name: "thin",
        about: Text::new("2 or 3 cells across, and up to 30 long", "폭이 2~3칸, 길이는 30칸까지"),
        frequency: Often,
        make: |random| any(random, 1..=6, [2..=3, 4..=30], 5..=35),
    },
    TypedGenerator {
        name: "maze",
        about: Text::new("routes that must go up and left", "위와 왼쪽으로 가야 하는 경로"),
        frequency: Often,
        make: |random| {
            let [rows, cols] = [0; 2].map(|_| 2 * random.between(2..=7) + 1);
            let jumps = random.between(0..=3);
            let board = maze(random, rows, cols);
            finish(random, jumps, board)
        },
    },
    TypedGenerator {
        name: "spare-jumps",
        about: Text::new("more jumps than a route can use", "다 쓸 수 없을 만큼 많은 점프"),
        frequency: Often,
        make: |random| any(random, 5..=30, [2..=9, 2..=9], 0..=50),
    },
    TypedGenerator {
        name: "medium",
        about: Text::new("10 to 30 per side, and crowded", "한 변이 10~30칸이고 장애물이 많음"),
        frequency: Often,
        make: |random| any(random, 1..=10, [10..=30, 10..=30], 25..=50),
    },
    TypedGenerator {
        name: "one-line",
        about: Text::new(
            "a single row or column, where no jump fits",
            "점프할 수 없는 한 행이나 한 열",
        ),
        frequency: Sometimes,
        make: |random| {
            let longest = random.pick(&[4, 12, 200]);
            any(random, 0..=30, [1..=1, 2..=longest], 0..=8)
        },
    },
    TypedGenerator {
        name: "one-cell",
        about: Text::new("the start is the goal", "시작점이 곧 도착점"),
        frequency: Sometimes,
        make: |random| any(random, 0..=30, [1..=1, 1..=1], 0..=0),
    },
    TypedGenerator {
        name: "thirty-jumps",
        about: Text::new("all 30 jumps are needed", "점프 30번이 모두 필요함"),
        frequency: Sometimes,
        make: |random| hurdles(random, MOST_JUMPS),
    },
    TypedGenerator {
        name: "save-thirty-jumps",
        about: Text::new(
            "an open stretch that could use up all 30 jumps, then walls that need them",
            "점프 30번을 다 써 버릴 만한 빈 구간 뒤에 점프가 필요한 벽",
        ),
        frequency: Sometimes,
        make: |random| {
            let (rows, open) = (random.between(2..=3), random.between(34..=80));
            finish(random, MOST_JUMPS, open_then_walls(rows, open, MOST_JUMPS))
        },
    },
    TypedGenerator {
        name: "sentinel",
        about: Text::new("an answer such as 201, 255 or 10,000", "답이 201, 255, 10,000 같은 값"),
        frequency: Sometimes,
        make: sentinel,
    },
    TypedGenerator {
        name: "winding",
        about: Text::new("a route of thousands of moves", "수천 번 이동하는 경로"),
        frequency: Sometimes,
        make: |random| {
            let jumps = random.between(0..=2);
            let (rows, cols) = (random.between(150..=200), random.between(120..=200));
            let thickness = jumps.min(1) + 1;
            finish(random, jumps, snake(rows, cols, thickness, (rows - 1) / (thickness + 1) / 2))
        },
    },
    TypedGenerator {
        name: "large",
        about: Text::new("up to 200 per side, with few jumps", "한 변이 200칸까지, 점프는 적음"),
        frequency: Sometimes,
        make: |random| any(random, 0..=3, [60..=200, 60..=200], 10..=35),
    },
    TypedGenerator {
        name: "largest",
        about: Text::new("200 by 200, with K = 30", "200 × 200칸, K = 30"),
        frequency: Rarely,
        make: |random| any(random, 30..=30, [200..=200, 200..=200], 25..=40),
    },
    TypedGenerator {
        name: "walled-in-goal",
        about: Text::new(
            "a large board that must be searched to the end",
            "끝까지 탐색해야 하는 큰 격자판",
        ),
        frequency: Rarely,
        make: |random| {
            let side = random.between(100..=140);
            let board = with_goal_walled_in(scattered(random, side, side, 10));
            finish(random, MOST_JUMPS, board)
        },
    },
];

/// Boards with no obstacles, each with one more row or one more column than the last. They grow so
/// slowly because the number of routes grows very fast with the size.
pub fn ever_more_routes() -> Vec<Step> {
    (6..=32).map(|both: usize| open_board(both / 2, both.div_ceil(2))).collect()
}

pub fn ever_larger() -> Vec<Step> {
    [12, 35, 50, 70, 100, 140, 200].map(|side| open_board(side, side)).into()
}

pub fn ever_more_jumps() -> Vec<Step> {
    let board = with_goal_walled_in(grid(100, 100, |_| false));
    let with = |jumps| step(format!("K = {jumps}"), &BoardInput { jumps, grid: board.clone() });
    [0, 1, 3, 7, 15, 30].map(with).into()
}

fn open_board(rows: usize, cols: usize) -> Step {
    step(format!("{cols} × {rows}"), &BoardInput { jumps: 0, grid: grid(rows, cols, |_| false) })
}

/// The `board` as a valid input, with its start and goal made free. Half the time it is transposed.
fn finish(random: &mut Random, jumps: usize, mut board: Grid) -> AnyInstance {
    let ends = [Point::new(0, 0), board.last()];
    clear_walls(&mut board, ends);
    BoardInput::any(jumps, if random.chance(50) { board.transposed() } else { board })
}

fn any(
    random: &mut Random,
    jumps: RangeInclusive<usize>,
    sides: [RangeInclusive<usize>; 2],
    percents: RangeInclusive<usize>,
) -> AnyInstance {
    let [rows, cols] = sides.map(|side| random.between(side));
    let jumps = random.between(jumps);
    let percent = random.between(percents);
    let board = scattered(random, rows, cols, percent);
    finish(random, jumps, board)
}

fn with_goal_walled_in(mut board: Grid) -> Grid {
    let goal = board.last();
    build_walls(&mut board, around(goal));
    board
}

/// A board of `open` free columns, followed `walls` times by a solid column and a free one.
fn open_then_walls(rows: usize, open: usize, walls: usize) -> Grid {
    grid(rows, open + 2 * walls, |cell| cell.col >= open && (cell.col - open).is_multiple_of(2))
}

fn save_the_jumps(random: &mut Random) -> AnyInstance {
    let (rows, open, walls) = (random.between(2..=5), random.between(3..=7), random.between(1..=3));
    let mut board = open_then_walls(rows, open, walls);
    let obstacles = board.points().filter(|_| random.chance(12)).collect_vec();
    build_walls(&mut board, obstacles);
    let jumps = walls + random.between(0..=1);
    finish(random, jumps, board)
}

/// A board with `walls` solid columns to jump over. K equals `walls`, except that one time in five
/// it is one less, which is too few.
fn hurdles(random: &mut Random, walls: usize) -> AnyInstance {
    let (rows, spacing) = (random.between(2..=4), random.between(2..=4));
    let board =
        grid(rows, spacing * (walls + 1) - 1, |cell| (cell.col + 1).is_multiple_of(spacing));
    let jumps = walls - usize::from(random.chance(20));
    finish(random, jumps, board)
}

/// The cells that are one move away.
fn around(cell: Point) -> impl Iterator<Item = Point> {
    chain(STEPS, JUMPS).filter_map(move |(down, right)| cell.offset(down, right))
}

/// A way across an open square that keeps more than a move away from the `shunned` cells.
fn way_between(from: Point, to: Point, side: usize, shunned: &[Point]) -> Option<Vec<Point>> {
    let mut open = grid(side, side, |_| false);
    build_walls(&mut open, shunned.iter().flat_map(|&cell| chain([cell], around(cell))));
    clear_walls(&mut open, [from, to]);
    let board = horse_monkey::Board::new(open, MOST_JUMPS).ok()?.between(from, to).ok()?;
    Some(board.route().ok()??.cells().to_vec())
}

/// A board that can be solved only with one randomly chosen jump of the eight. All cells are walls
/// except for two routes: one from the start to the cell where that jump begins, and one from the
/// cell where it lands to the goal. The second route keeps more than one move away from the first,
/// so that no other move connects them.
fn particular_jump(random: &mut Random) -> AnyInstance {
    let (down, right) = random.pick(&JUMPS);
    loop {
        let side = random.between(8..=11);
        let goal = Point::new(side - 1, side - 1);
        let take_off = Point::new(random.between(2..=side - 3), random.between(2..=side - 3));
        if let Some(landing) = take_off.offset(down, right)
            && let Some(before) = way_between(Point::new(0, 0), take_off, side, &[landing, goal])
            && let Some(after) = way_between(landing, goal, side, &before)
        {
            let board = grid(side, side, |cell| !before.contains(&cell) && !after.contains(&cell));
            return finish(random, before.len() + after.len() - 1, board);
        }
    }
}

fn stepping_stones(random: &mut Random) -> AnyInstance {
    loop {
        let mut board = grid(random.between(4..=10), random.between(4..=10), |_| true);
        if let Some(jumps) = carve_stones(random, &mut board) {
            let jumps = jumps + random.pick(&[0, 0, 2]);
            return finish(random, jumps, board);
        }
    }
}

/// Carves a route through solid wall in which each cell is one move from only the cells before and
/// after it. Returns its number of jumps, or `None` if it gets stuck before the goal.
fn carve_stones(random: &mut Random, board: &mut Grid) -> Option<usize> {
    let mut here = Point::new(0, 0);
    let mut jumps = 0;
    clear_walls(board, [here]);
    while here != board.last() {
        let is_lonely =
            |&cell: &Point| around(cell).all(|near| near == here || !board.is_free(near));
        let is_wall = |&cell: &Point| board.contains(cell) && !board.is_free(cell);
        let onward = around(here).filter(is_wall).filter(is_lonely).collect_vec();
        if onward.is_empty() {
            return None;
        }

        let next = if onward.contains(&board.last()) { board.last() } else { random.pick(&onward) };
        jumps += usize::from(next.row != here.row && next.col != here.col);
        here = next;
        clear_walls(board, [here]);
    }
    Some(jumps)
}

/// A board with corridors from side to side, which go there and back `laps` times. The rows below
/// them are open.
fn snake(rows: usize, cols: usize, thickness: usize, laps: usize) -> Grid {
    grid(rows, cols, |cell| {
        let wall = cell.row / (thickness + 1);
        let is_corridor = cell.row.is_multiple_of(thickness + 1);
        let gap = if wall.is_multiple_of(2) { cols - 1 } else { 0 };
        !is_corridor && wall < 2 * laps && cell.col != gap
    })
}

fn sentinel(random: &mut Random) -> AnyInstance {
    let moves = random.pick(&SENTINELS);
    let (rows, cols, laps) = random.pick(&snakes_of_length(moves));
    finish(random, 0, snake(rows, cols, 1, laps))
}

/// Up to `count` boards of different sizes, each with no jumps and this answer.
pub fn with_answer(moves: usize, count: usize) -> Vec<AnyInstance> {
    let snakes = snakes_of_length(moves);
    let spread = snakes.iter().step_by(snakes.len() / count + 1);
    spread.map(|&(rows, cols, laps)| BoardInput::any(0, snake(rows, cols, 1, laps))).collect()
}

/// The rows, columns and laps of each [`snake`] whose answer is `moves`. With no jumps, its route
/// goes down once and crosses the width once for each corridor.
fn snakes_of_length(moves: usize) -> Vec<(usize, usize, usize)> {
    let snakes = iproduct!(0..50_usize, 2..=200_usize).filter_map(|(laps, cols)| {
        let rows = (moves + 1).checked_sub((2 * laps + 1) * (cols - 1))?;
        (4 * laps < rows && rows <= 200).then_some((rows, cols, laps))
    });
    snakes.collect()
}
