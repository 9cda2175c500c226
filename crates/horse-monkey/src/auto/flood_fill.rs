//! Whether the goal can be reached at all, 64 cells at a time.
//!
//! **Idea.** Forget the number of moves. Flood all that steps reach; then jump once from every new
//! cell, and flood again; K times at most. A move is the same shift for every cell of a word.
//!
//! **Why it is correct.** A cell is first flooded with the fewest jumps that reach it, and more
//! jumps used never open anything new.
//!
//! **Cost.** A few visits to each word on an open board, and at worst one for each cell.

use std::collections::VecDeque;

use super::field::{Cell, Field, has};

pub(super) struct Flood<'a> {
    field: &'a Field,
    /// The open cells that have not been reached.
    dry: Vec<u64>,
    to_step_from: Pending,
    to_jump_from: Pending,
}

/// Cells that wait their turn, gathered by word.
struct Pending {
    cells: Vec<u64>,
    words: VecDeque<usize>,
}

impl Pending {
    fn new(words: usize) -> Self {
        Self { cells: vec![0; words], words: VecDeque::new() }
    }

    #[inline]
    fn push(&mut self, word: usize, cells: u64) {
        if self.cells[word] == 0 {
            self.words.push_back(word);
        }
        self.cells[word] |= cells;
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.words.pop_front().map(|word| (word, std::mem::take(&mut self.cells[word])))
    }
}

impl<'a> Flood<'a> {
    pub fn new(field: &'a Field) -> Self {
        let [to_step_from, to_jump_from] = [field.open.len(); 2].map(Pending::new);
        Self { field, dry: field.open.clone(), to_step_from, to_jump_from }
    }

    /// Floods up to the goal, and tells the fewest jumps that reach it.
    pub fn fewest_jumps(&mut self) -> Option<u32> {
        let field = self.field;
        self.wet(field.start as usize / 64, 1 << (field.start % 64));
        for jumps in 0..=field.most_jumps {
            while jumps > 0
                && let Some((word, cells)) = self.to_jump_from.pop()
            {
                field.jumps.iter().for_each(|&jump| self.spread(word, cells, jump));
            }
            while let Some((word, cells)) = self.to_step_from.pop() {
                let cells = along_the_row(cells, self.dry[word]);
                self.dry[word] &= !cells;
                self.to_jump_from.push(word, cells);
                field.steps.iter().for_each(|&step| self.spread(word, cells, step));
                if self.has_reached(field.goal) {
                    return Some(jumps);
                }
            }
            if self.to_jump_from.words.is_empty() {
                break;
            }
        }
        None
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        has(&self.field.open, cell) && !has(&self.dry, cell)
    }

    #[inline]
    fn spread(&mut self, word: usize, cells: u64, offset: Cell) {
        let first = (64 * word as Cell).wrapping_add(offset) as usize;
        let moved = u128::from(cells) << (first % 64);
        self.wet(first / 64, moved as u64);
        self.wet(first / 64 + 1, (moved >> 64) as u64);
    }

    #[inline]
    fn wet(&mut self, word: usize, cells: u64) {
        let fresh = cells & self.dry[word];
        if fresh != 0 {
            self.dry[word] &= !fresh;
            self.to_step_from.push(word, fresh);
        }
    }
}

/// `cells`, and the `dry` cells that join them within the word. Each round doubles the reach.
#[inline]
fn along_the_row(mut cells: u64, dry: u64) -> u64 {
    let (mut up, mut down) = (dry, dry);
    for reach in [1, 2, 4, 8, 16, 32] {
        cells |= cells << reach & up | cells >> reach & down;
        (up, down) = (up & up << reach, down & down >> reach);
    }
    cells
}
