//! Baekjoon 17070 and 17069, 파이프 옮기기, by dynamic programming. This file can be submitted as
//! it is.
//!
//! **State.** `ways[row][col]` holds three counts: the push sequences that bring the head to that
//! cell, pointing right, diagonally or down. One count a cell would not do, because the way that
//! the pipe points decides which pushes may follow.
//!
//! **Recurrence.** Look at the last push. A pipe turns by at most 45°, so
//!
//! ```text
//! right    = right + diagonal          of the cell to the left
//! down     = down + diagonal           of the cell above
//! diagonal = right + diagonal + down   of the cell above and to the left
//! ```
//!
//! Each count needs only cells above or to the left, so reading order fills the table.
//!
//! **Cost.** O(N²). At N = 32 the answer needs 64 bits.

use std::io;

#[derive(Clone, Copy, Default)]
struct Ways {
    right: u64,
    diagonal: u64,
    down: u64,
}

impl Ways {
    fn total(self) -> u64 {
        self.right + self.diagonal + self.down
    }
}

fn main() {
    let text = io::read_to_string(io::stdin()).expect("the input is text");
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>());
    let mut next = || numbers.next().expect("the input goes on").expect("it is a number");

    // Rows and columns count from 1. Row 0 and column 0 are walls, which spares the edge tests.
    let side = next();
    let mut free = vec![vec![false; side + 1]; side + 1];
    for row in &mut free[1..] {
        for cell in &mut row[1..] {
            *cell = next() == 0;
        }
    }

    // The head starts at (1, 2) and must leave column 2 before it can point down.
    let mut ways = vec![vec![Ways::default(); side + 1]; side + 1];
    ways[1][2].right = 1;
    for row in 1..=side {
        for col in 3..=side {
            if !free[row][col] {
                continue;
            }
            let left = ways[row][col - 1];
            let above = ways[row - 1][col];
            ways[row][col].right = left.right + left.diagonal;
            ways[row][col].down = above.down + above.diagonal;

            // A diagonal push also needs the two cells beside the head's.
            if free[row - 1][col] && free[row][col - 1] {
                ways[row][col].diagonal = ways[row - 1][col - 1].total();
            }
        }
    }
    println!("{}", ways[side][side].total());
}
