//! Baekjoon 17070, 파이프 옮기기 1, by depth-first search. This file can be submitted as it is.
//!
//! **State.** A pipe is its head's cell and the way that it points. The tail follows from those.
//!
//! **Recurrence.** The ways from a state are the sum of the ways from each state that one push
//! leads to. A pipe whose head is at the goal has one way: to stay.
//!
//! Nothing is marked as visited. Two push sequences that meet are still two sequences.
//!
//! **Cost.** The search walks every sequence, about 3.3ᴺ of them. That is fine for N ≤ 16, and
//! hopeless for the N = 32 of 17069. `dp.rs` counts the ways to each state only once.

use std::io;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Right,
    Diagonal,
    Down,
}

/// The push sequences that lead to the goal from a pipe with its head at (`row`, `col`).
fn ways(free: &[Vec<bool>], row: usize, col: usize, direction: Direction) -> u64 {
    let last = free.len() - 1;
    if row == last && col == last {
        return 1;
    }
    let right_is_free = col < last && free[row][col + 1];
    let below_is_free = row < last && free[row + 1][col];

    // A pipe turns by at most 45°, so it never goes from `Down` to `Right` or back.
    let mut total = 0;
    if direction != Direction::Down && right_is_free {
        total += ways(free, row, col + 1, Direction::Right);
    }
    if direction != Direction::Right && below_is_free {
        total += ways(free, row + 1, col, Direction::Down);
    }

    // A diagonal push needs three free cells, not only the one that the head lands on.
    if right_is_free && below_is_free && free[row + 1][col + 1] {
        total += ways(free, row + 1, col + 1, Direction::Diagonal);
    }
    total
}

fn main() {
    let text = io::read_to_string(io::stdin()).expect("the input is text");
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>());
    let mut next = || numbers.next().expect("the input goes on").expect("it is a number");

    let side = next();
    let free: Vec<Vec<bool>> =
        (0..side).map(|_| (0..side).map(|_| next() == 0).collect()).collect();

    // Counted from 0, the pipe starts across (0, 0) and (0, 1).
    println!("{}", ways(&free, 0, 1, Direction::Right));
}
