//! The textbook search: try every push, and count the arrivals.
//!
//! **Why it is correct.** Each push sequence is one path in the search tree. Nothing is marked as
//! visited, since two sequences that meet are still two sequences.
//!
//! **Cost.** A step for every sequence that starts legally, whether or not it arrives: about 3.3ᴺ
//! in an empty room. The table of `dp` gives that number beforehand.

use grid_io::count::arithmetic::Rough;
use grid_io::work::Meter;

use crate::{Pipe, Room, TooCostly, dp};

const WORK_PER_PIPE: u64 = 12;
const PIPES_PER_REPORT: u64 = 1 << 20;

pub(crate) fn count(room: &Room, meter: &Meter<'_>) -> Result<u64, TooCostly> {
    // The prediction holds two rows of the table.
    meter.check_memory(2 * room.grid.cols() as u64 * size_of::<[f64; 3]>() as u64)?;
    meter.predict(cost(room, meter))?;
    let (mut arrivals, mut visited) = (0, 0_u64);
    // A stack of our own, since a corridor can be longer than the call stack is deep.
    let mut untried: Vec<Pipe> = room.start().into_iter().collect();
    while let Some(pipe) = untried.pop() {
        arrivals += u64::from(pipe.head == room.grid.last());
        room.pushes(pipe).for_each(|next| untried.push(next));
        visited += 1;
        if visited.is_multiple_of(PIPES_PER_REPORT) {
            meter.spend(PIPES_PER_REPORT * WORK_PER_PIPE)?;
        }
    }
    Ok(arrivals)
}

/// Exact up to the meter's bound, where it stops.
fn cost(room: &Room, meter: &Meter<'_>) -> u64 {
    let mut work = 0_u64;
    for row in dp::rows(room, Rough) {
        let pipes: f64 = row.as_flattened().iter().sum();
        work = work.saturating_add((pipes * WORK_PER_PIPE as f64) as u64);
        if !meter.affords(work) {
            break;
        }
    }
    work
}
