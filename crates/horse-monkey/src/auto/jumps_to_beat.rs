//! The dominance search's number for each cell, and its inner loop.

use std::array;
use std::ops::Range;

use super::padded_grid::{Arrival, Cell, PaddedGrid};

/// New arrivals gather here first. It cannot grow, so the inner loop makes no call, which measured
/// about a twentieth faster.
type Buffer = [Arrival; 1 << u8::BITS];

/// An arrival must have used fewer jumps than its cell's entry. That is 0 on an obstacle.
pub(super) struct JumpsToBeat<'a> {
    grid: &'a PaddedGrid,
    entries: Entries,
    /// The words of cells whose entries have been filled in. Fresh pages are slow, and a search that
    /// the short cut ends has touched few.
    filled: Range<usize>,
    buffer: Buffer,
}

/// With a small K most of the time goes on fetching memory, so a byte is used where it is enough.
enum Entries {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

pub(super) fn bytes_per_cell(most_jumps: u32) -> usize {
    if most_jumps < u8::MAX.into() { size_of::<u8>() } else { size_of::<u32>() }
}

trait Entry: Copy + Into<u32> {
    /// `jumps` is at most K + 1.
    fn new(jumps: u32) -> Self;
}

impl Entry for u8 {
    fn new(jumps: u32) -> Self {
        jumps as u8
    }
}

impl Entry for u32 {
    fn new(jumps: u32) -> Self {
        jumps
    }
}

impl<'a> JumpsToBeat<'a> {
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let entries = if bytes_per_cell(grid.most_jumps) == 1 {
            Entries::Narrow(vec![0; grid.free.bits()])
        } else {
            Entries::Wide(vec![0; grid.free.bits()])
        };
        Self { grid, entries, filled: 0..0, buffer: [Arrival { cell: 0, jumps: 0 }; _] }
    }

    /// Forgets every arrival but the one at the start.
    pub fn restart(&mut self) {
        let start = self.grid.start as usize;
        self.filled = start / 64..start / 64;
        self.fill_ahead();
        match &mut self.entries {
            Entries::Narrow(entries) => entries[start] = 0,
            Entries::Wide(entries) => entries[start] = 0,
        }
    }

    /// Whether there has been an arrival at a free `cell`.
    #[inline]
    pub fn has_reached(&self, cell: Cell) -> bool {
        let entry = match &self.entries {
            Entries::Narrow(entries) => entries[cell as usize].into(),
            Entries::Wide(entries) => entries[cell as usize],
        };
        entry <= self.grid.most_jumps && self.filled.contains(&(cell as usize / 64))
    }

    pub fn bytes(&self) -> usize {
        self.grid.free.bits() * bytes_per_cell(self.grid.most_jumps)
    }

    /// Adds to `next` the arrivals one move after `level` that are not dominated. It tells how many
    /// of their cells were new.
    #[inline]
    pub fn expand(&mut self, level: &[Arrival], next: &mut Vec<Arrival>) -> usize {
        if self.filled.len() < self.grid.free.bits() / 64 {
            self.fill_ahead();
        }

        let Self { grid, entries, buffer, .. } = self;
        match (entries, grid.is_broken_up) {
            (Entries::Narrow(it), true) => expand::<_, true>(grid, level, it, buffer, next),
            (Entries::Narrow(it), false) => expand::<_, false>(grid, level, it, buffer, next),
            (Entries::Wide(it), true) => expand::<_, true>(grid, level, it, buffer, next),
            (Entries::Wide(it), false) => expand::<_, false>(grid, level, it, buffer, next),
        }
    }

    /// Fills in the entries for as far as one more move can lead.
    fn fill_ahead(&mut self) {
        let reach = (2 * self.grid.stride + 2).div_ceil(64) + 1;
        let wider = self.filled.start.saturating_sub(reach)
            ..(self.filled.end + reach).min(self.grid.free.bits() / 64);

        for word in (wider.start..self.filled.start).chain(self.filled.end..wider.end) {
            match &mut self.entries {
                Entries::Narrow(entries) => fill_word(self.grid, entries, word),
                Entries::Wide(entries) => fill_word(self.grid, entries, word),
            }
        }
        self.filled = wider;
    }
}

/// Marks the free ones among 64 cells as not yet reached.
fn fill_word<E: Entry>(grid: &PaddedGrid, entries: &mut [E], word: usize) {
    let free = grid.free.word(word);
    if free == 0 {
        return;
    }

    // Vector instructions suit halves of a word.
    let halves = [free as u32, (free >> 32) as u32];
    let (runs_of_cells, _) = entries[64 * word..].as_chunks_mut::<32>();
    let unseen = grid.most_jumps + 1;
    for (cells, half) in runs_of_cells.iter_mut().zip(halves) {
        *cells = array::from_fn(|bit| E::new(if half & 1 << bit != 0 { unseen } else { 0 }));
    }
}

/// Among obstacles no branch could guess which steps are of use, so there they are `BRANCHLESS`:
/// each is written down, and kept by moving on. Inlined, it runs short of registers.
#[inline(never)]
fn expand<E: Entry, const BRANCHLESS: bool>(
    grid: &PaddedGrid,
    level: &[Arrival],
    entries: &mut [E],
    buffer: &mut Buffer,
    next_level: &mut Vec<Arrival>,
) -> usize {
    let PaddedGrid { steps, jumps, most_jumps, .. } = *grid;
    let mut new_cells = 0;

    for chunk in level.chunks(usize::from(u8::MAX) / (steps.len() + jumps.len())) {
        let mut count = 0_u8;
        for &here in chunk {
            let mut arrive = |offset: Cell, jumps: u32, is_branchless: bool| {
                let cell = here.cell.wrapping_add(offset);
                let before: u32 = entries[cell as usize].into();
                if is_branchless || jumps < before {
                    new_cells += usize::from(before > most_jumps);
                    entries[cell as usize] = E::new(jumps.min(before));
                    buffer[usize::from(count)] = Arrival { cell, jumps };
                    count += u8::from(jumps < before);
                }
            };

            for step in steps {
                arrive(step, here.jumps, BRANCHLESS);
            }
            if here.jumps < most_jumps {
                for jump in jumps {
                    arrive(jump, here.jumps + 1, false);
                }
            }
        }
        next_level.extend_from_slice(&buffer[..usize::from(count)]);
    }
    new_cells
}
