//! Wrong solvers: the breadth-first search, with one rule bent at a time.

use std::collections::VecDeque;

use itertools::{Itertools, iproduct};

use super::{HorseMonkey, JUMPS, Move, STEPS};
use crate::problems::{Mistake, Prediction, Problem, numbers};

const INFINITIES: [i64; 10] = [100, 127, 200, 255, 400, 999, 1000, 5000, 9999, 10_000];

pub const ALL: &[Mistake] = &[
    Mistake {
        name: "one-visited-flag",
        explanation: "Your search keeps one visited flag a cell, but a later arrival with more jumps \
                      left may be the only one that gets through. Keep a flag for each (row, column, jumps used).",
        variants: 2,
        model: |input, variant| Search::of(input).in_any_order(1, variant == 1),
    },
    Mistake {
        name: "has-jumped-flag",
        explanation: "Your search remembers only whether it has jumped, not how often. Keep a visited \
                      flag for each number of jumps used, from 0 to K.",
        variants: 2,
        model: |input, variant| Search::of(input).in_any_order(2, variant == 1),
    },
    Mistake {
        name: "w-and-h-swapped",
        explanation: "The second line is W then H: the width comes first. Your solution takes the first \
                      number for the number of rows.",
        variants: 2,
        model: |input, reads_by_line| match Search::of(input) {
            search if reads_by_line == 1 && search.rows != search.cols => Prediction::Crashes,
            search => Search { rows: search.cols, cols: search.rows, ..search }.run(),
        },
    },
    Mistake {
        name: "k-off-by-one",
        explanation: "Your solution allows one jump too many or too few. A jump is allowed while fewer \
                      than K have been used.",
        variants: 2,
        model: |input, variant| {
            bent(input, |search| {
                search.most_jumps = (search.most_jumps + 2 * variant).saturating_sub(1)
            })
        },
    },
    Mistake {
        name: "exactly-k-jumps",
        explanation: "Your solution accepts the goal only after exactly K jumps. Any number from 0 to K will do.",
        variants: 1,
        model: |input, _| bent(input, |search| search.least_jumps = search.most_jumps),
    },
    Mistake {
        name: "jump-table-slip",
        explanation: "One of the eight knight's jumps is missing or mistyped in your table. Check that \
                      it has every (±1, ±2) and (±2, ±1), once each.",
        variants: 24,
        model: |input, variant| {
            let (down, right) = JUMPS[variant % 8];
            // A wrong sign only repeats another jump; a wrong digit makes a new move.
            let size = (variant / 8) as isize;
            bent(input, |search| match size {
                0 => drop(search.jumps.remove(variant)),
                _ => search.jumps[variant % 8] = (size * down.signum(), size * right.signum()),
            })
        },
    },
    Mistake {
        name: "only-right-and-down",
        explanation: "Your monkey makes some of its moves only to the right and down. A shortest route \
                      may have to go up or left.",
        variants: 3,
        model: |input, variant| {
            let goes_on = |&(down, right): &Move| down >= 0 && right >= 0;
            bent(input, |search| {
                search.steps.retain(|step| variant == 2 || goes_on(step));
                search.jumps.retain(|jump| variant == 1 || goes_on(jump));
            })
        },
    },
    Mistake {
        name: "jumps-stopped-by-obstacles",
        explanation: "Your jumps are stopped by obstacles on the way. A jump clears them: only the cell \
                      that it lands on must be free.",
        variants: 4,
        model: |input, variant| {
            // In halves of the jump's long side, and in its short side.
            let paths: [&[Move]; 4] = [&[(1, 0)], &[(1, 0), (1, 1)], &[(1, 0), (2, 0)], &[(1, 1)]];
            bent(input, |search| search.passes_over = paths[variant])
        },
    },
    Mistake {
        name: "start-is-goal",
        explanation: "On a 1×1 board the start is the goal, and the answer is 0. Your solution looks for \
                      the goal only after a move.",
        variants: 1,
        model: |input, _| {
            Prediction::number(Some(truth(input)).filter(|&moves| moves != 0).unwrap_or(-1))
        },
    },
    Mistake {
        name: "small-infinity",
        explanation: "Your value for \"infinity\" is too small. A winding route can be 20,000 moves long.",
        variants: 2 * INFINITIES.len(),
        model: |input, variant| match (truth(input), INFINITIES[variant / 2]) {
            (moves, infinity) if moves >= infinity => {
                Prediction::number([-1, infinity][variant % 2])
            }
            (moves, _) => Prediction::number(moves),
        },
    },
    Mistake {
        name: "thirty-layers",
        explanation: "With K = 30 the jumps used run from 0 to 30, which is 31 values, and your table \
                      has room for only 30.",
        variants: 3,
        model: |input, variant| match Search::of(input) {
            search if search.most_jumps < 30 => Prediction::number(truth(input)),
            search if variant == 0 => Search { most_jumps: 29, ..search }.run(),
            // Indexed by jumps left, it fails at once; by jumps used, when the thirtieth is made.
            _ if variant == 1 => Prediction::Crashes,
            search => Search { crashes_at: 30, ..search }.run(),
        },
    },
];

