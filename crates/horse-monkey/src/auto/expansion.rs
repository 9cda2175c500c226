//! The dominance search's inner loop, over a list of arrivals.

use std::mem;

use grid_io::internal::BitSet;

use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, REACH, WINDOW};
use crate::route::{JUMPS, STEPS};

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
pub(super) type Buffer = [Arrival; RING];
const RING: usize = 1 << 10;
/// A wide level empties it once it holds so many, and so keeps to a small part of the cache.
const BATCH: usize = 256;

/// So many arrivals fit in the buffer, with all that one move leads to.
pub(super) const NARROW_LEVEL: usize = RING / (1 + STEPS.len() + JUMPS.len());

/// What several levels did.
pub(super) struct Levels {
    pub moves: u32,
    pub arrivals: usize,
    pub new_cells: usize,
}

/// The entry of a free cell before its first arrival.
pub(super) fn unreached(most_jumps: u32) -> u32 {
    most_jumps + 2
}

pub(super) trait Entry: Copy + Ord {
    /// `entry` is at most that of a cell that is not reached.
    fn new(entry: u32) -> Self;
}

impl Entry for u8 {
    fn new(entry: u32) -> Self {
        entry as u8
    }
}

impl Entry for u32 {
    fn new(entry: u32) -> Self {
        entry
    }
}

/// Eleven moves in twelve are dominated, so the compiler should lay those out in a straight line.
#[cold]
#[inline]
fn unlikely() {}

/// The inner loop's state. Its `buffer` is a ring, which `end` goes round.
struct Expansion<'a> {
    grid: &'a PaddedGrid,
    can_jump: Option<&'a BitSet>,
    buffer: &'a mut Buffer,
    end: usize,
    new_cells: usize,
}

impl Expansion<'_> {
    /// Makes every move from `here`. Among many obstacles no branch could guess which steps are of use, so
    /// there they are `BRANCHLESS`: each is written down, and kept by moving on.
    #[inline(always)]
    fn move_from<E: Entry, const BRANCHLESS: bool>(&mut self, here: Arrival, entries: &mut [E]) {
        let Self { grid, can_jump, .. } = *self;
        // All the moves share one check of the bounds.
        let pitch = grid.pitch as usize;
        let window = &mut entries[grid.corner_of_window(here.cell)..][..2 * REACH * pitch + WINDOW];

        let mut arrive = |place: Place, offset: Cell, jumps: u32, is_branchless: bool| {
            let entry = &mut window[place.row * pitch + place.col];
            let (before, after) = (*entry, E::new(jumps + 1));
            if is_branchless || after < before {
                if !is_branchless {
                    unlikely();
                }
                self.new_cells += usize::from(before == E::new(unreached(grid.most_jumps)));
                *entry = after.min(before);
                self.buffer[self.end % RING] =
                    Arrival { cell: here.cell.wrapping_add(offset), jumps };
                self.end += usize::from(after < before);
            }
        };

        for (step, offset) in STEPS.into_iter().zip(grid.steps) {
            arrive(Place::after(step), offset, here.jumps, BRANCHLESS);
        }
        if here.jumps < grid.most_jumps && can_jump.is_none_or(|it| it.contains(here.cell as usize))
        {
            for (jump, &offset) in JUMPS.into_iter().zip(&grid.jumps) {
                arrive(Place::after(jump), offset, here.jumps + 1, false);
            }
        }
    }
}

/// Adds to `next_level` what follows from `level`, and tells how many of its cells were new. Inlined,
/// it runs short of registers.
#[inline(never)]
pub(super) fn expand<E: Entry, const BRANCHLESS: bool>(
    grid: &PaddedGrid,
    can_jump: Option<&BitSet>,
    level: &[Arrival],
    entries: &mut [E],
    buffer: &mut Buffer,
    next_level: &mut Vec<Arrival>,
) -> usize {
    let mut expansion = Expansion { grid, can_jump, buffer, end: 0, new_cells: 0 };
    for &here in level {
        expansion.move_from::<E, BRANCHLESS>(here, entries);
        if expansion.end >= BATCH {
            next_level.extend_from_slice(&expansion.buffer[..expansion.end]);
            expansion.end = 0;
        }
    }
    next_level.extend_from_slice(&expansion.buffer[..expansion.end]);
    expansion.new_cells
}

/// Makes level after level within the `buffer`, while they are narrow. The first goes into the `targets`.
#[inline(never)]
pub(super) fn expand_narrow<E: Entry>(
    grid: &PaddedGrid,
    can_jump: Option<&BitSet>,
    level: &mut Vec<Arrival>,
    [mut targets, mut sources]: [&mut [E]; 2],
    buffer: &mut Buffer,
    most_arrivals: usize,
) -> Levels {
    buffer[..level.len()].copy_from_slice(level);
    let mut expansion = Expansion { grid, can_jump, buffer, end: level.len(), new_cells: 0 };
    let mut start = 0;
    let (mut moves, mut arrivals) = (0, 0);

    'levels: loop {
        let (first, end) = (start, expansion.end);
        let length = end - start;
        if !(1..=NARROW_LEVEL).contains(&length) || arrivals >= most_arrivals {
            break;
        }
        while start != end {
            let here = expansion.buffer[start % RING];
            if here.cell == grid.goal {
                // The search ends with this level, so it is given back whole.
                (start, expansion.end) = (first, end);
                break 'levels;
            }
            expansion.move_from::<E, false>(here, targets);
            start += 1;
        }
        mem::swap(&mut targets, &mut sources);
        moves += 1;
        arrivals += length;
    }

    level.clear();
    while start != expansion.end {
        level.push(expansion.buffer[start % RING]);
        start += 1;
    }
    Levels { moves, arrivals, new_cells: expansion.new_cells }
}
