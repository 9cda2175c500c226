//! The complete search: breadth first, with one number a cell in place of K + 1 flags.
//!
//! **Idea.** Arrivals come in order of moves, so a new one is of use only if it has used fewer
//! jumps than all before it at that cell. The caller may also rule out hopeless arrivals.
//!
//! **Why it is correct.** Whatever could follow a dropped arrival can follow the earlier one, no
//! later and with no more jumps.
//!
//! **Cost.** Twelve moves from each arrival that is kept: at most K + 1 a cell.

use grid_io::work::Meter;

use super::Found;
use super::field::{Cell, Field};
use crate::TooCostly;

const WORK_PER_ARRIVAL: u64 = 12;
const ARRIVALS_PER_REPORT: usize = 1 << 12;

pub(super) enum Outcome {
    Found(Found),
    /// No route passes the caller's test. It holds the arrivals that it took to see that.
    Exhausted(usize),
    GaveUp,
}

#[derive(Clone, Copy, PartialEq)]
struct Arrival {
    cell: Cell,
    jumps: u32,
}

pub(super) struct Levels<'a> {
    field: &'a Field,
    meter: &'a Meter<'a>,
    keeps_trail: bool,
    /// An arrival must have used fewer jumps than this. It is 0 on an obstacle.
    to_beat: Vec<u32>,
}

impl<'a> Levels<'a> {
    pub fn new(field: &'a Field, keeps_trail: bool, meter: &'a Meter<'a>) -> Self {
        Self { field, meter, keeps_trail, to_beat: Vec::new() }
    }

    /// Follows the arrivals that are `hopeful(cell, jumps used, moves made)`. That test must not
    /// get easier with more jumps or moves. Now and then it asks `gives_up(arrivals, cells seen)`.
    pub fn search(
        &mut self,
        hopeful: impl Fn(Cell, u32, u32) -> bool,
        gives_up: impl Fn(usize, usize) -> bool,
    ) -> Result<Outcome, TooCostly> {
        let Field { start, goal, steps, jumps, most_jumps, .. } = *self.field;
        self.field.reset(&mut self.to_beat, most_jumps + 1);
        let to_beat = self.to_beat.as_mut_slice();
        to_beat[start as usize] = 0;
        let (mut level, mut next) = (vec![Arrival { cell: start, jumps: 0 }], Vec::new());
        let mut history: Vec<Arrival> = Vec::new();
        let mut level_starts: Vec<usize> = Vec::new();
        let (mut arrivals, mut reported, mut cells_seen) = (0, 0, 1);
        for moves in 1.. {
            if to_beat[goal as usize] <= most_jumps && level.iter().any(|it| it.cell == goal) {
                let last = Arrival { cell: goal, jumps: to_beat[goal as usize] };
                let trail = trace(self.field, last, &history, &level_starts);
                return Ok(Outcome::Found(Found { moves: moves - 1, trail }));
            }
            if level.is_empty() {
                break;
            }
            arrivals += level.len();
            if self.keeps_trail {
                level_starts.push(history.len());
                history.extend_from_slice(&level);
            }
            if arrivals - reported >= ARRIVALS_PER_REPORT {
                self.meter.spend((arrivals - reported) as u64 * WORK_PER_ARRIVAL)?;
                self.meter
                    .check_memory(size_of_val(&history[..]) as u64 + size_of_val(to_beat) as u64)?;
                reported = arrivals;
                if gives_up(arrivals, cells_seen) {
                    return Ok(Outcome::GaveUp);
                }
            }
            let mut arrive = |cell: Cell, jumps: u32| {
                let to_beat = &mut to_beat[cell as usize];
                if jumps < *to_beat {
                    cells_seen += usize::from(*to_beat > most_jumps);
                    *to_beat = jumps;
                    if hopeful(cell, jumps, moves) {
                        next.push(Arrival { cell, jumps });
                    }
                }
            };
            for here in &level {
                steps.iter().for_each(|&step| arrive(here.cell.wrapping_add(step), here.jumps));
                if here.jumps < most_jumps {
                    jumps
                        .iter()
                        .for_each(|&jump| arrive(here.cell.wrapping_add(jump), here.jumps + 1));
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        Ok(Outcome::Exhausted(arrivals))
    }
}

/// Walks back from `last`, finding in each level an arrival that leads to the one after it.
fn trace(field: &Field, mut last: Arrival, mut history: &[Arrival], starts: &[usize]) -> Vec<Cell> {
    let mut trail = vec![last.cell];
    for &start in starts.iter().rev() {
        let level;
        (history, level) = history.split_at(start);
        let leads_on = |from: &&Arrival| {
            last.jumps.wrapping_sub(from.jumps) < 2
                && field
                    .moves(from.cell)
                    .any(|(cell, used)| last == Arrival { cell, jumps: from.jumps + used })
        };
        last = *level.iter().find(leads_on).unwrap_or(&last);
        trail.push(last.cell);
    }
    trail.reverse();
    trail
}
