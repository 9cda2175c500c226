//! Baekjoon 1577, 도로의 개수, by dynamic programming. This file can be submitted as it is.
//!
//! **State.** `ways[x][y]` is the number of shortest routes from (0, 0) to the crossing (x, y).
//!
//! **Recurrence.** A shortest route never steps back, so its last road comes from (x − 1, y) or
//! from (x, y − 1):
//!
//! ```text
//! ways[x][y] = ways[x - 1][y], if that road is open
//!            + ways[x][y - 1], if that road is open
//! ```
//!
//! What is closed is a road, not a crossing: both of its ends can still be reached in other ways.
//!
//! **Cost.** O(N·M).

use std::collections::HashSet;
use std::io;

fn main() {
    let text = io::read_to_string(io::stdin()).expect("the input is text");
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>());
    let mut next = || numbers.next().expect("the input goes on").expect("it is a number");

    // A road's ends come in either order, so each is stored with the lesser end first.
    let (n, m) = (next(), next());
    let mut closed = HashSet::new();
    for _ in 0..next() {
        let one = (next(), next());
        let other = (next(), next());
        closed.insert((one.min(other), one.max(other)));
    }

    // The answer fits in 63 bits, but the count at a dead end may not. A sum that wraps round is
    // still right modulo 2⁶⁴, and that is enough for the answer.
    let mut ways = vec![vec![0_u64; m + 1]; n + 1];
    ways[0][0] = 1;
    for x in 0..=n {
        for y in 0..=m {
            if x > 0 && !closed.contains(&((x - 1, y), (x, y))) {
                ways[x][y] = ways[x][y].wrapping_add(ways[x - 1][y]);
            }
            if y > 0 && !closed.contains(&((x, y - 1), (x, y))) {
                ways[x][y] = ways[x][y].wrapping_add(ways[x][y - 1]);
            }
        }
    }
    println!("{}", ways[n][m]);
}
