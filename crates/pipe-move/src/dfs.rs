//! The textbook search: try every push, and count the arrivals.
//!
//! **Why it is correct.** Each push sequence is one path in the search tree. Nothing is marked as
//! visited, since two sequences that meet are still two sequences.
//!
//! **Cost.** The search takes one step for every legal sequence of pushes, whether or not it
//! reaches the goal. An empty room has about 3.3ᴺ such sequences. The table of `dp` counts them
//! before the search starts, so the cost is known in advance.

use grid_io::internal::arithmetic::Float;
use grid_io::internal::work::{BufferedMeter, Meter};

use crate::{Pipe, Room, TooCostly, dp};

/// The work of visiting one position of the pipe, as measured on empty rooms.
const WORK_PER_PIPE: u64 = 12;

pub(crate) fn count(room: &Room, meter: &Meter<'_>) -> Result<u64, TooCostly> {
    check_cost(room, meter)?;
    let mut work = BufferedMeter::new(meter);

    // The search keeps its own stack, since a route in a long room would overflow the call stack.
    let mut untried: Vec<Pipe> = room.start().into_iter().collect();
    let mut arrivals = 0;
    while let Some(pipe) = untried.pop() {
        if pipe.head == room.grid.last() {
            arrivals += 1;
        }
        room.pushes(pipe).for_each(|next| untried.push(next));
        work.add(WORK_PER_PIPE)?;
    }
    Ok(arrivals)
}

/// Refuses a search that would cost too much. The table of `dp` counts the positions that the
/// search will visit, and is abandoned as soon as they exceed the bound on work.
fn check_cost(room: &Room, meter: &Meter<'_>) -> Result<(), TooCostly> {
    meter.check_memory(2 * room.grid.cols() as u64 * size_of::<dp::Ways<f64>>() as u64)?;

    let mut work = 0_u64;
    let _ = dp::fill(room, Float, |row| {
        let pipes: f64 = row.iter().map(|ways| ways.total(Float)).sum();
        work = work.saturating_add((pipes * WORK_PER_PIPE as f64) as u64);
        if meter.affords(work) { Ok(()) } else { Err(()) }
    });
    meter.predict(work)
}
