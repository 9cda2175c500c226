//! Boards for the workloads. They are plain text, so that xtask builds none of what it measures.

use std::fmt;

use itertools::iproduct;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A seeded source of random numbers, so that a workload is the same on every run.
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }
}

/// A row and a column.
pub type Cell = (usize, usize);

/// A square board. It displays as the problems' inputs have it: a row a line, with 1 for a wall.
pub struct Square {
    pub side: usize,
    is_wall: Vec<bool>,
}

impl Square {
    pub fn new(side: usize, is_wall: impl FnMut(Cell) -> bool) -> Self {
        Self { side, is_wall: iproduct!(0..side, 0..side).map(is_wall).collect() }
    }

    /// Makes a perfect maze with thin walls, by a random depth-first search. `side` must be odd.
    pub fn maze(random: &mut Random, side: usize) -> Self {
        let mut maze = Self::new(side, |cell| cell != (0, 0));
        let mut path: Vec<Cell> = vec![(0, 0)];
        while let Some(&(row, col)) = path.last() {
            let mut rooms = vec![
                (row, col + 2),
                (row + 2, col),
                (row, col.wrapping_sub(2)),
                (row.wrapping_sub(2), col),
            ];
            rooms.retain(|&(row, col)| row.max(col) < side && maze.is_wall[row * side + col]);
            if rooms.is_empty() {
                path.pop();
                continue;
            }

            let room = rooms[random.below(rooms.len())];
            let door = (row.midpoint(room.0), col.midpoint(room.1));
            maze.set([door, room], false);
            path.push(room);
        }
        maze
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.side, |(row, col)| self.is_wall[col * self.side + row])
    }

    pub fn set(&mut self, cells: impl IntoIterator<Item = Cell>, is_wall: bool) {
        for (row, col) in cells {
            self.is_wall[row * self.side + col] = is_wall;
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.is_wall.chunks(self.side) {
            let line: String =
                row.iter().map(|&is_wall| if is_wall { "1 " } else { "0 " }).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
