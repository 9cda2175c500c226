//! horse-monkey as a Rust programmer would write it with the `pathfinding` crate: A* over (row,
//! column, jumps left). Its heuristic is the distance to the goal, less two for each jump left.

use std::io;

use pathfinding::prelude::astar;

const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn main() -> anyhow::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let mut number = || words.next().unwrap_or_default().parse::<i32>();
    let (jumps, width, height) = (number()?, number()?, number()?);
    let free: Vec<bool> = words.map(|word| word == "0").collect();
    let is_free = |row: i32, col: i32| {
        (0..height).contains(&row)
            && (0..width).contains(&col)
            && free[(row * width + col) as usize]
    };
    let route = astar(
        &(0, 0, jumps),
        |&(row, col, left): &(i32, i32, i32)| {
            let moves = STEPS.iter().map(move |step| (step, left));
            moves
                .chain(JUMPS.iter().map(move |jump| (jump, left - 1)))
                .map(move |((down, right), left)| ((row + down, col + right, left), 1))
                .filter(|&((row, col, left), _)| left >= 0 && is_free(row, col))
        },
        |&(row, col, left)| {
            let distance = height - 1 - row + width - 1 - col;
            (distance - 2 * left).max((distance + 2) / 3)
        },
        |&(row, col, _)| (row, col) == (height - 1, width - 1),
    );
    println!("{}", route.map_or(-1, |(_, moves)| moves));
    Ok(())
}
