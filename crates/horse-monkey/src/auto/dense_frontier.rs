//! A dense frontier, which makes its moves bottom-up with vector instructions.
//!
//! **Idea.** On open ground the frontier is a solid band, about 2K cells wide. Moving each arrival
//! twelve ways (top-down) is then slower than letting every cell near the band take the best of its
//! twelve neighbours (bottom-up), 32 cells at a time. So the board is cut into blocks, and the
//! frontier is held as the *marked* blocks: those whose entries may change in the next move.
//!
//! **Why it is correct.** A cell's entry can change only if a neighbour's entry changed one move
//! before, and each change marks every block that holds a neighbour. A move reads the entries of
//! one colour (the *sources*) and writes those of the other (the *targets*), so the order of the
//! blocks does not matter.

use std::mem;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use itertools::iproduct;

use super::dominance::Counts;
use super::padded_grid::{Arrival, Cell, PaddedGrid, Place, REACH, WINDOW};
use super::sparse_frontier::unreached;
use crate::route::{JUMPS, STEPS};

/// One row of a block has this many cells of each colour, one for each lane of a vector.
pub(super) const LANES: usize = 32;
/// The height of a block.
const ROWS: usize = 12;
/// The measured work of one move in one block, with a share of the work of changing between the
/// sparse and the dense form.
const WORK_PER_BLOCK: u64 = 82;

type Vector<S> = u8x32<S>;

/// A block's place, counted in blocks from the top left.
#[derive(Clone, Copy)]
struct Block {
    row: u32,
    col: u32,
}

/// Whether a move from a block's changed cells can cross its top edge, and its bottom edge.
#[derive(Clone, Copy)]
struct Edges {
    top: bool,
    bottom: bool,
}

pub(super) struct DenseFrontier<'a> {
    grid: &'a PaddedGrid,
    /// The number of blocks down and across.
    size: Block,
    /// The blocks whose entries may change in the next move.
    marked: Vec<Block>,
    /// Whether each block is in `marked`, row by row.
    is_marked: Vec<bool>,
    /// The blocks that were marked before the last [`Self::clear`].
    spare: Vec<Block>,
    /// If the caller puts a list here, each cell is added to it when it is first reached.
    pub new_cells: Option<Vec<Cell>>,
}

/// The number of extra entries that the array of each colour needs at its end. The last blocks
/// extend past the end of the padded grid, and updating them reads those entries.
pub(super) fn overhang(grid: &PaddedGrid) -> usize {
    if grid.can_be_dense { (ROWS + REACH) * grid.pitch as usize + LANES } else { 0 }
}

impl<'a> DenseFrontier<'a> {
    pub fn new(grid: &'a PaddedGrid) -> Self {
        let pitch = grid.pitch as usize;
        let rows = (grid.free.bits() / 2 - origin(grid)).div_ceil(ROWS * pitch);
        let size = Block { row: rows as u32, col: (pitch / LANES) as u32 };
        let is_marked = vec![false; rows * pitch / LANES];
        Self { grid, size, marked: Vec::new(), is_marked, spare: Vec::new(), new_cells: None }
    }

    pub fn is_empty(&self) -> bool {
        self.marked.is_empty()
    }

    pub fn work_per_move(&self) -> u64 {
        self.marked.len() as u64 * WORK_PER_BLOCK
    }

    /// Marks the blocks that a move from this sparse `frontier` can land in.
    pub fn mark_around(&mut self, frontier: &[Arrival]) {
        let pitch = self.grid.pitch as usize;
        for arrival in frontier {
            let index = arrival.cell as usize / 2 - origin(self.grid);
            let (row, col) = (index / pitch, index % pitch);
            let block = Block { row: (row / ROWS) as u32, col: (col / LANES) as u32 };
            let edges = Edges { top: row % ROWS < REACH, bottom: row % ROWS >= ROWS - REACH };
            self.mark_near(block, 1 << (col % LANES), edges);
        }
    }

    /// Unmarks every block.
    pub fn clear(&mut self) {
        mem::swap(&mut self.marked, &mut self.spare);
        self.marked.clear();
        for block in &self.spare {
            self.is_marked[(block.row * self.size.col + block.col) as usize] = false;
        }
    }

