//! The fewest moves to every cell, by an uninformed search that does not stop at the goal.

use grid_io::internal::work::{BufferedMeter, Meter};

use super::dominance::Search;
use super::flood_fill::{self, Extent};
use super::padded_grid::{Arrival, PaddedGrid};
use crate::{Board, Distances, TooCostly};

pub(crate) fn to_every_cell(board: &Board, meter: &Meter<'_>) -> Result<Distances, TooCostly> {
    let mut distances = Distances::unreached(&board.grid);
    if !board.grid.is_free(board.start) {
        return Ok(distances);
    }
    let grid = PaddedGrid::new(board);
    let mut search = Search::new(&grid, false, meter);
    let mut work = BufferedMeter::new(meter);

    // First try a search that keeps only each cell's earliest arrivals. Its distances are exact as
    // long as no arrival has used all K jumps, because until then the limit has ruled out no move.
    // So a board with a huge K needs only one pass.
    let is_out_of_jumps =
        |arrival: &Arrival| grid.most_jumps > 0 && arrival.jumps == grid.most_jumps;
    while !search.sparse.is_empty() && !search.sparse.iter().any(is_out_of_jumps) {
        let moves = search.counts.moves;
        search.sparse.retain(|arrival| distances.record(grid.point(arrival.cell), moves));
        work.add(search.sparse.len() as u64 * grid.work_per_arrival)?;
        search.advance(|_, _| true);
    }
    if search.sparse.is_empty() {
        return Ok(distances);
    }

    // The limit on jumps may affect the distances. So start again, and keep every arrival that has
    // used fewer jumps than all earlier ones at its cell. A flood fill counts the reachable cells,
    // so the search can stop once it has seen them all.
    let reach = flood_fill::fill(&grid, Extent::Reachable, |amount| work.add(amount))?;
    let reachable = reach.cells.count_ones();
    search.restart();
    search.dense.new_cells = Some(Vec::new());
    while search.counts.cells_seen < reachable {
        let before = search.counts;
        search.choose_form();
        search.advance(|_, _| true);
        work.add(search.counts.work - before.work)?;

        if search.counts.cells_seen > before.cells_seen {
            let from_dense = search.dense.new_cells.iter_mut().flat_map(|cells| cells.drain(..));
            for cell in search.sparse.iter().map(|arrival| arrival.cell).chain(from_dense) {
                distances.record(grid.point(cell), search.counts.moves);
            }
        }
    }
    Ok(distances)
}