fn truth(input: &str) -> i64 {
    HorseMonkey.answer(input).and_then(|answer| answer.parse().ok()).unwrap_or(-1)
}

fn bent(input: &str, bend: impl FnOnce(&mut Search)) -> Prediction {
    let mut search = Search::of(input);
    bend(&mut search);
    search.run()
}

#[derive(Clone)]
struct Search {
    rows: usize,
    cols: usize,
    cells: Vec<usize>,
    steps: Vec<Move>,
    jumps: Vec<Move>,
    jumps_first: bool,
    least_jumps: usize,
    most_jumps: usize,
    /// Visited flags a cell. The last stands for all larger numbers of jumps.
    layers: usize,
    passes_over: &'static [Move],
    crashes_at: usize,
}

impl Search {
    fn of(input: &str) -> Self {
        let numbers = numbers(input);
        Self {
            rows: numbers[2],
            cols: numbers[1],
            cells: numbers[3..].to_vec(),
            steps: STEPS.to_vec(),
            jumps: JUMPS.to_vec(),
            jumps_first: false,
            least_jumps: 0,
            most_jumps: numbers[0],
            layers: numbers[0] + 2,
            passes_over: &[],
            crashes_at: usize::MAX,
        }
    }

    /// With too few flags the answer can hang on the order of the moves, which is anyone's choice.
    fn in_any_order(self, layers: usize, jumps_first: bool) -> Prediction {
        let answers = iproduct!(0..4, [false, true]).map(|(turns, mirrored)| {
            let mut search = Self { layers, jumps_first, ..self.clone() };
            search.steps.rotate_left(turns);
            search.jumps.rotate_left(2 * turns + 1);
            if mirrored {
                search.steps.reverse();
                search.jumps.reverse();
            }
            search.run()
        });
        answers.dedup().exactly_one().unwrap_or(Prediction::Unknown)
    }

    fn free_cell(&self, from: usize, (down, right): Move) -> Option<usize> {
        let row = (from / self.cols).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let col = (from % self.cols).checked_add_signed(right).filter(|&col| col < self.cols)?;
        Some(row * self.cols + col).filter(|&cell| self.cells[cell] == 0)
    }

    fn clears(&self, from: usize, (down, right): Move) -> bool {
        self.passes_over.iter().all(|&(long, short)| {
            let (rows, cols) = if down.abs() == 2 { (long, short) } else { (short, long) };
            self.free_cell(from, (rows * down.signum(), cols * right.signum())).is_some()
        })
    }

    fn run(&self) -> Prediction {
        let mut moves: Vec<(Move, usize)> = self.steps.iter().map(|&step| (step, 0)).collect();
        moves.extend(self.jumps.iter().map(|&jump| (jump, 1)));
        moves.rotate_left(if self.jumps_first { self.steps.len() } else { 0 });
        let mut seen = vec![false; self.cells.len() * self.layers];
        seen[0] = true;
        let mut queue = VecDeque::from([(0, 0, 0)]);
        while let Some((here, used, distance)) = queue.pop_front() {
            if here == self.cells.len() - 1 && used >= self.least_jumps {
                return Prediction::number(distance);
            }
            for &(offset, jumped) in
                moves.iter().filter(|(_, jumped)| used + jumped <= self.most_jumps)
            {
                let Some(next) = self.free_cell(here, offset) else { continue };
                if used + jumped == self.crashes_at {
                    return Prediction::Crashes;
                }
                let flag = &mut seen[next * self.layers + (used + jumped).min(self.layers - 1)];
                if !*flag && (jumped == 0 || self.clears(here, offset)) {
                    *flag = true;
                    queue.push_back((next, used + jumped, distance + 1));
                }
            }
        }
        Prediction::number(-1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_rule_bent_the_model_is_right() {
        for case in crate::test_set::generated(&HorseMonkey, 1, 400) {
            assert_eq!(Search::of(&case.input).run(), Prediction::Prints(case.expected));
        }
    }
}
