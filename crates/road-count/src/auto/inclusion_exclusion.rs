//! For few closed roads: inclusion–exclusion on the first closed road that a route uses.
//!
//! **Idea.** With every road open, the number of routes between two crossings is a binomial
//! coefficient. To count the open routes to a crossing, begin with all routes to it. Then, for each
//! closed road, subtract (open routes to the road's start) × (all routes from the road's end to the
//! crossing).
//!
//! **Why it is correct.** A route that is not open has exactly one first closed road, so it is
//! taken off exactly once. Roads are sorted as routes meet them, so each count needs only earlier
//! ones.
//!
//! **Cost.** A binomial coefficient and a product for each pair of closed roads that one route can
//! use: at most K²/2, and about K²/4 for scattered roads.

use grid_io::internal::tuned::in_parallel;
use grid_io::internal::work::{BufferedMeter, Meter};

use crate::auto::binomials::{Binomials, Term};
use crate::auto::geometry::Offset;
use crate::{City, Crossing, TooCostly};

/// The measured work of comparing a closed road with a target, to see whether a route to the target
/// could use the road.
pub(crate) const WORK_PER_COMPARISON: u64 = 3;
/// The terms of a costly sum are split into this many pieces per thread. The pieces are then small,
/// so a thread that finishes early does not wait long for the others.
const PIECES_PER_THREAD: usize = 16;

/// The work of comparing every closed road with every later one.
pub(crate) fn work_of_comparisons(city: &City) -> u64 {
    let roads = city.closed.len() as u64;
    WORK_PER_COMPARISON * roads * (roads + 1) / 2
}

/// The crossings whose open routes are counted: each closed road's start, and then the goal.
pub(crate) fn targets(city: &City) -> impl Iterator<Item = Crossing> {
    city.closed.iter().map(|road| road.start()).chain([city.goal])
}

/// Counts the open routes to the goal. `predicted` is the work that
/// [`prediction`](crate::auto::prediction) expects this to take.
pub(crate) fn count<B: Binomials>(
    city: &City,
    numbers: B,
    predicted: u64,
    meter: &Meter<'_>,
) -> Result<B::Number, TooCostly> {
    meter.predict(predicted)?;
    let table = numbers.table(city.goal);
    meter.spend(numbers.table_cost(city.goal))?;
    let term_cost = numbers.term_costs(city.goal);
    let one = numbers.number(1);

    let mut open_routes: Vec<B::Number> = Vec::with_capacity(city.closed.len() + 1);
    for target in targets(city) {
        let term = |factor, from: Crossing, offset: Offset| Term {
            factor,
            offset,
            work: term_cost(offset, from),
        };
        let all = term(&one, Crossing::default(), Offset { x: target.x, y: target.y });

        let mut blocked = Vec::with_capacity(open_routes.len());
        for (road, routes_to_road) in city.closed.iter().zip(&open_routes) {
            if let Some(offset) = road.end().way_to(target) {
                blocked.push(term(routes_to_road, road.start(), offset));
            }
        }
        meter.spend(WORK_PER_COMPARISON * open_routes.len() as u64)?;

        let routes = difference(numbers, &table, &all, &blocked, meter)?;
        open_routes.push(routes);
    }
    Ok(open_routes.pop().unwrap_or_default())
}

/// Computes `all` minus the sum of the `blocked` terms, on as many threads as the work is worth.
fn difference<B: Binomials>(
    numbers: B,
    table: &B::Table,
    all: &Term<'_, B::Number>,
    blocked: &[Term<'_, B::Number>],
    meter: &Meter<'_>,
) -> Result<B::Number, TooCostly> {
    let threads = meter.threads_for(all.work + blocked.iter().map(|term| term.work).sum::<u64>());
    let piece_count = if threads == 1 { 1 } else { threads * PIECES_PER_THREAD };
    let mut pieces = vec![std::slice::from_ref(all)];
    pieces.extend(blocked.chunks(blocked.len() / piece_count + 1));

    // If there are fewer pieces than threads, the spare threads help to compute each binomial
    // coefficient.
    let threads_each = (threads / pieces.len()).max(1);
    let sums = in_parallel(threads, pieces.len(), |piece| {
        let mut work = BufferedMeter::new(meter);
        let sum = numbers.sum_of_terms(table, pieces[piece], threads_each, &mut work)?;
        work.report().map(|()| sum)
    });

    let mut sums: Vec<B::Number> = sums.into_iter().collect::<Result<_, _>>()?;
    let all = sums.swap_remove(0);
    Ok(numbers.subtract(all, &numbers.sum(sums.into_iter())))
}
