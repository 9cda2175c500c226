//! The room as text, as a table and as a picture.

use grid_io::draw::{Canvas, Fill, Ink, Sheet, Stroke, check_sides, how_many};
use grid_io::internal::arithmetic::{Arithmetic, Exact, Float};
use grid_io::internal::tuned::numbers::reduced;
use itertools::{Itertools, iproduct};

use crate::{Direction, Drawing, Modulus, Pipe, Point, Room, TooLarge, dp};

/// Where the tail of the pipe lies at the start.
const TAIL: Point = Point::new(0, 0);

/// One row of the textbook table.
type Row<N> = Vec<dp::Ways<N>>;

impl Room {
    /// Draws the room and its first route as text. If there is no route, it marks the cells that
    /// the head can reach.
    ///
    /// ```
    /// let room = pipe_move::Room::new(pipe_move::Grid::new(3, 3)?)?;
    /// assert!(room.show()?.to_string().starts_with("  1 2 3\n1 = > .\n2 . . \\\n3 . . v\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256.
    pub fn show(&self) -> Result<Drawing, TooLarge> {
        let arrivals = self.full_table(Float)?;
        let route = self.routes().next().unwrap_or_default();
        // A route only goes right and down, so its heads are sorted and can be searched.
        let pointing = |cell: Point| {
            let place = route.binary_search_by_key(&cell, |pipe| pipe.head).ok()?;
            Some(route[place].direction)
        };

        let sheet = self.sheet(|cell| match pointing(cell) {
            Some(Direction::Right) => (">", Ink::Route),
            Some(Direction::Diagonal) => ("\\", Ink::Route),
            Some(Direction::Down) => ("v", Ink::Route),
            None if !self.grid.is_free(cell) => ("#", Ink::Blocked),
            None if cell == TAIL => ("=", Ink::Route),
            None if route.is_empty() && is_reached(&arrivals, cell) => ("o", Ink::Accent),
            None => (".", Ink::Faint),
        });

        let legend = if route.is_empty() {
            "no route:  o the head can get here  = tail at the start  # wall  . free"
        } else {
            "> \\ v the head, and the way it points  = tail at the start  # wall  . free"
        };
        Ok(sheet.into_board().with_legend(legend))
    }

    /// The textbook table: for each cell, the sequences that end there pointing right, diagonally
    /// and down; modulo `modulus`, if there is one.
    ///
    /// ```
    /// let room = pipe_move::Room::new(pipe_move::Grid::new(4, 4)?)?;
    /// assert!(room.table(None)?.to_string().contains("4  0/0/0  0/0/0  0/0/1  0/1/2\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256.
    pub fn table(&self, modulus: Option<Modulus>) -> Result<Drawing, TooLarge> {
        let table = self.full_table(Exact)?;
        let sheet = self.sheet(|cell| {
            if !self.grid.is_free(cell) {
                return ("#".to_owned(), Ink::Blocked);
            }
            let dp::Ways { right, diagonal, down } = &table[cell.row][cell.col];
            let counts = [right, diagonal, down].map(|entry| reduced(Exact.value(entry), modulus));
            (counts.iter().join("/"), Ink::Plain)
        });
        let legend = "ways for the head to arrive pointing right/diagonally/down  # wall";
        Ok(sheet.with_legend(legend))
    }

    /// An SVG picture of the first route, with each cell shaded by the share of all routes whose
    /// head passes through it.
    ///
    /// ```
    /// let room = pipe_move::Room::new(pipe_move::Grid::new(4, 4)?)?;
    /// assert!(room.svg()?.contains("<title>3 ways to push the pipe</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256.
    pub fn svg(&self) -> Result<String, TooLarge> {
        let arrivals = self.full_table(Float)?;
        let through = self.routes_through(&arrivals);
        let last = self.grid.last();
        let total = through[last.row][last.col];

        let mut canvas = Canvas::new(self.grid.rows(), self.grid.cols(), 1);
        canvas.fill(|cell| match through[cell.row][cell.col] {
            _ if !self.grid.is_free(cell) => Fill::Wall,
            routes if routes > 0.0 => Fill::Share(routes / total),
            _ if total == 0.0 && is_reached(&arrivals, cell) => Fill::Reached,
            _ => Fill::Empty,
        });

        let route = self.routes().next().or(self.start().map(|start| vec![start]));
        let heads = route.iter().flatten().map(|pipe| pipe.head);
        for (from, to) in [TAIL].into_iter().chain(heads).tuple_windows() {
            canvas.stroke(from, to, Stroke::Route);
        }
        canvas.badge(Pipe::START.head, "S", Stroke::Route);
        canvas.badge(last, "G", Stroke::Route);

        if total > 0.0 {
            canvas.explain_stroke(Stroke::Route, "one route of the pipe");
            canvas.explain_shares("share of all routes, from few to all");
        } else {
            canvas.explain_fills(&[Fill::Reached], "the head can get here");
        }
        canvas.explain_fills(&[Fill::Wall], "wall");
        Ok(canvas.finish(&format!("{} to push the pipe", how_many(total, "way"))))
    }

    /// Every row of the textbook table, if the room is small enough to draw.
    fn full_table<A: Arithmetic>(&self, numbers: A) -> Result<Vec<Row<A::Entry>>, TooLarge> {
        check_sides(self.grid.rows(), self.grid.cols())?;
        let mut table = Vec::new();
        dp::fill(self, numbers, |row| {
            table.push(row.to_vec());
            Ok(())
        })?;
        Ok(table)
    }

    fn sheet<T: Into<String>>(&self, cell: impl FnMut(Point) -> (T, Ink)) -> Sheet {
        Sheet::table("", 1..=self.grid.rows(), 1..=self.grid.cols(), cell)
    }

    /// For each cell, the number of routes whose head passes through it. That is the ways to arrive
    /// there, times the ways to go on to the goal.
    fn routes_through(&self, arrivals: &[Row<f64>]) -> Vec<Vec<f64>> {
        let mut onward = vec![vec![[0.0; 3]; self.grid.cols()]; self.grid.rows()];
        let mut through = vec![vec![0.0; self.grid.cols()]; self.grid.rows()];
        for (head, direction) in iproduct!(self.grid.points().rev(), Direction::ALL) {
            let ways_from =
                |pipe: Pipe| onward[pipe.head.row][pipe.head.col][pipe.direction as usize];
            let pushed: f64 = self.pushes(Pipe { head, direction }).map(ways_from).sum();
            let ways = if head == self.grid.last() { 1.0 } else { pushed };
            onward[head.row][head.col][direction as usize] = ways;

            let arriving = &arrivals[head.row][head.col];
            through[head.row][head.col] += ways
                * match direction {
                    Direction::Right => arriving.right,
                    Direction::Diagonal => arriving.diagonal,
                    Direction::Down => arriving.down,
                };
        }
        through
    }
}

fn is_reached(arrivals: &[Row<f64>], cell: Point) -> bool {
    arrivals[cell.row][cell.col].total(Float) > 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_shaded_by_the_routes_that_really_pass_it() {
        let grid = crate::Grid::from_fn(7, 8, |cell| cell == Point::new(3, 4)).unwrap();
        let room = Room::new(grid).unwrap();
        let through = room.routes_through(&room.full_table(Float).unwrap());
        for cell in room.grid.points() {
            let passing = room.routes().filter(|route| route.iter().any(|pipe| pipe.head == cell));
            assert_eq!(through[cell.row][cell.col], passing.count() as f64, "{cell:?}");
        }
    }
}
