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

/// What a search has done so far.
pub(super) struct Effort {
    pub arrivals: usize,
    pub cells_seen: usize,
    pub moves: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Arrival {
    cell: Cell,
    jumps: u32,
}

/// An integer type that holds K + 1.
pub(super) trait JumpCount: Copy + Default + Into<u32> {
    fn of(jumps: u32) -> Self;
}

impl JumpCount for u8 {
    fn of(jumps: u32) -> Self {
        jumps as u8
    }
}

impl JumpCount for u16 {
    fn of(jumps: u32) -> Self {
        jumps as u16
    }
}

impl JumpCount for u32 {
    fn of(jumps: u32) -> Self {
        jumps
    }
}

pub(super) struct Levels<'a, J> {
    field: &'a Field,
    meter: &'a Meter<'a>,
    keeps_trail: bool,
    /// An arrival must have used fewer jumps than this. It is 0 on an obstacle.
    to_beat: Vec<J>,
}

impl<'a, J: JumpCount> Levels<'a, J> {
    pub fn new(field: &'a Field, keeps_trail: bool, meter: &'a Meter<'a>) -> Self {
        Self { field, meter, keeps_trail, to_beat: vec![J::default(); 64 * field.open.len()] }
    }

    /// Pages that hold no open cell are never touched.
    fn reset(&mut self) {
        let unseen = J::of(self.field.most_jumps + 1);
        let eight_cells: [[J; 8]; 256] = std::array::from_fn(|bits| {
            std::array::from_fn(|bit| if bits >> bit & 1 == 1 { unseen } else { J::default() })
        });
        let words = self.to_beat.as_chunks_mut::<64>().0.iter_mut().zip(&self.field.open);
        for (cells, word) in words.filter(|(_, word)| **word != 0) {
            for (cells, bits) in cells.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
                *cells = eight_cells[usize::from(bits)];
            }
        }
    }

    /// Follows the arrivals that are `hopeful(cell, jumps used, moves made)`. That test must not
    /// get easier with more jumps or moves. Now and then it asks whether it `gives_up`.
    pub fn search(
        &mut self,
        hopeful: impl Fn(Cell, u32, u32) -> bool,
        gives_up: impl Fn(Effort) -> bool,
    ) -> Result<Outcome, TooCostly> {
        let Field { start, goal, most_jumps, .. } = *self.field;
        self.reset();
        let to_beat = self.to_beat.as_mut_slice();
        to_beat[start as usize] = J::of(0);
        let (mut level, mut next) = (vec![Arrival { cell: start, jumps: 0 }], Vec::new());
        let mut history: Vec<Arrival> = Vec::new();
        let mut level_starts: Vec<usize> = Vec::new();
        let (mut arrivals, mut reported, mut cells_seen) = (0, 0, 1);
        for moves in 1.. {
            if to_beat[goal as usize].into() <= most_jumps && level.iter().any(|it| it.cell == goal)
            {
                let last = Arrival { cell: goal, jumps: to_beat[goal as usize].into() };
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
                if gives_up(Effort { arrivals, cells_seen, moves }) {
                    return Ok(Outcome::GaveUp);
                }
            }
            cells_seen += expand(self.field, &level, to_beat, &mut next);
            next.retain(|arrival| hopeful(arrival.cell, arrival.jumps, moves));
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        Ok(Outcome::Exhausted(arrivals))
    }
}

/// Adds to `next` the useful arrivals one move after `level`, and tells how many cells were new.
#[inline]
fn expand<J: JumpCount>(
    field: &Field,
    level: &[Arrival],
    to_beat: &mut [J],
    next: &mut Vec<Arrival>,
) -> usize {
    let mut new_cells = 0;
    for &here in level {
        let mut arrive = |offset: Cell, jumps: u32| {
            let cell = here.cell.wrapping_add(offset);
            let before: u32 = to_beat[cell as usize].into();
            if jumps < before {
                new_cells += usize::from(before > field.most_jumps);
                to_beat[cell as usize] = J::of(jumps);
                next.push(Arrival { cell, jumps });
            }
        };
        field.steps.iter().for_each(|&step| arrive(step, here.jumps));
        if here.jumps < field.most_jumps {
            field.jumps.iter().for_each(|&jump| arrive(jump, here.jumps + 1));
        }
    }
    new_cells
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
