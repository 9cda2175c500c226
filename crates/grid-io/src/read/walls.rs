//! Reading a [`Grid`], whose cells are 0 for free and 1 for a wall.

use super::error::ReadErrorKind::NotJudgeInput;
use super::rows::{Rows, Symbols};
use super::{ReadError, Reader};
use crate::internal::BitSet;
use crate::{Grid, Point};

impl Reader<'_> {
    /// Reads `rows` rows of `cols` cells, where 0 is free and 1 is a wall. Memory is allocated only
    /// as cells are read, so a header that falsely claims a huge grid cannot exhaust the memory.
    ///
    /// `promised_free` lists the cells that the judge never blocks, each with its name for an
    /// error message. Only strict reading checks them.
    ///
    /// # Errors
    /// A row is missing or has the wrong length, or a cell is neither 0 nor 1.
    pub fn grid(
        &mut self,
        rows: usize,
        cols: usize,
        promised_free: &[(Point, &str)],
    ) -> Result<Grid, ReadError> {
        let mut input = Rows::new(self, rows, cols)?;
        let mut walls = BitSet::default();
        while input.find_cell()? {
            if input.reader.is_strict() {
                check_strictly(&mut input, promised_free)?;
            }
            #[cfg(feature = "tuned")]
            if !input.reader.is_strict() && input.take_walls_quickly(&mut walls) {
                continue;
            }
            input.take_symbols(&mut walls)?;
        }
        Ok(Grid::from_bits(rows, cols, walls))
    }
}

/// Refuses the token under the cursor if it is a packed row, or a wall that the judge rules out.
fn check_strictly(
    input: &mut Rows<'_, '_>,
    promised_free: &[(Point, &str)],
) -> Result<(), ReadError> {
    let scanner = &mut input.reader.scanner;
    match (scanner.token(), promised_free.iter().find(|(cell, _)| *cell == input.next)) {
        ([b'0' | b'1', b'0' | b'1', ..], _) => Err(scanner.refuse_layout("a packed row")),
        (b"1", Some((_, name))) => {
            let message = format!("expected 0: the judge promises that {name} is free");
            Err(scanner.refuse_here(NotJudgeInput, message))
        }
        _ => Ok(()),
    }
}

impl Symbols for BitSet {
    fn take(&mut self, text: &[u8]) -> usize {
        let length = text.iter().take_while(|byte| matches!(byte, b'0' | b'1')).count();
        for digits in text[..length].chunks(u64::BITS as usize) {
            let ones = digits.iter().rfold(0, |ones, digit| ones << 1 | u64::from(digit & 1));
            self.push(ones, digits.len());
        }
        length
    }

    fn describe(&self) -> String {
        "a cell, 0 or 1".to_owned()
    }
}
