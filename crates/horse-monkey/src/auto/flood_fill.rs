//! A flood fill on a bitset, which finds the cells that can be reached at all, 64 at a time.
//!
//! **Idea.** Ignore the number of moves. Fill every cell that steps reach. Then jump once from each
//! new cell and fill again, at most K times. The same move from all 64 cells of a word is one
//! shift.
//!
//! **Why it is correct.** A cell is first visited with the fewest jumps that reach it, and a visit
//! with more jumps could reach nothing new. If the goal takes F jumps and a cell takes f, then
//! going on from that cell to the goal takes at least f − F more. So no route passes through a cell
//! with 2f − F > K, and the fill may stop there.
//!
//! **Cost.** The fill visits each word a few times on an open board, and at worst once for each
//! cell.

use std::collections::VecDeque;
use std::mem;

use grid_io::internal::BitSet;

use super::padded_grid::{Cell, PaddedGrid};

/// The measured work of one visit to a word.
const WORK_PER_VISIT: u64 = 20;
const VISITS_PER_REPORT: u64 = 1 << 9;

/// Which cells the fill must find.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// Every cell that can be reached with at most K jumps.
    Reachable,
    /// The reachable cells that a route to the goal can pass through, and perhaps some others.
    OnRoutes,
}

/// What a fill has found.
pub(super) struct Reach {
    pub cells: BitSet,
    /// The fewest jumps that reach the goal, or `None` if K jumps do not.
    pub fewest_jumps: Option<u32>,
}

/// Fills the board from the start. It reports its work to `spend` as it goes, and stops if that
/// returns an error.
pub(super) fn fill<E>(
    grid: &PaddedGrid,
    extent: Extent,
    mut spend: impl FnMut(u64) -> Result<(), E>,
) -> Result<Reach, E> {
    let words = grid.free.bits() / 64;
    let mut flood = Flood { unvisited: grid.free.clone(), to_step_from: WordQueue::new(words) };
    let mut to_jump_from = WordQueue::new(words);
    flood.visit(grid.start as usize / 64, 1 << (grid.start % 64));

    let mut fewest_jumps = None;
    let mut visits = 0_u64;
    for jumps in 0..=grid.most_jumps {
        while let Some((word, cells)) = to_jump_from.pop() {
            grid.jumps.iter().for_each(|&jump| flood.spread(word, cells, jump));
        }
        if flood.to_step_from.words.is_empty() {
            break;
        }

        while let Some((word, cells)) = flood.to_step_from.pop() {
            to_jump_from.push(word, flood.step_from(word, cells, grid.stride as Cell));

            visits += 1;
            if visits.is_multiple_of(VISITS_PER_REPORT) {
                spend(VISITS_PER_REPORT * WORK_PER_VISIT)?;
            }
        }

        if !flood.unvisited.contains(grid.goal as usize) {
            let to_goal = *fewest_jumps.get_or_insert(jumps);
            if extent == Extent::OnRoutes && 2 * (jumps + 1) - to_goal > grid.most_jumps {
                break;
            }
        }
    }

    let mut cells = flood.unvisited;
    (0..words).for_each(|word| cells.set_word(word, grid.free.word(word) & !cells.word(word)));
    Ok(Reach { cells, fewest_jumps })
}

struct Flood {
    /// The free cells that have not been reached.
    unvisited: BitSet,
    /// The cells that have been reached, but from which no step has been tried.
    to_step_from: WordQueue,
}

impl Flood {
    /// Fills along a `word` from these `cells` of it, and takes one step into the words around it.
    /// It returns the `cells` together with those that it filled in this word.
    #[inline]
    fn step_from(&mut self, word: usize, cells: u64, stride: Cell) -> u64 {
        let unvisited = self.unvisited.word(word);
        let cells = along_the_row(cells, unvisited);
        self.unvisited.set_word(word, unvisited & !cells);

        self.visit(word - 1, cells << 63);
        self.visit(word + 1, cells >> 63);
        self.spread(word, cells, stride);
        self.spread(word, cells, stride.wrapping_neg());
        cells
    }

    /// Makes the same move from each of a word's `cells`.
    #[inline]
    fn spread(&mut self, word: usize, cells: u64, offset: Cell) {
        let first = (64 * word as Cell).wrapping_add(offset) as usize;
        let moved = u128::from(cells) << (first % 64);
        self.visit(first / 64, moved as u64);
        self.visit(first / 64 + 1, (moved >> 64) as u64);
    }

    #[inline]
    fn visit(&mut self, word: usize, cells: u64) {
        let unvisited = self.unvisited.word(word);
        let new = cells & unvisited;
        if new != 0 {
            self.unvisited.set_word(word, unvisited & !new);
            self.to_step_from.push(word, new);
        }
    }
}

/// A queue of cells, in which all the waiting cells of one word leave together.
struct WordQueue {
    cells: Vec<u64>,
    words: VecDeque<usize>,
}

impl WordQueue {
    fn new(words: usize) -> Self {
        Self { cells: vec![0; words], words: VecDeque::new() }
    }

    #[inline]
    fn push(&mut self, word: usize, cells: u64) {
        let waiting = &mut self.cells[word];
        if *waiting == 0 {
            self.words.push_back(word);
        }
        *waiting |= cells;
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.words.pop_front().map(|word| (word, mem::take(&mut self.cells[word])))
    }
}

/// Extends `cells` left and right through the `unvisited` cells of the same word. Each round
/// doubles the distance covered, as in a Kogge–Stone fill.
#[inline]
fn along_the_row(mut cells: u64, unvisited: u64) -> u64 {
    let mut open_rightwards = unvisited;
    let mut open_leftwards = unvisited;
    for distance in [1, 2, 4, 8, 16, 32] {
        cells |= (cells << distance) & open_rightwards | (cells >> distance) & open_leftwards;
        open_rightwards &= open_rightwards << distance;
        open_leftwards &= open_leftwards >> distance;
    }
    cells
}
