//! The dominance search's number for each cell, and its inner loop over a list of arrivals.
//!
//! Every move changes the cell's colour on a chessboard. So each colour has an array of its own,
//! and one level of the search writes to just one of them.

use std::{array, mem};

use grid_io::internal::BitSet;

use super::blocks::{self, Blocks, Changes};
use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, REACH, WINDOW};
use crate::route::{JUMPS, STEPS};

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
type Buffer = [Arrival; 1 << u8::BITS];

/// So many arrivals fit in the buffer, with all that one move leads to.
pub(super) const NARROW_LEVEL: usize = u8::MAX as usize / (1 + STEPS.len() + JUMPS.len());

/// What several levels did.
pub(super) struct Levels {
    pub moves: u32,
    pub arrivals: usize,
    pub new_cells: usize,
}

/// A cell's entry is one more than the fewest jumps that have reached it, and 0 on an obstacle.
/// Before the first arrival it is as if K + 1 jumps had.
pub(super) struct JumpsToBeat<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    /// The cells from which some jump lands. Between thick walls there are few. Where the walls are
    /// broken up that is nearly all, and it is left out.
    can_jump: Option<BitSet>,
    buffer: Buffer,
}

/// By colour. With a small K most of the time goes on fetching memory, so a byte is used where it
/// is enough.
enum Entries {
    Narrow([Vec<u8>; 2]),
    Wide([Vec<u32>; 2]),
}

pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if unreached(most_jumps) <= u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

pub(super) fn unreached(most_jumps: u32) -> u32 {
    most_jumps + 2
}

trait Entry: Copy + Into<u32> {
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

impl<'a> JumpsToBeat<'a> {
    /// It must be restarted before it is used.
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let length = grid.free.bits() / 2 + blocks::overhang(grid);
        let entries = if bytes_per_cell(grid.most_jumps) == 1 {
            Entries::Narrow(array::from_fn(|_| vec![0; length]))
        } else {
            Entries::Wide(array::from_fn(|_| vec![0; length]))
        };
        Self {
            grid,
            entries,
            can_jump: (grid.most_jumps > 0 && !grid.terrain.is_broken_up)
                .then(|| grid.cells_that_can_jump()),
            buffer: [Arrival { cell: 0, jumps: 0 }; _],
        }
    }

    /// Forgets every arrival but the one at the start.
    pub fn restart(&mut self) {
        match &mut self.entries {
            Entries::Narrow(entries) => restart(self.grid, entries),
            Entries::Wide(entries) => restart(self.grid, entries),
        }
    }

    /// The best arrival at `cell` so far.
    #[inline]
    pub fn arrival_at(&self, cell: Cell) -> Option<Arrival> {
        let (colour, index) = (cell as usize % 2, cell as usize / 2);
        let entry = match &self.entries {
            Entries::Narrow(entries) => entries[colour][index].into(),
            Entries::Wide(entries) => entries[colour][index],
        };
        let jumps = entry.wrapping_sub(1);
        (jumps <= self.grid.most_jumps).then_some(Arrival { cell, jumps })
    }

    pub fn bytes(&self) -> usize {
        self.grid.free.bits() * bytes_per_cell(self.grid.most_jumps)
    }