    /// The cells of this `colour` in each row of each marked block. They include every cell whose
    /// entry changed in the last move.
    pub fn rows(&self, colour: usize) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        iproduct!(&self.marked, 0..ROWS).map(move |(&block, row)| {
            let first = self.first_entry(block) + row * self.grid.pitch as usize;
            (first..first + LANES).map(move |index| (2 * index + colour) as Cell)
        })
    }

    /// Makes one move: updates the `targets` in every marked block, and marks the blocks for the
    /// next move.
    #[inline]
    pub fn advance(&mut self, [targets, sources]: [&mut [u8]; 2], counts: &mut Counts) {
        counts.moves += 1;
        counts.work += self.work_per_move();
        dispatch!(Level::new(), simd => self.advance_with(simd, sources, targets, counts));
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        sources: &[u8],
        targets: &mut [u8],
        counts: &mut Counts,
    ) {
        let colour = self.grid.colour_after(counts.moves);
        self.clear();
        let blocks = mem::take(&mut self.spare);
        let mut is_new = [Vector::splat(simd, 0); ROWS];

        for &block in &blocks {
            let corner = (2 * self.first_entry(block) + colour) as Cell;
            let update = update(simd, self.grid, sources, targets, corner, &mut is_new);
            if update.lanes == 0 {
                continue;
            }
            counts.arrivals += update.arrivals;
            counts.cells_seen += update.new_cells;
            self.mark_near(block, update.lanes, update.edges);

            let Some(new_cells) = &mut self.new_cells else { continue };
            for (row, is_new) in (0..).zip(&is_new) {
                let mut lanes = is_new.simd_ne(0).to_bitmask();
                while lanes != 0 {
                    new_cells.push(corner + 2 * (row * self.grid.pitch + lanes.trailing_zeros()));
                    lanes &= lanes - 1;
                }
            }
        }
        self.spare = blocks;
    }

    /// The index of a `block`'s top left entry, in the array of either colour.
    fn first_entry(&self, block: Block) -> usize {
        origin(self.grid)
            + block.row as usize * ROWS * self.grid.pitch as usize
            + block.col as usize * LANES
    }

    /// Marks the `block`, and each block within one move of its changed cells. `lanes` has a bit
    /// for each column of the block in which a cell changed.
    #[inline(always)]
    fn mark_near(&mut self, block: Block, lanes: u32, edges: Edges) {
        self.mark_column(block, edges);

        // The rows lie end to end in memory, so the block to the right of the last column is in the
        // first column, one row of cells further down.
        let last_col = self.size.col - 1;
        if lanes.trailing_zeros() < REACH as u32 {
            match block.col.checked_sub(1) {
                Some(col) => self.mark_column(Block { col, ..block }, edges),
                None => {
                    self.mark_column(Block { col: last_col, ..block }, Edges { top: true, ..edges })
                }
            }
        }
        if lanes.leading_zeros() < REACH as u32 {
            if block.col < last_col {
                self.mark_column(Block { col: block.col + 1, ..block }, edges);
            } else {
                self.mark_column(Block { col: 0, ..block }, Edges { bottom: true, ..edges });
            }
        }
    }

    /// Marks the `block`, and the blocks above and below it if a move can cross those `edges`.
    #[inline(always)]
    fn mark_column(&mut self, block: Block, edges: Edges) {
        self.mark(block);
        if edges.top && block.row > 0 {
            self.mark(Block { row: block.row - 1, ..block });
        }
        if edges.bottom && block.row + 1 < self.size.row {
            self.mark(Block { row: block.row + 1, ..block });
        }
    }

    #[inline(always)]
    fn mark(&mut self, block: Block) {
        if !mem::replace(
            &mut self.is_marked[(block.row * self.size.col + block.col) as usize],
            true,
        ) {
            self.marked.push(block);
        }
    }
}

/// The index of the first block's first entry.
fn origin(grid: &PaddedGrid) -> usize {
    grid.origin() / 2 / LANES * LANES
}

/// What changed in one block.
struct Update {
    /// One bit for each lane in which an entry changed.
    lanes: u32,
    edges: Edges,
    arrivals: usize,
    new_cells: usize,
}

