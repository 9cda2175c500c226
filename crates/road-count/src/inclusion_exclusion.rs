//! For few closed roads: count as if all were open, then take off the routes that use a closed one.
//!
//! **Idea.** With every road open, the routes between two crossings are a binomial coefficient.
//! Call a route *clean* if it uses no closed road. The clean routes to a crossing are all its
//! routes, less, for each closed road, (clean routes to its start) × (all routes on from its end).
//!
//! **Why it is correct.** A route that is not clean has exactly one first closed road, so it is
//! taken off exactly once. Roads are sorted as routes meet them, so each count needs only earlier
//! ones.
//!
//! **Cost.** A binomial coefficient and a product for each pair of closed roads that one route can
//! use: at most K²/2, and about K²/4 for scattered roads.

use grid_io::work::{Meter, in_parallel};

use crate::binomials::Binomials;
use crate::road::Road;
use crate::{City, Crossing, TooCostly};

/// The work of finding that a closed road is not on the way.
const WORK_PER_LOOK: u64 = 3;
/// Enough targets to predict the cost of all, and enough pieces to share among threads.
const SAMPLES: usize = 48;

/// Each closed road's start, then the goal, with the closed roads that come before it.
fn targets(city: &City) -> impl Iterator<Item = (Crossing, &[Road])> {
    let starts = city.closed.iter().map(|road| road.start()).chain([city.goal]);
    starts.enumerate().map(|(index, target)| (target, &city.closed[..index]))
}

/// A binomial coefficient by its two sides, and the closed road whose clean count multiplies it.
type Term = ((usize, usize), Option<usize>);

/// All routes to `target`, then the terms to take off.
fn terms(target: Crossing, earlier: &[Road], stride: usize) -> impl Iterator<Item = Term> {
    let on_the_way =
        move |(index, road): (usize, &Road)| Some((road.end().way_to(target)?, Some(index)));
    let taken_off = earlier.iter().enumerate().step_by(stride).filter_map(on_the_way);
    [((target.x, target.y), None)].into_iter().chain(taken_off)
}

fn target_cost<B: Binomials>(numbers: B, target: Crossing, earlier: &[Road]) -> u64 {
    let stride = earlier.len() / SAMPLES + 1;
    let term_cost = |((dx, dy), road): Term| {
        let factor = (target.x - dx, target.y - dy);
        numbers.term_cost((dx, dy), factor) * road.map_or(1, |_| stride as u64)
    };
    WORK_PER_LOOK * earlier.len() as u64
        + terms(target, earlier, stride).map(term_cost).sum::<u64>()
}

/// Predicted from a sample, so that it is quick for any K.
pub(crate) fn cost<B: Binomials>(city: &City, numbers: B) -> u64 {
    let stride = city.closed.len() / SAMPLES + 1;
    let sampled = targets(city).skip(stride / 2).step_by(stride);
    let each = sampled.map(|(target, earlier)| target_cost(numbers, target, earlier));
    each.fold(0, u64::saturating_add)
        .saturating_mul(stride as u64)
        .saturating_add(numbers.table_cost(city.goal.x, city.goal.y))
}

pub(crate) fn count<B: Binomials>(
    city: &City,
    numbers: B,
    meter: &Meter<'_>,
) -> Result<B::Number, TooCostly> {
    meter.predict(cost(city, numbers))?;
    let table = numbers.table(city.goal.x, city.goal.y);
    let mut clean: Vec<B::Number> = Vec::with_capacity(city.closed.len() + 1);
    for (target, earlier) in targets(city) {
        let work = target_cost(numbers, target, earlier);
        let terms: Vec<Term> = terms(target, earlier, 1).collect();
        // Threads share the terms, or else the making of a lone one.
        let threads = meter.threads_for(work);
        let each = (threads / terms.len()).max(1);
        let value = |&((dx, dy), road): &Term| match road {
            Some(road) => numbers.multiply(&clean[road], &numbers.binomial(&table, dx, dy, each)),
            None => numbers.binomial(&table, dx, dy, each),
        };
        let (all, taken_off) = terms.split_at(1);
        let pieces: Vec<&[Term]> =
            [all].into_iter().chain(taken_off.chunks(taken_off.len() / SAMPLES + 1)).collect();
        let mut sums = in_parallel(threads, pieces.len(), |piece| {
            let mut sum = B::Number::default();
            pieces[piece].iter().for_each(|term| numbers.add(&mut sum, &value(term)));
            sum
        });
        let all = sums.swap_remove(0);
        clean.push(numbers.subtract(all, &numbers.sum(&sums)));
        meter.spend(work)?;
    }
    Ok(clean.pop().unwrap_or_default())
}