    /// Adds to `next` the arrivals one move after `level` that are not dominated. They are on cells
    /// of this `colour`. It tells how many of their cells were new.
    #[inline]
    pub fn expand(&mut self, level: &[Arrival], colour: usize, next: &mut Vec<Arrival>) -> usize {
        let Self { grid, entries, can_jump, buffer } = self;
        let can_jump = can_jump.as_ref();
        match (entries, grid.terrain.defeats_branches) {
            (Entries::Narrow(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Narrow(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Wide(it), true) => {
                expand::<_, true>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
            (Entries::Wide(it), false) => {
                expand::<_, false>(grid, can_jump, level, &mut it[colour], buffer, next)
            }
        }
    }

    /// Replaces a narrow `level` by the next again and again, until it is wide or empty or has the goal,
    /// or `most_arrivals` have moved on. In a corridor, a call for each level would take most of the time.
    pub fn expand_while_narrow(
        &mut self,
        level: &mut Vec<Arrival>,
        colour: usize,
        most_arrivals: usize,
    ) -> Levels {
        let Self { grid, entries, can_jump, buffer } = self;
        let can_jump = can_jump.as_ref();
        match entries {
            Entries::Narrow(it) => expand_narrow(
                grid,
                can_jump,
                level,
                starting_with(colour, it),
                buffer,
                most_arrivals,
            ),
            Entries::Wide(it) => expand_narrow(
                grid,
                can_jump,
                level,
                starting_with(colour, it),
                buffer,
                most_arrivals,
            ),
        }
    }

    /// The same for a level that is held as `blocks`, which only a board with narrow entries has.
    pub fn expand_blocks(&mut self, blocks: &mut Blocks<'_>, colour: usize) -> Changes {
        let Entries::Narrow([even, odd]) = &mut self.entries else { return Changes::default() };
        let (sources, targets) = if colour == 0 { (odd, even) } else { (even, odd) };
        blocks.advance(sources, targets, colour)
    }
}

fn starting_with<E>(colour: usize, [even, odd]: &mut [Vec<E>; 2]) -> [&mut [E]; 2] {
    if colour == 0 { [even, odd] } else { [odd, even] }
}

fn restart<E: Entry>(grid: &PaddedGrid, entries: &mut [Vec<E>; 2]) {
    // Vector instructions suit halves of a word.
    const CELLS: usize = 32;
    let unreached = unreached(grid.most_jumps);
    for (colour, entries) in entries.iter_mut().enumerate() {
        let (runs, _) = entries[..grid.free.bits() / 2].as_chunks_mut::<{ CELLS / 2 }>();
        for (index, run) in runs.iter_mut().enumerate() {
            let free = (grid.free.word(index / 2) >> (index % 2 * CELLS + colour)) as u32;
            *run = array::from_fn(|lane| {
                E::new(if free & 1 << (2 * lane) != 0 { unreached } else { 0 })
            });
        }
    }
    entries[grid.start as usize % 2][grid.start as usize / 2] = E::new(1);
}

/// The inner loop's state. Its `buffer` is a ring, in which `end` wraps round.
struct Expansion<'a> {
    grid: &'a PaddedGrid,
    can_jump: Option<&'a BitSet>,
    buffer: &'a mut Buffer,
    end: u8,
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
            let (before, after): (u32, u32) = ((*entry).into(), jumps + 1);
            if is_branchless || after < before {
                self.new_cells += usize::from(before == unreached(grid.most_jumps));
                *entry = E::new(after.min(before));
                self.buffer[usize::from(self.end)] =
                    Arrival { cell: here.cell.wrapping_add(offset), jumps };
                self.end = self.end.wrapping_add(u8::from(after < before));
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

/// Inlined, it runs short of registers.
#[inline(never)]
fn expand<E: Entry, const BRANCHLESS: bool>(
    grid: &PaddedGrid,
    can_jump: Option<&BitSet>,
    level: &[Arrival],
    entries: &mut [E],
    buffer: &mut Buffer,
    next_level: &mut Vec<Arrival>,
) -> usize {
    let mut expansion = Expansion { grid, can_jump, buffer, end: 0, new_cells: 0 };
    for chunk in level.chunks(NARROW_LEVEL) {
        expansion.end = 0;
        for &here in chunk {
            expansion.move_from::<E, BRANCHLESS>(here, entries);
        }
        next_level.extend_from_slice(&expansion.buffer[..usize::from(expansion.end)]);
    }
    expansion.new_cells
}

#[inline(never)]
fn expand_narrow<E: Entry>(
    grid: &PaddedGrid,
    can_jump: Option<&BitSet>,
    level: &mut Vec<Arrival>,
    [mut targets, mut sources]: [&mut [E]; 2],
    buffer: &mut Buffer,
    most_arrivals: usize,
) -> Levels {
    buffer[..level.len()].copy_from_slice(level);
    let mut expansion = Expansion { grid, can_jump, buffer, end: level.len() as u8, new_cells: 0 };
    let mut start = 0_u8;
    let (mut moves, mut arrivals) = (0, 0);

    'levels: loop {
        let (first, end) = (start, expansion.end);
        let length = usize::from(end.wrapping_sub(start));
        if !(1..=NARROW_LEVEL).contains(&length) || arrivals >= most_arrivals {
            break;
        }
        while start != end {
            let here = expansion.buffer[usize::from(start)];
            if here.cell == grid.goal {
                (start, expansion.end) = (first, end);
                break 'levels;
            }
            expansion.move_from::<E, false>(here, targets);
            start = start.wrapping_add(1);
        }
        mem::swap(&mut targets, &mut sources);
        moves += 1;
        arrivals += length;
    }

    level.clear();
    while start != expansion.end {
        level.push(expansion.buffer[usize::from(start)]);
        start = start.wrapping_add(1);
    }
    Levels { moves, arrivals, new_cells: expansion.new_cells }
}
