//! Baekjoon 1600, 말이 되고픈 원숭이, by breadth-first search. This file can be submitted as it is.
//!
//! **State.** The monkey's cell, and how many jumps it has used. The cell alone would not do: a
//! later arrival that has kept a jump may be the only one that gets past the next wall.
//!
//! **Recurrence.** A step leads to a neighbour with as many jumps used. A knight's jump leads to
//! one more, if that is at most K. Every move costs 1, so the search first meets each state by its
//! fewest moves, and the first state on the goal gives the answer.
//!
//! **Cost.** Twelve moves from each of W·H·(K + 1) states.

use std::collections::VecDeque;
use std::io;

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const JUMPS: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

struct State {
    row: usize,
    col: usize,
    jumps: usize,
    moves: usize,
}

fn fewest_moves(free: &[Vec<bool>], most_jumps: usize) -> Option<usize> {
    let (height, width) = (free.len(), free[0].len());
    let mut visited = vec![vec![vec![false; width]; height]; most_jumps + 1];
    let mut queue = VecDeque::from([State { row: 0, col: 0, jumps: 0, moves: 0 }]);
    visited[0][0][0] = true;

    while let Some(here) = queue.pop_front() {
        // Testing here, and not on each move, also covers the board of one cell.
        if here.row == height - 1 && here.col == width - 1 {
            return Some(here.moves);
        }

        for (offsets, jumps) in [(&STEPS[..], here.jumps), (&JUMPS[..], here.jumps + 1)] {
            for &(down, right) in offsets {
                // Below 0 the sum wraps round to a huge number, so one test covers both edges.
                let row = here.row.wrapping_add_signed(down);
                let col = here.col.wrapping_add_signed(right);
                let is_legal = jumps <= most_jumps && row < height && col < width && free[row][col];

                // The flag is in the layer of the new state, and is set as that enters the queue.
                if is_legal && !visited[jumps][row][col] {
                    visited[jumps][row][col] = true;
                    queue.push_back(State { row, col, jumps, moves: here.moves + 1 });
                }
            }
        }
    }
    None
}

fn main() {
    let text = io::read_to_string(io::stdin()).expect("the input is text");
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>());
    let mut next = || numbers.next().expect("the input goes on").expect("it is a number");

    // The width comes before the height.
    let (most_jumps, width, height) = (next(), next(), next());
    let free: Vec<Vec<bool>> =
        (0..height).map(|_| (0..width).map(|_| next() == 0).collect()).collect();

    match fewest_moves(&free, most_jumps) {
        Some(moves) => println!("{moves}"),
        None => println!("-1"),
    }
}
