//! The stand-in for `auto` in a minimal copy of the crate. It answers everything by the textbook
//! search.

use std::collections::HashMap;

use grid_io::internal::work::Meter;

pub(crate) use crate::bfs::fewest_moves;
use crate::bfs::{self, State};
use crate::route::{JUMPS, STEPS};
use crate::{Board, Distances, Remedy, Route, TooCostly};

pub(crate) const REMEDY_FOR_BFS: Remedy = Remedy::SmallerProblem;

/// The memory of one state in a hash table whose size may just have doubled.
const BYTES_PER_STATE: u64 = 128;
/// The work of putting one state into that table.
const WORK_PER_STATE: u64 = 100;

pub(crate) fn to_every_cell(board: &Board, meter: &Meter<'_>) -> Result<Distances, TooCostly> {
    let mut distances = Distances::unreached(&board.grid);
    bfs::find(board, meter, |state| {
        distances.record(state.cell, state.moves as u32);
        Ok(false)
    })?;
    Ok(distances)
}

pub(crate) fn route(board: &Board, meter: &Meter<'_>) -> Result<Option<Route>, TooCostly> {
    let mut moves_to = HashMap::new();
    let arrival = bfs::find(board, meter, |state| {
        moves_to.insert((state.cell, state.jumps), state.moves);
        meter.check_memory(moves_to.len() as u64 * BYTES_PER_STATE)?;
        meter.spend(WORK_PER_STATE)?;
        Ok(state.cell == board.goal)
    })?;

    // Every move can be reversed, so the state before this one is a neighbour that was reached one
    // move sooner.
    let before = |here: &State| {
        let moves = here.moves.checked_sub(1)?;
        let steps = STEPS.iter().map(|step| (step, 0));
        steps.chain(JUMPS.iter().map(|jump| (jump, 1))).find_map(|(&(down, right), used)| {
            let (cell, jumps) = (here.cell.offset(down, right)?, here.jumps.checked_sub(used)?);
            (moves_to.get(&(cell, jumps)) == Some(&moves)).then_some(State { cell, jumps, moves })
        })
    };
    let mut cells: Vec<_> =
        std::iter::successors(arrival, before).map(|state| state.cell).collect();
    cells.reverse();
    Ok(arrival.map(|_| Route { cells }))
}
