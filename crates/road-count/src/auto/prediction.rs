//! Choosing the cheapest algorithm, without looking at all K² pairs of closed roads.
//!
//! One pair can cost a million times more than another, so a uniform sample may miss the few pairs
//! that cause almost all of the work. This module therefore uses stratified sampling. It splits the
//! roads into clusters by their position, as a k-d tree does, and samples each pair of clusters
//! separately. A road that is far from the others becomes a cluster by itself.

use std::ops::Range;

use grid_io::internal::arithmetic::Exact;
use grid_io::internal::tuned::vectors::{Level, has_fused_multiply_add};
use itertools::{Itertools, iproduct};

use super::{multimodular, series, sweep};
use crate::auto::binomials::Binomials;
use crate::auto::geometry::Offset;
use crate::auto::inclusion_exclusion::work_of_comparisons;
use crate::{City, Crossing};

// With this many clusters and samples, a prediction takes about half a millisecond. It is within a
// factor of two even on the tests' most unevenly filled cities.
const MOST_CLUSTERS: usize = 40;
const SAMPLES_PER_PAIR: usize = 4;

/// If an algorithm needs less work than this, it is chosen at once. Running it takes less time than
/// predicting the work of the other algorithms.
const NOT_WORTH_PREDICTING: u64 = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Algorithm {
    Sweep,
    /// Inclusion–exclusion over pairs of closed roads, in exact numbers.
    ExactPairs,
    /// Inclusion–exclusion over pairs of closed roads, modulo the number that the caller gave.
    ModularPairs,
    Multimodular,
    Series,
}

/// An algorithm, and the work that it is predicted to take.
pub(crate) struct Plan {
    pub algorithm: Algorithm,
    pub work: u64,
}

impl Plan {
    /// Switches to `algorithm` if it takes less work.
    fn consider(&mut self, algorithm: Algorithm, work: u64) {
        if work < self.work {
            *self = Self { algorithm, work };
        }
    }
}

pub(crate) fn cheapest(city: &City, numbers: impl Binomials) -> Plan {
    let mut best = Plan { algorithm: Algorithm::Sweep, work: sweep::cost(city, numbers) };
    best.consider(Algorithm::Series, series::cost(city));
    let comparisons = work_of_comparisons(city);
    if best.work < NOT_WORTH_PREDICTING.max(comparisons) {
        return best;
    }

    // The exact algorithms are considered even if the caller wants the count modulo a number. If
    // the exact count has few digits, computing it and then reducing it is cheaper than building a
    // table of factorials.
    let clusters = clusters(city);
    let of_terms = sum_over_terms(city, &clusters, Exact.term_costs(city.goal));
    let fixed = comparisons + Exact.table_cost(city.goal);
    best.consider(Algorithm::ExactPairs, fixed.saturating_add(of_terms));

    let fixed = comparisons + numbers.table_cost(city.goal);
    if numbers.modulus().is_some() && fixed < best.work {
        let of_terms = sum_over_terms(city, &clusters, numbers.term_costs(city.goal));
        best.consider(Algorithm::ModularPairs, fixed.saturating_add(of_terms));
    }

    if multimodular::cost(city, 0) < best.work && has_fused_multiply_add(Level::new()) {
        let terms = sum_over_terms(city, &clusters, |_, _| 1);
        best.consider(Algorithm::Multimodular, multimodular::cost(city, terms));
    }
    best
}

/// Estimates the sum of `term_cost` over all terms of inclusion–exclusion, from a few samples of
/// each pair of clusters.
fn sum_over_terms(
    city: &City,
    clusters: &[Cluster],
    term_cost: impl Fn(Offset, Crossing) -> u64,
) -> u64 {
    let goal = [city.goal..city.goal];
    let origin = [Crossing::default()..Crossing::default()];
    let sources = clusters.iter().map(|cluster| &cluster.roads[..]).chain([&origin[..]]);
    let targets = clusters.iter().map(|cluster| &cluster.roads[..]).chain([&goal[..]]);

    let mut work = 0.0;
    for (sources, targets) in iproduct!(sources, targets) {
        let pairs = sources.len() as u64 * targets.len() as u64;
        let samples = pairs.min(SAMPLES_PER_PAIR as u64);
        for sample in 0..samples {
            let pair = if samples == pairs { sample } else { sample_index(sample, pairs) };
            let source = &sources[(pair / targets.len() as u64) as usize];
            let target = &targets[(pair % targets.len() as u64) as usize];
            let cost =
                source.end.way_to(target.start).map_or(0, |offset| term_cost(offset, source.start));
            work += cost as f64 * pairs as f64 / samples as f64;
        }
    }
    work as u64
}

/// Picks sample number `sample` from `0..count`. Fibonacci hashing spreads the samples evenly, and
/// picks the same ones in every run.
fn sample_index(sample: u64, count: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let fraction = (sample + count).wrapping_mul(GOLDEN_RATIO);
    ((u128::from(fraction) * u128::from(count)) >> 64) as u64
}

