//! Library calls on inputs of the judge's size, which end long before a process could start.

use std::hint::black_box;
use std::time::Instant;

use pipe_move::Room;
use road_count::City;

use super::{Result, room, scattered};

/// The word that selects these rows.
pub const NAME: &str = "small inputs";

const ROUNDS: usize = 20;
const CALLS_PER_ROUND: u32 = 1000;

/// Prints the time of each call beside its target. A missed target is only marked.
pub fn measure() -> Result<()> {
    let (room, city): (Room, City) = (room(16, 16)?, scattered(30, 30, 50)?);
    println!("\n{NAME:<38}{:>12}{:>12}", "time", "target");
    report("Room::count, 16 × 16", 1.0, || black_box(&room).count());
    report("Room::routes, the first", 1.0, || black_box(&room).routes().next());
    report("City::count, 30 × 30, 50 closed", 4.0, || black_box(&city).count());
    report("City::routes, the first", 4.0, || black_box(&city).routes().next());
    Ok(())
}

fn report<T>(name: &str, target_microseconds: f64, call: impl Fn() -> T) {
    let round = |_| {
        let started = Instant::now();
        for _ in 0..CALLS_PER_ROUND {
            black_box(call());
        }
        started.elapsed().as_secs_f64() * 1e6 / f64::from(CALLS_PER_ROUND)
    };
    let microseconds = (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min);
    let remark = if microseconds > target_microseconds { "  MISSED" } else { "" };
    println!("{name:<38}{microseconds:>9.2} µs{target_microseconds:>9.2} µs{remark}");
}
