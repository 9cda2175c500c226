//! The board as text, as a table and as a picture.

use std::cmp::Ordering;

use grid_io::draw::{Canvas, Fill, Ink, Pen, Sheet, Stroke, check_sides, check_size};
use grid_io::internal::text::plural;

use crate::{Board, Drawing, Move, MoveKind, Options, Point, Route, TooLarge, bfs};

/// The most entries in a table. It is enough for the judge's largest input, 31 layers of 200 × 200.
const MOST_TABLE_ENTRIES: u64 = 2_000_000;

impl Board {
    /// Draws the board and a shortest route as text. If there is no route, it marks the cells that
    /// can be reached.
    ///
    /// ```
    /// let board: horse_monkey::Board = "1\n4 2\n0 1 1 1\n1 1 0 0\n".parse()?;
    /// assert!(board.show()?.to_string().starts_with("  0 1 2 3\n0 S # # #\n1 # # 1 >\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256.
    pub fn show(&self) -> Result<Drawing, TooLarge> {
        let route = self.route_to_draw()?;
        let mut marks = vec![vec![None; self.grid.cols()]; self.grid.rows()];
        let mut mark =
            |cell: Point, text: String, ink| marks[cell.row][cell.col] = Some((text, ink));
        let legend = match &route {
            Some(route) => {
                for next in route.moves() {
                    mark(next.to, step_mark(next), Ink::Route);
                }
                for (number, jump) in numbered_jumps(route) {
                    mark(jump.to, number.to_string(), Ink::Accent);
                }
                "S start  > v < ^ arrived by that step  1 2 ... landed by that jump  # obstacle  . free"
            }
            None => {
                for cell in self.reachable() {
                    mark(cell, "o".to_owned(), Ink::Accent);
                }
                "no route:  S start  o can be reached  . cannot  # obstacle"
            }
        };

        mark(self.start, "S".to_owned(), Ink::Route);
        let sheet = self.sheet(|cell| marks[cell.row][cell.col].take());
        Ok(sheet.into_board().with_legend(legend))
    }

    /// The textbook table: for each number of jumps used, the fewest moves to each cell.
    ///
    /// ```
    /// let board = horse_monkey::Board::new(horse_monkey::Grid::new(2, 3)?, 1)?;
    /// let table = board.table()?.to_string();
    /// assert!(table.contains("1 jump used\n   0  1  2\n0  4  3  2\n1  3  2  1\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256, or the table would have more than 2,000,000 entries.
    pub fn table(&self) -> Result<Drawing, TooLarge> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let layers = self.usable_jumps() + 1;
        check_sides(rows, cols)?;
        let entries = (rows * cols) as u64 * layers as u64;
        check_size(entries, MOST_TABLE_ENTRIES, "entries (cells times K + 1)")?;

        let mut fewest = vec![vec![None; rows * cols]; layers];
        for state in bfs::Search::new(self) {
            fewest[state.jumps][state.cell.row * cols + state.cell.col] = Some(state.moves as u32);
        }

        let mut pen = Pen::default();
        for (jumps, layer) in fewest.iter().enumerate() {
            pen.push_line(&format!("{} used", plural(jumps, "jump")));
            pen.push_sheet(&self.sheet(|cell| {
                layer[cell.row * cols + cell.col].map(|moves| (moves.to_string(), Ink::Plain))
            }));
            pen.push_line("");
        }
        if self.jumps >= layers {
            pen.push_line("no shortest route on this board can use more jumps");
        }
        Ok(pen.finish(
            "fewest moves to each cell with exactly that many jumps  . not reached  # obstacle",
        ))
    }

    /// An SVG picture of a shortest route, with its jumps numbered.
    ///
    /// ```
    /// let board = horse_monkey::Board::new(horse_monkey::Grid::new(2, 4)?, 1)?;
    /// assert!(board.svg()?.contains("<title>2 moves with 1 jump (K = 1)</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is longer than 256.
    pub fn svg(&self) -> Result<String, TooLarge> {
        let route = self.route_to_draw()?;
        let reached = if route.is_none() { self.reachable() } else { Vec::new() };
        let mut canvas = Canvas::new(self.grid.rows(), self.grid.cols(), 0);
        canvas.fill(|cell| match reached.binary_search(&cell) {
            Ok(_) => Fill::Reached,
            Err(_) if self.grid.is_free(cell) => Fill::Empty,
            Err(_) => Fill::Wall,
        });

        for Move { from, to, kind } in route.iter().flat_map(Route::moves) {
            canvas.stroke(
                from,
                to,
                if kind == MoveKind::Jump { Stroke::Leap } else { Stroke::Route },
            );
        }
        canvas.badge(self.start, "S", Stroke::Route);
        canvas.badge(self.goal, "G", Stroke::Route);
        for (number, jump) in route.iter().flat_map(numbered_jumps) {
            let label = if jump.to == self.goal { "G".to_owned() } else { number.to_string() };
            canvas.badge(jump.to, &label, Stroke::Leap);
        }

        let outcome = match &route {
            Some(route) => {
                canvas.explain_stroke(Stroke::Route, "step");
                canvas.explain_stroke(Stroke::Leap, "jump, numbered where it lands");
                let jumps = plural(numbered_jumps(route).count(), "jump");
                format!("{} with {jumps}", plural(route.moves().len(), "move"))
            }
            None => {
                canvas.explain_fills(&[Fill::Reached], "can be reached");
                "No route".to_owned()
            }
        };
        canvas.explain_fills(&[Fill::Wall], "obstacle");
        Ok(canvas.finish(&format!("{outcome} (K = {})", self.jumps)))
    }

    fn route_to_draw(&self) -> Result<Option<Route>, TooLarge> {
        check_sides(self.grid.rows(), self.grid.cols())?;
        // The bound on work is lifted, so no refusal is expected here.
        Ok(self.route_with(&Options::new().work_limit(u64::MAX)).ok().flatten())
    }

    /// The cells that can be reached from the start, sorted by row and then by column.
    fn reachable(&self) -> Vec<Point> {
        let distances = self.distances_with(&Options::new().work_limit(u64::MAX));
        distances.iter().flat_map(|distances| distances.iter()).map(|(cell, _)| cell).collect()
    }

    /// Lays the board out as text, with each free cell shown as `mark` says, or as a dot.
    fn sheet(&self, mut mark: impl FnMut(Point) -> Option<(String, Ink)>) -> Sheet {
        Sheet::table("", 0..self.grid.rows(), 0..self.grid.cols(), |cell| {
            if self.grid.is_free(cell) {
                mark(cell).unwrap_or((".".to_owned(), Ink::Faint))
            } else {
                ("#".to_owned(), Ink::Blocked)
            }
        })
    }
}

fn numbered_jumps(route: &Route) -> impl Iterator<Item = (usize, Move)> {
    (1..).zip(route.moves().filter(|next| next.kind == MoveKind::Jump))
}

/// The arrow that shows the direction of a step.
fn step_mark(Move { from, to, .. }: Move) -> String {
    let mark = match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
        (Ordering::Greater, _) => "v",
        (Ordering::Less, _) => "^",
        (_, Ordering::Greater) => ">",
        _ => "<",
    };
    mark.to_owned()
}