/// The two ends of a closed road. The origin and the goal are given as roads of no length.
type Ends = Range<Crossing>;

/// Closed roads that lie near each other.
struct Cluster {
    roads: Vec<Ends>,
    /// `corner` and `size` give the bounding box of the roads' starts.
    corner: Crossing,
    size: Offset,
}

impl Cluster {
    /// Makes a cluster of `roads`, or returns `None` if there are none.
    fn new(roads: Vec<Ends>) -> Option<Self> {
        let (least_x, most_x) = roads.iter().map(|road| road.start.x).minmax().into_option()?;
        let (least_y, most_y) = roads.iter().map(|road| road.start.y).minmax().into_option()?;
        let size = Offset { x: most_x - least_x, y: most_y - least_y };
        Some(Self { roads, corner: Crossing::new(least_x, least_y), size })
    }
}

/// Splits the closed roads into clusters, by halving the widest cluster again and again.
fn clusters(city: &City) -> Vec<Cluster> {
    // A cluster's extent along each axis is measured as a fraction of the city's side on that axis.
    // Otherwise a thin city would only ever be split along its long axis. Both fractions are
    // multiplied by N·M, so that they are integers.
    let shares = |Cluster { size, .. }: &Cluster| {
        [size.x as u64 * city.goal.y.max(1) as u64, size.y as u64 * city.goal.x.max(1) as u64]
    };
    let roads = city.closed.iter().map(|road| road.start()..road.end());
    let mut clusters = Vec::from_iter(Cluster::new(roads.collect()));

    while clusters.len() < MOST_CLUSTERS
        && let Some(widest) =
            clusters.iter().position_max_by_key(|cluster| shares(cluster).into_iter().max())
        && shares(&clusters[widest]) != [0, 0]
    {
        let [along_x, along_y] = shares(&clusters[widest]);
        let Cluster { roads, corner, size } = clusters.swap_remove(widest);
        let (near, far) = roads.into_iter().partition(|road| {
            if along_x >= along_y {
                road.start.x <= corner.x + size.x / 2
            } else {
                road.start.y <= corner.y + size.y / 2
            }
        });
        clusters.extend([near, far].into_iter().filter_map(Cluster::new));
    }
    clusters
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::road::{Axis, Road};

    const SIDE: usize = 1_000_000;

    fn anti_diagonal(count: usize, from: usize) -> Vec<(usize, usize)> {
        (0..count).map(|index| (from + index, from + count - index)).collect()
    }

    fn scattered(count: u64, width: u64, height: u64) -> Vec<(usize, usize)> {
        let at = |index: u64| {
            (index.pow(3) * 7919 % 1_000_003 % width, index.pow(2) * 104_729 % 1_000_003 % height)
        };
        (0..count).map(at).map(|(x, y)| (x as usize, y as usize)).collect()
    }

    #[rstest]
    #[case::only_the_goal_is_costly(SIDE, anti_diagonal(400, 0))]
    #[case::one_more(SIDE, anti_diagonal(401, 0))]
    #[case::only_the_start_is_costly(SIDE, anti_diagonal(900, SIDE - 1000))]
    #[case::a_few_lie_apart(SIDE, [scattered(900, 300, 300), vec![(SIDE / 2, SIDE / 2), (SIDE - 9, SIDE - 9)]].concat())]
    #[case::two_walls(SIDE, [anti_diagonal(500, 0), anti_diagonal(300, SIDE / 2)].concat())]
    #[case::at_every_scale(SIDE, (1..19).flat_map(|power| anti_diagonal(40, 1 << power)).collect())]
    #[case::scattered(SIDE, scattered(700, 1_000_000, 1_000_000))]
    #[case::thin(30, scattered(700, 1_000_000, 30))]
    #[case::along_an_edge(SIDE, scattered(700, 1_000_000, 3))]
    fn the_prediction_is_within_a_factor_of_two(
        #[case] height: usize,
        #[case] starts: Vec<(usize, usize)>,
    ) {
        let roads = starts.into_iter().map(|(x, y)| Road::new(Crossing::new(x, y), Axis::X));
        let city = City::with_roads(Crossing::new(SIDE, height), roads.collect());

        let term_cost = Exact.term_costs(city.goal);
        let sources = city.closed_roads().chain([Default::default()]).collect_vec();
        let targets = city.closed_roads().map(|(start, _)| start).chain([city.goal]).collect_vec();
        let cost = |(&(start, end), &target): (&(Crossing, Crossing), &Crossing)| {
            Some(term_cost(end.way_to(target)?, start))
        };
        let whole: u64 = iproduct!(&sources, &targets).filter_map(cost).sum();

        let ratio = sum_over_terms(&city, &clusters(&city), &term_cost) as f64 / whole as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
