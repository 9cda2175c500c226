//! The textbook search: try every push, and count the arrivals.
//!
//! **Why it is correct.** Each push sequence is one path in the search tree. Nothing is marked as
//! visited, since two sequences that meet are still two sequences.
//!
//! **Cost.** A step for every sequence that starts legally, whether or not it arrives: about 3.3ᴺ
//! in an empty room. The table of `dp` gives that number beforehand.

use grid_io::internal::arithmetic::Float;
use grid_io::internal::work::{BufferedMeter, Meter};

use crate::{Pipe, Room, TooCostly, dp};

/// Measured on empty rooms.
const WORK_PER_PIPE: u64 = 12;

pub(crate) fn count(room: &Room, meter: &Meter<'_>) -> Result<u64, TooCostly> {
    admit(room, meter)?;
    let mut work = BufferedMeter::new(meter);

    // A stack of our own, since a corridor can be longer than the call stack is deep.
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

/// Refuses a search that costs too much. The prediction is exact up to the bound, where it stops.
fn admit(room: &Room, meter: &Meter<'_>) -> Result<(), TooCostly> {
    meter.check_memory(2 * room.grid.cols() as u64 * size_of::<dp::Ways<f64>>() as u64)?;

    let mut work = 0_u64;
    let _ = dp::fill(room, Float, |row| {
        let pipes: f64 = row.iter().map(|ways| ways.total(Float)).sum();
        work = work.saturating_add((pipes * WORK_PER_PIPE as f64) as u64);
        if meter.affords(work) { Ok(()) } else { Err(()) }
    });
    meter.predict(work)
}