/// Makes one move into the block that starts at `first_cell`. For each row, it sets `is_new` to 1
/// in the lanes whose cells are reached for the first time.
///
/// It uses plain loops and no closures, because only inlined code is compiled with the vector
/// instructions that were chosen at run time.
#[inline(always)]
fn update<S: Simd>(
    simd: S,
    grid: &PaddedGrid,
    sources: &[u8],
    targets: &mut [u8],
    first_cell: Cell,
    is_new: &mut [Vector<S>; ROWS],
) -> Update {
    let (first, pitch) = (first_cell as usize / 2, grid.pitch as usize);
    let zero = Vector::splat(simd, 0);
    let (one, most) = (zero + 1, !zero);
    let unreached = Vector::splat(simd, unreached(grid.most_jumps) as u8);

    let (mut arrivals, mut new) = (zero, zero);
    let mut arrivals_down_to = [zero; ROWS];

    // A row of sources is within one move of five rows of targets. It is read once, and `fewest`
    // holds the fewest jumps offered so far to each of those five rows, the lowest row first.
    let corner = grid.corner_of_window(first_cell);
    let mut fewest = [most; 2 * REACH + 1];
    for source_row in 0..2 * REACH {
        offer_row(simd, &mut fewest, &sources[corner + source_row * pitch..]);
    }
    for row in 0..ROWS {
        offer_row(simd, &mut fewest, &sources[corner + (row + 2 * REACH) * pitch..]);

        let entries = &mut targets[first + row * pitch..first + row * pitch + LANES];
        let before = Vector::from_slice(simd, entries);
        let after = before.min(fewest[2 * REACH].saturating_add(one));
        after.store_slice(entries);

        let has_changed = (before - after).min(one);
        arrivals += has_changed;
        is_new[row] = before.simd_eq(unreached).select(has_changed, zero);
        new += is_new[row];
        arrivals_down_to[row] = arrivals;
    }

    Update {
        lanes: arrivals.simd_ne(zero).to_bitmask() as u32,
        edges: Edges {
            top: arrivals_down_to[REACH - 1].simd_ne(zero).any_true(),
            bottom: arrivals.simd_ne(arrivals_down_to[ROWS - REACH - 1]).any_true(),
        },
        arrivals: total(arrivals),
        new_cells: total(new),
    }
}

/// `fewest` holds, for five rows of target cells, the fewest jumps found so far to reach each cell.
/// This function shifts those five rows one row down the board. It then tries every move from this
/// row of `sources`, and lowers a cell's value if the move arrives with fewer jumps.
#[inline(always)]
fn offer_row<S: Simd>(simd: S, fewest: &mut [Vector<S>; 2 * REACH + 1], sources: &[u8]) {
    let window = &sources[..LANES + WINDOW];
    let (one, most) = (Vector::splat(simd, 1), Vector::splat(simd, u8::MAX));
    *fewest = [most, fewest[0], fewest[1], fewest[2], fewest[3]];
    for direction in STEPS {
        let Place { row, col } = Place::after(direction);
        fewest[row] = fewest[row].min(jumps_in(simd, &window[col..]));
    }
    for direction in JUMPS {
        let Place { row, col } = Place::after(direction);
        fewest[row] = fewest[row].min(jumps_in(simd, &window[col..]).saturating_add(one));
    }
}

/// Reads the number of jumps from each of the first [`LANES`] `entries`, by subtracting 1. An
/// obstacle's entry of 0 wraps round to 255. That is the largest byte, so a move from an obstacle
/// never lowers another cell's entry.
#[inline(always)]
fn jumps_in<S: Simd>(simd: S, entries: &[u8]) -> Vector<S> {
    Vector::from_slice(simd, &entries[..LANES]) - 1
}

/// Adds up the lanes of `counts`. The sum for a whole block could overflow a byte, but half a block
/// has only 192 cells of one colour. So the two halves are summed separately.
#[inline(always)]
fn total<S: Simd>(counts: Vector<S>) -> usize {
    let (low, high) = counts.split();
    usize::from(low.reduce_sum()) + usize::from(high.reduce_sum())
}
